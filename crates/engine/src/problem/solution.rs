//! The one type of answer that every solver returns, and what is read from someone's output.

use itertools::Itertools;
use wayout_core::{NoWayOut, Outcome};

use crate::wording::counted;

/// An answer to one case.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// The judge's text, without the fixed words before and after it.
    pub text: String,
    pub score: Score,
    /// The number of moves, if the answer is a walk.
    pub moves: usize,
    /// For rules: which of the starts the walk takes, and then which of the listed moves at each step.
    pub choices: Vec<u32>,
}

/// What a solution costs. Less is better, and an earlier part outweighs all later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub [u64; Self::MOST_PARTS]);

impl Score {
    pub const MOST_PARTS: usize = 8;

    #[inline]
    pub fn of(parts: &[u64]) -> Self {
        Self(std::array::from_fn(|index| parts.get(index).copied().unwrap_or(0)))
    }

    pub fn main_part(self) -> u64 {
        self.0[0]
    }

    /// The score in words, as in "3 pushes and 12 moves".
    pub fn describe(self, units: &[&str]) -> String {
        self.0.iter().zip(units).map(|(&count, unit)| counted(count, unit)).join(" and ")
    }
}

/// What someone's output says about one case.
#[derive(Clone, Debug, Default)]
pub enum GivenAnswer {
    /// The judge's text for no way out.
    #[default]
    NoWayOut,
    /// An answer. If it is a walk, its moves work.
    Stated(Solution),
    /// A walk that breaks the rules when it is replayed, for the reason `fault`.
    Illegal { walk: Solution, fault: String },
    /// A text with a number that no answer can have, such as a count of -1.
    OutOfRange(String),
}

impl GivenAnswer {
    /// A walk that has been replayed, with the `fault` that it has shown, if any.
    pub fn replayed(walk: Solution, fault: Option<String>) -> Self {
        match fault {
            Some(fault) => Self::Illegal { walk, fault },
            None => Self::Stated(walk),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Stated(solution) | Self::Illegal { walk: solution, .. } => Some(solution),
            Self::NoWayOut | Self::OutOfRange(_) => None,
        }
    }

    /// The outcome of a search that had found this answer.
    pub fn to_outcome(&self) -> Outcome<Solution> {
        self.solution().cloned().ok_or(NoWayOut::NoAnswer).into()
    }
}
