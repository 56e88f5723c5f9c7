//! The report of a failure: the input, both answers, what else the program said, and a picture.

use itertools::Itertools;
use wayout_core::{Limits, Outcome};
use wayout_input::printable;

use super::trial::{Attempt, LineEnds, Trial};
use crate::{
    judging::{Claim, output},
    problem::AnyMaze,
    system::program::Symptom,
    system::{counted, terminal},
};

/// Past this many lines, what a program printed is cut short.
const MAX_OUTPUT_LINES: usize = 60;
/// The same for an input. Any that our three judges allow is shown whole.
const MAX_INPUT_LINES: usize = 250;
const MAX_DRAWN_CELLS: usize = 16_384;

pub fn describe(trial: &Trial<'_>, failure: &Attempt, advice: &[String]) -> String {
    let (problem, judge, run) = (trial.problem, trial.problem.judge(), &failure.run);
    let mazes = &failure.input.mazes;
    // The report is due even after Ctrl-C, which has ended the trial's own limits.
    let solve = |maze: &AnyMaze| {
        problem
            .solve(maze.clone(), &Limits::default())
            .unwrap_or(Outcome::Stopped {
                best: None,
                lower_bound: 0,
            })
    };
    let outcomes = mazes.iter().map(solve).collect_vec();
    let expected = output::text(&judge, &outcomes);

    let input = problem.file(mazes).to_string();
    let ends = if failure.input.line_ends == LineEnds::Windows {
        ", sent with Windows line ends"
    } else {
        ""
    };
    let mut sections = vec![
        format!("Found a failure. {}\n", failure.reason),
        format!(
            "Input{ends}:\n{}",
            excerpt(input.as_bytes(), MAX_INPUT_LINES)
        ),
        format!(
            "Expected:\n{}",
            excerpt(expected.as_bytes(), MAX_OUTPUT_LINES)
        ),
    ];
    let has_answered = failure.has(Symptom::WrongAnswer) || failure.has(Symptom::UnreadableOutput);
    if let Some(output) = run
        .output
        .as_ref()
        .filter(|output| has_answered || !output.is_empty())
    {
        sections.push(format!(
            "Your output:\n{}",
            excerpt(output, MAX_OUTPUT_LINES)
        ));
    }
    for (stream, tail) in [("output", &run.chatter), ("error", &run.errors)] {
        if !tail.is_empty() {
            sections.push(format!(
                "The end of its standard {stream}:\n{}",
                excerpt(tail, usize::MAX)
            ));
        }
    }

    let index = failure.case.or(mazes.len().checked_sub(1));
    if let Some(index) = index.filter(|&index| mazes[index].size.area() <= MAX_DRAWN_CELLS) {
        let case = index + 1;
        let (answer, heading) = match (&failure.claim, failure.run.symptom) {
            (Some(Claim::Answer(answer)), _) => {
                (Some(answer), format!("Your answer to case {case}:"))
            }
            (_, Some(Symptom::TimeOut)) if failure.case.is_some() || mazes.len() == 1 => (
                outcomes[index].best(),
                format!("The expected answer to case {case}, the slow one:"),
            ),
            _ => (
                outcomes[index].best(),
                format!("The expected answer to case {case}:"),
            ),
        };
        if let Some(mut picture) = problem.draw(&mazes[index], answer)
            && !picture.is_too_long()
        {
            if let Some(Claim::Answer(_)) = failure.claim {
                let best = outcomes[index].best();
                picture.reject(trial.referee.fault_in_brief(&mazes[index], answer, best));
            }
            picture.set_heading(heading);
            sections.push(picture.to_text(terminal::width(), terminal::wants_colour()));
        }
    }
    sections.extend(advice.iter().map(|paragraph| format!("{paragraph}\n")));
    sections.join("\n")
}

/// The start of some text, safe for a terminal.
fn excerpt(text: &[u8], most_lines: usize) -> String {
    if text.is_empty() {
        return "(nothing)\n".into();
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut shown = String::new();
    for line in lines.by_ref().take(most_lines) {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = printable(line.strip_suffix(b"\r").unwrap_or(line));
        shown.extend(line.chars().take(400).chain(['\n']));
    }
    match lines.count() {
        0 => shown,
        more => format!("{shown}(and {})\n", counted(more, "more line")),
    }
}
