//! Three rules of dominance, for walkers who forget pushes, remember a few, or play safe.
//!
//! A walker need not take a step that an earlier one, who remembered no more, has taken from the same
//! cell. After that step both are in the same state, and the earlier still remembers no more, since
//! what is added and forgotten depends only on the state. A memory only forbids steps, so whatever
//! way out the later one has, the earlier has too; and its path is shorter, or as short and first in
//! order.
//!
//! A walk also stands for a push in the same direction. It leaves no wall ahead and nothing to
//! remember, so the walker can go on wherever one who pushed can, but for a push onward, where it
//! walks instead.

use wayout_core::Direction;

use super::{
    bound::UNREACHABLE,
    memory::{Memory, Watchlist, head_on},
    relaxed::{Relaxed, RelaxedState, Ways},
    sets::StepSet,
    sweep::Dominance,
};

/// The steps out of one cell that earlier walkers have taken.
#[derive(Clone, Copy)]
struct Taken(StepSet);

impl Taken {
    #[inline]
    fn add(&mut self, ways: Ways) {
        self.0 = self.0 | StepSet::new(ways.walks, ways.pushes);
    }

    /// Strikes these steps out of `ways`, and returns whether any way is left.
    #[inline]
    fn narrow(self, ways: &mut Ways) -> bool {
        ways.walks = ways.walks - self.0.walks();
        ways.pushes = ways.pushes - self.0.walks() - self.0.pushes();
        !(ways.walks | ways.pushes | ways.gaps).is_empty()
    }
}

/// Lets each step be taken by the first walker who can: the relaxed maze as it is.
pub struct Memoryless {
    taken: Vec<Taken>,
}

impl Memoryless {
    pub fn new(maze: &Relaxed<'_>) -> Self {
        let mut taken = vec![Taken(StepSet::NONE); maze.size.area()];
        taken[maze.start] = Taken(StepSet::ALL);
        Self { taken }
    }
}

impl Dominance for Memoryless {
    type Label = ();

    #[inline]
    fn extend(&mut self, (): &(), state: RelaxedState, _: u32, ways: &mut Ways) -> Option<()> {
        let taken = &mut self.taken[state.cell()];
        let is_useful = taken.narrow(ways);
        taken.add(*ways);
        is_useful.then_some(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.taken[..])
    }
}

/// Admits a walker who can still be out within `bound` steps and does not clash with a watched
/// push, for the steps that no earlier walker who remembers less has taken.
pub struct NgRoutes<'a> {
    maze: &'a Relaxed<'a>,
    watchlist: &'a Watchlist,
    steps_out: &'a [u32],
    bound: u32,
    /// The least length that was turned away for passing the bound.
    pub next_bound: Option<u32>,
    /// The walkers who remember nothing.
    memoryless: Memoryless,
    /// The walkers who remember something, as a linked list for each cell. Links count from 1, and 0 ends a list.
    latest: Vec<u32>,
    settled: Vec<Settled>,
    /// The bytes of what the walkers remember, counted once where they share it.
    memory_bytes: usize,
}

/// The walkers who left one cell with one memory.
struct Settled {
    memory: Memory,
    taken: Taken,
    next: u32,
}

impl<'a> NgRoutes<'a> {
    pub fn new(
        maze: &'a Relaxed<'a>,
        watchlist: &'a Watchlist,
        steps_out: &'a [u32],
        bound: u32,
    ) -> Self {
        let (memoryless, latest) = (Memoryless::new(maze), vec![0; maze.size.area()]);
        Self {
            maze,
            watchlist,
            steps_out,
            bound,
            next_bound: None,
            memoryless,
            latest,
            settled: Vec::new(),
            memory_bytes: 0,
        }
    }

    fn extend_with_memory(
        &mut self,
        memory: Memory,
        cell: usize,
        ways: &mut Ways,
    ) -> Option<Memory> {
        let mut link = self.latest[cell];
        // The entry that has this very memory.
        let mut twin = None;
        while link != 0 {
            let index = link as usize - 1;
            let earlier = &self.settled[index];
            if earlier.memory.is_within(&memory) {
                if !earlier.taken.narrow(ways) {
                    return None;
                }
                if memory.is_within(&earlier.memory) {
                    twin = Some(index);
                }
            }
            link = earlier.next;
        }
        if let Some(twin) = twin {
            self.settled[twin].taken.add(*ways);
        } else {
            self.memory_bytes += memory.unshared_bytes();
            self.settled.push(Settled {
                memory: memory.clone(),
                taken: Taken(StepSet::new(ways.walks, ways.pushes)),
                next: self.latest[cell],
            });
            self.latest[cell] = self.settled.len() as u32;
        }
        Some(memory)
    }
}

impl Dominance for NgRoutes<'_> {
    type Label = Memory;

    #[inline]
    fn extend(
        &mut self,
        memory: &Memory,
        state: RelaxedState,
        steps: u32,
        ways: &mut Ways,
    ) -> Option<Memory> {
        let still_to_go = self.steps_out[state.cell()];
        if still_to_go == UNREACHABLE || !self.memoryless.taken[state.cell()].narrow(ways) {
            return None;
        }
        let length = steps + still_to_go;
        if length > self.bound {
            self.next_bound = Some(self.next_bound.map_or(length, |next| next.min(length)));
            return None;
        }
        let memory = self.watchlist.enter(self.maze, memory, state)?;
        if memory.is_empty() {
            self.memoryless.extend(&(), state, steps, ways).map(|()| memory)
        } else {
            self.extend_with_memory(memory, state.cell(), ways)
        }
    }

    fn bytes(&self) -> usize {
        let by_cell =
            self.memoryless.bytes() + size_of_val(self.steps_out) + size_of_val(&self.latest[..]);
        by_cell + self.settled.capacity() * size_of::<Settled>() + self.memory_bytes
    }
}

/// Admits one walker to each cell, and no push against another. The path that is found is always legal, but it may be
/// too long, and there may be none.
pub struct Elementary<'a> {
    maze: &'a Relaxed<'a>,
    /// For each cell, how the walker entered it.
    entries: Vec<Option<Entered>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Entered {
    heading: Direction,
    pushed: bool,
}

impl Entered {
    fn in_state(state: RelaxedState) -> Self {
        Self { heading: state.heading(), pushed: state.pushed() }
    }
}

impl<'a> Elementary<'a> {
    pub fn new(maze: &'a Relaxed<'a>) -> Self {
        let mut entries = vec![None; maze.size.area()];
        entries[maze.start] = Some(Entered { heading: Direction::West, pushed: false });
        Self { maze, entries }
    }
}

impl Dominance for Elementary<'_> {
    type Label = ();

    #[inline]
    fn extend(&mut self, (): &(), state: RelaxedState, _: u32, _: &mut Ways) -> Option<()> {
        let was_made =
            |push: RelaxedState| self.entries[push.cell()] == Some(Entered::in_state(push));
        if self.entries[state.cell()].is_some() || head_on(self.maze, state).is_some_and(was_made) {
            return None;
        }
        self.entries[state.cell()] = Some(Entered::in_state(state));
        Some(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }
}
