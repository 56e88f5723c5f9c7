//! The checker and the validator.
//!
//! An output's way to its verdict is [`bytes`] to lines of text, [`answers`] to one answer for each case, and the
//! [`Checker`] to a [`Judgement`], by comparing each answer with the [`AnswerKey`].

mod answer_key;
pub mod answers;
pub mod bytes;
mod checker;
mod lines;
mod loaded;
pub mod output;
mod unreadable;
mod validator;
mod verdict;

pub use self::{
    answer_key::AnswerKey,
    checker::Checker,
    loaded::Loaded,
    unreadable::Unreadable,
    validator::{ValidatedCase, Validation},
    verdict::{BlamedCase, Judgement, Verdict},
};
