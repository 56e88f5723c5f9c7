//! The report of a failure: the input, both answers, what else the program said, and a picture.

use wayout_engine::{
    judging::Verdict,
    problem::{AnswerKind, Detail, GivenAnswer},
    wording::counted,
};
use wayout_input::printable;
use wayout_picture::MAX_STEPS;

use super::keep::Keep;
use crate::grading::{Attempt, LineEnds, Runner};
use crate::system::{Failure, files, terminal};

/// Any text in a report is clipped to this many lines.
const SCREEN_LINES: usize = 40;
/// Each line in a report is clipped to this many characters.
const SCREEN_COLUMNS: usize = 160;

/// Describes the failure. Its input is kept in `save`, or in a new file if it is too large to show.
pub fn describe(
    runner: &Runner<'_>,
    failure: &Attempt,
    save: Option<&Keep>,
    advice: Option<&str>,
) -> String {
    let (problem, run) = (runner.problem, &failure.run);
    let expected = failure.input.expected(problem);
    let input = failure.input.text(problem);
    let mut lines = input.trim_ascii_end().split(|&byte| byte == b'\n').enumerate();
    let is_clipped =
        lines.any(|(index, line)| index >= SCREEN_LINES || line.len() > SCREEN_COLUMNS);

    let mut heading = "Input".to_owned();
    if failure.input.line_ends == LineEnds::Windows {
        heading += ", sent with Windows line ends";
    }
    if save.is_some() || is_clipped {
        match keep(runner, save, &input, &expected) {
            Ok(name) => heading = format!("{heading}, saved in {name}"),
            Err(unsaved) => unsaved.report(),
        }
    }
    let mut sections = vec![
        format!("Found a failure. {}\n", failure.judgement),
        format!("{heading}:\n{}", excerpt(&input)),
        format!("Expected:\n{}", excerpt(expected.as_bytes())),
    ];
    let has_answered = failure.has(Verdict::WrongAnswer) || failure.has(Verdict::UnreadableOutput);
    if let Some(output) = run.output.as_ref().filter(|output| has_answered || !output.is_empty()) {
        sections.push(format!("Your output:\n{}", excerpt(output)));
    }
    let errors = match run.sanitizer_report().filter(|_| failure.has(Verdict::SanitizerError)) {
        Some(report) => ("The sanitizer's report", report),
        None => ("Its standard error", run.errors.summary()),
    };
    for (heading, text) in [("Its standard output", run.chatter.summary()), errors] {
        if !text.is_empty() {
            sections.push(format!("{heading}:\n{}", excerpt(text.as_bytes())));
        }
    }
    if !is_clipped {
        sections.extend(picture(runner, failure));
    }
    sections.extend(advice.map(|paragraph| format!("{paragraph}\n")));
    sections.join("\n")
}

/// Writes the failing input and its answer, and returns the input's name.
fn keep(
    runner: &Runner<'_>,
    save: Option<&Keep>,
    input: &[u8],
    expected: &str,
) -> Result<String, Failure> {
    let files = match save {
        Some(files) => files,
        None => &Keep::temporary(runner.problem, runner.limits)?,
    };
    files.write(input, expected)?;
    Ok(files::name(&files.input.path))
}

/// The picture of the case to blame: the program's own walk if it gave one, and else the expected answer.
fn picture(runner: &Runner<'_>, failure: &Attempt) -> Option<String> {
    let (problem, cases) = (runner.problem, &failure.input.cases);
    let blamed = failure.judgement.blamed.as_ref();
    let index = blamed
        .map(|blamed| blamed.index)
        .or(failure.slowest_case)
        .or(cases.len().checked_sub(1))?;
    let (maze, best, case) = (&cases[index].maze, cases[index].outcome.best(), index + 1);
    let given = blamed.map(|blamed| &blamed.given);
    let picture = match (problem.answer_kind, given.and_then(GivenAnswer::solution)) {
        (AnswerKind::Walk { .. }, Some(walk)) => problem.solver.draw(maze, Some(walk)),
        _ => problem.draw_outcome(
            maze,
            &problem.solve(maze, Detail::Moves, runner.limits).ok()?,
            runner.limits,
        ),
    };
    let mut picture = picture.filter(|it| !it.is_too_long() && it.steps() <= MAX_STEPS)?;
    let is_the_slow_one = failure.has(Verdict::TimeLimitExceeded)
        && (failure.slowest_case.is_some() || cases.len() == 1);
    let heading = match (problem.answer_kind, given, best) {
        (AnswerKind::Walk { .. }, Some(GivenAnswer::Stated(walk)), Some(best)) => {
            let [yours, due] = [walk, best].map(|answer| problem.cost_of(answer));
            format!("Your answer to case {case} takes {yours}, and the expected one {due}:")
        }
        (_, Some(GivenAnswer::Illegal { .. }), _) => {
            picture.reject();
            format!("Your answer to case {case}:")
        }
        (AnswerKind::Cost | AnswerKind::Counts, Some(GivenAnswer::Stated(number)), Some(best)) => {
            let [yours, due] = [number, best].map(|answer| problem.cost_of(answer));
            format!("The best answer to case {case} is {due}, and yours is {yours}:")
        }
        _ if is_the_slow_one => format!("The expected answer to case {case}, the slow one:"),
        _ => format!("The expected answer to case {case}:"),
    };
    picture.set_heading(heading);
    Some(picture.to_text(terminal::width(), terminal::wants_colour()))
}

/// The start of some text, safe for a terminal.
fn excerpt(text: &[u8]) -> String {
    if text.is_empty() {
        return "(nothing)\n".into();
    }
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut shown = String::new();
    for line in lines.by_ref().take(SCREEN_LINES) {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = printable(line.strip_suffix(b"\r").unwrap_or(line));
        let dots = if line.chars().count() > SCREEN_COLUMNS { "..." } else { "" };
        shown = format!("{shown}{line:.SCREEN_COLUMNS$}{dots}\n");
    }
    match lines.count() {
        0 => shown,
        more => format!("{shown}(and {})\n", counted(more, "more line")),
    }
}
