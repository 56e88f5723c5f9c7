//! `validate`: the problem setter's strict reading.

mod audit;
mod lines;

use std::path::PathBuf;

use clap::Args;
use wayout_core::Size;

pub use self::audit::Audit;
use super::testlib::{Grade, TestNames};
use crate::{
    problem::{AnyProblem, Judge},
    system::terminal::say,
    system::{Exit, Failure, counted, files, terminal, write_file},
};

/// No judge's file comes near this.
const MAX_BYTES: usize = 16 << 20;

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
    pub(super) fn run(&self, problem: &dyn AnyProblem) -> Result<Exit, Failure> {
        let mut source = files::open(&self.file)?;
        let Some(bytes) = source.read_up_to(MAX_BYTES)? else {
            return Err(Failure::Usage(format!(
                "{} is past the limit of 16 MiB for a judge's file",
                source.name
            )));
        };
        let audit = Audit::of(problem, &source.name, &bytes);
        if audit.count > 0 {
            let mut summary = counted(audit.count, "violation");
            if audit.count > audit.found.len() {
                summary = format!("{summary}, of which {} are shown", audit.found.len());
            }
            for violation in &audit.found {
                say(violation.styled() + "\n");
            }
            say(format_args!("{} not valid: {summary}", Grade::Fail.prefix()));
            return Ok(Exit::JuryFault);
        }
        let log = bounds_log(&problem.judge(), &audit.sizes);
        match &self.test_overview_log {
            Some(name) if name == "stdout" => terminal::print(log),
            Some(name) if name == "stderr" => say(log.trim_end()),
            Some(path) => write_file(path, log)?,
            None => {}
        }
        say(format_args!("valid: {}", counted(audit.sizes.len(), "case")));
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
