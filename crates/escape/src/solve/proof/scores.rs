//! Which cells a core should be made of, where there is a choice.
//!
//! A core pays only if later sets contain it. A cell into which many walkers have merged is occupied after
//! many other prefixes too, and one that a sibling's core relies on adds nothing to the parent's.

use wayout_core::Direction;

use super::table::Table;
use crate::solve::{
    graph::{Graph, Place},
    set::{Set, Words},
};

/// How much a cell's support grows each time that a sibling relies on it.
const RELIANCE: f32 = 1.5;

/// The factors of the three parts of a score. The weight and the support count by their logarithms.
pub struct Factors {
    weight: f32,
    support: f32,
    preferred: f32,
}

pub const FOR_PROBES: Factors = Factors { weight: 1.5, support: 1.5, preferred: 2.0 };
pub const FOR_MINIMISING: Factors = Factors { weight: 0.5, support: 1.0, preferred: 2.0 };

/// A set that is to be shown hard for `left` commands.
pub struct Node<W> {
    pub set: Set<W>,
    pub left: usize,
    /// How many commands have led to the node.
    pub depth: usize,
    /// The walkers that the cores of the node's siblings rely on.
    pub preferred: Set<W>,
}

/// For each depth of the path and each occupied cell: how many walkers have merged there.
#[derive(Default)]
pub struct Supports(Vec<Vec<f32>>);

/// The scores of the cells of one node.
pub struct Scores<'a, W> {
    weights: &'a [u64],
    supports: &'a [f32],
    preferred: &'a Set<W>,
    factors: Factors,
}

impl Supports {
    pub fn start(&mut self, graph: &Graph) {
        if self.0.is_empty() {
            self.0.push(vec![1.0; graph.area()]);
        }
    }

    /// Works out the support in the `image` of `node` under `command`.
    pub fn descend<W: Words>(
        &mut self,
        graph: &Graph,
        node: &Node<W>,
        command: Direction,
        image: &Set<W>,
        relied_on: &Set<W>,
    ) {
        if self.0.len() == node.depth + 1 {
            self.0.push(vec![0.0; graph.area()]);
        }
        let [before, after, ..] = &mut self.0[node.depth..] else { return };
        for place in image.places() {
            after[place.bit()] = 0.0;
        }
        for place in node.set.places() {
            let factor = if relied_on.contains(place) { RELIANCE } else { 1.0 };
            // A walker who gets out has no place.
            if let Some(support) = after.get_mut(graph.next(place, command).bit()) {
                *support += factor * before[place.bit()];
            }
        }
    }

    pub fn scores<'a, W>(
        &'a self,
        table: &'a Table<'_, W>,
        node: &'a Node<W>,
        factors: Factors,
    ) -> Scores<'a, W> {
        Scores {
            weights: &table.weight,
            supports: &self.0[node.depth],
            preferred: &node.preferred,
            factors,
        }
    }
}

impl<W: Words> Scores<'_, W> {
    #[inline]
    pub fn of(&self, place: Place) -> f32 {
        // A signed number becomes a float in one instruction.
        let weight = self.weights[place.bit()].cast_signed() as f32;
        self.factors.weight * (weight + 1.0).log2()
            + self.factors.support * self.supports[place.bit()].log2()
            + self.factors.preferred * f32::from(u8::from(self.preferred.contains(place)))
    }

    /// The cell with the best score. No score is negative, so the bits of scores are in the same order as the scores.
    pub fn best(&self, cells: &Set<W>) -> Option<Place> {
        cells.places().max_by_key(|&place| self.of(place).to_bits())
    }
}
