//! The constraints that judges commonly put on a maze: finding where one is broken, and keeping it.
//!
//! A constraint that the format declares is always kept. The repairs are guesses at what a problem's own
//! `violations` ask for.

use itertools::Itertools;
use wayout_core::{Cell, Random, Size};

use super::Violation;
use super::{GridMaze, declaration::Role};

/// How often the entries of a list that break a constraint are replaced. Each turn leaves a few at fault, by chance.
const TURNS_FOR_A_LIST: usize = 12;

/// A change that keeps one kind of constraint.
#[derive(Clone, Copy, Debug)]
enum Repair {
    /// Makes the outer ring wall.
    WallTheBorder,
    /// Puts this value on all the cells that are complained of.
    Fill(i32),
    /// Makes the first and the last cell floor.
    ClearTheCorners,
    /// Leaves this many of each optional mark that the maze has.
    CountMarks(usize),
    /// Leaves one cell of this value.
    LeaveOne(i32),
    /// Replaces the entries of the list whose cells are complained of.
    ReplaceEntries,
}

impl GridMaze {
    /// The declared constraints that the maze breaks.
    pub fn violations(&self) -> Vec<Violation> {
        let at = |cell, message| Violation::new(Some(cell), message);
        let open = self
            .open_border()
            .into_iter()
            .map(|cell| at(cell, "the constraints require a border of walls"));
        let covered = self.floor_cells().into_iter().filter(|&cell| !self.is_floor(cell));
        let unpaired =
            self.unpaired().map(|marks| Violation::new(None, format!("there are {marks}")));
        open.chain(covered.map(|cell| at(cell, "the constraints require floor here")))
            .chain(unpaired)
            .chain(self.list_violations())
            .collect()
    }

    /// The first mark that should be in a pair and is not, in words.
    pub(crate) fn unpaired(&self) -> Option<String> {
        self.format.symbols(&[Role::Paired]).into_iter().find_map(|mark| {
            let count = self.cells_with(mark).count();
            (count != 0 && count != 2).then(|| format!("{count} of `{}`", self.format.text(mark)))
        })
    }

    /// The cells of the outer ring, in reading order.
    fn ring(&self) -> Vec<Cell> {
        let (Size { columns, rows }, mut ring) = (self.size(), Vec::new());
        for row in 0..rows {
            let step = if row == 0 || row + 1 == rows { 1 } else { (columns - 1).max(1) };
            ring.extend((0..columns).step_by(step).map(|column| Cell::new(row, column)));
        }
        ring
    }

    fn open_border(&self) -> Vec<Cell> {
        if !self.format.has_border {
            return Vec::new();
        }
        let (walls, floor) = (self.format.wall_kinds(), self.floor_cells());
        let mut open = self.ring();
        open.retain(|cell| !walls.contains(&self.cells[*cell]) && !floor.contains(cell));
        open
    }

    /// The cells at which floor is promised.
    pub(crate) fn floor_cells(&self) -> Vec<Cell> {
        let size = self.size();
        let line =
            |index: isize, count| if index < 0 { count as isize + index } else { index } as usize;
        let fixed = self.format.floor_cells.iter().flatten();
        let fixed =
            fixed.map(|&[row, column]| Cell::new(line(row, size.rows), line(column, size.columns)));
        let given = self.header.cells.iter().filter(|_| self.format.has_floor_at_given_cells);
        fixed.filter(|&cell| size.contains(cell)).chain(given.copied()).collect()
    }

    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        if self.format.has_walls() {
            self.format.role(self.cells[cell]) == Some(Role::Floor)
        } else {
            self.cells[cell] == self.format.plainest()
        }
    }

    /// Changes the maze so that it keeps the declared constraints, as far as there is room.
    pub(crate) fn keep_constraints(&mut self, random: &mut Random) {
        let wall = self.format.wall_kinds()[0];
        for cell in self.open_border() {
            self.put(cell, wall, random);
        }
        for cell in self.floor_cells() {
            if !self.is_floor(cell) {
                self.put(cell, self.format.plainest(), random);
            }
        }
        for mark in self.format.symbols(&[Role::Paired]) {
            if self.cells_with(mark).next().is_some() && !self.set_count(mark, 2, random) {
                self.set_count(mark, 0, random);
            }
        }
        self.keep_list_constraints(random);
    }

    /// The repairs that may suit this maze, the likeliest first.
    fn repairs(&self) -> Vec<Repair> {
        let format = self.format;
        let kinds =
            [format.floors(), format.wall_kinds()].concat().into_iter().unique().collect_vec();
        let turns = if format.list.is_some() { TURNS_FOR_A_LIST } else { 0 };
        let mut repairs = vec![Repair::ReplaceEntries; turns];
        repairs.extend([Repair::CountMarks(2), Repair::CountMarks(1)]);
        repairs.extend([format.wall_kinds()[0], format.plainest()].map(Repair::Fill));
        repairs.extend([Repair::WallTheBorder, Repair::ClearTheCorners]);
        // The format may take a start or a goal for a kind of floor.
        let marks = format.symbols(&[Role::AnyNumber, Role::AtLeastOne]);
        repairs.extend(kinds.iter().chain(&marks).take(16).map(|&kind| Repair::LeaveOne(kind)));
        repairs.extend(kinds.iter().take(4).map(|&kind| Repair::Fill(kind)));
        repairs
    }

    /// The maze after the repair whose turn it is. Once every repair has had its turn, many turns go to small changes
    /// near the `blamed` cells.
    pub(super) fn repaired(&self, turn: usize, blamed: &[Cell], random: &mut Random) -> Self {
        const TURNS_A_ROUND: usize = 80;
        let Some(&repair) = self.repairs().get(turn % TURNS_A_ROUND) else {
            let near = random.sample(blamed.iter().copied(), 1).pop();
            let changed = self.with_small_change(near, random);
            // Taking all the portals out would keep any constraint on them, so that repair comes last.
            let has_lost_marks = changed.optional_marks().len() < self.optional_marks().len();
            return if has_lost_marks && turn < 2 * TURNS_A_ROUND { self.clone() } else { changed };
        };
        let (mut maze, format) = (self.clone(), self.format);
        let mut fill = |cells: Vec<Cell>, value| {
            for cell in cells.into_iter().filter(|&cell| self.size().contains(cell)) {
                maze.put(cell, value, random);
            }
        };
        match repair {
            Repair::WallTheBorder => fill(self.ring(), format.wall_kinds()[0]),
            Repair::Fill(value) => fill(blamed.to_vec(), value),
            Repair::ClearTheCorners => fill(self.corners().to_vec(), format.plainest()),
            Repair::CountMarks(count) => {
                for mark in self.optional_marks() {
                    maze.set_count(mark, count, random);
                }
            }
            Repair::ReplaceEntries => maze.replace_entries_at(blamed, random),
            Repair::LeaveOne(value) => drop(maze.set_count(value, 1, random)),
        }
        maze
    }

    /// The kinds of mark that the maze has and may do without.
    pub(crate) fn optional_marks(&self) -> Vec<i32> {
        let mut marks = self.format.symbols(&[Role::AnyNumber, Role::Paired]);
        marks.retain(|mark| self.cells.values().contains(mark));
        marks
    }

    /// Adds or takes out cells of `value` until there are `count`, and returns whether there was room.
    pub(crate) fn set_count(&mut self, value: i32, count: usize, random: &mut Random) -> bool {
        let cells = random.sample(self.cells_with(value), usize::MAX);
        if cells.len() > count {
            // Rare values may have been counted already, so only common ground takes the place of the cells that go.
            let counts = self.cells.values().iter().copied().counts();
            let is_common =
                |&other: &i32| other != value && !self.format.is_mark(other) && counts[&other] > 2;
            let mut ground = self.cells.values().iter().copied().filter(is_common).collect_vec();
            if ground.is_empty() || self.format.is_mark(value) {
                ground = Vec::from_iter(self.format.floors().into_iter().find(|&it| it != value));
            }
            for &cell in cells[count..].iter().filter(|_| !ground.is_empty()) {
                if !self.header.cells.contains(&cell) {
                    self.cells[cell] = random.pick(&ground);
                }
            }
        }
        for _ in cells.len()..count {
            let Some(cell) = self.spare_cell(random) else {
                return false;
            };
            self.cells[cell] = value;
        }
        true
    }
}
