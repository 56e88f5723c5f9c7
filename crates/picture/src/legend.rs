//! Which symbols a picture uses, and what they mean.

use crate::{Floor, Picture, Piece, Spot, marks::Look};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol<'a> {
    Walker,
    Start,
    Ghost,
    PushedWall,
    LatestPush,
    Gap,
    Floor(Floor),
    Fault,
    Mark(Look, &'a str),
}

impl Picture {
    pub(crate) fn legend(&self) -> Vec<(Symbol<'_>, String)> {
        let mut entries = Vec::new();
        let mut add = |symbol, meaning: &str| entries.push((symbol, meaning.to_owned()));
        if let Some(Spot { x, y }) = self.walker_start() {
            let (row, column) = (y / 2 + 1, x / 2 + 1);
            add(Symbol::Start, &format!("{} (row {row}, column {column})", self.start_name));
            add(Symbol::Walker, "walker");
        }
        if self.has(Piece::Ghost) {
            add(Symbol::Ghost, "the walker may be here");
        }
        if self.moves(Piece::Wall) {
            add(Symbol::LatestPush, "latest push");
            add(Symbol::PushedWall, "earlier push");
        }
        if !self.gaps.is_empty() {
            add(Symbol::Gap, "gap");
        }
        for (floor, meaning) in
            [(Floor::Exit, "way out"), (Floor::Blocked, "blocked"), (Floor::Sealed, "sealed in")]
        {
            if self.floor.values().contains(&floor) {
                add(Symbol::Floor(floor), meaning);
            }
        }
        if !self.faults.is_empty() {
            add(Symbol::Fault, "fails here");
        }
        for kind in self.marks.kinds() {
            add(Symbol::Mark(kind.look, &kind.mark.text), kind.mark.name);
        }
        entries
    }
}
