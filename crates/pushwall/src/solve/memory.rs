//! The few pushes that the relaxed walker has to remember, and how far.
//!
//! A relaxed path is illegal only where it *clashes* with one of its own earlier pushes: it enters
//! that cell again, or pushes a second wall head-on onto the same edge. Each push that has clashed
//! is watched from then on, within a radius that covers the loop. Outside that radius it is
//! forgotten, so that paths with different pasts merge again.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use wayout_core::{Cell, Direction};

use super::relaxed::{Relaxed, State};

/// The watched pushes that one walker has made and not yet left behind.
#[derive(Clone, Default)]
pub struct Memory(Option<Rc<Vec<Watched>>>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Watched {
    push: State,
    at: Cell,
    radius: usize,
}

impl Memory {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn pushes(&self) -> &[Watched] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Whether a walker with this memory may do all that one with `other` may.
    pub fn is_within(&self, other: &Self) -> bool {
        self.pushes()
            .iter()
            .all(|watched| other.pushes().contains(watched))
    }
}

#[derive(Default)]
pub struct Watchlist {
    radii: FxHashMap<State, usize>,
}

impl Watchlist {
    /// The memory after entering `state`, or `None` if that clashes with it.
    #[inline]
    pub fn enter(&self, maze: &Relaxed<'_>, memory: &Memory, state: State) -> Option<Memory> {
        let radius = self.radii.get(&state);
        if memory.is_empty() && radius.is_none() {
            return Some(Memory::default());
        }
        let (at, pushes) = (maze.size.cell(state.cell()), memory.pushes());
        let head_on = head_on(maze, state);
        if pushes
            .iter()
            .any(|watched| watched.at == at || Some(watched.push) == head_on)
        {
            return None;
        }
        let is_near = |watched: &Watched| distance(watched.at, at) <= watched.radius;
        if radius.is_none() && pushes.iter().all(is_near) {
            return Some(memory.clone());
        }
        let new = radius.map(|&radius| Watched {
            push: state,
            at,
            radius,
        });
        let kept: Vec<_> = pushes.iter().copied().filter(is_near).chain(new).collect();
        Some(Memory((!kept.is_empty()).then(|| Rc::new(kept))))
    }

    /// Watches every push that `path` clashes with, and returns whether there was one.
    pub fn watch_clashes(&mut self, maze: &Relaxed<'_>, path: &[Direction]) -> bool {
        // A clash takes a push, three more steps to come round, a fifth to clash, and one out.
        if path.len() < 6 {
            return false;
        }
        let mut states = Vec::with_capacity(path.len());
        states.extend(maze.states(path));
        let mut pushed_into = FxHashMap::default();
        let mut has_clashed = false;
        for (step, &state) in states.iter().enumerate() {
            let again = pushed_into.get(&state.cell()).copied();
            let opposed = head_on(maze, state).and_then(|push| {
                pushed_into
                    .get(&push.cell())
                    .copied()
                    .filter(|&at: &usize| states[at] == push)
            });
            for earlier in again.into_iter().chain(opposed) {
                let at = |state: &State| maze.size.cell(state.cell());
                let extent = states[earlier..step]
                    .iter()
                    .map(|between| distance(at(between), at(&states[earlier])))
                    .max();
                let radius = self.radii.entry(states[earlier]).or_default();
                *radius = extent.unwrap_or(0).max(*radius * 3 / 2);
                has_clashed = true;
            }
            if state.pushed() {
                pushed_into.insert(state.cell(), step);
            }
        }
        has_clashed
    }
}

/// The push that puts a wall on the same edge as `state` does, from the other side.
#[inline]
pub fn head_on(maze: &Relaxed<'_>, state: State) -> Option<State> {
    let heading = state.heading();
    (state.pushed() && maze.outside(state.cell()) & heading.bit() == 0)
        .then(|| State::new(maze.next(state.cell(), heading), heading.opposite(), true))
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column))
}
