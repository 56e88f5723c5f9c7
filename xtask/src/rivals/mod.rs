//! Other people's solvers, as it were: the benchmark's baseline, and typical mistakes that `stress`
//! has to catch.

mod baseline;

use std::io;

use anyhow::Result;
use itertools::Itertools;

use crate::reference::{self, escape::Board, overfence::Drawing, pushwall::State};

/// A solver that reads standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rival {
    /// Right, but breaks ties in the order W, S, N, E
    EscapeOtherTies,
    /// Takes blocked cells of the ring for ways out
    EscapeBlockedExit,
    /// Prints no separator for an empty list
    EscapeLostSeparator,
    /// Right, but breaks ties in the order S, E, N, W
    PushwallOtherTies,
    /// Lets a wall vanish when pushed, so it never closes a gap or doubles up
    PushwallVanishingWall,
    /// Has room for only eight steps, and crashes
    PushwallShortBuffer,
    /// Right, and plain
    OverfenceBaseline,
    /// Searches from the first gap only
    OverfenceFirstGap,
    /// Counts in a signed byte
    OverfenceSmallCounter,
}

impl Rival {
    /// Answers standard input on standard output.
    pub fn run(self) -> Result<()> {
        let text = || io::read_to_string(io::stdin());
        let output = match self {
            Self::EscapeOtherTies | Self::EscapeBlockedExit | Self::EscapeLostSeparator => {
                self.escape(&text()?)
            }
            Self::PushwallOtherTies | Self::PushwallVanishingWall | Self::PushwallShortBuffer => {
                self.pushwall(&text()?)
            }
            Self::OverfenceBaseline => format!(
                "{}\n",
                baseline::overfence(io::BufReader::with_capacity(1 << 16, io::stdin()))?
            ),
            Self::OverfenceFirstGap => format!("{}\n", from_first_gap(Drawing::read(&text()?))),
            Self::OverfenceSmallCounter => {
                format!("{}\n", baseline::overfence(text()?.as_bytes())?.min(127))
            }
        };
        print!("{output}");
        Ok(())
    }

    fn escape(self, text: &str) -> String {
        let answer = |mut board: Board| {
            if self == Self::EscapeBlockedExit {
                for (row, column) in reference::places(&board.0)
                    .filter(|&place| board.is_ring(place))
                    .collect_vec()
                {
                    board.0[row as usize][column as usize] = b'0';
                }
            }
            let word = board.search(
                board.starts(),
                if self == Self::EscapeOtherTies {
                    "WSNE"
                } else {
                    "ENSW"
                },
            );
            let name = |letter| {
                ["east\n", "north\n", "south\n", "west\n"]["ENSW".find(letter).unwrap_or(0)]
            };
            word.unwrap_or_default().chars().map(name).join("")
        };
        let answers = Board::read_all(text).into_iter().map(answer);
        answers
            .filter(|answer| self != Self::EscapeLostSeparator || !answer.is_empty())
            .join("\n")
    }

    fn pushwall(self, text: &str) -> String {
        let answer = |maze: State| {
            let path = match self {
                Self::PushwallVanishingWall => with_vanishing_walls(&maze),
                Self::PushwallOtherTies => maze.enumerate("SENW"),
                _ => maze.enumerate("WNES"),
            };
            let path = path.unwrap_or_default();
            assert!(
                self != Self::PushwallShortBuffer || path.len() <= 8,
                "the path buffer overflowed"
            );
            path + "\n"
        };
        State::read_all(text, 6, 4)
            .into_iter()
            .map(answer)
            .collect()
    }
}

fn with_vanishing_walls(maze: &State) -> Option<String> {
    let mut paths = vec![(maze.walker, String::new())];
    for next in 0.. {
        let (walker, path) = paths.get(next)?.clone();
        for letter in "WNES".chars() {
            match (State {
                walker,
                ..maze.clone()
            })
            .after(letter)
            {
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

fn from_first_gap(mut drawing: Drawing) -> usize {
    let (last_row, last_column) = (drawing.0.len() - 1, drawing.0[0].len() - 1);
    let border = (0..=last_row)
        .cartesian_product(0..=last_column)
        .filter(|(row, column)| row % last_row == 0 || column % last_column == 0);
    for (row, column) in border
        .filter(|&(row, column)| drawing.0[row][column] == b' ')
        .skip(1)
        .collect_vec()
    {
        drawing.0[row][column] = b'|';
    }
    drawing.worst().unwrap_or(0)
}
