//! The picture of a walk.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_core::{Cell, Direction, Grid, Offset};
use wayout_picture::{Floor, Frame, Picture, Piece, PieceId, Spot};

use super::{
    StateGraph,
    trace::{Misstep, Trace},
};
use wayout_engine::{format::GridMaze, problem::Score};

const ENTRIES_SHOWN: usize = 12;

pub(super) fn walk(
    maze: &GridMaze,
    graph: &dyn StateGraph,
    units: &[&str],
    trace: &Trace,
    misstep: Option<&Misstep<'_>>,
) -> Picture {
    let start = trace.positions[0];
    let mut stage = Stage::new(maze, graph.draw(start), graph.walker(start.state), &[]);
    for (letter, &[from, to]) in trace.letters.chars().zip(trace.positions.array_windows()) {
        if stage.picture.is_too_long() {
            break;
        }
        let frame = graph.draw(to);
        let held = frame.holdings();
        stage.step(letter, frame, graph.walker(to.state));
        let told = graph.tell(from.state, to.state);
        if told.is_some() {
            stage.picture.mark_event();
        }
        // Where the cost is the number of the step, the caption has it already.
        let is_step_number =
            units.len() == 1 && to.spent == Score::of(&[stage.picture.steps() as u64]);
        let cost = (!is_step_number).then(|| to.spent.describe(units));
        stage.picture.remark([told, held, cost].into_iter().flatten().join(" · "));
    }
    stage.finish(misstep)
}

/// The picture of a maze in which nothing moves. Its list may have `answers`.
pub fn still(maze: &GridMaze, frame: Frame, answers: &[&str]) -> Picture {
    Stage::new(maze, frame, None, answers).picture
}

/// A picture in the making, and where its walker is.
struct Stage<'a> {
    maze: &'a GridMaze,
    picture: Picture,
    walker: Option<PieceId>,
    cell: Option<Cell>,
    spot: Option<Spot>,
}

impl<'a> Stage<'a> {
    fn new(maze: &'a GridMaze, first: Frame, start: Option<Cell>, answers: &[&str]) -> Self {
        let floor = |cell| {
            if maze.is_wall(cell) { Floor::Blocked } else { Floor::Open }
        };
        let mut picture = Picture::new(Grid::from_fn(maze.size(), floor));
        let drawn: FxHashSet<_> = first.cells().collect();
        // The characters and numbers that the rules do not draw themselves.
        let mut backdrop = Frame::default();
        for cell in maze.size().cells().filter(|cell| !drawn.contains(cell)) {
            match maze.inscription(cell) {
                Some(text) if maze.is_graded(cell) => backdrop.number(cell, text, ""),
                Some(text) if Some(cell) != start => backdrop.label(cell, text, ""),
                _ => {}
            }
        }
        picture.set_backdrop(backdrop);
        picture.set_list(maze.describe_list(ENTRIES_SHOWN, answers));
        picture.remark(first.holdings().unwrap_or_default());
        picture.set_frame(first);
        let spot = start.map(Spot::cell);
        let walker = spot.map(|spot| picture.add(Piece::Walker, spot));
        Self { maze, picture, walker, cell: start, spot }
    }

    /// A move's direction in a word if it has one, or else its letter.
    fn name(&self, letter: char, to: Option<Cell>) -> String {
        let direction = match (self.cell, to) {
            (Some(from), Some(to)) => {
                let size = self.maze.size();
                let leads_there = |&offset: &Offset| {
                    // Only its letter tells a slide from a leap through a portal.
                    let reach =
                        if offset.letter().eq_ignore_ascii_case(&letter) { usize::MAX } else { 1 };
                    let line =
                        std::iter::successors(size.step(from, offset), |&at| size.step(at, offset));
                    line.take(reach).contains(&to)
                };
                // A slide that ends a diagonal step or a knight's move away is still called by its letter.
                let offsets = match compass(letter) {
                    Some(_) => Direction::ALL.map(Offset::from).to_vec(),
                    None => [Direction::EIGHT, Direction::KNIGHT].concat(),
                };
                offsets.into_iter().find(leads_there)
            }
            (Some(from), None) => self.way_out(from, letter).map(Offset::from),
            (None, _) => None,
        };
        direction.map_or(letter.to_string(), |direction| direction.name().into())
    }

    fn step(&mut self, letter: char, frame: Frame, to: Option<Cell>) {
        self.picture.named_step(letter, &self.name(letter, to));
        self.picture.set_frame(frame);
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
        sides.max_by_key(|side| compass(letter) == Some(*side))
    }

    fn finish(mut self, misstep: Option<&Misstep<'_>>) -> Picture {
        if let Some(Misstep::Illegal { found, .. }) = misstep {
            let letter = found.parse().ok().filter(char::is_ascii_graphic).unwrap_or('?');
            let name = compass(letter).map_or(letter.to_string(), |side| side.name().into());
            self.picture.named_step(letter, &name);
            self.picture.remark("not possible");
        }
        if let (Some(_), Some(spot)) = (misstep, self.spot) {
            self.picture.mark_fault(spot);
        }
        self.picture
    }
}

/// The direction that a letter stands for by custom.
fn compass(letter: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|side| side.letter().eq_ignore_ascii_case(&letter))
}
