//! What a Java source must be called, and which of its classes is run.

use itertools::Itertools;

pub struct JavaSource {
    /// The source in UTF-8, whatever the file was. Comments in another encoding would not compile.
    pub text: String,
    /// The name to give the file, which `javac` wants to be that of its public class.
    pub file_name: String,
    /// The class that has `main`, with its package, if there is one.
    pub main_class: Option<String>,
}

/// A class whose body has begun, and how many braces are open outside it.
struct OpenClass<'a> {
    name: &'a str,
    depth: usize,
}

impl JavaSource {
    pub fn new(bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let tokens = tokens(&text);
        let (mut package, mut public_class, mut main_classes) = (String::new(), None, Vec::new());
        let (mut classes, mut depth, mut is_public) = (Vec::<OpenClass<'_>>::new(), 0_usize, false);
        for place in 0..tokens.len() {
            match tokens[place..] {
                ["package", ref rest @ ..] => {
                    package = rest.iter().take_while(|&&token| token != ";").join("") + ".";
                }
                ["public", ..] if depth == 0 => is_public = true,
                ["class" | "interface" | "enum" | "record", name, next, ..]
                    if is_word(name) && (is_word(next) || "{<(".contains(next)) =>
                {
                    classes.push(OpenClass { name, depth });
                    if std::mem::take(&mut is_public) {
                        public_class = Some(name);
                    }
                }
                ["void", "main", "(", ..] => {
                    main_classes.push(classes.iter().map(|class| class.name).join("$"));
                }
                ["{", ..] => depth += 1,
                ["}", ..] => {
                    depth = depth.saturating_sub(1);
                    classes.retain(|class| class.depth < depth);
                }
                _ => {}
            }
        }
        // Of several classes with `main`, judges run the public one, or else the one called `Main`.
        let preferred = public_class.unwrap_or("Main");
        let main = main_classes.iter().find(|class| *class == preferred).or(main_classes.first());
        // A `main` outside any class, as Java 25 allows, belongs to the class that the file is named for.
        let main = main.map(|class| if class.is_empty() { preferred } else { class });
        let outermost = main.and_then(|main| main.split('$').next()).unwrap_or(preferred);
        Self {
            file_name: format!("{}.java", public_class.unwrap_or(outermost)),
            main_class: main.map(|main| package + main),
            text,
        }
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

/// The words and the marks of punctuation, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [[&str; 2]; 5] =
        [["//", "\n"], ["/*", "*/"], ["\"\"\"", "\"\"\""], ["\"", "\""], ["'", "'"]];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some([start, end]) = SKIPPED.iter().find(|[start, _]| text.starts_with(start)) {
            let is_literal = start == end;
            let mut rest = text[start.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(end) {
                if rest.next() == Some('\\') && is_literal {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(end).unwrap_or_default();
            continue;
        }
        let word_length = text.find(|it| !is_letter(it)).unwrap_or(text.len());
        let (token, rest) = text.split_at(word_length.max(first.len_utf8()));
        if !first.is_whitespace() {
            tokens.push(token);
        }
        text = rest;
    }
    tokens
}
