//! How `stress` runs, measures and ends programs, which here are shell scripts.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use crate::{BINARIES, Scratch, commands::stress::AMPLE_TIME, run};

pub fn signal(name: &str, pid: &str) -> bool {
    Command::new("sh")
        .args(["-c", "kill -$0 $1", name, pid])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

pub fn interrupt(child: &Child) {
    assert!(signal("INT", &child.id().to_string()));
}

#[test]
fn symptoms_are_told_apart() {
    for (script, report) in [
        (
            "echo last words >&2; kill -SEGV $$",
            "[..]crash: signal: 11 (SIGSEGV)[..]\n...\nlast words\n...\n",
        ),
        ("exit 7", "[..]crash: exit status: 7\n...\n"),
        ("yes", "[..]endless output[..]\n...\n"),
        ("sleep 60", "[..]time-out[..]\n...\n"),
        ("read w h; [ $((w * h)) -le 2 ] && sleep 60; echo 0", "[..]wrong answer[..]\n...\n"),
    ] {
        let limit = if script.contains("sleep") { "--time-limit=0.2" } else { AMPLE_TIME };
        let arguments = ["stress", "--seed", "1", "--count", "8", limit, "--", "sh", "-c", script];
        run("overfence", &arguments).assert().code(1).stdout_eq(report);
    }
}

#[test]
fn files_are_served_in_a_scratch_folder_and_relative_paths_still_work() {
    let scratch = Scratch::new();
    scratch.file(
        "solution.sh",
        &format!("'{}' maze1.in > maze1.out", BINARIES.path("overfence").display()),
    );
    let stress = |stem| {
        run(
            "overfence",
            &[
                "stress",
                "--seed=1",
                AMPLE_TIME,
                "--count",
                "20",
                "--files",
                stem,
                "--",
                "sh",
                "solution.sh",
            ],
        )
        .current_dir(scratch.path(""))
    };
    stress("maze1").assert().success();
    stress("other").assert().code(1);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

/// `overfence stress` on a script, in which `$0` is a right program.
fn stress(scratch: &Scratch, flags: &[&str], script: &str) -> snapbox::cmd::Command {
    run("overfence", &["stress", "--seed=1"])
        .args(flags)
        .args(["--", "sh", "-c", script])
        .arg(BINARIES.path("overfence"))
        .current_dir(scratch.path(""))
}

#[test]
fn a_time_out_counts_only_if_it_repeats() {
    let scratch = Scratch::new();
    let slow_once = "mkdir $1/started 2>/dev/null && sleep 60; exec $0";
    stress(&scratch, &["--count=4", "--time-limit=1"], slow_once)
        .arg(".")
        .assert()
        .success()
        .stdout_eq("No failure in 4 inputs[..]\nSlowest run: [..]\n")
        .stderr_eq("note: 1 time-out did not repeat[..]\n");
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_held_against_a_program() {
    // The program shares one core with five busy loops that are not its own, for longer than its limit.
    let allowed = fs::read_to_string("/proc/self/status").unwrap();
    let core = allowed
        .rsplit_once("Cpus_allowed_list:\t")
        .unwrap()
        .1
        .split(['-', ',', '\n'])
        .next()
        .unwrap();
    let busy_loop = || {
        Command::new("taskset")
            .args(["-c", core, "timeout", "60", "yes"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut loops = [(); 5].map(|()| busy_loop());
    let scratch = Scratch::new();
    scratch.file("1.in", "1 1\n+ +\n| |\n+ +\n");
    let takes_a_fifth_of_a_second = "while read _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ < /proc/$$/stat; [ $((user + system)) -lt 20 ]; do :; done; echo 1";
    let stress = run("overfence", &["stress", "--tests=1.in", "--time-limit=0.3", "--"])
        .args(["taskset", "-c", core, "sh", "-c", takes_a_fifth_of_a_second])
        .current_dir(scratch.path(""));
    let result = stress.assert();
    for child in &mut loops {
        signal("TERM", &child.id().to_string());
        child.wait().unwrap();
    }
    result.success();
}

#[test]
fn standard_error_decides_nothing_and_keeps_both_ends() {
    let scratch = Scratch::new();
    scratch.file("1.in", "1 1\n+ +\n| |\n+ +\n");
    let chatty = "{ echo 'a.c:1:2: runtime error: first'; yes | head -c 70000000; sleep 0.1; echo last; } >&2";
    let judged = |answer| {
        stress(&scratch, &[AMPLE_TIME, "--tests=1.in"], &format!("{chatty}; {answer}")).assert()
    };
    judged("echo 1").success();
    judged("echo 2")
        .code(1)
        .stdout_eq("[..]wrong answer[..]\n...\n[..]error: first\ny\n...\nlast\n...\n");
}

#[test]
fn memory_is_a_verdict_when_it_has_a_limit() {
    let hungry = "held=$(yes | head -c 40000000); exec $0";
    stress(&Scratch::new(), &[AMPLE_TIME, "--count=1", "--memory-limit=30M"], hungry)
        .assert()
        .code(1)
        .stdout_eq("Found a failure. memory limit: [..]\n...\n");
}

#[test]
fn named_files_and_windows_line_ends_are_served() {
    let scratch = Scratch::new();
    let flags = [AMPLE_TIME, "--count=4", "--input-file=a.txt", "--output-file=b.txt"];
    stress(&scratch, &flags, "$0 a.txt > b.txt").assert().success();
    stress(&scratch, &flags, "echo chat; echo trouble >&2").assert().code(1).stdout_eq(
        "[..]no output file\n...\n[..]standard output:\nchat\n\n[..]standard error:\ntrouble\n\
             ...\nIt fails even on the simplest input[..]\n...\n",
    );

    let choke_on_returns = r"tr '\r' x | $0";
    stress(&scratch, &[AMPLE_TIME, "--count=4"], choke_on_returns).assert().success();
    stress(&scratch, &[AMPLE_TIME, "--crlf"], choke_on_returns).assert().code(1);
}

#[test]
fn saved_tests_each_get_a_verdict() {
    let scratch = Scratch::new();
    scratch.file("1.in", "1 1\n+ +\n| |\n+ +\n");
    scratch.file("2.in", &crate::fixture("overfence", "sample.in"));
    scratch.file("3\x1b[2J.in", "1 1\n+-+\n| |\n+-+\n");
    stress(&scratch, &[AMPLE_TIME, "--tests=."], "echo 1").assert().code(1).stdout_eq(
        "./1.in [..] ok[..]\n./2.in [..] 1 is too low[..]\n./3\u{fffd}[2J.in  not counted: [..]past the judge's limits[..]\n...\n",
    );
}

#[test]
fn a_file_past_the_judges_limits_is_run_but_blames_no_right_program() {
    let scratch = Scratch::new();
    scratch.file("two.in", &"1 1\n+ +\n| |\n+ +\n".repeat(2));
    scratch.file("two.out", "1\n7\n");
    let judged = |script| stress(&scratch, &[AMPLE_TIME, "--tests=two.in"], script).assert();
    judged("exec $0")
        .success()
        .stdout_eq("two.in  ok[..]past the judge's limits: it has 2 cases[..]\n...\n")
        .stderr_eq("note: two.out disagrees with our answer[..]case 2: 7 is too high[..]\n...\n");
    judged("echo 1").code(2).stdout_eq("two.in  not counted: [..]\n");
    judged("echo 2").code(1);
}

#[test]
fn a_hint_names_only_the_true_cause() {
    let report = |problem, script| {
        let stress = run(problem, &["stress", "--seed=1", AMPLE_TIME, "--", "sh", "-c", script]);
        crate::stdout_with_status(stress, 1)
    };
    assert!(report("overfence", "true").contains("--files maze1"));
    let silent = report("pushwall", "true");
    assert!(silent.contains("started wrongly") && !silent.contains("maze1"), "{silent}");
    assert!(!report("overfence", "echo 0!").contains("started wrongly"));
    assert!(report("examples/rooms", "printf '%64d' 1").contains("`%I64d`"));
}

#[test]
fn output_is_judged_by_its_own_bytes() {
    let scratch = Scratch::new();
    scratch.file("1.in", "1 1\n+ +\n| |\n+ +\n");
    let judged = |bytes| {
        stress(&scratch, &[AMPLE_TIME, "--tests=1.in"], &format!("printf '{bytes}'")).assert()
    };
    for (bytes, name) in [
        ("１", "full-width"),
        ("1\u{200b}", "zero-width"),
        ("1\u{a0}", "non-breaking"),
        ("1\n\u{1a}", "Ctrl-Z"),
        ("\u{feff}1", "byte-order mark"),
        (r"\377\3761\000", "UTF-16"),
    ] {
        judged(bytes).code(1).stdout_eq(format!("[..]{name}[..]\n...\n"));
    }
    judged("1\n").success().stderr_eq("");
    judged("1 \n\n").success().stderr_eq("note: [..]USACO[..]\n");
}

#[test]
fn a_saved_test_is_sent_as_it_is() {
    let scratch = Scratch::new();
    let test = scratch.file("1.in", "1\n\n3\nO.O\nO.O\nOOO\n");
    run("escape", &["stress", AMPLE_TIME, "--tests"])
        .arg(&test)
        .args(["--", "sh", "-c", "cmp - $0 && echo north"])
        .arg(&test)
        .assert()
        .success();
}

#[test]
#[ignore = "slow: cargo xtask verify --thorough"]
fn a_large_input_is_clipped_and_saved_thoroughly() {
    let scratch = Scratch::new();
    let wrong_if_tall =
        r#"text=$(cat); [ $(echo "$text" | wc -l) -gt 150 ] && echo 0 || echo "$text" | $0"#;
    let command = stress(&scratch, &[AMPLE_TIME], wrong_if_tall).env("TMPDIR", scratch.path(""));
    let report = crate::stdout_with_status(command, 1);
    assert!(report.lines().count() < 80, "{report}");
    let saved = report.lines().find_map(|line| line.strip_prefix("Input, saved in "));
    let saved = fs::read_to_string(saved.unwrap().trim_end_matches(':')).unwrap();
    assert!(saved.lines().count() > 150);
}

#[test]
fn a_fault_of_ours_is_not_the_programs() {
    let scratch = Scratch::new();
    stress(&scratch, &[], "cat")
        .env("TMPDIR", scratch.path("missing"))
        .assert()
        .code(2)
        .stderr_eq("error: cannot [..]scratch [..]\n");
}

#[test]
fn a_failure_has_its_status_even_with_nobody_reading() {
    let mut child = BINARIES
        .command("overfence")
        .args(["stress", "--seed=1", AMPLE_TIME, "--", "false"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

/// Starts `stress` on a script that writes to the file `pids`, and waits until it has.
#[cfg(target_os = "linux")]
fn start_in(scratch: &Scratch, launcher: &str, script: &str) -> Child {
    fs::create_dir(scratch.path("temporary")).unwrap();
    let mut child = Command::new(launcher)
        .arg(BINARIES.path("overfence"))
        .args(["stress", "--seed=1", "--threads=1", "--count=2", AMPLE_TIME])
        .args(["--", "sh", "-c", &format!("cd $1; {script}")])
        .arg(BINARIES.path("overfence"))
        .arg(".")
        .env("TMPDIR", scratch.path("temporary"))
        .current_dir(scratch.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_started = || fs::read(scratch.path("pids")).is_ok_and(|pids| !pids.is_empty());
    while !has_started() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_or_folder_outlives_a_signal() {
    for name in ["INT", "QUIT", "TERM"] {
        let scratch = Scratch::new();
        let script = "setsid sleep 60 & a=$!; sleep 60 & echo $a $! $$ >> pids; wait";
        let mut child = start_in(&scratch, "env", script);
        assert!(signal(name, &child.id().to_string()));
        assert_eq!(child.wait().unwrap().code(), Some(130), "{name}");
        let pids = fs::read_to_string(scratch.path("pids")).unwrap();
        assert!(!pids.split_whitespace().any(|pid| signal("0", pid)));
        assert_eq!(fs::read_dir(scratch.path("temporary")).unwrap().count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let scratch = Scratch::new();
    let script = "echo $$ >> pids; until [ -e go ]; do sleep 0.02; done; exec $0";
    let mut child = start_in(&scratch, "nohup", script);
    assert!(signal("HUP", &child.id().to_string()));
    scratch.file("go", "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
