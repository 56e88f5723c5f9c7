//! Which rows and columns get their number.

/// Those of `count` lines, counted from 1, whose numbers are at least `apart` lines apart.
pub fn numbered(count: usize, apart: usize) -> impl Iterator<Item = usize> {
    let round = [1, 2, 5, 10, 20, 50, 100, 200, 500];
    let every = round.into_iter().find(|&every| every >= apart).unwrap_or(1000);
    (every..=count).step_by(every)
}
