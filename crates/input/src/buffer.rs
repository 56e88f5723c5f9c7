//! The text in hand.

use std::ops::Range;

/// One read takes up to this much, which stays in the cache.
const CHUNK: usize = 1 << 18;
/// The room that is left in front of a chunk, for the end of the one before.
const FRONT_ROOM: usize = 1 << 16;

/// Text with room behind it, and perhaps in front.
pub struct Buffer {
    bytes: Vec<u8>,
    text: Range<usize>,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { bytes: vec![0; CHUNK], text: 0..0 }
    }
}

impl Buffer {
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.bytes[self.text.clone()]
    }

    /// Drops the first `count` bytes.
    pub fn discard(&mut self, count: usize) {
        self.text.start += count;
    }

    /// Moves the text to the very front.
    pub fn compact(&mut self) {
        if self.text.start > 0 {
            self.bytes.copy_within(self.text.clone(), 0);
            self.text = 0..self.text.len();
        }
    }

    /// Drops all the text, and leaves room in front of what comes next.
    pub fn restart(&mut self) {
        self.text = FRONT_ROOM..FRONT_ROOM;
    }

    /// Room to read into, behind the text.
    pub fn room(&mut self) -> &mut [u8] {
        if self.bytes.len() < self.text.end + CHUNK / 2 {
            self.bytes.resize(self.text.end + CHUNK, 0);
        }
        &mut self.bytes[self.text.end..]
    }

    /// Takes the first `count` bytes of the room for text.
    pub fn keep(&mut self, count: usize) {
        self.text.end += count;
    }

    /// Lets `append` push more text.
    pub fn append_with<T>(&mut self, append: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.bytes.truncate(self.text.end);
        let result = append(&mut self.bytes);
        self.text.end = self.bytes.len();
        result
    }

    /// Adds the text of `next`, and leaves rubbish there. Mostly only the unfinished line is copied.
    pub fn join(&mut self, next: &mut Self) {
        if let Some(start) = next.text.start.checked_sub(self.text.len()) {
            next.bytes[start..next.text.start].copy_from_slice(self.text());
            next.text.start = start;
            std::mem::swap(self, next);
        } else {
            self.compact();
            self.append_with(|bytes| bytes.extend_from_slice(next.text()));
        }
    }
}
