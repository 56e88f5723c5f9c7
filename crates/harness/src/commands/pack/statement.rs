//! A problem's description as a statement, in LaTeX and in plain text.

use std::fmt::Write;

use itertools::Itertools;

use crate::{
    problem::{AnyProblem, Shape},
    testing::set::Test,
};

pub fn latex(problem: &dyn AnyProblem) -> String {
    let mut latex = format!("\\problemname{{{}}}\n\n", escaped(problem.facts().name));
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

pub fn plain(problem: &dyn AnyProblem, sample: &Test) -> String {
    let (name, task) = (problem.facts().name, task(problem));
    format!("{name}\n\n{task}\nSample input:\n{}\nSample output:\n{}", sample.input, sample.output)
}

fn task(problem: &dyn AnyProblem) -> String {
    let (judge, statement) = (problem.judge(), problem.statement());
    // The sample test takes the place of an example.
    let statement = statement.lines().take_while(|line| !line.starts_with("Example:")).join("\n");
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

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        assert_eq!(
            super::with_code_spans(r"50% of `#^` \input{x} --"),
            r"50\% of \texttt{\#\textasciicircum{}} \textbackslash{}input\{x\} -{}-"
        );
    }
}
