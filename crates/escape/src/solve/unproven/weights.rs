//! How the beam scores a set: by adding up a weight for each cell.
//!
//! A cell that earlier words cleared only late gets a high weight, so that the next word sees to it
//! sooner. That makes words 7% shorter than weights by distance do.

use wayout_core::{Direction, Random};

use crate::solve::{
    clock::{Clock, Work},
    graph::{Graph, Place},
    moves::Transitions,
    set::{AnyWidth, Set},
};

/// Each word moves the hardness by this share of the way.
const LEARNING_RATE: f32 = 0.3;
const PLANES: usize = 6;
const HEAVIEST: f32 = ((1 << PLANES) - 1) as f32;

/// For each place, how late earlier words have cleared it, as a number from 0 to 1.
pub struct Hardness(Vec<f32>);

impl Hardness {
    pub fn by_distance(graph: &Graph) -> Self {
        let farthest = graph.farthest() as f32;
        let share = |bit| graph.distance(Place::of_bit(bit)) as f32 / farthest;
        Self((0..graph.area()).map(share).collect())
    }

    /// The share of the suffixes of `word` that do not clear each cell.
    pub fn under(
        word: &[Direction],
        moves: &Transitions<'_, AnyWidth>,
        clock: &mut Clock<'_>,
    ) -> Self {
        // Only the ends of each stretch for which a cell is uncleared are counted.
        let mut shares = vec![0.0; moves.graph.area()];
        let mut uncleared = moves.all.clone();
        for (&command, length) in word.iter().rev().zip(1..) {
            if clock.is_up(Work::on(&uncleared, 1)) {
                break;
            }
            let next = moves.preimage(&uncleared, command);
            let now = length as f32 / word.len() as f32;
            for place in next.differences(&uncleared).places() {
                shares[place.bit()] += if next.contains(place) { -now } else { now };
            }
            uncleared = next;
        }
        Self(shares)
    }

    pub fn move_towards(&mut self, other: &Self) {
        for (share, other) in self.0.iter_mut().zip(&other.0) {
            *share += LEARNING_RATE * (other - *share);
        }
    }

    /// Each hardness to a `power`, rounded up or down at random.
    pub fn weights(&self, graph: &Graph, power: f32, random: &mut Random) -> Weights {
        let hardest = self.0.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let mut planes = [(); PLANES].map(|()| Set::new(graph.area()));
        for &place in &graph.starts {
            let exact = (self.0[place.bit()].max(0.0) / hardest).powf(power) * (HEAVIEST - 1.0);
            let weight = 1 + (exact + random.below(100) as f32 / 100.0) as usize;
            for (digit, plane) in planes.iter_mut().enumerate() {
                if weight >> digit & 1 == 1 {
                    plane.insert(place);
                }
            }
        }
        Weights(planes)
    }
}

/// One set for each binary digit of the weights, so that a sum is a few population counts.
pub struct Weights([Set<AnyWidth>; PLANES]);

impl Weights {
    #[inline(always)]
    pub fn of(&self, set: &Set<AnyWidth>) -> usize {
        let mut sum = 0;
        for (digit, plane) in self.0.iter().enumerate() {
            sum += set.count_common(plane) << digit;
        }
        sum
    }
}
