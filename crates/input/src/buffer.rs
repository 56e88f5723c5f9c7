//! The text that has been read and not yet used, in one buffer that is read into directly.

/// The most text that is held at once: one line, or the lines that a reader looks ahead over.
pub const MAX_HELD: usize = 64 << 20;
/// One read takes up to this many bytes, which stay in the cache.
const CHUNK: usize = 1 << 18;
/// The first read takes fewer bytes, so that a tiny text does not pay for clearing a whole chunk.
const FIRST_CHUNK: usize = 1 << 12;

/// Text, and room behind it to read into.
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
    chunk: usize,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { bytes: Vec::new(), length: 0, chunk: FIRST_CHUNK }
    }
}

impl Buffer {
    /// A buffer whose first read takes all that a pipe holds.
    pub fn for_full_reads() -> Self {
        Self { chunk: CHUNK, ..Self::default() }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Drops the first `count` bytes.
    pub fn discard(&mut self, count: usize) {
        if count > 0 {
            self.bytes.copy_within(count..self.length, 0);
            self.length -= count;
        }
    }

    pub fn room(&mut self) -> &mut [u8] {
        if self.bytes.len() < self.length + self.chunk / 2 {
            self.bytes.resize(self.length + self.chunk, 0);
        }
        &mut self.bytes[self.length..]
    }

    /// Takes the first `count` bytes of the room for text.
    pub fn keep(&mut self, count: usize) {
        self.length += count;
        self.chunk = self.chunk.max(8 * count).min(CHUNK);
    }

    pub fn append(&mut self, text: &[u8]) {
        self.bytes.truncate(self.length);
        self.bytes.extend_from_slice(text);
        self.keep(text.len());
    }
}
