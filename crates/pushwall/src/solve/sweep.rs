//! Breadth-first search from the start, in the order W, N, E, S.
//!
//! Walkers join the queue by length and then in order, so the first to find a gap has the first
//! of the shortest paths. A [`Dominance`] rule decides which walkers go on.

use std::collections::VecDeque;

use wayout_core::{Direction, Limits, Route};

use super::relaxed::{Relaxed, RelaxedState, Ways};

/// The limits are looked at after this many walkers.
const LOOK_EVERY: u32 = 4096;
/// The most walkers of one search, as an [`Entry`] has 30 bits for the number of the walker before.
const MAX_WALKERS: usize = 1 << 29;

/// Says which walkers are not worth following, as an earlier one can do all that they can.
pub trait Dominance {
    /// What a walker carries along of its past.
    type Label: Default;

    /// The label of a walker who enters `state` as its step number `steps`, unless the walker is turned away. The
    /// `ways` on that are of no use are struck out.
    fn extend(
        &mut self,
        label: &Self::Label,
        state: RelaxedState,
        steps: u32,
        ways: &mut Ways,
    ) -> Option<Self::Label>;

    /// How many bytes the rule's tables hold.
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
    label: L,
}

/// How a walker came about: the number of the one before it, and the step from there.
#[derive(Clone, Copy, Default)]
struct Entry(u32);

impl Entry {
    fn new(parent: u32, step: Direction) -> Self {
        Self(parent << 2 | step.index() as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 2
    }

    fn step(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }
}

pub fn sweep<D: Dominance>(maze: &Relaxed<'_>, dominance: &mut D, limits: &Limits) -> Swept {
    // The history has one entry for each walker, in the order of the queue.
    let mut history = Vec::with_capacity(64);
    history.push(Entry::default());
    let ways = maze.ways_from(maze.start);
    if !ways.gaps.is_empty() {
        return Swept::Out(trace(&history, 0, ways.gaps.first()));
    }
    let mut queue = VecDeque::with_capacity(16);
    queue.push_back(Walker { cell: maze.start as u32, ways, steps: 0, label: D::Label::default() });
    let mut memory = limits.reservation();
    let mut number = 0;
    while let Some(walker) = queue.pop_front() {
        if number % LOOK_EVERY == LOOK_EVERY - 1 {
            let bytes = history.capacity() * size_of::<Entry>()
                + queue.capacity() * size_of_val(&walker)
                + dominance.bytes();
            memory.release();
            if limits.expired() || !memory.grow(bytes) || history.len() > MAX_WALKERS {
                return Swept::Expired(walker.steps as usize);
            }
        }
        let steps = walker.steps + 1;
        for direction in (walker.ways.walks | walker.ways.pushes).iter() {
            let state = maze.take(walker.cell as usize, walker.ways, direction);
            let mut ways = maze.ways_after(state);
            let Some(label) = dominance.extend(&walker.label, state, steps, &mut ways) else {
                continue;
            };
            queue.push_back(Walker { cell: state.cell() as u32, ways, steps, label });
            history.push(Entry::new(number, direction));
            if !ways.gaps.is_empty() {
                return Swept::Out(trace(&history, steps, ways.gaps.first()));
            }
        }
        number += 1;
    }
    Swept::Nothing
}

/// The `steps` of the last walker in `history`, and then the step `out`.
fn trace(history: &[Entry], steps: u32, out: Direction) -> Route {
    let mut path = vec![out; steps as usize + 1];
    let mut entry = history[history.len() - 1];
    for step in path[..steps as usize].iter_mut().rev() {
        *step = entry.step();
        entry = history[entry.parent()];
    }
    path.into_iter().collect()
}
