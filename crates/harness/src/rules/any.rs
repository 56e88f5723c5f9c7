//! The rules of one maze with their types erased. Only this much is compiled for each problem.

use wayout_core::{Limits, NoWayOut, Outcome, Size};
use wayout_format::GridMaze;
use wayout_picture::Picture;

use super::{
    Cost, Rules, draw, exhaustive,
    play::{Misstep, Walk},
    search::{Searched, search},
};
use crate::problem::{Coverage, Violation};

/// A walk from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub cost: Vec<u64>,
    pub letters: String,
}

pub trait AnyRules {
    fn violations(&self) -> Vec<Violation>;
    fn search(&self, size: Size, limits: &Limits) -> Outcome<Way>;
    fn play(&self, letters: &str) -> Result<Way, Misstep>;
    /// Holds the search to trying every walk.
    fn confirm(&self, size: Size, limits: &Limits) -> Result<Coverage, String>;
    /// Plays `letters` as far as they are legal. With none, draws the start.
    fn draw(&self, maze: &GridMaze, letters: Option<&str>) -> Picture;
    /// Draws the best walk, or the start if none is found within `limits`.
    fn draw_best(&self, maze: &GridMaze, limits: &Limits) -> Picture;
}

fn way<R: Rules>(walk: &Walk<R>) -> Way {
    Way { cost: walk.end().spent.parts(), letters: walk.letters.iter().collect() }
}

impl<R: Rules> AnyRules for R {
    fn violations(&self) -> Vec<Violation> {
        Rules::violations(self)
    }

    fn search(&self, size: Size, limits: &Limits) -> Outcome<Way> {
        match search(self, size, limits) {
            Searched::Found(walk) => Outcome::Solved(way(&walk)),
            Searched::NoWay => {
                let start = self.walker(&self.start());
                Outcome::Impossible(start.map_or(NoWayOut::NoGap, NoWayOut::Trapped))
            }
            Searched::Stopped(bound) => {
                // A bound is on an answer's length, which is its cost where it has no moves.
                let has_moves = R::JUDGE.answers.moves() > 0;
                let lower_bound =
                    if has_moves { bound.moves } else { bound.cost.parts()[0] as usize };
                Outcome::Stopped { best: None, lower_bound }
            }
        }
    }

    fn play(&self, letters: &str) -> Result<Way, Misstep> {
        let mut walk = Walk::new(self);
        walk.play(self, letters.chars())?;
        Ok(way(&walk))
    }

    fn confirm(&self, size: Size, limits: &Limits) -> Result<Coverage, String> {
        match search(self, size, limits) {
            Searched::Found(walk) => exhaustive::confirm(self, Some(&walk)),
            Searched::NoWay => exhaustive::confirm(self, None),
            Searched::Stopped(_) => {
                Err("the search of this tiny maze does not end; are its states endless?".into())
            }
        }
    }

    fn draw(&self, maze: &GridMaze, letters: Option<&str>) -> Picture {
        let mut walk = Walk::new(self);
        let misstep = letters.and_then(|letters| walk.play(self, letters.chars()).err());
        draw::draw(maze, self, &walk, misstep.as_ref())
    }

    fn draw_best(&self, maze: &GridMaze, limits: &Limits) -> Picture {
        match search(self, maze.size(), limits) {
            Searched::Found(walk) => draw::draw(maze, self, &walk, None),
            _ => AnyRules::draw(self, maze, None),
        }
    }
}
