//! Filling a folder or a zip with all of its files, or with none.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use rawzip::{CompressionMethod, ZipArchiveWriter, time::UtcDateTime};

use crate::system::{Failure, files};

/// One file of the folder.
pub struct Entry {
    path: String,
    bytes: Vec<u8>,
    is_program: bool,
}

impl Entry {
    pub fn text(path: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        Self { path: path.into(), bytes: content.as_ref().to_vec(), is_program: false }
    }

    pub fn program(path: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        Self { is_program: true, ..Self::text(path, content) }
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

/// Refuses a folder that has anything in it, but for the draft of a `pack` that was killed, which it removes.
pub fn make_ready(folder: &Path) -> Result<(), Failure> {
    let entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(Failure::writing(folder))?,
    };
    if !entries.iter().all(|entry| entry.file_name().to_string_lossy().starts_with(files::DRAFT)) {
        let name = files::name(folder);
        return Err(Failure::Usage(format!("{name} is not empty; give a new or empty folder")));
    }
    entries
        .iter()
        .try_for_each(|draft| fs::remove_dir_all(draft.path()))
        .map_err(Failure::writing(folder))
}

/// The files are written to a draft, which vanishes on any failure, and only then moved into place.
pub fn write_all(folder: &Path, entries: &[Entry]) -> Result<(), Failure> {
    make_ready(folder)?;
    let write = || {
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().prefix(files::DRAFT).tempdir_in(folder)?;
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

pub fn write_zip(path: &Path, entries: &[Entry]) -> Result<(), Failure> {
    const QUICK_LEVEL: u8 = 2;
    // The first day of 2000. With today's date, a seed would not always give the same bytes.
    const DATE: i64 = 946_684_800;
    let zip = || {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for entry in entries {
            let file =
                archive.new_file(&*entry.path).compression_method(CompressionMethod::DEFLATE);
            let mode = if entry.is_program { 0o100_755 } else { 0o100_644 };
            let file = file.unix_permissions(mode).last_modified(UtcDateTime::from_unix(DATE));
            let (mut file, config) = file.start()?;
            file.write_all(&miniz_oxide::deflate::compress_to_vec(&entry.bytes, QUICK_LEVEL))?;
            // The archive also wants the length and the checksum of the bytes as they were.
            let mut checksum = config.wrap(io::sink());
            checksum.write_all(&entry.bytes)?;
            file.finish(checksum.finish()?.1)?;
        }
        archive.finish()
    };
    files::create(path, zip().map_err(io::Error::other).map_err(Failure::writing(path))?)
}
