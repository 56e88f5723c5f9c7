//! The cells not yet visited, and three ways to take a front of arrivals over them.
//!
//! Which is quickest depends on whether the processor can guess what comes next. In a twisty maze
//! it cannot, so [`Ground::spread`] has no branches. Down straight lines it can, and then branches
//! are better, since the next cell need not wait for this one's look-up.

use std::hint::select_unpredictable;

use wayout_core::{Cell, Direction};

use super::arrival::{Arrival, ArrivalOffset, Onward, Stored};
use crate::maze::{BAND, Maze};

/// A front is judged by about this many of its arrivals.
const SAMPLE: usize = 16;
/// A front counts as straight if at most this many arrivals of the sample turn.
const TURNS_ALLOWED: usize = 2;
/// A long corridor is taken this many cells at a time.
const LEAP: usize = 32;

/// What came of visiting a front.
pub struct Visited {
    /// The length of the next front.
    pub ahead: usize,
    /// The last arrival that found its cell unvisited, or [`Arrival::NOWHERE`].
    pub last: Arrival,
}

/// What came of running down corridors.
pub struct Coasted {
    pub steps: usize,
    /// An arrival of the last step.
    pub last: Arrival,
}

/// What follows an arrival: by the code of its cell, and then by its kind.
type Table = [[Onward; Arrival::KINDS]; 16];

/// An arrival of some kind at a straight corridor, with all that its step needs worked out.
#[derive(Clone, Copy, Default)]
struct Straight {
    /// The mask of the cell's half of its byte.
    half: u8,
    /// What that half of the byte holds in a straight corridor.
    bits: u8,
    onward: ArrivalOffset,
}

pub struct Ground<'a> {
    /// The codes of the cells, two to a byte. A visit sets a cell to 0, so a second arrival leads nowhere.
    cells: &'a mut [u8],
    table: Box<Table>,
    straights: [Straight; Arrival::KINDS],
    /// An arrival at a cell that was visited at the outset, which pads a front of odd length.
    pub spent: Arrival,
}

/// The open sides of the cell of `arrival`.
#[inline]
fn code(cells: &[u8], arrival: Arrival) -> u8 {
    cells[arrival.byte()] >> arrival.shift() & 15
}

#[inline]
fn clear(cells: &mut [u8], arrival: Arrival) {
    cells[arrival.byte()] &= 0xf0 >> arrival.shift();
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
    table[usize::from(code & 15)][arrival.kind()]
}

/// What follows `arrival` at a cell with `code`, in a maze with this many `columns`.
fn onward(arrival: Arrival, code: u8, columns: usize) -> Onward {
    let (row, from) = (arrival.row_in_band(), arrival.from());
    let is_combed =
        code == Direction::North.bit() | Direction::South.bit() && code & from.bit() == 0;
    let open = if is_combed { 15 } else { code } & !from.bit();
    let next_band = (BAND * columns - (BAND - 1)) as isize;
    let mut onward = Onward::default();
    // Steps sideways come first, so that a tie in open ground goes to the walker who came sideways earlier and is now
    // running straight.
    for side in [Direction::West, Direction::East, Direction::North, Direction::South] {
        let places = match side {
            Direction::North if row == 0 => -next_band,
            Direction::South if row == BAND - 1 => next_band,
            _ => within_band(side),
        };
        if open & side.bit() != 0 {
            onward.push(arrival, side, places);
        }
    }
    onward
}

/// How many places a step moves that stays in its band.
#[inline]
fn within_band(direction: Direction) -> isize {
    let (down, across) = direction.offset();
    down + across * BAND as isize
}

impl<'a> Ground<'a> {
    /// The ground with the cells of `visited`, of which there must be one, gone already.
    pub fn new(maze: &'a mut Maze, visited: impl Iterator<Item = Cell>) -> Self {
        let mut spent = Arrival::NOWHERE;
        for cell in visited {
            spent = Arrival::new(maze.place(cell), Direction::West);
            clear(maze.words.as_flattened_mut(), spent);
        }
        let mut table = Box::new([[Onward::default(); Arrival::KINDS]; 16]);
        for (code, by_kind) in (0..).zip(table.iter_mut()) {
            for (row, from) in itertools::iproduct!(0..BAND, Direction::ALL) {
                let arrival = Arrival::new(row, from);
                by_kind[arrival.kind()] = onward(arrival, code, maze.size.columns);
            }
        }
        let straights = std::array::from_fn(|kind| {
            let arrival = Arrival::new(kind / 4, Direction::ALL[kind % 4]);
            Straight {
                half: 15 << arrival.shift(),
                bits: arrival.straight() << arrival.shift(),
                onward: look_up(&table, arrival.straight(), arrival).first(),
            }
        });
        Self { cells: maze.words.as_flattened_mut(), table, straights, spent }
    }

    /// Whether a sample of `front` is about to go straight on.
    pub fn is_mostly_straight(&self, front: &[impl Stored]) -> bool {
        let mut turns = 0;
        for stored in front.iter().step_by(front.len() / SAMPLE + 1) {
            let arrival = stored.get();
            turns += usize::from(code(self.cells, arrival) != arrival.straight());
            if turns > TURNS_ALLOWED {
                return false;
            }
        }
        true
    }

    /// Visits `front`, which has an even length, and writes the next front into `ahead`.
    #[inline(never)]
    pub fn spread<S: Stored>(&mut self, front: &[S], ahead: &mut [S]) -> Visited {
        let (cells, table) = (&mut *self.cells, &*self.table);
        let (mut count, mut last) = (0, Arrival::NOWHERE);
        // Arrivals are taken two at a time, as a load that comes after a store to an unknown address has to wait for
        // that address.
        for &[a, b] in front.as_chunks::<2>().0 {
            let (a, b) = (a.get(), b.get());
            let (code_a, code_b) = (visit(cells, a), visit(cells, b));
            let (onward_a, onward_b) = (look_up(table, code_a, a), look_up(table, code_b, b));
            last = select_unpredictable(code_b != 0, b, select_unpredictable(code_a != 0, a, last));
            let slots = &mut ahead[count..][..8];
            let first = onward_a.write(a, slots);
            count += first + onward_b.write(b, &mut slots[first..]);
        }
        Visited { ahead: count, last }
    }

    /// Visits a `front` that mostly goes straight on, and writes the next front into `ahead`.
    #[inline(never)]
    pub fn march<S: Stored>(&mut self, mut front: &[S], ahead: &mut [S]) -> Visited {
        let (mut count, mut last) = (0, Arrival::NOWHERE);
        loop {
            let straight = go_straight(self.cells, &self.straights, front, &mut ahead[count..]);
            if straight > 0 {
                last = front[straight - 1].get();
                count += straight;
            }
            let Some((other, rest)) = front[straight..].split_first() else {
                return Visited { ahead: count, last };
            };
            let arrival = other.get();
            let code = visit(self.cells, arrival);
            if code != 0 {
                last = arrival;
                count += look_up(&self.table, code, arrival).write(arrival, &mut ahead[count..]);
            }
            front = rest;
        }
    }

    /// Runs a front of `N` down straight corridors within a band, in registers.
    #[inline]
    pub fn coast<const N: usize, S: Stored>(&mut self, stored: [&mut S; N]) -> Coasted {
        let mut front = stored.each_ref().map(|stored| stored.get());
        let steps_in_band = |arrival: &Arrival| match arrival.from() {
            Direction::North => BAND - 1 - arrival.row_in_band(),
            Direction::South => arrival.row_in_band(),
            Direction::West | Direction::East => usize::MAX,
        };
        let most = front.iter().map(steps_in_band).min().unwrap_or(0);
        let strides = front.map(|arrival| -within_band(arrival.from()));
        let codes = front.map(Arrival::straight);
        let (cells, mut steps) = (&mut *self.cells, 0);
        while steps < most && (0..N).all(|i| code(cells, front[i]) == codes[i]) {
            for (arrival, stride) in front.iter_mut().zip(strides) {
                clear(cells, *arrival);
                *arrival = arrival.moved(stride);
            }
            steps += 1;
            // Only a corridor that has proved long is worth a leap. A corridor that runs north or south never gets that
            // far within a band.
            while steps % LEAP == 0 && leap(cells, &mut front) {
                steps += LEAP;
            }
        }
        for (stored, arrival) in stored.into_iter().zip(front) {
            *stored = S::store(arrival);
        }
        Coasted { steps, last: front[0].moved(-strides[0]) }
    }
}

/// Visits `front` up to the first arrival that does not go straight on, but leaves out the front's last two. Returns
/// how many arrivals it has visited.
#[inline]
fn go_straight<S: Stored>(
    cells: &mut [u8],
    straights: &[Straight; Arrival::KINDS],
    front: &[S],
    ahead: &mut [S],
) -> usize {
    // The front is read two arrivals early, as a load that comes after a store has to wait for its address.
    let Some((&[mut first, mut second], later)) = front.split_first_chunk() else { return 0 };
    for (index, (&third, next)) in later.iter().zip(&mut ahead[..later.len()]).enumerate() {
        let arrival = first.get();
        (first, second) = (second, third);
        let (byte, straight) = (&mut cells[arrival.byte()], straights[arrival.kind()]);
        let visited = *byte ^ straight.bits;
        if visited & straight.half != 0 {
            return index;
        }
        *byte = visited;
        *next = S::store(arrival.plus(straight.onward));
    }
    later.len()
}

/// Takes arrivals that all run west or east [`LEAP`] cells on, if each has that much corridor to itself.
/// The cells of a row are in neighbouring words, so this is a few vector operations.
#[inline]
fn leap<const N: usize>(cells: &mut [u8], front: &mut [Arrival; N]) -> bool {
    let words = cells.as_chunks_mut::<8>().0;
    let mut runs = [0_usize; N];
    for (index, arrival) in front.iter().enumerate() {
        let (word, shift) = (arrival.place() / BAND, 4 * arrival.row_in_band());
        let first =
            if arrival.from() == Direction::West { word } else { word.wrapping_sub(LEAP - 1) };
        let Some(run) = words.get(first..).and_then(<[_]>::first_chunk::<LEAP>) else {
            return false;
        };
        let corridor = u64::from(arrival.straight()) << shift;
        let differences =
            run.iter().fold(0, |any, &word| any | (u64::from_le_bytes(word) ^ corridor));
        let overlaps = |other: usize| {
            runs[other].abs_diff(first) < LEAP
                && front[other].row_in_band() == arrival.row_in_band()
        };
        if differences >> shift & 15 != 0 || (0..index).any(overlaps) {
            return false;
        }
        runs[index] = first;
    }
    for (arrival, first) in front.iter_mut().zip(runs) {
        let kept = !(15_u64 << (4 * arrival.row_in_band()));
        for word in &mut words[first..][..LEAP] {
            *word = (u64::from_le_bytes(*word) & kept).to_le_bytes();
        }
        *arrival = arrival.moved(-within_band(arrival.from()) * LEAP as isize);
    }
    true
}
