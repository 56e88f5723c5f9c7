//! `properties`: what must hold of any problem, tried on tiny mazes. `cargo xtask verify` runs it.

use std::slice;

use clap::Args;
use itertools::Itertools;
use wayout_core::{Limits, Random};
use wayout_input::Input;

use crate::{
    erased::{AnyMaze, AnyProblem},
    exit::Exit,
    judge::Ties,
    mazes,
    output::read_claims,
    terminal,
    verdict::{Referee, Verdict},
};

/// Mazes have one of this many least sizes, and few cells if the judge allows that.
const SIZES: usize = 60;
const FEW_CELLS: usize = 30;

#[derive(Args)]
pub struct Properties {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 300)]
    count: u64,
}

impl Properties {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Exit {
        let mut sizes = problem.judge().sizes();
        let few = sizes.partition_point(|size| size.area() <= FEW_CELLS);
        sizes.truncate(few.clamp(1, SIZES));
        let families = (0..problem.facts().families.len()).cycle();
        let mut tried = 0;
        for (number, family) in (0..self.count).zip(families) {
            let random = &mut Random::new(self.seed, number);
            let Some(maze) = mazes::generate(problem, family, random, &sizes) else {
                continue;
            };
            if let Err(fault) = hold(problem, &maze) {
                terminal::say(format_args!("{fault}\n\n{}", mazes::file(problem, &[maze])));
                return Exit::FailureFound;
            }
            tried += 1;
        }
        if tried == 0 {
            terminal::say("no family makes a small maze that keeps the judge's promises");
            return Exit::FailureFound;
        }
        Exit::Success
    }
}

fn hold(problem: &dyn AnyProblem, maze: &AnyMaze) -> Result<(), String> {
    let text = mazes::file(problem, slice::from_ref(maze)).to_string();
    let read: Result<Vec<_>, _> =
        problem.cases(Input::new("printed", text.as_bytes())).try_collect();
    let read =
        read.map_err(|error| format!("this maze is printed, but not read back:\n{error}"))?;
    if mazes::file(problem, &read).to_string() != text {
        return Err("this maze is read back as another".into());
    }

    let outcome = problem.solve(maze.clone(), &Limits::default());
    let mut output = String::new();
    problem.judge().write_answer(&mut output, 1, outcome.best().map(|answer| &*answer.text));
    let claims = read_claims(problem, &read, &mut output.as_bytes()).map_err(|cause| {
        format!("the answer to this maze is printed, but not read back: {cause}")
    })?;
    match (Referee { problem, maze, ties: Ties::First }).judge(&claims[0], &outcome) {
        Verdict::Right => problem.cross_check(maze),
        verdict => Err(format!("the solver's own answer to this maze does not pass: {verdict:?}")),
    }
}
