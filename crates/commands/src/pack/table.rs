//! The table of a set: what each test is, and what it is known to defeat.

use itertools::Itertools;
use wayout_engine::{
    problem::{Problem, Shape},
    wording::quoted,
};

use crate::generation::{Recipe, Test};

/// The greatest number that each usual type holds, from the widest down.
const COUNTERS: [(u64, &str); 6] = [
    (u32::MAX as u64, "32-bit counters"),
    (i32::MAX as u64, "signed 32-bit counters"),
    (u16::MAX as u64, "16-bit counters"),
    (i16::MAX as u64, "signed 16-bit counters"),
    (u8::MAX as u64, "8-bit counters"),
    (i8::MAX as u64, "signed 8-bit counters"),
];

pub fn of(problem: &Problem, tests: &[Test], names: &[String]) -> String {
    let longest = tests.iter().map(|test| test.main_case().score()).max();
    let mut rows =
        vec![["test", "cases", "size", "answer", "made as", "what it defeats"].map(String::from)];
    let times = tests.iter().flat_map(|test| &test.defeats).counts();
    for (test, name) in tests.iter().zip(names) {
        let case = test.main_case();
        let mut defeats = by_itself(problem, test, Some(case.score()) == longest);
        // The mistakes that fewest tests defeat come first, and the rest would not fit.
        let rarest = test.defeats.iter().sorted_by_key(|mistake| times[mistake]).take(2);
        defeats.extend(rarest.map(ToString::to_string));
        if test.defeats.len() > 2 {
            defeats.push(format!("{} more", test.defeats.len() - 2));
        }
        rows.push([
            name.clone(),
            test.cases.len().to_string(),
            case.maze.size.to_string(),
            case.outcome
                .best()
                .map_or_else(|| no_way_out(problem), |answer| problem.cost_of(answer)),
            origin(test),
            defeats.join("; "),
        ]);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: [_; 6] = std::array::from_fn(width);
    let line = |row: &[String; 6]| {
        let mut cells = row.iter().zip(widths).map(|(text, width)| format!("{text:width$}"));
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn no_way_out(problem: &Problem) -> String {
    let judge = &problem.judge;
    if judge.asks_for_a_way() { "no way out".into() } else { quoted(judge.impossible(), 40) }
}

fn origin(test: &Test) -> String {
    match test.recipe {
        Recipe::EdgeCases(_) if test.cases.len() > 1 => "edge cases".to_owned(),
        Recipe::Random { .. } | Recipe::Strip(_) | Recipe::EdgeCases(_) => test.main_case().family.to_owned(),
        Recipe::Sample => "sample".to_owned(),
        Recipe::LeastAnswer => "least answer".to_owned(),
        Recipe::MostCases => "most cases".to_owned(),
        Recipe::MostWork => "most work".to_owned(),
        Recipe::Longest(_) => format!("longest of {}", test.main_case().family),
        Recipe::Counterexamples(_) => "against a mistake".to_owned(),
        Recipe::NoWayOut => "sealed".to_owned(),
    }
}

/// What a test defeats by its size and its answer.
fn by_itself(problem: &Problem, test: &Test, is_longest: bool) -> Vec<String> {
    let (judge, size) = (&problem.judge, test.main_case().maze.size);
    let mut found = Vec::new();
    match test.main_case().score() {
        None if judge.is_yes_or_no() => {
            found.push(format!("never printing {}", no_way_out(problem)));
        }
        None => found.push("taking a way out for granted".to_owned()),
        Some(score) if is_longest && !problem.has_text_answers() => {
            found.push(format!("any bound or infinity below {}", score.describe(problem.units)));
        }
        Some(score) => {
            // The score of a list of answers begins with its length.
            let parts = &score.0[usize::from(judge.line_noun.is_some())..];
            let passed = COUNTERS.iter().find(|(most, _)| parts.iter().any(|part| part > most));
            found.extend(passed.map(|(_, name)| (*name).to_owned()));
        }
    }
    if size == judge.largest && judge.shape != Shape::Fixed {
        found.push("small arrays".to_owned());
    } else if size.columns != size.rows && judge.shape != Shape::Fixed {
        found.push("mixing up rows and columns".to_owned());
    }
    found
}
