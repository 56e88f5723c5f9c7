//! The rules of one maze with their types erased. Only this much is compiled for each problem.

use std::any::type_name;

use wayout_core::{Limits, NoWayOut, Outcome, Size};
use wayout_format::GridMaze;
use wayout_picture::Picture;

use super::{
    Cost, Moves, Rules, draw, exhaustive, flawed,
    play::{Misstep, Spelling, Walk, Way},
    search::{Search, Stop, frozen},
};
use crate::problem::{Coverage, Flaw, Overflow, Solvability, Violation};

/// What is asked of a search.
#[derive(Clone, Copy)]
pub struct Wish {
    pub size: Size,
    /// Whether the way needs its letters, or only its cost.
    pub letters: bool,
    pub most_states: usize,
}

/// What has a default is only for answers that are walks.
pub trait AnyRules {
    fn violations(&self) -> Vec<Violation>;
    /// The outcome, and how many states it took.
    fn search(&self, wish: Wish, limits: &Limits) -> Result<(Outcome<Way>, usize), Overflow>;
    fn search_wrongly(&self, flaw: Option<Flaw>, order: usize) -> Option<Outcome<Way>>;
    fn solvability(&self, size: Size) -> Solvability;
    /// Plays the judge's text for some moves as far as it is legal. With none, draws the start.
    fn draw(&self, maze: &GridMaze, moves: Option<&str>) -> Picture;
    /// Draws the best walk, or the start if none is found within `limits`.
    fn draw_best(&self, maze: &GridMaze, limits: &Limits) -> Picture;

    /// The flaws of a search that may matter in this maze.
    fn flaws(&self, _size: Size) -> Vec<Flaw> {
        Vec::new()
    }
    fn play(&self, _moves: &str) -> Result<Way, Misstep> {
        Err(Misstep::GoesOn(0))
    }
    /// Whether the first of two ways has fewer moves, or as many and comes first in order.
    fn precedes(&self, _first: &str, _second: &str) -> bool {
        false
    }
    /// Holds the search to trying every walk.
    fn confirm(&self, _size: Size, _limits: &Limits) -> Result<Coverage, String> {
        Ok(Coverage::Whole)
    }
    /// Looks for two states with one number.
    fn check_numbers(&self) -> Result<(), String> {
        Ok(())
    }
}

fn no_way_out(rules: &impl Rules) -> NoWayOut {
    rules.walker(&rules.start()).map_or(NoWayOut::NoGap, NoWayOut::Trapped)
}

impl<R: Rules> AnyRules for R {
    fn violations(&self) -> Vec<Violation> {
        Rules::violations(self)
    }

    fn search(&self, wish: Wish, limits: &Limits) -> Result<(Outcome<Way>, usize), Overflow> {
        let mut search = Search::new(self, wish.size, limits);
        search.most_states = wish.most_states;
        let outcome = match search.run() {
            Ok(Some(_)) if wish.letters => Outcome::Solved(search.walk().way(self)),
            Ok(Some(cost)) => Outcome::Solved(Way { cost: cost.parts(), ..Way::default() }),
            Ok(None) => Outcome::Impossible(no_way_out(self)),
            Err(Stop::Limit) => {
                // A bound is on an answer's length, which is its cost where it has no moves.
                let has_moves = R::JUDGE.answers.moves() > 0;
                let lower_bound =
                    if has_moves { search.depth } else { search.spent.parts()[0] as usize };
                Outcome::Stopped { best: None, lower_bound }
            }
            Err(Stop::Overflow) => {
                return Err(Overflow { cost_type: type_name::<R::Cost>() });
            }
        };
        Ok((outcome, search.states().len()))
    }

    fn flaws(&self, size: Size) -> Vec<Flaw> {
        let limits = Limits::default();
        let mut search = Search::new(self, size, &limits);
        search.most_states = flawed::MOST_STATES;
        let Ok(Some(_)) = search.run() else {
            return Vec::new();
        };
        let cells: Vec<_> = search.states().iter().map(|state| self.walker(state)).collect();
        let cost_parts = search.is_weighted().then_some(R::Cost::PARTS);
        flawed::that_matter(&cells, &search.walk().letters, cost_parts)
    }

    fn search_wrongly(&self, flaw: Option<Flaw>, order: usize) -> Option<Outcome<Way>> {
        flawed::search(self, flaw, order)
    }

    fn solvability(&self, size: Size) -> Solvability {
        match frozen::has_way_out(self, size) {
            Ok(true) => Solvability::Solvable,
            Ok(false) => Solvability::Impossible(no_way_out(self)),
            Err(_) => Solvability::Unknown,
        }
    }

    fn play(&self, moves: &str) -> Result<Way, Misstep> {
        let (walk, result) = Walk::replay(self, moves, Spelling::AsTheJudgeDoes);
        result.map(|()| walk.way(self))
    }

    fn precedes(&self, first: &str, second: &str) -> bool {
        let [first, second] =
            [first, second].map(|moves| Walk::replay(self, moves, Spelling::AsTheJudgeDoes).0);
        let start = &first.positions[0].state;
        if first.letters.len() != second.letters.len() || *start != second.positions[0].state {
            return first.letters.len() < second.letters.len();
        }
        let (mut walk, mut moves) = (Walk::new(self, start.clone()), Moves::new());
        for (one, other) in first.letters.into_iter().zip(second.letters) {
            let mut steps = moves.list(self, &walk.end().state, walk.end().spent);
            match steps.find(|step| step.letter == one || step.letter == other) {
                Some(step) if one != other => return step.letter == one,
                Some(step) => drop(walk.take(step)),
                None => break,
            }
        }
        false
    }

    fn confirm(&self, size: Size, limits: &Limits) -> Result<Coverage, String> {
        let mut search = Search::new(self, size, limits);
        match search.run() {
            Ok(cost) => exhaustive::confirm(self, cost.map(|_| search.walk()).as_ref()),
            Err(_) => {
                Err("the search of this tiny maze does not end; are its states endless?".into())
            }
        }
    }

    fn check_numbers(&self) -> Result<(), String> {
        exhaustive::check_numbers(self)
    }

    fn draw(&self, maze: &GridMaze, moves: Option<&str>) -> Picture {
        let (walk, result) = match moves {
            Some(moves) => Walk::replay(self, moves, Spelling::AsTheJudgeDoes),
            None => (Walk::new(self, self.start()), Ok(())),
        };
        draw::draw(maze, self, &walk, result.err().as_ref())
    }

    fn draw_best(&self, maze: &GridMaze, limits: &Limits) -> Picture {
        let mut search = Search::new(self, maze.size(), limits);
        match search.run() {
            Ok(Some(_)) => draw::draw(maze, self, &search.walk(), None),
            _ => AnyRules::draw(self, maze, None),
        }
    }
}
