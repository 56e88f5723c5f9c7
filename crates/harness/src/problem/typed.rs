//! Any [`Problem`] as an [`AnyProblem`].

use std::{
    cmp::Ordering,
    fmt::{self, Write},
    vec,
};

use clap::{ArgMatches, Command};
use wayout_core::{Cell, Limits, Outcome, Random, Size};
use wayout_input::{Cases, Input, Note};
use wayout_picture::Picture;

use crate::problem::{
    Answer, AnyAnswer, AnyMaze, AnyProblem, Batch, Batches, Coverage, Explained, Facts, Judge,
    Mazes, Overflow, Problem, Score, Solvability, Ties, Violation,
};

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

fn erase_maze<P: Problem>(maze: P::Maze) -> AnyMaze {
    AnyMaze::new(P::size(&maze), maze)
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

    fn with_flags(
        &self,
        flags: &ArgMatches,
        are_all: bool,
    ) -> Result<Box<dyn AnyProblem + '_>, clap::Error> {
        if are_all {
            return Ok(Box::new(P::from_arg_matches(flags)?));
        }
        let mut problem = P::default();
        problem.update_from_arg_matches(flags)?;
        Ok(Box::new(problem))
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
        let erasing = move |input: &mut Input<'_>| Ok(reader(input)?.map(erase_maze::<P>));
        Cases::new(input.framed(Problem::judge(self).framing), erasing)
    }

    fn batches<'a>(&'a self, input: Input<'a>) -> Box<dyn Iterator<Item = Batch<'a>> + Send + 'a> {
        let cases = Cases::new(input.framed(Problem::judge(self).framing), self.reader());
        Box::new(Batches::new(self, cases, |maze| P::size(maze).area() <= P::QUICK_CELLS))
    }

    fn make(&self, family: usize, random: &mut Random, size: Size) -> AnyMaze {
        erase_maze::<P>(P::FAMILIES[family].make(random, size))
    }

    fn change(&self, maze: &AnyMaze, random: &mut Random) -> Option<AnyMaze> {
        P::change(maze.get(), random).map(erase_maze::<P>)
    }

    fn write_maze(&self, maze: &AnyMaze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Problem::write_maze(self, maze.get(), f)
    }

    fn violations(&self, maze: &AnyMaze) -> Vec<Violation> {
        P::violations(maze.get())
    }

    fn locate(&self, maze: &AnyMaze, cell: Cell) -> (usize, usize) {
        P::locate(maze.get(), cell)
    }

    fn shrink<'a>(&'a self, maze: &'a AnyMaze) -> Box<dyn Iterator<Item = AnyMaze> + 'a> {
        Box::new(P::shrink(maze.get()).map(erase_maze::<P>))
    }

    fn solvability(&self, maze: &AnyMaze) -> Solvability {
        Problem::solvability(self, maze.get())
    }

    fn solve(&self, maze: AnyMaze, limits: &Limits) -> Result<Outcome<AnyAnswer>, Overflow> {
        Ok(erase(Problem::solve(self, maze.take(), limits)))
    }

    fn cross_check(&self, maze: &AnyMaze) -> Result<Coverage, String> {
        Problem::cross_check(self, maze.get()).map(|()| Coverage::Whole)
    }

    fn read_answer(&self, text: &str) -> Result<AnyAnswer, String> {
        match text.parse::<P::Answer>() {
            Ok(answer) => Ok(AnyAnswer::new(&answer)),
            Err(cause) => Err(cause.to_string()),
        }
    }

    fn replay(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Result<(), String> {
        Problem::replay(self, maze.get(), &answer.get::<P>()).map_err(|why| why.to_string())
    }

    fn score(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Option<Score> {
        Problem::score(self, maze.get(), &answer.get::<P>())
    }

    fn is_as_good(&self, _: &AnyMaze, given: &AnyAnswer, best: &AnyAnswer) -> bool {
        given.get::<P>() == best.get::<P>()
    }

    fn tie_order(&self, first: &AnyAnswer, second: &AnyAnswer) -> Option<Ordering> {
        P::tie_order(&first.get::<P>(), &second.get::<P>())
    }

    fn draw(&self, maze: &AnyMaze, answer: Option<&AnyAnswer>) -> Option<Picture> {
        Problem::draw(self, maze.get(), answer.map(AnyAnswer::get::<P>).as_ref())
    }
}

impl<P: Problem> Mazes for (&P, vec::IntoIter<P::Maze>) {
    fn solve_next(&mut self, limits: &Limits) -> Option<Result<Outcome<AnyAnswer>, Overflow>> {
        let (problem, mazes) = self;
        Some(Ok(erase(problem.solve(mazes.next()?, limits))))
    }

    fn explain_next(&mut self, limits: &Limits) -> Option<Result<Explained, Overflow>> {
        let (problem, mazes) = self;
        let (outcome, explanation) = problem.explain(mazes.next()?, limits);
        Some(Ok(Explained {
            answer: outcome.best().map(Answer::to_json).into(),
            outcome: erase(outcome),
            explanation,
        }))
    }
}
