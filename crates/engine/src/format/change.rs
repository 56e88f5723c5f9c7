//! Random changes to a maze, for repairing it and for hill climbing.
//!
//! None takes away a mark that the format requires, and each ends by keeping the declared constraints.

use itertools::Itertools;
use wayout_core::{Cell, Direction, Flood, Grid, Random, Size, carve};

use crate::format::{GridMaze, declaration::Role, generate::random_number};

/// How many cells are tried at random for one that suits, before it is found another way.
pub(super) const GUESSES: usize = 30;

#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Another cell, mark or number somewhere.
    Small,
    /// A change that may remove the violations at the `blamed` cells. Each `turn` tries another kind of change.
    Repair { turn: usize, blamed: &'a [Cell] },
    /// A passage is dug, so that there may be a way out.
    Dig,
    /// Walls are put up, so that there may be no way out.
    Seal,
    /// A start or a goal moves, mostly a little way in a straight line. The walls stay as they are.
    MoveLandmark,
    /// Rows become columns.
    Transpose,
    /// Every number of the header is as great as it may be.
    GreatestNumbers,
}

impl GridMaze {
    pub fn changed(&self, change: Change<'_>, random: &mut Random) -> Self {
        let mut maze = match change {
            Change::Small => self.with_small_change(None, random),
            Change::Repair { turn, blamed } => self.repaired(turn, blamed, random),
            Change::Dig => self.dug(random),
            Change::Seal => self.sealed(random),
            Change::MoveLandmark => self.with_moved_landmark(random),
            Change::Transpose => self.transposed(),
            Change::GreatestNumbers => self.with_greatest_numbers(),
        };
        maze.keep_constraints(random);
        maze
    }

    /// The maze with one small change, at or beside `near` if that is given.
    pub(super) fn with_small_change(&self, near: Option<Cell>, random: &mut Random) -> Self {
        let (mut maze, format, size) = (self.clone(), self.format, self.size());
        let cell = match near.filter(|&cell| size.contains(cell)) {
            Some(cell) if random.chance(50) => cell,
            Some(cell) => size.step(cell, random.pick(&Direction::ALL)).unwrap_or(cell),
            None => random.cell(size),
        };
        match random.below(10) {
            0 if !self.header.numbers.is_empty() => {
                let place = random.below(self.header.numbers.len());
                let range = format.header.numbers().collect_vec()[place];
                let near = self.header.numbers[place].saturating_add_signed(random.pick(&[-1, 1]));
                let any = random_number(range, random);
                maze.header.numbers[place] =
                    random.pick(&[near.clamp(range.least, range.most), any]);
            }
            1 if format.partner_places() > 0 => {
                for mark in format.partners(random.below(format.partner_places())) {
                    if let Some(spare) = maze.spare_cell(random) {
                        maze.cells[spare] = mark;
                    }
                }
            }
            2 if matches!(format.role(self.cells[cell]), Some(Role::AnyNumber | Role::Paired)) => {
                let others = self.cells_with(self.cells[cell]).count() - 1;
                let left =
                    if format.role(self.cells[cell]) == Some(Role::Paired) { 0 } else { others };
                maze.set_count(self.cells[cell], left, random);
            }
            3 => maze.swap(cell, random.pick(&self.landmarks())),
            4 => maze.swap(cell, random.cell(size)),
            5 => maze.swap(cell, size.step(cell, random.pick(&Direction::ALL)).unwrap_or(cell)),
            6 | 7 if format.list.is_some() => maze.change_list(random),
            _ => {
                let kinds = [
                    random.pick(&format.wall_kinds()),
                    format.plainest(),
                    format.any_floor(random),
                ];
                let others = kinds.into_iter().filter(|&kind| kind != self.cells[cell]);
                maze.put(cell, random.sample(others, 1).pop().unwrap_or(kinds[0]), random);
            }
        }
        maze
    }

    /// The maze with a passage between two of its landmarks, so that it may have a way out.
    fn dug(&self, random: &mut Random) -> Self {
        let (mut maze, size) = (self.clone(), self.size());
        let landmarks = self.landmarks();
        let (from, to) = (random.pick(&landmarks), random.pick(&landmarks));
        let walls = random.chance(30).then(|| carve(random, size));
        let step = |cell: Cell, side| match &walls {
            Some(walls) => size.step(cell, side).filter(|_| !walls[cell].has(side)),
            None => size.step(cell, side),
        };
        let order = random.sample(Direction::ALL, 4).try_into().unwrap_or(Direction::ALL);
        let route = Flood::new(size, order, [from], step).route_to(to).unwrap_or_default();

        // Where floor has heights, a way may have to climb through all of them.
        let mut floors = self.format.floors();
        if random.chance(50) {
            floors = vec![if random.chance(50) { floors[0] } else { random.pick(&floors) }];
        }
        let mut cell = from;
        for (index, &side) in route.iter().enumerate() {
            if self.is_plain(cell) {
                maze.cells[cell] = floors[index * floors.len() / route.len()];
            }
            cell = size.step(cell, side).unwrap_or(cell);
        }
        if self.is_plain(to) {
            maze.cells[to] = floors[floors.len() - 1];
        }
        if random.chance(50) { maze.with_small_change(None, random) } else { maze }
    }

    /// The maze with walls round one of its landmarks, so that it may have no way out.
    fn sealed(&self, random: &mut Random) -> Self {
        let (mut maze, centre) = (self.clone(), random.pick(&self.landmarks()));
        let (wall, reach) = (random.pick(&self.format.wall_kinds()), 1 + random.below(3));
        let is_border = random.chance(25);
        for cell in self.size().cells() {
            let distance = cell.row.abs_diff(centre.row).max(cell.column.abs_diff(centre.column));
            let is_wall = if is_border {
                self.size().is_on_ring(cell)
            } else {
                (1..=reach).contains(&distance)
            };
            if is_wall {
                maze.put(cell, wall, random);
            }
        }
        maze
    }

    fn with_moved_landmark(&self, random: &mut Random) -> Self {
        let (from, direction) = (random.pick(&self.landmarks()), random.pick(&Direction::ALL));
        let mut to = from;
        if random.chance(25) {
            let mut guesses = (0..GUESSES).map(|_| random.cell(self.size()));
            to = guesses.find(|&cell| !self.is_wall(cell)).unwrap_or(from);
        }
        for _ in 0..random.pick(&[1, 1, 2, 4, 16]) {
            to = self.step(to, direction).unwrap_or(to);
        }
        let mut maze = self.clone();
        maze.swap(from, to);
        maze
    }

    fn with_greatest_numbers(&self) -> Self {
        let mut maze = self.clone();
        maze.header.numbers = self.format.header.numbers().map(|range| range.most).collect();
        maze
    }

    /// The maze with its rows as columns.
    fn transposed(&self) -> Self {
        let exchanged = |cell: Cell| Cell::new(cell.column, cell.row);
        let size = Size { columns: self.size().rows, rows: self.size().columns };
        let mut maze =
            Self { cells: Grid::from_fn(size, |cell| self.cells[exchanged(cell)]), ..self.clone() };
        for cell in maze.entries.iter_mut().chain([&mut maze.header]).flat_map(|it| &mut it.cells) {
            *cell = exchanged(*cell);
        }
        maze
    }

    /// The cells where a way may begin or end: a required mark or a given cell, or failing those a corner or the only
    /// cell of its kind.
    fn landmarks(&self) -> Vec<Cell> {
        let mut cells = [self.header.cells.clone(), self.floor_cells()].concat();
        for mark in self.format.required() {
            cells.extend(self.cells_with(mark).take(2));
        }
        if cells.len() < 2 {
            for kind in [self.format.floors(), self.optional_marks()].concat() {
                cells.extend(self.cells_with(kind).exactly_one().ok());
            }
            cells.extend(self.corners());
        }
        cells
    }

    pub(crate) fn corners(&self) -> [Cell; 2] {
        [Cell::new(0, 0), self.size().cell(self.size().area() - 1)]
    }

    /// Exchanges all that is on two cells.
    fn swap(&mut self, first: Cell, second: Cell) {
        (self.cells[first], self.cells[second]) = (self.cells[second], self.cells[first]);
        for given in &mut self.header.cells {
            if *given == first {
                *given = second;
            } else if *given == second {
                *given = first;
            }
        }
    }

    /// Puts floor or a wall on `cell`. A mark or a given cell that is there moves elsewhere, if it can.
    pub(crate) fn put(&mut self, cell: Cell, value: i32, random: &mut Random) {
        let keeps_its_floor = self.header.cells.contains(&cell) && value == self.format.plainest();
        if !self.is_plain(cell) && !keeps_its_floor {
            let Some(spare) = self.spare_cell(random) else {
                return;
            };
            self.swap(cell, spare);
        }
        if !self.format.is_mark(self.cells[cell]) {
            self.cells[cell] = value;
        }
    }

    /// A cell that can take a mark; one inside the border, if that is quickly found.
    pub(crate) fn spare_cell(&self, random: &mut Random) -> Option<Cell> {
        let (size, floor) = (self.size(), self.floor_cells());
        let is_spare = |&cell: &Cell| {
            self.is_plain(cell)
                && !floor.contains(&cell)
                && !(self.format.has_border && size.is_on_ring(cell))
        };
        let mut guesses = (0..GUESSES).map(|_| random.cell(size));
        let inside = guesses.find(|&cell| !size.is_on_ring(cell) && is_spare(&cell));
        inside.or_else(|| random.sample(size.cells().filter(is_spare), 1).pop())
    }
}
