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

/// Which part of a sample a title opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Input,
    Output,
}

/// The part that a title names, if it says no more than that.
pub(crate) fn part_named_by(title: &[u8]) -> Option<Part> {
    const INPUT: [&str; 6] = ["input", "输入", "輸入", "입력", "入力", "входные"];
    const OUTPUT: [&str; 6] = ["output", "输出", "輸出", "출력", "出力", "выходные"];
    const FILLERS: [&str; 12] = [
        "sample",
        "example",
        "expected",
        "copy",
        "file",
        "the",
        "样例",
        "复制",
        "範例",
        "예제",
        "例",
        "данные",
    ];
    let title = String::from_utf8_lossy(title).to_lowercase();
    // UVa has "Output for Sample Input", USACO has a file's name in brackets, and `Output: 5` is whole by itself.
    let title = title.split(" for ").next()?.split('(').next()?;
    let (name, value) = title.split_once(':').unwrap_or((title, ""));
    let mut word = name.replace(|character: char| !character.is_alphabetic(), "");
    for filler in FILLERS {
        word = word.replace(filler, "");
    }
    if INPUT.contains(&&*word) {
        Some(Part::Input)
    } else if OUTPUT.contains(&&*word) && !value.contains(char::is_alphanumeric) {
        Some(Part::Output)
    } else {
        None
    }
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
    use super::*;

    #[test]
    fn only_a_plain_title_opens_the_output() {
        let usaco = "SAMPLE OUTPUT (file maze1.out)";
        for title in
            ["Output:", "## Sample Output 2", "Output for Sample Input", "输出样例#1:", usaco]
        {
            assert_eq!(part_named_by(title.as_bytes()), Some(Part::Output), "{title}");
        }
        for title in ["Input and output", "输入输出样例", "Expected output: 5", "Maze 2, output 7"]
        {
            assert_eq!(part_named_by(title.as_bytes()), None, "{title}");
        }
    }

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
