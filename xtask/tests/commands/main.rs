//! The commands that the harness gives every problem, through the real binaries.

mod check;
mod examples;
mod generate;
mod mistakes;
mod pack;
#[cfg(unix)]
mod processes;
mod show;
mod solve;
mod sources;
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

/// The output of a command that must succeed.
fn stdout(command: Command) -> String {
    stdout_with_status(command, 0)
}

fn stdout_with_status(command: Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stdout.clone()).unwrap()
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

#[test]
fn verify_never_builds_the_program_that_runs_it() {
    let alias = fs::read_to_string(root().join(".cargo/config.toml")).unwrap();
    let running = alias.split(' ').skip_while(|&word| word != "--package").nth(1).unwrap();
    assert!(BINARIES.has("xtask") && !BINARIES.has(running), "{running}");
}
