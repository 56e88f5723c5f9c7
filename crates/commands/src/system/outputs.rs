//! The one rule for writing files, which every command follows.
//!
//! A file that has content is replaced only if an output flag named that very file, or if its content shows that it
//! is our own earlier output of the same kind. An input is never replaced. A command claims each file before its work
//! starts, and only a claimed [`OutputFile`] can be written.
//!
//! Files are told apart by what the system says of them, so no spelling of a path gets round the rule.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{self, Component, Path, PathBuf},
};

use same_file::Handle;

use super::{
    Failure,
    files::{self, name},
};

/// The name of a file or folder that is still being written begins with this. The name is not hidden, as a command that
/// is killed leaves the draft behind.
const DRAFT: &str = "wayout-unfinished-";

/// What allows a command to replace a file that has content.
#[derive(Clone, Copy)]
pub enum Permission<'a> {
    /// An output flag named this very file.
    Named,
    /// The file is replaced only if `is_ours` recognises it. Otherwise the refusal gives the `advice`.
    IfOurs {
        is_ours: &'a dyn Fn(&Path) -> bool,
        advice: &'a str,
    },
    Never {
        advice: &'a str,
    },
}

/// A file that may be written.
pub struct OutputFile {
    /// The path as the user spelt it.
    pub path: PathBuf,
    resolved: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Regular,
    /// A device or a pipe, which is written to and not replaced.
    Device,
    /// The file that our own standard output or standard error goes to.
    Stdout,
    Stderr,
}

impl OutputFile {
    /// Claims the file at `path`, or refuses it by name. Among the command's `inputs`, `-` is standard input.
    pub fn claim(
        path: &Path,
        permission: Permission<'_>,
        inputs: &[&Path],
    ) -> Result<Self, Failure> {
        let claimed = |kind, resolved| Ok(Self { path: path.to_owned(), resolved, kind });
        let refuse = |cause: &str| Err(Failure::Usage(format!("{} {cause}", name(path))));
        // A name such as `/dev/stdout` may lead to a pipe, which has no path to resolve.
        if path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return claimed(Kind::Device, path.to_owned());
        }
        let resolved = resolve(path).map_err(Failure::writing(path))?;
        let Ok(metadata) = resolved.metadata() else {
            return claimed(Kind::Regular, resolved);
        };
        if metadata.is_dir() {
            return refuse("is a folder, and not a file to write");
        }
        let handle = handle_of(&resolved);
        if handle.is_some() && inputs.iter().any(|input| handle_of(input) == handle) {
            return refuse("is an input of this command, and is not written over");
        }
        for (stream, kind) in [(Handle::stdout(), Kind::Stdout), (Handle::stderr(), Kind::Stderr)] {
            if handle.is_some() && stream.ok() == handle {
                return claimed(kind, resolved);
            }
        }
        match permission {
            _ if metadata.len() == 0 => claimed(Kind::Regular, resolved),
            Permission::Named => claimed(Kind::Regular, resolved),
            Permission::IfOurs { is_ours, .. } if is_ours(&resolved) => {
                claimed(Kind::Regular, resolved)
            }
            Permission::IfOurs { advice, .. } | Permission::Never { advice } => {
                refuse(&format!("has other content, and is not written over; {advice}"))
            }
        }
    }

    pub fn stdout() -> Self {
        Self { path: "standard output".into(), resolved: PathBuf::new(), kind: Kind::Stdout }
    }

    pub fn stderr() -> Self {
        Self { path: "standard error".into(), resolved: PathBuf::new(), kind: Kind::Stderr }
    }

    /// Whether the file keeps what is written to it under its name, as a device or a stream does not.
    pub fn is_regular(&self) -> bool {
        self.kind == Kind::Regular
    }

    /// Whether this and `other` are one file, here or on a disk that ignores letter case.
    pub fn may_be_same_as(&self, other: &Self) -> bool {
        self.resolved.as_os_str().eq_ignore_ascii_case(&other.resolved)
    }

    /// Writes the file, so that it is either whole or as it was. A link to it keeps pointing to it.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Failure> {
        let content = content.as_ref();
        match self.kind {
            Kind::Regular => self.replace(content),
            Kind::Device => fs::write(&self.resolved, content),
            Kind::Stdout => io::stdout().write_all(content).and_then(|()| io::stdout().flush()),
            Kind::Stderr => io::stderr().write_all(content),
        }
        .map_err(Failure::writing(&self.path))
    }

    fn replace(&self, content: &[u8]) -> io::Result<()> {
        let folder = self.resolved.parent().unwrap_or(&self.resolved);
        let draft =
            tempfile::Builder::new().prefix(DRAFT).make_in(folder, |it| File::create_new(it))?;
        draft.as_file().write_all(content)?;
        if let Ok(existing) = self.resolved.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(draft.persist(&self.resolved).map(drop)?)
    }
}

/// A folder that is new or empty, and may be filled.
pub struct OutputFolder {
    path: PathBuf,
}

impl OutputFolder {
    /// Refuses a folder that has anything in it, but for the draft of a command that was killed, which it removes.
    pub fn claim(path: &Path) -> Result<Self, Failure> {
        let resolved = resolve(path).map_err(Failure::writing(path))?;
        let entries =
            match fs::read_dir(&resolved).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
                entries => entries.map_err(Failure::writing(path))?,
            };
        let is_draft =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(DRAFT);
        if let Some(entry) = entries.iter().find(|entry| !is_draft(entry)) {
            return Err(Failure::Usage(format!(
                "{} is not empty, as it has {}; give a new or empty folder",
                name(path),
                name(entry.file_name())
            )));
        }
        for draft in entries {
            fs::remove_dir_all(draft.path()).map_err(Failure::writing(path))?;
        }
        Ok(Self { path: path.to_owned() })
    }

    /// Has `fill` write into a draft, which vanishes on any failure, and only then moves its files into place.
    pub fn write(&self, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Failure> {
        // Files may have appeared in the folder while the command worked.
        Self::claim(&self.path)?;
        let write = || {
            let folder = resolve(&self.path)?;
            fs::create_dir_all(&folder)?;
            let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(&folder)?;
            fill(draft.path())?;
            for written in fs::read_dir(&draft)?.collect::<io::Result<Vec<_>>>()? {
                fs::rename(written.path(), folder.join(written.file_name()))?;
            }
            Ok(())
        };
        write().map_err(Failure::writing(&self.path))
    }
}

/// Where `path` leads once its missing folders are made, with no link or `..` left in it.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in path::absolute(path)?.components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
        if matches!(component, Component::Normal(_))
            && let Ok(real) = resolved.canonicalize()
        {
            resolved = real;
        }
    }
    Ok(resolved)
}

/// What identifies a regular file under all its names. A pipe is not opened, as that could block.
fn handle_of(path: &Path) -> Option<Handle> {
    if path == files::STANDARD_INPUT {
        Handle::stdin().ok()
    } else if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}
