//! `stress` and `pack` against classic mistakes, in programs written apart from the derived ones.
//!
//! `stress` runs every test that `pack` selects, so a mistake that a set defeats is caught by both.

use xtask_solvers::contestant;

use super::{
    pack::{inputs, passes},
    stress::AMPLE_TIME,
};
use crate::{BINARIES, Scratch, run, stdout, stdout_with_status};

/// Each example's mistakes, with what `stress` calls them. An empty name is for one that it cannot know.
const MISTAKES: [(&str, &str, &str); 15] = [
    ("patrol", "cells-only", "a visited set of cells"),
    ("patrol", "one-less", "taking K for one less"),
    ("patrol", "never-resets", ""),
    ("patrol", "right-and-down", ""),
    ("keys", "cells-only", "a visited set of cells"),
    ("keys", "at-the-deadline", "taking the deadline for one more"),
    ("keys", "start-is-wall", "never stepping back onto the start"),
    ("keys", "nine-doors", "taking `J` for plain floor"),
    ("keys", "counts-keys", ""),
    ("fire", "one-fire", "seeing only one `F`"),
    ("fire", "ties-with-fire", "allowing a move that is just too late"),
    ("fire", "small-infinity", ""),
    ("boxes", "cells-only", "a visited set of cells"),
    ("boxes", "fewest-moves", "a plain queue"),
    ("boxes", "pushes-only", "minimising only the first part"),
];

fn a_set_defeats_all(example: &str, seed: &str) {
    let (binary, scratch) = (format!("examples/{example}"), Scratch::new());
    stdout(run(&binary, &["pack", seed]).arg(scratch.path("")));
    let inputs = inputs(&scratch.path(""));
    let is_cleared = |mistake| {
        inputs.iter().all(|input| {
            passes(&binary, input, |text| Some(contestant::answer(example, mistake, text)))
        })
    };
    assert!(is_cleared("none"));
    for (_, mistake, _) in MISTAKES.iter().filter(|it| it.0 == example) {
        assert!(!is_cleared(mistake), "{example}, {mistake}, {seed}");
    }
}

/// What `stress` calls the mistake, which it must catch, if it names one.
fn diagnosis(example: &str, mistake: &str, seed: &str) -> Option<String> {
    let stress = run(&format!("examples/{example}"), &["stress", AMPLE_TIME, seed, "--"]);
    let report = stdout_with_status(
        stress.arg(BINARIES.path("examples/problems")).args([example, mistake]),
        1,
    );
    Some(report.split_once("The likely mistake is ")?.1.to_owned())
}

#[test]
fn patrol() {
    a_set_defeats_all("patrol", "--seed=1");
    assert!(
        diagnosis("patrol", "one-less", "--seed=1").unwrap().starts_with("taking K for one less")
    );
}

#[test]
fn keys() {
    a_set_defeats_all("keys", "--seed=1");
}

#[test]
#[ignore = "slow: cargo xtask verify --thorough"]
fn fire_thoroughly() {
    a_set_defeats_all("fire", "--seed=1");
}

#[test]
#[ignore = "slow: cargo xtask verify --thorough"]
fn boxes_thoroughly() {
    a_set_defeats_all("boxes", "--seed=1");
}

#[test]
#[ignore = "slow: cargo xtask verify --thorough"]
fn further_seeds_defeat_them_thoroughly() {
    for (example, seed) in
        itertools::iproduct!(["patrol", "keys", "fire", "boxes"], ["--seed=2", "--seed=3"])
    {
        a_set_defeats_all(example, seed);
    }
}

#[test]
#[ignore = "slow: cargo xtask verify --thorough"]
fn stress_names_them_rightly_or_not_at_all_thoroughly() {
    for (example, mistake, name) in MISTAKES {
        let seeds =
            if name.is_empty() { &["--seed=1"][..] } else { &["--seed=1", "--seed=2", "--seed=3"] };
        let named = seeds.iter().find_map(|seed| diagnosis(example, mistake, seed));
        assert_eq!(named.is_some(), !name.is_empty(), "{example}, {mistake}: {named:?}");
        assert!(
            named.iter().all(|named| named.starts_with(name)),
            "{example}, {mistake}: {named:?}"
        );
    }
}
