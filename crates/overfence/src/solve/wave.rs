//! The front of the search, advanced a step at a time without branching on the maze.

use std::hint::select_unpredictable;

use wayout_core::Direction;

use crate::maze::BAND;

/// A step into a cell: four times the cell's place, plus the side it is entered from.
pub type Arrival = usize;

/// The codes of a straight corridor, by the side it is entered from.
const STRAIGHT: [u8; 2] = [
    Direction::West.bit() | Direction::East.bit(),
    Direction::North.bit() | Direction::South.bit(),
];

pub fn arrival(place: usize, from: Direction) -> Arrival {
    4 * place + from.index()
}

/// What to add to an arrival to get those that follow it, and how many there are.
#[derive(Clone, Copy, Default)]
struct Onward {
    offsets: [i32; 3],
    count: u32,
}

/// The cells not yet visited, and the way on from each kind of arrival.
pub struct Ground<'a> {
    /// Two cells a byte. A visit sets a cell to 0, so a second arrival leads nowhere.
    cells: &'a mut [u8],
    /// By the cell's code, its row in the band and the side entered from.
    onward: Box<[[Onward; 4 * BAND]; 16]>,
}

impl<'a> Ground<'a> {
    pub fn new(cells: &'a mut [u8], columns: usize) -> Self {
        let mut onward = Box::new([[Onward::default(); 4 * BAND]; 16]);
        let next_band = (BAND * columns - (BAND - 1)) as i32;
        for (code, onward) in (0..).zip(onward.iter_mut()) {
            for (index, onward) in onward.iter_mut().enumerate() {
                let (row, from) = (index / 4, Direction::ALL[index % 4]);
                let is_combed = code == STRAIGHT[1] && code & from.bit() == 0;
                let open = if is_combed { 15 } else { code } & !from.bit();
                for side in Direction::ALL.into_iter().filter(|side| open & side.bit() != 0) {
                    let places = match side {
                        Direction::North if row == 0 => -next_band,
                        Direction::South if row == BAND - 1 => next_band,
                        Direction::North | Direction::South => side.offset().0 as i32,
                        Direction::West | Direction::East => {
                            (side.offset().1 * BAND as isize) as i32
                        }
                    };
                    onward.offsets[onward.count as usize] =
                        4 * places + side.opposite().index() as i32 - from.index() as i32;
                    onward.count += 1;
                }
            }
        }
        Self { cells, onward }
    }

    #[inline]
    fn code(&self, arrival: Arrival) -> u8 {
        self.cells[arrival / 8] >> (arrival & 4) & 15
    }

    /// Visits a cell, and returns its code.
    #[inline]
    pub fn visit(&mut self, arrival: Arrival) -> u8 {
        let code = self.code(arrival);
        self.cells[arrival / 8] ^= code << (arrival & 4);
        code
    }

    #[inline]
    fn onward(&self, code: u8, arrival: Arrival) -> Onward {
        self.onward[usize::from(code & 15)][arrival % (4 * BAND)]
    }
}

/// The arrivals of one step. The list is kept longer than `count`, so that it can be written
/// without asking for room.
#[derive(Default)]
struct Front {
    list: Vec<Arrival>,
    count: usize,
}

pub struct Wave {
    behind: Front,
    front: Front,
    ahead: Front,
    /// An arrival at a cell visited before the wave began. It stands in for any that came too late.
    spent: Arrival,
    /// How many fronts have been visited.
    pub steps: usize,
}

impl Wave {
    pub fn new(mut list: Vec<Arrival>, spent: Arrival) -> Self {
        let count = list.len();
        list.push(spent);
        Self {
            behind: Front::default(),
            front: Front { list, count },
            ahead: Front::default(),
            spent,
            steps: 0,
        }
    }

    /// Visits the front, and returns whether there is another.
    #[inline]
    pub fn advance(&mut self, ground: &mut Ground<'_>) -> bool {
        match self.front.count {
            1 => self.coast::<1>(ground),
            2 => self.coast::<2>(ground),
            _ => {}
        }
        let Self { behind, front, ahead, spent, steps } = self;
        if ahead.list.len() < 3 * front.count + 4 {
            ahead.list.resize(4 * front.count + 16, 0);
        }
        front.list[front.count] = *spent;
        let (list, mut count) = (&mut ahead.list[..], 0);
        // Two at a time: a load that comes after a store to an unknown address has to wait for it.
        for pair in front.list[..=front.count].as_chunks_mut::<2>().0 {
            let [a, b] = *pair;
            let (code_a, code_b) = (ground.visit(a), ground.visit(b));
            let onward = [(a, ground.onward(code_a, a)), (b, ground.onward(code_b, b))];
            *pair = [
                select_unpredictable(code_a != 0, a, *spent),
                select_unpredictable(code_b != 0, b, *spent),
            ];
            for (arrival, Onward { offsets, count: more }) in onward {
                for (slot, offset) in list[count..count + 3].iter_mut().zip(offsets) {
                    *slot = arrival.wrapping_add_signed(offset as isize);
                }
                count += more as usize;
            }
        }
        *steps += 1;
        if count == 0 {
            return false;
        }
        ahead.count = count;
        std::mem::swap(behind, front);
        std::mem::swap(front, ahead);
        true
    }

    /// Runs a front of `N` down straight corridors. So narrow a front would wait on each table
    /// look-up in turn, whereas the processor sees this loop's branches coming.
    #[inline]
    fn coast<const N: usize>(&mut self, ground: &mut Ground<'_>) {
        let Some(front) = self.front.list.first_chunk_mut::<N>() else { return };
        let (mut now, mut before, mut steps) = (*front, *front, 0);
        while now.iter().all(|&arrival| ground.code(arrival) == STRAIGHT[arrival % 2]) {
            before = now;
            for arrival in &mut now {
                ground.visit(*arrival);
                *arrival = arrival.wrapping_add_signed(
                    ground.onward(STRAIGHT[*arrival % 2], *arrival).offsets[0] as isize,
                );
            }
            steps += 1;
        }
        if steps > 0 {
            *front = now;
            self.behind = Front { list: before.to_vec(), count: N };
            self.steps += steps;
        }
    }

    /// Once the wave has ended: the places visited last, and after how many steps.
    pub fn last_visited(&self) -> (Vec<usize>, usize) {
        let visited = |front: &Front| -> Vec<_> {
            front.list[..front.count]
                .iter()
                .filter(|&&arrival| arrival != self.spent)
                .map(|arrival| arrival / 4)
                .collect()
        };
        match visited(&self.front) {
            last if last.is_empty() => (visited(&self.behind), self.steps - 1),
            last => (last, self.steps),
        }
    }
}
