//! What is printed for a case: the judge's text or JSON, and remarks on standard error.

use std::fmt::Display;

use serde_json::{Value, json};
use wayout_core::{Limits, Outcome};

use crate::{Answer, Problem, cell_json};

/// How solving went. The greatest of a run is its exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    Impossible,
    Stopped,
    BadInput,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Impossible => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
        }
    }

    /// The status of an outcome, and what the user should be told about it.
    pub fn of<A: Answer>(outcome: &Outcome<A>) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Answered, None),
            Outcome::Impossible(reason) => {
                (Self::Impossible, Some(format!("impossible: {reason}")))
            }
            Outcome::Stopped { best, lower_bound } => {
                let found = match best {
                    Some(best) => {
                        format!("this answer of length {} works but is unproven", best.length())
                    }
                    None => "no answer was found yet".to_owned(),
                };
                (
                    Self::Stopped,
                    Some(format!("stopped: {found}; the proven lower bound is {lower_bound}")),
                )
            }
        }
    }
}

/// The text for a run of consecutive cases.
#[derive(Default)]
pub struct Report {
    pub output: String,
    pub remarks: Vec<String>,
    pub status: Status,
}

impl Report {
    /// Solves case number `case` and adds what came of it.
    pub fn answer<P: Problem>(
        &mut self,
        problem: &P,
        case: usize,
        maze: P::Maze,
        limits: &Limits,
        json: bool,
    ) {
        let outcome = if json {
            let (outcome, explanation) = problem.explain(maze, limits);
            self.output += &to_json(case, &outcome, explanation).to_string();
            self.output.push('\n');
            outcome
        } else {
            let outcome = problem.solve(maze, limits);
            let text: &dyn Display = match (outcome.best(), &outcome) {
                (Some(answer), _) => answer,
                (None, Outcome::Impossible(_)) => &"impossible",
                (None, _) => &"unknown",
            };
            P::JUDGE.write_answer(&mut self.output, case, text);
            outcome
        };
        let (status, remark) = Status::of(&outcome);
        self.status = self.status.max(status);
        self.remarks.extend(remark.map(|remark| format!("case {case}: {remark}")));
    }
}

fn to_json<A: Answer>(case: usize, outcome: &Outcome<A>, explanation: Value) -> Value {
    let (status, lower_bound) = match outcome {
        Outcome::Solved(answer) => ("solved", Some(answer.length())),
        Outcome::Impossible(_) => ("impossible", None),
        Outcome::Stopped { best: Some(_), lower_bound } => ("unproven", Some(*lower_bound)),
        Outcome::Stopped { best: None, lower_bound } => ("unknown", Some(*lower_bound)),
    };
    let mut object = json!({
        "case": case,
        "status": status,
        "answer": outcome.best().map(Answer::to_json),
        "length": outcome.best().map(Answer::length),
        "lower_bound": lower_bound,
    });
    if let Outcome::Impossible(reason) = outcome {
        object["reason"] = reason.to_string().into();
        object["cell"] = reason.cell().map(cell_json).into();
    }
    if let (Value::Object(object), Value::Object(explanation)) = (&mut object, explanation) {
        object.extend(explanation);
    }
    object
}
