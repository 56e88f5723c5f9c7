//! Breadth-first search from the start, in the order W, N, E, S.
//!
//! Walkers join the queue by length and then in order, so the first to find a gap has the first
//! of the shortest paths. A [`Gate`] decides which walkers go on.

use std::collections::VecDeque;

use wayout_core::{Direction, Limits, Route};

use super::relaxed::{Relaxed, State, Ways, directions};

pub trait Gate {
    /// What a walker carries along.
    type Luggage: Default;

    /// Lets a walker enter `state` as its step number `steps`, or turns it away. It may strike out
    /// `ways` on that are of no use.
    fn admit(
        &mut self,
        luggage: &Self::Luggage,
        state: State,
        steps: u32,
        ways: &mut Ways,
    ) -> Option<Self::Luggage>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

pub enum Swept {
    Out(Route),
    /// Every walker was turned away.
    Nothing,
    /// The time or the memory ran out when paths of this many steps were known to fail.
    Expired(usize),
}

struct Walker<L> {
    cell: u32,
    ways: Ways,
    steps: u32,
    luggage: L,
}

pub fn sweep<G: Gate>(maze: &Relaxed<'_>, gate: &mut G, limits: &Limits) -> Swept {
    let ways = maze.ways_from(maze.start);
    if ways.gaps != 0 {
        return Swept::Out(trace(&[], 0, 0, ways.gaps));
    }
    // One entry a walker, in the order of the queue: four times the entry before, plus the step.
    let mut history = Vec::with_capacity(64);
    let mut queue = VecDeque::with_capacity(16);
    let mut memory = limits.reservation();
    history.push(0);
    queue.push_back(Walker {
        cell: maze.start as u32,
        ways,
        steps: 0,
        luggage: G::Luggage::default(),
    });
    for entry in 0.. {
        let Some(Walker {
            cell,
            ways,
            steps,
            luggage,
        }) = queue.pop_front()
        else {
            break;
        };
        if entry % 4096 == 4095 {
            let bytes = history.capacity() * size_of::<u32>()
                + queue.capacity() * size_of::<Walker<G::Luggage>>()
                + gate.bytes();
            memory.release();
            if limits.expired() || !memory.grow(bytes) || history.len() > MAX_WALKERS {
                return Swept::Expired(steps as usize);
            }
        }
        for direction in directions(ways.walks | ways.pushes) {
            let state = maze.take(cell as usize, ways, direction);
            let mut ways = maze.ways_after(state);
            if let Some(luggage) = gate.admit(&luggage, state, steps + 1, &mut ways) {
                queue.push_back(Walker {
                    cell: state.cell() as u32,
                    ways,
                    steps: steps + 1,
                    luggage,
                });
                history.push(4 * entry + direction.index() as u32);
                if ways.gaps != 0 {
                    return Swept::Out(trace(
                        &history,
                        history.len() as u32 - 1,
                        steps + 1,
                        ways.gaps,
                    ));
                }
            }
        }
    }
    Swept::Nothing
}

/// An entry of the history has 30 bits for the one before.
const MAX_WALKERS: usize = 1 << 29;

fn trace(history: &[u32], mut entry: u32, steps: u32, gaps: u8) -> Route {
    let mut path = vec![Direction::ALL[gaps.trailing_zeros() as usize]; steps as usize + 1];
    for step in path[..steps as usize].iter_mut().rev() {
        *step = Direction::ALL[history[entry as usize] as usize % 4];
        entry = history[entry as usize] / 4;
    }
    path.into_iter().collect()
}
