//! The search for a failure among generated inputs, small ones first.

use std::{io, time::Duration};

use itertools::Itertools;
use wayout_core::{Random, Size};

use super::trial::{Finding, LineEnds, Symptom, TestInput, Trial};
use crate::{
    erased::{AnyMaze, AnyProblem},
    mazes, terminal,
};

/// The most cases in one input, where the judge has several.
const MAX_CASES: usize = 8;
/// An input with this many cells gets no further case, so that its time is that of one large maze.
const ENOUGH_CELLS: usize = 100_000;
/// How long the search for something better than a time-out may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// The first failing input of `count`, whatever the number of threads.
pub fn hunt(
    trial: &Trial<'_>,
    seed: u64,
    count: u32,
    line_ends: LineEnds,
) -> io::Result<Option<Finding>> {
    let sizes = trial.problem.judge().sizes();
    let (mut limits, mut time_limit) = (trial.limits.clone(), trial.time_limit);
    let mut timed_out = None;
    for group in &(0..count).chunks(4 * rayon::current_num_threads()) {
        let rounds = group.collect_vec();
        terminal::show_status(format_args!("{} of {count} inputs tried", rounds[0]));
        let findings = trial.run_together(&rounds, time_limit, &|&round| {
            if limits.expired() {
                return None;
            }
            let mazes = mazes_of(trial.problem, seed, round, count, &sizes);
            (!mazes.is_empty()).then_some(TestInput { mazes, line_ends })
        })?;
        for finding in findings.into_iter().flatten() {
            if finding.symptom == Symptom::TimeOut && timed_out.is_some() {
                continue;
            }
            let Some(finding) = trial.confirm(finding)? else {
                continue;
            };
            if finding.symptom != Symptom::TimeOut {
                return Ok(Some(finding));
            }
            // A wrong answer teaches more, so go on looking for one, but impatiently.
            timed_out = Some(finding);
            limits = limits.with_time(PATIENCE.min(time_limit.saturating_mul(5)));
            time_limit = (time_limit / 8).max(time_limit.min(Duration::from_millis(100)));
        }
        if limits.expired() {
            break;
        }
    }
    Ok(timed_out)
}

/// The input of one round. Sizes grow over the first three quarters of the run, slowly at first.
fn mazes_of(
    problem: &dyn AnyProblem,
    seed: u64,
    round: u32,
    count: u32,
    sizes: &[Size],
) -> Vec<AnyMaze> {
    let mut random = Random::new(seed, round.into());
    let (done, ramp) = (u128::from(round) + 1, (u128::from(count) * 3 / 4).max(1));
    // Where there are few sizes, cubing would spend the run on the trivial ones.
    let power = if sizes.len() > 100 { 3 } else { 1 };
    let share = (done.min(ramp) as f64 / ramp as f64).powi(power);
    let sizes = &sizes[..(sizes.len() as f64 * share).ceil() as usize];

    let (families, most_cases) = (problem.facts().families.len(), problem.judge().most_cases);
    let is_single = most_cases == 1 || (round as usize) < families;
    let cases = if is_single { 1 } else { 1 + random.below(MAX_CASES.min(most_cases)) };
    let (mut mazes, mut cells) = (Vec::new(), 0);
    for turn in 0..cases + families {
        let family = (round as usize + turn) % families;
        if let Some(maze) = mazes::generate(problem, family, &mut random, sizes) {
            cells += maze.size.area();
            mazes.push(maze);
        }
        if mazes.len() == cases || cells >= ENOUGH_CELLS {
            break;
        }
    }
    mazes
}

/// The first small input whose answer is not blank, since printing nothing would pass for that.
pub fn simplest(trial: &Trial<'_>) -> Option<AnyMaze> {
    const ROUNDS: u32 = 200;
    let sizes = trial.problem.judge().sizes();
    let mut mazes = (0..ROUNDS).flat_map(|round| mazes_of(trial.problem, 0, round, ROUNDS, &sizes));
    mazes.find(|maze| trial.expected(maze).best().is_none_or(|answer| !answer.text.is_empty()))
}
