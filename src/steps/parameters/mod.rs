//! The types of the steps' arguments: `{size}`, `{number}`, `{amount}` and the rest.

mod amount;
mod condition;
mod data;
mod formula;
mod grammar;
mod growth;
mod kind;
mod sizes;
mod symmetry;
mod tokens;

use std::str::FromStr;

use cucumber::Parameter;
use num_rational::BigRational;

pub use amount::Amount;
pub(super) use amount::{Place, Target};
pub(super) use condition::Accepts;
pub use condition::Condition;
pub(super) use data::with_boards_read;
pub use data::{
    BadArgument, Boards, Cells, Covers, Drawn, Equations, InnerStep, Numbers, OneBoard, docstring,
};
pub use formula::power_of_two;
pub(super) use formula::{Formula, sign};
pub(super) use growth::{Growth, Moving};
pub use kind::Kind;
pub(super) use sizes::MOST_SIZES;
pub use sizes::{Dimensions, Sizes, rectangles, squares};
pub use symmetry::Symmetries;

use super::{Checked, Fault};
use crate::grid::Size;

/// `{number}`: digits, a word, or a formula in the board's size.
#[derive(Clone, Debug, Parameter)]
#[param(
    name = "number",
    regex = "(?:[-0-9,.+*/^!() mnkx×·−–⌊⌋⌈⌉⁰¹²³⁴-⁹ⁿᵐᵏ]|gcd|floor|ceil|mod|min|max)+|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
)]
pub struct Number(pub(super) Formula);

impl Number {
    /// Its exact value for a board of this size.
    pub fn value(&self, size: Size) -> Checked<BigRational> {
        self.0.value(size)
    }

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
        if text.contains('?') {
            return Err(
                "a `?` stands for an amount, and this number is an input to the step".into()
            );
        }
        grammar::parse(text, false)?
            .try_into()
            .map(|[formula]: [Formula; 1]| Self(formula))
            .map_err(|_| "this takes one number, not a list".into())
    }
}
