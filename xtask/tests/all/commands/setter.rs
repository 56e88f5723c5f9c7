//! What a setter brings to `pack`.

use std::fs;

use snapbox::cmd::Command;

use super::{class::script, stress::AMPLE_TIME};
use crate::{Scratch, run, stdout};

const WALK: &str = "examples/walk";

fn pack(scratch: &Scratch, problem: &str, flags: &[&str]) -> Command {
    run(problem, &["pack", "set", "--seed=1", "--count=3"])
        .args(flags)
        .current_dir(scratch.path(""))
}

fn read(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

#[test]
fn a_wrong_solution_that_survives_gets_a_test_of_its_own() {
    let scratch = Scratch::new();
    let fails_on_one_size =
        r#"input=$(cat); case "$input" in "3 2"*) echo 0 ;; *) echo "$input" | $RIGHT ;; esac"#;
    script(&scratch, "all/accepted/right one.py", "overfence", "exec $RIGHT");
    script(&scratch, "all/wrong_answer/甲.py", "overfence", fails_on_one_size);
    script(&scratch, "all/wrong_answer/乙.py", "overfence", "echo 0");
    script(&scratch, "all/run_time_error/exit.py", "overfence", "exit 1");
    pack(&scratch, "overfence", &["--kattis", "--solutions=all", AMPLE_TIME]).assert().success().stdout_eq(
        "...\n04 [..] 3x2 [..] against 甲.py\n\nsolution [..]\n[..]right one.py [..] accepted [..] s\n\
         [..]exit.py [..] run-time error [..] 01 02 03 04\n[..]乙.py [..]\n[..]甲.py [..] wrong answer [..] s  04\n...\n",
    );
    assert!(read(&scratch, "set/data/secret/04.in").starts_with("3 2\n"));
    assert!(read(&scratch, "set/submissions/accepted/right_one.py").contains("exec"));
    assert!(read(&scratch, "set/submissions/wrong_answer/solution_-2.py").contains("3 2"));
    assert_eq!(
        read(&scratch, "set/problem.yaml"),
        "name: \"overfence\"\nvalidator_flags: case_sensitive\n"
    );
    assert!(!scratch.path("set/output_validators").exists());
}

#[test]
fn a_solution_without_its_verdict_stops_the_set() {
    let scratch = Scratch::new();
    script(&scratch, "one.py", "overfence", "echo 1");
    script(&scratch, "all/time_limit_exceeded/quick.py", "overfence", "echo 1");
    for (flag, due) in
        [("--accepted=one.py", "accepted"), ("--solutions=all", "time limit exceeded")]
    {
        let message = format!(
            "error: [..].py should get \"{due}\", and gets \"wrong answer\" on test 01[..]\n...\n"
        );
        pack(&scratch, "overfence", &[flag, AMPLE_TIME]).assert().code(1).stderr_eq(message);
        assert!(!scratch.path("set").exists());
    }
    script(&scratch, "all/wrong-answer/a.py", "overfence", "");
    pack(&scratch, "overfence", &["--solutions=all"])
        .assert()
        .code(2)
        .stderr_eq("[..]none of the folders[..]\n");
}

#[test]
fn a_slow_solution_is_timed_past_the_limit() {
    let scratch = Scratch::new();
    script(&scratch, "all/accepted/a.py", "pushwall", "exec $RIGHT");
    script(&scratch, "all/time_limit_exceeded/b.py", "pushwall", "sleep 60");
    let report =
        stdout(pack(&scratch, "pushwall", &["--solutions=all", "--time-limit=0.3", "--threads=3"]));
    assert!(report.contains("over 0.3 s  01 02 03"), "{report}");
    assert!(report.contains("every slow one over 0.6 s"), "{report}");
}

#[test]
fn a_setters_answer_that_the_checker_refuses_stops_the_set() {
    for flag in ["--samples=mine", "--include=mine"] {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("mine")).unwrap();
        scratch.file("mine/a.in", "2 2\nS.\n.T\n");
        scratch.file("mine/a.ans", "Impossible\n");
        pack(&scratch, WALK, &[flag]).assert().code(2).stdout_eq("").stderr_eq(
            "error: mine/a.ans disagrees[..]\n  the file has `Impossible`\n  and we have  `ES`\n...\n",
        );
        assert!(!scratch.path("set").exists());
        // Another of the shortest walks agrees, unless the first one is demanded.
        scratch.file("mine/a.ans", "SE\n");
        pack(&scratch, WALK, &[flag, "--ties=first"]).assert().code(2);
        pack(&scratch, WALK, &[flag]).assert().success();
    }
}

#[test]
fn samples_tests_and_a_statement_are_taken_as_people_save_them() {
    let scratch = Scratch::new();
    for folder in ["samples", "extra"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    scratch.file("samples/a.in", "Input:\r\n1 3\r\nS.T");
    scratch.file("samples/b.in", "1 2\nTS\n");
    scratch.file("samples/b.ans", "\u{feff}W\r\n\r\n");
    scratch.file("extra/c.in", "2 1\nS\nT\n");
    scratch.file("mine.tex", "\\problemname{Mine}");
    let flags = ["--kattis", "--samples=samples", "--include=extra", "--statement=mine.tex"];
    pack(&scratch, WALK, &flags)
        .assert()
        .success()
        .stderr_eq("note: samples/a.in is written out in [..]\n...\n");
    for (name, text) in [
        ("data/sample/01.in", "1 3\nS.T\n"),
        ("data/sample/01.ans", "EE\n"),
        ("data/sample/02.ans", "W\n"),
        ("data/secret/06.ans", "S\n"),
        ("problem_statement/problem.en.tex", "\\problemname{Mine}"),
    ] {
        assert_eq!(read(&scratch, &format!("set/{name}")), text);
    }
    assert!(scratch.path("set/output_validators").exists(), "several walks are right");

    fs::remove_dir_all(scratch.path("set")).unwrap();
    scratch.file("extra/d.in", &format!("1 21\nST{}\n", ".".repeat(19)));
    pack(&scratch, WALK, &flags)
        .assert()
        .code(2)
        .stderr_eq("...\nerror: extra/d.in: case 1: the size[..]\n");
    assert!(!scratch.path("set").exists());
}
