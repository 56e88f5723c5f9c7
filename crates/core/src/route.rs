//! An answer that is a list of steps, and its form as text.

use std::{fmt, ops::Deref, str::FromStr};

use crate::Direction;

/// A list of moves, written as letters: `NESW`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(Vec<Direction>);

impl Route {
    /// The moves that undo this route.
    pub fn reversed(&self) -> Self {
        self.iter().rev().map(|direction| direction.opposite()).collect()
    }
}

impl Deref for Route {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl FromIterator<Direction> for Route {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The letters are written many at a time, as a call for each letter slows a batch of small mazes.
        let mut letters = [0; 64];
        for moves in self.chunks(letters.len()) {
            for (letter, direction) in letters.iter_mut().zip(moves) {
                *letter = direction.letter() as u8;
            }
            f.write_str(str::from_utf8(&letters[..moves.len()]).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

/// A character of a [`Route`] that names no direction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} is {found:?}, not one of W, N, E and S")]
pub struct ParseRouteError {
    step: usize,
    found: char,
}

impl FromStr for Route {
    type Err = ParseRouteError;

    fn from_str(text: &str) -> Result<Self, ParseRouteError> {
        let named = |(found, step)| {
            let direction = Direction::ALL.into_iter().find(|d| d.letter() == found);
            direction.ok_or(ParseRouteError { step, found })
        };
        text.chars().zip(1..).map(named).collect()
    }
}
