//! What kind of answer a problem has.
//!
//! The kind is fixed once, when a problem is adapted to the engine. The checker, the output, the reports and `pack`
//! match on it, and nothing else tells them what an answer is.

use super::{Judge, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    /// Moves, which can be replayed. Only a cheapest walk is right, unless the judge takes `any_way`.
    Walk { notation: Notation, any_way: bool },
    /// The least cost of a walk, without its moves.
    Cost,
    /// One of two set texts, for whether there is an answer at all.
    YesNo,
    /// One or more computed numbers that count something.
    Counts,
    /// One or more computed words or signed numbers.
    Text,
    /// A computed line for each entry of a list. Messages call an entry by its `noun`, such as "query".
    Lines { noun: &'static str },
}

/// How the moves of a walk are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `{moves}`: a letter for each move.
    Letters,
    /// `{path}`: the rules' text for each move.
    Path,
    /// The moves are written as the answer type of a problem with its own solver displays them. Such a walk costs its
    /// number of moves. A block has any number of lines, and ends at a blank line.
    Own { is_block: bool },
}

impl AnswerKind {
    /// The kind of answer that `judge` asks of a problem that is only its rules.
    pub const fn of_rules(judge: &Judge) -> Self {
        let (template, any_way) = (judge.conventions.answers, judge.takes_any_way);
        if template.is_set_text() {
            Self::YesNo
        } else if template.has_path() {
            Self::Walk { notation: Notation::Path, any_way }
        } else if template.moves() > 0 {
            Self::Walk { notation: Notation::Letters, any_way }
        } else {
            assert!(!any_way, "with `with_any_way`, the answer needs `{{moves}}` or `{{path}}`");
            Self::Cost
        }
    }

    /// The kind of answer that `judge` asks of a problem whose function computes an answer of the kind `computed`.
    pub const fn of_computed(judge: &Judge, computed: Self) -> Self {
        match Self::of_rules(judge) {
            Self::YesNo => Self::YesNo,
            Self::Cost => computed,
            _ => panic!("a computed answer has no moves"),
        }
    }

    /// The kind of answer that `judge` asks of a problem with its own solver, whose answer type may be a bare number.
    pub const fn of_own_solver(judge: &Judge, has_moves: bool) -> Self {
        let (any_way, is_block) = (judge.takes_any_way, judge.has_block_answers);
        if judge.conventions.answers.is_set_text() {
            Self::YesNo
        } else if has_moves || any_way || is_block {
            Self::Walk { notation: Notation::Own { is_block }, any_way }
        } else {
            Self::Cost
        }
    }

    /// Whether an answer is a block of lines, which a blank line ends.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Walk { notation: Notation::Own { is_block: true }, .. })
    }

    /// The `length` of an answer in `--json`, to which a stopped search's lower bound refers: the moves of a walk,
    /// and else the first part of the score.
    pub fn length(self, solution: &Solution) -> usize {
        match self {
            Self::Walk { .. } => solution.moves,
            _ => solution.score.main_part() as usize,
        }
    }
}
