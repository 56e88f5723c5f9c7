//! The three ways to sweep the maze: forgetting pushes, remembering a few, and playing safe.

use rustc_hash::FxHashMap;
use wayout_core::Direction;

use super::{
    bound::UNREACHABLE,
    memory::{Memory, Watchlist, head_on},
    relaxed::{Relaxed, State, Ways},
    sweep::Gate,
};

/// Lets each step be taken by the first walker who can: the relaxed maze as it is.
pub struct Forgetful {
    /// For each cell, a wall code of the walks out of it that are spoken for, and above it one of
    /// the pushes.
    taken: Vec<u8>,
}

impl Forgetful {
    pub fn new(maze: &Relaxed<'_>) -> Self {
        let mut taken = vec![0; maze.size.area()];
        taken[maze.start] = u8::MAX;
        Self { taken }
    }

    /// Strikes out the steps that are spoken for, and returns whether any way is left.
    #[inline]
    fn narrow(&self, cell: usize, ways: &mut Ways) -> bool {
        let taken = self.taken[cell];
        ways.walks &= !taken;
        // A walk is at least as good as a push in the same direction.
        ways.pushes &= !(taken | taken >> 4);
        ways.walks | ways.pushes | ways.gaps != 0
    }
}

impl Gate for Forgetful {
    type Luggage = ();

    #[inline]
    fn admit(&mut self, (): &(), state: State, _: u32, ways: &mut Ways) -> Option<()> {
        let is_useful = self.narrow(state.cell(), ways);
        self.taken[state.cell()] |= ways.walks | ways.pushes << 4;
        is_useful.then_some(())
    }
}

/// Admits a walker who can still be out within `bound` steps, does not clash with a watched push,
/// and has no forerunner in the same state who remembers less.
pub struct Mindful<'a> {
    maze: &'a Relaxed<'a>,
    watchlist: &'a Watchlist,
    steps_out: &'a [u32],
    bound: u32,
    /// The least length that was turned away for passing the bound.
    pub next_bound: Option<u32>,
    carefree: Forgetful,
    burdened: FxHashMap<State, Vec<Memory>>,
}

impl<'a> Mindful<'a> {
    pub fn new(
        maze: &'a Relaxed<'a>,
        watchlist: &'a Watchlist,
        steps_out: &'a [u32],
        bound: u32,
    ) -> Self {
        Self {
            maze,
            watchlist,
            steps_out,
            bound,
            next_bound: None,
            carefree: Forgetful::new(maze),
            burdened: FxHashMap::default(),
        }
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
        if still_to_go == UNREACHABLE || !self.carefree.narrow(state.cell(), ways) {
            return None;
        }
        let length = steps + still_to_go;
        if length > self.bound {
            self.next_bound = Some(self.next_bound.map_or(length, |next| next.min(length)));
            return None;
        }
        let memory = self.watchlist.enter(self.maze, memory, state)?;
        if memory.is_empty() {
            return self.carefree.admit(&(), state, steps, ways).map(|()| memory);
        }
        let forerunners = self.burdened.entry(state).or_default();
        if forerunners.iter().any(|earlier| earlier.is_within(&memory)) {
            return None;
        }
        forerunners.push(memory.clone());
        Some(memory)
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
}
