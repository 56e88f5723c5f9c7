//! `properties`: what must hold of any problem, tried on tiny mazes. `cargo xtask verify` runs it.

use std::slice;

use clap::Args;
use wayout_core::Limits;
use wayout_input::Input;

use crate::{
    judging::{Loaded, Verdict, claims, output},
    problem::{AnyMaze, AnyProblem, Coverage, Ties},
    system::{Exit, Failure, terminal},
    testing::{Case, Survey},
};

/// Mazes have one of this many least sizes, and few cells if the judge allows that.
const SIZES: usize = 60;
const FEW_CELLS: usize = 30;

#[derive(Args)]
pub struct Properties {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 300)]
    count: usize,
}

impl Properties {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let limits = Limits::default();
        let survey = Survey::new(problem, self.seed, &limits)?;
        let (mut workshop, mut sizes) = (survey.workshop(0), survey.sizes.clone());
        let least = sizes[0].area();
        let few = sizes.partition_point(|size| size.area() <= FEW_CELLS.max(least));
        sizes.truncate(few.min(SIZES));
        let families = problem.facts().families.len();
        let (mut tried, mut cut_short) = (0, 0);
        for family in (0..families).cycle().take(self.count) {
            let Some(Case { maze, .. }) = workshop.of_family(family, &sizes)? else {
                continue;
            };
            match hold(problem, &maze) {
                Ok(Coverage::Whole) => {}
                Ok(Coverage::CutShort) => cut_short += 1,
                Err(fault) => {
                    terminal::say(format_args!("{fault}\n\n{}", problem.file(&[maze])));
                    return Ok(Exit::FailureFound);
                }
            }
            tried += 1;
        }
        // A numbering that forgets how wide a maze can be works on tiny ones.
        for family in 0..families {
            if let Some(case) = workshop.sized(family, problem.judge().largest)?
                && let Err(fault) = problem.check_numbers(&case.maze)
            {
                terminal::say(format_args!("{fault}, in a maze of {}", case.maze.size));
                return Ok(Exit::FailureFound);
            }
        }
        if tried == 0 {
            terminal::say("no family makes a small maze that keeps the judge's promises");
            return Ok(Exit::FailureFound);
        } else if cut_short > 0 {
            terminal::print(format_args!(
                "on {cut_short} of {tried} tiny mazes there were too many walks to try them all\n"
            ));
        }
        Ok(Exit::Success)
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

    let outcome = problem
        .solve(maze.clone(), &Limits::default())
        .map_err(|it| it.to_string())?;
    let output = output::text(&problem.judge(), [&outcome]);
    let claims = claims::read(problem, &read, output.as_bytes()).map_err(|cause| {
        format!("the answer to this maze is printed, but not read back: {cause}")
    })?;
    match referee
        .with_ties(Some(Ties::First))
        .judge(maze, &claims[0], &outcome)
    {
        Verdict::Right => problem
            .check_numbers(maze)
            .and_then(|()| problem.cross_check(maze)),
        verdict => Err(format!(
            "the solver's own answer to this maze does not pass: {verdict:?}"
        )),
    }
}
