//! Steps into cells, and the steps that follow from each.

use wayout_core::Direction;

use crate::maze::BAND;

/// A step into a cell: its place in the maze, and in the two lowest bits the side it is entered from.
///
/// ```text
/// word | row in the band | side
///  ... |      4 bits     |  2
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival(usize);

/// What to add to an arrival to get another.
pub type ArrivalOffset = i32;

impl Arrival {
    pub const NOWHERE: Self = Self(usize::MAX);
    /// How many pairs of a row in the band and a side there are.
    pub const KINDS: usize = 4 * BAND;

    #[inline]
    pub fn new(place: usize, from: Direction) -> Self {
        Self(4 * place + from.index())
    }

    #[inline]
    pub fn place(self) -> usize {
        self.0 / 4
    }

    #[inline]
    pub fn from(self) -> Direction {
        Direction::ALL[self.0 % 4]
    }

    #[inline]
    pub fn row_in_band(self) -> usize {
        self.place() % BAND
    }

    /// The arrival's row in the band and its side, which with the cell's code decide what follows it.
    #[inline]
    pub fn kind(self) -> usize {
        self.0 % Self::KINDS
    }

    /// The index of the byte that holds the arrival's cell.
    #[inline]
    pub fn byte(self) -> usize {
        self.0 / 8
    }

    /// How far up in its byte the cell's four bits are.
    #[inline]
    pub fn shift(self) -> usize {
        self.0 & 4
    }

    /// The code of a straight corridor that runs in the arrival's direction.
    #[inline]
    pub fn straight(self) -> u8 {
        (Direction::West.bit() | Direction::East.bit()) << (self.0 % 2)
    }

    /// The arrival from the same side at the cell that is `places` further on.
    #[inline]
    pub fn moved(self, places: isize) -> Self {
        Self(self.0.wrapping_add_signed(4 * places))
    }

    #[inline]
    pub fn plus(self, offset: ArrivalOffset) -> Self {
        Self(self.0.wrapping_add_signed(offset as isize))
    }

    /// Whether a front can store the arrival in 32 bits.
    pub fn is_narrow(self) -> bool {
        u32::try_from(self.0).is_ok()
    }
}

/// The three or fewer arrivals that follow one. With their count they fill one vector register.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Onward {
    offsets: [ArrivalOffset; 3],
    count: i32,
}

impl Onward {
    /// Adds the step from `arrival` towards `side`, to the cell that is `places` further on.
    pub fn push(&mut self, arrival: Arrival, side: Direction, places: isize) {
        let turn = side.opposite().index() as isize - arrival.from().index() as isize;
        self.offsets[self.count as usize] = (4 * places + turn) as ArrivalOffset;
        self.count += 1;
    }

    #[inline]
    pub fn first(self) -> ArrivalOffset {
        self.offsets[0]
    }

    /// Puts the arrivals after `arrival` in `slots`, and returns how many they are. Four slots are filled whatever the
    /// count, which is one vector operation and no branch.
    #[inline]
    pub fn write<S: Stored>(self, arrival: Arrival, slots: &mut [S]) -> usize {
        let [first, second, third] = self.offsets;
        for (slot, offset) in slots[..4].iter_mut().zip([first, second, third, self.count]) {
            *slot = S::store(arrival.plus(offset));
        }
        self.count as usize % 4
    }
}

/// An arrival as a front stores it. A front may have a step into most cells of the maze, so it uses 32 bits wherever
/// that is enough, and so half the memory.
pub trait Stored: Copy + Default {
    fn store(arrival: Arrival) -> Self;
    fn get(self) -> Arrival;
}

impl Stored for u32 {
    #[inline]
    fn store(arrival: Arrival) -> Self {
        arrival.0 as Self
    }

    #[inline]
    fn get(self) -> Arrival {
        Arrival(self as usize)
    }
}

impl Stored for usize {
    #[inline]
    fn store(arrival: Arrival) -> Self {
        arrival.0
    }

    #[inline]
    fn get(self) -> Arrival {
        Arrival(self)
    }
}
