//! No command writes over one of its inputs, or over a file that no flag named and that is not its own earlier output.

use std::fs;

use itertools::Itertools;
use xtask::workspace;

use crate::{Scratch, fixture, run, stdout};

fn contents(scratch: &Scratch) -> Vec<Vec<u8>> {
    workspace::entries(&scratch.path(""))
        .unwrap()
        .iter()
        .map(|file| fs::read(file).unwrap())
        .collect_vec()
}

#[test]
fn an_input_or_a_test_is_never_an_output() {
    let scratch = Scratch::new();
    for name in ["1.in", "2.in", "maze.svg", "maze", "01", "02"] {
        scratch.file(name, &fixture("overfence", "sample.in"));
    }
    for name in ["1.out", "2.OUT", "mine", "sol.py", "a.out", "01.a", "02.a"] {
        scratch.file(name, "9\n");
    }
    let before = contents(&scratch);
    for (words, status) in [
        ("check 1.in 1.out 2.in 2.OUT", 3),
        ("check 1.in mine 1.out ./mine", 3),
        ("check 01 01.a 02 02.a", 3),
        ("check 01 mine 01.a sol.py -appes", 3),
        ("stress --tests . --save 1.small -- false", 2),
        ("stress --save a.in -- false", 2),
        ("stress --save new/../a.in -- false", 2),
        ("stress --save fresh.out -- false", 2),
        ("pack new/..", 2),
        ("pack --zip new/../mine", 2),
        ("validate maze --testOverviewLogFileName maze", 3),
        ("show maze.svg -o ./maze.svg", 2),
        ("stress --save sol.py -- sol.py", 2),
        ("stress --save a.in -- ./a.out", 2),
        ("stress --save 1.out -- false", 2),
        ("stress --tests . --save 2.in -- false", 2),
    ] {
        let command =
            run("overfence", &words.split(' ').collect_vec()).current_dir(scratch.path(""));
        command.assert().code(status).stderr_eq("error: [..]\n");
        assert_eq!(contents(&scratch), before, "{words}");
    }
}

#[test]
fn gen_keeps_a_test_that_was_edited() {
    for edited in 0..2 {
        let scratch = Scratch::new();
        let generate = || run("overfence", &["gen", "--seed=1", "--out"]).arg(scratch.path(""));
        stdout(generate());
        stdout(generate());
        fs::write(&workspace::entries(&scratch.path("")).unwrap()[edited], "mine").unwrap();
        generate().assert().code(2).stderr_eq("error: [..]is not written over[..]\n");
        assert_eq!(contents(&scratch)[edited], b"mine");
    }
}

#[cfg(unix)]
#[test]
fn a_saved_answer_belongs_to_its_input() {
    // A file under `/dev/shm` is no device.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let [input, answer] = ["f.in", "f.out"].map(|name| folder.path().join(name));
    fs::write(&input, "old").unwrap();
    let mut answers = Vec::new();
    for script in ["false", "echo 1"] {
        let stress = run("overfence", &["stress", "--seed=1", "--save"]).arg(&input);
        stress.args(["--", "sh", "-c", script]).assert().code(1);
        answers.push(fs::read_to_string(&answer).unwrap());
        assert_eq!(Some(&stdout(run("overfence", &[]).arg(&input))), answers.last());
    }
    assert_ne!(answers[0], answers[1]);
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let scratch = Scratch::new();
    let maze = scratch.file("maze", &fixture("overfence", "sample.in"));
    fs::hard_link(&maze, scratch.path("hard.svg")).unwrap();
    std::os::unix::fs::symlink(&maze, scratch.path("soft.svg")).unwrap();
    for name in ["hard.svg", "soft.svg"] {
        let show = run("overfence", &["show", "maze", "-o", name]).current_dir(scratch.path(""));
        show.assert().code(2).stderr_eq("error: [..] is an input of this command[..]\n");
    }
}

#[cfg(unix)]
#[test]
fn a_program_runs_in_a_scratch_folder_and_the_report_says_so() {
    let scratch = Scratch::new();
    scratch.file("output.txt", "mine");
    scratch.file("sol.sh", "echo 1 > output.txt");
    let stress = run("overfence", &["stress", "--seed=1", "--", "sh", "sol.sh"])
        .current_dir(scratch.path(""));
    stress
        .assert()
        .code(1)
        .stdout_eq("[..]0 answers for 1 case\n...\nIt ran in an empty scratch folder[..]\n...\n");
    assert_eq!(contents(&scratch)[0], b"mine");
}

#[test]
fn pack_removes_what_a_killed_pack_has_left() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("wayout-unfinished-x1")).unwrap();
    scratch.file("wayout-unfinished-x1/01.in", "");
    stdout(run("overfence", &["pack", "--seed=1", "--count=2"]).arg(scratch.path("")));
    assert_eq!(contents(&scratch).len(), 4);
}
