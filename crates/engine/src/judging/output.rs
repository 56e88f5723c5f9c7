//! Outcomes as the judge's text.

use wayout_core::Outcome;

use crate::problem::{Judge, Solution, Spacing};

/// The whole output for cases with these outcomes.
pub fn text<'a>(
    judge: &Judge,
    outcomes: impl IntoIterator<Item = &'a Outcome<Solution>>,
) -> String {
    let mut output = String::new();
    for (outcome, case) in outcomes.into_iter().zip(1..) {
        append(judge, &mut output, case, outcome);
    }
    output
}

/// Appends the answer to case number `case`, counted from 1, with its label and its blank line.
pub fn append(judge: &Judge, output: &mut String, case: usize, outcome: &Outcome<Solution>) {
    if judge.answer_spacing == Spacing::Between && case > 1 {
        output.push('\n');
    }
    let start = output.len();
    if !judge.label.is_empty() {
        *output += &label(judge, case);
    }
    match outcome {
        Outcome::Solved(answer) | Outcome::Stopped { best: Some(answer), .. } => {
            for part in [judge.answers.lead, &answer.text, judge.answers.tail] {
                if !part.is_empty() {
                    *output += part;
                }
            }
        }
        Outcome::Impossible(_) => *output += judge.impossible(),
        Outcome::Stopped { best: None, .. } => *output += "unknown",
    }
    // An empty block has no line at all, and nor has the answer to an empty list.
    let is_empty_list =
        judge.line_noun.is_some() && outcome.best().is_some_and(|it| it.length == 0);
    let is_whole = output.len() == start || output.ends_with('\n');
    if !(is_whole && (judge.answers_are_blocks || is_empty_list)) {
        output.push('\n');
    }
    if judge.answer_spacing == Spacing::AfterEach {
        output.push('\n');
    }
}

pub fn label(judge: &Judge, case: usize) -> String {
    judge.label.replace("{case}", &case.to_string())
}
