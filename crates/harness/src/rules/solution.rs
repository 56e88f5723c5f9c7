//! An answer as the judge prints it: some of the cost, the moves, or both.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde_json::Value;

use super::{Cost, Rules, play::Walk};
use crate::{Answer, wording::brief};

/// What an answer's text holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Printed {
    pub costs: Vec<u64>,
    pub moves: Option<String>,
}

/// A [`Printed`] that knows its judge.
pub struct Solution<R>(pub Printed, PhantomData<fn() -> R>);

impl<R: Rules> Solution<R> {
    pub fn of(walk: &Walk<R>) -> Self {
        let mut costs = walk.end().spent.parts();
        costs.truncate(R::JUDGE.answers.costs());
        let moves = (R::JUDGE.answers.moves() > 0).then(|| walk.letters.iter().collect());
        Self(Printed { costs, moves }, PhantomData)
    }
}

/// One name in braces, and the text up to the next.
struct Field<'a> {
    is_moves: bool,
    after: &'a str,
}

fn fields(template: &str) -> impl Iterator<Item = Field<'_>> {
    let parts = template.split('{').filter_map(|part| part.split_once('}'));
    parts.map(|(name, after)| Field { is_moves: name == "moves", after })
}

impl Printed {
    fn write(&self, template: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut costs = self.costs.iter();
        for Field { is_moves, after } in fields(template) {
            if is_moves {
                write!(f, "{}{after}", self.moves.as_deref().unwrap_or_default())?;
            } else if let Some(cost) = costs.next() {
                write!(f, "{cost}{after}")?;
            }
        }
        Ok(())
    }

    fn read(template: &str, text: &str) -> Result<Self, String> {
        let (mut printed, mut rest) = (Self::default(), text);
        let mut fields = fields(template).peekable();
        while let Some(Field { is_moves, after }) = fields.next() {
            // White space at the ends of lines and of the whole is gone, as after an empty walk.
            let split = match fields.peek() {
                None => Some((rest, "")),
                Some(_) => rest
                    .split_once(after)
                    .or_else(|| Some((rest.strip_suffix(after.trim_end())?, ""))),
            };
            let Some((field, later)) = split else {
                return Err(format!(
                    "`{}` is not of the form `{}`",
                    brief(text, 60),
                    brief(template, 60)
                ));
            };
            rest = later;
            if is_moves {
                printed.moves = Some(field.to_owned());
                continue;
            }
            // A judge compares text, so `+9` and `09` are not 9.
            match field.parse::<u64>() {
                Ok(cost) if cost.to_string() == field => printed.costs.push(cost),
                _ => return Err(format!("`{}` is not a whole number", brief(field, 40))),
            }
        }
        Ok(printed)
    }
}

impl<R: Rules> fmt::Display for Solution<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write(R::JUDGE.answers.core, f)
    }
}

impl<R: Rules> FromStr for Solution<R> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(Printed::read(R::JUDGE.answers.core, text)?, PhantomData))
    }
}

impl<R> PartialEq for Solution<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R: Rules> Answer for Solution<R> {
    fn length(&self) -> usize {
        match &self.0.moves {
            Some(moves) => moves.chars().count(),
            None => self.0.costs[0] as usize,
        }
    }

    fn to_json(&self) -> Value {
        match (&self.0.costs[..], &self.0.moves) {
            (&[cost], None) => cost.into(),
            _ => self.to_string().into(),
        }
    }

    fn has_moves(&self) -> bool {
        self.0.moves.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_is_read_up_to_the_text_after_it() {
        let read = |text| Printed::read("{cost} pushes, {cost} moves\n{moves}", text);
        let printed = |costs: [u64; 2], moves: &str| Printed {
            costs: costs.into(),
            moves: Some(moves.into()),
        };
        assert_eq!(read("1 pushes, 2 moves\neE"), Ok(printed([1, 2], "eE")));
        assert_eq!(read("0 pushes, 0 moves"), Ok(printed([0, 0], "")));
        assert_eq!(read("01 pushes, 2 moves\neE"), Err("`01` is not a whole number".into()));
        assert!(read("1 push, 2 moves\neE").is_err());
    }
}
