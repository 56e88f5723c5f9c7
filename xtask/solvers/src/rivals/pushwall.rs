//! Rivals for pushwall.

use anyhow::{Result, ensure};

use super::list::Rival;
use crate::reference::pushwall::State;

pub fn answer(rival: Rival, text: &str) -> Result<String> {
    let mut mazes = State::read_all(text, 6, 4);
    if rival == Rival::PushwallFirstCase {
        mazes.truncate(1);
    }
    let (mut output, mut last_length) = (String::new(), usize::MAX);
    for maze in mazes {
        let path = match rival {
            Rival::PushwallVanishingWall => with_vanishing_walls(&maze),
            Rival::PushwallOtherTies => maze.enumerate("SENW"),
            Rival::PushwallStaleBound => maze.enumerate_up_to("WNES", last_length),
            Rival::PushwallDepthCap => maze.enumerate_up_to("WNES", 22),
            _ => maze.enumerate("WNES"),
        };
        let path = path.unwrap_or_default();
        ensure!(
            rival != Rival::PushwallShortBuffer || path.len() <= 8,
            "the path buffer overflowed"
        );
        last_length = path.len();
        output += &path;
        output.push('\n');
    }
    Ok(output)
}

fn with_vanishing_walls(maze: &State) -> Option<String> {
    let mut paths = vec![(maze.walker, String::new())];
    for next in 0.. {
        let (walker, path) = paths.get(next)?.clone();
        for letter in "WNES".chars() {
            match (State { walker, ..maze.clone() }).after(letter) {
                Some(state) if state.is_out() => return Some(format!("{path}{letter}")),
                Some(state) if paths.iter().all(|seen| seen.0 != state.walker) => {
                    paths.push((state.walker, format!("{path}{letter}")));
                }
                _ => {}
            }
        }
    }
    None
}
