//! Writing a command so that the user's shell reads back the same words.

use std::fmt::Write;

use itertools::Itertools;

#[derive(Clone, Copy)]
pub enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    pub const NATIVE: Self = if cfg!(windows) { Self::PowerShell } else { Self::Posix };

    pub fn command(self, words: &[String]) -> String {
        match self {
            Self::Posix => words.iter().map(|word| posix_word(word)).join(" "),
            // Without the `&`, a quoted program name would only be a string.
            Self::PowerShell => format!("& {}", words.iter().map(|w| powershell_word(w)).join(" ")),
        }
    }
}

fn posix_word(word: &str) -> String {
    if !word.contains(char::is_control) {
        return shlex::try_quote(word).unwrap_or_default().into_owned();
    }
    // Plain quotes would hand the control characters to the terminal.
    let mut quoted = String::from("$'");
    for byte in word.bytes() {
        if byte.is_ascii_alphanumeric() || b"./-_".contains(&byte) {
            quoted.push(char::from(byte));
        } else {
            let _ = write!(quoted, "\\{byte:03o}");
        }
    }
    quoted + "'"
}

fn powershell_word(word: &str) -> String {
    // A bare `--` means something to PowerShell itself.
    let is_name_or_flag = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if is_name_or_flag && word.contains(char::is_alphanumeric) {
        return word.to_owned();
    }
    let mut quoted = String::from('"');
    for character in word.chars() {
        match character {
            // PowerShell takes curly quotes for quotes too.
            '"' | '“' | '”' | '„' | '$' | '`' => quoted.extend(['`', character]),
            _ if character.is_control() => {
                let _ = write!(quoted, "$([char]{})", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_text_in_either_shell() {
        let words = ["my dir/a.exe", "--seed", "7", "--", "$HOME", "a\x1b'b"].map(String::from);
        assert_eq!(
            Shell::Posix.command(&words),
            r"'my dir/a.exe' --seed 7 -- '$HOME' $'a\033\047b'"
        );
        assert_eq!(
            Shell::PowerShell.command(&words),
            r#"& "my dir/a.exe" --seed 7 "--" "`$HOME" "a$([char]27)'b""#
        );
    }
}
