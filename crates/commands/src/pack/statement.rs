//! A problem's description as a statement, in LaTeX and in plain text.

use std::fmt::Write;

use wayout_engine::problem::{Problem, Shape};

use crate::generation::Test;

pub fn latex(problem: &Problem) -> String {
    let mut latex = format!("\\problemname{{{}}}\n\n", escaped(problem.name));
    for line in task(problem).lines() {
        let mut text = line;
        if let Some((section @ ("Input" | "Output" | "Limits"), rest)) = line.split_once(": ") {
            let _ = writeln!(latex, "\n\\section*{{{section}}}");
            text = rest;
        }
        let _ = writeln!(latex, "{}", with_code_spans(text));
    }
    latex
}

pub fn plain(problem: &Problem, sample: &Test) -> String {
    let (name, task) = (problem.name, task(problem));
    let (input, output) = (problem.file(&sample.mazes()), sample.output(problem));
    format!("{name}\n\n{task}\nSample input:\n{input}\nSample output:\n{output}")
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
    format!("{statement}\nLimits: Each maze has {sizes}.{promise}\n")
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
