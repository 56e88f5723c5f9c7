//! The three ways to sweep the maze: forgetting pushes, remembering a few, and playing safe.

use wayout_core::Direction;

use super::{
    bound::UNREACHABLE,
    memory::{Memory, Watchlist, head_on},
    relaxed::{Relaxed, State, Ways},
    sweep::Gate,
};

/// The steps out of one cell that are spoken for: a wall code of walks, and above it one of pushes.
#[derive(Clone, Copy)]
struct Taken(u8);

impl Taken {
    #[inline]
    fn of(ways: Ways) -> Self {
        Self(ways.walks | ways.pushes << 4)
    }

    /// Strikes these steps out of `ways`, and returns whether any way is left.
    #[inline]
    fn narrow(self, ways: &mut Ways) -> bool {
        ways.walks &= !self.0;
        // A walk is at least as good as a push in the same direction.
        ways.pushes &= !(self.0 | self.0 >> 4);
        ways.walks | ways.pushes | ways.gaps != 0
    }
}

/// Lets each step be taken by the first walker who can: the relaxed maze as it is.
pub struct Forgetful {
    taken: Vec<Taken>,
}

impl Forgetful {
    pub fn new(maze: &Relaxed<'_>) -> Self {
        let mut taken = vec![Taken(0); maze.size.area()];
        taken[maze.start] = Taken(u8::MAX);
        Self { taken }
    }
}

impl Gate for Forgetful {
    type Luggage = ();

    #[inline]
    fn admit(&mut self, (): &(), state: State, _: u32, ways: &mut Ways) -> Option<()> {
        let taken = &mut self.taken[state.cell()];
        let is_useful = taken.narrow(ways);
        taken.0 |= Taken::of(*ways).0;
        is_useful.then_some(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.taken[..])
    }
}

/// Admits a walker who can still be out within `bound` steps and does not clash with a watched
/// push, for the steps that no forerunner who remembers less has taken.
pub struct Mindful<'a> {
    maze: &'a Relaxed<'a>,
    watchlist: &'a Watchlist,
    steps_out: &'a [u32],
    bound: u32,
    /// The least length that was turned away for passing the bound.
    pub next_bound: Option<u32>,
    /// The walkers who remember nothing.
    carefree: Forgetful,
    /// The others, as a linked list for each cell. Links count from 1, and 0 ends a list.
    latest: Vec<u32>,
    forerunners: Vec<Forerunner>,
    /// What the forerunners remember, counted once where they share it.
    memory_bytes: usize,
}

struct Forerunner {
    memory: Memory,
    taken: Taken,
    earlier: u32,
}

impl<'a> Mindful<'a> {
    pub fn new(
        maze: &'a Relaxed<'a>,
        watchlist: &'a Watchlist,
        steps_out: &'a [u32],
        bound: u32,
    ) -> Self {
        let (carefree, latest) = (Forgetful::new(maze), vec![0; maze.size.area()]);
        Self {
            maze,
            watchlist,
            steps_out,
            bound,
            next_bound: None,
            carefree,
            latest,
            forerunners: Vec::new(),
            memory_bytes: 0,
        }
    }

    fn admit_burdened(&mut self, memory: Memory, cell: usize, ways: &mut Ways) -> Option<Memory> {
        let (mut link, mut twin) = (self.latest[cell], None);
        while let Some(index) = (link as usize).checked_sub(1) {
            let forerunner = &self.forerunners[index];
            if forerunner.memory.is_within(&memory) {
                forerunner.taken.narrow(ways).then_some(())?;
                twin = twin.or(memory.is_within(&forerunner.memory).then_some(index));
            }
            link = forerunner.earlier;
        }
        if let Some(twin) = twin {
            self.forerunners[twin].taken.0 |= Taken::of(*ways).0;
        } else {
            self.memory_bytes += memory.unshared_bytes();
            self.forerunners.push(Forerunner {
                memory: memory.clone(),
                taken: Taken::of(*ways),
                earlier: self.latest[cell],
            });
            self.latest[cell] = self.forerunners.len() as u32;
        }
        Some(memory)
    }
}

impl Gate for Mindful<'_> {
    type Luggage = Memory;

    #[inline]
    fn admit(
        &mut self,
        memory: &Memory,
        state: State,
        steps: u32,
        ways: &mut Ways,
    ) -> Option<Memory> {
        let still_to_go = self.steps_out[state.cell()];
        if still_to_go == UNREACHABLE || !self.carefree.taken[state.cell()].narrow(ways) {
            return None;
        }
        let length = steps + still_to_go;
        if length > self.bound {
            self.next_bound = Some(self.next_bound.map_or(length, |next| next.min(length)));
            return None;
        }
        let memory = self.watchlist.enter(self.maze, memory, state)?;
        if memory.is_empty() {
            self.carefree
                .admit(&(), state, steps, ways)
                .map(|()| memory)
        } else {
            self.admit_burdened(memory, state.cell(), ways)
        }
    }

    fn bytes(&self) -> usize {
        let by_cell =
            self.carefree.bytes() + size_of_val(self.steps_out) + size_of_val(&self.latest[..]);
        by_cell + self.forerunners.capacity() * size_of::<Forerunner>() + self.memory_bytes
    }
}

/// Admits one walker to each cell, and no push against another. Its path is always legal, but it
/// may be too long, and it may find none.
pub struct Cautious<'a> {
    maze: &'a Relaxed<'a>,
    /// For each cell that was entered, the heading and whether by a push.
    entries: Vec<Option<(Direction, bool)>>,
}

impl<'a> Cautious<'a> {
    pub fn new(maze: &'a Relaxed<'a>) -> Self {
        let mut entries = vec![None; maze.size.area()];
        entries[maze.start] = Some((Direction::West, false));
        Self { maze, entries }
    }
}

impl Gate for Cautious<'_> {
    type Luggage = ();

    #[inline]
    fn admit(&mut self, (): &(), state: State, _: u32, _: &mut Ways) -> Option<()> {
        let was_made = |push: State| self.entries[push.cell()] == Some((push.heading(), true));
        if self.entries[state.cell()].is_some() || head_on(self.maze, state).is_some_and(was_made) {
            return None;
        }
        self.entries[state.cell()] = Some((state.heading(), state.pushed()));
        Some(())
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }
}
