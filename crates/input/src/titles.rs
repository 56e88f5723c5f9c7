//! Telling titles, rules and code fences from data.

/// Whether a line is decoration, or has words that outweigh its numbers.
#[inline]
pub fn is_title(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    if line.iter().all(|&byte| byte.is_ascii_digit() || byte == b' ') {
        return false;
    }
    let text = String::from_utf8_lossy(line);
    let letters =
        text.chars().filter(|&c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER).count();
    let numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    is_rule(line)
        || is_code_fence(line)
        || (letters >= 2 && (numbers <= 3 || letters >= 3 * numbers))
}

/// Whether a line is one such as `-----`.
pub fn is_rule(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.len() >= 3 && line.iter().all(|byte| b"-=~*_#".contains(byte))
}

/// Whether a line opens or closes code in Markdown.
pub fn is_code_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.starts_with(b"```") || line.starts_with(b"~~~")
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
