//! Dijkstra's algorithm, for moves whose costs differ. States of one cost are expanded as a batch.

use std::{cmp::Ordering, ops::Range};

use super::{BATCH, Id, Search, Stop, moves::Move, queue::Queue, reused::Reused, walks::Edge};
use crate::{Cost, Rules};

impl<R: Rules> Search<'_, R> {
    /// Takes over from a breadth-first search amid `layer`, whose every move so far has cost `usual`. It had
    /// `reached` states before it listed the moves of this batch.
    /// Returns the cheapest goals.
    #[inline(never)]
    pub(super) fn dijkstra(
        &mut self,
        usual: R::Cost,
        layer: Range<usize>,
        reached: usize,
    ) -> Result<Vec<Id>, Stop> {
        // A cost that overflows is kept as the greatest. It matters only if a state of that cost comes due.
        let mut has_overflowed = self.spent.checked_plus(usual).is_none();
        // Earlier layers are final, so any cost below this layer's serves for them.
        let mut least = Reused::new();
        least.resize(layer.start, self.rules.start_cost());
        least.resize(layer.end, self.spent);
        least.resize(reached, self.spent.saturating_plus(usual));
        let mut queue = Queue::new();
        for id in self.expanded..least.len() {
            queue.push(least[id], id as Id);
        }
        self.bytes_a_state += size_of::<R::Cost>() + self.walks.allow_ties();

        let mut goals = Vec::new();
        loop {
            let (spent, mut moves) = (self.spent, self.moves.list.iter());
            for (&from, &count) in self.batch.iter().zip(&self.move_counts) {
                for (choice, &Move { to, cost, .. }) in (0..count).zip(&mut moves) {
                    let cost = spent.checked_plus(cost).unwrap_or_else(|| {
                        has_overflowed = true;
                        spent.saturating_plus(cost)
                    });
                    match least.get_mut(to as usize) {
                        None => least.push(cost),
                        Some(known) => match cost.cmp(known) {
                            Ordering::Less => *known = cost,
                            Ordering::Equal => {
                                self.walks.add_tie(to, Edge { from, choice });
                                continue;
                            }
                            Ordering::Greater => continue,
                        },
                    }
                    self.walks.set_only_edge(to, Edge { from, choice });
                    queue.push(cost, to);
                }
            }
            self.heed_limits()?;

            match queue.pop_cheapest(&mut self.batch, BATCH) {
                Some(spent) if goals.is_empty() || spent == self.spent => self.spent = spent,
                _ => return Ok(goals),
            }
            self.batch.retain(|&id| least[id as usize] == self.spent);
            if has_overflowed && self.spent.is_saturated() && !self.batch.is_empty() {
                return Err(Stop::Overflow);
            }
            while let Some(place) = self.find_goal() {
                goals.push(self.batch.swap_remove(place));
            }
            self.list_moves();
        }
    }
}
