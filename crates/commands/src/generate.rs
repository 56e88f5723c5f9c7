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
use wayout_core::{Limits, Outcome, Random, Size};
use wayout_engine::{
    judging::output,
    problem::{AnyFamily, Detail, Error, Problem, Shape},
    wording::counted,
};

use super::options::{Seed, all_cores, seconds};
use crate::generation::{self, Case, Generator, properties};
use crate::system::{Exit, Failure, files, terminal};

/// A generated maze is held whole, at several bytes a cell.
const MAX_CELLS: usize = 100_000_000;
/// How often a maze is made again because its format cannot hold it.
const ATTEMPTS: usize = 100;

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
    /// COLUMNSxROWS, or N for a square; it may exceed the judge's limits [default: one the judge allows]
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
pub fn list_families(command: Command, problem: &Problem) -> Command {
    let families =
        problem.families.iter().map(|family| PossibleValue::new(family.name).help(family.catches));
    command.mut_arg("family", |flag| flag.value_parser(PossibleValuesParser::new(families)))
}

impl Generate {
    pub(super) fn run(&self, problem: &Problem) -> Result<Exit, Failure> {
        let judge = &problem.judge;
        let sizes = match self.size {
            Some(size) => vec![allowed(problem, size)?],
            None => generation::sizes(judge),
        };
        let families =
            match problem.families.iter().find(|it| Some(it.name) == self.family.as_deref()) {
                Some(family) => slice::from_ref(family),
                None => &problem.families,
            };
        let (seed, limits) = (self.seed.choose(), terminal::with_status(Limits::default()));
        if self.out.is_some() {
            properties::check_quickly(problem, &limits)?;
        } else if self.count > judge.most_cases as u64 {
            terminal::say(format_args!(
                "note: the judge takes {} a file, so this input is not valid for it; --out and pack write separate files",
                counted(judge.most_cases, "case")
            ));
        }
        let turns = families.iter().cycle().skip((seed % families.len() as u64) as usize);
        let mut exit = Exit::Success;
        for (number, family) in (1..=self.count).zip(turns) {
            let mut generator = Generator::new(problem, Random::new(seed, number), &limits);
            let case = next_case(&mut generator, family, families, &sizes)?;
            if let Some(folder) = &self.out {
                let name = format!("{}-{}-{seed}-{number}", case.family, case.maze.size);
                if !self.write_pair(problem, folder, &name, case, &limits)? {
                    exit = Exit::Stopped;
                }
            } else {
                let opening = if number == 1 { judge.opening(self.count) } else { String::new() };
                let before = judge.before_case(number);
                terminal::print(format_args!("{opening}{before}{}", problem.text(&case.maze)));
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
        problem: &Problem,
        folder: &Path,
        name: &str,
        Case { maze, mut outcome, .. }: Case,
        limits: &Limits,
    ) -> Result<bool, Failure> {
        let [input, answer] = ["in", "out"].map(|ending| folder.join(format!("{name}.{ending}")));
        if answer.exists() && !input.exists() {
            return Err(Failure::Usage(format!(
                "{} exists without its input",
                files::name(answer)
            )));
        }
        fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
        write_unless_there(&input, &problem.file(slice::from_ref(&maze)))?;
        if matches!(outcome, Outcome::Stopped { .. }) {
            let limits = limits.clone().with_threads(all_cores()).with_time(self.time_limit);
            outcome = problem.solve(&maze, Detail::Answer, &limits)?;
            if matches!(outcome, Outcome::Stopped { .. }) {
                let limit = limits.cause_of_stop();
                terminal::say(format_args!(
                    "{name}: {limit} ended the search, so no .out is written"
                ));
                return Ok(false);
            }
        }
        write_unless_there(&answer, &output::text(&problem.judge, [&outcome]))?;
        Ok(true)
    }
}

/// A case of `family`, or of one of the `others` if that has none.
fn next_case(
    generator: &mut Generator<'_>,
    family: &AnyFamily,
    others: &[AnyFamily],
    sizes: &[Size],
) -> Result<Case, Error> {
    let problem = generator.problem;
    for _ in 0..ATTEMPTS {
        let case = match generator.of_family(family, sizes)? {
            Some(case) => case,
            None => generator.any_case(others, sizes)?,
        };
        if !problem.judge.allows(case.maze.size) || problem.reads_back(slice::from_ref(&case.maze))
        {
            return Ok(case);
        }
    }
    Err(Error::NoValidMaze("a maze is read back as it is printed".into()))
}

/// The user did not type this name, so a file that has it may be one that they have edited.
fn write_unless_there(path: &Path, content: &str) -> Result<(), Failure> {
    match fs::read(path) {
        Ok(old) if old == content.as_bytes() => Ok(()),
        Ok(_) => Err(Failure::Usage(format!(
            "{} exists with other content, and is not written over; give another --seed or folder",
            files::name(path)
        ))),
        Err(_) => files::create(path, content),
    }
}

fn allowed(problem: &Problem, size: Size) -> Result<Size, Failure> {
    let (judge, max_size) = (&problem.judge, problem.max_size);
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
