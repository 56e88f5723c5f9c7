//! Dijkstra's algorithm, for moves whose costs differ. States of one cost are expanded as a batch.

use std::ops::Range;

use super::{BATCH, Id, Search, Stop, queue::Queue, reused::Reused, walks::Edge};
use crate::{Cost, Rules};

impl<R: Rules> Search<'_, R> {
    /// Takes over from a breadth-first search amid `layer`, whose every move so far has cost `usual`.
    /// Returns the cheapest goals.
    #[inline(never)]
    pub(super) fn dijkstra(
        &mut self,
        usual: R::Cost,
        layer: Range<usize>,
    ) -> Result<Vec<Id>, Stop> {
        // A cost that overflows is kept as the greatest. It matters only if a state of that cost comes due.
        let mut has_overflowed = self.spent.checked_plus(usual).is_none();
        // Earlier layers are final, so any cost below this layer's serves for them.
        let mut least = Reused::new();
        least.resize(layer.start, self.rules.start_cost());
        least.resize(layer.end, self.spent);
        least.resize(self.states.all.len(), self.spent.saturating_plus(usual));
        let mut queue = Queue::new();
        for id in self.expanded..least.len() {
            queue.push(least[id], id as Id);
        }
        self.states.charge_per_state(size_of::<R::Cost>() + self.walks.allow_ties());

        let (mut goals, mut costs) = (Vec::new(), Vec::new());
        self.moves.0.clear();
        while let Some(spent) = queue.pop_cheapest(&mut self.batch, BATCH) {
            if spent > self.spent && !goals.is_empty() {
                break;
            }
            self.spent = spent;
            self.batch.retain(|&id| least[id as usize] == spent);
            if has_overflowed && spent.is_saturated() && !self.batch.is_empty() {
                return Err(Stop::Overflow);
            }
            while let Some(place) = self.find_goal() {
                goals.push(self.batch.swap_remove(place));
            }
            self.list_moves();
            costs.clear();
            costs.extend(self.moves.0.iter().map(|step| step.cost));
            self.states.intern(&mut self.moves)?;

            let mut steps = self.states.ids.iter().zip(&costs);
            for (&from, &count) in self.batch.iter().zip(&self.move_counts) {
                for (choice, (&to, &cost)) in (0..count).zip(&mut steps) {
                    let cost = spent.checked_plus(cost).unwrap_or_else(|| {
                        has_overflowed = true;
                        spent.saturating_plus(cost)
                    });
                    match least.get_mut(to as usize) {
                        Some(known) if cost > *known => continue,
                        Some(known) if cost == *known => {
                            self.walks.add_tie(to, Edge { from, choice });
                            continue;
                        }
                        Some(known) => *known = cost,
                        None => least.push(cost),
                    }
                    self.walks.set_only_edge(to, Edge { from, choice });
                    queue.push(cost, to);
                }
            }
            self.count_expanded()?;
        }
        Ok(goals)
    }
}
