//! A list of commands.

use std::{fmt, ops::Deref, str::FromStr};

use itertools::Itertools;
use wayout_core::Direction;

/// The order that breaks ties, which is the alphabetical order of the names.
pub const ORDER: [Direction; 4] =
    [Direction::East, Direction::North, Direction::South, Direction::West];

/// A list of commands, written one name a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word(Vec<Direction>);

impl Deref for Word {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl FromIterator<Direction> for Word {
    fn from_iter<I: IntoIterator<Item = Direction>>(commands: I) -> Self {
        Self(commands.into_iter().collect())
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().format("\n").fmt(f)
    }
}

/// A line of a [`Word`] that is not a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("command {number} is {found:?}; each line must be one of east, north, south and west")]
pub struct ParseWordError {
    number: usize,
    found: String,
}

impl FromStr for Word {
    type Err = ParseWordError;

    fn from_str(text: &str) -> Result<Self, ParseWordError> {
        let named = |(line, number): (&str, _)| {
            let command = ORDER.into_iter().find(|command| command.name() == line);
            command.ok_or_else(|| ParseWordError { number, found: line.chars().take(40).collect() })
        };
        text.lines().zip(1..).map(named).collect()
    }
}
