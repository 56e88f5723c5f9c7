//! Running the program under test once, and leaving nothing of it behind.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{self, Path},
    process::{Child, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use wait4::Wait4;
use wayout_core::Limits;

use super::{
    Failure, launch,
    meter::{Meter, Usage},
    orphans,
};

/// Debugging prints may come to this many bytes.
const MAX_CHATTER: u64 = 64 << 20;
/// How many bytes of them are kept.
const KEPT: u64 = 800;
const REPORT_LINES: usize = 12;

/// The files that a program opens in place of its standard streams.
#[derive(Clone, Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// The way a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Crash(ExitStatus),
    TimeOut,
    OutOfMemory,
    EndlessOutput,
    Sanitizer,
    /// These two are found later, in the output of a run that went well.
    WrongAnswer,
    UnreadableOutput,
}

pub struct Run {
    /// None if it ended with status 0 within its limits. After an interrupt it means nothing.
    pub symptom: Option<Symptom>,
    pub usage: Usage,
    /// None if the output file was never made.
    pub output: Option<Vec<u8>>,
    /// The end of its standard output, when its answer goes to a file.
    pub chatter: Vec<u8>,
    /// The start and the end of its standard error. A sanitizer's report takes the place of the end.
    pub first_errors: Vec<u8>,
    pub errors: Vec<u8>,
}

pub struct Program<'a> {
    /// What messages call it.
    name: String,
    words: Vec<OsString>,
    pub files: Files,
    pub memory_limit: u64,
    /// They expire when the user interrupts.
    limits: &'a Limits,
}

impl Run {
    /// Whether it has written neither to standard output nor to its output file.
    pub fn is_silent(&self) -> bool {
        self.output.as_ref().is_none_or(Vec::is_empty) && self.chatter.is_empty()
    }
}

impl Files {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

impl<'a> Program<'a> {
    pub fn new(
        name: String,
        words: &[OsString],
        files: Files,
        memory_limit: u64,
        limits: &'a Limits,
    ) -> Result<Self, Failure> {
        let mut words = words.to_vec();
        // It runs in a scratch folder, where relative paths would lead nowhere. A bare program name is for PATH.
        for (index, word) in words.iter_mut().enumerate() {
            let is_path = index > 0 || Path::new(word).components().count() > 1;
            let is_data = files.input.iter().chain(&files.output).any(|name| *word == **name);
            if is_path
                && !is_data
                && let Ok(absolute) = path::absolute(&word)
                && absolute.exists()
            {
                *word = absolute.into();
            }
        }
        launch::check_interpreter(&name, &words, memory_limit)?;
        Ok(Self { name, words, files, memory_limit, limits })
    }

    pub fn run(
        &self,
        input: &[u8],
        time_limit: Duration,
        most_output: u64,
    ) -> Result<Run, Failure> {
        let run = self.run_in_scratch(input, time_limit, most_output).map_err(Failure::scratch)?;
        let run = run.map_err(|error| launch::refused_by_system(&self.words[0], &error))?;
        if matches!(run.symptom, Some(Symptom::Crash(status)) if launch::says_no_start(status))
            && run.is_silent()
            && !run.errors.is_empty()
        {
            return Err(launch::with_its_words(&self.name, &run.errors));
        }
        Ok(run)
    }

    /// The inner error is that the program did not start.
    fn run_in_scratch(
        &self,
        input: &[u8],
        time_limit: Duration,
        most_output: u64,
    ) -> io::Result<io::Result<Run>> {
        // Files never fill up as pipes do, so nothing can block on the program or it on us.
        let scratch = tempfile::tempdir()?;
        let input_path = scratch.path().join(self.files.input.as_deref().unwrap_or(".stdin"));
        let output_path = scratch.path().join(self.files.output.as_deref().unwrap_or(".stdout"));
        fs::write(&input_path, input)?;
        let (chatter, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);

        let mut command = launch::command(&self.words, self.memory_limit);
        command.current_dir(&scratch).stderr(errors.try_clone()?);
        command.stdin(if self.files.input.is_some() {
            Stdio::null()
        } else {
            File::open(&input_path)?.into()
        });
        command.stdout(if self.files.output.is_some() {
            chatter.try_clone()?
        } else {
            File::create(&output_path)?
        });
        let is_endless = || {
            let length = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
            output_path.metadata().is_ok_and(|metadata| metadata.len() > most_output)
                || length(&chatter) + length(&errors) > MAX_CHATTER
        };
        let child = match orphans::in_own_group(&mut command).spawn() {
            Ok(child) => child,
            Err(error) => return Ok(Err(error)),
        };
        let (symptom, usage) = self.supervise(child, time_limit, &is_endless)?;
        let report = sanitizer_report(&read_part(&errors, 0, MAX_CHATTER)?);

        Ok(Ok(Run {
            symptom: report.as_ref().map(|_| Symptom::Sanitizer).or(symptom),
            usage,
            output: File::open(&output_path).and_then(|file| read_part(&file, 0, most_output)).ok(),
            chatter: last_lines(&chatter)?,
            first_errors: read_part(&errors, 0, KEPT)?,
            errors: report.map_or_else(|| last_lines(&errors), Ok)?,
        }))
    }

    /// Waits for the program to end or to pass a limit, and then kills whatever is left of it.
    fn supervise(
        &self,
        mut child: Child,
        time_limit: Duration,
        is_endless: &dyn Fn() -> bool,
    ) -> io::Result<(Option<Symptom>, Usage)> {
        let mut meter = Meter::start(child.id());
        let limit_passed = |peak| match peak {
            _ if is_endless() => Some(Symptom::EndlessOutput),
            peak if peak > self.memory_limit => Some(Symptom::OutOfMemory),
            _ => None,
        };
        let symptom = loop {
            // Right after its start, the process may still show our memory as its own.
            thread::sleep(
                (meter.wall() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
            let peak = meter.sample_peak();
            if let Some(ended) = child.try_wait4()? {
                orphans::kill_group(&child);
                let usage = meter.finish(ended.rusage);
                let crash = (!ended.status.success()).then_some(Symptom::Crash(ended.status));
                return Ok((limit_passed(usage.peak.least).or(crash), usage));
            }
            if self.limits.expired() {
                break None;
            } else if let Some(symptom) = limit_passed(peak) {
                break Some(symptom);
            } else if meter.wall() > time_limit {
                break Some(Symptom::TimeOut);
            }
        };
        orphans::kill_group(&child);
        let _ = child.kill();
        Ok((symptom, meter.finish(child.wait4()?.rusage)))
    }
}

/// Gives every program that is started from now on a stack of so many bytes, as far as that is allowed.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn set_stack(bytes: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Stack);
        limit.current = Some(bytes.min(limit.maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(Resource::Stack, limit);
    }
}

/// The first lines of what a sanitizer of GCC or Clang has said.
fn sanitizer_report(errors: &[u8]) -> Option<Vec<u8>> {
    let opens_a_report = |line: &str| {
        let after_a_place = line
            .split_once(": runtime error: ")
            .is_some_and(|(place, _)| place.ends_with(char::is_numeric));
        after_a_place
            || (line.contains("Sanitizer: ")
                && (line.contains("==ERROR") || line.contains("WARNING: ")))
    };
    let errors = String::from_utf8_lossy(errors);
    let report = errors.split_inclusive('\n').skip_while(|line| !opens_a_report(line));
    let report: String = report.take(REPORT_LINES).collect();
    (!report.is_empty()).then(|| report.into())
}

fn read_part(mut file: &File, start: u64, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The end of a file, from the start of a line where there is one.
fn last_lines(file: &File) -> io::Result<Vec<u8>> {
    let start = file.metadata()?.len().saturating_sub(KEPT);
    let mut tail = read_part(file, start, KEPT)?;
    if start > 0
        && let Some(line_end) = tail.trim_ascii_end().iter().position(|&byte| byte == b'\n')
    {
        tail.drain(..=line_end);
    }
    Ok(tail)
}
