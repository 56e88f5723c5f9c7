//! One pass over the words before the search, sixteen cells at a time.
//!
//! In open ground every cell is reached from two sides at once, which trebles the work. But a walker
//! heading north or south there has no need to turn: the cell before it has turned already, and
//! from that side cell the step on leads to the same place just as soon. So such cells are *combed*:
//! they lose their west and east openings and become straight corridors. A walker who comes in from
//! the side, which no real corridor allows, may still go on every way.

use wayout_core::Direction;

use crate::maze::{BAND, Maze};

/// The lowest bit of each of the sixteen cells.
const EACH: u64 = u64::MAX / 15;

/// The cells of `word` that are open towards `side` and its opposite, in their lowest bit.
#[inline]
fn open_through(word: u64, side: Direction) -> u64 {
    word >> side.index() & word >> side.opposite().index() & EACH
}

/// Combs open ground, and marks the cells with four fences so that they do not look visited.
pub fn prepare(maze: &mut Maze) {
    let size = maze.size;
    for (band, words) in maze.words.chunks_mut(size.columns).enumerate() {
        let real_cells = EACH >> (4 * (BAND - BAND.min(size.rows - band * BAND)));
        let mut west = 0;
        for column in 0..words.len() {
            let word = u64::from_le_bytes(words[column]);
            let east = words.get(column + 1).map_or(0, |&east| u64::from_le_bytes(east));
            let (across, along) =
                (open_through(word, Direction::West), open_through(word, Direction::North));
            let combed = across
                & across << 4
                & across >> 4
                & along
                & west
                & open_through(east, Direction::North);
            let fenced_in = real_cells & !(word | word >> 1 | word >> 2 | word >> 3);
            let sideways = u64::from(Direction::West.bit() | Direction::East.bit());
            words[column] = (word & !(combed * sideways) | fenced_in).to_le_bytes();
            west = along;
        }
    }
}
