//! Where everything stands after a given step, and which steps a still picture shows.

use itertools::Itertools;

use crate::{Picture, Piece, PieceId, Spot, marks::Stay};

pub struct Scene<'a> {
    pub caption: String,
    pub pieces: Vec<Standing>,
    /// Everywhere the walker has been, from the start.
    pub trail: Vec<Spot>,
    pub marks: Vec<&'a Stay>,
    pub faults: &'a [Spot],
}

#[derive(Clone, Copy)]
pub struct Standing {
    pub piece: Piece,
    pub spot: Spot,
    pub has_moved: bool,
}

impl Picture {
    /// The scene after `step` steps.
    pub(crate) fn scene(&self, step: usize) -> Scene<'_> {
        let at_start = |&(piece, spot)| {
            Some(Standing {
                piece,
                spot,
                has_moved: false,
            })
        };
        let mut pieces = self.pieces.iter().map(at_start).collect_vec();
        let mut trail = self.walker_start().into_iter().collect_vec();
        for &(PieceId(id), to) in self.frames[..=step].iter().flat_map(|frame| &frame.shifts) {
            let piece = self.pieces[id].0;
            pieces[id] = to.map(|spot| Standing {
                piece,
                spot,
                has_moved: true,
            });
            trail.extend(to.filter(|_| piece == Piece::Walker));
        }
        let faults = if step == self.steps() {
            &self.faults[..]
        } else {
            &[]
        };
        Scene {
            caption: self.caption(step),
            pieces: pieces.into_iter().flatten().collect(),
            trail,
            marks: self.marks.at(step),
            faults,
        }
    }

    /// At most `most` scenes, evenly spread from the first to the last. When only the walker moves,
    /// its trail tells the whole story and the last scene is enough.
    pub(crate) fn key_scenes(&self, most: usize) -> Vec<Scene<'_>> {
        let steps = self.steps();
        if steps == 0
            || !(self.moves(Piece::Ghost) || self.moves(Piece::Wall) || self.marks.change())
        {
            return vec![self.scene(steps)];
        }
        let spans = steps.min(most.max(2) - 1).max(1);
        (0..=spans)
            .map(|span| self.scene(span * steps / spans))
            .collect()
    }

    pub(crate) fn walker_start(&self) -> Option<Spot> {
        self.pieces
            .iter()
            .find(|(piece, _)| *piece == Piece::Walker)
            .map(|&(_, spot)| spot)
    }

    pub(crate) fn has(&self, kind: Piece) -> bool {
        self.pieces.iter().any(|&(piece, _)| piece == kind)
    }

    pub(crate) fn moves(&self, kind: Piece) -> bool {
        self.frames
            .iter()
            .flat_map(|frame| &frame.shifts)
            .any(|&(PieceId(id), _)| self.pieces[id].0 == kind)
    }
}
