//! The exact distance of every three cells: the lower bound under all the searches.
//!
//! A set is *hard* for `k` if no word of `k` commands gets all of it out. For each `k` and each pair
//! of cells, a row holds the cells that make a hard set with that pair. Three cells are hard for
//! `k` exactly when all four commands leave them hard for `k - 1`, so a row is the intersection of
//! four preimages of rows one level down.
//!
//! Cells are numbered from 1, and 0 stands for a walker who is out. So row (a, 0) is about pairs,
//! row (0, 0) is about single cells, and a board too large for triples just keeps fewer rows.

use itertools::Itertools;
use wayout_core::{Direction, Limits, Reservation};

use super::{
    moves::Moves,
    set::{Set, Words},
    tuning::{Event, Tuning},
};

/// A larger level takes too long to build, and to fetch from, for what it prunes.
const MAX_LEVEL_BYTES: usize = 8 << 20;
/// Only so many cells of a set are paired up. Leaving out the rest only weakens the bound.
const MAX_PAIRED: usize = 64;

/// The largest sets whose distances are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arity {
    Singles,
    Pairs,
    Triples,
}

pub struct Table<'a, W> {
    moves: &'a Moves<W>,
    pub arity: Arity,
    /// How much each cell takes part in hard sets. The searches hold on to the weighty ones.
    pub weight: Vec<u64>,
    number_of: Vec<u16>,
    cell_of: Vec<usize>,
    /// By number: the number after each command, and where the rows of that number start.
    next: Vec<[u16; 4]>,
    first_row: Vec<usize>,
    levels: Vec<Level<W>>,
    /// No further level is wanted, or there is no memory for one.
    is_finished: bool,
    memory: Reservation<'a>,
}

struct Level<W> {
    rows: Vec<Set<W>>,
    /// The cells that are in any hard set.
    involved: Set<W>,
}

impl<'a, W: Words> Table<'a, W> {
    pub fn new(moves: &'a Moves<W>, limits: &'a Limits, tuning: Tuning<'_>) -> Self {
        let cell_of = std::iter::once(0).chain(moves.all.cells()).collect_vec();
        let mut number_of = vec![0; moves.distance.len()];
        for (number, &cell) in cell_of.iter().enumerate().skip(1) {
            number_of[cell] = number as u16;
        }
        let after =
            |cell| Direction::ALL.map(|d| moves.next(cell, d).map_or(0, |next| number_of[next]));
        let next = std::iter::once([0; 4])
            .chain(moves.all.cells().map(after))
            .collect();

        // Leave half the memory to the cores, for a table thrice as deep as the farthest cell.
        let memory = limits.reservation();
        let depth = 3 * moves
            .distance
            .iter()
            .max()
            .map_or(1, |&farthest| farthest as usize);
        let max_rows = MAX_LEVEL_BYTES.min(memory.available() / 2 / depth) / moves.all.bytes();
        let (arity, first_row) = match cell_of.len() {
            count if count > tuning.few_cells && count * count / 2 <= max_rows => {
                tuning.tell(|| Event::Triples);
                (
                    Arity::Triples,
                    (0..count).map(|a| a * (a + 1) / 2).collect(),
                )
            }
            count if count <= max_rows => (Arity::Pairs, (0..count).collect()),
            _ => (Arity::Singles, vec![0]),
        };
        let weight = moves
            .distance
            .iter()
            .map(|&distance| distance.into())
            .collect();
        let mut table = Self {
            moves,
            arity,
            weight,
            number_of,
            cell_of,
            next,
            first_row,
            levels: Vec::new(),
            is_finished: false,
            memory,
        };
        let rows = table.anchors().map(|_| moves.all.clone()).collect();
        table.levels.push(Level {
            rows,
            involved: moves.all.clone(),
        });
        table
    }

    /// The pair of numbers of each row, in order.
    fn anchors(&self) -> impl Iterator<Item = (usize, usize)> + use<W> {
        let is_triples = self.arity == Arity::Triples;
        (0..self.first_row.len())
            .flat_map(move |a| (0..=if is_triples { a } else { 0 }).map(move |b| (a, b)))
    }

    /// Whether there is nothing more to build for sets with `moves_left`.
    pub fn covers(&self, moves_left: usize) -> bool {
        self.is_finished || moves_left < self.levels.len()
    }

    /// Builds the next level, and returns its size in bits.
    pub fn add_level(&mut self) -> usize {
        let below = &self.levels[self.levels.len() - 1].rows;
        let bytes = (below.len() + 1) * self.moves.all.bytes();
        if !self.memory.grow(bytes) {
            self.is_finished = true;
            return 0;
        }
        let mut level = Level {
            rows: Vec::with_capacity(below.len()),
            involved: self.moves.all.cleared(),
        };
        for ((a, b), before) in self.anchors().zip(below) {
            // More moves never make a set harder, so a row only shrinks.
            let mut row = before.clone();
            if !before.is_empty() {
                for direction in Direction::ALL {
                    let [x, y] =
                        [a, b].map(|number| usize::from(self.next[number][direction.index()]));
                    let after = &below[self.first_row[x.max(y)] + x.min(y)];
                    // If the pair stays hard by itself, it does not matter where the third cell goes.
                    let stays_hard = (x | y != 0) & after.contains(self.cell_of[x.max(y)]);
                    row = row.and_unless(stays_hard, &self.moves.preimage(after, direction));
                }
                level.involved.add_all(&row);
                if b > 0 {
                    let count = row.count() as u64;
                    self.weight[self.cell_of[a]] += count;
                    self.weight[self.cell_of[b]] += count;
                }
            }
            level.rows.push(row);
        }
        self.is_finished = level.involved.is_empty();
        self.levels.push(level);
        8 * bytes
    }

    /// Goes through the rows of the cells of `set` until `visit` returns something. Each call has a
    /// cell, the numbers of its partners so far, and its rows, indexed by those.
    #[inline]
    fn scan<T>(
        &self,
        set: &Set<W>,
        level: &Level<W>,
        mut visit: impl FnMut(usize, &[u16], &[Set<W>]) -> Option<T>,
    ) -> Option<T> {
        let mut partners = [0; MAX_PAIRED];
        let mut count = usize::from(self.arity != Arity::Triples);
        for cell in set.and(&level.involved).cells() {
            let number = self.number_of[cell];
            if self.arity == Arity::Triples && count < MAX_PAIRED {
                partners[count] = number;
                count += 1;
            }
            let first_row = *self.first_row.get(usize::from(number))?;
            if let Some(found) = visit(cell, &partners[..count], &level.rows[first_row..]) {
                return Some(found);
            }
        }
        None
    }

    /// The cells that are hard for `moves_left` together with up to two of `set`. If they meet
    /// `set`, it is hard itself, and then not all of them are listed.
    #[inline]
    pub fn accomplices(&self, set: &Set<W>, moves_left: usize) -> Set<W> {
        let Some(level) = self.levels.get(moves_left) else {
            return set.cleared();
        };
        let mut found = level.rows[0].clone();
        self.scan(set, level, |_, partners, rows| {
            for &partner in partners {
                found.add_all(&rows[usize::from(partner)]);
            }
            found.meets(set).then_some(())
        });
        found
    }

    /// Whether the table shows `set` to be hard for `moves_left`.
    #[inline]
    pub fn is_hard(&self, set: &Set<W>, moves_left: usize) -> bool {
        self.accomplices(set, moves_left).meets(set)
    }

    /// Up to three cells of `set` that are hard for `moves_left`.
    #[inline]
    pub fn hard_subset(&self, set: &Set<W>, moves_left: usize) -> Option<Set<W>> {
        let level = self.levels.get(moves_left)?;
        let weightiest = |row: &Set<W>| row.and(set).cells().max_by_key(|&cell| self.weight[cell]);
        let cells = weightiest(&level.rows[0])
            .map(|single| [single; 3])
            .or_else(|| {
                self.scan(set, level, |cell, partners, rows| {
                    let partner = partners
                        .iter()
                        .map(|&number| usize::from(number))
                        .find(|&number| rows[number].meets(set))?;
                    let third = if rows[partner].contains(cell) {
                        cell
                    } else {
                        weightiest(&rows[partner])?
                    };
                    Some([
                        cell,
                        if partner == 0 {
                            cell
                        } else {
                            self.cell_of[partner]
                        },
                        third,
                    ])
                })
            })?;
        let mut subset = set.cleared();
        for cell in cells {
            subset.insert(cell);
        }
        Some(subset)
    }

    /// The greatest distance of `cell` paired with any cell of `set`, as far as the levels go, or 0
    /// if the table has no pairs.
    #[inline]
    pub fn worst_pair(&self, cell: usize, set: &Set<W>) -> usize {
        let row = self.first_row.get(usize::from(self.number_of[cell]));
        row.map_or(0, |&row| {
            self.levels
                .partition_point(|level| level.rows[row].meets(set))
        })
    }
}
