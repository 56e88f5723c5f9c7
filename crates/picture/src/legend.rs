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
        let floor = |floor, meaning| {
            (
                self.floor.values().contains(&floor),
                Symbol::Floor(floor),
                meaning,
            )
        };
        let start = match self.walker_start() {
            Some(Spot { x, y }) => format!(
                "{} (row {}, column {})",
                self.start_name,
                y / 2 + 1,
                x / 2 + 1
            ),
            None => String::new(),
        };
        let entries = [
            (self.has(Piece::Walker), Symbol::Start, &*start),
            (self.has(Piece::Walker), Symbol::Walker, "walker"),
            (
                self.has(Piece::Ghost),
                Symbol::Ghost,
                "the walker may be here",
            ),
            (self.moves(Piece::Wall), Symbol::LatestPush, "latest push"),
            (self.moves(Piece::Wall), Symbol::PushedWall, "earlier push"),
            (!self.gaps.is_empty(), Symbol::Gap, "gap"),
            floor(Floor::Exit, "way out"),
            floor(Floor::Blocked, "blocked"),
            floor(Floor::Sealed, "sealed in"),
            (!self.faults.is_empty(), Symbol::Fault, "fails here"),
        ];
        entries
            .into_iter()
            .filter(|entry| entry.0)
            .map(|(_, symbol, meaning)| (symbol, meaning))
            .chain(
                self.marks
                    .kinds()
                    .map(|it| (Symbol::Mark(it.look, &it.mark.text), it.mark.name)),
            )
            .map(|(symbol, meaning)| (symbol, meaning.to_owned()))
            .collect()
    }
}
