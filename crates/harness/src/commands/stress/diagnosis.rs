//! Naming the mistake behind a wrong answer.

use std::ops::Range;

use itertools::Itertools;

use super::trial::{Attempt, Trial};
use crate::{
    judging::Claim,
    problem::{Aim, AnyMaze, AnyProblem, Flaw, Mistake},
    system::{Failure, terminal},
    testing::{Case, Survey, Witness, small_and_compact},
};

/// In so many shuffled orders of its moves, a solver has nearly surely tried the program's.
const ORDERS: usize = 2 * Flaw::LATE_ORDERS;
/// The program is run on at most so many witnesses, and must be wrong in the same way on so many.
const MOST_WITNESSES: usize = 48;
const CONFIRMATIONS: usize = 2;
/// Two mistakes may agree on those by chance. So it is also run on so many simpler forms of the failing
/// maze, and on as many out of so many random ones.
const NEIGHBOURS: usize = 32;
const DRAWS: usize = 400;

/// A wrong solver, and the orders in which it may have tried its moves.
struct Suspect {
    mistake: Mistake,
    orders: Range<usize>,
}

impl Suspect {
    fn all_with(mistake: &Mistake) -> Vec<Self> {
        let with = |orders| Self { mistake: mistake.clone(), orders };
        match mistake {
            Mistake::Search(_) => vec![with(0..ORDERS)],
            // A program that sees one mark sees always the first, or always the last.
            Mistake::Reading(_) => vec![with(0..1), with(1..2)],
        }
    }

    /// Whether it makes the same claim, but for the choice among equal ways. `None` if it makes none.
    fn agrees(&self, problem: &dyn AnyProblem, maze: &AnyMaze, claim: &Claim) -> Option<bool> {
        let gist = |claim: &Claim| {
            claim.answer().map(|answer| {
                (problem.judge().aim != Aim::AnyWay).then(|| problem.cost(maze, answer))
            })
        };
        let solve = |order| problem.solve_wrongly(maze, &self.mistake, order);
        let mut outcomes = self.orders.clone().map_while(solve).peekable();
        outcomes.peek()?;
        Some(outcomes.any(|outcome| gist(&Claim::of(outcome)) == gist(claim)))
    }
}

/// The one mistake that explains the failure, and all that the program answers on telling mazes.
pub fn likely_mistake(
    trial: &Trial<'_>,
    survey: &Survey<'_>,
    failure: &Attempt,
) -> Result<Option<Mistake>, Failure> {
    let (Some(case), Some(claim)) = (failure.case, &failure.claim) else {
        return Ok(None);
    };
    let (problem, maze) = (trial.problem, &failure.input.mazes[case]);
    let mut suspects = problem.mistakes(maze).iter().flat_map(Suspect::all_with).collect_vec();
    suspects.retain(|suspect| suspect.agrees(problem, maze, claim) == Some(true));
    if suspects.is_empty() {
        return Ok(None);
    }

    terminal::show_status("found a failure; looking for its cause");
    let cases = telling_cases(survey, maze, &suspects)?;
    let attempts = trial.run_together(&cases, trial.time_limit, &|case| {
        Ok(Some(failure.input.with_mazes(vec![case.maze.clone()])))
    })?;
    let mut confirmations = Vec::new();
    for (case, attempt) in cases.iter().zip(attempts) {
        let Some(attempt) = attempt else { continue };
        let is_wrong = attempt.claim.is_some();
        if (attempt.has_failed() && !is_wrong) || trial.limits.expired() {
            return Ok(None);
        }
        let claim = attempt.claim.unwrap_or(Claim::of(case.outcome.clone()));
        suspects.retain(|suspect| {
            let agrees = suspect.agrees(problem, &case.maze, &claim);
            if is_wrong && agrees == Some(true) {
                confirmations.push(suspect.mistake.clone());
            }
            agrees != Some(false)
        });
    }
    let times = confirmations.iter().counts();
    let is_confirmed = |mistake: &Mistake| times.get(mistake) >= Some(&CONFIRMATIONS);
    let mistakes = suspects.into_iter().map(|suspect| suspect.mistake).dedup();
    Ok(mistakes.filter(is_confirmed).exactly_one().ok())
}

fn telling_cases(
    survey: &Survey<'_>,
    failing: &AnyMaze,
    suspects: &[Suspect],
) -> Result<Vec<Case>, Failure> {
    let is_about_another =
        |witness: &&Witness| suspects.iter().all(|suspect| suspect.mistake != witness.defeats[0]);
    let witnesses = survey.witnesses()?.iter().sorted_by_key(is_about_another);
    let mut cases = witnesses.take(MOST_WITNESSES).map(|it| it.case.clone()).collect_vec();
    let mut workshop = survey.workshop(0);
    for simpler in survey.problem.shrink(failing).take(NEIGHBOURS) {
        cases.extend(workshop.case(simpler)?);
    }
    // Those count most on which a suspect is wrong.
    let (enough, sizes) = (cases.len() + NEIGHBOURS, small_and_compact(&survey.sizes));
    for _ in 0..DRAWS {
        if cases.len() < enough
            && let Some(case) = workshop.small_case(&sizes)?
        {
            let right = Claim::of(case.outcome.clone());
            let is_wrong = |suspect: &Suspect| {
                suspect.agrees(survey.problem, &case.maze, &right) == Some(false)
            };
            cases.extend(suspects.iter().any(is_wrong).then(|| case.clone()));
        }
    }
    Ok(cases)
}
