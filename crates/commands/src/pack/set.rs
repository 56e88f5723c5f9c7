//! The tests of a set, wherever they come from, and their table.

use std::path::Path;

use itertools::Itertools;
use wayout_core::Limits;
use wayout_engine::{
    judging::Validation,
    problem::{AnyProblem, Extent, Ties},
    wording::{counted, quoted},
};

use crate::generation::{self, Case, Recipe};
use crate::grading::{LineEnds, TestInput, saved::SavedFile};
use crate::system::{Failure, files, terminal};

/// How many of the things that a test defeats are shown in the table.
const DEFEATS_SHOWN: usize = 2;

pub struct PackedTest {
    pub input: TestInput,
    /// How the test was made, in a few words.
    pub origin: String,
    pub is_sample: bool,
    /// The derived mistakes that were run on the test, and gave a wrong answer.
    defeats: Vec<String>,
}

impl PackedTest {
    pub fn new(cases: Vec<Case>, origin: String) -> Self {
        let input = TestInput::new(cases, LineEnds::Unix);
        Self { input, origin, is_sample: false, defeats: Vec::new() }
    }

    pub fn generated(test: generation::Test) -> Self {
        let family = test.main_case().family;
        let origin = match test.recipe {
            Recipe::EdgeCases(_) if test.cases.len() > 1 => "edge cases",
            Recipe::Random { .. } | Recipe::Strip(_) | Recipe::EdgeCases(_) => family,
            Recipe::Sample => "small",
            Recipe::Counterexamples(_) => "against a mistake",
            Recipe::LeastAnswer => "least answer",
            Recipe::NoWayOut => "sealed",
            Recipe::Longest(_) => &format!("longest of {family}"),
            Recipe::MostCases => "most cases",
            Recipe::MostWork => "most work",
        };
        let defeats = test.defeats.iter().map(ToString::to_string).collect();
        Self { defeats, ..Self::new(test.cases, origin.to_owned()) }
    }

    /// The setter's own `.in` files of a folder.
    pub fn given(
        problem: &AnyProblem,
        folder: Option<&Path>,
        ties: Option<Ties>,
        limits: &Limits,
    ) -> Result<Vec<Self>, Failure> {
        let Some(folder) = folder else {
            return Ok(Vec::new());
        };
        let mut tests = Vec::new();
        for path in files::list(folder, &["in"])? {
            let name = files::name(&path);
            let invalid = |cause| Failure::BadTest { name: name.clone(), cause };
            let file = SavedFile::read(problem, &path, ties, limits)?;
            if let Some(cause) = file.past_limits {
                return Err(invalid(cause));
            }
            let saved = file.solve(LineEnds::Unix, limits)?;
            if let Some(disagreement) = file.disagreement(&saved.cases, limits)? {
                return Err(Failure::Usage(format!(
                    "{disagreement}\n  = help: either that file or the problem's rules are wrong, so nothing \
                     was written; `show {name}` draws our answer"
                )));
            }
            let test =
                Self::new(saved.cases.clone(), files::name(path.file_name().unwrap_or_default()));
            let text = test.input.text(problem);
            if test.input.cases.is_empty() {
                return Err(invalid("it has no case".into()));
            } else if let Some(fault) = Validation::of(problem, &name, &text, limits)?.found.first()
            {
                return Err(invalid(fault.cause().into()));
            } else if text != saved.text(problem) {
                terminal::say(format_args!(
                    "note: {name} is written out in the judge's exact format; `validate` shows where it differs"
                ));
            }
            tests.push(test);
        }
        Ok(tests)
    }
}

pub fn table(problem: &AnyProblem, tests: &[PackedTest], names: &[String]) -> String {
    let mut rows =
        vec![["test", "cases", "size", "answer", "made as", "what it defeats"].map(String::from)];
    let times = tests.iter().flat_map(|test| &test.defeats).counts();
    for (test, name) in tests.iter().zip(names) {
        let cases = &test.input.cases;
        let main = &cases[cases.len() - 1];
        let rarest_first = test.defeats.iter().sorted_by_key(|mistake| times[mistake]);
        let mut defeats = rarest_first.take(DEFEATS_SHOWN).join("; ");
        if test.defeats.len() > DEFEATS_SHOWN {
            defeats = format!("{defeats}; {} more", test.defeats.len() - DEFEATS_SHOWN);
        }
        let answer = match main.outcome.best() {
            Some(answer) => problem.cost_of(answer),
            None => quoted(problem.judge.impossible(), 40),
        };
        let (count, size) = (cases.len().to_string(), main.maze.size.to_string());
        rows.push([name.clone(), count, size, answer, test.origin.clone(), defeats]);
    }
    if times.is_empty() {
        rows[0][5].clear();
    }
    terminal::table(&rows)
}

pub fn note_missing_families(problem: &AnyProblem, tests: &[PackedTest]) {
    let used = tests.iter().flat_map(|test| &test.input.cases).map(|it| it.family).collect_vec();
    // The edge cases stand in for the smallest.
    let families = problem
        .families
        .iter()
        .filter(|family| family.extent != Extent::Smallest)
        .map(|family| family.name);
    let missing = families.filter(|name| !used.contains(name)).collect_vec();
    if !missing.is_empty() {
        terminal::say(format_args!(
            "note: these {} have no case of {}",
            counted(tests.len(), "test"),
            missing.join(", ")
        ));
    }
}
