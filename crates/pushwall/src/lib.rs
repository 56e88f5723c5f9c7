//! UVa 10384, "The Wall Pushers".
//!
//! A walker in a maze may push a wall ahead to the far edge of the next cell, if that edge has no
//! wall and the wall is not part of the border. [`solve()`] finds the fewest steps that leave the
//! maze; of the shortest paths, the first in the order W, N, E, S.
//!
//! To read the source, start with `plain.rs`: [`solve_plainly`] is a breadth-first search with a queue.
//! `solve/` is the same search for millions of cells.
//!
//! ```
//! use pushwall::{JUDGE_SIZE, Limits, parse, replay, solve};
//!
//! let text = "2 3\n10 2 10 10 2 6\n3 12 11 14 9 4\n13 15 3 6 15 13\n14 11 12 9 14 11\n0 0\n";
//! let maze = parse(text, JUDGE_SIZE)?.remove(0);
//! let path = solve(&maze, &Limits::default()).solved().unwrap();
//! assert_eq!(path.to_string(), "NESESEENNWNWWWWW");
//!
//! let pushes = replay(&maze, &path)?;
//! assert_eq!(pushes[0].step, 1);
//! assert!(replay(&maze, &"WW".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
mod cli;
mod maze;
mod parse;
mod plain;
mod solve;
mod walk;

use std::io::Read;

#[cfg(feature = "cli")]
pub use cli::Pushwall;
pub use maze::{JUDGE_SIZE, Maze};
pub use plain::solve_plainly;
pub use solve::solve;
pub use walk::{Push, WalkError, replay};
pub use wayout_core::{
    Cell, Direction, Grid, InvalidMaze, Limits, NoWayOut, Outcome, Progress, Route, Size, Walls,
};
pub use wayout_input::{Cases, ErrorKind, InputError, Note};
use wayout_input::{Framing, Input};

/// Reads every maze of `text`, in any form that the command takes. All have the given size.
pub fn parse(text: impl AsRef<[u8]>, size: Size) -> Result<Vec<Maze>, InputError> {
    read(text.as_ref(), size).collect()
}

/// Reads mazes from a stream, each when it is asked for. The iterator also hands over the notes on
/// what the reader guessed.
///
/// ```
/// let text = "1 1\n11 6 12\n".as_bytes(); // or a `File`, or `io::stdin()`
/// let mut mazes = pushwall::read(text, pushwall::Size { columns: 3, rows: 1 });
/// assert_eq!(mazes.next().unwrap()?.start(), pushwall::Cell::new(0, 0));
/// assert_eq!(mazes.take_notes()[0].kind, "one-sided");
/// # Ok::<(), pushwall::InputError>(())
/// ```
pub fn read<'a>(source: impl Read + Send + 'a, size: Size) -> Cases<'a, Maze> {
    let input = Input::new("input", source).framed(Framing::Until(parse::TERMINATOR));
    Cases::new(input, parse::reader(size))
}
