//! Rivals for the examples, as contestants write them: a search over plain arrays.

use std::{cmp::Reverse, collections::BinaryHeap, fmt::Write, str::SplitAsciiWhitespace};

/// The rows as one array with a frame of `wall`, and the offsets of a cell's neighbours in it.
fn framed(words: &mut SplitAsciiWhitespace<'_>, rows: usize, wall: u8) -> (Vec<u8>, [isize; 4]) {
    let rows: Vec<_> = words.take(rows).map(|row| [row.as_bytes(), &[wall]].concat()).collect();
    let edge = vec![wall; rows[0].len()];
    let width = edge.len() as isize;
    ([edge.clone(), rows.concat(), edge].concat(), [-1, -width, 1, width])
}

fn numbers<const N: usize>(words: &mut SplitAsciiWhitespace<'_>) -> Option<[usize; N]> {
    words.take(N).flat_map(str::parse).collect::<Vec<_>>().try_into().ok()
}

fn find(grid: &[u8], mark: u8) -> usize {
    grid.iter().position(|&cell| cell == mark).unwrap_or(0)
}

pub fn keys(text: &str) -> String {
    let (mut words, mut output) = (text.split_ascii_whitespace(), String::new());
    let mut queue = Vec::new();
    while let Some([rows, _, deadline]) = numbers(&mut words) {
        let (grid, offsets) = framed(&mut words, rows, b'*');
        let mut seen = vec![false; grid.len() << 10];
        queue.clear();
        queue.push(((find(&grid, b'@') << 10) as u32, 0_u32));
        let (mut head, mut answer) = (0, -1);
        while let Some(&(state, steps)) = queue.get(head).filter(|it| (it.1 as usize) < deadline) {
            head += 1;
            let (cell, keys) = (state as usize >> 10, state as usize & 1023);
            if grid[cell] == b'^' {
                answer = i64::from(steps);
                break;
            }
            for next in offsets.map(|offset| cell.wrapping_add_signed(offset)) {
                let state = match grid[next] {
                    b'*' => continue,
                    door @ b'A'..=b'J' if keys >> (door - b'A') & 1 == 0 => continue,
                    key @ b'a'..=b'j' => next << 10 | keys | 1 << (key - b'a'),
                    _ => next << 10 | keys,
                };
                if !std::mem::replace(&mut seen[state], true) {
                    queue.push((state as u32, steps + 1));
                }
            }
        }
        let _ = writeln!(output, "{answer}");
    }
    output
}

/// Prints only the number of moves, or `null`.
pub fn boxes(text: &str) -> String {
    const PUSH: u64 = 1 << 32;
    let (mut words, mut output) = (text.split_ascii_whitespace(), String::new());
    while let Some([rows, _]) = numbers(&mut words).filter(|&size| size != [0, 0]) {
        let (grid, offsets) = framed(&mut words, rows, b'#');
        let mut least = vec![u64::MAX; grid.len() * grid.len()];
        let mut heap = BinaryHeap::from([Reverse((0, find(&grid, b'S'), find(&grid, b'B')))]);
        let mut answer = "null".to_owned();
        while let Some(Reverse((cost, walker, load))) = heap.pop() {
            if grid[load] == b'T' {
                answer = (cost % PUSH).to_string();
                break;
            }
            for offset in offsets {
                let next = walker.wrapping_add_signed(offset);
                let (load, cost) = if next == load {
                    (load.wrapping_add_signed(offset), cost + PUSH + 1)
                } else {
                    (load, cost + 1)
                };
                if grid[next] != b'#'
                    && grid[load] != b'#'
                    && cost < least[load * grid.len() + next]
                {
                    least[load * grid.len() + next] = cost;
                    heap.push(Reverse((cost, next, load)));
                }
            }
        }
        let _ = writeln!(output, "{answer}");
    }
    output
}

pub fn tolls(text: &str) -> String {
    let mut words = text.split_ascii_whitespace();
    let [rows, columns] = numbers(&mut words).unwrap_or([0; 2]);
    let tolls: Vec<u32> = words.flat_map(str::parse).collect();
    let mut seen = vec![false; tolls.len()];
    let mut heap = BinaryHeap::from([Reverse((u64::from(tolls[0]), 0))]);
    while let Some(Reverse((cost, cell))) = heap.pop() {
        if cell + 1 == tolls.len() {
            return format!("{cost}\n");
        }
        let (row, column) = (cell / columns, cell % columns);
        let is_inside = [column > 0, row > 0, column + 1 < columns, row + 1 < rows];
        let neighbours =
            [cell.wrapping_sub(1), cell.wrapping_sub(columns), cell + 1, cell + columns];
        for (next, is_inside) in neighbours.into_iter().zip(is_inside) {
            // A toll does not depend on where one comes from, so the first arrival is the cheapest.
            if is_inside && !std::mem::replace(&mut seen[next], true) {
                heap.push(Reverse((cost + u64::from(tolls[next]), next)));
            }
        }
    }
    String::new()
}
