//! Making a failing input small: fewer cases, then simpler mazes, for as long as it fails alike.

use std::{io, time::Duration};

use itertools::Itertools;
use rayon::prelude::*;
use wayout_core::{Cut, Limits};

use super::trial::{Finding, Trial};
use crate::{Problem, cases::violations, terminal};

pub fn shrink<P: Problem>(
    trial: &Trial<'_, P>,
    mut finding: Finding<P>,
    time_limit: Duration,
    budget: &Limits,
) -> io::Result<Finding<P>> {
    // After a success the pass goes on from the same place, since what failed to shrink just now
    // will mostly fail again. Only a whole pass without a success ends the work.
    let mut resume_at = 0;
    loop {
        let cells: usize = finding.mazes.iter().map(|maze| P::size(maze).area()).sum();
        let mut smaller = None;
        let candidates = candidates::<P>(&finding.mazes).enumerate().skip(resume_at);
        for group in
            &candidates.take_while(|_| !budget.expired()).chunks(rayon::current_num_threads())
        {
            terminal::show_status(format_args!("found a failure; shrinking it, now {cells} cells"));
            let fails_alike = |(place, mazes): (usize, Vec<P::Maze>)| {
                if !mazes.iter().all(|maze| violations::<P>(maze).is_empty()) {
                    return None;
                }
                let result = trial.run(mazes, time_limit).transpose()?;
                let is_other = result.as_ref().is_ok_and(|new| new.symptom != finding.symptom);
                (!is_other).then_some((place, result))
            };
            smaller = group.collect_vec().into_par_iter().find_map_first(fails_alike);
            if smaller.is_some() {
                break;
            }
        }
        match smaller {
            Some((place, result)) => {
                finding = result?;
                let lost_cells =
                    finding.mazes.iter().map(|maze| P::size(maze).area()).sum::<usize>() < cells;
                resume_at = if lost_cells { 0 } else { place };
            }
            None if resume_at == 0 => return Ok(finding),
            None => resume_at = 0,
        }
    }
}

fn candidates<P: Problem>(mazes: &[P::Maze]) -> impl Iterator<Item = Vec<P::Maze>> {
    let fewer = Cut::runs(mazes.len(), mazes.len() / 2)
        .map(|gone| [&mazes[..gone.start], &mazes[gone.end..]].concat());
    let simpler = mazes.iter().enumerate().flat_map(move |(index, maze)| {
        P::shrink(maze)
            .map(move |simpler| [&mazes[..index], &[simpler], &mazes[index + 1..]].concat())
    });
    fewer.chain(simpler)
}
