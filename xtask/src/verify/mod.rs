//! `verify`: the one test command.

mod fixtures;
mod generated;
mod suites;

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::{
    pictures,
    problems::Problem,
    workspace::{self, Binaries, Profile},
};

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct Verify {
    /// Only this problem
    problem: Option<String>,
    /// Check only the NAME.in and NAME.out pairs in this folder
    #[arg(long, value_name = "DIR", requires = "problem")]
    fixtures: Option<PathBuf>,
    /// Also play the HTML pages in Chromium: the one on PATH, or the one that CHROMIUM names
    #[arg(long, conflicts_with = "fixtures")]
    browser: bool,
    /// Flags for the solver, with --fixtures
    #[arg(last = true, requires = "fixtures")]
    flags: Vec<String>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn record(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => self.passed += 1,
            Err(error) => {
                self.failed += 1;
                println!("FAILED {name}: {error:#}");
            }
        }
    }

    /// Runs a group of checks, and prints one line for it.
    fn group(&mut self, title: &str, checks: impl FnOnce(&mut Self) -> Result<()>) {
        let mut group = Self::default();
        if let Err(error) = checks(&mut group) {
            group.record(title, Err(error));
        }
        println!("{title}: {} of {} ok", group.passed, group.passed + group.failed);
        self.passed += group.passed;
        self.failed += group.failed;
    }
}

impl Verify {
    /// Runs the checks, and returns whether all passed.
    pub fn run(&self) -> Result<bool> {
        let problems = Problem::find(self.problem.as_deref())?;
        let binaries = match self.problem {
            Some(_) => Binaries::of(&[problems[0].binary()], Profile::Test)?,
            None => Binaries::all_for_tests()?,
        };
        let mut tally = Tally::default();
        for problem in &problems {
            let folder = self.fixtures.clone().unwrap_or_else(|| problem.fixtures());
            let name = problem.binary();
            let binary = binaries.path(&name);
            tally.group(&format!("{name} fixtures"), |tally| {
                fixtures::check(&binary, &folder, &self.flags, tally)
            });
            if self.fixtures.is_none() {
                tally.group(&format!("{name} generated cases"), |tally| {
                    generated::check(&binary, tally)
                });
                if let Some(result) = pictures::check(&binaries, &name) {
                    tally.record(&format!("{name} picture"), result);
                }
            }
        }
        if self.problem.is_none() {
            for folder in workspace::entries(&workspace::root().join("fixtures"))? {
                if folder.is_dir() && problems.iter().all(|problem| problem.fixtures() != folder) {
                    tally.record(
                        &folder.display().to_string(),
                        Err(anyhow!("no problem has this name")),
                    );
                }
            }
        }
        if self.fixtures.is_none() {
            tally.group("properties and tests", |tally| {
                suites::run(self.problem.as_deref(), self.browser, tally)
            });
            if !self.browser {
                println!("skipped the browser test of the HTML pages; --browser runs it");
            }
        }
        println!("{} passed, {} failed", tally.passed, tally.failed);
        Ok(tally.failed == 0)
    }
}
