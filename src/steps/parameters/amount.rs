//! What a step expects of a number: `7`, `no`, `at most k+1`, `about 3.4 × 10⁷`, `1, 2, 3`, `?`.

use std::cmp::Ordering;
use std::str::FromStr;
use std::sync::Arc;

use cucumber::Parameter;
use itertools::Itertools;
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

/// `{amount}`: a number, a bound such as `at most k+1`, a list with a value for each size, or `?`.
#[derive(Clone, Debug, Parameter)]
#[param(
    name = "amount",
    regex = "[?]|(?:(?:exactly|at least|at most|more than|fewer than|less than|about) )?(?:(?:[-0-9,.+*/^!() mnkx×·−–⌊⌋⌈⌉⁰¹²³⁴-⁹ⁿᵐᵏ]|gcd|floor|ceil|mod|min|max)+|no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
)]
pub struct Amount {
    bound: Bound,
    /// A `?` has none.
    formulas: Arc<[Formula]>,
    /// Which `?` of its step it is, if it is one.
    question: Option<usize>,
}

/// A size, and where it stands among those of a range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub size: Size,
    pub index: usize,
    pub of: usize,
    /// Whether a filter has left some size of the range with no board.
    pub has_gaps: bool,
}

/// What an amount comes to at one place.
pub struct Target {
    value: BigRational,
    /// All from `low` to `high` counts as equal. They differ only after `about`.
    low: BigRational,
    high: BigRational,
    bound: Bound,
    is_constant: bool,
    is_decimal: bool,
    /// Where the value came from, if the step does not show it.
    origin: Option<&'static str>,
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The binder numbers a step's questions, as in `?1`.
        if let Some(number) =
            text.strip_prefix('?').filter(|rest| rest.bytes().all(|b| b.is_ascii_digit()))
        {
            let question = Some(number.parse().unwrap_or(0));
            return Ok(Self { bound: Bound::Exactly, formulas: Arc::new([]), question });
        } else if text.contains('?') {
            return Err(
                "a `?` stands for the whole amount, with no bound, formula or list round it".into(),
            );
        }
        let bounded =
            BOUNDS.iter().find_map(|&(words, bound)| Some((bound, text.strip_prefix(words)?)));
        let (bound, numbers) = bounded.unwrap_or((Bound::Exactly, text));
        let formulas = grammar::parse(numbers, bound == Bound::About)?;
        if bound == Bound::About
            && formulas.iter().any(|formula| significant_digits(formula).is_none())
        {
            return Err("`about` takes a rounded number, such as 3.4 × 10⁷".into());
        }
        Ok(Self { bound, formulas: formulas.into(), question: None })
    }
}

impl Amount {
    /// Whether it stands for one value and no bound, as a `?` does too.
    pub fn is_exact(&self) -> bool {
        self.bound == Bound::Exactly
    }

    /// Whether it is a `?`.
    pub fn is_question(&self) -> bool {
        self.question.is_some()
    }

    /// Whether it is known to be the same for every size.
    pub fn is_constant(&self) -> bool {
        matches!(&*self.formulas, [only] if only.is_constant())
    }

    /// Whether a count that belongs to no one size meets it. This only asks, and fails no step.
    pub fn admits(&self, count: impl Into<BigInt>) -> Checked<bool> {
        let count = count.into().into();
        Ok(self.target(None)?.judge_count(&count, &count)? == Some(true))
    }

    pub(in crate::steps) fn question(&self) -> Option<usize> {
        self.question
    }

    /// The same for an amount and its clones, and for no other while they live.
    pub(in crate::steps) fn identity(&self) -> usize {
        self.formulas.as_ptr().addr()
    }

    /// Its one formula, and which outcomes of comparing a value with that it accepts.
    pub(in crate::steps) fn as_comparison(&self) -> Option<(&Formula, Accepts)> {
        let [formula] = &*self.formulas else { return None };
        (self.bound != Bound::About).then_some((formula, self.bound.accepts()))
    }

    /// With no board in hand there is no place, and only a constant has a value.
    pub(in crate::steps) fn target(&self, place: Option<Place>) -> Checked<Target> {
        let (formula, size) = match (&*self.formulas, place) {
            ([], _) => {
                return Err(Fault::refused(
                    "a `?` cannot be answered here, where the amount picks out what to count",
                ));
            }
            ([only], Some(place)) => (only, place.size),
            ([only], None) if only.is_constant() => (only, Size::known(1, 1)),
            (_, None) => {
                return Err(Fault::refused(
                    "this amount depends on the size, and the step checks it with no board in hand",
                ));
            }
            (_, Some(place)) if place.has_gaps => {
                return Err(Fault::refused(
                    "some sizes have no board left, so their values in the list would not be checked: leave them out with `only sizes where`",
                ));
            }
            (list, Some(place)) if list.len() == place.of => (&list[place.index], place.size),
            (list, Some(place)) => {
                let (values, sizes) = (counted(list.len(), "value"), counted(place.of, "size"));
                return Err(Fault::Refused(format!(
                    "the list has {values}, but the range has {sizes}"
                )));
            }
        };
        let value = formula.value(size)?;
        let (low, high) = match significant_digits(formula).filter(|_| self.bound == Bound::About) {
            None => (value.clone(), value.clone()),
            Some(digits) => {
                let half_a_digit = &value / (digits * 2);
                (&value - &half_a_digit, &value + half_a_digit)
            }
        };
        let origin = match formula {
            _ if self.formulas.len() > 1 => Some("the list has"),
            Formula::Literal { .. } => None,
            _ => Some("the formula gives"),
        };
        let is_decimal = matches!(formula, Formula::Literal { decimals: 1.., .. });
        Ok(Target {
            value,
            low,
            high,
            bound: self.bound,
            is_constant: formula.is_constant(),
            is_decimal,
            origin,
        })
    }
}

impl Target {
    /// Whether every number from `least` to `most` meets it, or none does; `None` if only some do.
    pub fn judge(&self, least: &BigRational, most: &BigRational) -> Option<bool> {
        let side = |value: &BigRational| {
            if *value < self.low {
                Ordering::Less
            } else {
                value.cmp(&self.high).max(Ordering::Equal)
            }
        };
        let reached = side(least)..=side(most);
        let sides = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
        sides.filter(|side| reached.contains(side)).map(self.bound.accepts()).all_equal_value().ok()
    }

    /// The same for a count, which no writer means to compare with a negative number or a decimal.
    pub fn judge_count(&self, least: &BigRational, most: &BigRational) -> Checked<Option<bool>> {
        if self.is_decimal {
            return Err(Fault::refused("a count is a whole number: set off thousands with commas"));
        }
        let holds = self.judge(least, most);
        // A formula that dips below zero at small sizes is simply false there.
        if self.value.is_negative() && (self.is_constant || holds == Some(true)) {
            return Err(Fault::Refused(format!(
                "this comes to {}, and a count is never negative: for a range, write `at least` and `at most` in two steps; for a formula, `max(0, …)`",
                self.value
            )));
        }
        Ok(holds)
    }

    /// What to add to a finding, where the step does not show the value that it claimed.
    pub fn origin(&self) -> String {
        match self.origin.filter(|_| self.value.numer().bits() <= 128) {
            Some(origin) if self.value.is_integer() => {
                format!(", where {origin} {}", grouped(&self.value))
            }
            Some(origin) => format!(", where {origin} {}", self.value),
            None => String::new(),
        }
    }
}

impl Bound {
    fn accepts(self) -> Accepts {
        match self {
            Self::Exactly | Self::About => Ordering::is_eq,
            Self::AtLeast => Ordering::is_ge,
            Self::AtMost => Ordering::is_le,
            Self::MoreThan => Ordering::is_gt,
            Self::FewerThan => Ordering::is_lt,
        }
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
