//! USACO `maze1`, "Overfencing".
//!
//! A maze of posts and fences has gaps in its border. [`solve()`] finds the cell that is farthest
//! from a way out, and how many steps it needs, the step out included.
//!
//! To read the source, start with `plain.rs`: [`distances`] is a breadth-first search with a queue.
//! `solve/` is the same search for 10⁸ cells.
//!
//! ```
//! use overfence::{Cell, Sealed, parse, route_out, solve};
//!
//! let text = "3 1\n+ +-+-+\n      |\n+-+-+-+\n";
//! let maze = parse(text)?.remove(0);
//! let worst = solve(maze.clone(), Sealed::Refuse)?;
//! assert_eq!((worst.steps, worst.cell), (3, Cell::new(0, 2)));
//! assert_eq!(route_out(&maze, worst.cell).unwrap().to_string(), "WWW");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
#[cfg(feature = "cli")]
mod cli;
mod maze;
mod parse;
mod plain;
mod solve;
mod ways;

use std::io::Read;

#[cfg(feature = "cli")]
pub use cli::Overfence;
pub use maze::Maze;
pub use plain::distances;
pub use solve::{Sealed, Worst, solve};
pub use wayout_core::{Cell, Direction, Grid, InvalidMaze, NoWayOut, Route, Size, Steps, Walls};
use wayout_input::Input;
pub use wayout_input::{Cases, ErrorKind, InputError, Note};
pub use ways::route_out;

/// Reads every maze of `text`, in any form that the command takes.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Maze>, InputError> {
    read(text.as_ref()).collect()
}

/// Reads mazes from a stream, each when it is asked for. The iterator also hands over the notes on
/// what the reader guessed.
///
/// ```
/// let mut mazes = overfence::read("+ +\n| |\n+ +\n".as_bytes()); // or a `File`, or `io::stdin()`
/// assert_eq!(mazes.next().unwrap()?.size(), overfence::Size::square(1));
/// assert_eq!(mazes.take_notes()[0].message, "no header; the drawing is 1 by 1");
/// # Ok::<(), overfence::InputError>(())
/// ```
pub fn read<'a>(source: impl Read + Send + 'a) -> Cases<'a, Maze> {
    Cases::new(Input::new("input", source), parse::reader())
}
