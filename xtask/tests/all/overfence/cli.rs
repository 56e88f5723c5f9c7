//! The command line: refusals, dialects, flags and pictures.

use overfence::Size;
use snapbox::{cmd::Command, file, str};

const SAMPLE: &str = "5 3\n+-+-+-+-+-+\n|         |\n+-+ +-+ + +\n|     | | |\n+ +-+-+ + +\n| |     |  \n+-+ +-+-+-+\n";

fn overfence(arguments: &[&str]) -> Command {
    crate::run("overfence", arguments)
        .current_dir(xtask::workspace::root().join("xtask/tests/all/overfence"))
        .env_remove("COLUMNS")
}

#[test]
fn refusals_name_the_cause() {
    for (name, place, cause) in [
        ("spaces-collapsed", "3:4", "runs of spaces look collapsed"),
        ("collapsed-with-two-gaps", "3:5", "runs of spaces look collapsed"),
        ("one-line", "1:5", "line breaks and runs of spaces were lost"),
        ("header-swapped", "8:1", "the header says 3 by 5, but the drawing is 5 by 3"),
        ("cut-off", "5:12", "the input ends after 4 of 7 rows"),
        ("shifted-row", "5:6", "a fence where a cell should be"),
        ("tab-in-row", "3:2", "a tab hides how wide the gap is"),
        ("unknown-walls", "2:9", "`.` where a fence (`|`) or a space"),
        ("size-huge", "1:1", "past the size limit"),
        ("header-only", "1:12", "the input ends before the drawing"),
    ] {
        let path = format!("refused/{name}.in");
        let message =
            format!("error: [..]{cause}[..]\n --> {path}:{place}\n...\n  = help: [..]\n...\n");
        overfence(&[&path]).assert().code(2).stdout_eq("").stderr_eq(message);
    }
}

#[test]
fn a_line_of_hashes_is_a_top_row_only_above_a_row_of_cells() {
    let blocks = "#######\n#     #\n### # #\n";
    let both =
        format!("#########\n# Mazes #\n#########\n{SAMPLE}#####\n{blocks}\n## Next\n{blocks}");
    overfence(&[]).stdin(both).assert().success().stdout_eq("9\n2\n2\n");
    overfence(&[])
        .stdin(blocks.replace("#     #", "#A   B#"))
        .assert()
        .code(2)
        .stderr_eq("error: `A` where a cell[..]\n...\n");
}

#[test]
fn damage_is_never_read_as_another_maze() {
    for (text, cause) in [
        (SAMPLE.replace("5 3", "5 2"), "says 5 by 2, but the drawing is 5 by 3"),
        (SAMPLE.replace("5 3", "5 4") + SAMPLE, "`5` where a fence"),
        (SAMPLE.replace("|         |\n", ""), "`+` where a fence"),
        (SAMPLE.replace("+ +-+-+ + +", "+ +-+-+ +"), "the row ends where a post"),
        (SAMPLE.replace("|     | | |", "|     | | | |"), "longer than the top row"),
        (SAMPLE[4..].replace("|     | | |", "I     | | |"), "`I` where a fence"),
        ("+---+\n|   |\n+- -+\n".to_owned(), "the rest of the fence"),
        ("50000 50000\n".to_owned(), "past the size limit"),
        ("+-+\n| |\n+ +\n\n+-+\n| |\n+ +\n".to_owned(), "may part two mazes"),
    ] {
        overfence(&[])
            .stdin(text)
            .assert()
            .code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: [..]{cause}[..]\n...\n"));
    }
}

#[test]
fn blank_lines_are_rows_only_where_a_row_is_due() {
    let sizes = |text: &str| {
        overfence::parse(text).unwrap().iter().map(overfence::Maze::size).collect::<Vec<_>>()
    };
    let (bare, size) = (&SAMPLE[4..], Size { columns: 5, rows: 3 });
    assert_eq!(sizes(&format!("{bare}\n{bare}{bare}\n\n{bare}")), [size; 4]);
    assert_eq!(sizes(&SAMPLE.replace('\n', "\n\n")), [size]);
    assert_eq!(sizes(&bare.replace('\n', "\n\n")), [size]);
    assert_eq!(
        sizes("+-+-+\n|   |\n+ + +\n\n+ + +\n|   |\n+-+-+\n"),
        [Size { columns: 2, rows: 3 }]
    );
}

#[test]
fn the_note_names_the_gaps_that_padding_opened() {
    overfence(&[]).stdin("3 1\n+-+-+-+\n\n+-+-+-+\n").assert().success().stdout_eq("2\n").stderr_eq(
        "note: <stdin>:3: padded short rows with spaces, which opened these gaps: west of row 1, east of row 1\n",
    );
}

#[test]
fn goals_and_sealed_cells() {
    let mouse = "o---o---o---o\n| S   G |   |\no---o---o---o\n";
    overfence(&[])
        .stdin(mouse)
        .assert()
        .code(1)
        .stdout_eq("impossible\n")
        .stderr_eq("note: [..]\n[..]row 1, column 3 is sealed in\n");
    overfence(&["--ignore-sealed"]).stdin(mouse).assert().success().stdout_eq("1\n");
    overfence(&["--ignore-sealed"])
        .stdin(mouse.replace('G', " "))
        .assert()
        .code(1)
        .stdout_eq("impossible\n");
}

#[test]
fn json_names_the_worst_cell() {
    overfence(&["--json"]).stdin(SAMPLE).assert().success().stdout_eq(str![[r#"
{"case":1,"status":"solved","answer":9,"length":9,"lower_bound":9,"worst_cell":{"column":1,"row":3}}

"#]]);
}

#[test]
fn the_terminal_picture() {
    overfence(&["show"])
        .stdin(SAMPLE)
        .assert()
        .success()
        .stdout_eq(file!["snapshots/sample.txt"].raw());
    overfence(&["show"])
        .env("COLUMNS", "20")
        .stdin(SAMPLE)
        .assert()
        .stdout_eq(file!["snapshots/narrow.txt"].raw());
}
