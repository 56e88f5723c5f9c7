//! The answer of a [`Problem`](crate::Problem).

use std::{fmt::Display, str::FromStr};

use serde_json::Value;
use wayout_core::{Route, Steps};

/// The answer to one case, which displays and parses as the judge's text, without a final line end.
pub trait Answer: Display + FromStr<Err: Display> + PartialEq + Send + Sync {
    /// Whether the answer's text has the moves. If not, a replay proves nothing, and an answer below the expected
    /// one is wrong rather than better.
    const HAS_MOVES: bool = true;

    /// The number of moves.
    fn length(&self) -> usize;

    /// The value of `answer` in `--json` output.
    fn to_json(&self) -> Value {
        self.to_string().into()
    }
}

impl Answer for Route {
    fn length(&self) -> usize {
        self.len()
    }
}

impl Answer for Steps {
    const HAS_MOVES: bool = false;

    fn length(&self) -> usize {
        self.0
    }

    fn to_json(&self) -> Value {
        self.0.into()
    }
}
