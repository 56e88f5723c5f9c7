//! The search itself: one front after another, until none is left.

use wayout_core::Limits;

use super::{
    arrival::{Arrival, Stored},
    ground::{Coasted, Ground, Visited},
};

/// A front of fewer arrivals than this is not worth sampling.
const WIDE: usize = 64;
/// A front is visited in parts of this length, so that the next front takes only the room that it needs.
const PART: usize = 1 << 16;

/// Progress is reported after this many rounds.
const REPORT_EVERY: usize = 1024;

/// A cell that was visited last.
pub struct Farthest {
    pub place: usize,
    /// How many fronts it took to reach the cell.
    pub fronts: usize,
}

/// Crosses the ground from `front`. Returns `None` if nothing was left to visit.
pub fn wave<S: Stored>(
    mut ground: Ground<'_>,
    mut front: Vec<S>,
    limits: &Limits,
) -> Option<Farthest> {
    // The lists are kept longer than their fronts, so that they can be written without asking.
    let (mut ahead, mut count) = (Vec::new(), front.len());
    front.push(S::store(ground.spent));
    let (mut fronts, mut farthest) = (0, None);
    for round in 1_usize.. {
        let coasted = match &mut front[..count] {
            [] => break,
            [a] => ground.coast([a]),
            [a, b] => ground.coast([a, b]),
            [a, b, c] => ground.coast([a, b, c]),
            [a, b, c, d] => ground.coast([a, b, c, d]),
            _ => Coasted { steps: 0, last: Arrival::NOWHERE },
        };
        if coasted.steps > 0 {
            fronts += coasted.steps;
            farthest = Some(Farthest { place: coasted.last.place(), fronts });
        }

        front[count] = S::store(ground.spent);
        let visited = visit(&mut ground, &front[..count.next_multiple_of(2)], &mut ahead);
        fronts += 1;
        if visited.last != Arrival::NOWHERE {
            farthest = Some(Farthest { place: visited.last.place(), fronts });
        }
        if round.is_multiple_of(REPORT_EVERY) {
            limits.report(fronts, None);
        }
        count = visited.ahead;
        std::mem::swap(&mut front, &mut ahead);
    }
    farthest
}

/// Visits `front`, and writes the next front into `ahead`.
#[inline]
fn visit<S: Stored>(ground: &mut Ground<'_>, front: &[S], ahead: &mut Vec<S>) -> Visited {
    let mut all = Visited { ahead: 0, last: Arrival::NOWHERE };
    for part in front.chunks(PART) {
        // Up to three arrivals follow from each arrival, and the last pair is written eight slots wide.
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
        if visited.last != Arrival::NOWHERE {
            all.last = visited.last;
        }
    }
    all
}
