//! Random mazes of any format.
//!
//! This is frozen: users keep seeds in place of files, so each terrain must draw the same random
//! numbers for good. A new kind of maze is a new [`Terrain`], and a new part of a format may draw
//! numbers only where it is declared.

use itertools::Itertools;
use wayout_core::{Cell, Direction, Grid, Random, Size, carve};

use crate::{
    GridFormat, GridMaze,
    format::{Item, Role},
};

/// A maze has at most this many of the marks that it may do without, unless it is crowded.
const FEW_MARKS: usize = 16;
/// Such marks take at most one cell in this many.
const CELLS_PER_MARK: usize = 4;

/// The ground of a random maze. In a format with no walls, the greatest number or the last kind of
/// floor stands in for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terrain {
    /// The plainest floor everywhere.
    Open,
    /// Any floor, and up to two cells in five are walls.
    Scattered,
    /// Few walls, and many marks.
    Crowded,
    /// A carved maze with a few loops.
    Corridors,
    /// One corridor to and fro through all rows, with the marks near its ends.
    Snake,
}

impl GridFormat {
    /// A random maze.
    ///
    /// # Panics
    /// If `size` has fewer than [`GridFormat::least_cells`].
    pub fn random(&'static self, random: &mut Random, size: Size, terrain: Terrain) -> GridMaze {
        assert!(size.area() >= self.least_cells(), "{size} has no room for the marks");
        let is_wall = if self.has_border && size.columns > 2 && size.rows > 2 {
            let inside = walls(random, Size::new(size.columns - 2, size.rows - 2), terrain);
            Grid::from_fn(size, |cell| {
                size.is_on_ring(cell) || inside[Cell::new(cell.row - 1, cell.column - 1)]
            })
        } else {
            walls(random, size, terrain)
        };
        let wall_kinds = self.wall_kinds();
        let is_plain = matches!(terrain, Terrain::Open | Terrain::Snake);
        let mut cells = Grid::from_fn(size, |cell| match (is_wall[cell], is_plain) {
            (true, _) => random.pick(&wall_kinds),
            (false, true) => self.plainest(),
            (false, false) => self.any_floor(random),
        });

        let mut places = Places::new(random, &is_wall, terrain);
        for mark in self.required() {
            cells[places.next(random)] = mark;
        }
        let (mut given, mut given_cells) = (Vec::new(), Vec::new());
        for item in self.items() {
            match item {
                Item::Number { least, most, .. } => {
                    given.push(header_number(random, size, least, most));
                }
                Item::Cell { .. } if places.are_used_up() => given_cells.push(random.cell(size)),
                Item::Cell { .. } => {
                    let cell = places.next(random);
                    cells[cell] = self.any_floor(random);
                    given_cells.push(cell);
                }
                Item::Word { choices, .. } => given.push(random.below(choices.len()) as u32),
                Item::LineEnd | Item::Grid => {}
            }
        }
        for mark in self.further_marks(random, size, terrain) {
            if !places.are_used_up() {
                cells[places.anywhere()] = mark;
            }
        }
        let mut maze = GridMaze { format: self, given, given_cells, cells };
        maze.keep_promises(random);
        maze
    }

    /// The marks past those that every maze has.
    fn further_marks(&self, random: &mut Random, size: Size, terrain: Terrain) -> Vec<i32> {
        let room = size.area().div_ceil(CELLS_PER_MARK);
        let count = if terrain == Terrain::Crowded {
            room
        } else {
            // Two draws favour few marks, which leave the longer answers.
            let most = random.below(room.min(FEW_MARKS) + 1);
            random.below(most + 1)
        };
        let repeatable = self.symbols(&[Role::AtLeastOne]);
        let mut marks = Vec::new();
        let longest = self.partner_places();
        while marks.len() < count && longest + repeatable.len() > 0 {
            let choice = random.below(longest + repeatable.len());
            if choice >= longest {
                marks.push(repeatable[choice - longest]);
            }
            marks.extend(self.partners(choice));
        }
        marks
    }
}

/// An end of the range, or more often a number like the length of a walk, where it matters most.
fn header_number(random: &mut Random, size: Size, least: u32, most: u32) -> u32 {
    let walk = 2 * (size.columns + size.rows);
    match random.below(8) {
        0 => least,
        1 | 2 => most,
        _ => least + random.below(walk.min((most - least) as usize) + 1) as u32,
    }
}

fn walls(random: &mut Random, size: Size, terrain: Terrain) -> Grid<bool> {
    match terrain {
        Terrain::Open => Grid::filled(size, false),
        Terrain::Crowded => Grid::from_fn(size, |_| random.chance(10)),
        Terrain::Scattered => {
            let percent = 10 + random.below(31);
            Grid::from_fn(size, |_| random.chance(percent))
        }
        Terrain::Corridors => {
            let rooms = carve(random, Size::new(size.columns.div_ceil(2), size.rows.div_ceil(2)));
            Grid::from_fn(size, |cell| {
                let room = rooms[Cell::new(cell.row / 2, cell.column / 2)];
                let is_solid = match (cell.row % 2, cell.column % 2) {
                    (0, 0) => false,
                    (0, _) => room.has(Direction::East),
                    (_, 0) => room.has(Direction::South),
                    _ => true,
                };
                is_solid && !random.chance(8)
            })
        }
        Terrain::Snake => Grid::from_fn(size, |cell| {
            let turn = if cell.row % 4 == 1 { size.columns - 1 } else { 0 };
            cell.row % 2 == 1 && cell.column != turn
        }),
    }
}

/// Cells for marks, each used once: those without a wall first.
struct Places {
    /// In random order, and taken from the end.
    free: Vec<Cell>,
    walled: Vec<Cell>,
    favours_the_ends: bool,
    last_was_early: bool,
}

impl Places {
    fn new(random: &mut Random, is_wall: &Grid<bool>, terrain: Terrain) -> Self {
        let (walled, free): (Vec<_>, Vec<_>) =
            is_wall.size().cells().partition(|&cell| is_wall[cell]);
        Self {
            free: random.sample(free, usize::MAX),
            walled,
            favours_the_ends: terrain == Terrain::Snake,
            last_was_early: random.chance(50),
        }
    }

    fn are_used_up(&self) -> bool {
        self.free.is_empty() && self.walled.is_empty()
    }

    fn anywhere(&mut self) -> Cell {
        self.free.pop().or_else(|| self.walled.pop()).expect("a cell is left")
    }

    /// In a snake, a cell near the top and one near the bottom in turn.
    fn next(&mut self, random: &mut Random) -> Cell {
        if !self.favours_the_ends || self.free.is_empty() || random.chance(20) {
            return self.anywhere();
        }
        self.last_was_early = !self.last_was_early;
        let rows = self.free.iter().map(|cell| cell.row);
        let place = if self.last_was_early { rows.position_min() } else { rows.position_max() };
        self.free.swap_remove(place.unwrap_or(0))
    }
}
