//! Naming the mistake behind a wrong answer.

use itertools::Itertools;

use super::trial::{Attempt, Trial};
use crate::{
    judging::Claim,
    problem::{AnyMaze, Mistake},
    system::{Failure, terminal},
    testing::rounds::Rounds,
    testing::{Witness, is_same_claim},
};

/// In so many shuffled orders of its moves, a solver has nearly surely tried the program's.
const ORDERS: usize = 100;
/// The program is run on at most so many witnesses, and must be wrong in the same way on so many.
const MOST_WITNESSES: usize = 48;
const CONFIRMATIONS: usize = 2;

/// The one mistake that explains the failure, and all that the program answers on the witnesses.
pub fn likely_mistake(
    trial: &Trial<'_>,
    rounds: &Rounds<'_>,
    failure: &Attempt,
) -> Result<Option<Mistake>, Failure> {
    let (Some(case), Some(claim)) = (failure.case, &failure.claim) else {
        return Ok(None);
    };
    let (problem, maze) = (trial.problem, &failure.input.mazes[case]);
    let explains = |mistake: &Mistake, maze: &AnyMaze, claim: &Claim| {
        let mut answers = (0..ORDERS)
            .map_while(|order| problem.solve_wrongly(maze, mistake, order))
            .peekable();
        let cannot_tell = answers.peek().is_none();
        (!cannot_tell)
            .then(|| answers.any(|answer| is_same_claim(problem, maze, &Claim::of(answer), claim)))
    };
    let mut suspects = problem.mistakes(maze);
    suspects.retain(|mistake| explains(mistake, maze, claim) == Some(true));
    if suspects.is_empty() {
        return Ok(None);
    }

    let is_about_a_suspect = |witness: &&Witness| suspects.contains(&witness.defeats[0]);
    let (about, others): (Vec<_>, Vec<_>) = rounds
        .survey
        .witnesses()?
        .iter()
        .partition(is_about_a_suspect);
    let witnesses = about
        .into_iter()
        .chain(others)
        .take(MOST_WITNESSES)
        .collect_vec();
    terminal::show_status("found a failure; looking for its cause");
    let attempts = trial.run_together(&witnesses, trial.time_limit, &|witness| {
        Ok(Some(
            failure.input.with_mazes(vec![witness.case.maze.clone()]),
        ))
    })?;
    let mut evidence = Vec::new();
    for (Witness { case, .. }, attempt) in witnesses.into_iter().zip(attempts.into_iter().flatten())
    {
        match attempt.claim {
            Some(claim) => evidence.push(Evidence {
                maze: &case.maze,
                claim,
                is_wrong: true,
            }),
            None if attempt.has_failed() || trial.limits.expired() => return Ok(None),
            None => evidence.push(Evidence {
                maze: &case.maze,
                claim: Claim::of(case.outcome.clone()),
                is_wrong: false,
            }),
        }
    }
    suspects.retain(|mistake| {
        let mut confirmations = 0;
        for Evidence {
            maze,
            claim,
            is_wrong,
        } in &evidence
        {
            match explains(mistake, maze, claim) {
                Some(false) => return false,
                Some(true) => confirmations += usize::from(*is_wrong),
                None => {}
            }
        }
        confirmations >= CONFIRMATIONS
    });
    Ok(suspects.into_iter().exactly_one().ok())
}

/// What the program said of a witness.
struct Evidence<'a> {
    maze: &'a AnyMaze,
    claim: Claim,
    is_wrong: bool,
}
