//! From the top left to the bottom right, where the cells' numbers are tolls or times.

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules, Schedule, Ties};

/// Entering a cell costs its number, and a 4 costs two billion.
pub const PLAIN: u8 = 0;
/// A ferry to a cell leaves at each multiple of its number, up to minute 6. A 1 floods at minute 3.
pub const FERRY: u8 = 1;
/// Three times a cell's number is the time from which the walker may be there. All moves from a 4 have one letter.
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
        .with_answers(if TWIST == FERRY { "{path}" } else { "{cost} by {moves}." })
        .with_no_way_out("No way")
        .with_ties(Ties::First);
    type State = Cell;
    type Cost = u32;
    const UNITS: &[&str] = &[if TWIST == FERRY { "minute" } else { "step" }];

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        if TWIST == KING {
            for offset in Direction::EIGHT {
                if let Some(next) = self.0.step(from, offset) {
                    moves.add(offset.letter(), next, 1);
                }
            }
            return;
        }
        for direction in Direction::ALL {
            let Some(next) = self.0.step(from, direction) else { continue };
            let (letter, number) = (direction.letter(), self.0.number(next) as u32);
            match TWIST {
                FERRY => {
                    moves.add_scheduled(
                        letter,
                        next,
                        1,
                        Schedule::starting(0).every(number).until(6),
                    );
                }
                WAIT if self.0.number(from) == 4 => moves.add('x', next, 1),
                WAIT => {
                    let schedule = Schedule::starting((3 * number).saturating_sub(1));
                    moves.add_scheduled(letter, next, 1, schedule);
                }
                _ if number == 4 => moves.add(letter, next, 2_000_000_000),
                _ => moves.add(letter, next, number),
            }
        }
    }

    fn deadline(&self, &at: &Cell) -> Option<u32> {
        match TWIST {
            KING => Some(101),
            FERRY if self.0.number(at) == 1 => Some(3),
            _ => None,
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        is_last(&self.0, at)
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn path_text(&self, _: Option<&Cell>, to: &Cell, minute: u32) -> String {
        format!("{},{} at {minute}\n", to.row, to.column)
    }
}

/// A 4 is a door that opens every third minute, and the walker cannot wait, so the minute is in the state.
/// A 3 at the start makes the clock one of three million minutes.
pub struct Clock(GridMaze);

impl Rules for Clock {
    const NAME: &str = "clock";
    const ABOUT: &str = "";
    const GRID: GridFormat = GRID;
    const JUDGE: Judge = Judge::of(&GRID).with_answers("{cost}\n{moves}").with_no_way_out("0");
    /// The vectors are there to be counted as memory. They take six times as much as their hash shows.
    type State = (Cell, u32, Vec<Vec<u8>>);
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self(maze)
    }

    fn start(&self) -> Self::State {
        (Cell::new(0, 0), 0, vec![vec![0]; 8])
    }

    fn moves(&self, (from, minute, ballast): &Self::State, moves: &mut Moves<Self>) {
        let period = if self.0.number(Cell::new(0, 0)) == 3 { 3_000_000 } else { 3 };
        for direction in Direction::ALL {
            if let Some(next) = self.0.step(*from, direction)
                && (self.0.number(next) != 4 || minute % 3 == 2)
            {
                moves.add(direction.letter(), (next, (minute + 1) % period, ballast.clone()), 1);
            }
        }
    }

    fn is_goal(&self, (at, ..): &Self::State) -> bool {
        is_last(&self.0, *at)
    }

    fn walker(&self, at: &Self::State) -> Option<Cell> {
        Some(at.0)
    }
}
