//! The solver against a plain reference that shares no code with it.

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// The length of the shortest walk, by growing the set of cells within reach.
fn reference(free: &[Vec<bool>]) -> Option<usize> {
    let (rows, columns) = (free.len(), free[0].len());
    let is_free = |&(row, column): &(usize, usize)| row < rows && column < columns && free[row][column];
    let mut reach = std::collections::BTreeSet::from([(0_usize, 0_usize)]);
    for steps in 0..rows * columns {
        if reach.contains(&(rows - 1, columns - 1)) {
            return Some(steps);
        }
        let around = |(r, c): (usize, usize)| [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)];
        reach = reach.into_iter().filter(is_free).flat_map(around).filter(is_free).collect();
    }
    None
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_route_is_legal_and_shortest(
        free in (1..8_usize).prop_flat_map(|columns| vec(vec(prop::bool::weighted(0.8), columns), 1..8))
    ) {
        let row = |row: &Vec<bool>| row.iter().map(|&free| if free { '.' } else { '#' }).collect();
        let rows: Vec<String> = free.iter().map(row).collect();
        let text = format!("{} {}\n{}\n", free[0].len(), free.len(), rows.join("\n"));
        let maze = problem_name::parse(text)?.remove(0);
        let route = problem_name::solve(&maze).ok();
        prop_assert_eq!(route.as_ref().map(|route| route.len()), reference(&free));
        prop_assert!(route.is_none_or(|route| problem_name::replay(&maze, &route).is_ok()));
    }
}
