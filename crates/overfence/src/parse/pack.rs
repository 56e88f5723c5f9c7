//! Rows in the judge's exact form, checked and packed into bits.
//!
//! The loops have no branches, so they compile to vector instructions. Each is compiled for several
//! instruction sets, and the best that the processor has is chosen at run time.

#![expect(
    clippy::inline_always,
    reason = "a loop must be inlined to get its caller's instruction set"
)]

use std::collections::TryReserveError;

use fearless_simd::{Level, dispatch};
use wayout_core::{Direction, Size};

use super::dialect::Row;
use crate::{
    cells::Cells,
    maze::{BAND, BitWord, Maze},
};

/// A maze that grows a row of cells at a time.
pub struct Packer {
    level: Level,
    pub maze: Maze,
    /// For each cell of the row in hand, 1 if it is open to the north.
    north: Vec<u8>,
    /// For each cell of the row in hand, the code of its open west and east sides.
    sides: Vec<u8>,
    /// For each cell of the row in hand, 1 if it is open to the south.
    south: Vec<u8>,
}

impl Packer {
    pub fn new(level: Level, columns: usize) -> Self {
        let maze =
            Maze { size: Size { columns, rows: 0 }, words: Vec::new(), goals: Cells::new(columns) };
        Self {
            level,
            maze,
            north: vec![0; columns],
            sides: vec![0; columns],
            south: vec![0; columns],
        }
    }

    /// Takes a row in the judge's exact form, or returns `false` if it is anything else.
    #[inline]
    pub fn take(&mut self, kind: Row, row: &[u8]) -> bool {
        match kind {
            Row::Posts => self.take_posts(row),
            Row::Cells => self.take_cells(row),
        }
    }

    /// Takes a row such as `+-+ +`.
    fn take_posts(&mut self, row: &[u8]) -> bool {
        std::mem::swap(&mut self.north, &mut self.south);
        let is_valid = row.len() == 2 * self.sides.len() + 1
            && dispatch!(self.level, _simd => posts(row, &mut self.south));
        if !is_valid {
            std::mem::swap(&mut self.north, &mut self.south);
        }
        is_valid
    }

    /// Takes a row such as `|   |`.
    fn take_cells(&mut self, row: &[u8]) -> bool {
        row.len() == 2 * self.sides.len() + 1
            && dispatch!(self.level, _simd => cells(row, &mut self.sides))
    }

    /// Adds the last row of cells taken, between the last two rows of posts.
    pub fn commit(&mut self) -> Result<(), TryReserveError> {
        let Maze { size, words, .. } = &mut self.maze;
        if size.rows % BAND == 0 {
            // Doubling could ask for far more address space than a large maze needs.
            if words.capacity() - words.len() < size.columns {
                words.try_reserve_exact(size.columns.max(words.len() / 4))?;
            }
            words.resize(words.len() + size.columns, [0; 8]);
        }
        let band = &mut words[size.rows / BAND * size.columns..];
        let shift = 4 * (size.rows % BAND);
        dispatch!(self.level, _simd => pack(band, shift, &self.north, &self.sides, &self.south));
        size.rows += 1;
        Ok(())
    }
}

const fn pair(text: [u8; 2]) -> u16 {
    u16::from_le_bytes(text)
}

#[inline(always)]
fn posts(row: &[u8], open: &mut [u8]) -> bool {
    let (pairs, last) = row.as_chunks::<2>();
    let mut is_valid = last == b"+";
    for (&text, open) in pairs.iter().zip(open) {
        let is_open = pair(text) == pair(*b"+ ");
        is_valid &= is_open | (pair(text) == pair(*b"+-"));
        *open = u8::from(is_open);
    }
    is_valid
}

#[inline(always)]
fn cells(row: &[u8], sides: &mut [u8]) -> bool {
    let mut is_valid = matches!(row[0], b'|' | b' ');
    for ((&west, &east), sides) in
        row.as_chunks::<2>().0.iter().zip(row[1..].as_chunks::<2>().0).zip(sides)
    {
        let [west_is_open, east_is_open] = [pair(west) == pair(*b"  "), pair(east) == pair(*b"  ")];
        is_valid &= east_is_open | (pair(east) == pair(*b" |"));
        *sides = u8::from(west_is_open) << Direction::West.index()
            | u8::from(east_is_open) << Direction::East.index();
    }
    is_valid
}

#[inline(always)]
fn pack(band: &mut [BitWord], shift: usize, north: &[u8], sides: &[u8], south: &[u8]) {
    for (word, ((&north, &sides), &south)) in
        band.iter_mut().zip(north.iter().zip(sides).zip(south))
    {
        let code = north << Direction::North.index() | sides | south << Direction::South.index();
        *word = (u64::from_le_bytes(*word) | u64::from(code) << (shift % 64)).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use wayout_core::{Random, carve};

    use super::*;

    #[test]
    fn every_instruction_set_packs_and_refuses_alike() {
        for (level, columns) in itertools::iproduct!([Level::baseline(), Level::new()], 1..=140) {
            let maze = Maze::from_walls(&carve(&mut Random::new(1, 0), Size { columns, rows: 17 }));
            let mut packer = Packer::new(level, columns);
            for (index, row) in maze.to_string().lines().skip(1).enumerate() {
                let kind = [Row::Posts, Row::Cells][index % 2];
                for at in (0..row.len()).filter(|_| index < 2) {
                    let mut damaged = row.as_bytes().to_vec();
                    damaged[at] = b'x';
                    assert!(!packer.take(kind, &damaged), "{level:?}: column {at} of {columns}");
                }
                assert!(packer.take(kind, row.as_bytes()));
                if index > 0 && index % 2 == 0 {
                    packer.commit().unwrap();
                }
            }
            assert_eq!(packer.maze, maze, "{level:?}");
        }
    }
}
