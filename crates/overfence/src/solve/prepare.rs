//! One pass over the words before the search, sixteen cells at a time.
//!
//! In open ground every cell is reached from two sides at once, which trebles the work. But a walker
//! heading north or south there has no need to turn. So cells with open ground all round are *combed*:
//! they lose their west and east openings and become straight corridors. A walker who comes in from
//! the side, which no real corridor allows, may still go on every way.
//!
//! No distance changes, by induction on it. Say that the wave enters a combed cell C from the cell B
//! before it, at step d. It would have reached C's neighbour D at step d + 1.
//!
//! ```text
//! B  A      A is beside B, so its distance is at most d, and the wave reaches it by then: either B
//! C  D      turned, or B is combed too and this holds for it, one step earlier.
//! ```
//!
//! From A the wave goes on to D, as combing never bars a step north or south.

use wayout_core::{Direction, Size};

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
    let Size { columns, rows } = maze.size;
    let sideways = u64::from(Direction::West.bit() | Direction::East.bit());
    let last_row = 4 * (BAND - 1);
    // Two lists keep cells as they were before combing. `above` has the cells of the band above that are open across.
    // `along` has the cells of this band that are open along, with a closed word at either end.
    let (mut above, mut along) = (vec![0; columns], vec![0; columns + 2]);
    let closed = vec![[0; 8]; columns];
    for band in 0..rows.div_ceil(BAND) {
        let (words, rest) = maze.words[band * columns..].split_at_mut(columns);
        let below = rest.get(..columns).unwrap_or(&closed);
        let real_cells = EACH >> (4 * (BAND - BAND.min(rows - band * BAND)));
        for (along, &word) in along[1..].iter_mut().zip(&*words) {
            *along = open_through(u64::from_le_bytes(word), Direction::North);
        }
        for (((slot, above), &below), along) in
            words.iter_mut().zip(&mut above).zip(below).zip(along.array_windows())
        {
            let (word, &[west, along, east]) = (u64::from_le_bytes(*slot), along);
            let across = open_through(word, Direction::West);
            let north = across << 4 | *above >> last_row;
            let south =
                across >> 4 | open_through(u64::from_le_bytes(below), Direction::West) << last_row;
            let combed = across & north & south & along & west & east;
            let fenced_in = real_cells & !(word | word >> 1 | word >> 2 | word >> 3);
            (*slot, *above) = ((word & !(combed * sideways) | fenced_in).to_le_bytes(), across);
        }
    }
}
