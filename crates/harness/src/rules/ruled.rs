//! [`Rules`] as a problem that the commands can run.

use std::{
    cmp::Ordering,
    fmt::{self, Display},
    time::Duration,
    vec,
};

use clap::{ArgMatches, Command};
use serde_json::json;
use wayout_core::{Cell, Limits, Outcome, Random, Size};
use wayout_format::{GridFormat, GridMaze};
use wayout_input::{Cases, Input, Note};
use wayout_picture::Picture;

use super::{
    Cost, Rules,
    any::{AnyRules, Wish},
    play::{Misstep, Way},
    solution::Printed,
};
use crate::problem::{
    Aim, AnyAnswer, AnyMaze, AnyProblem, Batch, Batches, Coverage, Explained, Facts, Family, Judge,
    Limit, Mazes, Mistake, Overflow, Score, Solvability, Ties, Violation,
};

/// The states of a tiny maze fit in this, unless they are endless.
const TINY_MAZE_BYTES: usize = 256 << 20;
/// How long a picture waits for the walk that goes with a bare cost.
const DRAWING_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub struct Ruled {
    pub name: &'static str,
    pub about: &'static str,
    pub help: &'static str,
    pub format: &'static GridFormat,
    pub judge: Judge,
    pub units: &'static [&'static str],
    pub families: &'static [Family<GridMaze>],
    pub limits: &'static [Limit],
    pub new: fn(GridMaze) -> Box<dyn AnyRules>,
}

pub const fn check_declaration(judge: &Judge, largest: Size, parts: usize, units: usize) {
    let (costs, moves) = (judge.answers.costs(), judge.answers.moves());
    assert!(
        judge.largest.fits_in(largest) && largest.fits_in(judge.largest),
        "begin `JUDGE` with `Judge::of(&Self::GRID)`"
    );
    assert!(units == parts, "`UNITS` needs one name for each part of `Cost`");
    assert!(moves <= 1, "the answer has its moves twice");
    assert!(
        !matches!(judge.aim, Aim::AnyWay) || moves == 1 || costs == 0,
        "with `with_any_way`, the answer needs `{{moves}}` or `{{path}}`"
    );
    assert!(costs <= parts, "the answer has more `{{cost}}` than `Cost` has parts");
}

impl Ruled {
    pub fn of<R: Rules>() -> Self {
        const { check_declaration(&R::JUDGE, R::GRID.largest(), R::Cost::PARTS, R::UNITS.len()) };
        Self {
            name: R::NAME,
            about: R::ABOUT,
            help: R::HELP,
            format: &R::GRID,
            judge: R::JUDGE,
            units: R::UNITS,
            families: R::FAMILIES,
            limits: &[Limit::Time, Limit::Memory],
            new: |maze| Box::new(R::new(maze)),
        }
    }

    fn rules(&self, maze: &AnyMaze) -> Box<dyn AnyRules> {
        (self.new)(maze.get::<GridMaze>().clone())
    }

    fn printed(&self, answer: &AnyAnswer) -> Printed {
        Printed::read(self.judge.answers, &answer.text).expect("an answer has been read before")
    }

    fn answer_of(&self, way: &Way) -> AnyAnswer {
        let mut answer = Printed::of(self.judge.answers, way).to_answer(self.judge.answers);
        // The text of a path does not show how long the way is, and nor does a yes.
        if way.path.is_some() {
            answer.length = way.letters.chars().count();
        } else if self.judge.answers.core.is_empty() {
            answer.length = way.cost[0] as usize;
        }
        answer
    }
}

impl AnyProblem for Ruled {
    fn facts(&self) -> Facts {
        Facts {
            name: self.name,
            about: self.about,
            format: self.help,
            max_size: self.format.max_size(),
            families: self.families.iter().map(|family| family.profile).collect(),
            limits: self.limits,
        }
    }

    fn add_flags(&self, command: Command) -> Command {
        command
    }

    fn with_flags(&self, _: &ArgMatches, _: bool) -> Result<Box<dyn AnyProblem + '_>, clap::Error> {
        Ok(Box::new(*self))
    }

    fn judge(&self) -> Judge {
        self.judge
    }

    fn statement(&self) -> String {
        format!("{}.\n{}", self.about, self.help)
    }

    fn ties(&self, _: &[Note]) -> Ties {
        self.judge.ties
    }

    fn cases<'a>(&'a self, input: Input<'a>) -> Cases<'a, AnyMaze> {
        let mut reader = self.format.reader();
        let erasing = move |input: &mut Input<'_>| Ok(reader(input)?.map(AnyMaze::from));
        Cases::new(input.framed(self.judge.framing), erasing)
    }

    fn batches<'a>(&'a self, input: Input<'a>) -> Box<dyn Iterator<Item = Batch<'a>> + Send + 'a> {
        // Even a tiny maze may have many states.
        Box::new(Batches::new(self, self.cases(input), |_| false))
    }

    fn make(&self, family: usize, random: &mut Random, size: Size) -> AnyMaze {
        self.families[family].make(random, size).into()
    }

    fn write_maze(&self, maze: &AnyMaze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        maze.get::<GridMaze>().fmt(f)
    }

    fn violations(&self, maze: &AnyMaze) -> Vec<Violation> {
        self.rules(maze).violations()
    }

    fn locate(&self, maze: &AnyMaze, cell: Cell) -> (usize, usize) {
        maze.get::<GridMaze>().locate(cell)
    }

    fn shrink<'a>(&'a self, maze: &'a AnyMaze) -> Box<dyn Iterator<Item = AnyMaze> + 'a> {
        Box::new(maze.get::<GridMaze>().simpler().map(AnyMaze::from))
    }

    fn solvability(&self, maze: &AnyMaze) -> Solvability {
        self.rules(maze).solvability(maze.size)
    }

    fn solve(&self, maze: AnyMaze, limits: &Limits) -> Result<Outcome<AnyAnswer>, Overflow> {
        Ok(self.solve_counting(maze, usize::MAX, limits)?.0)
    }

    fn solve_counting(
        &self,
        maze: AnyMaze,
        most_states: usize,
        limits: &Limits,
    ) -> Result<(Outcome<AnyAnswer>, usize), Overflow> {
        let wish = Wish { size: maze.size, letters: self.judge.answers.moves() > 0, most_states };
        let (outcome, states) = (self.new)(maze.take()).search(wish, limits)?;
        Ok((outcome.map(|way| self.answer_of(&way)), states))
    }

    fn mistakes(&self, maze: &AnyMaze) -> Vec<Mistake> {
        let flaws = self.rules(maze).flaws(maze.size).into_iter().map(Mistake::Search);
        flaws
            .chain(maze.get::<GridMaze>().misreadings().into_iter().map(Mistake::Reading))
            .collect()
    }

    fn solve_wrongly(
        &self,
        maze: &AnyMaze,
        mistake: &Mistake,
        order: usize,
    ) -> Option<Outcome<AnyAnswer>> {
        let outcome = match mistake {
            Mistake::Search(flaw) => self.rules(maze).search_wrongly(Some(*flaw), order),
            Mistake::Reading(misreading) => {
                let rules = (self.new)(
                    maze.get::<GridMaze>().misread(misreading, order.is_multiple_of(2))?,
                );
                // Rules may rely on the judge's promises.
                rules.violations().is_empty().then(|| rules.search_wrongly(None, order))?
            }
        };
        Some(outcome?.map(|way| self.answer_of(&way)))
    }

    fn cross_check(&self, maze: &AnyMaze) -> Result<Coverage, String> {
        self.rules(maze).confirm(maze.size, &Limits::default().with_memory(TINY_MAZE_BYTES))
    }

    fn check_numbers(&self, maze: &AnyMaze) -> Result<(), String> {
        self.rules(maze).check_numbers()
    }

    fn read_answer(&self, text: &str) -> Result<AnyAnswer, String> {
        Ok(Printed::read(self.judge.answers, text)?.to_answer(self.judge.answers))
    }

    fn replay(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Result<(), String> {
        let said = self.printed(answer);
        let Some(letters) = &said.moves else {
            return Ok(());
        };
        let way = match self.rules(maze).play(letters) {
            Ok(way) => way,
            // If the best way overflows too, the search that follows says so.
            Err(Misstep::TooCostly) if self.solve(maze.clone(), &Limits::default()).is_err() => {
                return Ok(());
            }
            Err(misstep) => return Err(misstep.to_string()),
        };
        let real = Printed::of(self.judge.answers, &way);
        if real == said {
            return Ok(());
        }
        let [said, real] = [said, real].map(|printed| Score::new(&printed.costs, self.units));
        Err(format!("the answer says {said}, but its moves take {real}"))
    }

    fn score(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Option<Score> {
        let cost = match self.printed(answer) {
            Printed { moves: Some(letters), .. } => self.rules(maze).play(&letters).ok()?.cost,
            Printed { costs, .. } if costs.is_empty() => vec![answer.length as u64],
            Printed { costs, .. } => costs,
        };
        Some(Score::new(&cost, self.units))
    }

    fn is_as_good(&self, maze: &AnyMaze, given: &AnyAnswer, best: &AnyAnswer) -> bool {
        match (self.printed(given).moves, self.printed(best).moves) {
            (Some(given), Some(best)) if given != best => self.rules(maze).precedes(&given, &best),
            _ => true,
        }
    }

    fn tie_order(&self, _: &AnyAnswer, _: &AnyAnswer) -> Option<Ordering> {
        None
    }

    fn draw(&self, maze: &AnyMaze, answer: Option<&AnyAnswer>) -> Option<Picture> {
        let rules = self.rules(maze);
        Some(match answer.map(|answer| self.printed(answer).moves) {
            Some(Some(letters)) => rules.draw(maze.get(), Some(&letters)),
            // A bare cost has no moves, so the best walk is played in its place.
            Some(None) => rules.draw_best(maze.get(), &Limits::default().with_time(DRAWING_TIME)),
            None => rules.draw(maze.get(), None),
        })
    }
}

impl Mazes for (&Ruled, vec::IntoIter<AnyMaze>) {
    fn solve_next(&mut self, limits: &Limits) -> Option<Result<Outcome<AnyAnswer>, Overflow>> {
        let (problem, mazes) = self;
        Some(problem.solve(mazes.next()?, limits))
    }

    fn explain_next(&mut self, limits: &Limits) -> Option<Result<Explained, Overflow>> {
        let (problem, mazes) = self;
        let (maze, form) = (mazes.next()?, problem.judge.answers);
        let wish = Wish { size: maze.size, letters: true, most_states: usize::MAX };
        Some(problem.rules(&maze).search(wish, limits).map(|(outcome, _)| {
            let way = outcome.best();
            let (cost, letters) = (way.map(|way| &way.cost), way.map(|way| &way.letters));
            Explained {
                answer: way.map(|way| Printed::of(form, way).to_json(form)).into(),
                explanation: if problem.judge.aim == Aim::Value {
                    json!({})
                } else {
                    json!({ "cost": cost, "moves": letters })
                },
                outcome: outcome.map(|way| problem.answer_of(&way)),
            }
        }))
    }
}
