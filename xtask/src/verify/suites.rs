//! The unit, command-line, property and doc tests, through `cargo test`.

use anyhow::{Context, Result, ensure};

use super::{Tally, Verify};
use crate::workspace::{self, cargo};

/// Runs the tests of one problem, or of the whole workspace.
pub fn run(verify: &Verify, tally: &mut Tally) {
    let Some(problem) = verify.problem.as_deref() else {
        tally.record("the workspace", cargo_test(verify, workspace::WORKSPACE, ""));
        return;
    };
    if workspace::root().join("crates").join(problem).is_dir() {
        tally.record(problem, cargo_test(verify, &["--package", problem], ""));
    }
    if workspace::root().join(format!("xtask/tests/all/{problem}")).is_dir() {
        let selection = ["--package", "xtask", "--test", "all"];
        tally.record(problem, cargo_test(verify, &selection, &format!("{problem}::")));
    }
}

/// Cargo prints a dot for each test as it passes, and its exit status is the verdict.
fn cargo_test(verify: &Verify, selection: &[&str], filter: &str) -> Result<String> {
    let mut test = cargo();
    test.args(["test", "--quiet", "--no-fail-fast"]).args(selection).args(["--", filter]);
    // A test that needs the browser, or is slow, is ignored unless it is asked for, and has that in its name.
    test.arg("--include-ignored");
    for (is_wanted, name) in [(verify.browser, "in_a_browser"), (verify.thorough, "thoroughly")] {
        if !is_wanted {
            test.args(["--skip", name]);
        }
    }
    let status = test.status().context("cannot run cargo")?;
    ensure!(status.success(), "`cargo test` ended with {status}");
    Ok(format!(
        "its tests pass{}",
        if verify.browser { "" } else { "; --browser adds those of the pages" }
    ))
}
