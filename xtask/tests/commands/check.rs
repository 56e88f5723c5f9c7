use snapbox::cmd::OutputAssert;

use crate::{Scratch, fixture, run};

fn check(
    problem: &str,
    input: &str,
    output: &str,
    answer: Option<&str>,
    flags: &[&str],
) -> OutputAssert {
    let scratch = Scratch::new();
    let files = [("in", input), ("out", output)]
        .into_iter()
        .chain(answer.map(|answer| ("answer", answer)));
    run(problem, &["check"])
        .args(files.map(|(name, text)| scratch.file(name, text)))
        .args(flags)
        .assert()
}

const PLUS: &str = "3\n101\n000\n101\n";

#[test]
fn escape_verdicts() {
    let sample = fixture("escape", "sample.in");
    for (input, output, status, message) in [
        (&*sample, "east \r\nnorth\r\n\r\n", 0, "ok 1 case"),
        (
            &sample,
            "east\n",
            1,
            "the walker who starts at row 2, column 2 never gets out",
        ),
        (
            &sample,
            "east\nnorth\nwest\nwest\n",
            1,
            "legal but 2 steps too long",
        ),
        (&sample, "impossible\n", 1, "not impossible"),
        (&sample, "East\nnorth\n", 2, "command 1 is \"East\""),
        (&sample, "", 2, "0 answers for 1 case"),
        (
            PLUS,
            "west\n",
            1,
            "shortest but not first in order, which is east",
        ),
        (
            &PLUS.repeat(2),
            "east\neast\n",
            2,
            "is a blank line missing",
        ),
        (
            &PLUS.repeat(2),
            "east\n\n\neast\n",
            2,
            "a blank line too many",
        ),
        (
            &format!("1 0\n{PLUS}"),
            "east\n",
            2,
            "is a blank line missing",
        ),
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
        (
            "NN",
            1,
            "step 2 goes north from row 2, column 2 into a doubled wall",
        ),
        (
            "NES",
            1,
            "the path ends inside the maze, at row 3, column 3",
        ),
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
    check(
        "pushwall",
        open,
        "S",
        None,
        &["--size", "1", "--ties", "first"],
    )
    .code(1);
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
    check("overfence", &sample, "10", None, &[])
        .code(1)
        .stderr_eq("[..]10 is too high[..]\n");
    check("overfence", &sample, "9.0", None, &[]).code(2);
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
