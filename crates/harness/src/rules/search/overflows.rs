//! The arrivals whose cost is at or past the end of its type.
//!
//! Dijkstra's algorithm writes the greatest cost for a state that it has not reached. These two tables keep that
//! exact, and stay empty in any ordinary search.

use rustc_hash::{FxHashMap, FxHashSet};
use wayout_engine::problem::Score;

use super::id::Id;

#[derive(Default)]
pub struct Overflows {
    /// The states that have been reached for just the greatest cost.
    at_greatest: FxHashSet<Id>,
    /// For each state, the least of the costs that did not fit, with the greatest number for each part that did not.
    least: FxHashMap<Id, Score>,
}

impl Overflows {
    /// Records an arrival for just the greatest cost, and returns whether it is the state's first.
    #[cold]
    pub fn add_at_greatest(&mut self, id: Id) -> bool {
        self.at_greatest.insert(id)
    }

    pub fn is_at_greatest(&self, id: Id) -> bool {
        self.at_greatest.contains(&id)
    }

    /// Records an arrival whose cost did not fit, and is more than `saturated`.
    #[cold]
    pub fn add(&mut self, id: Id, saturated: Score) {
        let least = self.least.entry(id).or_insert(saturated);
        *least = saturated.min(*least);
    }

    /// Whether `matters` holds for some state and that state's least cost that did not fit.
    #[inline(never)]
    pub fn any(&self, matters: &dyn Fn(Id, Score) -> bool) -> bool {
        self.least.iter().any(|(&id, &saturated)| matters(id, saturated))
    }
}
