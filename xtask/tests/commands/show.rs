use std::{env, fs, process::Command};

use serde_json::{Value, json};
use xtask::workspace;

use crate::{PROBLEMS, Scratch, fixture, run, stdout};

pub fn drawn(problem: &str, input: &str, flags: &[&str], ending: &str) -> String {
    let scratch = Scratch::new();
    let output = scratch.path(&format!("picture.{ending}"));
    run(problem, &["show", "-o"]).arg(&output).args(flags).stdin(input).assert().stdout_eq("");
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
        ("pushwall", "NESESEENNWNWEWWWWW", "wrong: too long"),
        ("escape", "east", "start of the walker (row 2, column 2)"),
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

#[test]
fn a_still_keeps_the_frames_that_matter_or_those_asked_for() {
    let sample = fixture("pushwall", "sample.in");
    let steps = |flags| {
        let svg = drawn("pushwall", &sample, flags, "svg");
        assert!(svg.contains("moves: NESESEENNW NWWWWW"));
        (1..=16).filter(|step| svg.contains(&format!("step {step}:"))).collect::<Vec<_>>()
    };
    let json: Value = stdout(run("pushwall", &["--json"]).stdin(&*sample)).parse().unwrap();
    let pushes =
        json["pushes"].as_array().unwrap().iter().map(|push| push["step"].as_i64().unwrap());
    assert_eq!(steps(&[]), pushes.chain([16]).collect::<Vec<_>>());
    assert_eq!(steps(&["--frames", "0,3,9"]), [3, 9]);
    run("pushwall", &["show", "--frames=17"])
        .stdin(sample)
        .assert()
        .code(2)
        .stderr_eq("error: there is no frame 17: the last is 16\n");
}

#[test]
fn a_puzzle_gives_nothing_away() {
    for problem in PROBLEMS {
        let text = stdout(run(problem, &["show", "--puzzle"]).stdin(fixture(problem, "sample.in")));
        assert!(text.starts_with(&format!("{problem}\n")), "{text}");
        for giveaway in ["step", "moves", "sealed", "worst", "→"] {
            assert!(!text.contains(giveaway), "{text}");
        }
    }
}

#[test]
fn an_answer_that_is_too_long_to_draw_is_refused() {
    let field = xtask::regular::Regular::Field.board(128);
    let sample = fixture("pushwall", "sample.in");
    for (problem, input, answer) in
        [("escape", field, "east\nwest\n".repeat(9000)), ("pushwall", sample, "NS".repeat(15_000))]
    {
        let scratch = Scratch::new();
        let show = run(problem, &["show", "--answer"]).arg(scratch.file("long.out", &answer));
        show.stdin(input).assert().code(2).stderr_eq("error: the answer is too long to draw[..]\n");
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let scratch = Scratch::new();
    let input = scratch.file("<!--<script>a&b{{script}}.in", &fixture("escape", "sample.in"));
    for ending in ["svg", "html"] {
        let output = scratch.path(&format!("picture.{ending}"));
        run("escape", &["show"]).arg(&input).arg("-o").arg(&output).assert().success();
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
        let show = run("overfence", &["show", "--case", case, "-o"]).arg(&output).stdin(input);
        show.assert().code(2).stderr_eq(format!("error: [..]{cause}[..]\n...\n"));
        assert_eq!(fs::read_to_string(&output).unwrap(), "kept");
    }
    run("escape", &["show", "-o", "picture.png"])
        .assert()
        .code(2)
        .stderr_eq("[..]must end in .svg or .html\n");
}

/// Loads `page` with `script` added, and returns what that saw.
fn play(page: &str, script: &str) -> Value {
    let scratch = Scratch::new();
    let driven = page.replace("</body>", &format!("<script>{script}</script></body>"));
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
    browser.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    let output = workspace::run(browser.arg("--dump-dom").arg(scratch.file("page.html", &driven)))
        .expect("Chromium runs");
    let (dom, log) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let console: Vec<_> = log.lines().filter(|line| line.contains(":CONSOLE")).collect();
    assert!(console.len() == 1 && console[0].contains("driver done"), "{log}");
    serde_json::from_str(dom.rsplit_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0)
        .unwrap()
}

#[test]
#[ignore = "needs Chromium: cargo xtask verify --browser"]
fn the_page_plays_in_a_browser() {
    let endings = [(2, "all out"), (16, "· out"), (9, "· out")];
    for (problem, (steps, ending)) in PROBLEMS.into_iter().zip(endings) {
        let seen = play(
            &drawn(problem, &fixture(problem, "sample.in"), &[], "html"),
            include_str!("driver.js"),
        );
        let at = |moment: &str| (seen[moment]["step"].clone(), seen[moment]["highlighted"].clone());
        for (moment, step) in [
            ("start", 0),
            ("right", 1),
            ("left", 0),
            ("button", 1),
            ("paused", 1),
            ("slid", 2),
            ("spaced", steps),
        ] {
            assert_eq!(at(moment), (json!(step), json!(step)), "{problem}, {moment}");
        }
        assert_ne!(seen["right"]["board"], seen["start"]["board"]);
        assert_eq!(seen["left"]["board"], seen["start"]["board"]);
        assert!(seen["spaced"]["caption"].as_str().unwrap().ends_with(ending));
        assert_eq!(seen["loaded"], 0);
    }
}

#[test]
#[ignore = "needs Chromium: cargo xtask verify --browser"]
fn the_page_fits_phones_and_follows_the_walker() {
    for (problem, name, flags) in [
        ("pushwall", "sample.in", &[][..]),
        ("overfence", "loops-38x100.in", &[]),
        ("escape", "sample.in", &["--puzzle"]),
    ] {
        let page = json!(drawn(problem, &fixture(problem, name), flags, "html")).to_string();
        let script =
            format!("const page = {};{}", page.replace('<', "\\u003c"), include_str!("screens.js"));
        for seen in play("<body></body>", &script).as_array().unwrap() {
            for (figure, least) in [
                ("leastText", 12.0),
                ("leastButton", 44.0),
                ("leastBoardSide", 160.0),
                ("zoomedCell", 40.0),
                ("numbers", 2.0),
            ] {
                assert!(seen[figure].as_f64().unwrap() >= least, "{figure} of {problem}: {seen}");
            }
            for promise in ["allInView", "listStayed", "followed"] {
                assert_eq!(seen[promise], true, "{promise} of {problem}: {seen}");
            }
            assert_eq!(seen["hasPlayer"], flags.is_empty());
        }
    }
}
