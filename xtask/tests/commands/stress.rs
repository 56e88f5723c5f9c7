use std::fs;

use snapbox::cmd::{Command, OutputAssert};

use crate::{BINARIES, PROBLEMS, Scratch, run};

/// A busy machine must not turn a slow run into a finding.
const AMPLE_TIME: &str = "--time-limit=600";

fn against_rival(problem: &str, flags: &[&str], rival: &str) -> Command {
    run(problem, &["stress", "--seed", "1", AMPLE_TIME])
        .args(flags)
        .args(["--", env!("CARGO_BIN_EXE_xtask"), "rival", rival])
}

/// The report and the shrunk input, which must still be valid.
fn caught(problem: &str, rival: &str) -> (OutputAssert, String) {
    let scratch = Scratch::new();
    let saved = scratch.path("found.in");
    let report = against_rival(problem, &["--save", saved.to_str().unwrap()], rival)
        .assert()
        .code(1);
    run(problem, &["validate"]).arg(&saved).assert().success();
    (report, fs::read_to_string(saved).unwrap())
}

#[test]
fn typical_mistakes_are_caught_and_shrunk() {
    for (problem, rival, symptom, most_lines) in [
        ("escape", "escape-blocked-exit", "wrong answer", 4),
        ("escape", "escape-other-ties", "not first in order", 4),
        ("escape", "escape-lost-separator", "blank line", 6),
        ("pushwall", "pushwall-vanishing-wall", "wrong answer", 6),
        ("pushwall", "pushwall-short-buffer", "crash", 6),
        ("overfence", "overfence-first-gap", "too high", 6),
    ] {
        let (report, input) = caught(problem, rival);
        report.stdout_eq(format!(
            "Found a failure. [..]{symptom}[..]\n...\nTo repeat this run:\n[..]--seed 1[..]\n"
        ));
        assert!(input.lines().count() <= most_lines, "{rival}:\n{input}");
    }
}

#[test]
fn a_mistake_that_needs_a_large_maze_is_shrunk_to_the_brink() {
    caught("overfence", "overfence-small-counter")
        .0
        .stdout_eq("Found a failure. [..]127 is too low: [..] needs 1[..]\n...\n");
}

#[test]
fn right_solvers_pass() {
    for problem in PROBLEMS {
        run(
            problem,
            &["stress", "--seed", "1", "--count", "60", AMPLE_TIME, "--"],
        )
        .arg(BINARIES.path(problem))
        .assert()
        .success()
        .stderr_eq("");
    }
    against_rival("overfence", &["--count", "60"], "overfence-baseline")
        .assert()
        .success();
    for (problem, rival) in [
        ("escape", "escape-other-ties"),
        ("pushwall", "pushwall-other-ties"),
    ] {
        against_rival(problem, &["--count", "24", "--ties", "any"], rival)
            .assert()
            .success()
            .stderr_eq("note: [..]not first[..]\n");
    }
    against_rival("pushwall", &["--ties", "first"], "pushwall-other-ties")
        .assert()
        .code(1);
}

#[test]
fn a_seed_finds_the_same_failure_on_any_threads() {
    let report = |threads| {
        let report = crate::stdout(against_rival(
            "pushwall",
            &["--threads", threads],
            "pushwall-short-buffer",
        ));
        report.split("The end of").next().unwrap().to_owned()
    };
    assert_eq!(report("1"), report("5"));
}

#[test]
fn a_program_that_cannot_start() {
    run("escape", &["stress", "--seed", "1", "--", "./missing"])
        .assert()
        .code(2)
        .stderr_eq("error: cannot run ./missing: [..]\n");
}

#[cfg(unix)]
pub use unix::interrupt;

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        process::{Child, Command, Stdio},
        thread,
        time::Duration,
    };

    use super::AMPLE_TIME;
    use crate::{BINARIES, Scratch, run};

    fn signal(name: &str, pid: &str) -> bool {
        Command::new("sh")
            .args(["-c", "kill -$0 $1", name, pid])
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    }

    pub fn interrupt(child: &Child) {
        assert!(signal("INT", &child.id().to_string()));
    }

    #[test]
    fn symptoms_are_told_apart() {
        for (script, report) in [
            (
                "echo last words >&2; kill -SEGV $$",
                "[..]crash: signal: 11 (SIGSEGV)[..]\n...\nlast words\n...\n",
            ),
            ("exit 7", "[..]crash: exit status: 7\n...\n"),
            ("yes", "[..]endless output[..]\n...\n"),
            ("sleep 60", "[..]time-out[..]\n...\n"),
            (
                "read w h; [ $((w * h)) -le 2 ] && sleep 60; echo 0",
                "[..]wrong answer[..]\n...\n",
            ),
        ] {
            let limit = if script.contains("sleep") {
                "--time-limit=1"
            } else {
                AMPLE_TIME
            };
            let arguments = [
                "stress", "--seed", "1", "--count", "8", limit, "--", "sh", "-c", script,
            ];
            run("overfence", &arguments)
                .assert()
                .code(1)
                .stdout_eq(report);
        }
    }

    #[test]
    fn files_are_served_in_a_scratch_folder_and_relative_paths_still_work() {
        let scratch = Scratch::new();
        scratch.file(
            "solution.sh",
            &format!(
                "'{}' maze1.in > maze1.out",
                BINARIES.path("overfence").display()
            ),
        );
        let stress = |stem| {
            run(
                "overfence",
                &[
                    "stress",
                    "--seed=1",
                    AMPLE_TIME,
                    "--count",
                    "20",
                    "--files",
                    stem,
                    "--",
                    "sh",
                    "solution.sh",
                ],
            )
            .current_dir(scratch.path(""))
        };
        stress("maze1").assert().success();
        stress("other").assert().code(1);
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn no_process_outlives_ctrl_c() {
        let scratch = Scratch::new();
        let script = "setsid sleep 60 & a=$!; sleep 60 & echo $a $! $$ >> pids; wait";
        let mut stress = BINARIES.command("escape");
        stress.args([
            "stress",
            "--seed",
            "1",
            "--threads",
            "1",
            "--time-limit",
            "60",
            "--",
            "sh",
            "-c",
            script,
        ]);
        let mut child = stress
            .current_dir(scratch.path(""))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let pids = || fs::read_to_string(scratch.path("pids")).unwrap_or_default();
        while pids().is_empty() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(10));
        }
        interrupt(&child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(!pids().split_whitespace().any(|pid| signal("0", pid)));
    }
}
