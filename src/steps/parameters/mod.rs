//! The types of the steps' arguments: `{size}`, `{number}`, `{amount}` and the rest.

mod amount;
mod data;
mod formula;
mod grammar;
mod shape;
mod tokens;

use std::cmp::Ordering;
use std::ops::Deref;
use std::str::FromStr;

use cucumber::Parameter;

pub use amount::Amount;
pub(super) use amount::Turn;
pub use data::{BadArgument, Boards, Cells, Covers, Equations, Numbers, OneBoard};
pub(super) use formula::{Formula, MOST_BITS, Operator, sign};
pub(super) use shape::{Moving, Shape};

use super::{Checked, Fault};
use crate::grid::{Size, SizeError};

/// `{size}`: `3×4`, `3x4` or `3 by 4`, rows first.
#[derive(Clone, Copy, Debug, Parameter)]
#[param(name = "size", regex = "[0-9,]+ ?(?:x|×|by) ?[0-9,]+")]
pub struct Dimensions(pub Size);

impl Deref for Dimensions {
    type Target = Size;

    fn deref(&self) -> &Size {
        &self.0
    }
}

impl FromStr for Dimensions {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        text.parse().map(Self)
    }
}

/// `{number}`: digits, a word, or a formula in the board's size.
#[derive(Clone, Debug, Parameter)]
#[param(
    name = "number",
    regex = "(?:[-0-9,.+*/^!() mnkx×·−–⌊⌋⌈⌉⁰¹²³⁴-⁹ⁿᵐᵏ]|gcd|floor|ceil|mod|min|max)+|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
)]
pub struct Number(pub(super) Formula);

impl Number {
    /// Its value for a board of this size, which must be whole and not negative.
    pub fn whole(&self, size: Size) -> Checked<usize> {
        let value = self.0.value(size)?;
        let whole = value.is_integer().then(|| usize::try_from(value.to_integer()).ok()).flatten();
        whole.ok_or_else(|| {
            Fault::refused("this number must be whole, not negative, and of a sensible size")
        })
    }

    /// The same, where there is no board yet for it to depend on.
    pub fn constant(&self) -> Checked<usize> {
        if !self.0.is_constant() {
            return Err(Fault::refused("a side cannot depend on m, n or k"));
        }
        self.whole(Size::known(1, 1))
    }
}

impl FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        grammar::parse(text, false)?
            .try_into()
            .map(|[formula]: [Formula; 1]| Self(formula))
            .map_err(|_| "this takes one number, not a list".into())
    }
}

/// `{condition}`: two formulas and how they compare, such as `n mod 7 = 3`.
#[derive(Clone, Debug, Parameter)]
#[param(name = "condition", regex = ".+[=≠<>≤≥].+")]
pub struct Condition {
    /// The left side less the right.
    pub(super) difference: Formula,
    pub(super) accepts: Accepts,
}

impl Condition {
    /// Whether it holds for a board of this size.
    pub fn holds(&self, size: Size) -> Checked<bool> {
        Ok((self.accepts)(sign(&self.difference.value(size)?)))
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (left, relation, right) = ["≠", "!=", "≤", "<=", "≥", ">=", "<", ">", "="]
            .into_iter()
            .find_map(|relation| {
                text.split_once(relation).map(|(left, right)| (left, relation, right))
            })
            .ok_or("compare two formulas with =, ≠, <, >, ≤ or ≥")?;
        let accepts = match relation {
            "≠" | "!=" => Ordering::is_ne,
            "≤" | "<=" => Ordering::is_le,
            "≥" | ">=" => Ordering::is_ge,
            "<" => Ordering::is_lt,
            ">" => Ordering::is_gt,
            _ => Ordering::is_eq,
        };
        let (Number(left), Number(right)) = (left.parse()?, right.parse()?);
        Ok(Self { difference: Formula::binary(Operator::Subtract, left, right), accepts })
    }
}

/// Which outcomes of a comparison make it true.
pub(super) type Accepts = fn(Ordering) -> bool;
