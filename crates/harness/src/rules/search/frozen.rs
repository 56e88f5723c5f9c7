//! Whether a generated maze has a way out, as `gen` sees it.
//!
//! This is frozen. `gen` counts a maze as having no way out only if it finds that out within a
//! budget, so the budget decides which mazes it keeps. The sums here are that budget's, and no longer
//! say what the search takes.

use wayout_core::{Limits, Size};

use super::{Search, Stop};
use crate::rules::Rules;

const BUDGET: usize = 256 << 20;
const STEP: usize = 1 << 18;

pub fn has_way_out<R: Rules>(rules: &R, size: Size) -> Result<bool, Stop> {
    let hashed = 4 * size_of::<(R::State, u32)>();
    let limits = Limits::default();
    let mut search = Search::new(rules, size, &limits);
    search.most_states = size.area() + BUDGET / hashed;
    if search.run()?.is_some() {
        return Ok(true);
    }

    let states = search.states();
    let mut is_reached = vec![false; size.area() + 1];
    for state in states {
        is_reached[search.states.cell_slot(state)] = true;
    }
    let cells = is_reached.iter().filter(|&&is_reached| is_reached).count();
    let (each, queue) = match &search.weighted {
        None => (size_of::<(R::State, u32)>(), 0),
        Some(weighted) => (size_of::<(R::State, R::Cost)>(), weighted.longest_queue),
    };
    let charged = states.len() * each
        + (states.len() - cells) * hashed
        + 2 * queue * size_of::<(R::Cost, usize)>();
    // The array was paid for in one piece if it was large, and all else in whole steps.
    let array = size.area() * size_of::<u32>();
    let fits = if array > STEP {
        array + charged.next_multiple_of(STEP) <= BUDGET + STEP
    } else {
        array + charged <= BUDGET + STEP
    };
    if fits { Ok(false) } else { Err(Stop::Limit) }
}
