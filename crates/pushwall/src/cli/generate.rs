//! Families of mazes, and shrinking.

use std::iter;

use itertools::Itertools;
use wayout_core::{Cell, Cut, Direction, Grid, Limits, Random, Route, Size, Walls};
use wayout_harness::Family;

use crate::{Maze, solve};

pub const FAMILIES: &[Family<Maze>] = &[
    Family::new("start-at-gap", "the start has a gap: the step out counts", start_at_gap),
    Family::new("ties", "few walls and several gaps: many shortest paths", |random, size| {
        scattered(random, size, 15, 4)
    }),
    Family::new(
        "few-gaps",
        "half the walls and one gap: pushes, and doubled walls",
        |random, size| scattered(random, size, 50, 1),
    ),
    Family::new("push-closes-exit", "the obvious push puts a wall on the gap", push_closes_exit),
    Family::new(
        "dense",
        "two walls in three: earlier pushes matter, and large mazes are hardest",
        dense,
    ),
    Family::new("long-answer", "the longest of many: short buffers and depth limits", long_answer),
    Family::new("longest-corridor", "one path through nearly every cell", corridor),
];

/// A maze with walls on `percent` of the inner edges, and a closed border but for `gaps`. The maze may have no answer.
fn attempt(random: &mut Random, size: Size, percent: usize, gaps: usize) -> Maze {
    let mut walls = Grid::filled(size, Walls::ALL);
    for (cell, side) in size.inner_edges() {
        walls.set_wall(cell, side, random.chance(percent));
    }
    for (cell, side) in random.sample(size.border(), gaps) {
        walls.set_wall(cell, side, false);
    }
    // In a large maze a start near the border would make most of it irrelevant.
    let start = if size.area() > 1000 {
        Cell::new(size.rows / 2, size.columns / 2)
    } else {
        random.cell(size)
    };
    Maze { walls, start }
}

/// The first maze from `make` that has an answer, with that answer.
fn solvable(mut make: impl FnMut() -> Maze) -> (Maze, Route) {
    loop {
        let maze = make();
        if let Some(path) = solve(&maze, &Limits::default()).solved() {
            return (maze, path);
        }
    }
}

fn scattered(random: &mut Random, size: Size, percent: usize, gaps: usize) -> Maze {
    solvable(|| attempt(random, size, percent, gaps)).0
}

fn dense(random: &mut Random, size: Size) -> Maze {
    // A single row or column this dense would almost never have an answer.
    let percent =
        if size.columns.min(size.rows) * 2 < size.columns.max(size.rows) { 30 } else { 66 };
    scattered(random, size, percent, 2 + (size.columns + size.rows) / 20)
}

fn start_at_gap(random: &mut Random, size: Size) -> Maze {
    let mut maze = attempt(random, size, 50, 2);
    maze.start = random.pick(&maze.walls.gaps().collect_vec()).0;
    maze
}

fn long_answer(random: &mut Random, size: Size) -> Maze {
    let first = solvable(|| attempt(random, size, 55, 1));
    let others =
        iter::repeat_with(|| solvable(|| attempt(random, size, 55, 1))).take(500 / size.area());
    others.fold(first, |best, next| if next.1.len() > best.1.len() { next } else { best }).0
}

/// A maze whose start is next to the cell with a gap, in line with the gap, with a wall between the two cells.
fn push_closes_exit(random: &mut Random, size: Size) -> Maze {
    let (maze, _) = solvable(|| {
        let mut maze = attempt(random, size, 35, 2);
        let (cell, side) = random.pick(&maze.walls.gaps().collect_vec());
        if let Some(behind) =
            size.step(cell, side.opposite()).filter(|_| size.columns.min(size.rows) > 1)
        {
            maze.walls.set_wall(behind, side, true);
            maze.start = behind;
        }
        maze
    });
    maze
}

/// A maze of rows that are joined at alternate ends. A wall between two rows has another behind it, so it cannot be
/// pushed.
fn corridor(_: &mut Random, size: Size) -> Maze {
    let mut walls = Grid::filled(size, Walls::ALL);
    let end_of = |row: usize| {
        if row.is_multiple_of(2) { size.columns - 1 } else { 0 }
    };
    for (cell, side) in size.inner_edges() {
        walls.set_wall(cell, side, side == Direction::South && cell.column != end_of(cell.row));
    }
    walls.set_wall(Cell::new(size.rows - 1, end_of(size.rows - 1)), Direction::South, false);
    Maze { walls, start: Cell::new(0, 0) }
}

/// The maze with another start, or with a wall or two put up or taken down.
pub fn change(maze: &Maze, random: &mut Random) -> Maze {
    let mut maze = maze.clone();
    if random.chance(10) {
        maze.start = random.cell(maze.size());
        return maze;
    }
    for _ in 0..=random.below(2) {
        let (cell, side) = (random.cell(maze.size()), random.pick(&Direction::ALL));
        let is_closed = maze.walls(cell).has(side);
        maze.walls.set_wall(cell, side, !is_closed);
    }
    maze
}

/// Simpler mazes: first with inner walls taken out, then with a gap closed.
pub fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
    let changed = |edges: &[(Cell, Direction)], closed| {
        let mut maze = maze.clone();
        for &(cell, side) in edges {
            maze.walls.set_wall(cell, side, closed);
        }
        maze
    };
    let inner = maze.walls.inner_walls().collect_vec();
    let opened = Cut::runs(inner.len(), inner.len()).map(move |run| changed(&inner[run], false));
    opened.chain(maze.walls.gaps().map(move |gap| changed(&[gap], true)))
}
