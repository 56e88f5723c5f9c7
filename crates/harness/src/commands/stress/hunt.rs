//! The search for a failure among generated inputs, small ones first.

use std::time::Duration;

use itertools::Itertools;

use super::trial::{Attempt, LineEnds, TestInput, Trial};
use crate::{
    problem::AnyMaze,
    system::program::Symptom,
    system::{Failure, terminal},
    testing::rounds,
};

/// How long the search for something better than a time-out may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// The first failing input of `count`, whatever the number of threads.
pub fn hunt(
    trial: &Trial<'_>,
    seed: u64,
    count: u32,
    line_ends: LineEnds,
) -> Result<Option<Attempt>, Failure> {
    let sizes = trial.problem.judge().sizes();
    let (mut limits, mut time_limit) = (trial.limits.clone(), trial.time_limit);
    let mut timed_out = None;
    for group in &(0..count).chunks(4 * rayon::current_num_threads()) {
        let group = group.collect_vec();
        terminal::show_status(format_args!("{} of {count} inputs tried", group[0]));
        let attempts = trial.run_together(&group, time_limit, &|&round| {
            if limits.expired() {
                return None;
            }
            let mazes = rounds::mazes_of(trial.problem, seed, round, count, &sizes);
            (!mazes.is_empty()).then_some(TestInput { mazes, line_ends })
        })?;
        for attempt in attempts.into_iter().flatten() {
            if !attempt.has_failed() || (attempt.has(Symptom::TimeOut) && timed_out.is_some()) {
                continue;
            }
            let failure = trial.confirm(attempt)?;
            if !failure.has_failed() {
                continue;
            }
            if !failure.has(Symptom::TimeOut) {
                return Ok(Some(failure));
            }
            // A wrong answer teaches more, so go on looking for one, but impatiently.
            timed_out = Some(failure);
            limits = limits.with_time(PATIENCE.min(time_limit.saturating_mul(5)));
            time_limit = (time_limit / 8).max(time_limit.min(Duration::from_millis(100)));
        }
        if limits.expired() {
            break;
        }
    }
    Ok(timed_out)
}

/// The first small input whose answer is not blank, since printing nothing would pass for that.
pub fn simplest(trial: &Trial<'_>) -> Option<AnyMaze> {
    const ROUNDS: u32 = 200;
    let sizes = trial.problem.judge().sizes();
    let mut mazes =
        (0..ROUNDS).flat_map(|round| rounds::mazes_of(trial.problem, 0, round, ROUNDS, &sizes));
    mazes.find(|maze| {
        trial
            .expected(maze)
            .is_ok_and(|outcome| outcome.best().is_none_or(|answer| !answer.text.is_empty()))
    })
}
