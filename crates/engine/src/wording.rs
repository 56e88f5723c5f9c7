//! Small pieces of messages.

use std::fmt::Display;

use itertools::Itertools;
use wayout_input::printable;

/// A number with its noun in the singular or the plural: `1 step`, `2 steps`, `2 pushes`, `2 queries`.
pub fn counted<N: Copy + Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ends_in_a_hiss = ["s", "x", "sh", "ch"].iter().any(|end| noun.ends_with(end));
    if count == N::from(1) {
        format!("1 {noun}")
    } else if let Some(stem) =
        noun.strip_suffix('y').filter(|it| !it.ends_with(['a', 'e', 'o', 'u']))
    {
        format!("{count} {stem}ies")
    } else if ends_in_a_hiss {
        format!("{count} {noun}es")
    } else {
        format!("{count} {noun}s")
    }
}

/// Someone's text in backticks, clipped and safe for a terminal, with its line breaks shown.
pub fn quoted(text: &str, most_characters: usize) -> String {
    format!("`{}`", brief(&text.trim_end().replace('\n', "⏎"), most_characters))
}

/// Someone's text on one line, clipped, and safe for a terminal.
pub fn brief(text: &str, most_characters: usize) -> String {
    let (kept, dots) = match text.char_indices().nth(most_characters) {
        Some((end, _)) => (&text[..end], "..."),
        None => (text, ""),
    };
    printable(kept.lines().join(" ").as_bytes()) + dots
}
