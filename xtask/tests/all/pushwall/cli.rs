//! The command line: refusals, layouts, flags, limits and pictures.

use pushwall::{JUDGE_SIZE, Limits, Size};
use snapbox::{cmd::Command, file, str};

const SAMPLE: &str = "2 3\n10 2 10 10 2 6\n3 12 11 14 9 4\n13 15 3 6 15 13\n14 11 12 9 14 11\n";

fn pushwall(arguments: &[&str]) -> Command {
    crate::run("pushwall", arguments)
        .current_dir(xtask::workspace::root().join("xtask/tests/all/pushwall"))
        .env_remove("COLUMNS")
}

#[test]
fn refusals_name_the_cause_and_the_fix() {
    for (name, place, cause, fix) in [
        ("code-16", "4:4", "a wall code is 0 to 15, not `16`", "add up"),
        ("negative", "3:1", "a wall code is 0 to 15, not `-3`", "add up"),
        (
            "start-swapped",
            "1:1",
            "the start is outside the maze, in row 5 of 4",
            "the column comes first",
        ),
        ("cut-off", "4:16", "the input ends after 3 of 4 rows", "cut off"),
        ("rows-of-eight", "2:1", "rows of 8 codes, where a 6x4 maze has 6", "pass --size 8x3"),
    ] {
        let path = format!("refused/{name}.in");
        let message =
            format!("error: {cause}\n --> {path}:{place}\n...\n  = help: [..]{fix}[..]\n...\n");
        pushwall(&[&path]).assert().code(2).stdout_eq("").stderr_eq(message);
    }
}

#[test]
fn a_taller_maze_is_refused_with_its_size() {
    let run = pushwall(&[]).stdin(format!("{SAMPLE}15 15 15 15 15 15\n0 0\n")).assert();
    run.code(2)
        .stdout_eq("")
        .stderr_eq("error: a further row[..]\n...\n[..]pass --size 6x5[..]\n...\n");
}

#[test]
fn a_lost_code_never_gives_a_shifted_maze_an_answer() {
    let numbers: Vec<_> = SAMPLE.split_whitespace().collect();
    for (lost, separator, mazes) in itertools::iproduct!(2..numbers.len(), [" ", "\n"], 0..=1) {
        let damaged =
            [&numbers[..lost], &numbers[lost + 1..], &numbers.repeat(mazes), &["0", "0"]].concat();
        pushwall(&[]).stdin(damaged.join(separator)).assert().code(2).stdout_eq("");
    }
    let two_lost = [&numbers[..24], &["0", "0"]].concat().join(" ");
    pushwall(&[]).stdin(two_lost).assert().code(2).stdout_eq("");
}

#[test]
fn mazes_before_a_bad_one_are_answered_in_every_layout() {
    let text = format!("{SAMPLE}{}0 0\n", SAMPLE.replace("13 15 3", "13 16 3"));
    for text in [text.replace('\n', " "), text.replace(' ', "\n"), text] {
        pushwall(&[]).stdin(text).assert().code(2).stdout_eq("NESESEENNWNWWWWW\n");
    }
}

#[test]
fn a_one_sided_wall_is_noted_with_both_cells() {
    pushwall(&["--size", "2x1"]).stdin("1 1\n15 10\n1 1\n15 10\n0 0\n").assert().stdout_eq("impossible\nimpossible\n").stderr_eq(
        "note: <stdin>:1: a one-sided wall: the cell at row 1, column 1 lists it, its neighbour at row 1, column 2 does not; \
         each cell's own code is used\ncase 1: [..]\ncase 2: [..]\n",
    );
}

#[test]
fn a_terminator_alone_is_an_input_with_no_answers() {
    pushwall(&[]).stdin("0 0\n").assert().success().stdout_eq("").stderr_eq("");
    pushwall(&[]).stdin("\n").assert().code(2);
}

#[test]
fn json_lists_the_pushes() {
    pushwall(&["--json", "--size", "2x2"]).stdin("1 1\n15 1\n11 12\n0 0\n").assert().stdout_eq(str![[r#"
{"case":1,"status":"solved","answer":"EN","length":2,"lower_bound":2,"pushes":[{"direction":"east","from":{"column":1,"row":1},"step":1}]}

"#]]);
}

#[test]
fn sizes_past_the_limit_are_usage_errors() {
    pushwall(&["--size", "4097x1"])
        .assert()
        .code(2)
        .stderr_eq("error: [..]past the size limit[..]\n...\n");
    assert!(pushwall::parse(SAMPLE, Size { columns: 0, rows: 4 }).is_err());
    assert!(pushwall::parse(SAMPLE, JUDGE_SIZE).is_ok());
}

#[test]
fn a_path_of_a_million_steps() {
    let text = pushwall(&["gen", "--seed", "1", "--family", "longest-corridor", "--size", "1000"])
        .output()
        .unwrap()
        .stdout;
    let maze = pushwall::parse(&text, Size::square(1000)).unwrap().remove(0);
    let path = pushwall::solve(&maze, &Limits::default()).solved().unwrap();
    assert!(pushwall::replay(&maze, &path).is_ok());
    assert!((990_000..=1_000_000).contains(&path.len()), "{}", path.len());

    let stopped = pushwall(&["--size", "1000", "--time-limit", "0"])
        .stdin(text)
        .assert()
        .code(3)
        .stdout_eq("unknown\n");
    stopped.stderr_eq("case 1: stopped by the time limit: no answer was found yet; the proven lower bound is [..]\n");
}

#[test]
fn the_terminal_picture() {
    pushwall(&["show"])
        .stdin(SAMPLE)
        .assert()
        .success()
        .stdout_eq(file!["snapshots/sample.txt"].raw());
    let wrong = pushwall(&["show", "--answer", "snapshots/wrong.out"]).stdin(SAMPLE).assert();
    wrong.success().stdout_eq(file!["snapshots/wrong.txt"].raw());
}
