//! Which tests a set has.
//!
//! Each test is built round one *lead* maze. A third of the leads are small, and the rest have the
//! largest size. Where a file holds several cases, mazes of all the families in turn go before the
//! lead, so that edge cases stand among ordinary ones.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wayout_core::{Limits, Random, Size};

use super::search::{Case, Search};
use crate::{
    judging::output,
    problem::{AnyProblem, Extent},
    system::{Failure, terminal},
};

/// How often a test is begun afresh, with the next family, if it comes out empty or like another.
const ATTEMPTS: usize = 50;
/// The cases before the lead in the first test, which is the sample, and in any other.
const SAMPLE_COMPANIONS: usize = 2;
const COMPANIONS: usize = 9;
/// They end once they have this many cells.
const COMPANION_CELLS: usize = 100_000;

pub struct Test {
    pub input: String,
    pub output: String,
    pub lead: Case,
    /// The place of each case's family.
    pub families: Vec<usize>,
    pub purpose: String,
    aim: Aim,
}

/// How a lead is found. Among tests of one size, they come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    First,
    NoWayOut,
    Longest,
    Climbed,
}

#[derive(Clone, Copy)]
struct Slot {
    family: usize,
    size: Size,
    aim: Aim,
}

/// `count` different tests, from small to hard.
pub fn tests(
    problem: &dyn AnyProblem,
    seed: u64,
    count: usize,
    limits: &Limits,
) -> Result<Vec<Test>, Failure> {
    let sizes = problem.judge().sizes();
    let slots = slots(problem, &sizes, count);
    let attempt = |index: usize, number: usize| {
        let mut search = Search {
            problem,
            random: Random::new(seed, (index * ATTEMPTS + number) as u64),
            limits,
        };
        let mut slot = slots[index];
        slot.family = (slot.family + number) % problem.facts().families.len();
        // The least sizes may have no maze with an answer to print, or too few of them.
        let later = sizes.iter().skip_while(|&&size| size != slot.size);
        let steps_up = number / problem.facts().families.len();
        slot.size = later.take(1 + steps_up).last().copied()?;
        build(&mut search, slot, index, &sizes)
    };
    let done = AtomicUsize::new(0);
    let first_attempts: Vec<_> = (0..count)
        .into_par_iter()
        .with_max_len(1)
        .map(|index| {
            terminal::show_status(format_args!("{} of {count} tests found", done.load(Relaxed)));
            let test = attempt(index, 0);
            done.fetch_add(1, Relaxed);
            test
        })
        .collect();

    let (mut tests, mut inputs) = (Vec::new(), FxHashSet::default());
    for (index, first) in first_attempts.into_iter().enumerate() {
        let later = (1..ATTEMPTS).filter_map(|number| attempt(index, number));
        let mut candidates = first.into_iter().chain(later);
        let Some(test) = candidates.find(|test| inputs.insert(test.input.clone())) else {
            return Err(Failure::Usage(format!(
                "the families gave only {index} different tests; ask for fewer with --count"
            )));
        };
        tests.push(test);
    }
    tests.sort_by_key(|test| {
        let is_searched = test.aim >= Aim::Longest;
        (test.lead.maze.size.area(), is_searched, test.lead.score.clone())
    });
    Ok(tests)
}

fn slots(problem: &dyn AnyProblem, sizes: &[Size], count: usize) -> Vec<Slot> {
    let (judge, families) = (problem.judge(), problem.facts().families);
    let families_but = |extent: Extent| {
        let mut places = families.iter().positions(|family| family.extent != extent).collect_vec();
        places.sort_by_key(|&place| families[place].extent != Extent::Smallest);
        if places.is_empty() { vec![0] } else { places }
    };
    let (small_families, large_families) =
        (families_but(Extent::Largest), families_but(Extent::Smallest));

    // The two strips catch rows and columns that are mixed up.
    let small_count = (count / 3).max(1);
    let strips = [
        Size::new(judge.largest.columns, judge.smallest.rows),
        Size::new(judge.smallest.columns, judge.largest.rows),
    ];
    let rising = (1..).map(|step: usize| {
        let place = sizes.len() * step.pow(2) / (small_count + 1).pow(2);
        sizes[place.max(step).min(sizes.len() - 1)]
    });
    let small_sizes = [sizes[0]]
        .into_iter()
        .chain(strips.into_iter().filter(|&size| judge.allows(size)))
        .chain(rising);
    let mut slots = Vec::new();
    for (size, &family) in small_sizes.take(small_count).zip(small_families.iter().cycle()) {
        let aim = Aim::First;
        slots.push(Slot { family, size, aim });
    }

    let large_count = count - small_count;
    // From the end, since a short set has had the first families already.
    for (turn, &family) in large_families.iter().rev().cycle().take(large_count).enumerate() {
        let aim = if turn == large_families.len() && judge.no_way_out.is_some() {
            Aim::NoWayOut
        } else if turn < large_families.len().min(large_count / 2) {
            Aim::Longest
        } else {
            Aim::Climbed
        };
        let size = judge.largest;
        slots.push(Slot { family, size, aim });
    }
    slots
}

fn build(search: &mut Search<'_>, slot: Slot, index: usize, sizes: &[Size]) -> Option<Test> {
    let (problem, judge) = (search.problem, search.problem.judge());
    let (lead, purpose) = find_lead(search, slot)?;
    let (mut families, mut cases) = companions(search, slot, index, sizes);
    families.push(slot.family);
    cases.push(lead.clone());

    let output = output::text(&judge, cases.iter().map(|case| &case.outcome));
    let mazes = cases.into_iter().map(|case| case.maze).collect_vec();
    let input = problem.file(&mazes).to_string();
    (!output.trim().is_empty()).then_some(Test {
        input,
        output,
        lead,
        families,
        purpose,
        aim: slot.aim,
    })
}

/// The lead, and what it is for.
fn find_lead(search: &mut Search<'_>, Slot { family, size, aim }: Slot) -> Option<(Case, String)> {
    let profile = search.problem.facts().families[family];
    let mut purpose = format!("{}: {}", profile.name, profile.catches);
    let mut cases = search.many(family, size);
    let mut lead = match aim {
        Aim::First => cases.next()?,
        // The first with no way out, or failing that the last.
        Aim::NoWayOut => cases.by_ref().take_while_inclusive(|case| case.score.is_some()).last()?,
        Aim::Longest | Aim::Climbed => cases.by_ref().max_by_key(|case| case.score.clone())?,
    };
    drop(cases);
    if aim == Aim::Climbed {
        let climbed = search.climb(lead.clone());
        if climbed.score > lead.score {
            lead = climbed;
            purpose = format!(
                "climbed from {}: depth limits, small counters and slow searches",
                profile.name
            );
        }
    }
    Some((lead, purpose))
}

/// The cases that go before a lead, and their families.
fn companions(
    search: &mut Search<'_>,
    slot: Slot,
    index: usize,
    sizes: &[Size],
) -> (Vec<usize>, Vec<Case>) {
    let wanted = if index == 0 { SAMPLE_COMPANIONS } else { COMPANIONS };
    let wanted = wanted.min(search.problem.judge().most_cases - 1);
    // A few sizes more than the lead's, so that even the least has company with something to do.
    let no_larger = sizes.partition_point(|size| size.area() <= slot.size.area());
    let sizes = &sizes[..no_larger.max(4).min(sizes.len())];
    let all_families = search.problem.facts().families.len();

    let (mut families, mut cases, mut cells) = (Vec::new(), Vec::new(), 0);
    for turn in 0..wanted {
        let family = (index * wanted + turn + 2) % all_families;
        if cells < COMPANION_CELLS
            && let Some(case) = search.any(family, sizes)
        {
            cells += case.maze.size.area();
            families.push(family);
            cases.push(case);
        }
    }
    (families, cases)
}
