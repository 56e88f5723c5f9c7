//! `validate`: the problem setter's strict reading.

use std::path::PathBuf;

use clap::Args;
use wayout_core::{Limits, Size};
use wayout_engine::{
    judging::Validation,
    problem::{Judge, Problem},
    wording::counted,
};

use super::testlib::{Grade, TestNames};
use crate::system::{Exit, Failure, files, terminal, terminal::say};

#[derive(Args)]
#[command(after_help = "Exit status: 0 valid, 3 not valid or bad usage.")]
pub struct Validate {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write which limits on size a valid file reaches, as testlib does; LOG may be stdout or stderr
    #[arg(long = "testOverviewLogFileName", value_name = "LOG")]
    test_overview_log: Option<PathBuf>,
    #[command(flatten)]
    _names: TestNames,
}

impl Validate {
    pub(super) fn run(&self, problem: &Problem) -> Result<Exit, Failure> {
        let mut source = files::open(&self.file)?;
        let Some(bytes) = source.read_up_to(Validation::MOST_BYTES)? else {
            return Err(Failure::Usage(format!(
                "{} is past the limit of 16 MiB for a judge's file",
                source.name
            )));
        };
        let validation = Validation::of(problem, &source.name, &bytes, &Limits::default())?;
        if validation.count > 0 {
            let mut summary = counted(validation.count, "violation");
            if validation.count > validation.found.len() {
                summary = format!("{summary}, of which {} are shown", validation.found.len());
            }
            for violation in &validation.found {
                say(violation.styled() + "\n");
            }
            say(format_args!("{} not valid: {summary}", Grade::Fail.prefix()));
            return Ok(Exit::JuryFault);
        }
        let log = bounds_log(&problem.judge, &validation.sizes);
        match &self.test_overview_log {
            Some(name) if name == "stdout" => terminal::print(log),
            Some(name) if name == "stderr" => say(log.trim_end()),
            Some(path) => {
                files::refuse_overwriting(path, &[&self.file])?;
                files::replace(path, log)?;
            }
            None => {}
        }
        say(format_args!("valid: {}", counted(validation.sizes.len(), "case")));
        Ok(Exit::Success)
    }
}

/// Which of the judge's least and greatest sides occur among `sizes`.
fn bounds_log(judge: &Judge, sizes: &[Size]) -> String {
    let line = |name: &str, side: fn(&Size) -> usize| {
        let is_hit = |bound: &Size| sizes.iter().any(|size| side(size) == side(bound));
        let least = if is_hit(&judge.smallest) { " min-value-hit" } else { "" };
        let most = if is_hit(&judge.largest) { " max-value-hit" } else { "" };
        format!("\"{name}\":{least}{most}\n")
    };
    line("columns", |size| size.columns) + &line("rows", |size| size.rows)
}
