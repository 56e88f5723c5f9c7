//! `gen`: seeded test cases.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{
    Args, Command,
    builder::{PossibleValue, PossibleValuesParser},
    value_parser,
};
use wayout_core::{Limits, Random, Size};

use super::{
    Failure,
    options::{Seed, all_cores, seconds},
    solve::Status,
    write_whole,
};
use crate::{Problem, judge::Shape, terminal, verdict::Claim};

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
    /// Write NAME.in and NAME.out pairs into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With --out, how long to search for each answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "out")]
    time_limit: Duration,
}

/// Makes the problem's families the values of `--family`.
pub fn list_families<P: Problem>(command: Command) -> Command {
    let families =
        P::FAMILIES.iter().map(|family| PossibleValue::new(family.name).help(family.catches));
    command.mut_arg("family", |flag| flag.value_parser(PossibleValuesParser::new(families)))
}

impl Generate {
    pub(super) fn run<P: Problem>(&self) -> Result<u8, Failure> {
        let sizes = match self.size {
            Some(size) => vec![allowed::<P>(size)?],
            None => P::JUDGE.sizes(),
        };
        let seed = self.seed.choose();
        let is_wanted = |name| self.family.as_ref().is_none_or(|wanted| wanted == name);
        let families: Vec<_> = P::FAMILIES.iter().filter(|family| is_wanted(family.name)).collect();
        let turns = families.iter().cycle().skip((seed % families.len() as u64) as usize);
        let mut status = Status::Answered;
        for (number, family) in (1..=self.count).zip(turns) {
            let maze =
                family.generate::<P>(&mut Random::new(seed, number), &sizes).ok_or_else(|| {
                    Failure::Usage(format!(
                        "family {} made no maze with an answer; try another size",
                        family.name
                    ))
                })?;
            match &self.out {
                None => terminal::print(maze),
                Some(folder) => {
                    let name = format!("{}-{}-{seed}-{number}", family.name, P::size(&maze));
                    status = status.max(self.write_pair::<P>(folder, &name, maze)?);
                }
            }
        }
        if self.out.is_none() {
            terminal::print(P::JUDGE.ending());
        }
        Ok(status.code())
    }

    fn write_pair<P: Problem>(
        &self,
        folder: &Path,
        name: &str,
        maze: P::Maze,
    ) -> Result<Status, Failure> {
        fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
        write_whole(
            &folder.join(format!("{name}.in")),
            format_args!("{maze}{}", P::JUDGE.ending()),
        )?;
        let limits = Limits::default().with_threads(all_cores()).with_time(self.time_limit);
        let Some(claim) = Claim::proven(P::default().solve(maze, &terminal::with_status(limits)))
        else {
            terminal::say(format_args!(
                "{name}: no answer was proven within --time-limit, so there is no .out"
            ));
            return Ok(Status::Stopped);
        };
        let mut output = String::new();
        P::JUDGE.write_answer(&mut output, 1, &claim);
        write_whole(&folder.join(format!("{name}.out")), output)?;
        Ok(Status::Answered)
    }
}

fn allowed<P: Problem>(size: Size) -> Result<Size, Failure> {
    if P::JUDGE.shape == Shape::Square && size.columns != size.rows {
        Err(Failure::Usage(format!(
            "{size} is not square; give one number, as in --size {}",
            size.rows
        )))
    } else if !size.fits_in(P::MAX_SIZE) {
        Err(Failure::Usage(format!("{size} is past the size limit of {}", P::MAX_SIZE)))
    } else if size.area() > MAX_CELLS {
        Err(Failure::Usage(format!("{size} is past gen's limit of {MAX_CELLS} cells")))
    } else {
        Ok(size)
    }
}
