//! The command line: refusals, flags, limits and pictures.

use snapbox::{cmd::Command, file, str};

const SAMPLE: &str = "4\n1101\n0001\n1100\n1001\n";

fn escape(arguments: &[&str]) -> Command {
    crate::run("escape", arguments)
        .current_dir(xtask::workspace::root().join("xtask/tests/all/escape"))
        .env_remove("COLUMNS")
}

#[test]
fn a_refusal_points_at_the_line_after_the_earlier_answers() {
    escape(&["refused/second-board-bad.in"]).assert().code(2).stdout_eq("east\nnorth\n").stderr_eq(
        str![[r"
error: `x` is not a cell
 --> refused/second-board-bad.in:8:2
  |
8 | 0x0
  |  ^
  = help: write `0` for a free cell and `1` for a blocked one

"]],
    );
}

#[test]
fn refusals_name_the_cause() {
    for (name, place, cause) in [
        ("short-row", "3:1", "the row has 3 cells where 4 are expected"),
        ("bad-cell", "3:3", "`2` is not a cell"),
        ("cut-off", "3:5", "the input ends after 2 of 4 rows"),
        ("size-zero", "1:1", "the size must be at least 1"),
        ("size-huge", "1:1", "the size `4000000000` is past the size limit of 256"),
        ("no-size", "1:1", "the size is missing: this is a row"),
        ("empty", "1:1", "the input holds no maze or board"),
    ] {
        let path = format!("refused/{name}.in");
        escape(&[&path])
            .assert()
            .code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: {cause}\n --> {path}:{place}\n...\n"));
    }
}

#[test]
fn damage_is_never_read_as_another_board() {
    for (text, cause) in [
        ("3\n101\n1O1\n101\n", "`O` is not a cell"),
        ("3\n1 0 1\n0 0\n1 0 1\n1\n", "2 cells where 3"),
        ("3\n1 0 1\n0 0 0\n1 0 1 1\n0\n", "4 cells where 3"),
        ("3x\n101\n000\n101\n3\n101\n000\n101\n", "`3x` is not a whole number"),
        ("three\nO.O\n...\nO.O\n", "the size is missing"),
        ("101\n000\n101\n", "the size is missing"),
        ("1\n0\n1 1 1\n1 0 1\n1 0 1\n", "the size is missing"),
        ("1\n3\n101\n000\n101\n", "`3` is not a cell"),
        ("2\n3\nO.O\n...\nO.O\n", "after 1 of 2 cases"),
        ("1\n1\nO\n1\nO\n", "more cases than the 1 announced"),
    ] {
        let error = escape::parse(text).unwrap_err();
        assert!(error.cause().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_further_row_is_refused_before_the_answer_though_it_looks_like_a_size() {
    let board = "3\n111\n100\n111\n";
    for rest in ["101\n", "101\n3\n111\n100\n111\n", "0 1 1\n"] {
        let refusal = escape::parse(format!("{board}{rest}")).unwrap_err();
        assert!(refusal.cause().starts_with("a further row"), "{refusal}");
    }
    let large = format!("101\n{}", format!("{}\n", "0".repeat(101)).repeat(101));
    assert_eq!(escape::parse(format!("{board}{large}")).unwrap().len(), 2);
}

#[test]
fn a_count_is_told_from_a_board_of_one_cell() {
    let sides = |text: &str| {
        escape::parse(text).unwrap().iter().map(|board| board.size().rows).collect::<Vec<_>>()
    };
    assert_eq!(sides("1\n1\n2\n10\n11\n"), [1, 2]);
    assert_eq!(sides("2\n1\nO\n2\n.O\nOO\n"), [1, 2]);
}

#[test]
fn guesses_are_noted_once_and_a_clean_file_not_at_all() {
    escape(&[]).stdin(SAMPLE).assert().success().stderr_eq("");
    escape(&[]).stdin("Case 1\n1\n#\nCase 2\n1\n#\n").assert().success().stdout_eq("\n").stderr_eq(
        str![[r"
note: <stdin>:1: skipped `Case 1` as a title
note: <stdin>:2: read `.` as free and `#` as blocked

"]],
    );
}

#[test]
fn json_has_one_object_a_case() {
    escape(&["--json"]).stdin(format!("{SAMPLE}3 111 101 111")).assert().code(1).stdout_eq(str![[r#"
{"case":1,"status":"solved","answer":["east","north"],"length":2,"lower_bound":2}
{"case":2,"status":"impossible","answer":null,"length":null,"lower_bound":null,"cell":{"column":2,"row":2},"reason":"the cell at row 2, column 2 is sealed in"}

"#]]);
}

#[test]
fn a_time_limit_still_gives_a_word_that_works() {
    let board = escape(&["gen", "--seed", "1", "--family", "few-gaps", "--size", "256"])
        .output()
        .unwrap()
        .stdout;
    let run = escape(&["--time-limit", "0.2"]).stdin(board.clone()).assert().code(3);
    let run = run.stderr_eq("case 1: stopped by the time limit: this answer of length [..] works but is unproven; the proven lower bound is [..]\n");
    let word = str::from_utf8(&run.get_output().stdout).unwrap().parse().unwrap();
    assert_eq!(escape::replay(&escape::parse(board).unwrap()[0], &word), Ok(()));
}

#[test]
fn bad_input_outranks_a_limit_and_a_limit_outranks_impossible() {
    let hard = escape(&["gen", "--seed", "1", "--family", "open", "--size", "40"])
        .output()
        .unwrap()
        .stdout;
    let both = format!("3 111 101 111\n{}", String::from_utf8(hard).unwrap());
    escape(&["--time-limit", "0"]).stdin(both.clone()).assert().code(3);
    escape(&["--time-limit", "0"]).stdin(both + "2 0").assert().code(2);
}

#[test]
fn the_terminal_picture() {
    escape(&["show"])
        .stdin(SAMPLE)
        .assert()
        .success()
        .stdout_eq(file!["snapshots/sample.txt"].raw());
    escape(&["show"])
        .stdin("3 111 101 111")
        .assert()
        .code(1)
        .stdout_eq(file!["snapshots/sealed.txt"].raw());
}

#[test]
fn a_proven_length_is_told_from_a_proven_answer() {
    let row = |free: usize| format!("1{}{}\n", "0".repeat(free), "1".repeat(199 - free));
    let board = format!("200\n{}{}{}", row(1), row(198).repeat(198), row(0));
    escape(&["--time-limit=0"]).stdin(board).assert().code(3).stderr_eq(
        "case 1: stopped by the time limit: the length 395 is proven, but this answer may not be the first[..]\n",
    );
}
