//! `gen`: seeded test cases.

use std::{
    fs,
    path::{Path, PathBuf},
    slice,
    time::Duration,
};

use clap::{
    Args, Command,
    builder::{PossibleValue, PossibleValuesParser},
    value_parser,
};
use itertools::Itertools;
use wayout_core::{Limits, Outcome, Random, Size};

use super::options::{Seed, all_cores, seconds};
use crate::{
    judging::output,
    problem::{AnyMaze, AnyProblem, Facts, Profile, Shape},
    system::{Exit, Failure, counted, terminal, write_file},
    testing::frozen,
};

/// A generated maze is held whole, at several bytes a cell.
const MAX_CELLS: usize = 100_000_000;

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    seed: Seed,
    /// How many cases: in one input, or one a file with --out
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The kind of maze [default: each in turn]
    #[arg(long, value_name = "F")]
    family: Option<String>,
    /// COLUMNSxROWS, or N for a square; it may pass the judge's limits [default: one the judge allows]
    #[arg(long)]
    size: Option<Size>,
    /// Write NAME.in and NAME.out pairs into this folder. For a set that a judge can use, see pack
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With --out, how long to search for each answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "out")]
    time_limit: Duration,
}

/// Makes the problem's families the values of `--family`.
pub fn list_families(command: Command, facts: &Facts) -> Command {
    let families =
        facts.families.iter().map(|family| PossibleValue::new(family.name).help(family.catches));
    command.mut_arg("family", |flag| flag.value_parser(PossibleValuesParser::new(families)))
}

impl Generate {
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let (judge, families) = (problem.judge(), problem.facts().families);
        let sizes = match self.size {
            Some(size) => vec![allowed(problem, size)?],
            None => judge.sizes(),
        };
        let seed = self.seed.choose();
        let is_wanted = |family: &Profile| match &self.family {
            Some(name) => name == family.name,
            None => family.takes_turns,
        };
        let wanted = families.iter().positions(is_wanted).collect_vec();
        if wanted.is_empty() {
            return Err(Failure::Usage("name a family with --family".into()));
        }
        let turns = wanted.iter().cycle().skip((seed % wanted.len() as u64) as usize);

        if self.out.is_none() && self.count > judge.most_cases as u64 {
            terminal::say(format_args!(
                "note: the judge takes {} a file, so this input is not valid for it; --out and pack write separate files",
                counted(judge.most_cases, "case")
            ));
        }
        let mut exit = Exit::Success;
        for (number, &family) in (1..=self.count).zip(turns) {
            let family_name = families[family].name;
            let maze = frozen::generate(problem, family, Random::new(seed, number), &sizes)?;
            if let Some(folder) = &self.out {
                let name = format!("{family_name}-{}-{seed}-{number}", maze.size);
                if !self.write_pair(problem, folder, &name, maze)? {
                    exit = Exit::Stopped;
                }
            } else {
                let opening = if number == 1 { judge.opening(self.count) } else { String::new() };
                let before = judge.before_case(number);
                terminal::print(format_args!("{opening}{before}{}", problem.text(&maze)));
            }
        }
        if self.out.is_none() {
            terminal::print(judge.ending());
        }
        Ok(exit)
    }

    /// Writes the input, and its answer if that is proven in time. Returns whether it was.
    fn write_pair(
        &self,
        problem: &dyn AnyProblem,
        folder: &Path,
        name: &str,
        maze: AnyMaze,
    ) -> Result<bool, Failure> {
        fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
        write_file(
            &folder.join(format!("{name}.in")),
            problem.file(slice::from_ref(&maze)).to_string(),
        )?;
        let limits = Limits::default().with_threads(all_cores()).with_time(self.time_limit);
        let outcome = problem.solve(maze, &terminal::with_status(limits))?;
        if matches!(outcome, Outcome::Stopped { .. }) {
            terminal::say(format_args!(
                "{name}: no answer was proven within --time-limit, so there is no .out"
            ));
            return Ok(false);
        }
        let output = output::text(&problem.judge(), [&outcome]);
        write_file(&folder.join(format!("{name}.out")), output)?;
        Ok(true)
    }
}

fn allowed(problem: &dyn AnyProblem, size: Size) -> Result<Size, Failure> {
    let (judge, max_size) = (problem.judge(), problem.facts().max_size);
    let fault = if judge.shape == Shape::Square && size.columns != size.rows {
        format!("{size} is not square; give one number, as in --size {}", size.rows)
    } else if judge.smallest == max_size && size != max_size {
        format!("every maze of this format is {max_size}")
    } else if !size.fits_in(max_size) {
        format!("{size} is past the size limit of {max_size}")
    } else if size.area() > MAX_CELLS {
        format!("{size} is past gen's limit of {MAX_CELLS} cells")
    } else if size.area() < judge.least_cells {
        format!("{size} is too small: a maze needs {} cells for its marks", judge.least_cells)
    } else {
        return Ok(size);
    };
    Err(Failure::Usage(fault))
}
