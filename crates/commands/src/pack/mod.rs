//! `pack`: a set of tests that defeats wrong programs, ready for a judge.

mod folder;
mod kattis;
mod statement;
mod table;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use clap::{Args, value_parser};
use itertools::Itertools;
use wayout_core::Limits;
use wayout_engine::{
    problem::{Aim, Problem, Ties},
    wording::counted,
};

use self::folder::Entry;
use super::options::{Seed, Threads, seconds};
use crate::generation::{Suite, Test, properties};
use crate::system::{Exit, Failure, files, interrupts, terminal};

#[derive(Args)]
#[command(after_help = "Exit status: 0 written, 2 bad usage or not written, 130 interrupted.")]
pub struct Pack {
    /// A folder that is new or empty; with --zip, a new file
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    seed: Seed,
    /// How many tests
    #[arg(long, value_name = "K", default_value_t = 20, value_parser = value_parser!(u16).range(2..=999))]
    count: u16,
    /// Write a problem package for Kattis and DOMjudge, in the legacy format
    #[arg(long)]
    #[allow(clippy::doc_markdown, reason = "this is the help text")]
    kattis: bool,
    /// Write a zip, as judges import it
    #[arg(long)]
    zip: bool,
    /// Which best answers your statement takes as right [default: as the judge has it]
    #[arg(long, conflicts_with = "kattis")]
    ties: Option<Ties>,
    /// With --kattis, the time limit of a submission
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds, requires = "kattis")]
    time_limit: Duration,
    /// With --kattis, the source of a right solution, which Kattis's tools need; repeatable
    #[arg(long, value_name = "FILE", requires = "kattis")]
    accepted: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Pack {
    /// `own_flags` are those of the problem that were given, for the package's validators.
    pub(super) fn run(&self, problem: &Problem, own_flags: &[String]) -> Result<Exit, Failure> {
        if !self.zip {
            folder::make_ready(&self.folder)?;
        } else if self.folder.symlink_metadata().is_ok() {
            return Err(Failure::Usage(format!(
                "{} exists; give a new file",
                files::name(&self.folder)
            )));
        }
        let mut entries = Vec::new();
        if self.kattis {
            entries = kattis::package(problem, own_flags, &self.accepted, self.time_limit)?;
        }

        let seed = self.seed.choose();
        let limits = Limits::default().with_cancel(interrupts::catch());
        properties::check_quickly(problem, &limits)?;
        let count = usize::from(self.count);
        let suite = Suite::new(problem, seed, Suite::USUAL_COUNT.max(2 * count), &limits)?;
        let needs_checker = !self.kattis && self.has_several_right_outputs(&suite)?;
        if needs_checker && self.zip {
            return Err(Failure::Usage(
                "several outputs are right, and a judge that imports a plain zip compares text, so it would \
                 refuse right programs\n  = help: write a package with its own checker by --kattis, or give \
                 --ties first if your statement demands the first answer in order"
                    .into(),
            ));
        }
        terminal::show_status("looking for mazes that defeat wrong programs");
        let done = AtomicUsize::new(1);
        let tests = suite.select(count, self.threads.count(), &|| {
            terminal::show_status(format_args!(
                "{} of {count} tests made",
                done.fetch_add(1, Relaxed).min(count)
            ));
        })?;
        terminal::end_status();

        // Some judges look in a zip for `1.in`, `2.in` and so on, and find no other name.
        let digits = if self.zip && !self.kattis { 1 } else { self.count.to_string().len().max(2) };
        let names = (1..=tests.len()).map(|number| format!("{number:0digits$}")).collect_vec();
        for (index, (test, name)) in tests.iter().zip(&names).enumerate() {
            let (place, ending) = match (self.kattis, index) {
                (false, _) => ("", "out"),
                (true, 0) => ("data/sample/", "ans"),
                (true, _) => ("data/secret/", "ans"),
            };
            entries.push(Entry::text(format!("{place}{name}.in"), problem.file(&test.mazes())));
            entries.push(Entry::text(format!("{place}{name}.{ending}"), test.output(problem)));
        }
        if self.kattis {
            entries.push(Entry::text(
                "problem_statement/problem.txt",
                statement::plain(problem, &tests[0]),
            ));
        }
        if self.zip {
            folder::write_zip(&self.folder, &entries)?;
        } else {
            folder::write_all(&self.folder, &entries)?;
        }

        // The set is written, whether or not anyone reads about it.
        let _ = terminal::try_print(&table::of(problem, &tests, &names));
        note_missing_families(problem, &tests);
        if needs_checker {
            terminal::say(format_args!(
                "note: several outputs are right, so these tests need `{} check`; comparing text would refuse right programs",
                problem.name
            ));
        }
        if self.kattis {
            kattis::note_bad_name(&self.folder, self.zip);
            if self.accepted.is_empty() {
                terminal::say(
                    "note: the package has no right solution; DOMjudge needs none, but for Kattis's tools give one with --accepted",
                );
            }
        }
        Ok(Exit::Success)
    }

    fn has_several_right_outputs(&self, suite: &Suite<'_>) -> Result<bool, Failure> {
        let judge = &suite.problem.judge;
        let usual = if judge.aim == Aim::AnyWay { Ties::Any } else { judge.ties };
        let has_moves = suite
            .simple_case()?
            .is_some_and(|case| case.outcome.best().is_some_and(|it| it.has_moves));
        Ok(self.ties.unwrap_or(usual) == Ties::Any && (has_moves || judge.answers.moves() > 0))
    }
}

fn note_missing_families(problem: &Problem, tests: &[Test]) {
    let used = tests.iter().flat_map(|test| &test.cases).map(|case| case.family).collect_vec();
    let families = problem.families.iter().map(|family| family.name);
    let missing = families.filter(|name| !used.contains(name)).collect_vec();
    if !missing.is_empty() {
        terminal::say(format_args!(
            "note: these {} have no case of {}",
            counted(tests.len(), "test"),
            missing.join(", ")
        ));
    }
}
