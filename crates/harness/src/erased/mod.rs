//! A [`Problem`] with its types erased.
//!
//! The commands know only [`AnyProblem`], so they are compiled once, here, and not again in each
//! problem's crate. That is most of why a problem rebuilds in a second or two.

mod batch;

use std::{
    any::Any,
    cmp::Ordering,
    fmt::{self, Write},
    sync::Arc,
};

use clap::{ArgMatches, Command};
use serde_json::Value;
use wayout_core::{Cell, Limits, Outcome, Random, Size};
use wayout_input::{Cases, Input, Note};
use wayout_picture::Picture;

pub use self::batch::Batch;
use self::batch::Batches;
use crate::{
    answer::{Answer, Score},
    family::{Maker, Profile},
    judge::{Judge, Ties, Violation},
    problem::{Limit, Problem, Solvability},
};

/// A maze of the problem at hand. Clones share it.
#[derive(Clone)]
pub struct AnyMaze {
    pub size: Size,
    maze: Arc<dyn Any + Send + Sync>,
}

/// An answer, kept as its text.
#[derive(Clone, Debug)]
pub struct AnyAnswer {
    pub text: String,
    pub length: usize,
    pub has_moves: bool,
}

/// A search's outcome, with what `--json` says of it.
pub struct Explained {
    pub outcome: Outcome<AnyAnswer>,
    pub answer: Value,
    pub explanation: Value,
}

/// The constants of a [`Problem`].
pub struct Facts {
    pub name: &'static str,
    pub about: &'static str,
    pub format: &'static str,
    pub max_size: Size,
    pub families: Vec<Profile>,
    pub limits: &'static [Limit],
}

/// Each method does what its namesake in [`Problem`] does.
pub trait AnyProblem: Sync {
    fn facts(&self) -> Facts;
    fn add_flags(&self, command: Command) -> Command;
    fn with_flags(&self, flags: &ArgMatches) -> Result<Box<dyn AnyProblem + '_>, clap::Error>;
    fn judge(&self) -> Judge;
    fn statement(&self) -> String;
    fn ties(&self, guesses: &[Note]) -> Ties;

    fn cases<'a>(&'a self, input: Input<'a>) -> Cases<'a, AnyMaze>;
    fn batches<'a>(&'a self, input: Input<'a>) -> Box<dyn Iterator<Item = Batch<'a>> + Send + 'a>;
    /// One attempt at a maze of the family at this place in [`Facts::families`].
    fn make(&self, family: usize, random: &mut Random, size: Size) -> Option<AnyMaze>;
    fn write_maze(&self, maze: &AnyMaze, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    fn violations(&self, maze: &AnyMaze) -> Vec<Violation>;
    fn locate(&self, maze: &AnyMaze, cell: Cell) -> (usize, usize);
    fn shrink<'a>(&'a self, maze: &'a AnyMaze) -> Box<dyn Iterator<Item = AnyMaze> + 'a>;

    fn solvability(&self, maze: &AnyMaze) -> Solvability;
    fn solve(&self, maze: AnyMaze, limits: &Limits) -> Outcome<AnyAnswer>;
    fn cross_check(&self, maze: &AnyMaze) -> Result<(), String>;

    fn read_answer(&self, text: &str) -> Result<AnyAnswer, String>;
    fn replay(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Result<(), String>;
    fn score(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Option<Score>;
    fn are_equal(&self, first: &AnyAnswer, second: &AnyAnswer) -> bool;
    fn tie_order(&self, first: &AnyAnswer, second: &AnyAnswer) -> Option<Ordering>;
    fn draw(&self, maze: &AnyMaze, answer: Option<&AnyAnswer>) -> Option<Picture>;
}

const ONE_PROBLEM: &str = "a process has mazes of one problem only";

impl AnyMaze {
    fn new<P: Problem>(maze: P::Maze) -> Self {
        Self { size: P::size(&maze), maze: Arc::new(maze) }
    }

    fn get<P: Problem>(&self) -> &P::Maze {
        self.maze.downcast_ref().expect(ONE_PROBLEM)
    }

    /// The maze itself, copied only if it is shared.
    fn take<P: Problem>(self) -> P::Maze {
        Arc::unwrap_or_clone(self.maze.downcast().expect(ONE_PROBLEM))
    }
}

impl AnyAnswer {
    fn new(answer: &impl Answer) -> Self {
        // Room for a usual answer at once, as growing it shows in a batch of small mazes.
        let mut text = String::with_capacity(64);
        write!(text, "{answer}").expect("a string takes any text");
        Self { text, length: answer.length(), has_moves: answer.has_moves() }
    }

    fn get<P: Problem>(&self) -> P::Answer {
        match self.text.parse() {
            Ok(answer) => answer,
            Err(error) => panic!("an answer must parse from the text that it displays: {error}"),
        }
    }
}

fn erase<A: Answer>(outcome: Outcome<A>) -> Outcome<AnyAnswer> {
    outcome.map(|answer| AnyAnswer::new(&answer))
}

impl<P: Problem> AnyProblem for P {
    fn facts(&self) -> Facts {
        Facts {
            name: P::NAME,
            about: P::ABOUT,
            format: P::FORMAT,
            max_size: P::MAX_SIZE,
            families: P::FAMILIES.iter().map(|family| family.profile).collect(),
            limits: P::LIMITS,
        }
    }

    fn add_flags(&self, command: Command) -> Command {
        P::augment_args(command)
    }

    fn with_flags(&self, flags: &ArgMatches) -> Result<Box<dyn AnyProblem + '_>, clap::Error> {
        Ok(Box::new(P::from_arg_matches(flags)?))
    }

    fn judge(&self) -> Judge {
        Problem::judge(self)
    }

    fn statement(&self) -> String {
        Problem::statement(self)
    }

    fn ties(&self, guesses: &[Note]) -> Ties {
        Problem::ties(self, guesses)
    }

    fn cases<'a>(&'a self, input: Input<'a>) -> Cases<'a, AnyMaze> {
        let mut reader = self.reader();
        let erasing = move |input: &mut Input<'_>| Ok(reader(input)?.map(AnyMaze::new::<P>));
        Cases::new(input.framed(Problem::judge(self).framing), erasing)
    }

    fn batches<'a>(&'a self, input: Input<'a>) -> Box<dyn Iterator<Item = Batch<'a>> + Send + 'a> {
        Box::new(Batches::new(self, input))
    }

    fn make(&self, family: usize, random: &mut Random, size: Size) -> Option<AnyMaze> {
        let maze = match P::FAMILIES[family].maker {
            Maker::Own(make) => make(random, size),
            Maker::Grid { format, terrain, wrap } => {
                let maze = wrap(format.random(random, size, terrain));
                P::violations(&maze).is_empty().then_some(maze)?
            }
        };
        Some(AnyMaze::new::<P>(maze))
    }

    fn write_maze(&self, maze: &AnyMaze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Problem::write_maze(self, maze.get::<P>(), f)
    }

    fn violations(&self, maze: &AnyMaze) -> Vec<Violation> {
        P::violations(maze.get::<P>())
    }

    fn locate(&self, maze: &AnyMaze, cell: Cell) -> (usize, usize) {
        P::locate(maze.get::<P>(), cell)
    }

    fn shrink<'a>(&'a self, maze: &'a AnyMaze) -> Box<dyn Iterator<Item = AnyMaze> + 'a> {
        Box::new(P::shrink(maze.get::<P>()).map(AnyMaze::new::<P>))
    }

    fn solvability(&self, maze: &AnyMaze) -> Solvability {
        Problem::solvability(self, maze.get::<P>())
    }

    fn solve(&self, maze: AnyMaze, limits: &Limits) -> Outcome<AnyAnswer> {
        erase(Problem::solve(self, maze.take::<P>(), limits))
    }

    fn cross_check(&self, maze: &AnyMaze) -> Result<(), String> {
        Problem::cross_check(self, maze.get::<P>())
    }

    fn read_answer(&self, text: &str) -> Result<AnyAnswer, String> {
        match text.parse::<P::Answer>() {
            Ok(answer) => Ok(AnyAnswer::new(&answer)),
            Err(cause) => Err(cause.to_string()),
        }
    }

    fn replay(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Result<(), String> {
        Problem::replay(self, maze.get::<P>(), &answer.get::<P>()).map_err(|why| why.to_string())
    }

    fn score(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Option<Score> {
        Problem::score(self, maze.get::<P>(), &answer.get::<P>())
    }

    fn are_equal(&self, first: &AnyAnswer, second: &AnyAnswer) -> bool {
        first.get::<P>() == second.get::<P>()
    }

    fn tie_order(&self, first: &AnyAnswer, second: &AnyAnswer) -> Option<Ordering> {
        P::tie_order(&first.get::<P>(), &second.get::<P>())
    }

    fn draw(&self, maze: &AnyMaze, answer: Option<&AnyAnswer>) -> Option<Picture> {
        Problem::draw(self, maze.get::<P>(), answer.map(AnyAnswer::get::<P>).as_ref())
    }
}
