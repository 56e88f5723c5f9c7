//! `pack`: a set of tests that defeats wrong programs, ready for a judge.

mod folder;
mod kattis;
mod statement;
mod table;

use std::path::PathBuf;

use clap::{Args, value_parser};
use itertools::Itertools;
use wayout_core::Limits;
use wayout_format::Terrain;

use self::folder::Entry;
use super::options::{Seed, Threads};
use crate::{
    problem::AnyProblem,
    system::{Exit, Failure, counted, interrupts, terminal},
    testing::set::{self, Test},
};

#[derive(Args)]
#[command(after_help = "Exit status: 0 written, 2 bad usage or not written, 130 interrupted.")]
pub struct Pack {
    /// A folder that is new or empty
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
    /// With --kattis, the source of a right solution; repeatable [default: this program]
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
        folder::refuse_unless_empty(&self.folder)?;
        let mut entries = Vec::new();
        if self.kattis {
            entries = kattis::package(problem, own_flags, &self.accepted)?;
        }

        let seed = self.seed.choose();
        let limits = Limits::default().with_cancel(interrupts::catch());
        let tests = self
            .threads
            .run(|| set::tests(problem, seed, self.count.into(), &limits))?;
        terminal::end_status();
        let tests = match tests {
            Err(Failure::Interrupted) => {
                terminal::say("interrupted; nothing was written");
                return Ok(Exit::Interrupted);
            }
            tests => tests?,
        };

        let digits = self.count.to_string().len().max(2);
        let names = (1..=tests.len())
            .map(|number| format!("{number:0digits$}"))
            .collect_vec();
        for (index, (test, name)) in tests.iter().zip(&names).enumerate() {
            let (place, ending) = match (self.kattis, index) {
                (false, _) => ("", "out"),
                (true, 0) => ("data/sample/", "ans"),
                (true, _) => ("data/secret/", "ans"),
            };
            entries.push(Entry::text(format!("{place}{name}.in"), &test.input));
            entries.push(Entry::text(format!("{place}{name}.{ending}"), &test.output));
        }
        folder::write_all(&self.folder, &entries)?;

        // The set is written, whether or not anyone reads about it.
        let _ = terminal::try_print(&table::of(problem, &tests, &names));
        note_missing_families(problem, &tests);
        if self.kattis {
            kattis::note_bad_name(&self.folder);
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
