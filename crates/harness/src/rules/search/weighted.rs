//! Dijkstra's algorithm, for moves whose costs differ. States of one cost are expanded as a batch.
//!
//! A wait is simply added to the cost of the move that is waited for.

use std::ops::Range;

use super::{
    Search, Stop,
    id::{BATCH, Id},
    moves::Move,
    overflows::Overflows,
    queue::Queue,
    reused::Reused,
    walks::Edge,
};
use crate::{
    Cost, Rules,
    rules::{cost::to_score, schedule::NoDeparture},
};

/// Where a move leads that cannot be made. The move keeps its place in the list, as moves are known by their places.
const NOWHERE: Id = Id::MAX;

impl<R: Rules> Search<'_, R> {
    /// Takes over from a breadth-first search amid `layer`, whose every move so far has cost `usual`. The moves of
    /// the batch have been listed, and the states `queued` were waiting before that.
    ///
    /// Returns the cheapest goals.
    #[inline(never)]
    pub(super) fn dijkstra(
        &mut self,
        usual: R::Cost,
        layer: Range<usize>,
        queued: Range<usize>,
    ) -> Result<Vec<Id>, Stop> {
        // Earlier layers are final, so any cost below this layer's serves for them.
        let mut least = Reused::new();
        least.resize(layer.start, self.rules.start_cost());
        least.resize(layer.end, self.spent);
        least.resize(queued.end, self.spent.saturating_plus(usual));
        let mut queue = Queue::new();
        for id in queued {
            queue.push(least[id], id as Id);
        }
        self.bytes_a_state += size_of::<R::Cost>() + self.walks.allow_ties();

        let (mut goals, mut overflows) = (Vec::new(), Overflows::default());
        if self.spent == Cost::GREATEST {
            for start in layer {
                overflows.add_at_greatest(start as Id);
            }
        }
        loop {
            if !self.moves.schedules.is_empty() {
                self.add_waits(&mut overflows)?;
            }
            least.resize(self.states(), Cost::GREATEST);
            self.walks.make_room(self.moves.states.all.len());
            let (spent, mut moves) = (self.spent, self.moves.list.iter());
            for (&from, &count) in self.batch.iter().zip(&self.move_counts) {
                for (choice, &Move { to, cost, .. }) in (0..count).zip(&mut moves) {
                    let Some(known) = least.get_mut(to as usize) else { continue };
                    let Some(cost) = spent.checked_plus(cost) else {
                        overflows.add(to, to_score(spent.saturating_plus(cost)));
                        continue;
                    };
                    if cost > *known {
                        continue;
                    }
                    if cost < *known || (cost == Cost::GREATEST && overflows.add_at_greatest(to)) {
                        *known = cost;
                        self.walks.set_only_edge(to, Edge { from, choice });
                        queue.push(cost, to);
                    } else {
                        self.walks.add_tie(to, Edge { from, choice });
                    }
                }
            }
            self.heed_limits(queue.bytes())?;

            match queue.pop_cheapest(&mut self.batch, BATCH) {
                Some(spent) if goals.is_empty() || spent == self.spent => self.spent = spent,
                _ => break,
            }
            self.batch.retain(|&id| least[id as usize] == self.spent);
            self.drop_late_states();
            while let Some(place) = self.find_goal() {
                goals.push(self.batch.swap_remove(place));
            }
            self.list_moves();
        }

        let may_change_the_answer = overflows.any(&|id, saturated| {
            let (cost, known) = (R::Cost::from_parts(&saturated.0), least[id as usize]);
            let is_reached = known < Cost::GREATEST || overflows.is_at_greatest(id);
            let is_beaten =
                (is_reached && known <= cost) || (!goals.is_empty() && self.spent <= cost);
            !is_beaten && self.is_in_time(id, cost)
        });
        if may_change_the_answer { Err(Stop::Overflow) } else { Ok(goals) }
    }

    /// Adds the wait to the cost of each scheduled move of the batch, or makes the move lead nowhere if it cannot be
    /// made.
    #[inline(never)]
    fn add_waits(&mut self, overflows: &mut Overflows) -> Result<(), Stop> {
        // The moves of the batch's state number `owner` end at `end` in the list.
        let (mut owner, mut end) = (0, self.move_counts[0] as usize);
        for scheduled in &self.moves.schedules {
            while end <= scheduled.place {
                owner += 1;
                end += self.move_counts[owner] as usize;
            }
            let deadline = self.deadline(self.batch[owner]);
            let step = &mut self.moves.list[scheduled.place];
            match scheduled.schedule.wait(self.spent.first_part(), deadline) {
                Ok(wait) => {
                    if let Some(cost) = step.cost.checked_plus(Cost::from_parts(&[wait])) {
                        step.cost = cost;
                    } else {
                        overflows.add(step.to, to_score(R::Cost::GREATEST));
                        step.to = NOWHERE;
                    }
                }
                Err(NoDeparture::Over | NoDeparture::WaitTooLong { .. }) => step.to = NOWHERE,
                Err(NoDeparture::ZeroPeriod) => return Err(Stop::ZeroPeriod),
            }
        }
        Ok(())
    }
}
