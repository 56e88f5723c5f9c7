//! The search itself: one front after another, until none is left.

use wayout_core::Limits;

use super::ground::{Arrival, Ground, NOWHERE, Stored, Visited};

/// A narrower front is not worth sampling.
const WIDE: usize = 64;
/// A front is visited in parts of this length, so that the next takes only the room that it needs.
const PART: usize = 1 << 16;

/// Crosses the ground from `front`. Returns the place of a cell visited last, and how many
/// fronts that took, unless nothing was left to visit.
pub fn wave<S: Stored>(
    mut ground: Ground<'_>,
    mut front: Vec<S>,
    limits: &Limits,
) -> Option<(usize, usize)> {
    // The lists are kept longer than their fronts, so that they can be written without asking.
    let (mut ahead, mut count) = (Vec::new(), front.len());
    front.push(S::store(ground.spent));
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

        front[count] = S::store(ground.spent);
        let visited = visit(&mut ground, &front[..count.next_multiple_of(2)], &mut ahead);
        let steps = record(1, visited.last);
        if round.is_multiple_of(1024) {
            limits.report(steps, None);
        }
        count = visited.ahead;
        std::mem::swap(&mut front, &mut ahead);
    }
    last
}

/// Visits `front`, and writes the next into `ahead`.
#[inline]
fn visit<S: Stored>(ground: &mut Ground<'_>, front: &[S], ahead: &mut Vec<S>) -> Visited {
    let mut all = Visited {
        ahead: 0,
        last: NOWHERE,
    };
    for part in front.chunks(PART) {
        // Up to three arrivals follow from each, and the last two are written eight slots wide.
        let room = all.ahead + 3 * part.len() + 8;
        if ahead.len() < room {
            ahead.resize(room, S::default());
        }
        let visited = if part.len() >= WIDE && ground.is_mostly_straight(part) {
            ground.march(part, &mut ahead[all.ahead..])
        } else {
            ground.spread(part, &mut ahead[all.ahead..])
        };
        all.ahead += visited.ahead;
        if visited.last != NOWHERE {
            all.last = visited.last;
        }
    }
    all
}
