//! The unit, command-line, property and doc tests, through `cargo test`.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;

use super::Tally;
use crate::workspace::{self, cargo};

/// Runs the tests of one problem, or of the whole workspace.
pub fn run(problem: Option<&str>, with_browser: bool, tally: &mut Tally) -> Result<()> {
    let Some(problem) = problem else {
        tally.record("cargo test", cargo_test(&workspace::WORKSPACE, with_browser));
        return Ok(());
    };
    let has_properties = |package: &Package| {
        let mut targets = package.targets.iter();
        package.name == "xtask" && targets.any(|target| target.is_test() && target.name == problem)
    };
    let packages = workspace::metadata(&["--no-deps"])?.packages;
    if packages.iter().any(|package| package.name == problem) {
        tally.record("its own tests", cargo_test(&["--package", problem], with_browser));
    }
    if packages.iter().any(has_properties) {
        let selection = ["--package", "xtask", "--test", problem];
        tally.record("its properties", cargo_test(&selection, with_browser));
    }
    Ok(())
}

/// The exit status is the verdict. The output is shown only with a failure.
fn cargo_test(selection: &[&str], with_browser: bool) -> Result<()> {
    let mut test = cargo();
    test.args(["test", "--quiet", "--no-fail-fast"]).args(selection);
    if with_browser {
        test.args(["--", "--include-ignored"]);
    }
    let output = test.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stdout)
    );
    Ok(())
}
