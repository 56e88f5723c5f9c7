//! Opening, writing and naming files.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, IsTerminal, Read, Write},
    path::Path,
};

use wayout_input::{Input, InputError, printable};

use crate::system::terminal;

const LARGE_FILE: u64 = 4 << 20;

/// A path as it may be shown in a terminal.
pub fn name(path: impl AsRef<Path>) -> String {
    printable(path.as_ref().as_os_str().as_encoded_bytes())
}

/// An open file, or standard input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// The length of a regular file. A pipe or a terminal has none.
    length: Option<u64>,
}

impl Source {
    /// Its text. A large file gets a thread for reading it, if there is one to spare.
    pub fn into_input(self, threads: usize) -> Result<Input<'static>, InputError> {
        match self.length {
            None => Ok(Input::new(&self.name, self.bytes).live()),
            Some(LARGE_FILE..) if threads > 1 => Input::on_two_threads(&self.name, self.bytes),
            Some(_) => Ok(Input::new(&self.name, self.bytes)),
        }
    }

    /// All its bytes, or `None` if they are more than `most`.
    pub fn read_up_to(&mut self, most: usize) -> Result<Option<Vec<u8>>, InputError> {
        let mut bytes = Vec::new();
        let read = self.bytes.by_ref().take(most as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| InputError::io(&self.name, &error))?;
        Ok((bytes.len() <= most).then_some(bytes))
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Source, InputError> {
    if path == "-" {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            terminal::say(format_args!(
                "Waiting for input: type or paste it, then press {end}. --help shows the format."
            ));
        }
        return Ok(Source {
            name: "<stdin>".into(),
            bytes: Box::new(io::stdin()),
            length: stdin_as_file().ok().and_then(|file| length_of(&file)),
        });
    }
    let name = name(path);
    if path.is_dir() {
        return Err(InputError::io(&name, &io::Error::other("it is a folder, not a file")));
    }
    match File::open(path) {
        Ok(file) => Ok(Source { name, length: length_of(&file), bytes: Box::new(file) }),
        Err(error) => Err(InputError::io(&name, &error)),
    }
}

/// Writes a file so that it is either whole or as it was.
pub fn write_whole(path: &Path, content: &dyn Display) -> io::Result<()> {
    let write = |file: &File| {
        let mut file = BufWriter::new(file);
        write!(file, "{content}")?;
        file.flush()
    };
    // A link keeps pointing where it did, and a device or a pipe is written to, not replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return write(&File::create(&path)?);
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    write(draft.as_file())?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.persist(&path)?;
    Ok(())
}

fn length_of(file: &File) -> Option<u64> {
    let metadata = file.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

fn stdin_as_file() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    copy.map(File::from)
}
