//! The commands that the harness gives every problem, through the real binaries.

mod check;
mod examples;
mod generate;
mod pack;
#[cfg(unix)]
mod processes;
mod show;
mod solve;
mod stress;
mod validate;

use std::{fs, path::PathBuf, sync::LazyLock};

use snapbox::cmd::Command;
use tempfile::TempDir;
use xtask::workspace::{Binaries, root};

const PROBLEMS: [&str; 3] = ["escape", "pushwall", "overfence"];

static BINARIES: LazyLock<Binaries> = LazyLock::new(|| Binaries::all_for_tests().unwrap());

fn run(problem: &str, arguments: &[&str]) -> Command {
    Command::new(BINARIES.path(problem)).args(arguments).current_dir(root())
}

fn fixture(problem: &str, name: &str) -> String {
    fs::read_to_string(root().join("fixtures").join(problem).join(name)).unwrap()
}

fn stdout(command: Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, content: &str) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
