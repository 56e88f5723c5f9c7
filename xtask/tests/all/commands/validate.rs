//! `validate`: each violation with its position.

use crate::{PROBLEMS, fixture, run};

/// Each violation as `line:column cause`.
fn violations(problem: &str, text: &str) -> Vec<String> {
    let output = run(problem, &["validate"]).stdin(text).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let violation = |block: &str| {
        let (cause, rest) = block.strip_prefix("error: ")?.split_once('\n')?;
        Some(format!("{} {cause}", rest.lines().next()?.split_once("<stdin>:")?.1))
    };
    let found: Vec<_> = errors.split("\n\n").filter_map(violation).collect();
    assert_eq!(output.status.code(), Some(if found.is_empty() { 0 } else { 3 }), "{errors}");
    found
}

fn assert_violations(problem: &str, text: &str, expected: &[&str]) {
    let found = violations(problem, text);
    let matches = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, due)| found.starts_with(due));
    assert!(matches, "{text:?}: {found:#?}");
}

#[test]
fn samples_are_valid_and_none_of_their_retypings_is() {
    for problem in PROBLEMS {
        assert_violations(problem, &fixture(problem, "sample.in"), &[]);
        for path in
            xtask::workspace::entries(&xtask::workspace::root().join("fixtures").join(problem))
                .unwrap()
        {
            if xtask::workspace::stem(&path).starts_with("as-typed")
                && path.extension().unwrap() == "in"
            {
                run(problem, &["validate"]).arg(path).assert().code(3);
            }
        }
    }
}

#[test]
fn every_violation_is_listed_with_its_position() {
    assert_violations(
        "escape",
        "3\n1x1\n00\n1y1\n\n3 \n111\n101\r\n111",
        &[
            "2:2 `x`",
            "3:1 the row has 2",
            "4:2 `y`",
            "5:1 a blank line",
            "6:2 trailing",
            "8:2 the cell at row 2, column 2 is sealed",
            "8:4 a carriage",
            "9:4 the last line",
        ],
    );
    assert_violations(
        "escape",
        &format!("9\n{}", "000000000\n".repeat(9)),
        &["1:1 the size is 9x9; the judge's limit is 8x8"],
    );

    let sample = fixture("pushwall", "sample.in");
    assert_violations(
        "pushwall",
        &sample.replace("0 0\n", ""),
        &["6:1 the final line `0 0` is missing"],
    );
    assert_violations(
        "pushwall",
        &sample.replace("15", "16"),
        &["4:4 a wall code", "4:11 a wall code"],
    );
    assert_violations(
        "pushwall",
        &sample.replace("14 11 12", "14 10 12"),
        &["5:1 a one-sided wall"],
    );

    let sample = fixture("overfence", "sample.in");
    assert_violations("overfence", &sample.repeat(2), &["9:1 a second case"]);
    assert_violations(
        "overfence",
        &sample.replace("|  \n", "| |\n"),
        &["1:1 the constraints require exactly 2 gaps"],
    );
    assert_violations(
        "overfence",
        &sample.replace("|  \n", "|\n"),
        &["7:10 the row has lost its trailing spaces"],
    );
}

#[test]
fn a_nul_past_the_terminator_is_a_violation() {
    let sample = fixture("pushwall", "sample.in");
    let found = violations("pushwall", &format!("{sample}\0 anything\n"));
    assert!(matches!(&found[..], [only] if only.contains("a NUL byte")), "{found:?}");
}
