//! What a step expects of a number: `7`, `no`, `at most k+1`, `about 3.4 × 10⁷`, `1, 2, 3`.

use std::cmp::Ordering;
use std::str::FromStr;
use std::sync::Arc;

use cucumber::Parameter;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use super::formula::{Formula, Operator};
use super::{Accepts, grammar};
use crate::grid::Size;
use crate::steps::{Checked, Fault};
use crate::words::{counted, grouped};

const BOUNDS: [(&str, Bound); 7] = [
    ("exactly ", Bound::Exactly),
    ("at least ", Bound::AtLeast),
    ("at most ", Bound::AtMost),
    ("more than ", Bound::MoreThan),
    ("fewer than ", Bound::FewerThan),
    ("less than ", Bound::FewerThan),
    ("about ", Bound::About),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
    /// Equal when rounded to the digits written.
    About,
}

/// `{amount}`: a number, a bound such as `at most k+1`, or a list with a value for each size.
#[derive(Clone, Debug, Parameter)]
#[param(
    name = "amount",
    regex = "(?:(?:exactly|at least|at most|more than|fewer than|less than|about) )?(?:(?:[-0-9,.+*/^!() mnkx×·−–⌊⌋⌈⌉⁰¹²³⁴-⁹ⁿᵐᵏ]|gcd|floor|ceil|mod|min|max)+|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)]
pub struct Amount {
    bound: Bound,
    formulas: Arc<[Formula]>,
}

/// One board's place in a range.
#[derive(Clone, Copy)]
pub struct Turn {
    pub size: Size,
    pub index: usize,
    pub of: usize,
}

impl Turn {
    pub fn alone(size: Size) -> Self {
        Self { size, index: 0, of: 1 }
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bounded =
            BOUNDS.iter().find_map(|&(words, bound)| Some((bound, text.strip_prefix(words)?)));
        let (bound, numbers) = bounded.unwrap_or((Bound::Exactly, text));
        let formulas = grammar::parse(numbers, bound == Bound::About)?;
        if bound == Bound::About
            && formulas.iter().any(|formula| significant_digits(formula).is_none())
        {
            return Err("`about` takes a rounded number, such as 3.4 × 10⁷".into());
        }
        Ok(Self { bound, formulas: formulas.into() })
    }
}

impl Amount {
    /// Whether it names one value and no bound.
    pub(crate) fn is_exact(&self) -> bool {
        self.bound == Bound::Exactly
    }

    /// Whether it is the same for every size.
    pub(crate) fn is_constant(&self) -> bool {
        matches!(&*self.formulas, [only] if only.is_constant())
    }

    /// Its one formula, and which outcomes of comparing a value with that it accepts.
    pub(in crate::steps) fn as_comparison(&self) -> Option<(&Formula, Accepts)> {
        let [formula] = &*self.formulas else { return None };
        Some((formula, self.accepts()?))
    }

    /// Whether every number from `least` to `most` meets it, or none does; `None` if only some do.
    pub(in crate::steps) fn judge(
        &self,
        least: &BigRational,
        most: &BigRational,
        turn: Turn,
    ) -> Checked<Option<bool>> {
        let formula = self.formula(turn)?;
        let target = formula.value(turn.size)?;
        let (low, high) = match significant_digits(formula).filter(|_| self.bound == Bound::About) {
            None => (target.clone(), target),
            Some(digits) => {
                let half_a_digit = &target / (digits * 2);
                (&target - &half_a_digit, target + half_a_digit)
            }
        };
        let place = |value: &BigRational| {
            if *value < low { Ordering::Less } else { value.cmp(&high).max(Ordering::Equal) }
        };
        let reached = place(least)..=place(most);
        let places = [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .into_iter()
            .filter(|place| reached.contains(place));
        Ok(itertools::Itertools::all_equal_value(
            &mut places.map(self.accepts().unwrap_or(Ordering::is_eq)),
        )
        .ok())
    }

    /// The same for a count, which no writer means to compare with a negative number or a decimal.
    pub(in crate::steps) fn judge_count(
        &self,
        least: BigInt,
        most: BigInt,
        turn: Turn,
    ) -> Checked<Option<bool>> {
        let formula = self.formula(turn)?;
        if let Formula::Literal { decimals: 1.., .. } = formula {
            return Err(Fault::refused("a count is a whole number: set off thousands with commas"));
        }
        let holds = self.judge(&least.into(), &most.into(), turn)?;
        // A formula that dips below zero at small sizes is simply false there.
        let is_suspect = formula.is_constant() || holds == Some(true) && !self.is_exact();
        match is_suspect.then(|| formula.value(turn.size)).transpose()? {
            Some(target) if target.is_negative() => Err(Fault::Refused(format!(
                "this comes to {target}, and a count is never negative: for a range, write `at least` and `at most` in two steps; for a formula, `max(0, …)`"
            ))),
            _ => Ok(holds),
        }
    }

    /// What to add to a finding, where the step does not show the value that it claimed.
    pub(in crate::steps) fn what_was_claimed(&self, turn: Turn) -> Checked<String> {
        let formula = self.formula(turn)?;
        let value = formula.value(turn.size)?;
        let origin = if self.formulas.len() > 1 { "the list has" } else { "the formula gives" };
        Ok(match formula {
            Formula::Literal { .. } if self.formulas.len() == 1 => String::new(),
            _ if value.numer().bits() > 128 => String::new(),
            _ if value.is_integer() => format!(", where {origin} {}", grouped(value)),
            _ => format!(", where {origin} {value}"),
        })
    }

    fn formula(&self, turn: Turn) -> Checked<&Formula> {
        match self.formulas.len() {
            1 => Ok(&self.formulas[0]),
            len if len == turn.of => Ok(&self.formulas[turn.index]),
            len => Err(Fault::Refused(format!(
                "the list has {}, but the range has {}",
                counted(len, "value"),
                counted(turn.of, "size")
            ))),
        }
    }

    fn accepts(&self) -> Option<Accepts> {
        Some(match self.bound {
            Bound::Exactly => Ordering::is_eq,
            Bound::AtLeast => Ordering::is_ge,
            Bound::AtMost => Ordering::is_le,
            Bound::MoreThan => Ordering::is_gt,
            Bound::FewerThan => Ordering::is_lt,
            Bound::About => return None,
        })
    }
}

/// The digits of `3.4` or `3.4 × 10⁷`.
fn significant_digits(formula: &Formula) -> Option<&BigInt> {
    let mantissa = match formula {
        Formula::Binary(Operator::Multiply, mantissa, scale) => match &**scale {
            Formula::Binary(Operator::Power, base, _) if **base == Formula::whole(10) => mantissa,
            _ => return None,
        },
        plain => plain,
    };
    match mantissa {
        Formula::Literal { digits, .. } if *digits != BigInt::ZERO => Some(digits),
        _ => None,
    }
}
