//! [`Rules`] as a [`Problem`].

use std::{fmt::Display, marker::PhantomData, time::Duration};

use serde_json::{Value, json};
use wayout_core::{Cell, Limits, NoWayOut, Outcome, Size};
use wayout_format::GridMaze;
use wayout_input::{InputError, Reader};
use wayout_picture::Picture;

use super::{
    Cost, Rules, draw, exhaustive,
    play::Walk,
    search::{Searched, search},
    solution::Solution,
};
use crate::{Family, Judge, Limit, Problem, Score, Solvability, Violation};

/// Finding out whether a generated maze has an answer may take this much. Unlike a time, it gives
/// the same result on every run.
const SOLVABILITY_BYTES: usize = 256 << 20;
/// How long a picture waits for the walk that goes with a bare cost.
const DRAWING_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Ruled<R: Rules> {
    #[arg(skip)]
    rules: PhantomData<fn() -> R>,
}

impl<R: Rules> Default for Ruled<R> {
    fn default() -> Self {
        const { check_declaration(&R::JUDGE, R::GRID.largest(), R::Cost::PARTS, R::UNITS.len()) };
        Self { rules: PhantomData }
    }
}

const fn check_declaration(judge: &Judge, largest: Size, parts: usize, units: usize) {
    let (costs, moves) = (judge.answers.costs(), judge.answers.moves());
    assert!(
        judge.largest.fits_in(largest) && largest.fits_in(judge.largest),
        "begin `JUDGE` with `Judge::of(&Self::GRID)`"
    );
    assert!(units == parts, "`UNITS` needs one name for each part of `Cost`");
    assert!(moves <= 1, "the answer has `{{moves}}` twice");
    assert!(costs <= parts, "the answer has more `{{cost}}` than `Cost` has parts");
}

pub fn answer<R: Rules>(input: &[u8]) -> Result<String, InputError> {
    let (problem, mut output) = (Ruled::<R>::default(), String::new());
    for (maze, case) in crate::parse(&problem, input)?.into_iter().zip(1..) {
        let answer = problem.solve(maze, &Limits::default().with_memory(usize::MAX)).solved();
        R::JUDGE.write_answer(&mut output, case, answer.map(|it| it.to_string()).as_deref());
    }
    Ok(output)
}

fn best_walk<R: Rules>(rules: &R, size: Size, limits: &Limits) -> Outcome<Walk<R>> {
    match search(rules, size, limits) {
        Searched::Found(walk) => Outcome::Solved(walk),
        Searched::NoWay => {
            let start = rules.walker(&rules.start());
            Outcome::Impossible(start.map_or(NoWayOut::NoGap, NoWayOut::Trapped))
        }
        Searched::Stopped(bound) => {
            // A bound is on an answer's length, which is its cost where it has no moves.
            let has_moves = R::JUDGE.answers.moves() > 0;
            let lower_bound = if has_moves { bound.moves } else { bound.cost.parts()[0] as usize };
            Outcome::Stopped { best: None, lower_bound }
        }
    }
}

impl<R: Rules> Problem for Ruled<R> {
    type Maze = GridMaze;
    type Answer = Solution<R>;

    const NAME: &'static str = R::NAME;
    const ABOUT: &'static str = R::ABOUT;
    const FORMAT: &'static str = R::HELP;
    const JUDGE: Judge = R::JUDGE;
    const MAX_SIZE: Size = R::GRID.max_size();
    const FAMILIES: &'static [Family<GridMaze>] = R::FAMILIES;
    const LIMITS: &'static [Limit] = &[Limit::Time, Limit::Memory];

    fn reader(&self) -> impl Reader<GridMaze> {
        R::GRID.reader()
    }

    fn size(maze: &GridMaze) -> Size {
        maze.size()
    }

    fn solve(&self, maze: GridMaze, limits: &Limits) -> Outcome<Solution<R>> {
        let size = maze.size();
        best_walk(&R::new(maze), size, limits).map(|walk| Solution::of(&walk))
    }

    fn explain(&self, maze: GridMaze, limits: &Limits) -> (Outcome<Solution<R>>, Value) {
        let size = maze.size();
        let outcome = best_walk(&R::new(maze), size, limits);
        let cost = outcome.best().map(|walk| walk.end().spent.parts());
        let moves = outcome.best().map(|walk| walk.letters.iter().collect::<String>());
        (outcome.map(|walk| Solution::of(&walk)), json!({ "cost": cost, "moves": moves }))
    }

    fn solvability(&self, maze: &GridMaze) -> Solvability {
        self.solve(maze.clone(), &Limits::default().with_memory(SOLVABILITY_BYTES)).into()
    }

    fn replay(&self, maze: &GridMaze, answer: &Solution<R>) -> Result<(), impl Display> {
        let Some(letters) = &answer.0.moves else {
            return Ok(());
        };
        let rules = R::new(maze.clone());
        let mut walk = Walk::new(&rules);
        walk.play(&rules, letters.chars()).map_err(|mistake| mistake.to_string())?;
        let played = Solution::of(&walk);
        if played == *answer {
            return Ok(());
        }
        let [said, real] = [answer, &played].map(|it| Score::new(&it.0.costs, R::UNITS));
        Err(format!("the answer says {said}, but its moves take {real}"))
    }

    fn score(&self, maze: &GridMaze, answer: &Solution<R>) -> Option<Score> {
        let Some(letters) = &answer.0.moves else {
            return Some(Score::new(&answer.0.costs, R::UNITS));
        };
        let rules = R::new(maze.clone());
        let mut walk = Walk::new(&rules);
        walk.play(&rules, letters.chars()).ok()?;
        Some(Score::new(&walk.end().spent.parts(), R::UNITS))
    }

    fn cross_check(&self, maze: &GridMaze) -> Result<(), String> {
        let rules = R::new(maze.clone());
        match best_walk(&rules, maze.size(), &Limits::default().with_memory(SOLVABILITY_BYTES)) {
            Outcome::Stopped { .. } => {
                Err("the search of this tiny maze does not end; are its states endless?".into())
            }
            outcome => exhaustive::confirm(&rules, outcome.best()),
        }
    }

    fn violations(maze: &GridMaze) -> Vec<Violation> {
        R::new(maze.clone()).violations()
    }

    fn locate(maze: &GridMaze, cell: Cell) -> (usize, usize) {
        maze.locate(cell)
    }

    fn shrink(maze: &GridMaze) -> impl Iterator<Item = GridMaze> {
        maze.simpler()
    }

    fn draw(&self, maze: &GridMaze, answer: Option<&Solution<R>>) -> Option<Picture> {
        let rules = R::new(maze.clone());
        let (mut walk, mut mistake) = (Walk::new(&rules), None);
        match answer.map(|answer| &answer.0.moves) {
            Some(Some(letters)) => mistake = walk.play(&rules, letters.chars()).err(),
            // A bare cost has no moves, so the best walk is played in its place.
            Some(None) => {
                let limits = Limits::default().with_time(DRAWING_TIME);
                walk = best_walk(&rules, maze.size(), &limits).solved().unwrap_or(walk);
            }
            None => {}
        }
        Some(draw::draw(maze, &rules, &walk, mistake.as_ref()))
    }
}
