//! Mazes for `stress` and `pack` that no [`Terrain`] gives. These are not frozen.

use std::collections::VecDeque;

use wayout_core::{Cell, Grid, Random, Size};

use crate::{GridFormat, GridMaze, Terrain, format::Role};

/// Any number of the range, with each count of binary digits above the least about as likely.
pub fn header_number(random: &mut Random, least: u32, most: u32) -> u32 {
    let spread = 2 << random.below(6);
    if random.chance(15) {
        most
    } else {
        least.saturating_add(random.below(spread) as u32).min(most)
    }
}

impl GridFormat {
    /// A maze with any density of walls, of each kind of floor and of a few kinds of mark.
    #[doc(hidden)]
    pub fn varied(&'static self, random: &mut Random, size: Size) -> GridMaze {
        let (walls, wall_percent) = (self.wall_kinds(), random.below(80));
        let floors = [self.plainest(), self.any_floor(random), self.any_floor(random)];
        let (rough_percent, takes_any_floor) = (random.below(101), random.chance(50));
        let is_chequered = random.chance(5);
        let plain = self.random(random, size, Terrain::Open);
        let mut maze = plain.without_marks(&plain.optional_marks());
        for cell in size.cells() {
            let is_wall = if is_chequered {
                (cell.row + cell.column) % 2 == 1
            } else {
                random.chance(wall_percent)
            };
            let value = if is_wall {
                random.pick(&walls)
            } else if !random.chance(rough_percent) {
                floors[0]
            } else if takes_any_floor {
                self.any_floor(random)
            } else {
                random.pick(&floors[1..])
            };
            if maze.is_plain(cell) {
                maze.cells[cell] = value;
            }
        }

        let mut kinds: Vec<_> =
            (0..self.partner_places()).map(|place| self.partners(place)).collect();
        kinds.extend(self.symbols(&[Role::AtLeastOne]).into_iter().map(|mark| vec![mark]));
        let count = 1 + random.below(3);
        let kinds = random.sample(kinds, count);
        let most = 1 + random.below(2 + size.area() / 4);
        for marks in kinds.iter().cycle().take(random.below(most + 1)) {
            for &mark in marks {
                if let Some(cell) = maze.spare_cell(random).filter(|_| random.chance(90)) {
                    maze.cells[cell] = mark;
                }
            }
        }
        maze.given = self
            .header_numbers()
            .map(|(_, least, most)| header_number(random, least, most))
            .collect();
        maze.keep_promises(random);
        maze
    }

    /// Mostly one corridor to and fro, with all the marks at its ends. A `design` looks alike at any size,
    /// so the one with the longest answer can be chosen among small mazes.
    #[doc(hidden)]
    pub fn winding(&'static self, mut design: Random, size: Size) -> GridMaze {
        let random = &mut design;
        // An answer that is a count, and not a walk, may be greatest on quite other ground.
        if random.chance(30) {
            return self.varied(random, size);
        }
        let has_border = (random.chance(50) || self.has_border) && size.rows.min(size.columns) > 2;
        let (has_gap, is_upright) = (random.chance(50), random.chance(50));
        let mut floors = self.floors();
        let wall = random.pick(&if self.has_walls() { self.wall_kinds() } else { floors.clone() });
        if random.chance(80) {
            floors = vec![random.pick(&floors)];
        }
        let given =
            self.header_numbers().map(|(_, least, most)| random.pick(&[least, most])).collect();
        let ends = self.ends(random);

        let mut corridor = corridor(size, has_border, is_upright);
        let mut cells = Grid::filled(size, wall);
        // A goal in the last corner is reached whichever side the corridor ends on.
        if !has_border && random.chance(50) {
            let is_last = |cell: &Cell| {
                if is_upright { cell.column + 1 == size.columns } else { cell.row + 1 == size.rows }
            };
            for cell in size.cells().filter(is_last) {
                cells[cell] = floors[floors.len() - 1];
            }
        }
        for (index, &cell) in corridor.iter().enumerate() {
            cells[cell] = floors[index * floors.len() / corridor.len()];
        }
        if let Some(&Cell { row, column }) = corridor.back().filter(|_| has_border && has_gap) {
            let beyond =
                if is_upright { Cell::new(row, column + 1) } else { Cell::new(row + 1, column) };
            cells[beyond] = floors[0];
        }
        let mut maze = GridMaze { format: self, given, given_cells: Vec::new(), cells };
        let mut given_cells = Vec::new();
        for (side, things) in ends.into_iter().enumerate() {
            for thing in things {
                let cell = if side == 0 { corridor.pop_front() } else { corridor.pop_back() };
                match (thing, cell) {
                    (Thing::Mark(mark), Some(cell)) => maze.cells[cell] = mark,
                    (Thing::Given(place), Some(cell)) => given_cells.push((place, cell)),
                    (_, None) => return self.varied(random, size),
                }
            }
        }
        given_cells.sort_unstable();
        maze.given_cells = given_cells.into_iter().map(|(_, cell)| cell).collect();
        maze.keep_promises(random);
        maze
    }

    /// What lies at each end of a corridor, from the outermost in. Partners lie at opposite ends, so that
    /// each key is behind the last door.
    fn ends(&self, random: &mut Random) -> [VecDeque<Thing>; 2] {
        let mut ends = [VecDeque::new(), VecDeque::new()];
        let places = if random.chance(50) { self.partner_places() } else { 0 };
        for place in 0..places {
            for (turn, mark) in self.partners(place).into_iter().enumerate() {
                ends[(place + turn) % 2].push_front(Thing::Mark(mark));
            }
        }
        let given = (0..self.given_cell_names().count()).map(Thing::Given);
        for thing in
            random.sample(self.required().into_iter().map(Thing::Mark).chain(given), usize::MAX)
        {
            let end = &mut ends[random.below(2)];
            if random.chance(50) {
                end.push_front(thing);
            } else {
                end.push_back(thing);
            }
        }
        ends
    }
}

#[derive(Clone, Copy)]
enum Thing {
    Mark(i32),
    /// The header's cell at this place.
    Given(usize),
}

/// The cells of every other row, or column if `is_upright`, joined at alternate ends.
fn corridor(size: Size, has_border: bool, is_upright: bool) -> VecDeque<Cell> {
    let margin = usize::from(has_border);
    let (lines, length) =
        if is_upright { (size.columns, size.rows) } else { (size.rows, size.columns) };
    let (lines, length) = (lines - 2 * margin, length - 2 * margin);
    let mut cells = VecDeque::new();
    for line in 0..lines {
        let first = if line % 2 == 0 { 0 } else { length - 1 };
        for step in first..length {
            let along = if line % 4 < 2 { step } else { length - 1 - step };
            let (row, column) = if is_upright { (along, line) } else { (line, along) };
            cells.push_back(Cell::new(row + margin, column + margin));
        }
    }
    cells
}
