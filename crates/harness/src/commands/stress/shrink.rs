//! Making a failing input small: fewer cases, then simpler mazes, for as long as it fails alike.

use std::time::Duration;

use itertools::Itertools;
use wayout_core::Limits;

use super::trial::{Attempt, Trial};
use crate::{
    system::program::Symptom,
    system::{Failure, terminal},
    testing::rounds,
};

/// How long shrinking may take.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn shrink(trial: &Trial<'_>, mut failure: Attempt) -> Result<Attempt, Failure> {
    let budget = trial.limits.clone().with_time(PATIENCE);
    if failure.has(Symptom::TimeOut) {
        failure = find_slow_case(trial, failure, &budget)?;
    }
    // After a success the pass goes on from the same place, since what failed to shrink just now
    // will mostly fail again. Only a whole pass without a success ends the work.
    let mut resume_at = 0;
    loop {
        match first_smaller(trial, &failure, resume_at, &budget)? {
            Some((place, smaller)) => {
                resume_at = if smaller.input.cells() < failure.input.cells() { 0 } else { place };
                failure = smaller;
            }
            None if resume_at == 0 => return Ok(failure),
            None => resume_at = 0,
        }
    }
}

/// The one case that times out by itself, or else the whole input with its slowest case marked.
fn find_slow_case(
    trial: &Trial<'_>,
    mut failure: Attempt,
    budget: &Limits,
) -> Result<Attempt, Failure> {
    let mut longest = Duration::ZERO;
    for (index, maze) in failure.input.mazes.iter().enumerate() {
        if failure.input.mazes.len() == 1 || budget.expired() {
            break;
        }
        terminal::show_status("found a time-out; timing each case");
        let alone = trial.run_alone(failure.input.with_mazes(vec![maze.clone()]))?;
        if alone.has(Symptom::TimeOut) {
            return Ok(alone);
        }
        let usage = alone.run.usage;
        if usage.wall > longest {
            (longest, failure.case) = (usage.wall, Some(index));
        }
    }
    Ok(failure)
}

/// The first candidate from place `skipped` on that fails as `failure` does, with its place.
fn first_smaller(
    trial: &Trial<'_>,
    failure: &Attempt,
    skipped: usize,
    budget: &Limits,
) -> Result<Option<(usize, Attempt)>, Failure> {
    let (problem, input) = (trial.problem, &failure.input);
    let candidates =
        rounds::simpler(problem, &input.mazes).skip(skipped).take_while(|_| !budget.expired());
    let mut place = skipped;
    for group in &candidates.chunks(rayon::current_num_threads()) {
        terminal::show_status(format_args!(
            "found a failure; shrinking it, now {} cells",
            input.cells()
        ));
        let attempts = trial.run_together(&group.collect_vec(), trial.time_limit, &|mazes| {
            let is_valid = mazes.iter().all(|maze| problem.faults(maze).is_empty());
            Ok(is_valid.then(|| input.with_mazes(mazes.clone())))
        })?;
        for attempt in attempts {
            let is_alike = |attempt: &Attempt| attempt.run.symptom == failure.run.symptom;
            if let Some(suspect) = attempt.filter(is_alike)
                && let Some(smaller) = Some(trial.confirm(suspect)?).filter(is_alike)
            {
                return Ok(Some((place, smaller)));
            }
            place += 1;
        }
    }
    Ok(None)
}
