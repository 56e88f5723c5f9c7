//! The table of a set: what each test is, and what it is known to defeat.

use itertools::Itertools;

use crate::{
    problem::{AnyProblem, Judge, Shape},
    testing::set::{Origin, Test},
};

/// The greatest number that each usual type holds, from the widest down.
const COUNTERS: [(u64, &str); 6] = [
    (u32::MAX as u64, "32-bit counters"),
    (i32::MAX as u64, "signed 32-bit counters"),
    (u16::MAX as u64, "16-bit counters"),
    (i16::MAX as u64, "signed 16-bit counters"),
    (u8::MAX as u64, "8-bit counters"),
    (i8::MAX as u64, "signed 8-bit counters"),
];

pub fn of(problem: &dyn AnyProblem, tests: &[Test], names: &[String]) -> String {
    let longest = tests.iter().map(|test| &test.lead.score).max();
    let mut rows =
        vec![["test", "cases", "size", "answer", "made as", "what it defeats"].map(String::from)];
    let times = tests.iter().flat_map(|test| &test.defeats).counts();
    for (test, name) in tests.iter().zip(names) {
        let answer = test.lead.score.as_ref();
        let mut defeats = by_itself(&problem.judge(), test, Some(&test.lead.score) == longest);
        // The mistakes that fewest tests defeat come first, and the rest would not fit.
        let rarest = test.defeats.iter().sorted_by_key(|mistake| times[mistake]).take(2);
        defeats.extend(rarest.map(ToString::to_string));
        if test.defeats.len() > 2 {
            defeats.push(format!("{} more", test.defeats.len() - 2));
        }
        rows.push([
            name.clone(),
            test.cases.to_string(),
            test.lead.maze.size.to_string(),
            answer.map_or("no way out".into(), ToString::to_string),
            origin(problem, test.origin),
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

fn origin(problem: &dyn AnyProblem, origin: Origin) -> String {
    let name = |family: usize| problem.facts().families[family].name;
    match origin {
        Origin::Family(family) => name(family).to_owned(),
        Origin::BestOf(family) => format!("best of {}", name(family)),
        Origin::Climbed(family) => format!("climbed from {}", name(family)),
        Origin::Witness(_) => "against a mistake".to_owned(),
        Origin::NoWayOut => "sealed".to_owned(),
        Origin::Longest => "for length".to_owned(),
    }
}

/// What a test defeats by its size and its answer.
fn by_itself(judge: &Judge, test: &Test, is_longest: bool) -> Vec<String> {
    let mut found = Vec::new();
    let size = test.lead.maze.size;
    match &test.lead.score {
        None => found.push("taking a way out for granted".to_owned()),
        Some(score) if is_longest => found.push(format!("any bound or infinity below {score}")),
        Some(score) => {
            let passed = COUNTERS.iter().find(|(most, _)| score.greatest() > *most);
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
