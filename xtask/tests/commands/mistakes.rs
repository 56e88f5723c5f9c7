//! `stress` and `pack` against classic mistakes, in programs written apart from the derived ones.

use std::{fs, path::Path};

use snapbox::cmd::Command;
use xtask::workspace;

use crate::{BINARIES, Scratch, run, stress::AMPLE_TIME};

const SEEDS: [&str; 3] = ["--seed=1", "--seed=2", "--seed=3"];

/// Each mistake comes with what `stress` calls it where it is sure. An empty name is for one that it cannot know.
fn all_are_caught(example: &str, mistakes: &[(&str, &str)]) {
    let (binary, contestant) =
        (format!("examples/{example}"), BINARIES.path("examples/contestant"));
    let stress = |flags: &[&str], mistake: &str| {
        let stress = run(&binary, &["stress", AMPLE_TIME]).args(flags).arg("--");
        stress.arg(&contestant).args([example, mistake])
    };
    let passes = |mistake: &str, input: &Path| {
        let program = Command::new(&contestant).args([example, mistake]);
        let output = crate::stdout(program.stdin(fs::read(input).unwrap()));
        let check = run(&binary, &["check"]).arg(input).arg("-").stdin(output);
        check.output().unwrap().status.success()
    };
    stress(&["--seed=1", "--count=40"], "none").assert().success();
    let mut unnamed: Vec<_> = mistakes.iter().filter(|it| !it.1.is_empty()).collect();
    for seed in SEEDS {
        let scratch = Scratch::new();
        crate::stdout(run(&binary, &["pack", seed]).arg(scratch.path("")));
        let mut inputs = workspace::entries(&scratch.path("")).unwrap();
        inputs.retain(|path| path.extension().unwrap() == "in");
        assert!(seed != SEEDS[0] || inputs.iter().all(|input| passes("none", input)));
        for (mistake, name) in mistakes {
            let is_defeated = inputs.iter().any(|input| !passes(mistake, input));
            assert!(is_defeated, "{mistake}, {seed}");
            // Only the last inputs of a run have the longest answers.
            let count = if *mistake == "small-infinity" { "--count=30" } else { "--count=500" };
            let report = crate::stdout_with_status(stress(&[seed, count], mistake), 1);
            if let Some((_, named)) = report.split_once("The likely mistake is ") {
                assert!(!name.is_empty() && named.starts_with(name), "{mistake}, {seed}: {report}");
                unnamed.retain(|it| it.0 != *mistake);
            }
        }
    }
    assert!(unnamed.is_empty(), "{unnamed:?}");
}

#[test]
fn patrol() {
    all_are_caught(
        "patrol",
        &[
            ("cells-only", "a visited set of cells"),
            ("one-less", "taking K for one less"),
            ("never-resets", ""),
            ("right-and-down", ""),
        ],
    );
}

#[test]
fn keys() {
    all_are_caught(
        "keys",
        &[
            ("cells-only", "a visited set of cells"),
            ("at-the-deadline", "taking the deadline for one more"),
            ("start-is-wall", "never stepping back onto the start"),
            ("nine-doors", "taking `J` for plain floor"),
            ("counts-keys", ""),
        ],
    );
}

#[test]
fn fire() {
    all_are_caught(
        "fire",
        &[("one-fire", "seeing only one `F`"), ("ties-with-fire", ""), ("small-infinity", "")],
    );
}

#[test]
fn boxes() {
    all_are_caught(
        "boxes",
        &[
            ("cells-only", "a visited set of cells"),
            ("fewest-moves", "a plain queue"),
            ("pushes-only", "minimising only the first part"),
        ],
    );
}
