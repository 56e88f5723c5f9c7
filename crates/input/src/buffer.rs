//! The text in hand.

/// One read takes up to this much, which stays in the cache.
const CHUNK: usize = 1 << 18;

/// Text, and room behind it to read into.
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { bytes: vec![0; CHUNK], length: 0 }
    }
}

impl Buffer {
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
        if self.bytes.len() < self.length + CHUNK / 2 {
            self.bytes.resize(self.length + CHUNK, 0);
        }
        &mut self.bytes[self.length..]
    }

    /// Takes the first `count` bytes of the room for text.
    pub fn keep(&mut self, count: usize) {
        self.length += count;
    }

    /// Lets `append` push more text.
    pub fn append_with<T>(&mut self, append: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.bytes.truncate(self.length);
        let result = append(&mut self.bytes);
        self.length = self.bytes.len();
        result
    }
}
