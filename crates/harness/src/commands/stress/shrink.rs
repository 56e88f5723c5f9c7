//! Making a failing input small: fewer cases, then simpler mazes, for as long as it fails alike.

use std::{io, time::Duration};

use itertools::Itertools;
use wayout_core::{Cut, Limits};

use super::trial::{Finding, Symptom, Trial};
use crate::{
    erased::{AnyMaze, AnyProblem},
    mazes::violations,
    terminal,
};

/// How long shrinking may take.
const PATIENCE: Duration = Duration::from_secs(10);

pub fn shrink(trial: &Trial<'_>, mut finding: Finding) -> io::Result<Finding> {
    let budget = trial.limits.clone().with_time(PATIENCE);
    if finding.symptom == Symptom::TimeOut {
        finding = find_slow_case(trial, finding, &budget)?;
    }
    // After a success the pass goes on from the same place, since what failed to shrink just now
    // will mostly fail again. Only a whole pass without a success ends the work.
    let mut resume_at = 0;
    loop {
        match first_smaller(trial, &finding, resume_at, &budget)? {
            Some((place, smaller)) => {
                resume_at = if smaller.input.cells() < finding.input.cells() { 0 } else { place };
                finding = smaller;
            }
            None if resume_at == 0 => return Ok(finding),
            None => resume_at = 0,
        }
    }
}

/// The one case that times out by itself, or else the whole input with its slowest case marked.
fn find_slow_case(trial: &Trial<'_>, mut finding: Finding, budget: &Limits) -> io::Result<Finding> {
    let mut longest = Duration::ZERO;
    for (index, maze) in finding.input.mazes.iter().enumerate() {
        if finding.input.mazes.len() == 1 || budget.expired() {
            break;
        }
        terminal::show_status("found a time-out; timing each case");
        let (alone, usage) = trial.run_alone(&finding.input.with_mazes(vec![maze.clone()]))?;
        if let Some(alone) = alone.filter(|alone| alone.symptom == Symptom::TimeOut) {
            return Ok(alone);
        }
        if usage.wall > longest {
            (longest, finding.case) = (usage.wall, Some(index));
        }
    }
    Ok(finding)
}

/// The first candidate from place `skipped` on that fails as `finding` does, with its place.
fn first_smaller(
    trial: &Trial<'_>,
    finding: &Finding,
    skipped: usize,
    budget: &Limits,
) -> io::Result<Option<(usize, Finding)>> {
    let (problem, input) = (trial.problem, &finding.input);
    let candidates =
        candidates(problem, &input.mazes).skip(skipped).take_while(|_| !budget.expired());
    let mut place = skipped;
    for group in &candidates.chunks(rayon::current_num_threads()) {
        terminal::show_status(format_args!(
            "found a failure; shrinking it, now {} cells",
            input.cells()
        ));
        let results = trial.run_together(&group.collect_vec(), trial.time_limit, &|mazes| {
            let is_valid = mazes.iter().all(|maze| violations(problem, maze).is_empty());
            is_valid.then(|| input.with_mazes(mazes.clone()))
        })?;
        for result in results {
            let is_alike = |other: &Finding| other.symptom == finding.symptom;
            if let Some(suspect) = result.filter(is_alike)
                && let Some(smaller) = trial.confirm(suspect)?.filter(is_alike)
            {
                return Ok(Some((place, smaller)));
            }
            place += 1;
        }
    }
    Ok(None)
}

fn candidates<'a>(
    problem: &'a dyn AnyProblem,
    mazes: &'a [AnyMaze],
) -> impl Iterator<Item = Vec<AnyMaze>> {
    let fewer = Cut::runs(mazes.len(), mazes.len() / 2)
        .map(|gone| [&mazes[..gone.start], &mazes[gone.end..]].concat());
    let simpler = mazes.iter().enumerate().flat_map(move |(index, maze)| {
        let replaced = move |simpler| [&mazes[..index], &[simpler], &mazes[index + 1..]].concat();
        problem.shrink(maze).map(replaced)
    });
    fewer.chain(simpler)
}
