//! Opening, writing and naming files.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use wayout_input::{Input, InputError, printable};

use crate::system::{Failure, terminal};

/// A path as it may be shown in a terminal.
pub fn name(path: impl AsRef<Path>) -> String {
    printable(path.as_ref().as_os_str().as_encoded_bytes())
}

/// An open file, or standard input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// Whether it is a pipe or a terminal, whose writer may be waiting for an answer.
    is_live: bool,
}

impl Source {
    pub fn into_input(self) -> Input<'static> {
        let input = Input::new(&self.name, self.bytes);
        if self.is_live { input.live() } else { input }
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
            is_live: !stdin_as_file().is_ok_and(|file| is_regular(&file)),
        });
    }
    let name = name(path);
    if path.is_dir() {
        return Err(InputError::io(&name, &io::Error::other("it is a folder, not a file")));
    }
    match File::open(path) {
        Ok(file) => Ok(Source { name, is_live: !is_regular(&file), bytes: Box::new(file) }),
        Err(error) => Err(InputError::io(&name, &error)),
    }
}

/// The `.in` files of a folder, in order.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let name = name(folder);
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| InputError::io(&name, &error))?;
    let is_input =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"));
    let paths = entries.iter().map(fs::DirEntry::path).filter(is_input).sorted().collect_vec();
    if paths.is_empty() {
        return Err(Failure::Usage(format!("{name} has no .in file")));
    }
    Ok(paths)
}

/// Adds to `text` the lines of `input` as a reader sees them, each with an LF after it.
pub fn copy_lines(input: &mut Input<'_>, text: &mut Vec<u8>) -> Result<(), InputError> {
    while input.next_line()? {
        text.extend_from_slice(input.line());
        text.push(b'\n');
    }
    Ok(())
}

/// Writes a file so that it is either whole or as it was.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    // A link keeps pointing where it did, and a device or a pipe is written to, not replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(&path, content);
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file().write_all(content)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.persist(&path)?;
    Ok(())
}

fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

fn stdin_as_file() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    copy.map(File::from)
}
