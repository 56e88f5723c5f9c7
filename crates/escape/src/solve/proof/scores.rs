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

/// What a score is made of. The first two are taken of logarithms.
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
    /// How many commands have led to it.
    pub depth: usize,
    /// The walkers that the cores of its siblings rely on.
    pub preferred: Set<W>,
}

#[derive(Default)]
pub struct Scores {
    /// For each depth of the path and each occupied cell: how many walkers have merged there.
    supports: Vec<Vec<f32>>,
    /// For the cells of the node that was last rated.
    scores: Vec<f32>,
    order: Vec<Place>,
}

impl Scores {
    pub fn start(&mut self, graph: &Graph) {
        if self.supports.is_empty() {
            self.supports.push(vec![1.0; graph.area()]);
            self.scores = vec![0.0; graph.area()];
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
        if self.supports.len() == node.depth + 1 {
            self.supports.push(vec![0.0; graph.area()]);
        }
        let [before, after, ..] = &mut self.supports[node.depth..] else { return };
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

    /// Rates some `cells` of `node`.
    pub fn rate<W: Words>(
        &mut self,
        table: &Table<'_, W>,
        node: &Node<W>,
        cells: &Set<W>,
        factors: &Factors,
    ) {
        let supports = &self.supports[node.depth];
        for place in cells.places() {
            let preferred = f32::from(u8::from(node.preferred.contains(place)));
            self.scores[place.bit()] = factors.weight
                * rough_log(table.weight[place.bit()] as f32 + 1.0)
                + factors.support * rough_log(supports[place.bit()])
                + factors.preferred * preferred;
        }
    }

    /// No score is negative, so their bits are in the same order as they are.
    pub fn lowest_first<W: Words>(&mut self, cells: &Set<W>) -> &[Place] {
        self.order.clear();
        self.order.extend(cells.places());
        self.order.sort_unstable_by_key(|place| self.scores[place.bit()].to_bits());
        &self.order
    }

    pub fn best<W: Words>(&self, cells: &Set<W>) -> Option<Place> {
        cells.places().max_by_key(|&place| self.of(place).to_bits())
    }

    #[inline]
    pub fn of(&self, place: Place) -> f32 {
        self.scores[place.bit()]
    }
}

/// The logarithm to base two, within a tenth: a float's exponent, with its mantissa as the fraction.
#[inline]
fn rough_log(number: f32) -> f32 {
    let doubling = 2_f32.to_bits() - 1_f32.to_bits();
    (number.to_bits() - 1_f32.to_bits()) as f32 / doubling as f32
}
