//! `properties`: what must hold of any problem, tried on tiny mazes. `cargo xtask verify` runs it.

use std::slice;

use clap::Args;
use wayout_core::{Limits, Random};
use wayout_input::Input;

use crate::{
    judging::{Loaded, Verdict, claims, output},
    problem::{AnyMaze, AnyProblem, Coverage, Ties},
    system::{Exit, terminal},
    testing::make,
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
        let (mut tried, mut cut_short) = (0, 0);
        for (number, family) in (0..self.count).zip(families) {
            let random = &mut Random::new(self.seed, number);
            let Some(maze) = make::generate(problem, family, random, &sizes, &Limits::default())
            else {
                continue;
            };
            match hold(problem, &maze) {
                Ok(Coverage::Whole) => {}
                Ok(Coverage::CutShort) => cut_short += 1,
                Err(fault) => {
                    terminal::say(format_args!("{fault}\n\n{}", problem.file(&[maze])));
                    return Exit::FailureFound;
                }
            }
            tried += 1;
        }
        // A numbering that forgets how wide a maze can be works on tiny ones.
        for family in 0..problem.facts().families.len() {
            let (random, size) = (&mut Random::new(self.seed, 0), problem.judge().largest);
            if let Some(maze) = problem.make(family, random, size)
                && let Err(fault) = problem.check_numbers(&maze)
            {
                terminal::say(format_args!("{fault}, in a maze of {size}"));
                return Exit::FailureFound;
            }
        }
        if tried == 0 {
            terminal::say("no family makes a small maze that keeps the judge's promises");
            return Exit::FailureFound;
        }
        if cut_short > 0 {
            terminal::print(format_args!(
                "on {cut_short} of {tried} tiny mazes there were too many walks to try them all\n"
            ));
        }
        Exit::Success
    }
}

fn hold(problem: &dyn AnyProblem, maze: &AnyMaze) -> Result<Coverage, String> {
    let text = problem.file(slice::from_ref(maze)).to_string();
    let Loaded { mazes, referee, .. } =
        Loaded::read(problem, Input::new("printed", text.as_bytes()), usize::MAX);
    let read =
        mazes.map_err(|error| format!("this maze is printed, but not read back:\n{error}"))?;
    if problem.file(&read).to_string() != text {
        return Err("this maze is read back as another".into());
    }

    let outcome = problem.solve(maze.clone(), &Limits::default()).map_err(|it| it.to_string())?;
    let output = output::text(&problem.judge(), [&outcome]);
    let claims = claims::read(problem, &read, output.as_bytes()).map_err(|cause| {
        format!("the answer to this maze is printed, but not read back: {cause}")
    })?;
    match referee.with_ties(Some(Ties::First)).judge(maze, &claims[0], &outcome) {
        Verdict::Right => problem.check_numbers(maze).and_then(|()| problem.cross_check(maze)),
        verdict => Err(format!("the solver's own answer to this maze does not pass: {verdict:?}")),
    }
}
