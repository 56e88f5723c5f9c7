//! The three ways in which a search ends: with an answer, with a proof that there is none, or at a limit.

use crate::Cell;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<A> {
    /// The answer, proven.
    Solved(A),
    /// There is no answer.
    Impossible(NoWayOut),
    /// A limit ended the search before the proof.
    Stopped {
        /// The best answer found: it works, but a better one may exist.
        best: Option<A>,
        /// No answer is shorter than this.
        lower_bound: usize,
    },
}

impl<A> Outcome<A> {
    /// The answer, if it is proven.
    pub fn solved(self) -> Option<A> {
        match self {
            Self::Solved(answer) => Some(answer),
            _ => None,
        }
    }

    /// This outcome with its answer converted.
    pub fn map<B>(self, convert: impl FnOnce(A) -> B) -> Outcome<B> {
        match self {
            Self::Solved(answer) => Outcome::Solved(convert(answer)),
            Self::Impossible(reason) => Outcome::Impossible(reason),
            Self::Stopped { best, lower_bound } => {
                Outcome::Stopped { best: best.map(convert), lower_bound }
            }
        }
    }

    /// The best answer known, proven or not.
    pub fn best(&self) -> Option<&A> {
        match self {
            Self::Solved(answer) => Some(answer),
            Self::Stopped { best, .. } => best.as_ref(),
            Self::Impossible(_) => None,
        }
    }
}

impl<A> From<Result<A, NoWayOut>> for Outcome<A> {
    fn from(result: Result<A, NoWayOut>) -> Self {
        result.map_or_else(Self::Impossible, Self::Solved)
    }
}

/// Why a maze has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWayOut {
    /// The maze has no exit at all.
    #[error("the maze has no gap in its border")]
    NoGap,
    /// This cell must get out, and cannot.
    #[error("the cell at {0} is sealed in")]
    Sealed(Cell),
    /// The walker starts here, and no sequence of moves leads out.
    #[error("no way out can be reached from the start at {0}")]
    Trapped(Cell),
    /// The walker starts here, and the moves that the rules allow reach no goal. A goal may be only too far away.
    #[error("the rules allow no path to a goal from the start at {0}")]
    OutOfReach(Cell),
    /// The answer is not a walk, and this maze has none.
    #[error("the maze has no answer")]
    NoAnswer,
}

impl NoWayOut {
    /// The cell that cannot get out, if one is to blame.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::NoGap | Self::NoAnswer => None,
            Self::Sealed(cell) | Self::Trapped(cell) | Self::OutOfReach(cell) => Some(cell),
        }
    }
}
