//! The plain search that the real one is held to.
//!
//! It tries every walk, shortest first, and merges two only if they agree in both state and cost.
//! So it does not assume that reaching a state sooner is never worse, and finds rules that break
//! that promise.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Cost, Moves, Rules,
    play::{Position, Spelling, Walk, place, starts},
};
use crate::problem::Coverage;

/// Costs can grow without end, so it gives up after this many walks.
const MAX_WALKS: usize = 2000;
/// The numbers of this many states are compared.
const MAX_NUMBERED: usize = 50_000;

/// Whether `found` is the best walk, or `None` rightly says that there is none.
pub fn confirm<R: Rules>(rules: &R, found: Option<&Walk<R>>) -> Result<Coverage, String> {
    let found = found.map(|walk| (walk.end().spent, walk.letters.iter().collect::<String>()));
    let at_start = || starts(rules).into_iter().map(|state| (state, rules.start_cost()));
    let mut seen: FxHashSet<_> = at_start().collect();
    let mut queue: VecDeque<_> =
        at_start().map(|(state, spent)| (state, spent, String::new())).collect();
    let (mut moves, mut best) = (Moves::new(), None);
    while seen.len() < MAX_WALKS
        && let Some((state, spent, letters)) = queue.pop_front()
    {
        if rules.is_goal(&state) {
            if best.as_ref().is_none_or(|(least, _)| spent < *least) {
                best = Some((spent, letters));
            }
            continue;
        }
        let steps = moves.list(rules, &state, spent).collect_vec();
        if R::JUDGE.answers.moves() > 0
            && !R::JUDGE.answers.has_path()
            && let Some(letter) = steps.iter().map(|step| step.letter).duplicates().next()
        {
            return Err(format!("after `{letters}`, two moves have the letter `{letter}`"));
        }
        for step in steps {
            let Some(cost) = spent.checked_plus(step.cost) else {
                continue;
            };
            let may_be_best = found.as_ref().is_none_or(|(least, _)| cost <= *least);
            if may_be_best && seen.insert((step.to.clone(), cost)) {
                queue.push_back((step.to, cost, format!("{letters}{}", step.letter)));
            }
        }
    }
    // Where waiting makes up for being late, the search need not find the first of the cheapest.
    if let (Some((cost, letters)), Some((least, _))) = (&best, &found)
        && cost == least
    {
        let is_late = |at: &Position<R>| {
            seen.iter().any(|(state, spent)| *state == at.state && *spent < at.spent)
        };
        let (walk, result) = Walk::replay(rules, letters, Spelling::Letters);
        if result.is_ok() && walk.positions.iter().any(is_late) {
            best.clone_from(&found);
        }
    }
    // Cut short, it may have missed the best walk, but what it has found still counts.
    let says_nothing =
        |(cost, _): &(R::Cost, String)| found.as_ref().is_some_and(|(least, _)| cost > least);
    if best == found && queue.is_empty() {
        return Ok(Coverage::Whole);
    } else if best == found || (!queue.is_empty() && best.as_ref().is_none_or(says_nothing)) {
        return Ok(Coverage::CutShort);
    }
    let describe = |walk: Option<(R::Cost, String)>| match walk {
        Some((cost, letters)) => format!("`{letters}` for {}", cost.parts().iter().join(" and ")),
        None => "no way".to_owned(),
    };
    Err(format!(
        "the search finds {}, but trying every walk finds {}. If reaching a state later can be \
         better, put what differs in `State`",
        describe(found),
        describe(best)
    ))
}

/// Whether the states nearest to the start have different numbers.
pub fn check_numbers<R: Rules>(rules: &R) -> Result<(), String> {
    let mut queue = VecDeque::from([(rules.start(), rules.start_cost())]);
    let (mut moves, mut numbered) = (Moves::new(), FxHashMap::default());
    while numbered.len() < MAX_NUMBERED
        && let Some((state, spent)) = queue.pop_front()
    {
        let Some(number) = rules.state_number(&state) else {
            continue;
        };
        if let Some(other) = numbered.get(&number) {
            if *other == state {
                continue;
            }
            let [one, other] = [other, &state].map(|state| place(rules, state));
            return Err(format!(
                "`state_number` gives {number} to two different states: one {one}, and one {other}"
            ));
        }
        if !rules.is_goal(&state) {
            let steps = moves.list(rules, &state, spent);
            queue.extend(steps.filter_map(|step| Some((step.to, spent.checked_plus(step.cost)?))));
        }
        numbered.insert(number, state);
    }
    Ok(())
}
