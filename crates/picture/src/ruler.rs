//! Which rows and columns get their number.

/// A row or a column: its place from 0, and the number that is written at it.
pub struct Tick {
    pub place: usize,
    pub number: usize,
}

/// The ticks for `count` rows or columns, numbered from `origin`, with at least `apart` lines between two ticks.
pub fn ticks(count: usize, origin: usize, apart: usize) -> impl Iterator<Item = Tick> {
    let round = [1, 2, 5, 10, 20, 50, 100, 200, 500];
    let every = round.into_iter().find(|&every| every >= apart).unwrap_or(1000);
    let numbers = (origin.next_multiple_of(every)..origin + count).step_by(every);
    numbers.map(move |number| Tick { place: number - origin, number })
}
