//! HDU 1813, "Escape from Tetris".
//!
//! A walker stands on an unknown free cell of a square board and follows a fixed list of commands.
//! A command into a blocked cell does nothing, and any free cell of the outer ring is a way out.
//! [`solve()`] finds the shortest list that works from every free cell; of those, the first in the
//! order east, north, south, west.
//!
//! To read the source, start with `plain.rs`: [`solve_plainly`] is a breadth-first search with a queue.
//! `solve/` searches the same sets on boards for which that would never end.
//!
//! ```
//! use escape::{Limits, parse, replay, solve};
//!
//! let board = parse("4\n1101\n0001\n1100\n1001\n")?.remove(0);
//! let word = solve(&board, &Limits::default()).solved().unwrap();
//! assert_eq!(word.to_string(), "east\nnorth");
//!
//! assert_eq!(replay(&board, &word), Ok(()));
//! let stuck = replay(&board, &"north".parse()?).unwrap_err();
//! assert_eq!(stuck.start, escape::Cell::new(1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
mod cli;
mod maze;
mod parse;
mod plain;
mod solve;
mod word;

use std::io::Read;

#[cfg(feature = "cli")]
pub use cli::Escape;
pub use maze::{Board, Stuck, replay};
pub use plain::solve_plainly;
pub use solve::solve;
pub use wayout_core::{
    Cell, Direction, Grid, InvalidMaze, Limits, NoWayOut, Outcome, Progress, Size,
};
use wayout_input::Input;
pub use wayout_input::{Cases, ErrorKind, InputError, Note};
pub use word::{ParseWordError, Word};

/// For the workspace's own tests. It is not part of the API, and may change in any release.
pub mod internals {
    pub use crate::solve::{Arity, Event, Tuning, solve_tuned};
}

/// Reads every board of `text`, in any form that the command takes.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Board>, InputError> {
    read(text.as_ref()).collect()
}

/// Reads boards from a stream, each when it is asked for. The iterator also hands over the notes on
/// what the reader guessed.
///
/// ```
/// let mut boards = escape::read("2\n.#\n..\n".as_bytes()); // or a `File`, or `io::stdin()`
/// assert_eq!(boards.next().unwrap()?.to_string(), "2\n01\n00\n");
/// assert_eq!(boards.take_notes()[0].message, "read `.` as free and `#` as blocked");
/// # Ok::<(), escape::InputError>(())
/// ```
pub fn read<'a>(source: impl Read + Send + 'a) -> Cases<'a, Board> {
    Cases::new(Input::new("input", source), parse::reader(maze::Alphabet::HDU))
}
