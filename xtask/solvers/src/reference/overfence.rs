//! Overfence, by a separate search from each cell, on the drawing itself.

use std::collections::VecDeque;

use super::{Point, at, places, step};

/// The characters of a drawing.
#[derive(Clone, Debug)]
pub struct TextDrawing(pub Vec<Vec<u8>>);

impl TextDrawing {
    /// The one maze of a clean input.
    pub fn read(text: &str) -> Self {
        Self(text.lines().skip(1).map(Vec::from).collect())
    }

    /// The places of the cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        places(&self.0).filter(|(row, column)| row % 2 == 1 && column % 2 == 1)
    }

    /// The fewest steps from `start` to a goal or out.
    pub fn steps_from(&self, start: Point) -> Option<usize> {
        let width = self.0[0].len();
        let mut seen = vec![false; self.0.len() * width];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((place, steps)) = queue.pop_front() {
            if at(&self.0, place).is_none_or(|mark| mark == b'G') {
                return Some(steps);
            }
            if !std::mem::replace(&mut seen[place.0 as usize * width + place.1 as usize], true) {
                let open =
                    "WNES".chars().filter(|&letter| at(&self.0, step(place, letter)) == Some(b' '));
                queue.extend(open.map(|letter| (step(step(place, letter), letter), steps + 1)));
            }
        }
        None
    }

    /// The steps of the worst cell that has a way out.
    pub fn worst(&self) -> Option<usize> {
        self.cells().filter_map(|cell| self.steps_from(cell)).max()
    }
}
