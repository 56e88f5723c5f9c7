//! The conventions of testlib's checkers and validators, which judges rely on.

use std::{ffi::OsString, fmt::Write, path::Path};

use clap::Args;

use crate::system::{Exit, files};

/// Judges say which tests they are running. The verdict never depends on it.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Accepted,
    WrongAnswer,
    WrongFormat,
    /// The test, the jury's answer or the checker is at fault.
    Fail,
}

impl Grade {
    pub fn exit(self) -> Exit {
        match self {
            Self::Accepted => Exit::Success,
            Self::WrongAnswer => Exit::WrongAnswer,
            Self::WrongFormat => Exit::UnreadableOutput,
            Self::Fail => Exit::JuryFault,
        }
    }

    /// The words before the message on standard error.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong output format",
            Self::Fail => "FAIL",
        }
    }

    /// The report without `-appes`. Its fixed opening lets a later run see that it may be replaced.
    pub fn plain_report(self, message: &str) -> String {
        format!("{PLAIN_OPENING}{} {message}\n", self.prefix())
    }

    /// The report that `-appes` asks for. It is plain ASCII, and so also the encoding it declares.
    pub fn appes_report(self, message: &str) -> String {
        let outcome = match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::WrongFormat => "presentation-error",
            Self::Fail => "fail",
        };
        let mut report = format!(r#"{XML_OPENING}"{outcome}">"#);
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
