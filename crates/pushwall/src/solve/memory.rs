//! The few pushes that the relaxed walker has to remember, and how far.
//!
//! A relaxed path is illegal only where it *clashes* with one of its own earlier pushes: it enters
//! that cell again, or pushes a second wall head-on onto the same edge. Each push that has clashed
//! is watched from then on, within a box round its loops. Outside that box it is
//! forgotten, so that paths with different pasts merge again. Vehicle routing calls such paths
//! ng-routes, and the boxes their neighbourhoods.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayout_core::{Cell, Direction};

use super::relaxed::{Relaxed, RelaxedState};

/// The fewest steps of a path with a clash: a push, three more steps to come round, a fifth to clash, and one out.
const SHORTEST_CLASH: usize = 6;

/// The watched pushes that one walker has made and not yet left behind.
#[derive(Clone, Default)]
pub struct Memory(Option<Rc<Vec<Watched>>>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Watched {
    push: RelaxedState,
    neighbourhood: Neighbourhood,
}

/// A box of cells, with both corners included.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Neighbourhood {
    first: Cell,
    last: Cell,
}

impl Neighbourhood {
    fn of(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    #[inline]
    fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    fn cover(&mut self, cell: Cell) {
        self.first = Cell::new(self.first.row.min(cell.row), self.first.column.min(cell.column));
        self.last = Cell::new(self.last.row.max(cell.row), self.last.column.max(cell.column));
    }

    /// Adds half to the box's height and to its width. The box may reach past the maze.
    fn widen(&mut self) {
        let Self { first, last } = *self;
        let (rows, columns) = ((last.row - first.row) / 4, (last.column - first.column) / 4);
        self.first =
            Cell::new(first.row.saturating_sub(rows), first.column.saturating_sub(columns));
        self.last = Cell::new(last.row + rows, last.column + columns);
    }
}

impl Memory {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn pushes(&self) -> &[Watched] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The bytes that this memory holds, unless another walker holds it too.
    pub fn unshared_bytes(&self) -> usize {
        match &self.0 {
            Some(pushes) if Rc::strong_count(pushes) == 1 => {
                2 * size_of::<Vec<Watched>>() + pushes.capacity() * size_of::<Watched>()
            }
            _ => 0,
        }
    }

    /// Whether a walker with this memory may do all that one with `other` may.
    pub fn is_within(&self, other: &Self) -> bool {
        self.pushes().iter().all(|watched| other.pushes().contains(watched))
    }
}

#[derive(Default)]
pub struct Watchlist {
    neighbourhoods: FxHashMap<RelaxedState, Neighbourhood>,
}

impl Watchlist {
    /// The memory after entering `state`, or `None` if that step clashes with a push that is remembered.
    #[inline]
    pub fn enter(
        &self,
        maze: &Relaxed<'_>,
        memory: &Memory,
        state: RelaxedState,
    ) -> Option<Memory> {
        let neighbourhood = self.neighbourhoods.get(&state);
        if memory.is_empty() && neighbourhood.is_none() {
            return Some(Memory::default());
        }
        let (at, pushes) = (maze.size.cell(state.cell()), memory.pushes());
        let head_on = head_on(maze, state);
        let clashes = |watched: &Watched| {
            watched.push.cell() == state.cell() || Some(watched.push) == head_on
        };
        if pushes.iter().any(clashes) {
            return None;
        }
        let is_near = |watched: &Watched| watched.neighbourhood.contains(at);
        if neighbourhood.is_none() && pushes.iter().all(is_near) {
            return Some(memory.clone());
        }
        let new = neighbourhood.map(|&neighbourhood| Watched { push: state, neighbourhood });
        let kept: Vec<_> = pushes.iter().copied().filter(is_near).chain(new).collect();
        Some(Memory((!kept.is_empty()).then(|| Rc::new(kept))))
    }

    /// Watches every push that `path` clashes with, and returns whether there was one.
    pub fn watch_clashes(&mut self, maze: &Relaxed<'_>, path: &[Direction]) -> bool {
        if path.len() < SHORTEST_CLASH || !may_clash(maze, path) {
            return false;
        }
        let mut states = Vec::with_capacity(path.len());
        states.extend(maze.states(path));
        let mut pushed_into = FxHashMap::default();
        let mut has_clashed = false;
        for (step, &state) in states.iter().enumerate() {
            let again = pushed_into.get(&state.cell()).copied();
            let opposed = head_on(maze, state).and_then(|push| {
                pushed_into.get(&push.cell()).copied().filter(|&at: &usize| states[at] == push)
            });
            for earlier in again.into_iter().chain(opposed) {
                self.watch(maze, &states[earlier..step]);
                has_clashed = true;
            }
            if state.pushed() {
                pushed_into.insert(state.cell(), step);
            }
        }
        has_clashed
    }

    /// Watches the push that begins `detour`, for all of its length.
    fn watch(&mut self, maze: &Relaxed<'_>, detour: &[RelaxedState]) {
        let at = |state: RelaxedState| maze.size.cell(state.cell());
        let push = detour[0];
        let neighbourhood = self.neighbourhoods.entry(push).or_insert(Neighbourhood::of(at(push)));
        // If the neighbourhood grew only by what each loop needs, it might take a round for every row.
        neighbourhood.widen();
        for &state in detour {
            neighbourhood.cover(at(state));
        }
    }
}

/// A quick look that spares most short paths the hash map. Cells share the 64 bits of one word.
fn may_clash(maze: &Relaxed<'_>, path: &[Direction]) -> bool {
    let bit = |cell: usize| 1_u64 << (cell % 64);
    let (mut pushed_into, mut met_again) = (0, 0);
    for state in maze.states(path) {
        let ahead = maze.next(state.cell(), state.heading());
        let pushes = u64::from(state.pushed());
        met_again |= pushed_into & (bit(state.cell()) | (pushes * bit(ahead)));
        pushed_into |= pushes * bit(state.cell());
    }
    met_again != 0
}

/// The push that puts a wall on the same edge as `state` does, from the other side.
#[inline]
pub fn head_on(maze: &Relaxed<'_>, state: RelaxedState) -> Option<RelaxedState> {
    let heading = state.heading();
    if !state.pushed() || maze.outside(state.cell()).contains(heading) {
        return None;
    }
    Some(RelaxedState::new(maze.next(state.cell(), heading), heading.opposite(), true))
}
