//! What is printed for a case: the judge's text or JSON, and remarks on standard error.

use serde_json::{Value, json};
use wayout_core::Outcome;

use crate::{
    judging::output,
    problem::{AnyAnswer, Explained, Judge, Ties, cell_json},
    system::Exit,
};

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
    pub fn exit(self) -> Exit {
        match self {
            Self::Answered => Exit::Success,
            Self::Impossible => Exit::Impossible,
            Self::Stopped => Exit::Stopped,
            Self::BadInput => Exit::Refused,
        }
    }

    /// The status of an outcome, and what the user should be told about it.
    pub fn of(outcome: &Outcome<AnyAnswer>, judge: &Judge) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Answered, None),
            Outcome::Impossible(_) if judge.no_way_out.is_some() => (Self::Answered, None),
            Outcome::Impossible(reason) => {
                (Self::Impossible, Some(format!("impossible: {reason}")))
            }
            Outcome::Stopped { best: Some(best), lower_bound }
                if best.length == *lower_bound && judge.ties == Ties::First =>
            {
                let remark = format!(
                    "stopped: the length {lower_bound} is proven, but this answer may not be the first of that length"
                );
                (Self::Stopped, Some(remark))
            }
            Outcome::Stopped { best, lower_bound } => {
                let found = match best {
                    Some(best) => {
                        format!("this answer of length {} works but is unproven", best.length)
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
    /// Adds case number `case` in the judge's format.
    pub fn add_text(&mut self, judge: &Judge, case: usize, outcome: &Outcome<AnyAnswer>) {
        output::append(judge, &mut self.output, case, outcome);
        self.add_remark(judge, case, outcome);
    }

    pub fn add_json(&mut self, judge: &Judge, case: usize, explained: Explained) {
        self.add_remark(judge, case, &explained.outcome);
        self.output += &to_json(case, explained).to_string();
        self.output.push('\n');
    }

    fn add_remark(&mut self, judge: &Judge, case: usize, outcome: &Outcome<AnyAnswer>) {
        let (status, remark) = Status::of(outcome, judge);
        self.status = self.status.max(status);
        if let Some(remark) = remark {
            self.remarks.push(format!("case {case}: {remark}"));
        }
    }
}

fn to_json(case: usize, explained: Explained) -> Value {
    let Explained { outcome, answer, explanation } = explained;
    let (status, lower_bound) = match &outcome {
        Outcome::Solved(answer) => ("solved", Some(answer.length)),
        Outcome::Impossible(_) => ("impossible", None),
        Outcome::Stopped { best: Some(_), lower_bound } => ("unproven", Some(*lower_bound)),
        Outcome::Stopped { best: None, lower_bound } => ("unknown", Some(*lower_bound)),
    };
    let mut object = json!({
        "case": case,
        "status": status,
        "answer": answer,
        "length": outcome.best().map(|answer| answer.length),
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
