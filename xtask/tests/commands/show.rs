use std::{env, fs, process::Command};

use serde_json::{Value, json};
use xtask::workspace;

use crate::{PROBLEMS, Scratch, fixture, run, stdout};

pub fn drawn(problem: &str, input: &str, flags: &[&str], ending: &str) -> String {
    let scratch = Scratch::new();
    let output = scratch.path(&format!("picture.{ending}"));
    run(problem, &["show", "-o"])
        .arg(&output)
        .args(flags)
        .stdin(input)
        .assert()
        .stdout_eq("");
    fs::read_to_string(output).unwrap()
}

#[test]
fn still_pictures() {
    let svg = |problem, name| drawn(problem, &fixture(problem, name), &[], "svg");
    snapbox::assert_data_eq!(
        svg("escape", "sample.in"),
        snapbox::file!["snapshots/escape.svg": Text].raw()
    );
    snapbox::assert_data_eq!(
        svg("pushwall", "push-closes-exit.in"),
        snapbox::file!["snapshots/pushwall.svg": Text].raw()
    );
    snapbox::assert_data_eq!(
        svg("overfence", "sealed-cell.in"),
        snapbox::file!["snapshots/overfence.svg": Text].raw()
    );
}

#[test]
fn a_given_answer_is_played_up_to_its_fault() {
    for (problem, answer, reason) in [
        ("escape", "east", "never gets out"),
        ("pushwall", "NNE", "doubled wall"),
        ("overfence", "4", "too low"),
        ("overfence", "10", "too high"),
        ("pushwall", "NESESEENNWNWWWWWW", "goes on"),
    ] {
        let scratch = Scratch::new();
        let show = run(problem, &["show", "--answer"]).arg(scratch.file("mine.out", answer));
        let text = stdout(show.stdin(fixture(problem, "sample.in")));
        assert!(
            text.contains(reason) && text.matches('✗').count() >= 2 && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let scratch = Scratch::new();
    let input = scratch.file(
        "<!--<script>a&b{{script}}.in",
        &fixture("escape", "sample.in"),
    );
    for ending in ["svg", "html"] {
        let output = scratch.path(&format!("picture.{ending}"));
        run("escape", &["show"])
            .arg(&input)
            .arg("-o")
            .arg(&output)
            .assert()
            .success();
        let text = fs::read_to_string(output).unwrap();
        assert!(
            !text.contains("<!--")
                && !text.contains("<script>a")
                && text.contains("b{{script}}.in"),
            "{text}"
        );
    }
}

#[test]
fn a_failed_run_leaves_the_output_file_alone() {
    let scratch = Scratch::new();
    let output = scratch.file("kept.svg", "kept");
    let large = stdout(run("overfence", &["gen", "--seed", "1", "--size", "129"]));
    let sample = fixture("overfence", "sample.in");
    for (input, case, cause) in [
        (&*large, "1", "too large to draw"),
        ("5 3", "1", "the input ends"),
        (&sample, "2", "no case 2"),
    ] {
        let show = run("overfence", &["show", "--case", case, "-o"])
            .arg(&output)
            .stdin(input);
        show.assert()
            .code(2)
            .stderr_eq(format!("error: [..]{cause}[..]\n...\n"));
        assert_eq!(fs::read_to_string(&output).unwrap(), "kept");
    }
    run("escape", &["show", "-o", "picture.png"])
        .assert()
        .code(2)
        .stderr_eq("[..]must end in .svg or .html\n");
}

/// Loads `page` with `driver.js` added, and returns what that saw.
fn play(page: &str) -> Value {
    let scratch = Scratch::new();
    let driven = page.replace(
        "</body>",
        &format!("<script>{}</script></body>", include_str!("driver.js")),
    );
    let mut browser = Command::new(env::var_os("CHROMIUM").unwrap_or_else(|| "chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-quic",
    ]);
    browser.args([
        "--disable-component-update",
        "--disable-sync",
        "--enable-logging=stderr",
        "--virtual-time-budget=60000",
    ]);
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(scratch.path("")).unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!(
        "--user-data-dir={}",
        scratch.path("profile").display()
    ));
    let output = workspace::run(
        browser
            .arg("--dump-dom")
            .arg(scratch.file("page.html", &driven)),
    )
    .expect("Chromium runs");
    let (dom, log) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    let console: Vec<_> = log
        .lines()
        .filter(|line| line.contains(":CONSOLE"))
        .collect();
    assert!(
        console.len() == 1 && console[0].contains("driver done"),
        "{log}"
    );
    serde_json::from_str(
        dom.rsplit_once("<pre>")
            .unwrap()
            .1
            .split_once("</pre>")
            .unwrap()
            .0,
    )
    .unwrap()
}

#[test]
#[ignore = "needs Chromium: cargo xtask verify --browser"]
fn the_page_plays_in_a_browser() {
    let endings = [(2, ": all out"), (16, ": out"), (9, ": out")];
    for (problem, (steps, ending)) in PROBLEMS.into_iter().zip(endings) {
        let seen = play(&drawn(problem, &fixture(problem, "sample.in"), &[], "html"));
        let at = |moment: &str| {
            (
                seen[moment]["step"].clone(),
                seen[moment]["highlighted"].clone(),
            )
        };
        for (moment, step) in [
            ("start", 0),
            ("right", 1),
            ("left", 0),
            ("button", 1),
            ("paused", 1),
            ("slid", 2),
            ("played", steps),
        ] {
            assert_eq!(
                at(moment),
                (json!(step), json!(step)),
                "{problem}, {moment}"
            );
        }
        assert_ne!(seen["right"]["board"], seen["start"]["board"]);
        assert_eq!(seen["left"]["board"], seen["start"]["board"]);
        assert!(
            seen["played"]["caption"]
                .as_str()
                .unwrap()
                .ends_with(ending)
        );
        assert_eq!(seen["loaded"], 0);
    }
}
