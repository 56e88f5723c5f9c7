//! What holds for any problem: the harness's properties of tiny mazes; and that generated input
//! validates, and its answer passes `check`.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::Tally;
use crate::workspace::{self, stdout_of};

/// `gen` takes the families in turn, so this is several cases of each.
const CASES: &str = "28";

pub fn check(binary: &Path, tally: &mut Tally) -> Result<()> {
    let remarks = stdout_of(Command::new(binary).arg("properties"));
    for remark in String::from_utf8_lossy(remarks.as_deref().unwrap_or_default()).lines() {
        println!("note: {}: {remark}", workspace::stem(binary));
    }
    tally.record("properties of tiny mazes", remarks.map(drop));
    let folder = tempfile::tempdir()?;
    stdout_of(
        Command::new(binary)
            .args(["gen", "--seed", "1", "--count", CASES, "--out"])
            .arg(folder.path()),
    )?;
    for input in workspace::entries(folder.path())?
        .iter()
        .filter(|path| path.extension().is_some_and(|end| end == "in"))
    {
        tally.record(
            &format!("generated case {}", workspace::stem(input)),
            check_one(binary, input),
        );
    }
    Ok(())
}

fn check_one(binary: &Path, input: &Path) -> Result<()> {
    let answer = input.with_extension("out");
    stdout_of(Command::new(binary).arg("validate").arg(input))?;
    ensure!(
        stdout_of(Command::new(binary).arg(input))? == fs::read(&answer)?,
        "read back from its file, it has another answer"
    );
    stdout_of(Command::new(binary).arg("check").arg(input).arg(&answer))?;
    Ok(())
}
