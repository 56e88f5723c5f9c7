//! An output's bytes as lines of text. An input is read forgivingly, but an output is taken as a judge takes it.

use itertools::Itertools;

use super::Unreadable;
use crate::problem::{AnyMaze, AnyProblem, Conventions};

/// An output may have this many bytes, and further bytes for each cell and each listed entry of its input. No shortest
/// answer comes near that.
const BASE_BYTES: usize = 4 << 20;
const BYTES_PER_CELL: usize = 16;
const BYTES_PER_ENTRY: usize = 256;

/// The most bytes that an output for `mazes` may have.
pub fn most(mazes: &[AnyMaze]) -> usize {
    let cells: usize = mazes.iter().map(|maze| maze.size.area()).sum();
    let entries: usize =
        mazes.iter().filter_map(AnyMaze::grid).map(|grid| grid.entries().len()).sum();
    BASE_BYTES + BYTES_PER_CELL * cells + BYTES_PER_ENTRY * entries
}

/// The text of an output that was saved to a file. An editor or a shell may have put a byte-order mark
/// before it, or made it UTF-16.
pub fn decoded(bytes: &[u8]) -> Vec<u8> {
    encoding_rs::UTF_8.decode(bytes).0.into_owned().into()
}

/// The text with plain line ends, and no white space at the end of a line or of the whole.
pub fn lines(judge: &Conventions, bytes: &[u8]) -> Result<String, Unreadable> {
    let form = judge.answers;
    let judges_own = [judge.label, judge.impossible(), form.lead, form.core, form.tail].concat();
    let mut text = String::new();
    for (line, number) in bytes.split(|&byte| byte == b'\n').zip(1..) {
        let line = String::from_utf8_lossy(line.trim_ascii_end());
        for character in line.chars().filter(|&it| !matches!(it, ' '..='~')) {
            if let Some(name) = oddity(character).filter(|_| !judges_own.contains(character)) {
                return Err(Unreadable::OddCharacter {
                    line: number,
                    name,
                    code: character.into(),
                });
            }
        }
        text += &line;
        text.push('\n');
    }
    text.truncate(text.trim_ascii_end().len());
    Ok(text)
}

/// The name of a character that is unseen, or that looks like another.
fn oddity(character: char) -> Option<&'static str> {
    Some(match character {
        '\t' => return None,
        '\0' => "a NUL byte, as binary data and UTF-16 do",
        '\r' => "a carriage return before its end",
        '\u{1a}' => "a Ctrl-Z",
        '\u{a0}' => "a non-breaking space",
        '\u{feff}' => "a byte-order mark",
        '\u{200b}'..='\u{200f}' | '\u{2060}' => "a zero-width character",
        '\u{ff01}'..='\u{ff5e}' => "a full-width character",
        char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8, but UTF-16 or another encoding",
        _ if character.is_control() => "a control character",
        _ if character.is_whitespace() => "an unusual space",
        _ => return None,
    })
}

/// `output` with the indentation and the blank lines of `expected`, as far as that has only one reading.
pub fn laid_out_like(problem: &AnyProblem, output: &str, expected: &str) -> String {
    let are_blocks = problem.answer_kind.is_block();
    let is_blank = |line: &&str| line.is_empty();
    // An answer that is a block must stay whole, and apart from the next.
    let units = |text: &str| -> Vec<String> {
        let lines = text.lines().map(str::trim_ascii_start).collect_vec();
        let is_one = |a: &&str, b: &&str| are_blocks && !is_blank(a) && !is_blank(b);
        lines.chunk_by(is_one).map(|unit| unit.join("\n")).collect()
    };
    let (given, due) = (units(output), units(expected));
    let filled = |units: &[String]| units.iter().filter(|unit| !unit.is_empty()).count();
    let mut kept = given.iter().filter(|unit| !unit.is_empty());
    if expected.lines().any(|line| line.starts_with(' ')) {
        output.to_owned()
    } else if filled(&given) == filled(&due) {
        let in_place_of = |unit: &String| {
            if unit.is_empty() { "" } else { kept.next().map_or("", String::as_str) }
        };
        due.iter().map(in_place_of).join("\n")
    } else if filled(&due) == due.len() && !are_blocks {
        kept.join("\n")
    } else {
        given.join("\n")
    }
}
