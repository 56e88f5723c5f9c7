//! From the top left to the bottom right, where the cells' numbers are tolls or times.

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules, Ties};

/// Entering a cell costs its number, and a 4 costs two billion.
pub const PLAIN: u8 = 0;
/// A 4 is a door that opens every third minute. The state should have the minute, and has not.
pub const DOOR: u8 = 1;
/// Three times a cell's number is the time at which it opens, and the walker waits for that.
pub const WAIT: u8 = 2;
/// A king may take at most 100 steps, which only the larger of his mazes can need.
pub const KING: u8 = 3;

const GRID: GridFormat = GridFormat::square(1..=500).numbers(0..=4).wall_number(9);
const SMALL_GRID: GridFormat = GridFormat::square(1..=20).numbers(0..=0).wall_number(9);

fn is_last(maze: &GridMaze, cell: Cell) -> bool {
    maze.size().index(cell) + 1 == maze.size().area()
}

pub struct Tolls<const TWIST: u8>(GridMaze);

impl<const TWIST: u8> Rules for Tolls<TWIST> {
    const NAME: &str = "tolls";
    const ABOUT: &str = "";
    const GRID: GridFormat = if TWIST == KING { SMALL_GRID } else { GRID };
    const JUDGE: Judge = Judge::of(&Self::GRID)
        .with_answers("{cost} by {moves}.")
        .with_no_way_out("No way")
        .with_ties(Ties::First);
    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn moves(&self, &from: &Cell, spent: u32, moves: &mut Moves<Self>) {
        if TWIST == KING {
            for offset in Direction::EIGHT.into_iter().filter(|_| spent < 100) {
                self.0
                    .step(from, offset)
                    .into_iter()
                    .for_each(|to| moves.add(offset.letter(), to, 1));
            }
            return;
        }
        for direction in Direction::ALL {
            let Some(next) = self.0.step(from, direction) else { continue };
            let toll = match (TWIST, self.0.number(next) as u32) {
                (DOOR, 4) if spent % 3 != 2 => continue,
                (DOOR, _) => 1,
                (WAIT, opens) => (3 * opens).max(spent + 1) - spent,
                (_, 4) => 2_000_000_000,
                (_, toll) => toll,
            };
            moves.add(direction.letter(), next, toll);
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        is_last(&self.0, at)
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }
}

/// The door again, with the minute in the state. A 3 is a clock with a million minutes.
pub struct Clock(GridMaze);

impl Rules for Clock {
    const NAME: &str = "clock";
    const ABOUT: &str = "";
    const GRID: GridFormat = GRID;
    const JUDGE: Judge = Judge::of(&GRID).with_answers("{cost}\n{moves}").with_no_way_out("0");
    /// The vector is there to be counted as memory.
    type State = (Cell, Vec<u32>);
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Self::State {
        (Cell::new(0, 0), vec![0; 100])
    }

    fn moves(&self, (from, _): &Self::State, spent: u32, moves: &mut Moves<Self>) {
        let period = if self.0.number(Cell::new(0, 0)) == 3 { 3_000_000 } else { 3 };
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(*from, direction)
                && (self.0.number(next) != 4 || spent % 3 == 2)
            {
                moves.add(direction.letter(), (next, vec![(spent + 1) % period; 100]), 1);
            }
        }
    }

    fn is_goal(&self, (at, _): &Self::State) -> bool {
        is_last(&self.0, *at)
    }

    fn walker(&self, at: &Self::State) -> Option<Cell> {
        Some(at.0)
    }
}
