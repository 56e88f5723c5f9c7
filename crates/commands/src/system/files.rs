//! Opening, writing and naming files.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use tempfile::NamedTempFile;
use wayout_input::{Input, InputError, printable};

use crate::system::{Failure, terminal};

/// The name of a file or folder that is still being written begins with this. It is not hidden, as a
/// command that is killed leaves it behind.
pub const DRAFT: &str = "wayout-unfinished-";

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

/// What a folder holds, in order. Hidden files, and the folder that macOS adds to a zip, are left out.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| InputError::io(&name(folder), &error))?;
    entries.retain(|entry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != "__MACOSX"
    });
    Ok(entries.iter().map(fs::DirEntry::path).sorted().collect())
}

/// The files of a folder that have one of these `endings`, in order. There is at least one.
pub fn list(folder: &Path, endings: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = entries(folder)?;
    paths.retain(|path| ends_in(path, endings));
    if paths.is_empty() {
        return Err(Failure::Usage(format!("{} has no .{} file", name(folder), endings[0])));
    }
    Ok(paths)
}

pub fn read(path: &Path) -> Result<Vec<u8>, InputError> {
    fs::read(path).map_err(|error| InputError::io(&name(path), &error))
}

pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|end| endings.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

/// Refuses an `output` that is one of the command's own `inputs`, under whatever name.
pub fn refuse_overwriting(output: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let real =
        |path: &Path| if path == "-" { Path::new("/dev/stdin") } else { path }.canonicalize().ok();
    if output.is_file() && inputs.iter().any(|input| real(input) == output.canonicalize().ok()) {
        let message =
            format!("{} is an input of this command, and is not written over", name(output));
        return Err(Failure::Usage(message));
    }
    Ok(())
}

/// Writes a file that the user has named, so that it is either whole or as it was.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    // A link keeps pointing where it did, and a device or a pipe is written to, not replaced.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || match real.metadata() {
        Ok(existing) if !existing.is_file() => fs::write(&real, content),
        existing => {
            let draft = draft_of(&real, content.as_ref())?;
            if let Ok(existing) = existing {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            Ok(draft.persist(&real).map(drop)?)
        }
    };
    write().map_err(Failure::writing(path))
}

/// Writes a whole file where there is none.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    let write = || Ok(draft_of(path, content.as_ref())?.persist_noclobber(path).map(drop)?);
    write().map_err(Failure::writing(path))
}

fn draft_of(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft =
        tempfile::Builder::new().prefix(DRAFT).make_in(folder, |it| File::create_new(it))?;
    draft.as_file().write_all(content)?;
    Ok(draft)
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
