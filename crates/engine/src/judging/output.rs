//! Outcomes as the judge's text.

use wayout_core::Outcome;

use crate::problem::{AnswerKind, AnyProblem, Conventions, Solution, Spacing};

/// The whole output for cases with these outcomes.
pub fn text<'a>(
    problem: &AnyProblem,
    outcomes: impl IntoIterator<Item = &'a Outcome<Solution>>,
) -> String {
    let mut output = String::new();
    for (outcome, case) in outcomes.into_iter().zip(1..) {
        append(problem, &mut output, case, outcome);
    }
    output
}

/// Appends the answer to case number `case`, counted from 1, with its label and its blank line.
pub fn append(problem: &AnyProblem, output: &mut String, case: usize, outcome: &Outcome<Solution>) {
    let spacing = problem.judge.answer_spacing;
    if spacing == Spacing::Between && case > 1 {
        output.push('\n');
    }
    append_labelled(problem, output, case, outcome);
    if spacing == Spacing::AfterEach {
        output.push('\n');
    }
}

/// How many lines an answer takes, from the one in which its label ends.
pub fn lines_of(problem: &AnyProblem, outcome: &Outcome<Solution>) -> usize {
    let mut text = String::new();
    append_labelled(problem, &mut text, 1, outcome);
    text.lines().count() - problem.judge.label.matches('\n').count()
}

fn append_labelled(
    problem: &AnyProblem,
    output: &mut String,
    case: usize,
    outcome: &Outcome<Solution>,
) {
    let (judge, start) = (&problem.judge, output.len());
    if !judge.label.is_empty() {
        *output += &label(judge, case);
    }
    match outcome {
        Outcome::Solved(answer) | Outcome::Stopped { best: Some(answer), .. } => {
            output.extend([judge.answers.lead, &answer.text, judge.answers.tail]);
        }
        Outcome::Impossible(_) => *output += judge.impossible(),
        Outcome::Stopped { best: None, .. } => *output += "unknown",
    }
    // An empty block has no line at all, and nor has the answer to an empty list.
    let may_have_no_line = match problem.answer_kind {
        AnswerKind::Lines { .. } => {
            outcome.best().is_some_and(|answer| answer.score.main_part() == 0)
        }
        kind => kind.is_block(),
    };
    let is_whole = output.len() == start || output.ends_with('\n');
    if !(is_whole && may_have_no_line) {
        output.push('\n');
    }
}

/// The text before the answer to case number `case`.
pub fn label(judge: &Conventions, case: usize) -> String {
    judge.label.replace("{case}", &case.to_string())
}
