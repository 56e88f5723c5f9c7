//! `NAME.in` through the real binary, against `NAME.out` byte for byte. Where several answers
//! are right, `NAME.ans` stands in its place, and `check` compares.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use similar::TextDiff;

use super::Tally;
use crate::workspace;

pub fn check(binary: &Path, folder: &Path, flags: &[String], tally: &mut Tally) -> Result<()> {
    let files = workspace::entries(folder)?;
    let is_part = |path: &&_| {
        Path::extension(path).is_some_and(|end| end == "in" || end == "out" || end == "ans")
    };
    let inputs = files
        .iter()
        .map(AsRef::as_ref)
        .filter(is_part)
        .map(|path| path.with_extension("in"))
        .unique()
        .collect_vec();
    ensure!(!inputs.is_empty(), "{} has no .in file", folder.display());
    for input in inputs {
        tally.record(&input.display().to_string(), check_one(binary, &input, flags));
    }
    Ok(())
}

fn check_one(binary: &Path, input: &Path, flags: &[String]) -> Result<()> {
    ensure!(input.exists(), "there is an answer but no .in");
    let answer = input.with_extension("ans");
    if answer.exists() && !input.with_extension("out").exists() {
        let output = tempfile::NamedTempFile::new()?;
        fs::write(&output, workspace::run(Command::new(binary).args(flags).arg(input))?.stdout)?;
        let mut check = Command::new(binary);
        return workspace::stdout_of(check.arg("check").args(flags).args([
            input,
            output.path(),
            &answer,
        ]))
        .map(drop);
    }
    let expected =
        fs::read(input.with_extension("out")).context("there is no .out to compare with")?;
    let output = workspace::run(Command::new(binary).args(flags).arg(input))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    if output.stdout != expected {
        bail!("the output differs\n{}{errors}", difference(&expected, &output.stdout));
    }
    // `impossible` comes with status 1, unless it is the judge's own word for an ordinary answer.
    let has_impossible = expected.split(|&byte| byte == b'\n').any(|line| line == b"impossible");
    let is_expected =
        output.status.success() || (has_impossible && output.status.code() == Some(1));
    ensure!(is_expected, "right output, but {}\n{errors}", output.status);
    Ok(())
}

/// The start of a unified diff, with carriage returns and trailing spaces made visible.
fn difference(expected: &[u8], actual: &[u8]) -> String {
    let [expected, actual] = [expected, actual]
        .map(|bytes| String::from_utf8_lossy(bytes).replace('\r', "␍").replace(" \n", "␠\n"));
    let diff = TextDiff::from_lines(&expected, &actual)
        .unified_diff()
        .header("expected", "actual")
        .to_string();
    diff.lines().take(40).map(|line| format!("{line:.200}\n")).join("")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_difference_shows_invisible_characters() {
        assert_eq!(
            super::difference(b"9\r\n", b"9\n"),
            "--- expected\n+++ actual\n@@ -1 +1 @@\n-9␍\n+9\n"
        );
    }
}
