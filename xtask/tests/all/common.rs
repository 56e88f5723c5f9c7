//! What the property tests share: seeding, turning a maze, and harmless ways to retype one.

use std::{
    fmt::Display,
    io::{Chain, Read},
};

use escape::Cases;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

/// Settings that give the same cases on every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others, and more.
pub fn seeded(cases: u32) -> Config {
    let asked = Config::default();
    let rng_seed =
        if asked.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { asked.rng_seed };
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { asked.cases } else { cases };
    Config { cases, rng_seed, failure_persistence: None, ..asked }
}

/// A grid of `cell`s.
pub fn grid<S: Strategy + Clone>(
    cell: S,
    columns: usize,
    rows: usize,
) -> impl Strategy<Value = Vec<Vec<S::Value>>> {
    prop::collection::vec(prop::collection::vec(cell, columns), rows)
}

/// Rows become columns. With [`mirrored`], this makes every rotation and reflection.
pub fn transposed<T: Copy>(grid: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..grid[0].len()).map(|column| grid.iter().map(|row| row[column]).collect()).collect()
}

/// West becomes east.
pub fn mirrored<T: Copy>(grid: &[Vec<T>]) -> Vec<Vec<T>> {
    grid.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

/// Any mix of the things that editors, web pages and shells do to a file.
#[derive(Clone, Debug)]
pub struct Retyping {
    title: &'static str,
    indent: &'static str,
    space: &'static str,
    /// What each line ends in, or `None` to strip trailing spaces.
    trailing: Option<&'static str>,
    fence: &'static str,
    line_end: &'static str,
    ending: &'static str,
    encoding: u8,
}

pub fn retyping() -> impl Strategy<Value = Retyping> {
    use prop::sample::select;
    let layout = (
        select(&["", "\n\n", "Sample Input\n", "输入样例#1：\n\n", "## Пример 2\n"][..]),
        select(&["", "    ", "\t"][..]),
        select(&[" ", "\u{a0}"][..]),
        select(&[None, Some(""), Some("  "), Some("\t")][..]),
    );
    let wrapping = (
        select(&["", "```\n"][..]),
        select(&["\n", "\r\n", "\r", "\r\r\n"][..]),
        select(&["", "\n", "\n\n\n", "\n\x1a"][..]),
        0..4_u8,
    );
    (layout, wrapping).prop_map(
        |((title, indent, space, trailing), (fence, line_end, ending, encoding))| Retyping {
            title,
            indent,
            space,
            trailing,
            fence,
            line_end,
            ending,
            encoding,
        },
    )
}

impl Retyping {
    pub fn apply(&self, clean: &str) -> Vec<u8> {
        let Self { title, indent, fence, .. } = self;
        let retype = |line: &str| match self.trailing {
            Some(trailing) => format!("{indent}{line}{trailing}\n"),
            None => format!("{indent}{line}").trim_end().to_owned() + "\n",
        };
        let text =
            format!("{title}{fence}{}{fence}", clean.lines().map(retype).collect::<String>());
        let text = (text.trim_end_matches('\n').to_owned() + self.ending)
            .replace(' ', self.space)
            .replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// `clean` with a few stretches replaced by other bytes, mostly ones that mean something to a reader.
pub fn damaged(clean: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![9 => prop::sample::select(&b"0123456789 \n\r\t+-|oOGS.#,`\x1a\xa0\xc2"[..]), 1 => any::<u8>()];
    let edit = (
        any::<prop::sample::Index>(),
        prop_oneof![0..3_usize, 0..40_usize],
        prop::collection::vec(byte, 0..5),
    );
    (clean, prop::collection::vec(edit, 0..6)).prop_map(|(clean, edits)| {
        let mut bytes = clean.into_bytes();
        for (at, length, new) in edits {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), new);
        }
        bytes
    })
}

/// Wherever `bytes` are cut between two reads, `read` gives the same mazes, refusal and notes.
pub fn assert_cuts_change_nothing<M: Display>(
    bytes: &[u8],
    read: impl for<'a> Fn(TwoReads<'a>) -> Cases<'a, M>,
) {
    let result = |cut| {
        let (first, second) = bytes.split_at(cut);
        let mut cases = read(first.chain(second));
        let mazes: Vec<_> = cases.by_ref().map(|case| case.map(|maze| maze.to_string())).collect();
        format!("{mazes:?} {:?}", cases.take_notes())
    };
    let whole = result(0);
    for cut in 1..bytes.len() {
        assert_eq!(result(cut), whole, "at {cut} of {}", bytes.escape_ascii());
    }
}

pub type TwoReads<'a> = Chain<&'a [u8], &'a [u8]>;
