//! The unit, command-line, property and doc tests, through `cargo test`.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::Tally;
use crate::workspace::{cargo, root};

pub fn run(problem: Option<&str>, with_browser: bool, tally: &mut Tally) -> Result<()> {
    let mut selections = Vec::new();
    match problem {
        None => selections.push(vec!["--workspace"]),
        Some(problem) => {
            selections.push(vec!["--package", problem]);
            if root().join("xtask/tests").join(format!("{problem}.rs")).exists() {
                selections.push(vec!["--package", "xtask", "--test", problem]);
            }
        }
    }
    for selection in selections {
        let mut test = cargo();
        test.args(["test", "--quiet", "--no-fail-fast"]).args(selection);
        test.args(with_browser.then_some(["--", "--include-ignored"]).into_iter().flatten());
        let output = test.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        let text = String::from_utf8_lossy(&output.stdout);
        tally.passed += total(&text, "passed;");
        tally.failed += total(&text, "failed;");
        if !output.status.success() {
            text.split("\nrunning ")
                .filter(|suite| !suite.contains("test result: ok."))
                .for_each(|suite| println!("{suite}"));
            ensure!(total(&text, "failed;") > 0, "cargo test ended with {}", output.status);
        }
    }
    Ok(())
}

/// Adds up a figure of the lines `test result: ok. 3 passed; 0 failed; ...`.
fn total(text: &str, label: &str) -> usize {
    let figure = |line: &str| {
        line.strip_prefix("test result:")?
            .split_once(label)?
            .0
            .split_whitespace()
            .last()?
            .parse::<usize>()
            .ok()
    };
    text.lines().filter_map(figure).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_add_up() {
        let text = "test result: ok. 3 passed; 0 failed; 1 ignored\n7 failed;\ntest result: FAILED. 2 passed; 1 failed; 0 ignored";
        assert_eq!((super::total(text, "passed;"), super::total(text, "failed;")), (5, 1));
    }
}
