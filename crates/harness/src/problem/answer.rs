//! Answers, and what they cost.

use std::{
    fmt::{self, Display},
    str::FromStr,
};

use itertools::Itertools;
use serde_json::{Value, json};
use wayout_core::{Cell, Route, Steps};

use crate::system::counted;

/// An answer. It displays and parses as the judge's text, without a final line end.
pub trait Answer: Display + FromStr<Err: Display> + PartialEq + Send + Sync {
    /// The number of moves.
    fn length(&self) -> usize;

    /// The value of `answer` in `--json` output.
    fn to_json(&self) -> Value {
        self.to_string().into()
    }

    /// Whether its text has the moves. If not, a replay proves nothing, and an answer below the
    /// expected one is wrong rather than better.
    fn has_moves(&self) -> bool {
        true
    }
}

impl Answer for Route {
    fn length(&self) -> usize {
        self.len()
    }
}

impl Answer for Steps {
    fn length(&self) -> usize {
        self.0
    }

    fn to_json(&self) -> Value {
        self.0.into()
    }

    fn has_moves(&self) -> bool {
        false
    }
}

/// What an answer costs. Less is better, and an earlier amount outweighs all later ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(Vec<Amount>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Amount {
    count: u64,
    unit: &'static str,
}

impl Score {
    /// The score of these `counts`, each in its unit: `&[3, 12]` of `&["push", "move"]`.
    pub fn new(counts: &[u64], units: &[&'static str]) -> Self {
        Self(counts.iter().zip(units).map(|(&count, &unit)| Amount { count, unit }).collect())
    }

    /// The largest of its counts.
    pub(crate) fn greatest(&self) -> u64 {
        self.0.iter().map(|amount| amount.count).max().unwrap_or(0)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().map(|amount| counted(amount.count, amount.unit)).format(" and ").fmt(f)
    }
}

/// A cell as all JSON output has it: `row` and `column`, counted from 1.
pub fn cell_json(cell: Cell) -> Value {
    json!({ "row": cell.row + 1, "column": cell.column + 1 })
}
