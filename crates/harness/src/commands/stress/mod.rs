//! `stress`: look for an input that breaks a program, shrink it, and show it.

mod orphans;
mod program;
mod shrink;
mod trial;

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

use clap::{Args, value_parser};
use itertools::Itertools;
use rayon::prelude::*;
use wayout_core::{Limits, Random, Size};

use self::{
    program::Program,
    trial::{Finding, Symptom, Trial},
};
use super::{
    Failure,
    options::{Seed, Threads, seconds},
    write_whole,
};
use crate::{
    Problem, Ties,
    input::printable,
    terminal::{self, counted, print},
};

/// The most cases in one input, where the judge has several.
const MAX_CASES: usize = 8;
/// How long shrinking may take, and the search for something better than a time-out.
const PATIENCE: Duration = Duration::from_secs(10);
/// The status that shells give to Ctrl-C.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 no failure found, 1 found, 2 bad usage or COMMAND cannot start, 130 interrupted."
)]
pub struct Stress {
    #[command(flatten)]
    seed: Seed,
    /// How many inputs to try
    #[arg(long, value_name = "K", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Keep the failing input in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program reads STEM.in and writes STEM.out, as USACO's do
    #[arg(long, value_name = "STEM", value_parser = stem)]
    files: Option<String>,
    /// Which shortest answers are right [default: as the judge has it]
    #[arg(long)]
    ties: Option<Ties>,
    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments. It is run directly, with no shell
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn stem(text: &str) -> Result<String, &'static str> {
    let is_bare = Path::new(text).file_name().is_some_and(|name| name == text);
    is_bare.then(|| text.to_owned()).ok_or("give a bare name, such as maze1")
}

impl Stress {
    pub(super) fn run<P: Problem>(&self) -> Result<u8, Failure> {
        let seed = self.seed.choose();
        let interrupted = terminal::catch_interrupts();
        let reaper = orphans::Reaper::new(&interrupted);
        let until_interrupted = Limits::default().with_cancel(Arc::clone(&interrupted));
        let trial = Trial {
            problem: P::default(),
            program: Program::new(&self.command, self.files.as_deref(), &interrupted),
            ties: self.ties.unwrap_or(P::JUDGE.ties),
            saw_other_tie: OnceLock::new(),
        };
        let hunt = || {
            let finding = self.search(&trial, seed, &until_interrupted)?;
            let budget = until_interrupted.clone().with_time(PATIENCE);
            finding
                .map(|finding| shrink::shrink(&trial, finding, self.time_limit, &budget))
                .transpose()
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.count()).build();
        let finding = pool.map_err(io::Error::other).and_then(|pool| pool.install(hunt));
        drop(reaper);
        terminal::end_status();
        let action = format!("run {}", trial.program.name().display());
        let finding = finding.map_err(|error| Failure::Io { action, error })?;

        if trial.saw_other_tie.get().is_some() {
            terminal::say(
                "note: some accepted answers are shortest but not first in order; --ties first would reject them",
            );
        }
        match finding {
            Some(finding) => {
                let saved =
                    self.save.as_ref().map(|path| write_whole(path, P::JUDGE.file(&finding.mazes)));
                print(describe(&trial, &finding));
                print(format_args!("\nTo repeat this run:\n  {}\n", self.repeat_command(seed)));
                saved.transpose()?;
                Ok(1)
            }
            None if until_interrupted.expired() => {
                terminal::say("interrupted; no failure was found so far");
                Ok(INTERRUPTED)
            }
            None => {
                print(format_args!(
                    "No failure in {} (seed {seed}).\n",
                    counted(self.count as usize, "input")
                ));
                Ok(0)
            }
        }
    }

    /// The first failing input, whatever the number of threads.
    fn search<P: Problem>(
        &self,
        trial: &Trial<'_, P>,
        seed: u64,
        limits: &Limits,
    ) -> io::Result<Option<Finding<P>>> {
        let sizes = P::JUDGE.sizes();
        let (mut limits, mut time_limit, mut timed_out) = (limits.clone(), self.time_limit, None);
        for group in &(0..self.count).chunks(4 * rayon::current_num_threads()) {
            let group = group.collect_vec();
            terminal::show_status(format_args!("{} of {} inputs tried", group[0], self.count));
            let results: Vec<_> = (group.into_par_iter().with_max_len(1))
                .filter(|_| !limits.expired())
                .map(|round| self.input::<P>(seed, round, &sizes))
                .filter(|mazes| !mazes.is_empty())
                .map(|mazes| trial.run(mazes, time_limit))
                .collect();
            for finding in results.into_iter().filter_map(Result::transpose) {
                let finding = finding?;
                if finding.symptom != Symptom::TimeOut {
                    return Ok(Some(finding));
                }
                // A wrong answer teaches more, so go on looking for one, but impatiently.
                if timed_out.is_none() {
                    timed_out = Some(finding);
                    limits = limits.with_time(PATIENCE.min(time_limit.saturating_mul(5)));
                    time_limit = (time_limit / 8).max(time_limit.min(Duration::from_millis(100)));
                }
            }
            if limits.expired() {
                break;
            }
        }
        Ok(timed_out)
    }

    /// The input of one round. Sizes grow over the first three quarters of the run, slowly at first.
    fn input<P: Problem>(&self, seed: u64, round: u32, sizes: &[Size]) -> Vec<P::Maze> {
        let mut random = Random::new(seed, round.into());
        let (done, ramp) = (u128::from(round) + 1, (u128::from(self.count) * 3 / 4).max(1));
        // Where there are few sizes, cubing would spend the run on the trivial ones.
        let power = if sizes.len() > 100 { 3 } else { 1 };
        let open =
            (sizes.len() as u128 * done.min(ramp).pow(power)).div_ceil(ramp.pow(power)) as usize;
        let is_single = !P::JUDGE.many_cases || (round as usize) < P::FAMILIES.len();
        let cases = if is_single { 1 } else { 1 + random.below(MAX_CASES) };
        let families = P::FAMILIES.iter().cycle().skip(round as usize % P::FAMILIES.len());
        let mazes = families
            .take(cases + P::FAMILIES.len())
            .filter_map(|family| family.generate::<P>(&mut random, &sizes[..open]));
        mazes.take(cases).collect()
    }

    /// This command line as a shell takes it, with the seed made explicit.
    fn repeat_command(&self, seed: u64) -> String {
        let mut words =
            std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect_vec();
        if !self.seed.was_given() {
            words.splice(2..2, ["--seed".to_owned(), seed.to_string()]);
        }
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

/// The failure, the input, both answers and a picture.
fn describe<P: Problem>(trial: &Trial<'_, P>, finding: &Finding<P>) -> String {
    let claims = finding.mazes.iter().map(|maze| trial.expected(maze)).collect_vec();
    let mut expected = String::new();
    claims
        .iter()
        .zip(1..)
        .for_each(|(claim, case)| P::JUDGE.write_answer(&mut expected, case, claim));
    let mut sections = vec![
        format!("Found a failure. {}\n", finding.reason),
        format!("Input:\n{}", P::JUDGE.file(&finding.mazes)),
        format!("Expected:\n{}", excerpt(expected.as_bytes())),
    ];
    match finding.symptom {
        Symptom::WrongAnswer | Symptom::UnreadableOutput => {
            sections.push(format!("Your output:\n{}", excerpt(&finding.printed)));
        }
        Symptom::Crash(_) => {
            sections.push(format!("The end of its standard error:\n{}", excerpt(&finding.printed)));
        }
        Symptom::TimeOut | Symptom::EndlessOutput => {}
    }
    let (index, claim, whose) = match &finding.wrong_claim {
        Some((index, claim)) if claim.answer().is_some() => (*index, claim, "Your answer"),
        Some((index, _)) => (*index, &claims[*index], "The expected answer"),
        None => (claims.len() - 1, &claims[claims.len() - 1], "The expected answer"),
    };
    if let Some(mut picture) = trial.problem.draw(&finding.mazes[index], claim.answer()) {
        picture.set_heading(format!("{whose} to case {}:", index + 1));
        sections.push(picture.to_text(terminal::width(), terminal::wants_colour()));
    }
    sections.join("\n")
}

/// The start of what a program printed, safe for a terminal.
fn excerpt(printed: &[u8]) -> String {
    const MAX_LINES: usize = 60;
    if printed.is_empty() {
        return "(nothing)\n".into();
    }
    let mut lines = printed.split_inclusive(|&byte| byte == b'\n');
    let shown = lines
        .by_ref()
        .take(MAX_LINES)
        .map(|line| format!("{:.400}\n", printable(line.trim_ascii_end())))
        .join("");
    match lines.count() {
        0 => shown,
        more => format!("{shown}(and {})\n", counted(more, "more line")),
    }
}
