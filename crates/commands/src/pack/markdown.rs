//! A statement in Markdown as LaTeX.

use std::fmt::Write;

use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::latex::{self, NotTypeset};

/// Converts headings, emphasis, lists, quotations, links, code and `$mathematics$`, and refuses the rest.
pub fn to_latex(markdown: &str) -> Result<String, NotTypeset> {
    // Tables and the like are recognised in order to be refused, as their markup would show otherwise.
    let options = Options::ENABLE_MATH
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH;
    let mut writer = Writer::default();
    for event in Parser::new_ext(markdown, options) {
        writer.add(event)?;
    }
    Ok(writer.latex)
}

#[derive(Default)]
struct Writer {
    latex: String,
    /// The text that closes each element that is open, the innermost last.
    closings: Vec<String>,
    /// For each list that is open, the number of its next item, unless it has bullets.
    item_numbers: Vec<Option<u64>>,
    /// The text of the block of code that is open.
    code_block: Option<String>,
    is_in_heading: bool,
}

impl Writer {
    fn add(&mut self, event: Event<'_>) -> Result<(), NotTypeset> {
        match event {
            Event::Start(tag) => {
                self.is_in_heading |= matches!(tag, Tag::Heading { .. });
                self.open(tag)?;
            }
            Event::End(tag) => {
                self.is_in_heading &= !matches!(tag, TagEnd::Heading(_));
                if matches!(tag, TagEnd::List(_)) {
                    self.item_numbers.pop();
                }
                for line in self.code_block.take().unwrap_or_default().lines() {
                    let _ = writeln!(self.latex, "\\mbox{{}}{}\\par", latex::code(line)?);
                }
                self.latex += &self.closings.pop().unwrap_or_default();
            }
            Event::Text(text) => match &mut self.code_block {
                Some(block) => *block += &text,
                None if self.is_in_heading => self.latex += &latex::in_another_font(&text)?,
                None => self.latex += &latex::escaped(&text)?,
            },
            Event::Code(text) => self.latex += &latex::code(&text)?,
            Event::InlineMath(text) => self.latex.extend(["$", &latex::formula(&text)?, "$"]),
            Event::DisplayMath(text) => self.latex.extend([r"\[", &latex::formula(&text)?, r"\]"]),
            Event::SoftBreak => self.latex += "\n",
            Event::HardBreak => self.latex += "\\newline\n",
            Event::Rule => self.latex += "\\noindent\\rule{\\linewidth}{0.4pt}\n\n",
            Event::Html(_) | Event::InlineHtml(_) => return Err(NotTypeset::Markup("HTML")),
            Event::FootnoteReference(_) => return Err(NotTypeset::Markup("a footnote")),
            Event::TaskListMarker(_) => return Err(NotTypeset::Markup("a list of tasks")),
        }
        Ok(())
    }

    fn open(&mut self, tag: Tag<'_>) -> Result<(), NotTypeset> {
        const DEEPEST_LIST: usize = 4;
        let mut closing = String::new();
        let (opening, end) = match tag {
            Tag::Paragraph => ("", "\n\n"),
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                (r"\section*{", "}\n")
            }
            Tag::Heading { .. } => (r"\subsection*{", "}\n"),
            Tag::Emphasis => (r"\emph{", "}"),
            Tag::Strong => (r"\textbf{", "}"),
            Tag::Strikethrough => (r"\sout{", "}"),
            Tag::BlockQuote(_) => ("\\begin{quote}\n", "\\end{quote}\n"),
            Tag::CodeBlock(_) => {
                self.code_block = Some(String::new());
                ("\\begin{flushleft}\n", "\\end{flushleft}\n")
            }
            Tag::List(_) if self.item_numbers.len() == DEEPEST_LIST => {
                return Err(NotTypeset::Markup("lists more than four deep"));
            }
            Tag::List(first_number) => {
                self.item_numbers.push(first_number);
                ("\\begin{itemize}\n", "\\end{itemize}\n")
            }
            Tag::Item => {
                self.latex += r"\item";
                if let Some(Some(number)) = self.item_numbers.last_mut() {
                    let _ = write!(self.latex, "[{number}.]");
                    *number += 1;
                }
                // The braces keep a bracket at the start of the item from being taken for its label.
                (" {}", "\n")
            }
            Tag::Link { link_type, dest_url, .. } => {
                if !matches!(link_type, LinkType::Autolink | LinkType::Email) {
                    closing = format!(" ({})", latex::code(&dest_url)?);
                }
                ("", "")
            }
            Tag::Image { .. } => return Err(NotTypeset::Markup("an image")),
            Tag::Table(_) => return Err(NotTypeset::Markup("a table")),
            Tag::HtmlBlock => return Err(NotTypeset::Markup("HTML")),
            _ => return Err(NotTypeset::Markup("a footnote")),
        };
        self.latex += opening;
        self.closings.push(closing + end);
        Ok(())
    }
}
