//! `stress`: look for an input that breaks a program, shrink it, and show it.

mod advice;
mod diagnosis;
mod generated;
mod report;
mod runner;
mod saved;
mod shrink;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use clap::{Args, value_parser};
use itertools::Itertools;
use wayout_core::Limits;
use wayout_engine::{
    problem::{Error, Problem, Ties},
    wording::counted,
};
use wayout_input::printable;

use self::runner::{Attempt, LineEnds, Runner};
use super::options::{Seed, Threads, bytes, seconds};
use crate::generation::{Suite, properties};
use crate::system::{
    Exit, Failure, files, interrupts, orphans,
    program::{self, Files, Program},
    source::Language,
    terminal,
};

/// Without a limit, an endless queue would take the whole machine, once for each core.
const USUAL_MEMORY: u64 = 1 << 30;
/// The address sanitizer makes a program hold up to about so many times as much.
const SANITIZER_FACTOR: u64 = 4;
const USUAL_STACK: u64 = 256 << 20;
/// Our own threads need this much.
const LEAST_STACK: u64 = 8 << 20;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 no failure found, 1 found, 2 bad usage or COMMAND cannot compile or start, 130 interrupted."
)]
pub struct Stress {
    #[command(flatten)]
    seed: Seed,
    /// How many inputs to try
    #[arg(long, value_name = "K", default_value_t = Suite::USUAL_COUNT as u32, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Try this saved input, or every .in file in this folder, instead of generating
    #[arg(long, value_name = "PATH", conflicts_with = "count")]
    tests: Option<PathBuf>,
    /// Keep the failing input in this file, and its answer in the .out beside it. Both are replaced
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program reads STEM.in and writes STEM.out, as USACO's do
    #[arg(long, value_name = "STEM", value_parser = bare_name, conflicts_with_all = ["input_file", "output_file"])]
    files: Option<String>,
    /// The program reads this file, such as input.txt, and not standard input
    #[arg(long, value_name = "NAME", value_parser = bare_name)]
    input_file: Option<String>,
    /// The program writes this file, such as output.txt, and not standard output
    #[arg(long, value_name = "NAME", value_parser = bare_name)]
    output_file: Option<String>,
    /// Send Windows line ends, as some judges' data has
    #[arg(long)]
    crlf: bool,
    /// Which shortest answers are right [default: as the judge has it]
    #[arg(long)]
    ties: Option<Ties>,
    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// How much memory each run may hold, as in 256M for 256 MiB [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
    /// Compile C or C++ with the checks for bad addresses and undefined behaviour
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    threads: Threads,
    /// A source file in C, C++, Rust, Java or Python, or a program, and its arguments. No shell reads them,
    /// and it runs in a scratch folder
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn bare_name(text: &str) -> Result<String, &'static str> {
    let is_bare = Path::new(text).file_name().is_some_and(|name| name == text);
    if is_bare && !text.contains(char::is_control) {
        Ok(text.to_owned())
    } else {
        Err("give a bare name with no folder, such as maze1 or input.txt")
    }
}

/// Where the inputs come from.
enum Supply {
    Generated { seed: u64 },
    Saved(Vec<saved::Test>),
}

impl Stress {
    pub(super) fn run(&self, problem: &Problem) -> Result<Exit, Failure> {
        let line_ends = if self.crlf { LineEnds::Windows } else { LineEnds::Unix };
        let tests = match &self.tests {
            Some(path) if path.is_dir() => files::list(path, &["in"])?,
            path => Vec::from_iter(path.clone()),
        };
        self.refuse_saving_over_inputs(&tests)?;
        let interrupted = interrupts::catch();
        let limits = Limits::default().with_cancel(Arc::clone(&interrupted));
        properties::check_quickly(problem, &limits)?;
        let supply = match self.tests {
            Some(_) => Supply::Saved(saved::load(problem, &tests, line_ends, self.ties, &limits)?),
            None => Supply::Generated { seed: self.seed.choose() },
        };
        let scratch = tempfile::tempdir().map_err(Failure::scratch)?;
        let command = self.command_in(scratch.path())?;
        program::set_stack(self.stack());
        let reaper = orphans::Reaper::new(&interrupted);
        let runner = Runner {
            problem,
            program: Program::new(&command, self.files()?, self.memory(), &interrupted),
            ties: self.ties,
            time_limit: self.time_limit,
            threads: self.threads.count(),
            limits: &limits,
            record: Mutex::default(),
        };
        let result = self.investigate(&runner, &supply, line_ends);
        drop(reaper);
        terminal::end_status();
        let result = match result {
            Err(Failure::Problem(Error::Interrupted)) => None,
            result => result?,
        };

        let record = runner.record();
        if let Some((failure, advice)) = result {
            self.report(&runner, &supply, &failure, &advice);
            return Ok(Exit::FailureFound);
        }
        record.notes().iter().for_each(terminal::say);
        if runner.limits.expired() {
            terminal::say("interrupted; no failure was found so far");
            return Ok(Exit::Interrupted);
        }
        let tried = match supply {
            Supply::Generated { .. } if record.passed == 0 => {
                return Err(Failure::Usage(
                    "no input could be made; ask for more with --count".into(),
                ));
            }
            Supply::Generated { seed } => {
                format!("{} (seed {seed})", counted(record.passed, "input"))
            }
            Supply::Saved(_) if record.passed == 0 => {
                return Err(Failure::Usage(
                    "none of the tests is one that the judge could send".into(),
                ));
            }
            Supply::Saved(_) => counted(record.passed, "test"),
        };
        terminal::print(format_args!("No failure in {tried}.\n{}\n", record.extremes()));
        Ok(Exit::Success)
    }

    /// The first failure, shrunk, and the paragraphs of advice on it.
    fn investigate(
        &self,
        runner: &Runner<'_>,
        supply: &Supply,
        line_ends: LineEnds,
    ) -> Result<Option<(Attempt, Vec<String>)>, Failure> {
        let suite_of = |seed| Suite::new(runner.problem, seed, self.count as usize, runner.limits);
        let (failure, suite) = match supply {
            Supply::Generated { seed } => {
                let suite = suite_of(*seed)?;
                (generated::first_failure(runner, &suite, line_ends)?, Some(suite))
            }
            Supply::Saved(tests) => (saved::try_all(runner, tests)?, None),
        };
        let Some(failure) = failure else {
            return Ok(None);
        };
        // A smaller input would be in another format, on which the program may fail for that alone.
        if failure.input.is_retyped(runner.problem) {
            return Ok(Some((failure, Vec::new())));
        }
        let failure = shrink::shrink(runner, failure)?;
        // The failure is reported even if there is no advice to be had.
        let advice = match suite.map_or_else(|| suite_of(0), Ok) {
            Ok(suite) => {
                advice::on_failure(runner, &suite, &failure, self.stack()).unwrap_or_default()
            }
            Err(_) => Vec::new(),
        };
        Ok(Some((failure, advice)))
    }

    fn memory(&self) -> u64 {
        let limit = self.memory_limit.map_or(USUAL_MEMORY, |bytes| bytes as u64);
        if self.sanitize { limit.saturating_mul(SANITIZER_FACTOR) } else { limit }
    }

    /// Judges make the stack as large as the memory limit.
    fn stack(&self) -> u64 {
        self.memory_limit.map_or(USUAL_STACK, |bytes| bytes as u64).max(LEAST_STACK)
    }

    fn refuse_saving_over_inputs(&self, tests: &[PathBuf]) -> Result<(), Failure> {
        let Some(input) = &self.save else {
            return Ok(());
        };
        if files::ends_in(input, &["out"]) {
            return Err(Failure::Usage(
                "--save names the input; its answer gets the ending .out".into(),
            ));
        }
        let words = self.command.iter().map(Path::new);
        let inputs = words.chain(tests.iter().map(PathBuf::as_path)).collect_vec();
        files::refuse_overwriting(input, &inputs)?;
        files::refuse_overwriting(&input.with_extension("out"), &inputs)
    }

    /// The command to run. A source file is first compiled into `folder`.
    fn command_in(&self, folder: &Path) -> Result<Vec<OsString>, Failure> {
        let source = Path::new(&self.command[0]);
        let language = Language::of(source);
        if self.sanitize && !matches!(language, Some(Language::C | Language::Cpp)) {
            return Err(Failure::Usage(
                "--sanitize needs the source of a program in C or C++".into(),
            ));
        }
        let Some(language) = language else {
            return Ok(self.command.clone());
        };
        let mut command = language.compile(source, folder, self.sanitize, self.stack())?;
        command.extend_from_slice(&self.command[1..]);
        Ok(command)
    }

    fn files(&self) -> Result<Files, Failure> {
        if let Some(stem) = &self.files {
            return Ok(Files {
                input: Some(format!("{stem}.in")),
                output: Some(format!("{stem}.out")),
            });
        }
        if self.input_file.is_some() && self.input_file == self.output_file {
            return Err(Failure::Usage("--input-file and --output-file must differ".into()));
        }
        Ok(Files { input: self.input_file.clone(), output: self.output_file.clone() })
    }

    /// Saves and prints the failure. Nothing that goes wrong here may hide that there was one.
    fn report(&self, runner: &Runner<'_>, supply: &Supply, failure: &Attempt, advice: &[String]) {
        let description = report::describe(runner, failure, self.save.as_deref(), advice);
        let command = self.repeat_command(supply);
        let printed =
            terminal::try_print(&format_args!("{description}\nTo repeat this run:\n  {command}\n"));
        if printed.is_err() {
            terminal::say(format_args!("Found a failure. {}", failure.reason));
        }
    }

    /// This command line as a shell takes it, with the seed made explicit.
    fn repeat_command(&self, supply: &Supply) -> String {
        let mut words =
            std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect_vec();
        if let Supply::Generated { seed } = supply
            && !self.seed.was_given()
        {
            words.splice(2..2, ["--seed".to_owned(), seed.to_string()]);
        }
        printable(terminal::shell_command(&words).as_bytes())
    }
}
