//! Running the program under test once, and leaving nothing of it behind.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{self, Path},
    process::{Child, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use super::orphans;

/// No answer to a judge's input comes near this.
const MAX_OUTPUT: u64 = 4 << 20;
/// Debugging prints are allowed more.
const MAX_ERRORS: u64 = 64 << 20;
const ERRORS_KEPT: u64 = 800;

/// How a run ended.
pub enum Ending {
    /// Status 0, with this output; none if the output file was never made.
    Finished(Option<Vec<u8>>),
    Crashed {
        status: ExitStatus,
        last_errors: Vec<u8>,
    },
    TimedOut,
    EndlessOutput,
    Interrupted,
}

pub struct Program<'a> {
    words: Vec<OsString>,
    /// With this, the program reads `STEM.in` and writes `STEM.out` in a scratch folder.
    stem: Option<&'a str>,
    interrupted: &'a AtomicBool,
}

impl<'a> Program<'a> {
    pub fn new(words: &[OsString], stem: Option<&'a str>, interrupted: &'a AtomicBool) -> Self {
        // In a scratch folder, relative paths would lead nowhere. A bare program name is for PATH.
        let anchored = |(index, word): (usize, &OsString)| {
            let is_path = index > 0 || Path::new(word).components().count() > 1;
            let is_data = stem.is_some_and(|stem| {
                [".in", ".out"].iter().any(|end| *word == *format!("{stem}{end}"))
            });
            let absolute = path::absolute(word)
                .ok()
                .filter(|path| stem.is_some() && is_path && !is_data && path.exists());
            absolute.map_or_else(|| word.clone(), Into::into)
        };
        Self { words: words.iter().enumerate().map(anchored).collect(), stem, interrupted }
    }

    pub fn name(&self) -> &OsStr {
        &self.words[0]
    }

    pub fn run(&self, input: &str, time_limit: Duration) -> io::Result<Ending> {
        // Files never fill up as pipes do, so nothing can block on the program or it on us.
        let scratch = tempfile::tempdir()?;
        let file =
            |ending| scratch.path().join(format!("{}.{ending}", self.stem.unwrap_or("case")));
        let (input_path, output_path) = (file("in"), file("out"));
        fs::write(&input_path, input)?;
        let mut errors = tempfile::tempfile()?;

        let mut command = Command::new(self.name());
        command.args(&self.words[1..]).stderr(errors.try_clone()?);
        if self.stem.is_some() {
            command.current_dir(&scratch).stdin(Stdio::null()).stdout(errors.try_clone()?);
        } else {
            command.stdin(File::open(&input_path)?).stdout(File::create(&output_path)?);
        }
        let mut running = Running(orphans::in_own_group(&mut command).spawn()?);

        let started = Instant::now();
        let status = loop {
            let status = running.0.try_wait()?;
            let written = output_path.metadata().map_or(0, |metadata| metadata.len());
            if self.interrupted.load(Relaxed) {
                return Ok(Ending::Interrupted);
            } else if written > MAX_OUTPUT || errors.metadata()?.len() > MAX_ERRORS {
                return Ok(Ending::EndlessOutput);
            } else if let Some(status) = status {
                break status;
            } else if started.elapsed() > time_limit {
                return Ok(Ending::TimedOut);
            }
            thread::sleep(
                (started.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
            );
        };
        drop(running);
        if status.success() {
            return Ok(Ending::Finished(fs::read(&output_path).ok()));
        }
        let mut last_errors = Vec::new();
        errors.seek(SeekFrom::Start(errors.metadata()?.len().saturating_sub(ERRORS_KEPT)))?;
        errors.take(ERRORS_KEPT).read_to_end(&mut last_errors)?;
        Ok(Ending::Crashed { status, last_errors })
    }
}

/// Kills the program and whatever it started, however the run ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        orphans::kill_group(&self.0);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
