//! Bytes as people save them, turned into plain text with `\n` line ends as they stream in.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::buffer::Buffer;

const CTRL_Z: u8 = 0x1a;
/// A non-breaking space in Latin-1 and Windows-1252.
const LEGACY_SPACE: u8 = 0xa0;

/// What a call to [`Decoder::read_into`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    End,
    /// A NUL byte is next, and no text file has one.
    Binary,
}

pub struct Decoder<'a> {
    source: DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>,
    /// Bytes that await the rest of their character.
    unfinished: Vec<u8>,
    /// CRs read and not yet written: before an LF they are one line end, otherwise one each.
    returns: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, unfinished: Vec::new(), returns: 0 }
    }

    /// Reads once, and adds the text that came of it to `buffer`. A clean file is not copied again.
    pub fn read_into(&mut self, buffer: &mut Buffer) -> io::Result<Flow> {
        let room = buffer.room();
        let arrived = match self.source.read(room) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(Flow::More),
            result => &room[..result?],
        };
        let length = arrived.len();
        let flow = if length == 0 { Flow::End } else { Flow::More };
        if self.returns == 0 && self.unfinished.is_empty() && plain_prefix(arrived) == length {
            buffer.keep(length);
            return Ok(flow);
        }
        let raw = [&std::mem::take(&mut self.unfinished), arrived].concat();
        Ok(buffer.append_with(|text| self.append_tidied(&raw, flow, text)))
    }

    fn append_tidied(&mut self, mut rest: &[u8], flow: Flow, text: &mut Vec<u8>) -> Flow {
        while let Some(&byte) = rest.first() {
            match byte {
                b'\r' => self.returns += 1,
                b'\n' => self.returns = 0,
                _ => text.resize(text.len() + std::mem::take(&mut self.returns), b'\n'),
            }
            let taken = match byte {
                0 => return Flow::Binary,
                b'\r' => 1,
                CTRL_Z => {
                    text.push(b'\n');
                    1
                }
                0x80.. => match append_character(rest, flow == Flow::More, text) {
                    Some(length) => length,
                    None => break,
                },
                _ => {
                    let length = plain_prefix(rest);
                    text.extend_from_slice(&rest[..length]);
                    length
                }
            };
            rest = &rest[taken..];
        }
        self.unfinished = rest.to_vec();
        if flow == Flow::End {
            text.resize(text.len() + std::mem::take(&mut self.returns), b'\n');
        }
        flow
    }
}

/// How many bytes at the start need no change. Whole blocks are tested without branching, which
/// the compiler turns into vector instructions.
fn plain_prefix(bytes: &[u8]) -> usize {
    let is_plain = |&byte: &u8| (byte.cast_signed() > 0) & (byte != b'\r') & (byte != CTRL_Z);
    let blocks = bytes.as_chunks::<64>().0.iter();
    let start =
        64 * blocks.take_while(|block| block.iter().fold(true, |all, b| all & is_plain(b))).count();
    start + bytes[start..].iter().take_while(|byte| is_plain(byte)).count()
}

/// Appends the non-ASCII character that `bytes` start with, as ASCII if it only looks different,
/// and returns its length; or `None` if the rest of it may be still to come.
fn append_character(bytes: &[u8], more_to_come: bool, text: &mut Vec<u8>) -> Option<usize> {
    let head = &bytes[..bytes.len().min(4)];
    let Some(character) = head.utf8_chunks().next()?.valid().chars().next() else {
        if more_to_come && str::from_utf8(head).is_err_and(|error| error.error_len().is_none()) {
            return None;
        }
        // Another encoding, which is harmless in a title and refused anywhere else.
        text.push(if bytes[0] == LEGACY_SPACE { b' ' } else { bytes[0] });
        return Some(1);
    };
    match character {
        '\u{85}' | '\u{2028}' | '\u{2029}' => text.push(b'\n'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
        // The full-width forms of East Asian keyboards.
        '\u{ff01}'..='\u{ff5e}' => text.push((u32::from(character) - 0xfee0) as u8),
        _ if character.is_whitespace() => text.push(b' '),
        _ => text.extend_from_slice(&bytes[..character.len_utf8()]),
    }
    Some(character.len_utf8())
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
            (b"\xef\xbb\xbf1\xc2\xa02\xa03\x1a", "1 2 3\n"),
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
