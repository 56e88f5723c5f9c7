//! HDU 1813, "Escape from Tetris".
//!
//! A walker stands on an unknown free cell of a square board and follows a fixed list of commands.
//! A command into a blocked cell does nothing, and any free cell of the outer ring is a way out.
//! [`solve()`] finds the shortest list that works from every free cell; of those, the first in the
//! order east, north, south, west.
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

mod draw;
mod generate;
mod maze;
mod parse;
mod solve;
mod word;

use std::fmt::Display;

pub use maze::{Board, Stuck, replay};
pub use solve::solve;
pub use wayout_core::{Cell, Direction, Limits, NoWayOut, Outcome, Progress, Size};
pub use wayout_harness::{ErrorKind, InputError};
use wayout_harness::{Family, Judge, Limit, Picture, Problem, Reader, Ties};
pub use word::{ParseWordError, Word};

/// Reads every board of `text`, in any form that the command takes.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Board>, InputError> {
    wayout_harness::parse(&Escape {}, text)
}

/// The problem, as the harness sees it.
#[derive(Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Escape {}

impl Problem for Escape {
    type Maze = Board;
    type Answer = Word;

    const NAME: &str = "escape";
    const ABOUT: &str =
        "The shortest list of commands that leads out from every free cell (HDU 1813)";
    const FORMAT: &str = "\
Input: boards until the end of the file. A board is N (1 to 256), then N rows of 0 (free) and
1 (blocked). Any free cell of the outer ring is a way out.
Output: one command a line, and a blank line between boards. Of the shortest lists, the first in
alphabetical order.

Example:
  4         gives   east
  1101              north
  0001
  1100
  1001";
    const JUDGE: Judge = Judge::squares_up_to(8).with_block_answers().with_ties(Ties::First);
    const MAX_SIZE: Size = Size::new(256, 256);
    const FAMILIES: &[Family<Board>] = generate::FAMILIES;
    const LIMITS: &[Limit] = &[Limit::Time, Limit::Memory];
    const QUICK_CELLS: usize = 6 * 6;

    fn reader(&self) -> impl Reader<Board> {
        parse::reader()
    }

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn solve(&self, board: Board, limits: &Limits) -> Outcome<Word> {
        solve(&board, limits)
    }

    fn replay(&self, board: &Board, word: &Word) -> Result<(), impl Display> {
        replay(board, word)
    }

    fn shrink(board: &Board) -> impl Iterator<Item = Board> {
        generate::shrink(board)
    }

    fn draw(&self, board: &Board, word: Option<&Word>) -> Option<Picture> {
        Some(draw::draw(board, word))
    }
}
