//! What a `?` turned out to be.

use std::fmt;

use itertools::Itertools;
use num_rational::BigRational;

use super::check::in_words;
use crate::grid::Size;
use crate::words::{counted, grouped};

/// A step keeps no more values than this, and no more failing sizes.
pub const MOST_VALUES: usize = 10_000;
/// How many values or failures a line for people spells out.
pub(super) const MOST_SPELLED_OUT: usize = 8;
/// An answer is asked for in order to be read, so more of it is spelled out.
const MOST_ANSWERS_SPELLED_OUT: usize = 40;

/// The values of one `?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Which `?` of its step it is, counted from 0.
    pub question: usize,
    /// Size by size, and in rising order within a size.
    pub values: Vec<Value>,
    /// How many more there were, past [`MOST_VALUES`].
    pub left_out: u64,
    /// How many sizes were asked about.
    pub(super) sizes: usize,
    /// Whether each board gave its value.
    pub is_complete: bool,
    /// Whether a size has many boards, so that it matters how many have each value.
    pub(super) is_of_a_set: bool,
    pub(super) noun: &'static str,
}

/// One value, and the boards that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// Their size, unless the step looked at no board.
    pub size: Option<Size>,
    /// It is whole unless the step was about a formula.
    pub number: BigRational,
    /// How many boards have it.
    pub boards: u64,
}

impl Answer {
    pub(super) fn single(question: usize, noun: &'static str, number: BigRational) -> Self {
        let values = vec![Value { size: None, number, boards: 0 }];
        Self {
            question,
            values,
            left_out: 0,
            sizes: 1,
            is_complete: true,
            is_of_a_set: false,
            noun,
        }
    }

    /// What to write in place of the `?`, or why no one amount says it.
    pub fn as_amount(&self) -> Result<String, &'static str> {
        if self.left_out > 0 {
            Err("it has too many values to write")
        } else if !self.is_complete {
            Err("not every board gave a value")
        } else if self.values.iter().map(|value| value.size).dedup().count() < self.values.len() {
            Err("it has several values")
        } else if self.values.len() < self.sizes {
            Err("some sizes have no board to give a value")
        } else {
            let written = |Value { number, .. }: &Value| match number.is_integer() {
                true => grouped(number),
                false => number.to_string(),
            };
            Ok(self.values.iter().map(written).join(", "))
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |value: &Value| {
            let size = value.size.filter(|_| self.sizes > 1).map(|size| format!("at {size}, "));
            let boards =
                self.is_of_a_set.then(|| format!(" for {}", counted(value.boards, "board")));
            let number = in_words(&value.number, self.noun);
            format!("{}{number}{}", size.unwrap_or_default(), boards.unwrap_or_default())
        };
        let shown = self.values.len().min(MOST_ANSWERS_SPELLED_OUT);
        write!(f, "{}", self.values[..shown].iter().map(spelled).format("; "))?;
        match (self.values.len() - shown) as u64 + self.left_out {
            0 => Ok(()),
            more => write!(f, "; and {} more", grouped(more)),
        }
    }
}
