//! Bytes as people save them, turned into plain text with `\n` line ends as they stream in.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::buffer::{Buffer, MAX_HELD};

const CTRL_Z: u8 = 0x1a;

/// What a call to [`Decoder::read_into`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    End,
    /// A NUL byte is next, and no text file has one.
    Binary,
}

pub struct Decoder<'a>(BufReader<DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>>);

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        let utf8 =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self(BufReader::with_capacity(1 << 10, utf8))
    }

    /// Reads once, and adds the text that came of it to `buffer`. The text of a clean file is not copied again.
    pub fn read_into(&mut self, buffer: &mut Buffer) -> io::Result<Flow> {
        let room = buffer.room();
        let length = match self.0.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(Flow::More),
            result => result?,
        };
        if plain_prefix(&room[..length]) == length {
            buffer.keep(length);
            return Ok(if length == 0 { Flow::End } else { Flow::More });
        }
        // The chunk is taken with the rest of its last line, so that neither a character nor a line end is cut in two.
        let mut bytes = room[..length].to_vec();
        if !bytes.ends_with(b"\n") && memchr::memchr(0, &bytes).is_none() {
            self.0.by_ref().take(MAX_HELD as u64).read_until(b'\n', &mut bytes)?;
        }
        let end = memchr::memchr(0, &bytes);
        let bytes = &bytes[..end.unwrap_or(bytes.len())];
        // The lossy call alone would give the same text, at a tenth of the speed.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        buffer.append(tidied(&text).as_bytes());
        Ok(if end.is_some() { Flow::Binary } else { Flow::More })
    }
}

/// A copy of `text` with plain line ends, and with ASCII for the characters that only look different.
fn tidied(mut text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    loop {
        let (plain, rest) = text.split_at(plain_prefix(text.as_bytes()));
        tidy += plain;
        let Some(character) = rest.chars().next() else { return tidy };
        text = &rest[character.len_utf8()..];
        match character {
            // Before an LF, any number of CRs are part of that line end. Otherwise each CR ends a line.
            '\r' => {
                text = rest.trim_start_matches('\r');
                let line_ends = if text.starts_with('\n') { 0 } else { rest.len() - text.len() };
                tidy.extend(std::iter::repeat_n('\n', line_ends));
            }
            '\u{1a}' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            // East Asian keyboards give these full-width forms.
            '\u{ff01}'..='\u{ff5e}' => tidy.push(char::from((u32::from(character) - 0xfee0) as u8)),
            _ if character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
    }
}

/// How many bytes at the start need no change. Whole blocks are tested without branching, which
/// the compiler turns into vector instructions.
fn plain_prefix(bytes: &[u8]) -> usize {
    let is_plain = |&byte: &u8| (byte.cast_signed() > 0) & (byte != b'\r') & (byte != CTRL_Z);
    let is_plain_block = |block: &&[u8; 128]| {
        // In a large maze, most blocks have no control character at all.
        block.iter().fold(0, |most, byte| byte.wrapping_sub(b' ').max(most)) <= b'~' - b' '
            || block.iter().fold(true, |all, byte| all & is_plain(byte))
    };
    let start = 128 * bytes.as_chunks().0.iter().take_while(is_plain_block).count();
    start + bytes[start..].iter().take_while(|byte| is_plain(byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte a call, so that every sequence is split.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = buffer.len().min(1);
            self.0.read(&mut buffer[..length])
        }
    }

    #[test]
    fn text_is_the_same_however_it_arrives() {
        let cases: [(&[u8], &str); 7] = [
            (b"a\r\nb\r\r\nc\r\rd\r", "a\nb\nc\n\nd\n"),
            (b"\xef\xbb\xbf1\xc2\xa02 3\x1a", "1 2 3\n"),
            (b"\xff\xfe4\0\r\0\n\0\xa0\0", "4\n "),
            (b"\xfe\xff\x004\0\n", "4\n"),
            ("５\u{3000}３\u{2028}输入".as_bytes(), "5 3\n输入"),
            ("1\n\u{feff}2".as_bytes(), "1\n2"),
            (b"cut \xe8\xbe", "cut \u{fffd}"),
        ];
        for (bytes, expected) in cases {
            let sources: [Box<dyn Read + Send>; 2] = [Box::new(bytes), Box::new(Trickle(bytes))];
            for source in sources {
                let (mut decoder, mut text) = (Decoder::new(source), Buffer::default());
                while decoder.read_into(&mut text).unwrap() == Flow::More {}
                assert_eq!(String::from_utf8_lossy(text.text()), expected);
            }
        }
    }
}
