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
use wayout_engine::{
    judging::output,
    problem::{AnyFamily, AnyProblem, Detail, Error, Shape},
    wording::counted,
};

use super::options::{Seed, all_cores, seconds};
use crate::generation::{self, Case, Generator, properties};
use crate::system::{
    Exit, Failure, files,
    outputs::{self, OutputFile, Permission},
    terminal,
};

/// The most cells of a generated maze. Such a maze is held whole, at several bytes a cell.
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

/// Makes the problem's families the values of the flag `--family`.
pub fn list_families(command: Command, problem: &AnyProblem) -> Command {
    let families =
        problem.families.iter().map(|family| PossibleValue::new(family.name).help(family.catches));
    command.mut_arg("family", |flag| flag.value_parser(PossibleValuesParser::new(families)))
}

impl Generate {
    pub(super) fn run(&self, problem: &AnyProblem) -> Result<Exit, Failure> {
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
        let case_number = |number: u64| {
            let turn = (seed % families.len() as u64 + number - 1) % families.len() as u64;
            let mut generator = Generator::new(problem, Random::new(seed, number), &limits);
            next_case(&mut generator, &families[turn as usize], families, &sizes)
        };
        if let Some(folder) = &self.out {
            return self.write_pairs(problem, folder, seed, &case_number, &limits);
        }
        for number in 1..=self.count {
            let case = case_number(number)?;
            let opening = if number == 1 { judge.opening(self.count) } else { String::new() };
            let before = judge.before_case(number);
            terminal::print(format_args!("{opening}{before}{}", problem.text(&case.maze)));
        }
        terminal::print(judge.ending());
        Ok(Exit::Success)
    }

    /// Writes each case into `folder`, with its answer if that is proven in time.
    fn write_pairs(
        &self,
        problem: &AnyProblem,
        folder: &Path,
        seed: u64,
        case_number: &dyn Fn(u64) -> Result<Case, Error>,
        limits: &Limits,
    ) -> Result<Exit, Failure> {
        let pair = |number| {
            let case = case_number(number)?;
            let name = format!("{}-{}-{seed}-{number}", case.family, case.maze.size);
            Pair::claim(problem, folder, &name, &self.solved(problem, case, limits)?)
        };
        let resolved = outputs::resolve(folder).map_err(Failure::writing(folder))?;
        fs::create_dir_all(&resolved).map_err(Failure::writing(folder))?;
        // A name is known only once its case is made. The cases that may have a file already come first, so that a
        // refusal comes before anything is written.
        let numbers_in_use = files::entries(&resolved)?.into_iter().filter_map(|path| {
            path.file_stem()?.to_str()?.rsplit_once(&format!("-{seed}-"))?.1.parse::<u64>().ok()
        });
        for number in numbers_in_use.filter(|number| (1..=self.count).contains(number)).unique() {
            pair(number)?;
        }
        let mut exit = Exit::Success;
        for number in 1..=self.count {
            let Pair { input, answer } = pair(number)?;
            input.file.write(input.text)?;
            if let Some(answer) = answer {
                answer.file.write(answer.text)?;
            } else {
                let name = files::name(&input.file.path);
                terminal::say(format_args!(
                    "{name}: a limit ended the search, so no .out is written"
                ));
                exit = Exit::Stopped;
            }
        }
        Ok(exit)
    }

    /// `case` after a longer search, if the generator's did not end.
    fn solved(&self, problem: &AnyProblem, mut case: Case, limits: &Limits) -> Result<Case, Error> {
        if matches!(case.outcome, Outcome::Stopped { .. }) {
            let limits = limits.clone().with_threads(all_cores()).with_time(self.time_limit);
            case.outcome = problem.solve(&case.maze, Detail::Answer, &limits)?;
        }
        Ok(case)
    }
}

/// The files of one case. The file of the answer is left out if the answer is not proven.
struct Pair {
    input: Claimed,
    answer: Option<Claimed>,
}

struct Claimed {
    file: OutputFile,
    text: String,
}

impl Pair {
    /// Claims the files of the pair. The user did not type their names, so a file that exists is replaced only by the
    /// very same text.
    fn claim(
        problem: &AnyProblem,
        folder: &Path,
        name: &str,
        case: &Case,
    ) -> Result<Self, Failure> {
        let claim = |ending: &str, text: String| {
            let is_ours = |path: &Path| files::has_content(path, &text);
            let permission =
                Permission::IfOurs { is_ours: &is_ours, advice: "give another --seed or folder" };
            let file =
                OutputFile::claim(&folder.join(format!("{name}.{ending}")), permission, &[])?;
            Ok::<_, Failure>(Claimed { file, text })
        };
        let input = claim("in", problem.file(slice::from_ref(&case.maze)))?;
        if !matches!(case.outcome, Outcome::Stopped { .. }) {
            let answer = claim("out", output::text(problem, [&case.outcome]))?;
            return Ok(Self { input, answer: Some(answer) });
        }
        // A new input must not come to lie beside somebody else's answer.
        if !input.file.path.exists() {
            claim("out", String::new())?;
        }
        Ok(Self { input, answer: None })
    }
}

/// A case of `family`, or of one of the `others` if `family` makes none.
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

fn allowed(problem: &AnyProblem, size: Size) -> Result<Size, Failure> {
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
