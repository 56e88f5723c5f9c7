//! The picture of a walk.

use rustc_hash::FxHashSet;
use wayout_core::{Cell, Direction, Grid};
use wayout_format::GridMaze;
use wayout_picture::{Floor, Frame, Picture, Piece, PieceId, Spot};

use super::{
    Cost, Rules,
    play::{Misstep, Position, Walk},
};
use crate::problem::Score;

pub fn draw<R: Rules>(
    maze: &GridMaze,
    rules: &R,
    walk: &Walk<R>,
    misstep: Option<&Misstep>,
) -> Picture {
    let drawn = |position: &Position<R>| {
        let mut frame = Frame::default();
        rules.draw(&position.state, position.spent, &mut frame);
        frame
    };
    let start = &walk.positions[0];
    let mut stage = Stage::new(maze, drawn(start), rules.walker(&start.state));
    for (&letter, position) in walk.letters.iter().zip(&walk.positions[1..]) {
        if stage.picture.is_too_long() {
            break;
        }
        stage.step(letter, drawn(position), rules.walker(&position.state));
        // Where the cost is the number of the step, the caption has it already.
        let spent = position.spent.parts();
        if spent[..] != [stage.picture.steps() as u64] {
            stage.picture.remark(Score::new(&spent, R::UNITS).to_string());
        }
    }
    stage.finish(misstep)
}

/// The picture of a maze in which nothing moves.
pub fn still(maze: &GridMaze, frame: Frame) -> Picture {
    Stage::new(maze, frame, None).picture
}

/// The part that is the same for all rules.
struct Stage<'a> {
    maze: &'a GridMaze,
    picture: Picture,
    /// The characters and numbers that the rules do not draw themselves.
    inscriptions: Vec<(Cell, String)>,
    walker: Option<PieceId>,
    cell: Option<Cell>,
    spot: Option<Spot>,
}

impl<'a> Stage<'a> {
    fn new(maze: &'a GridMaze, first: Frame, start: Option<Cell>) -> Self {
        let floor = |cell| {
            if maze.is_wall(cell) { Floor::Blocked } else { Floor::Open }
        };
        let mut picture = Picture::new(Grid::from_fn(maze.size(), floor));
        let taken: FxHashSet<_> = first.cells().chain(start).collect();
        let bare = maze.size().cells().filter(|cell| !taken.contains(cell));
        let inscriptions = bare.filter_map(|cell| Some((cell, maze.inscription(cell)?))).collect();
        let spot = start.map(Spot::cell);
        let walker = spot.map(|spot| picture.add(Piece::Walker, spot));
        let mut stage = Self { maze, picture, inscriptions, walker, cell: start, spot };
        stage.set_frame(first);
        stage
    }

    fn set_frame(&mut self, mut frame: Frame) {
        for (cell, text) in &self.inscriptions {
            frame.label(*cell, text, "");
        }
        self.picture.set_frame(frame);
    }

    fn step(&mut self, letter: char, frame: Frame, to: Option<Cell>) {
        self.picture.named_step(letter, &letter.to_string());
        self.set_frame(frame);
        let spot = match (self.cell, to) {
            (_, Some(to)) => Some(Spot::cell(to)),
            (Some(from), None) => self.way_out(from, letter).map(|side| Spot::beyond(from, side)),
            (None, None) => self.spot,
        };
        match spot {
            Some(spot) => {
                let walker =
                    *self.walker.get_or_insert_with(|| self.picture.add(Piece::Walker, spot));
                self.picture.shift(walker, spot);
            }
            None => self.walker.into_iter().for_each(|walker| self.picture.remove(walker)),
        }
        (self.cell, self.spot) = (to, spot);
    }

    /// The side by which a walker leaves the maze from `cell`. In a corner, the letter may tell.
    fn way_out(&self, cell: Cell, letter: char) -> Option<Direction> {
        let sides =
            Direction::ALL.into_iter().filter(|&side| self.maze.size().step(cell, side).is_none());
        sides.max_by_key(|side| side.letter().eq_ignore_ascii_case(&letter))
    }

    fn finish(mut self, misstep: Option<&Misstep>) -> Picture {
        if let Some(Misstep::Illegal { found, .. }) = misstep {
            let letter = found.parse().ok().filter(char::is_ascii_graphic).unwrap_or('?');
            self.picture.named_step(letter, &letter.to_string());
            self.picture.remark("not possible");
        }
        if let (Some(_), Some(spot)) = (misstep, self.spot) {
            self.picture.mark_fault(spot);
        }
        self.picture
    }
}
