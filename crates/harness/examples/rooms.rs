//! CSES Counting Rooms: an answer that is computed, and is no walk.

use std::process::ExitCode;

use wayout_core::{Direction, Grid};
use wayout_harness::{Compute, Computed, Frame, GridFormat, GridMaze, Judge};

struct Rooms;

/// For each cell of floor, the number of its room, from 1.
fn numbered(maze: &GridMaze) -> Grid<Option<u32>> {
    let mut rooms = Grid::filled(maze.size(), None);
    let mut count = 0;
    for first in maze.find_all('.') {
        if rooms[first].is_some() {
            continue;
        }
        count += 1;
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if rooms[cell].is_none() {
                rooms[cell] = Some(count);
                stack.extend(Direction::ALL.iter().filter_map(|&to| maze.step(cell, to)));
            }
        }
    }
    rooms
}

/// Spreads the least cell of each room from neighbour to neighbour, and counts the cells that keep their own.
fn count_slowly(maze: &GridMaze) -> u32 {
    let mut least = Grid::from_fn(maze.size(), |cell| cell);
    for _ in 0..maze.size().area() {
        for cell in maze.find_all('.') {
            for next in Direction::ALL.iter().filter_map(|&to| maze.step(cell, to)) {
                least[cell] = least[cell].min(least[next]);
            }
        }
    }
    maze.find_all('.').filter(|&cell| least[cell] == cell).count() as u32
}

impl Computed for Rooms {
    const NAME: &str = "rooms";
    const ABOUT: &str = "The number of rooms in a building (CSES Counting Rooms)";
    const TASK: &str = "\
A room is an area of floor whose cells are joined side to side, and not corner to corner.";
    const HELP: &str = "\
Input: one maze: ROWS COLUMNS, then the rows: `.` floor and `#` wall.
Output: the number of rooms.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(1..=1000, 1..=1000).floor(".").walls("#");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_one_case();

    type Answer = u32;
    const UNITS: &[&str] = &["room"];
    const BRUTE_FORCE: Option<Compute<u32>> = Some(|maze| Some(count_slowly(maze)));

    fn compute(maze: &GridMaze) -> Option<u32> {
        let last = numbered(maze).values().iter().copied().flatten().max();
        Some(last.unwrap_or(0))
    }

    fn draw(maze: &GridMaze, frame: &mut Frame) {
        let rooms = numbered(maze);
        for cell in maze.size().cells() {
            if let Some(room) = rooms[cell] {
                frame.region(cell, room, "room");
            }
        }
    }
}

fn main() -> ExitCode {
    Rooms::main()
}
