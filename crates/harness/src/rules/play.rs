//! Playing moves under the rules.

use itertools::Itertools;

use super::{Cost, Move, Moves, Rules};
use crate::system::brief;

/// A state on a walk, and what has been spent to get there.
pub struct Position<R: Rules> {
    pub state: R::State,
    pub spent: R::Cost,
}

/// Legal moves from the start.
pub struct Walk<R: Rules> {
    pub letters: Vec<char>,
    /// One more than there are letters.
    pub positions: Vec<Position<R>>,
}

/// A walk from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub cost: Vec<u64>,
    pub letters: String,
}

/// Why moves are no answer. Steps are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Misstep {
    #[error("step {step}, `{}`, is not possible {place}; {choice}", brief(&letter.to_string(), 1))]
    Illegal {
        step: usize,
        letter: char,
        place: String,
        choice: String,
    },
    #[error("the moves end {place}, short of the goal")]
    Unfinished { place: String },
    #[error("the goal is reached after step {0}, but the moves go on")]
    GoesOn(usize),
    #[error("the moves cost far more than the best")]
    TooCostly,
}

impl<R: Rules> Walk<R> {
    pub fn new(rules: &R) -> Self {
        let start = Position {
            state: rules.start(),
            spent: rules.start_cost(),
        };
        Self {
            letters: Vec::new(),
            positions: vec![start],
        }
    }

    pub fn end(&self) -> &Position<R> {
        &self.positions[self.letters.len()]
    }

    pub fn take(&mut self, step: Move<R>) -> Result<(), Misstep> {
        let spent = self
            .end()
            .spent
            .checked_plus(step.cost)
            .ok_or(Misstep::TooCostly)?;
        self.letters.push(step.letter);
        self.positions.push(Position {
            state: step.to,
            spent,
        });
        Ok(())
    }

    /// Plays `letters` up to the first misstep.
    pub fn play(&mut self, rules: &R, letters: impl Iterator<Item = char>) -> Result<(), Misstep> {
        let mut moves = Moves::new();
        for letter in letters {
            let Position { state, spent } = self.end();
            if rules.is_goal(state) {
                return Err(Misstep::GoesOn(self.letters.len()));
            }
            let Some(step) = moves
                .list(rules, state, *spent)
                .find(|step| step.letter == letter)
            else {
                let possible = moves
                    .list(rules, state, *spent)
                    .map(|step| step.letter)
                    .join("`, `");
                let choice = if possible.is_empty() {
                    "there is no move".to_owned()
                } else {
                    format!("the moves there are `{possible}`")
                };
                let (step, place) = (self.letters.len() + 1, place(rules, state));
                return Err(Misstep::Illegal {
                    step,
                    letter,
                    place,
                    choice,
                });
            };
            self.take(step)?;
        }
        if rules.is_goal(&self.end().state) {
            Ok(())
        } else {
            Err(Misstep::Unfinished {
                place: place(rules, &self.end().state),
            })
        }
    }
}

/// Where the walker is, for a message.
pub fn place<R: Rules>(rules: &R, state: &R::State) -> String {
    match rules.walker(state) {
        Some(cell) => format!("at {cell}"),
        None => "outside the maze".to_owned(),
    }
}
