//! A package's statement: the setter's own, or else the problem's description.

use std::{fmt::Write, path::Path};

use wayout_engine::problem::{Problem, Shape};

use super::{folder::Entry, set::Test};
use crate::system::{Failure, files};

const LATEX: &str = "problem_statement/problem.en.tex";
const PLAIN: &str = "problem_statement/problem.txt";

pub fn generated(problem: &Problem, tests: &[Test]) -> Vec<Entry> {
    let task = task(problem);
    let mut plain = format!("{}\n\n{task}", problem.name);
    for Test { input, .. } in tests.iter().filter(|test| test.is_sample) {
        let (input, output) = (problem.file(&input.mazes()), input.expected(problem));
        let _ = write!(plain, "\nSample input:\n{input}\nSample output:\n{output}");
    }
    vec![Entry::text(LATEX, latex(problem, &task)), Entry::text(PLAIN, plain)]
}

pub fn given(problem: &Problem, path: &Path, is_package: bool) -> Result<Vec<Entry>, Failure> {
    let bytes = files::read(path)?;
    let ending = files::name(path.extension().unwrap_or_default()).to_lowercase();
    Ok(match ending.as_str() {
        "tex" | "pdf" | "txt" | "md" if !is_package => {
            vec![Entry::text(format!("statement.{ending}"), bytes)]
        }
        "tex" => vec![Entry::text(LATEX, bytes)],
        "pdf" => vec![
            Entry::text("problem_statement/problem.en.pdf", &bytes),
            Entry::text("problem.pdf", &bytes),
        ],
        "txt" | "md" => {
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            vec![Entry::text(LATEX, latex(problem, &text)), Entry::text(PLAIN, &bytes)]
        }
        _ => {
            let name = files::name(path);
            return Err(Failure::Usage(format!("{name} is no .tex, .pdf, .txt or .md file")));
        }
    })
}

fn latex(problem: &Problem, task: &str) -> String {
    let mut latex = format!("\\problemname{{{}}}\n\n", escaped(problem.name));
    for line in task.lines() {
        let mut text = line;
        if let Some((section @ ("Input" | "Output" | "Limits"), rest)) = line.split_once(": ") {
            let _ = writeln!(latex, "\n\\section*{{{section}}}");
            text = rest;
        }
        let _ = writeln!(latex, "{}", with_code_spans(text));
    }
    latex
}

fn task(problem: &Problem) -> String {
    let judge = &problem.judge;
    let statement = format!("{}.\n{}\n{}", problem.about, problem.task, problem.format);
    let (least, most) = (judge.smallest, judge.largest);
    let sizes = match judge.shape {
        Shape::Fixed => format!("{} rows and {} columns", most.rows, most.columns),
        Shape::Square => format!("{} to {} rows, and as many columns", least.rows, most.rows),
        Shape::Any => format!(
            "{} to {} rows and {} to {} columns",
            least.rows, most.rows, least.columns, most.columns
        ),
    };
    let promise = if judge.no_way_out.is_none() { " It has an answer." } else { "" };
    let cases = match judge.most_cases {
        1 | usize::MAX => String::new(),
        most => format!(" An input has at most {most} mazes."),
    };
    format!("{statement}\nLimits: Each maze has {sizes}.{promise}{cases}\n")
}

/// What stands between backticks is set as code.
fn with_code_spans(text: &str) -> String {
    let mut latex = String::new();
    for (index, part) in text.split('`').enumerate() {
        if index % 2 == 1 {
            let _ = write!(latex, "\\texttt{{{}}}", escaped(part));
        } else {
            latex += &escaped(part);
        }
    }
    latex
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '<' => latex += r"\textless{}",
            '>' => latex += r"\textgreater{}",
            '|' => latex += r"\textbar{}",
            // Two hyphens would become a dash.
            '-' if latex.ends_with('-') => latex += "{}-",
            _ => latex.push(character),
        }
    }
    latex
}
