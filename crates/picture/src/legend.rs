//! Which symbols a picture uses, and what they mean.

use crate::{Floor, Picture, Piece, marks::Look};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol<'a> {
    Walker,
    Start,
    Ghost,
    PushedWall,
    Gap,
    Floor(Floor),
    Fault,
    Mark(Look, &'a str),
}

impl Picture {
    pub(crate) fn legend(&self) -> Vec<(Symbol<'_>, &'static str)> {
        let floor = |floor, meaning| {
            (
                self.floor.values().contains(&floor),
                Symbol::Floor(floor),
                meaning,
            )
        };
        let entries = [
            (self.has(Piece::Walker), Symbol::Start, self.start_name),
            (self.has(Piece::Walker), Symbol::Walker, "walker"),
            (
                self.has(Piece::Ghost),
                Symbol::Ghost,
                "the walker may be here",
            ),
            (self.moves(Piece::Wall), Symbol::PushedWall, "pushed wall"),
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
            .collect()
    }
}
