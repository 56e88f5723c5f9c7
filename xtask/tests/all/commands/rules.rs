//! The search of `Rules`: its order, its deadlines and schedules, and its limits.

use itertools::Itertools;

use crate::{check, run, stdout};

fn answer(problem: &str, input: &str) -> String {
    stdout(run(problem, &[]).stdin(input))
}

/// An open square of zeros in which the last cell is behind `last_but_one`.
fn field(side: usize, last_but_one: &str) -> String {
    let row = |first: usize, end: &str| format!("{}{end}\n", "0 ".repeat(first));
    let open = row(side - 1, "0").repeat(side - 2);
    format!("{side}\n{open}{}{}", row(side - 1, "9"), row(side - 2, &format!("{last_but_one} 0")))
}

#[test]
fn the_cheapest_walk_wins_then_the_shortest_then_the_first() {
    let input = "3\n0 3 0\n1 3 0\n1 1 0\n3\n0 3 0\n0 3 0\n0 1 0\n2\n0 0\n0 0\n2\n0 9\n9 0\n";
    assert_eq!(answer("problems/tolls", input), "3 by EESS.\n1 by SSEE.\n0 by ES.\nNo way\n");
}

#[test]
fn a_replay_names_the_step_or_the_wrong_cost() {
    for (output, mistake) in [
        ("3 by SE.", "step 1, `S`, is not possible at row 1, column 1"),
        ("1 by E.", "before the goal is reached, with the walker at row 1, column 2"),
        ("4 by ESN.", "the goal is reached after step 2"),
        ("2 by ES.", "the answer says 2 steps, but its moves take 3"),
    ] {
        check("problems/tolls", "2\n0 1\n9 2\n", output, None, &[])
            .code(1)
            .stderr_eq(format!("[..]{mistake}[..]\n"));
    }
    check("problems/tolls", "2\n0 1\n9 2\n", "03 by ES.", None, &[]).code(2);
}

#[test]
fn a_walk_that_waits_is_accepted_if_it_would_have_won() {
    for (letters, status) in [("SESE", 0), ("ESSE", 0), ("SSEE", 1), ("ESWSEE", 1)] {
        check("problems/wait", "3\n0 1 9\n0 0 9\n0 0 3\n", &format!("9 by {letters}."), None, &[])
            .code(status);
    }
}

#[test]
fn a_path_and_a_caption_have_the_waits() {
    // The ferry to the 4 leaves at once, and the next one to the 3 at minute 3.
    let (input, path) = ("2\n2 4\n9 3\n", "0,0 at 0\n0,1 at 1\n1,1 at 4\n");
    assert_eq!(answer("problems/ferry", input), path);
    check("problems/ferry", input, path, None, &[]).code(0);
    check("problems/ferry", input, &path.replace("at 4", "at 2"), None, &[])
        .code(1)
        .stderr_eq("[..]step 2, `1,1 at 2`, is not possible[..]`1,1 at 4`\n");
    let picture = stdout(run("problems/ferry", &["show"]).stdin(input));
    assert!(picture.contains("waits 2 minutes first"), "{picture}");
}

#[test]
fn the_picture_of_a_no_names_the_rule_in_the_way() {
    for (problem, input, rule) in [
        ("examples/fire", "1\n3 4\n####\n#J..\n###F\n", "the fire reaches this cell at minute 1"),
        ("problems/ferry", "2\n2 1\n9 4\n", "would have to wait 3 minutes, but"),
        ("problems/ferry", "3\n2 2 4\n9 9 4\n9 9 4\n", "schedule has no time left"),
    ] {
        let picture = stdout(run(problem, &["show"]).stdin(input));
        assert!(picture.split_whitespace().join(" ").contains(rule), "{picture}");
    }
}

#[test]
fn a_replay_names_the_deadline_that_a_step_misses() {
    check("problems/ferry", "2\n2 1\n1 2\n", "0,0 at 0\n0,1 at 1\n1,1 at 3\n", None, &[]).code(0);
    check("problems/ferry", "2\n2 2\n1 2\n", "0,0 at 0\n0,1 at 1\n0,0 at 3\n1,0 at 4\n", None, &[])
        .code(1)
        .stderr_eq("[..]step 3, `1,0 at 4`, [..]must get there in less than 3 minutes\n");
}

#[test]
fn rules_that_are_at_fault_never_blame_an_output() {
    let zero_period = "2\n2 0\n9 2\n";
    let refusal = run("problems/ferry", &[]).stdin(zero_period).assert().code(2);
    refusal.stdout_eq("").stderr_eq("error: case 1: [..]a period of 0\n");
    check("problems/ferry", zero_period, "0,0 at 0\n0,1 at 1\n", None, &[])
        .code(3)
        .stderr_eq("FAIL [..]a period of 0\n");
    check("problems/wait", "2\n4 0\n0 0\n", "2 by xE.", None, &[])
        .code(3)
        .stderr_eq("FAIL [..]the letter `x` to two moves[..]\n");
}

#[test]
fn a_door_that_cannot_be_waited_for_needs_the_minute_in_the_state() {
    assert_eq!(answer("problems/clock", "3\n0 4 0\n0 9 0\n9 9 0\n"), "6\nSNEESS\n");
}

#[test]
fn a_cost_that_overflows_is_an_error_only_if_it_could_change_the_answer() {
    // Only the step back onto the second 4 overflows.
    assert_eq!(answer("problems/tolls", "3\n0 4 4\n9 9 0\n9 9 0\n"), "4000000000 by EESS.\n");
    assert_eq!(answer("problems/tolls", "2\n0 4\n9 4\n"), "4000000000 by ES.\n");
    let refusal = run("problems/tolls", &[]).stdin("3\n0 4 4\n9 9 4\n9 9 4\n").assert().code(2);
    refusal.stderr_eq("error: case 1: [..]more than `u32` holds[..]\n");
}

#[test]
fn among_many_starts_a_walk_is_played_from_the_one_that_suits_it() {
    let rows = format!("{}{}T\n", format!("{}.\n", "S".repeat(9)).repeat(9), ".".repeat(9));
    // `ES` and `SE` are cheapest, `EES` works from another start, and `N` works from none.
    for (letters, status) in [("ES", 0), ("SE", 0), ("EES", 0), ("N", 1)] {
        check("problems/any-way", &format!("10 10\n{rows}"), letters, None, &[]).code(status);
    }
}

#[test]
fn the_limit_that_stops_a_search_is_named() {
    for (flag, limit) in [("--time-limit=0", "time"), ("--memory-limit=1M", "memory")] {
        let stopped = run("problems/wait", &[flag]).stdin(field(300, "0")).assert().code(3);
        stopped
            .stdout_eq("unknown\n")
            .stderr_eq(format!("case 1: stopped by the {limit} limit: [..]\n"));
    }
}

#[test]
fn what_a_state_points_to_counts_as_memory() {
    let stopped = run("problems/clock", &["--memory-limit=1M", "--json"]).stdin(field(60, "0"));
    let json: serde_json::Value = crate::stdout_with_status(stopped, 3).parse().unwrap();
    // A state takes over 400 bytes, so under 3000 fit. Those within 50 moves are more.
    assert!((20..50).contains(&json["lower_bound"].as_u64().unwrap()), "{json}");
}

#[test]
fn cases_that_each_fit_in_the_memory_are_answered_on_any_threads() {
    let (maze, right) = (field(60, "0"), format!("118\n{}{}E\n", "E".repeat(58), "S".repeat(59)));
    let fits = |megabytes: &u32| {
        let alone = run("problems/clock", &[&format!("--memory-limit={megabytes}M")]).stdin(&*maze);
        alone.output().unwrap().status.success()
    };
    let least = format!("--memory-limit={}M", (1..99).find(fits).unwrap());
    assert_eq!(
        stdout(run("problems/clock", &[&least, "--threads=4"]).stdin(maze.repeat(8))),
        right.repeat(8)
    );
}

#[test]
fn reading_an_output_keeps_to_the_time_limit_of_check() {
    // `0` may be a cost, and ruling that out would take six million states.
    let sealed = "3\n3 0 9\n0 9 9\n9 9 0\n";
    check("problems/clock", sealed, "0\n", None, &["--time-limit=0"])
        .code(3)
        .stderr_eq("[..]the time limit[..]\n");
}
