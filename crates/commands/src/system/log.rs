//! What a program prints besides its answer. There may be any amount of it, and only its two ends are kept.
//!
//! The stream goes to a file and not to a pipe, so that the program never waits for us.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

/// How many bytes are kept of each end. A sanitizer's report fits in that.
const KEPT: u64 = 32 << 10;
/// A file that has grown past this is emptied, so that the disk does not fill up.
const MOST_ON_DISK: u64 = 16 << 20;
/// A summary has at most this many lines of each end.
const LINES_SHOWN: usize = 12;

/// The beginning and the end of a stream.
#[derive(Default)]
pub struct Log {
    beginning: Vec<u8>,
    /// The last bytes after the beginning. There are none if the beginning is the whole stream.
    end: Vec<u8>,
}

impl Log {
    pub fn is_empty(&self) -> bool {
        self.beginning.is_empty()
    }

    /// All the text that was kept.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&[&*self.beginning, &self.end].concat()).into()
    }

    /// The first and the last few lines, with `...` in place of the others.
    pub fn summary(&self) -> String {
        let text = self.text();
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        if lines.len() <= 2 * LINES_SHOWN {
            return text;
        }
        [&lines[..LINES_SHOWN], &["...\n"], &lines[lines.len() - LINES_SHOWN..]].concat().concat()
    }

    fn add(&mut self, bytes: &[u8]) {
        let room = (KEPT as usize - self.beginning.len()).min(bytes.len());
        self.beginning.extend(&bytes[..room]);
        self.end.extend(&bytes[room..]);
        self.end.drain(..self.end.len().saturating_sub(KEPT as usize));
    }
}

/// The file that a running program's stream goes to.
pub struct LogFile {
    file: File,
    log: Log,
}

impl LogFile {
    /// Creates the file, and returns it with the handle for the program to write to.
    pub fn create(path: &Path) -> io::Result<(Self, File)> {
        let file = create_for_reading_back(path)?;
        // A handle that appends goes on at the start when the file is emptied.
        Ok((Self { file, log: Log::default() }, File::options().append(true).open(path)?))
    }

    /// Moves the file's two ends into memory and empties it, if it has grown large.
    pub fn trim(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > MOST_ON_DISK {
            self.take_ends()?;
            self.file.set_len(0)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Log> {
        self.take_ends()?;
        Ok(self.log)
    }

    fn take_ends(&mut self) -> io::Result<()> {
        self.log.add(&read_part(&self.file, 0, KEPT)?);
        let end = self.file.metadata()?.len().saturating_sub(KEPT).max(KEPT);
        self.log.add(&read_part(&self.file, end, KEPT)?);
        Ok(())
    }
}

/// Creates a file with a handle that can read it, whatever a program later does to its name.
pub fn create_for_reading_back(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(true).open(path)
}

pub fn read_part(mut file: &File, start: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
