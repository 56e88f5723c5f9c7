//! Finding the start of a case among titles, rules and code fences.

use super::{Input, InputError};

/// More text than this before a case means that the file is something else.
const MAX_TITLE_LINES: usize = 200;

impl Input<'_> {
    /// Moves to the first word of the next case, and returns `false` if there is none.
    ///
    /// Titles are skipped, with a note. A line for which `is_maze` holds is never one, so that a
    /// damaged case is refused and not passed over.
    #[inline]
    pub fn start_case(&mut self, is_maze: impl Fn(&[u8]) -> bool) -> Result<bool, InputError> {
        let mut titles = 0;
        while self.seek_word()? {
            if self.cursor > 0 || !is_title(self.line()) || is_maze(self.line()) {
                self.case_line = self.line_number;
                return Ok(true);
            }
            titles += 1;
            if titles > MAX_TITLE_LINES {
                let cause = format!("{MAX_TITLE_LINES} lines of text, and still no maze");
                return Err(self
                    .malformed(0..self.line.len(), cause)
                    .help("check that this is the right file"));
            }
            let title = self.quote(0..self.line.len());
            self.note("title", self.line_number, || format!("skipped {title} as a title"));
            self.finish_line();
        }
        Ok(false)
    }

    /// The line on which [`Input::start_case`] last found a case.
    pub fn case_line(&self) -> usize {
        self.case_line
    }
}

/// Whether a line is decoration, or has words that outweigh its numbers.
#[inline]
fn is_title(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    if line.iter().all(|&byte| byte.is_ascii_digit() || byte == b' ') {
        return false;
    }
    let is_rule = line.len() >= 3 && line.iter().all(|byte| b"-=~*_#".contains(byte));
    let text = String::from_utf8_lossy(line);
    let letters =
        text.chars().filter(|&c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER).count();
    let numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    is_rule
        || line.starts_with(b"```")
        || line.starts_with(b"~~~")
        || (letters >= 2 && (numbers <= 3 || letters >= 3 * numbers))
}

#[cfg(test)]
mod tests {
    use super::is_title;

    #[test]
    fn titles_are_told_from_damaged_data() {
        for title in [
            "Sample Input",
            "输入样例#1:",
            "10384 - The Wall Pushers",
            "```text",
            "-----",
            "Test 2024-01-05",
        ] {
            assert!(is_title(title.as_bytes()), "{title}");
        }
        assert!(is_title(b"\xca\xe4\xc8\xeb"), "GBK");
        for data in
            ["4", "4x", "5x3", "-3 2", "l", "2 3 ten 2 10 10 2 6", "Input: 4 1101 0001 1100 1001"]
        {
            assert!(!is_title(data.as_bytes()), "{data}");
        }
    }
}
