//! The search for a failure among generated inputs, small ones first.

use std::time::Duration;

use super::trial::{Attempt, LineEnds, TestInput, Trial};
use crate::{
    system::program::Symptom,
    system::{Failure, terminal},
    testing::rounds::Rounds,
};

/// How long the search for something better than a time-out may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// The first failing input, whatever the number of threads.
pub fn hunt(
    trial: &Trial<'_>,
    rounds: &Rounds<'_>,
    line_ends: LineEnds,
) -> Result<Option<Attempt>, Failure> {
    let (mut limits, mut time_limit) = (trial.limits.clone(), trial.time_limit);
    let (mut timed_out, mut next) = (None, 0);
    while next < rounds.count && !limits.expired() {
        terminal::show_status(format_args!("{next} of {} inputs tried", rounds.count));
        let group = rounds.group_from(next, 4 * rayon::current_num_threads() as u32)?;
        next += group.len() as u32;
        let attempts = trial.run_together(&group, time_limit, &|&round| {
            let mazes = if limits.expired() { Vec::new() } else { rounds.mazes(round)? };
            Ok((!mazes.is_empty()).then_some(TestInput { mazes, line_ends, saved: None }))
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
    }
    Ok(timed_out)
}
