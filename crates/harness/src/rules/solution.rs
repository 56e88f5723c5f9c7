//! An answer as the judge prints it: some of the cost, the moves, or both.

use serde_json::Value;

use super::play::Way;
use crate::{
    problem::{AnyAnswer, Template},
    system::quoted,
};

/// What an answer's text holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Printed {
    pub costs: Vec<u64>,
    /// The letters, or the text of the path.
    pub moves: Option<String>,
}

/// One name in braces, and the text up to the next.
struct Field<'a> {
    is_moves: bool,
    after: &'a str,
}

fn fields(template: &str) -> impl Iterator<Item = Field<'_>> {
    let parts = template.split('{').filter_map(|part| part.split_once('}'));
    parts.map(|(name, after)| Field { is_moves: name == "moves" || name == "path", after })
}

impl Printed {
    pub fn of(form: Template, way: &Way) -> Self {
        let moves = (form.moves() > 0).then(|| way.path.as_ref().unwrap_or(&way.letters).clone());
        Self { costs: way.cost[..form.costs()].to_vec(), moves }
    }

    pub fn to_answer(&self, form: Template) -> AnyAnswer {
        let (mut text, mut costs) = (String::new(), self.costs.iter());
        for Field { is_moves, after } in fields(form.core) {
            if is_moves {
                text += self.moves.as_deref().unwrap_or_default();
            } else if let Some(cost) = costs.next() {
                text += &cost.to_string();
            }
            text += after;
        }
        let length = match &self.moves {
            Some(moves) => moves.chars().count(),
            None => self.costs.first().map_or(0, |&cost| cost as usize),
        };
        AnyAnswer { text, length, has_moves: self.moves.is_some() }
    }

    pub fn to_json(&self, form: Template) -> Value {
        match (&self.costs[..], &self.moves) {
            (&[cost], None) => cost.into(),
            ([], None) => form.lead.into(),
            _ => self.to_answer(form).text.into(),
        }
    }

    pub fn read(form: Template, text: &str) -> Result<Self, String> {
        let template = form.core;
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
                    "{} is not of the form {}",
                    quoted(text, 60),
                    quoted(template, 60)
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
                _ => return Err(format!("{} is not a whole number", quoted(field, 40))),
            }
        }
        if !rest.is_empty() {
            return Err(format!("{} is due, with nothing after it", quoted(form.lead, 60)));
        }
        Ok(printed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_is_read_up_to_the_text_after_it() {
        let read =
            |text| Printed::read(Template::new("{cost} pushes, {cost} moves\n{moves}"), text);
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
