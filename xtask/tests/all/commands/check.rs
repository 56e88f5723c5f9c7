//! `check`: its verdicts, its messages and its exit statuses.

use std::fs;

use crate::{Scratch, check, fixture, run, stdout};

const PLUS: &str = "3\n101\n000\n101\n";

#[test]
fn escape_verdicts() {
    let sample = fixture("escape", "sample.in");
    for (input, output, status, message) in [
        (&*sample, "east \r\nnorth\r\n\r\n", 0, "ok 1 case"),
        (&sample, "east\n", 1, "the walker who starts at row 2, column 2 never gets out"),
        (&sample, "east\nnorth\nwest\nwest\n", 1, "legal but 2 steps too long"),
        (&sample, "impossible\n", 1, "not impossible"),
        (&sample, "East\nnorth\n", 2, "command 1 is \"East\""),
        (&sample, "", 2, "0 answers for 1 case"),
        (PLUS, "west\n", 1, "shortest but not first in order, which is east"),
        (&PLUS.repeat(2), "east\neast\n", 2, "is a blank line missing"),
        (&PLUS.repeat(2), "east\n\n\neast\n", 2, "a blank line too many"),
        (&format!("1 0\n{PLUS}"), "east\n", 2, "is a blank line missing"),
        (&format!("1 0\n{PLUS}1 0\n"), "\neast\n\n", 0, "ok 3 cases"),
        ("3 111 101 111", "impossible\n", 0, "ok"),
        ("3 111 1x1 111", "east\n", 3, "`x` is not a cell"),
    ] {
        check("escape", input, output, None, &[])
            .code(status)
            .stderr_eq(format!("[..]{message}[..]\n...\n"));
    }
    check("escape", PLUS, "west\n", None, &["--ties", "any"])
        .success()
        .stderr_eq("ok [..]\nnote: [..]not first[..]\n");
}

#[test]
fn pushwall_verdicts() {
    let sample = fixture("pushwall", "sample.in");
    for (output, status, message) in [
        ("NN", 1, "step 2 goes north from row 2, column 2 into a doubled wall"),
        ("NES", 1, "the path ends inside the maze, at row 3, column 3"),
        ("NESESEENNWNWWWWWW", 1, "out after step 16"),
        ("NEX", 2, "step 3 is 'X'"),
    ] {
        check("pushwall", &sample, output, None, &[])
            .code(status)
            .stderr_eq(format!("[..]{message}[..]\n"));
    }
    let open = "1 1\n0\n0 0\n";
    check("pushwall", open, "S", None, &["--size", "1"])
        .success()
        .stderr_eq("ok [..]\nnote: [..]which is W[..]\n");
    check("pushwall", open, "S", None, &["--size", "1", "--ties", "first"]).code(1);
    check("pushwall", "1 1\n14\n0 0\n", "S", None, &["--size", "1"])
        .code(1)
        .stderr_eq("[..]into the border[..]\n");
}

#[test]
fn overfence_verdicts() {
    let sample = fixture("overfence", "sample.in");
    check("overfence", &sample, "9", None, &[]).success();
    check("overfence", &sample, "8", None, &[])
        .code(1)
        .stderr_eq("[..]8 is too low: the cell at row 3, column 1 needs 9\n");
    check("overfence", &sample, "10", None, &[]).code(1).stderr_eq("[..]10 is too high[..]\n");
    check("overfence", &sample, "9.0", None, &[]).code(2);
    check("overfence", &sample, "９", None, &[]).code(2).stderr_eq("[..]full-width[..]\n");
    check("overfence", &sample, "\u{feff}9", None, &[])
        .success()
        .stderr_eq("ok [..]\nnote: [..]byte-order mark[..]\n");
}

#[test]
fn a_faulty_answer_file_is_not_the_contestants_fault() {
    check("escape", PLUS, "east\n", Some("east\n"), &[]).success();
    check("escape", PLUS, "east\neast\n", Some("east\n"), &[]).code(1);
    for answer in ["east\neast\n", "west\n", "up\n", "impossible\n"] {
        check("escape", PLUS, "east\n", Some(answer), &[])
            .code(3)
            .stderr_eq("FAIL ANSWER [..] is at fault: [..]\n");
    }
}

/// An open board of a side at which no search ends in time, with one gap, in the middle of its top row.
fn field(side: usize) -> String {
    let inside = format!("1{}1\n", "0".repeat(side - 2)).repeat(side - 2);
    let half = "1".repeat(side / 2);
    let top = format!("{half}0{}", &half[1..]);
    format!("{side}\n{top}\n{inside}{}\n", "1".repeat(side))
}

fn hard_board() -> (String, String) {
    let arguments = ["gen", "--seed", "1", "--family", "open", "--size", "32"];
    let board = stdout(run("escape", &arguments));
    let word =
        crate::stdout_with_status(run("escape", &["--time-limit", "0.1"]).stdin(board.clone()), 3);
    (board, word)
}

#[test]
fn a_case_whose_search_stops_keeps_its_place() {
    let (board, word) = hard_board();
    let input = format!("{board}{PLUS}");
    let [right, wrong] = ["east", "west"].map(|last| format!("{word}\n{last}\n"));
    let hurry = ["--time-limit", "0"];
    check("escape", &input, &right, None, &hurry)
        .code(3)
        .stderr_eq("FAIL case 1: it works in [..] before it could be proven best[..]\n");
    check("escape", &input, &wrong, None, &hurry)
        .code(1)
        .stderr_eq("wrong answer case 2: [..]not first in order[..]\n");
}

#[test]
fn a_word_that_fails_is_refused_with_no_search() {
    check("escape", &hard_board().0, "east\n", None, &[])
        .code(1)
        .stderr_eq("wrong answer case 1: [..]never gets out[..]\n");
}

#[test]
fn an_answer_file_that_is_later_in_order_is_at_fault() {
    let word = |parts: [(&str, usize); 3]| parts.map(|(line, times)| line.repeat(times)).concat();
    let earlier = word([("east\n", 61), ("west\n", 30), ("north\n", 62)]);
    let later = "north\n".to_owned() + &word([("east\n", 61), ("west\n", 30), ("north\n", 61)]);
    check("escape", &field(64), &earlier, Some(&later), &["--time-limit", "0"])
        .code(3)
        .stderr_eq("FAIL ANSWER [..] is at fault: [..]\n");
}

/// A `keys` maze with all ten keys about, whose exit is walled in.
fn sealed_keys(side: usize) -> String {
    let floor = |count| ".".repeat(count);
    let rows = format!("{}\n", floor(side)).repeat(side - 3);
    format!(
        "{side} {side} 1000000000\n@abcdefghij{}\n{rows}{}*\n{}*^\n",
        floor(side - 11),
        floor(side - 1),
        floor(side - 2)
    )
}

#[test]
fn an_answer_file_is_trusted_only_as_far_as_it_must_be() {
    let (valid, huge) = (sealed_keys(20), sealed_keys(200));
    let at_fault = "FAIL ANSWER [..] is at fault: case [..]\n";
    check("examples/keys", &valid.repeat(2), "-1\n9999\n", Some("-1\n9999\n"), &[])
        .code(3)
        .stderr_eq(at_fault);
    let hurry = ["--time-limit=0"];
    for output in ["5\n", "-1\n"] {
        check("examples/keys", &huge, output, Some("5\n"), &hurry).code(3).stderr_eq(at_fault);
    }
    check("examples/keys", &format!("2 2 9\n@^\n..\n{huge}"), "1\n-1\n", Some("1\n-1\n"), &[])
        .success()
        .stderr_eq("ok 2 cases\nnote: ANSWER was trusted for case 2,[..]\n");
    check("examples/keys", &valid, "5\n", Some("5\n"), &["--as-package"])
        .success()
        .stderr_eq("ok 1 case\n");
}

#[test]
fn a_runaway_output_is_unreadable() {
    check("escape", PLUS, &"east\n".repeat(1 << 20), None, &[])
        .code(2)
        .stderr_eq("wrong output format [..]past the limit[..]\n");
}

#[test]
fn bad_usage_is_never_the_contestants_fault() {
    for command in ["check", "validate"] {
        run("escape", &[command, "--tise", "any"]).assert().code(3);
    }
}

#[test]
fn testlibs_arguments_are_taken_and_its_reports_written() {
    let scratch = Scratch::new();
    let report = scratch.path("report");
    let report_of = |output: &str, last: &[&str]| {
        run("escape", &["check", "--testset", "tests", "--group", "2"])
            .arg(scratch.file("in", PLUS))
            .arg(scratch.file("out", output))
            .arg(scratch.file("answer", "east\n"))
            .arg(&report)
            .args(last)
            .output()
            .unwrap();
        fs::read_to_string(&report).unwrap()
    };
    assert_eq!(report_of("east\n", &[]), "Wayout's checker: ok 1 case\n");
    let xml = report_of("<é\n", &["-appes"]);
    assert!(xml.contains(r#"outcome = "presentation-error">"#) && xml.contains("&lt;&#233;"));
    assert!(
        report_of("west\n", &["case_sensitive", "space_change_sensitive"]).contains("wrong answer")
    );

    run("escape", &["validate", "--testset", "tests", "--group", "2"])
        .arg("--testOverviewLogFileName")
        .arg(&report)
        .stdin("1\n0\n")
        .assert()
        .success();
    assert_eq!(
        fs::read_to_string(&report).unwrap(),
        "\"columns\": min-value-hit\n\"rows\": min-value-hit\n"
    );
}

#[test]
fn the_validator_writes_what_testlib_and_bapctools_ask_for() {
    let written = |flags: &[&str]| {
        let validate = run("escape", &["validate"]).args(flags).stdin(format!("1\n0\n{PLUS}"));
        validate.assert().success().get_output().stdout.clone()
    };
    assert_eq!(written(&["--testCase", "2"]), PLUS.as_bytes());
    assert_eq!(written(&["--testCase", "3", "--testCaseFileName", "stdout"]), b"");
    assert_eq!(
        written(&["--testMarkupFileName", "stdout"]),
        b"MU\xF3\x01!c1;1\n0\n!c2;3\n101\n000\n101\n"
    );
    assert_eq!(
        written(&["--constraints_file", "stdout"]),
        b"columns columns 1 0 1 3 1 8\nrows rows 1 0 1 3 1 8\n"
    );
}

#[test]
fn a_number_that_no_answer_can_have_is_a_wrong_answer() {
    let huge = "9".repeat(30);
    for (problem, input) in [
        ("examples/rooms", "1 1\n.\n"),
        ("examples/tolls", "1 1\n1\n"),
        ("overfence", "1 1\n+ +\n| |\n+ +\n"),
    ] {
        for number in ["-1", &huge] {
            let message =
                format!("wrong answer case 1: `{number}` is given, and the answer is `1`\n");
            check(problem, input, number, None, &[]).code(1).stderr_eq(message);
        }
        check(problem, input, "-1", Some("-1"), &["--as-package"]).code(3);
        check(problem, input, "-01", None, &[]).code(2);
    }
}

#[test]
fn uva_851_takes_any_shortest_list_and_has_its_own_format() {
    let uva = "1\n\n3\n...\n...\n...\n";
    check("escape", uva, "north\n", None, &[]).success();
    check("escape", uva, "north\n", None, &["--format", "hdu1813"]).code(1);

    let made = stdout(run("escape", &["gen", "--format=uva851", "--seed=1", "--count=9"]));
    assert!(made.starts_with("9\n\n") && made.contains('O'), "{made}");
    run("escape", &["validate", "--format=uva851"]).stdin(made.clone()).assert().success();
    run("escape", &["validate"]).stdin(made).assert().code(3);
}
