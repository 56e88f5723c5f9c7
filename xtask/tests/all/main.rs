//! All the tests of the workspace but those of private functions. They are one program, as each further one
//! would take seconds to build.

mod commands;
mod common;
mod escape;
mod library;
#[cfg(unix)]
mod manual;
mod overfence;
mod pushwall;

use std::{fs, io::Write, path::PathBuf, sync::LazyLock};

use snapbox::cmd::{Command, OutputAssert};
use tempfile::TempDir;
use xtask::workspace::{Binaries, root};

const PROBLEMS: [&str; 3] = ["escape", "pushwall", "overfence"];

static BINARIES: LazyLock<Binaries> = LazyLock::new(|| Binaries::all_for_tests().unwrap());

/// A command that runs `problem`, which is a binary, or `problems/NAME` for one of the tests' own.
fn run(problem: &str, arguments: &[&str]) -> Command {
    let command = match problem.strip_prefix("problems/") {
        Some(name) => Command::new(BINARIES.path("examples/problems")).env("PROBLEM", name),
        None => Command::new(BINARIES.path(problem)),
    };
    command.args(arguments).current_dir(root())
}

fn check(
    problem: &str,
    input: &str,
    output: &str,
    answer: Option<&str>,
    flags: &[&str],
) -> OutputAssert {
    let scratch = Scratch::new();
    let files =
        [("in", input), ("out", output)].into_iter().chain(answer.map(|answer| ("answer", answer)));
    run(problem, &["check"])
        .args(files.map(|(name, text)| scratch.file(name, text)))
        .args(flags)
        .assert()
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

/// Whether a test that needs `tool` can run. In CI a missing tool is a failure, and elsewhere a skip that is printed.
fn is_installed(tool: &str) -> bool {
    if std::process::Command::new(tool).arg("--version").output().is_ok() {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "{tool} is not installed");
    skip(&format!("there is no {tool}"));
    false
}

/// Says that part of a test is left out. The line is written past the capture of the tests, so that it is seen.
fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "warning: {reason}, so {test} is skipped");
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
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

#[test]
fn verify_never_builds_the_program_that_runs_it() {
    let alias = fs::read_to_string(root().join(".cargo/config.toml")).unwrap();
    let running = alias.split(' ').skip_while(|&word| word != "--package").nth(1).unwrap();
    assert!(xtask::workspace::WORKSPACE.ends_with(&["--exclude", running]), "{running}");
}

#[test]
fn new_refuses_bad_and_taken_names() {
    for name in
        ["Ice", "2d", "a_b", "a--b", "a-", "../x", "a b", "loop", "core", "escape", "serde-json"]
    {
        run("xtask", &["new", name, "--from=none"])
            .assert()
            .code(2)
            .stderr_eq("error: [..]name[..]\n");
    }
    run("xtask", &["new", "ice-2", "--from=none"])
        .assert()
        .code(2)
        .stderr_eq("error: there is no example[..]\n");
}
