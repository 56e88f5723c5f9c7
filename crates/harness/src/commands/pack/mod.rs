//! `pack`: a set of tests that defeats wrong programs, ready for a judge.

mod folder;
mod kattis;
mod statement;
mod table;

use std::{path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use itertools::Itertools;
use wayout_core::Limits;
use wayout_format::Terrain;

use self::folder::Entry;
use super::{
    options::{Seed, Threads, seconds},
    validate::Audit,
};
use crate::{
    problem::AnyProblem,
    system::{Exit, Failure, counted, files, interrupts, terminal},
    testing::set::{self, Test},
};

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
    pub(super) fn run(
        &self,
        problem: &dyn AnyProblem,
        own_flags: &[String],
    ) -> Result<Exit, Failure> {
        if !self.zip {
            folder::refuse_unless_empty(&self.folder)?;
        } else if self.folder.exists() {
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
        let is_valid = |input: &str| Audit::of(problem, "test", input.as_bytes()).count == 0;
        let tests = self
            .threads
            .run(|| set::tests(problem, seed, self.count.into(), &limits, &is_valid))?;
        terminal::end_status();
        let tests = match tests {
            Err(Failure::Interrupted) => {
                terminal::say("interrupted; nothing was written");
                return Ok(Exit::Interrupted);
            }
            tests => tests?,
        };

        // Some judges look in a zip for `1.in`, `2.in` and so on, and find no other name.
        let digits = if self.zip && !self.kattis { 1 } else { self.count.to_string().len().max(2) };
        let names = (1..=tests.len()).map(|number| format!("{number:0digits$}")).collect_vec();
        for (index, (test, name)) in tests.iter().zip(&names).enumerate() {
            let (place, ending) = match (self.kattis, index) {
                (false, _) => ("", "out"),
                (true, 0) => ("data/sample/", "ans"),
                (true, _) => ("data/secret/", "ans"),
            };
            entries.push(Entry::text(format!("{place}{name}.in"), &test.input));
            entries.push(Entry::text(format!("{place}{name}.{ending}"), &test.output));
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
}

fn note_missing_families(problem: &dyn AnyProblem, tests: &[Test]) {
    let mut missing = Vec::new();
    for (place, family) in problem.facts().families.iter().enumerate() {
        // The best corridor is in every set, as the test that is made for length.
        let is_corridor = family.terrain == Some(Terrain::Snake);
        if !is_corridor && !tests.iter().any(|test| test.families.contains(&place)) {
            missing.push(family.name);
        }
    }
    if !missing.is_empty() {
        terminal::say(format_args!(
            "note: these {} have no case of {}",
            counted(tests.len(), "test"),
            missing.join(", ")
        ));
    }
}
