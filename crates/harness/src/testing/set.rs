//! Which tests a set has.
//!
//! Each test is built round one *lead* maze. A third of the leads are small, and the rest have the
//! largest size. Where a file holds several cases, witnesses and mazes of all the families go before the
//! lead. Where it holds one, witnesses are leads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wayout_core::{Limits, Size};

use super::{Case, Survey, Witness};
use crate::{
    judging::output,
    problem::{AnyProblem, Extent, Mistake},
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
    pub origin: Origin,
    pub cases: usize,
    /// The places of the families that its cases come from.
    pub families: Vec<usize>,
    pub defeats: Vec<Mistake>,
}

/// How a lead is found. Among tests of one size, they come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The next maze of the family at this place.
    Family(usize),
    Witness(usize),
    NoWayOut,
    /// The longest answer among some of the family's.
    BestOf(usize),
    Climbed(usize),
    Longest,
}

#[derive(Clone, Copy)]
struct Slot {
    origin: Origin,
    size: Size,
}

struct Plan<'a> {
    survey: &'a Survey<'a>,
    witnesses: &'a [Witness],
    slots: Vec<Slot>,
    is_valid: Validator<'a>,
}

/// Whether a file is read back as it is, and keeps all the judge's rules.
type Validator<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// `count` different tests, from small to hard.
pub fn tests(
    problem: &dyn AnyProblem,
    seed: u64,
    count: usize,
    limits: &Limits,
    is_valid: Validator<'_>,
) -> Result<Vec<Test>, Failure> {
    terminal::show_status("looking for mazes that defeat wrong programs");
    let survey = &Survey::new(problem, seed, limits)?;
    let witnesses = survey.witnesses()?;
    let plan = Plan {
        survey,
        witnesses,
        slots: slots(problem, &survey.sizes, count, witnesses.len()),
        is_valid,
    };

    let done = AtomicUsize::new(0);
    let first_attempt = |index| {
        terminal::show_status(format_args!("{} of {count} tests found", done.load(Relaxed)));
        let test = plan.attempt(index, 0);
        done.fetch_add(1, Relaxed);
        test
    };
    let first_attempts: Vec<_> =
        (0..count).into_par_iter().with_max_len(1).map(first_attempt).collect();

    let (mut tests, mut inputs) = (Vec::new(), FxHashSet::default());
    for (index, first) in first_attempts.into_iter().enumerate() {
        let later = (1..ATTEMPTS).map(|number| plan.attempt(index, number));
        let mut candidates = [first]
            .into_iter()
            .chain(later)
            .flatten_ok()
            .filter_ok(|test| inputs.insert(test.input.clone()));
        let Some(test) = candidates.next() else {
            return Err(Failure::Usage(format!(
                "the families gave only {index} different valid tests; ask for fewer with --count"
            )));
        };
        tests.push(test?);
    }
    tests.sort_by_key(|test| {
        let is_searched = test.origin > Origin::NoWayOut;
        (test.lead.maze.size.area(), is_searched, test.lead.score.clone())
    });
    Ok(tests)
}

fn slots(problem: &dyn AnyProblem, sizes: &[Size], count: usize, witnesses: usize) -> Vec<Slot> {
    let (judge, families) = (problem.judge(), problem.facts().families);
    let families_but = |extent: Extent| {
        let mut places = families.iter().positions(|family| family.extent != extent).collect_vec();
        places.sort_by_key(|&place| families[place].extent != Extent::Smallest);
        if places.is_empty() { vec![0] } else { places }
    };
    let (small_families, large_families) =
        (families_but(Extent::Largest), families_but(Extent::Smallest));
    let own_tests = if judge.most_cases == 1 { witnesses.min(2 * count / 5) } else { 0 };
    let mut slots = Vec::new();

    // The two strips catch rows and columns that are mixed up.
    let small_count = ((count - own_tests) / 3).max(1);
    let strips = [
        Size::new(judge.largest.columns, sizes[0].rows),
        Size::new(sizes[0].columns, judge.largest.rows),
    ];
    let rising = (1..).map(|step: usize| {
        let place = sizes.len() * step.pow(2) / (small_count + 1).pow(2);
        sizes[place.max(step).min(sizes.len() - 1)]
    });
    let small_sizes = [sizes[0]]
        .into_iter()
        .chain(strips.into_iter().filter(|&size| judge.allows(size)))
        .chain(rising);
    for (size, &family) in small_sizes.take(small_count).zip(small_families.iter().cycle()) {
        slots.push(Slot { origin: Origin::Family(family), size });
    }
    slots.extend(
        (0..own_tests).map(|place| Slot { origin: Origin::Witness(place), size: sizes[0] }),
    );

    let large_count = count - slots.len();
    let mut origins = vec![Origin::Longest];
    origins.extend(judge.no_way_out.map(|_| Origin::NoWayOut));
    // From the end, since a short set has had the first families already.
    for (turn, &family) in large_families.iter().rev().cycle().take(large_count).enumerate() {
        let is_climbed = turn >= large_families.len().min(large_count / 2);
        origins.push(if is_climbed { Origin::Climbed(family) } else { Origin::BestOf(family) });
    }
    slots.extend(origins[..large_count].iter().map(|&origin| Slot { origin, size: judge.largest }));
    slots
}

impl Plan<'_> {
    /// The slot at `index` as it is tried for the time with this `number`.
    fn slot(&self, index: usize, number: usize) -> Slot {
        let Slot { origin, size } = self.slots[index];
        let families = self.survey.problem.facts().families.len();
        let origin = match origin {
            _ if number == 0 => origin,
            Origin::BestOf(family) | Origin::Climbed(family) => {
                Origin::BestOf((family + number) % families)
            }
            _ => Origin::Family((index + number) % families),
        };
        // At the least sizes there may be too few mazes, and at the largest none may be found.
        let place = self.survey.sizes.iter().position(|&other| other == size).unwrap_or(0);
        let steps = number / families;
        let place = if place + 1 == self.survey.sizes.len() {
            place >> steps
        } else {
            place + steps * steps
        };
        Slot { origin, size: self.survey.sizes[place.min(self.survey.sizes.len() - 1)] }
    }

    fn attempt(&self, index: usize, number: usize) -> Result<Option<Test>, Failure> {
        let mut workshop = self.survey.workshop((index * ATTEMPTS + number) as u64);
        let Slot { mut origin, size } = self.slot(index, number);
        let (mut families, mut defeats) = (Vec::new(), Vec::new());
        let lead = match origin {
            Origin::Family(family) => workshop.sized(family, size)?,
            Origin::BestOf(family) | Origin::Climbed(family) => {
                workshop.longest_of(family, size)?
            }
            Origin::NoWayOut => workshop.hardest_dead_end()?,
            Origin::Longest => workshop.longest()?,
            Origin::Witness(place) => {
                defeats.clone_from(&self.witnesses[place].defeats);
                Some(self.witnesses[place].case.clone())
            }
        };
        let Some(mut lead) = lead else {
            return Ok(None);
        };
        if let Origin::Climbed(family) = origin {
            let climbed = workshop.climb(lead.clone())?;
            if climbed.score > lead.score {
                lead = climbed;
            } else {
                origin = Origin::BestOf(family);
            }
        }
        if let Origin::Family(family) | Origin::BestOf(family) | Origin::Climbed(family) = origin {
            families.push(family);
        }

        let judge = self.survey.problem.judge();
        let room =
            (judge.most_cases - 1).min(if index == 0 { SAMPLE_COMPANIONS } else { COMPANIONS });
        let mut cases = Vec::new();
        // The witnesses are dealt out among the tests after the sample.
        let share = self.witnesses.iter().skip(index.wrapping_sub(1)).step_by(self.slots.len() - 1);
        for witness in share.take(room.div_ceil(2)) {
            defeats.extend_from_slice(&witness.defeats);
            cases.push(witness.case.clone());
        }
        // A few sizes more than the lead's, so that even the least has company with something to do.
        let no_larger = self.survey.sizes.partition_point(|other| other.area() <= size.area());
        let sizes = &self.survey.sizes[..no_larger.max(4).min(self.survey.sizes.len())];
        let mut cells = 0;
        for turn in cases.len()..room {
            let family = (index * room + turn + 2) % self.survey.problem.facts().families.len();
            // Where mazes are small, every other one is as large as the lead.
            let is_full_size = turn % 2 == 1 && size.area() * room < COMPANION_CELLS;
            let sizes = &sizes[if is_full_size { sizes.len() - 1 } else { 0 }..];
            if cells < COMPANION_CELLS
                && let Some(case) = workshop.of_family(family, sizes)?
            {
                cells += case.maze.size.area();
                families.push(family);
                // A witness meets whatever a larger case before it has left behind.
                cases.insert(0, case);
            }
        }
        cases.push(lead.clone());

        let output = output::text(&judge, cases.iter().map(|case| &case.outcome));
        let mazes = cases.into_iter().map(|case| case.maze).collect_vec();
        let input = self.survey.problem.file(&mazes).to_string();
        // An interrupt does not wait for the validator.
        workshop.spend(0)?;
        if !(self.is_valid)(&input) {
            return Ok(None);
        }
        let defeats = defeats.into_iter().sorted().dedup().collect();
        let test = Test { input, output, lead, origin, cases: mazes.len(), families, defeats };
        Ok((!test.output.trim().is_empty()).then_some(test))
    }
}
