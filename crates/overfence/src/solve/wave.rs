//! The search itself: one front after another, until none is left.

use wayout_core::Limits;

use super::ground::{Arrival, Ground, NOWHERE, Stored};

/// A narrower front is not worth sampling.
const WIDE: usize = 64;

/// Crosses the ground from the front `first`. Returns the place of a cell visited last, and how many
/// fronts that took, unless nothing was left to visit.
pub fn wave<S: Stored>(
    mut ground: Ground<'_>,
    first: &[Arrival],
    limits: &Limits,
) -> Option<(usize, usize)> {
    // The lists are kept longer than their fronts, so that they can be written without asking.
    let mut front: Vec<S> = first
        .iter()
        .chain([&ground.spent])
        .map(|&arrival| S::store(arrival))
        .collect();
    let (mut ahead, mut count) = (Vec::new(), first.len());
    let (mut steps, mut last) = (0, None);
    let mut record = |more: usize, latest: Arrival| {
        steps += more;
        if more > 0 && latest != NOWHERE {
            last = Some((latest / 4, steps));
        }
        steps
    };
    for round in 1_usize.. {
        let (coasted, latest) = match &mut front[..count] {
            [] => break,
            [a] => ground.coast([a]),
            [a, b] => ground.coast([a, b]),
            _ => (0, NOWHERE),
        };
        record(coasted, latest);

        if ahead.len() < 3 * count + 8 {
            ahead.resize(4 * count + 16, S::default());
        }
        front[count] = S::store(ground.spent);
        let arrivals = &front[..count.next_multiple_of(2)];
        let visited = if count >= WIDE && ground.is_mostly_straight(arrivals) {
            ground.march(arrivals, &mut ahead)
        } else {
            ground.spread(arrivals, &mut ahead)
        };
        let steps = record(1, visited.last);
        if round.is_multiple_of(1024) {
            limits.report(steps, None);
        }
        count = visited.ahead;
        std::mem::swap(&mut front, &mut ahead);
    }
    last
}
