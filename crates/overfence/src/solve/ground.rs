//! The cells not yet visited, and three ways to take a front of arrivals over them.
//!
//! Which is quickest depends on whether the processor can guess what comes next. In a twisty maze
//! it cannot, so [`Ground::spread`] has no branches. Down straight lines it can, and then branches
//! are better, since the next cell need not wait for this one's look-up.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};
use wayout_core::{Cell, Direction};

use crate::maze::{BAND, Maze};

/// A step into a cell: four times the cell's place, plus the side it is entered from.
pub type Arrival = usize;

/// Stands for no arrival.
pub const NOWHERE: Arrival = usize::MAX;

/// An arrival as a front stores it. Wide fronts compete with the maze for the cache, so they use
/// 32 bits wherever that is enough.
pub trait Stored: Copy + Default {
    fn store(arrival: Arrival) -> Self;
    fn get(self) -> Arrival;
}

impl Stored for u32 {
    #[inline]
    fn store(arrival: Arrival) -> Self {
        arrival as Self
    }

    #[inline]
    fn get(self) -> Arrival {
        self as Arrival
    }
}

impl Stored for usize {
    #[inline]
    fn store(arrival: Arrival) -> Self {
        arrival
    }

    #[inline]
    fn get(self) -> Arrival {
        self
    }
}

/// What came of visiting a front.
pub struct Visited {
    /// The length of the next front.
    pub ahead: usize,
    /// The last arrival that found its cell unvisited, or [`NOWHERE`].
    pub last: Arrival,
}

pub fn arrival(place: usize, from: Direction) -> Arrival {
    4 * place + from.index()
}

/// The code of a straight corridor that runs the way of `arrival`.
#[inline]
fn straight(arrival: Arrival) -> u8 {
    (Direction::West.bit() | Direction::East.bit()) << (arrival % 2)
}

/// What to add to an arrival to get the three or fewer that follow it, and then how many do.
type Onward = [i32; 4];
/// By a cell's code, and then by the row in its band and the side entered from.
type Table = [[Onward; 4 * BAND]; 16];

pub struct Ground<'a> {
    /// Two cells a byte. A visit sets a cell to 0, so a second arrival leads nowhere.
    cells: &'a mut [u8],
    table: Box<Table>,
    level: Level,

    /// An arrival at a cell that was visited at the outset. It pads a front of odd length.
    pub spent: Arrival,
}

#[inline]
fn code(cells: &[u8], arrival: Arrival) -> u8 {
    cells[arrival / 8] >> (arrival & 4) & 15
}

#[inline]
fn clear(cells: &mut [u8], arrival: Arrival) {
    cells[arrival / 8] &= 0xf0 >> (arrival & 4);
}

/// Visits a cell, and returns the code it had.
#[inline]
fn visit(cells: &mut [u8], arrival: Arrival) -> u8 {
    let code = code(cells, arrival);
    clear(cells, arrival);
    code
}

#[inline]
fn look_up(table: &Table, code: u8, arrival: Arrival) -> Onward {
    table[usize::from(code & 15)][arrival % (4 * BAND)]
}

/// Writes all four slots whatever the count, which is one vector operation, and returns the count.
#[inline]
fn write<S: Stored>(slots: &mut [S], arrival: Arrival, onward: Onward) -> usize {
    for (slot, offset) in slots[..4].iter_mut().zip(onward) {
        *slot = S::store(arrival.wrapping_add_signed(offset as isize));
    }
    onward[3] as usize % 4
}

impl<'a> Ground<'a> {
    /// The ground with the cells of `visited`, of which there must be one, gone already.
    pub fn new(maze: &'a mut Maze, visited: impl Iterator<Item = Cell>) -> Self {
        let mut spent = NOWHERE;
        for cell in visited {
            spent = arrival(maze.place(cell), Direction::West);
            clear(maze.words.as_flattened_mut(), spent);
        }
        let mut table = Box::new([[[0; 4]; 4 * BAND]; 16]);
        let next_band = (BAND * maze.size.columns - (BAND - 1)) as isize;
        for (code, by_arrival) in (0..).zip(table.iter_mut()) {
            for (arrival, onward) in by_arrival.iter_mut().enumerate() {
                let (row, from) = (arrival / 4, Direction::ALL[arrival % 4]);
                let is_combed =
                    code == straight(Direction::North.index()) && code & from.bit() == 0;
                let open = if is_combed { 15 } else { code } & !from.bit();
                // Sideways first, so that a tie in open ground goes to the walker who came sideways
                // earlier and is now running straight.
                let order = [
                    Direction::West,
                    Direction::East,
                    Direction::North,
                    Direction::South,
                ];
                for side in order.into_iter().filter(|side| open & side.bit() != 0) {
                    let places = match (side, side.offset()) {
                        (Direction::North, _) if row == 0 => -next_band,
                        (Direction::South, _) if row == BAND - 1 => next_band,
                        (_, (down, across)) => down + across * BAND as isize,
                    };
                    onward[onward[3] as usize] =
                        (4 * places) as i32 + side.opposite().index() as i32 - from.index() as i32;
                    onward[3] += 1;
                }
            }
        }
        Self {
            cells: maze.words.as_flattened_mut(),
            table,
            level: Level::new(),
            spent,
        }
    }

    /// Whether a sample of `front` is about to go straight on.
    pub fn is_mostly_straight(&self, front: &[impl Stored]) -> bool {
        let sample = front
            .iter()
            .step_by(front.len() / 16 + 1)
            .map(|stored| stored.get());
        sample
            .filter(|&at| code(self.cells, at) != straight(at))
            .nth(2)
            .is_none()
    }

    /// Visits `front`, which has an even length, and writes the next into `ahead`.
    #[inline]
    pub fn spread<S: Stored>(&mut self, front: &[S], ahead: &mut [S]) -> Visited {
        let (cells, table) = (&mut *self.cells, &*self.table);
        dispatch!(self.level, _simd => spread(cells, table, front, ahead))
    }

    /// The same as [`Ground::spread`], for a front that mostly goes straight on.
    #[inline(never)]
    pub fn march<S: Stored>(&mut self, front: &[S], ahead: &mut [S]) -> Visited {
        let (cells, table, mut count, mut last) = (&mut *self.cells, &*self.table, 0, NOWHERE);
        for arrival in front.iter().map(|stored| stored.get()) {
            let code = code(cells, arrival);
            if code == 0 {
                continue;
            }
            clear(cells, arrival);
            last = arrival;
            if code == straight(arrival) {
                let [offset, ..] = look_up(table, straight(arrival), arrival);
                ahead[count] = S::store(arrival.wrapping_add_signed(offset as isize));
                count += 1;
            } else {
                count += write(&mut ahead[count..], arrival, look_up(table, code, arrival));
            }
        }
        Visited { ahead: count, last }
    }

    /// Runs a front of `N` down straight corridors within a band, in registers. Returns how many
    /// steps it took, and an arrival of the last.
    #[inline]
    pub fn coast<const N: usize, S: Stored>(&mut self, stored: [&mut S; N]) -> (usize, Arrival) {
        let front = stored.each_ref().map(|stored| stored.get());
        // By the side entered from: what a step adds, and how many are left before the band ends.
        let stride = |at: Arrival| [4 * BAND as isize, 4, -4 * BAND as isize, -4][at % 4];
        let room = |at: Arrival| {
            [
                usize::MAX,
                BAND - 1 - at / 4 % BAND,
                usize::MAX,
                at / 4 % BAND,
            ][at % 4]
        };
        let (strides, codes) = (front.map(stride), front.map(straight));
        let most = front.iter().map(|&at| room(at)).min().unwrap_or(0);
        let (cells, mut now, mut steps) = (&mut *self.cells, front, 0);
        while steps < most && (0..N).all(|i| code(cells, now[i]) == codes[i]) {
            for i in 0..N {
                clear(cells, now[i]);
                now[i] = now[i].wrapping_add_signed(strides[i]);
            }
            steps += 1;
        }
        for (stored, now) in stored.into_iter().zip(now) {
            *stored = S::store(now);
        }
        (steps, now[0].wrapping_add_signed(-strides[0]))
    }
}

#[expect(
    clippy::inline_always,
    reason = "it must be inlined to get its caller's instruction set"
)]
#[inline(always)]
fn spread<S: Stored>(cells: &mut [u8], table: &Table, front: &[S], ahead: &mut [S]) -> Visited {
    let (mut count, mut last) = (0, NOWHERE);
    // Two at a time: a load that comes after a store to an unknown address has to wait for it.
    for &[a, b] in front.as_chunks::<2>().0 {
        let (a, b) = (a.get(), b.get());
        let (code_a, code_b) = (visit(cells, a), visit(cells, b));
        let (onward_a, onward_b) = (look_up(table, code_a, a), look_up(table, code_b, b));
        last = select_unpredictable(code_b != 0, b, select_unpredictable(code_a != 0, a, last));
        let slots = &mut ahead[count..][..8];
        let first = write(slots, a, onward_a);
        count += first + write(&mut slots[first..], b, onward_b);
    }
    Visited { ahead: count, last }
}
