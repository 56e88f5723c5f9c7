//! `stress`: look for an input that breaks a program, shrink it, and show it. Or grade a class.

mod advice;
mod class;
mod diagnosis;
mod keep;
mod report;
mod saved;
mod shrink;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use clap::{Args, value_parser};
use itertools::Itertools;
use wayout_core::Limits;
use wayout_engine::{
    judging::Verdict,
    problem::{AnyProblem, Error, Ties},
    wording::counted,
};
use wayout_input::printable;

use self::{class::Grades, keep::Keep};
use super::options::{Seed, Threads, bytes, time_limit};
use crate::generation::{Suite, properties};
use crate::grading::{
    Attempt, Conditions, LineEnds, Runner, Submission, Tally, saved::answers_beside, search,
};
use crate::languages::{self, BuildStyle};
use crate::system::{
    Exit, Failure, files, interrupts, orphans, program::Files, sandbox::Sandbox, terminal,
};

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
    /// Keep the failing input in this file, and its answer in the .out beside it, unless that holds something else
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program reads STEM.in and writes STEM.out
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
    /// How much processor time each run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = time_limit)]
    time_limit: Duration,
    /// How much memory each run may hold, as in 256M for 256 MiB [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
    /// Compile C or C++ with the checks for bad addresses and undefined behaviour
    #[arg(long)]
    sanitize: bool,
    /// Grade each file of COMMAND, and print a line of JSON for it
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    /// A source file in C, C++, Rust, Java or Python, or a program, and its arguments. No shell reads them,
    /// and it runs in a scratch folder. Several sources, or a folder of them, are graded in a table
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn bare_name(text: &str) -> Result<String, &'static str> {
    let is_bare = Path::new(text).file_name().is_some_and(|name| name == text);
    if is_bare && !text.contains(char::is_control) {
        Ok(text.to_owned())
    } else {
        Err("give a bare name with no folder, such as input.txt")
    }
}

/// Where the inputs come from.
enum Supply<'a> {
    Generated(Box<Suite<'a>>),
    Saved(Vec<saved::SavedTest>),
}

impl Supply<'_> {
    fn nothing_counts(&self) -> Failure {
        Failure::Usage(match self {
            Self::Generated(_) => "no input could be made; ask for more with --count".into(),
            Self::Saved(_) => "none of the tests is within the judge's constraints".into(),
        })
    }
}

impl Stress {
    pub(super) fn run(&self, problem: &AnyProblem) -> Result<Exit, Failure> {
        let tests = match &self.tests {
            Some(path) if path.is_dir() => files::list(path, &["in"])?,
            path => Vec::from_iter(path.clone()),
        };
        let test_files =
            tests.iter().flat_map(|test| answers_beside(test)).chain(tests.clone()).collect_vec();
        let (conditions, class) = (self.conditions()?, class::sources(&self.command, self.json)?);
        let interrupted = interrupts::catch();
        let limits = Limits::default().with_cancel(Arc::clone(&interrupted));
        let inputs =
            self.command.iter().map(Path::new).chain(test_files.iter().map(PathBuf::as_path));
        let inputs = inputs.collect_vec();
        let save = match &self.save {
            Some(_) if class.is_some() => {
                return Err(Failure::Usage(
                    "--save is for one program, and not for a table".into(),
                ));
            }
            Some(path) => Some(Keep::claim(problem, path, &inputs, &limits)?),
            None => None,
        };
        properties::check_quickly(problem, &limits)?;
        let supply = if self.tests.is_some() {
            Supply::Saved(saved::load(problem, &tests, self.line_ends(), self.ties, &limits)?)
        } else {
            let suite = Suite::new(problem, self.seed.choose(), self.count as usize, &limits)?;
            Supply::Generated(Box::new(suite))
        };
        let _reaper = orphans::Reaper::new(&interrupted);
        if let Some(sources) = class {
            if !Sandbox::is_enforced() {
                terminal::say(
                    "note: this system cannot confine the programs fully, so grade only those that you trust",
                );
            }
            let class =
                Submission::build_all(problem, &conditions, &limits, &sources, &test_files)?;
            return self.grade(class, &conditions, &limits, &supply);
        }
        let language = languages::of(Path::new(&self.command[0]));
        if self.sanitize && !language.is_some_and(|language| language.has_sanitizers) {
            return Err(Failure::Usage(
                "--sanitize needs the source of a program in C or C++".into(),
            ));
        }
        let builder = conditions.builder(test_files, &limits);
        let runner = Runner::new(problem, &conditions, &limits, &builder, &self.command)?;
        self.stress_one(&runner, &supply, save.as_ref())
    }

    fn stress_one(
        &self,
        runner: &Runner<'_>,
        supply: &Supply<'_>,
        save: Option<&Keep>,
    ) -> Result<Exit, Failure> {
        let (problem, limits) = (runner.problem, runner.limits);
        let mut tally = Tally::default();
        let first_failure = match supply {
            Supply::Generated(suite) => {
                search::first_failure(runner, suite, self.line_ends(), &mut tally)
            }
            Supply::Saved(tests) => saved::try_all(runner, tests, &mut tally),
        };
        let first_failure = match first_failure {
            Err(Failure::Problem(Error::Interrupted)) => None,
            other => other?,
        };
        if let Some(failure) = first_failure {
            self.report(runner, supply, failure, save)?;
            return Ok(Exit::FailureFound);
        }
        terminal::end_status();
        tally.notes(&problem.judge).iter().for_each(terminal::say);
        if limits.expired() {
            terminal::say("interrupted; no failure was found so far");
            return Ok(Exit::Interrupted);
        }
        let tried = match supply {
            _ if tally.passed == 0 => return Err(supply.nothing_counts()),
            Supply::Generated(suite) => {
                format!("{} (seed {})", counted(tally.passed, "input"), suite.seed)
            }
            Supply::Saved(_) => counted(tally.passed, "test"),
        };
        terminal::print(format_args!("No failure in {tried}.\n"));
        if tally.excused > 0 {
            terminal::print(format_args!(
                "It fails {} past the judge's limits, as a right program may.\n",
                counted(tally.excused, "further test")
            ));
        }
        terminal::print(format_args!("{}\n", tally.extremes()));
        Ok(Exit::Success)
    }

    fn grade(
        &self,
        mut class: Vec<Submission<'_>>,
        conditions: &Conditions,
        limits: &Limits,
        supply: &Supply<'_>,
    ) -> Result<Exit, Failure> {
        let tests = match supply {
            Supply::Generated(suite) => {
                class::run_suite(&mut class, suite, self.line_ends(), conditions.threads)?
            }
            Supply::Saved(tests) => class::run_saved(&mut class, tests)?,
        };
        terminal::end_status();
        if tests == 0 && !limits.expired() {
            return Err(supply.nothing_counts());
        }
        let command_for = |source: &Path| self.repeat_command(supply, &[source.into()]);
        let grades =
            Grades { class: &class, tests, is_whole: !limits.expired(), command_for: &command_for };
        // The exit status counts even if nobody reads the output.
        let _ = terminal::try_print(&if self.json { grades.json() } else { grades.table() });
        for submission in class.iter().filter(|submission| submission.verdict() == Verdict::NotRun)
        {
            submission.runner.as_ref().err().into_iter().for_each(Failure::report);
        }
        Ok(grades.exit())
    }

    fn line_ends(&self) -> LineEnds {
        if self.crlf { LineEnds::Windows } else { LineEnds::Unix }
    }

    fn conditions(&self) -> Result<Conditions, Failure> {
        if self.input_file.is_some() && self.input_file == self.output_file {
            return Err(Failure::Usage("--input-file and --output-file must differ".into()));
        }
        let of_stem = |ending| self.files.as_ref().map(|stem| format!("{stem}.{ending}"));
        Ok(Conditions {
            files: Files {
                input: of_stem("in").or(self.input_file.clone()),
                output: of_stem("out").or(self.output_file.clone()),
            },
            ties: self.ties,
            compares_words: false,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            style: if self.sanitize { BuildStyle::Sanitized } else { BuildStyle::Contest },
            threads: self.threads.count(),
        })
    }

    /// Shrinks, saves and prints the failure.
    fn report(
        &self,
        runner: &Runner<'_>,
        supply: &Supply<'_>,
        mut failure: Attempt,
        save: Option<&Keep>,
    ) -> Result<(), Failure> {
        let mut advice = None;
        // A smaller input would be in another format, on which the program may fail for that alone.
        if !failure.input.is_retyped(runner.problem) {
            failure = shrink::shrink(runner, failure)?;
            // The failure is reported even if there is no advice to be had.
            advice = match supply {
                Supply::Generated(suite) => advice::on_failure(runner, suite, &failure),
                Supply::Saved(_) => Suite::new(runner.problem, 0, 0, runner.limits)
                    .map_err(Failure::from)
                    .and_then(|suite| advice::on_failure(runner, &suite, &failure)),
            }
            .unwrap_or_default();
        }
        terminal::end_status();
        let description = report::describe(runner, &failure, save, advice.as_deref());
        let command = self.repeat_command(supply, &self.command);
        let printed =
            terminal::try_print(&format_args!("{description}\nTo repeat this run:\n  {command}\n"));
        if printed.is_err() {
            terminal::say(format_args!("Found a failure. {}", failure.judgement));
        }
        Ok(())
    }

    /// This command line for `program` alone, as a shell takes it, with the seed made explicit.
    fn repeat_command(&self, supply: &Supply<'_>, program: &[OsString]) -> String {
        let mut words = std::env::args_os().collect_vec();
        words.truncate(words.len() - self.command.len());
        words.retain(|word| word != "--json");
        words.extend_from_slice(program);
        let mut words = words.iter().map(|word| word.to_string_lossy().into_owned()).collect_vec();
        if let Supply::Generated(suite) = supply
            && !self.seed.was_given()
        {
            words.splice(2..2, ["--seed".to_owned(), suite.seed.to_string()]);
        }
        printable(terminal::shell_command(&words).as_bytes())
    }
}
