//! The conventions of testlib's checkers and validators, which judges rely on.

use std::{ffi::OsString, fmt::Write, path::Path};

use clap::Args;
use wayout_engine::judging::Verdict;

use crate::system::{Exit, files};

/// The flags by which judges say which tests they are running. The verdict never depends on them.
#[derive(Args)]
pub struct TestNames {
    /// Ignored; testlib passes it
    #[arg(id = "testlib-testset", long = "testset", value_name = "T")]
    _testset: Option<String>,
    /// Ignored; testlib passes it
    #[arg(id = "testlib-group", long = "group", value_name = "G")]
    _group: Option<String>,
}

const PLAIN_OPENING: &str = "Wayout's checker: ";
const XML_OPENING: &str = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "#;

/// Respells the flags that judges pass with one dash, as testlib's `-appes`, or with none, as Kattis's.
pub fn spell_flags_with_two_dashes(words: &mut [OsString]) {
    for word in words.iter_mut().take_while(|word| *word != "--") {
        match word.to_str() {
            Some("-appes" | "-APPES") => *word = "--appes".into(),
            Some(flag @ ("case_sensitive" | "space_change_sensitive")) => {
                *word = format!("--{flag}").into();
            }
            _ => {}
        }
    }
}

/// Whether a file is a checker's report, in either form.
pub fn is_report(path: &Path) -> bool {
    files::starts_with(path, PLAIN_OPENING) || files::starts_with(path, XML_OPENING)
}

/// One of the four ways in which testlib states a verdict.
pub struct Wording {
    pub exit: Exit,
    /// The words before the message on standard error.
    pub prefix: &'static str,
    /// The outcome in the report that `-appes` asks for.
    outcome: &'static str,
}

/// testlib's wording for whatever is not the output's fault: the test, the jury's answer or the checker.
pub const FAIL: Wording = Wording { exit: Exit::JuryFault, prefix: "FAIL", outcome: "fail" };

impl Wording {
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted | Verdict::OtherTie => {
                Self { exit: Exit::Success, prefix: "ok", outcome: "accepted" }
            }
            Verdict::WrongAnswer => {
                Self { exit: Exit::WrongAnswer, prefix: "wrong answer", outcome: "wrong-answer" }
            }
            Verdict::UnreadableOutput => Self {
                exit: Exit::UnreadableOutput,
                prefix: "wrong output format",
                outcome: "presentation-error",
            },
            _ => FAIL,
        }
    }

    /// The report without `-appes`. Its fixed opening lets a later run see that it may be replaced.
    pub fn plain_report(&self, message: &str) -> String {
        format!("{PLAIN_OPENING}{} {message}\n", self.prefix)
    }

    /// The report that `-appes` asks for. The report is plain ASCII, and so is also in the encoding that it declares.
    pub fn appes_report(&self, message: &str) -> String {
        let mut report = format!(r#"{XML_OPENING}"{}">"#, self.outcome);
        for character in message.chars() {
            match character {
                '&' => report += "&amp;",
                '<' => report += "&lt;",
                '>' => report += "&gt;",
                '"' => report += "&quot;",
                ' '..='~' => report.push(character),
                _ => {
                    let _ = write!(report, "&#{};", u32::from(character));
                }
            }
        }
        report + "</result>\n"
    }
}
