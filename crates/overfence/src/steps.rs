//! The answer: one number.

use std::{fmt, str::FromStr};

use wayout_core::NoWayOut;
use wayout_harness::{Answer, Value};

use crate::Worst;

/// The steps that the worst cell needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(pub usize);

impl Steps {
    /// A number has no moves to play, so it is held against the worst cell.
    pub(crate) fn check(self, worst: Result<Worst, NoWayOut>) -> Result<(), String> {
        let Worst { steps, cell } =
            worst.map_err(|reason| format!("{self} is given, but {reason}"))?;
        match self.0.cmp(&steps) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Less => {
                Err(format!("{self} is too low: the cell at {cell} needs {steps}"))
            }
            std::cmp::Ordering::Greater => {
                Err(format!("{self} is too high: the worst cell, at {cell}, needs only {steps}"))
            }
        }
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Steps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A judge compares text, so `+9` and `09` are not 9.
        let steps = text.parse().ok().map(Self).filter(|steps| steps.to_string() == text);
        steps.ok_or_else(|| format!("{:?} is not a number of steps", format!("{text:.40}")))
    }
}

impl Answer for Steps {
    fn length(&self) -> usize {
        self.0
    }

    fn to_json(&self) -> Value {
        self.0.into()
    }
}
