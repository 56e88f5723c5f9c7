//! Reading someone's output and judging it, for `check`, `stress` and `show --answer`.

use std::{cmp::Ordering, fmt};

use itertools::Itertools;
use wayout_core::Outcome;

use crate::{Answer, Input, Problem, Ties, terminal::counted};

/// What an output says about one case.
#[derive(Debug, PartialEq)]
pub(crate) enum Claim<A> {
    Answer(A),
    Impossible,
}

impl<A> Claim<A> {
    /// What a search proved, if it finished.
    pub fn proven(outcome: Outcome<A>) -> Option<Self> {
        match outcome {
            Outcome::Solved(answer) => Some(Self::Answer(answer)),
            Outcome::Impossible(_) => Some(Self::Impossible),
            Outcome::Stopped { .. } => None,
        }
    }

    pub fn answer(&self) -> Option<&A> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::Impossible => None,
        }
    }
}

impl<A: fmt::Display> fmt::Display for Claim<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => answer.fmt(f),
            Self::Impossible => f.write_str("impossible"),
        }
    }
}

/// Why an output is not one answer a case.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("{0}")]
    NotText(String),
    #[error("{} for {}{hint}", counted(*.found, "answer"), counted(*.due, "case"))]
    Count { found: usize, due: usize, hint: &'static str },
    #[error("case {case}: {cause}")]
    Garbled { case: usize, cause: String },
}

/// The text of each answer in an output, without trailing white space.
pub(crate) fn split_answers<P: Problem>(mut output: Input<'_>) -> Result<Vec<String>, Unreadable> {
    let mut lines = Vec::new();
    while output.next_line().map_err(|error| Unreadable::NotText(error.cause().to_owned()))? {
        lines.push(String::from_utf8_lossy(output.line().trim_ascii_end()).into_owned());
    }
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    if P::JUDGE.answers_are_blocks && !lines.is_empty() {
        lines = lines.split(String::is_empty).map(|block| block.join("\n")).collect();
    }
    Ok(lines)
}

/// Parses the answer to case number `case`.
pub(crate) fn parse_claim<A: Answer>(case: usize, text: &str) -> Result<Claim<A>, Unreadable> {
    if text == "impossible" {
        return Ok(Claim::Impossible);
    }
    text.parse::<A>()
        .map(Claim::Answer)
        .map_err(|cause| Unreadable::Garbled { case, cause: cause.to_string() })
}

/// One claim for each of `mazes`.
pub(crate) fn read_claims<P: Problem>(
    problem: &P,
    mazes: &[P::Maze],
    output: Input<'_>,
) -> Result<Vec<Claim<P::Answer>>, Unreadable> {
    let mut texts = split_answers::<P>(output)?;
    let (found, due) = (texts.len(), mazes.len());
    // Empty answers at the very end are nothing but trailing white space.
    let needs_no_move = |maze: &P::Maze| {
        "".parse().is_ok_and(|empty: P::Answer| problem.replay(maze, &empty).is_ok())
    };
    if found > due || !mazes[found..].iter().all(needs_no_move) {
        let hint = match (P::JUDGE.answers_are_blocks && found > 0, found < due) {
            (true, true) => "; is a blank line missing between two answers?",
            (true, false) => "; is there a blank line too many?",
            (false, _) => "",
        };
        return Err(Unreadable::Count { found, due, hint });
    }
    texts.resize(due, String::new());
    texts.iter().zip(1..).map(|(text, case)| parse_claim(case, text)).collect()
}

/// How a claim compares with the expected one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Right,
    /// Shortest, but another answer comes first in order.
    NotFirst(String),
    Wrong(String),
    /// It works and beats the expected answer, which is therefore wrong.
    Better(String),
}

impl Verdict {
    pub fn of<P: Problem>(
        problem: &P,
        maze: &P::Maze,
        expected: &Claim<P::Answer>,
        claimed: &Claim<P::Answer>,
    ) -> Self {
        if claimed == expected {
            return Self::Right;
        }
        if let Some(Err(mistake)) = claimed.answer().map(|answer| problem.replay(maze, answer)) {
            return Self::Wrong(mistake.to_string());
        }
        let (best, given) = match (expected.answer(), claimed.answer()) {
            (Some(best), Some(given)) => (best, given),
            (Some(best), None) => {
                return Self::Wrong(format!(
                    "not impossible: the answer takes {}",
                    counted(best.length(), "step")
                ));
            }
            (None, _) => return Self::Better("it works, yet `impossible` was expected".into()),
        };
        let (length, shortest) = (given.length(), best.length());
        let excess = counted(length.abs_diff(shortest), "step");
        match length.cmp(&shortest) {
            Ordering::Greater => Self::Wrong(format!(
                "legal but {excess} too long: {length}, and {shortest} will do"
            )),
            Ordering::Less => {
                Self::Better(format!("it works and is {excess} shorter than the expected answer"))
            }
            Ordering::Equal => {
                Self::NotFirst(format!("shortest but not first in order, which is {}", brief(best)))
            }
        }
    }

    /// The reason to reject the claim, if there is one.
    pub fn objection(&self, ties: Ties) -> Option<&str> {
        match self {
            Self::Right => None,
            Self::NotFirst(reason) => (ties == Ties::First).then_some(reason),
            Self::Wrong(reason) | Self::Better(reason) => Some(reason),
        }
    }
}

/// An answer on one line, clipped.
fn brief(answer: &impl fmt::Display) -> String {
    let line = answer.to_string().lines().join(" ");
    match line.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
