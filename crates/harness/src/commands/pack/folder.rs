//! Filling a folder with all of its files, or with none.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::system::{Failure, files};

/// One file of the folder.
pub struct Entry {
    path: PathBuf,
    bytes: Vec<u8>,
    #[cfg_attr(not(unix), expect(dead_code))]
    is_program: bool,
}

impl Entry {
    pub fn text(path: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> Self {
        Self {
            path: path.into(),
            bytes: content.as_ref().to_vec(),
            is_program: false,
        }
    }

    pub fn program(path: impl Into<PathBuf>, content: impl AsRef<[u8]>) -> Self {
        Self {
            is_program: true,
            ..Self::text(path, content)
        }
    }

    fn write_in(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(&self.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, &self.bytes)?;
        #[cfg(unix)]
        if self.is_program {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(())
    }
}

pub fn refuse_unless_empty(folder: &Path) -> Result<(), Failure> {
    match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(None) => Ok(()),
        Ok(Some(_)) => Err(Failure::Usage(format!(
            "{} is not empty; give a new or empty folder",
            files::name(folder)
        ))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Failure::writing(folder)(error)),
    }
}

/// The files are written to a draft, which vanishes on any failure, and only then moved into place.
pub fn write_all(folder: &Path, entries: &[Entry]) -> Result<(), Failure> {
    refuse_unless_empty(folder)?;
    let write = || {
        fs::create_dir_all(folder)?;
        let draft = tempfile::tempdir_in(folder)?;
        for entry in entries {
            entry.write_in(draft.path())?;
        }
        for written in fs::read_dir(&draft)?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(written.path(), folder.join(written.file_name()))?;
        }
        Ok(())
    };
    write().map_err(Failure::writing(folder))
}
