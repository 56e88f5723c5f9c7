//! The texts round an answer, checked as they are compiled.

/// An answer's text, split at its first and last names in braces:
///
/// ```text
/// Escaped in {cost} minutes by {moves}.
/// └── lead ──┴──────── core ─────────┴ tail
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub lead: &'static str,
    /// The part that an [`Answer`](crate::Answer) displays and parses.
    pub core: &'static str,
    pub tail: &'static str,
}

impl Template {
    pub const fn new(text: &'static str) -> Self {
        assert!(
            count(text, "{case}") == 0,
            "`{{case}}` belongs in `with_label`; `with_answers` takes the text after the label"
        );
        let names = count(text, "{answer}")
            + count(text, "{cost}")
            + count(text, "{moves}")
            + count(text, "{path}");
        assert!(
            names == count(text, "{"),
            "an answer has only `{{cost}}`, `{{moves}}`, `{{path}}` or `{{answer}}` in braces"
        );
        assert!(
            names > 0,
            "the text has no answer in it: add `{{cost}}` or `{{moves}}`, or use `with_yes_or_no`"
        );

        assert!(
            count(text, "}{") == 0,
            "put a space or some other text between two names in braces"
        );

        let (mut start, mut end) = (0, text.len());
        while text.as_bytes()[start] != b'{' {
            start += 1;
        }
        while text.as_bytes()[end - 1] != b'}' {
            end -= 1;
        }
        let (rest, tail) = text.split_at(end);
        let (lead, core) = rest.split_at(start);
        assert!(
            tail.is_empty() || !matches!(tail.as_bytes().last(), Some(b'\n')),
            "leave out the final line end; `with_blank_after_answers` adds a blank line"
        );
        Self { lead, core, tail }
    }

    /// A text that is the same for every answer.
    pub const fn set(text: &'static str) -> Self {
        check_set_text(text);
        Self { lead: text, core: "", tail: "" }
    }

    /// How many parts of a cost it prints.
    pub const fn costs(self) -> usize {
        count(self.core, "{cost}") + count(self.core, "{answer}")
    }

    /// How often it prints the moves, as letters or as a path.
    pub const fn moves(self) -> usize {
        count(self.core, "{moves}") + count(self.core, "{path}")
    }

    pub const fn has_path(self) -> bool {
        count(self.core, "{path}") > 0
    }

    /// How many lines it takes.
    pub const fn lines(self) -> usize {
        1 + count(self.lead, "\n") + count(self.core, "\n") + count(self.tail, "\n")
    }
}

pub const fn check_label(label: &str) {
    assert!(
        count(label, "{") == count(label, "{case}"),
        "a label has only `{{case}}` in braces; the answer goes in `with_answers`"
    );
}

pub const fn check_set_text(text: &str) {
    assert!(
        !text.trim_ascii().is_empty() && count(text, "{") == 0,
        "a text for yes or for no way out is set: not empty, and nothing in braces; the label comes before it"
    );
}

/// How often `part` occurs in `text`. The methods of `str` that search are not `const`.
const fn count(text: &str, part: &str) -> usize {
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let (mut found, mut start) = (0, 0);
    while start + part.len() <= text.len() {
        let mut matched = 0;
        while matched < part.len() && text[start + matched] == part[matched] {
            matched += 1;
        }
        if matched == part.len() {
            found += 1;
        }
        start += 1;
    }
    found
}
