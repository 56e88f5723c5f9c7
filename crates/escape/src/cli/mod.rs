//! The command line: what the harness needs to know of the problem.

mod draw;
mod generate;

use std::{
    cmp::Ordering,
    fmt::{self, Display},
};

use wayout_core::{Limits, NoWayOut, Outcome, Random, Size};
use wayout_harness::{
    Answer, Family, Judge, Limit, Note, Picture, Problem, ProblemExtras, Reader, Ties, Value,
};
use wayout_input::Framing;

use crate::{
    Board, Word,
    maze::{Alphabet, MAX_SIZE},
    parse, replay, solve, solve_plainly,
};

const EXAMPLE: &str = "\
Example, where N may be up to 256:
  4         gives   east
  1101              north
  0001
  1100
  1001";

/// The problem, as the harness sees it.
#[derive(Debug, Default, clap::Args)]
#[command(after_help = EXAMPLE)]
#[non_exhaustive]
pub struct Escape {
    /// The judge whose format and tie rule apply [default: hdu1813, unless the input is UVa's]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Boards of 0 and 1 until the end; only the first shortest list is right
    Hdu1813,
    /// The count, then a blank line before each board of . and O; any shortest list is right
    Uva851,
}

const UVA_851: Judge =
    Judge::squares_up_to(8).with_count_first().with_blank_before_cases().with_block_answers();

const UVA_851_FORMAT: &str = "\
Input: the number of boards, then a blank line before each. A board is N, then N rows of `.` (free)
and `O` (blocked).
Output: for each board any shortest list, with one of `east`, `north`, `south` and `west` a line.
A blank line separates each list from the next, even if it is empty.";

impl Escape {
    fn alphabet(&self) -> Alphabet {
        if self.format == Some(Format::Uva851) { Alphabet::UVA } else { Alphabet::HDU }
    }
}

impl Problem for Escape {
    type Maze = Board;
    type Answer = Word;

    const NAME: &str = "escape";
    const ABOUT: &str =
        "The shortest list of commands that leads out from every free cell (HDU 1813)";
    const TASK: &str = "\
A walker stands on an unknown free cell of a square board, and follows a fixed list of commands.
Each is one step east, north, south or west, where north is up. A command into a blocked cell does
nothing. A walker who reaches a free cell of the outer ring is out, and stays out.";
    const FORMAT: &str = "\
Input: boards until the end of the file. A board is N, then N rows of `0` (free) and `1` (blocked).
Output: for each board its list, with one of `east`, `north`, `south` and `west` a line. A blank line
separates each list from the next, even if it is empty. Of several shortest lists, print the first in
alphabetical order.";
    const JUDGE: Judge = Judge::squares_up_to(8).with_block_answers().with_ties(Ties::First);
    const MAX_SIZE: Size = MAX_SIZE;
    const FAMILIES: &[Family<Board>] = generate::FAMILIES;
    const LIMITS: &[Limit] = &[Limit::Time, Limit::Memory];
    const QUICK_CELLS: usize = 6 * 6;

    fn reader(&self) -> impl Reader<Board> {
        parse::reader(self.alphabet())
    }

    fn judge(&self) -> Judge {
        if self.format == Some(Format::Uva851) { UVA_851 } else { Self::JUDGE }
    }

    fn tie_order(first: &Word, second: &Word) -> Option<Ordering> {
        Some(first.iter().map(|it| it.name()).cmp(second.iter().map(|it| it.name())))
    }

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn solve(&self, board: Board, limits: &Limits) -> Outcome<Word> {
        solve(&board, limits)
    }

    fn cross_check(&self, board: &Board) -> Result<(), String> {
        let plain = solve_plainly(board);
        if solve(board, &Limits::default()).solved() == plain {
            return Ok(());
        }
        Err(format!("the plain search finds another answer: {plain:?}"))
    }

    fn replay(&self, board: &Board, word: &Word) -> Result<(), impl Display> {
        replay(board, word)
    }

    fn change(board: &Board, random: &mut Random) -> Option<Board> {
        Some(generate::change(board, random))
    }

    fn shrink(board: &Board) -> impl Iterator<Item = Board> {
        generate::shrink(board)
    }

    fn draw(&self, board: &Board, word: Option<&Word>) -> Option<Picture> {
        Some(draw::draw(board, word))
    }
}

impl ProblemExtras for Escape {
    fn format(&self) -> &'static str {
        if self.format == Some(Format::Uva851) { UVA_851_FORMAT } else { Self::FORMAT }
    }

    fn no_way_out(&self, board: Board) -> Option<NoWayOut> {
        board.check_way_out(&board.flood()).err()
    }

    fn ties(&self, notes: &[Note]) -> Option<Ties> {
        let has_count = notes.iter().any(|note| note.framing == Some(Framing::CountFirst));
        (has_count && self.format.is_none()).then_some(Ties::Any)
    }

    fn write_maze(&self, board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        board.write(self.alphabet(), f)
    }
}

impl Answer for Word {
    fn length(&self) -> usize {
        self.len()
    }

    fn to_json(&self) -> Value {
        self.iter().map(|command| command.name()).collect()
    }
}
