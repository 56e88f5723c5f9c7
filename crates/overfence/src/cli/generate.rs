//! Families of mazes, and shrinking.

use itertools::Itertools;
use wayout_core::{Cell, Cut, Direction, Flood, Grid, Random, Size, Walls, carve};
use wayout_harness::Family;

use crate::Maze;

pub const FAMILIES: &[Family<Maze>] = &[
    Family::new("smallest", "one or two cells: the step out counts", carved).smallest(),
    Family::new("carved", "one path between any two cells: the nearer of two gaps", carved),
    Family::new("loops", "a tenth of the fences removed: searches that assume a tree", loops),
    Family::new("open", "no inner fence: ties, and queues that take a cell twice", open),
    Family::new(
        "gaps-at-one-cell",
        "both gaps open from one cell: exits counted by cell",
        gaps_at_one_cell,
    ),
    Family::new(
        "longest-corridor",
        "one corridor through every cell: small counters, deep recursion",
        corridor,
    ),
    Family::new("largest", "the largest size: small arrays", loops).largest(),
];

fn with_gaps(mut walls: Grid<Walls>, gaps: impl IntoIterator<Item = (Cell, Direction)>) -> Maze {
    for (cell, side) in gaps {
        walls.set_wall(cell, side, false);
    }
    Maze::from_walls(&walls)
}

fn with_any_gaps(random: &mut Random, walls: Grid<Walls>) -> Maze {
    let gaps = random.sample(walls.size().border(), 2);
    with_gaps(walls, gaps)
}

/// Opens the inner edges that `is_opened` picks.
fn opened(
    mut walls: Grid<Walls>,
    mut is_opened: impl FnMut(Cell, Direction) -> bool,
) -> Grid<Walls> {
    for (cell, side) in walls.size().inner_edges().filter(|&(cell, side)| is_opened(cell, side)) {
        walls.set_wall(cell, side, false);
    }
    walls
}

fn carved(random: &mut Random, size: Size) -> Maze {
    let walls = carve(random, size);
    with_any_gaps(random, walls)
}

fn loops(random: &mut Random, size: Size) -> Maze {
    let walls = opened(carve(random, size), |_, _| random.chance(10));
    with_any_gaps(random, walls)
}

fn open(random: &mut Random, size: Size) -> Maze {
    with_any_gaps(random, opened(Grid::filled(size, Walls::ALL), |_, _| true))
}

fn gaps_at_one_cell(random: &mut Random, size: Size) -> Maze {
    let (row, upright) = random.pick(&[(0, Direction::North), (size.rows - 1, Direction::South)]);
    let (column, level) = random.pick(&[(0, Direction::West), (size.columns - 1, Direction::East)]);
    with_gaps(carve(random, size), [upright, level].map(|side| (Cell::new(row, column), side)))
}

/// Rows joined at alternate ends, with both gaps at the first cell or one at each end.
fn corridor(random: &mut Random, size: Size) -> Maze {
    let end_of =
        |row: usize| Cell::new(row, if row.is_multiple_of(2) { size.columns - 1 } else { 0 });
    let walls = opened(Grid::filled(size, Walls::ALL), |cell, side| {
        side == Direction::East || cell == end_of(cell.row)
    });
    let second = random
        .pick(&[(Cell::new(0, 0), Direction::West), (end_of(size.rows - 1), Direction::South)]);
    with_gaps(walls, [(Cell::new(0, 0), Direction::North), second])
}

/// The maze with a fence put up or taken down, or with a gap moved.
pub fn change(maze: &Maze, random: &mut Random) -> Maze {
    let (mut walls, size) = (maze.to_walls(), maze.size());
    let (cell, side) = (random.cell(size), random.pick(&Direction::ALL));
    if size.step(cell, side).is_none() {
        for (gap, side) in random.sample(maze.gaps(), 1) {
            walls.set_wall(gap, side, true);
        }
    }
    walls.set_wall(cell, side, !walls[cell].has(side));
    Maze::from_walls(&walls)
}

/// Simpler mazes: first with some rows or columns fewer, then with inner fences taken out.
pub fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
    let walls = maze.to_walls();
    let fences = walls.inner_walls().collect_vec();
    let smaller = Cut::all(maze.size()).map({
        let walls = walls.clone();
        move |cut| repaired(&walls, &cut)
    });
    smaller.chain(
        Cut::runs(fences.len(), fences.len())
            .map(move |run| with_gaps(walls.clone(), fences[run].iter().copied())),
    )
}

/// What `cut` leaves of a maze, made to keep the judge's constraints again.
fn repaired(whole: &Grid<Walls>, cut: &Cut) -> Maze {
    let mut walls = whole.without(cut);
    let size = walls.size();
    for (cell, side) in size.inner_edges() {
        walls.set_wall(cell, side, walls[cell].has(side));
    }
    // Gaps that survive come first; then corridors that were cut open; then any edge.
    let survivors = whole.gaps().filter_map(|(cell, side)| Some((cut.moved(cell)?, side)));
    let gaps = survivors.chain(walls.gaps()).chain(size.border()).unique().take(2).collect_vec();
    for (cell, side) in size.border() {
        walls.set_wall(cell, side, !gaps.contains(&(cell, side)));
    }
    loop {
        let step = |cell: Cell, side| size.step(cell, side).filter(|_| !walls[cell].has(side));
        let flood = Flood::new(size, Direction::ALL, gaps.iter().map(|gap| gap.0), step);
        let is_reached = |cell| flood.distance(cell).is_some();
        match size
            .inner_edges()
            .find(|&(cell, side)| Some(is_reached(cell)) != size.step(cell, side).map(is_reached))
        {
            Some((cell, side)) => walls.set_wall(cell, side, false),
            None => return Maze::from_walls(&walls),
        }
    }
}
