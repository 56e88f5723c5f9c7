//! The mistakes that programs commonly make, whatever the rules.

use std::fmt;

use super::Score;
use crate::format::Misreading;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mistake {
    Search(Flaw),
    Reading(Misreading),
}

/// What is wrong with a search. Those that tests miss most easily come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    EntersCellsOnce,
    PlainQueue,
    KeepsFirstArrival,
    MainCostOnly,
    NeverReturns,
    DepthFirst,
    Forgets(char),
    Clock(WrongClock),
}

/// What a search tells the rules in place of what it has spent. Rules that do not ask never notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WrongClock {
    Behind,
    Ahead,
    Stopped,
}

impl WrongClock {
    pub const ALL: [Self; 3] = [Self::Behind, Self::Ahead, Self::Stopped];

    /// It never shows less than was spent at the start, as rules may rely on that.
    pub fn shows(self, spent: Score, at_start: Score) -> Score {
        Score(std::array::from_fn(|part| match self {
            Self::Behind => spent.0[part].saturating_sub(1).max(at_start.0[part]),
            Self::Ahead => spent.0[part].saturating_add(1),
            Self::Stopped => at_start.0[part],
        }))
    }
}

/// Two ways in which programs with the same flaw differ.
#[derive(Clone, Copy, Debug)]
pub struct MoveOrder {
    /// 0 tries the moves as the rules list them, 1 backwards, and any other is the seed of a shuffle.
    pub shuffle: u64,
    /// Whether it looks at its visited set only when it takes a state out of its queue.
    pub checks_visited_late: bool,
}

impl MoveOrder {
    pub fn nth(shuffle: u64) -> Self {
        Self { shuffle, checks_visited_late: false }
    }
}

impl Mistake {
    /// Whether it may show in only one small maze of a thousand.
    pub fn is_subtle(&self) -> bool {
        matches!(self, Self::Search(flaw) if *flaw <= Flaw::MainCostOnly)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match self {
            Self::Reading(misreading) => return misreading.fmt(f),
            Self::Search(flaw) => flaw,
        };
        f.write_str(match flaw {
            Flaw::EntersCellsOnce => "a visited set of cells, without the rest of the state",
            Flaw::PlainQueue => "a plain queue for unequal costs",
            Flaw::KeepsFirstArrival => {
                "marking a state when it is queued, before its cost is final"
            }
            Flaw::MainCostOnly => "minimising only the first part of the cost",
            Flaw::NeverReturns => "never stepping back onto the start",
            Flaw::DepthFirst => "taking the first path that a depth-first search finds",
            Flaw::Clock(WrongClock::Behind) => "allowing a move that is just too late",
            Flaw::Clock(WrongClock::Ahead) => "refusing a move that is just in time",
            Flaw::Clock(WrongClock::Stopped) => "allowing a move however late it is",
            Flaw::Forgets(letter) => return write!(f, "never making the move `{letter}`"),
        })
    }
}
