//! `gen`: valid cases of every family, from a seed.

use crate::{Scratch, run, stdout};

#[test]
fn every_problem_generates_only_valid_cases() {
    for problem in xtask::problems::FoundProblem::find(None).unwrap() {
        let (binary, scratch) = (problem.binary(), Scratch::new());
        stdout(run(&binary, &["gen", "--seed=1", "--count=7", "--out"]).arg(scratch.path("")));
        let files = xtask::workspace::entries(&scratch.path("")).unwrap();
        assert_eq!(files.len(), 14);
        for [input, _] in files.as_chunks().0 {
            run(&binary, &["validate"]).arg(input).assert().success();
        }
    }
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_case() {
    let first = run("overfence", &["gen"]).output().unwrap();
    assert!(first.status.success() && first.stdout.contains(&b'+'));
    let seed = String::from_utf8(first.stderr).unwrap().replace("seed ", "");
    assert_eq!(stdout(run("overfence", &["gen", "--seed", seed.trim()])).as_bytes(), first.stdout);
}

#[test]
fn every_family_has_an_answer_at_odd_sizes() {
    for (problem, sizes) in [
        ("escape", ["1", "2", "9"]),
        ("pushwall", ["1x1", "1x30", "40x2"]),
        ("overfence", ["1x1", "1x300", "70x17"]),
    ] {
        for size in sizes {
            let mazes =
                stdout(run(problem, &["gen", "--seed", "1", "--count", "14", "--size", size]));
            run(problem, &[])
                .args((problem == "pushwall").then_some(format!("--size={size}")))
                .stdin(mazes)
                .assert()
                .success();
        }
    }
}

#[test]
fn bad_sizes_and_families_are_usage_errors() {
    for (problem, flag) in [
        ("escape", "--size=3x4"),
        ("escape", "--size=257"),
        ("overfence", "--size=99999"),
        ("pushwall", "--family=none"),
    ] {
        run(problem, &["gen", flag]).assert().code(2).stdout_eq("");
    }
}

#[test]
fn several_cases_for_a_judge_that_takes_one_are_noted() {
    run("overfence", &["gen", "--seed=1", "--count=2"])
        .assert()
        .success()
        .stderr_eq("note: the judge takes 1 case a file[..]\n");
}
