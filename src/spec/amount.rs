//! What a step expects of a number: `7`, `no`, `at most k+1`, `about 3.4 × 10⁷`.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::formula::{self, Formula};
use crate::grid::Size;

const NUMBER_WORDS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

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

#[derive(Clone, Debug)]
pub(super) struct Amount {
    bound: Bound,
    pub formula: Formula,
}

/// Matches a number in words, in digits or as a formula.
pub(super) fn number_pattern() -> String {
    format!("(?:{}|{})", NUMBER_WORDS.join("|"), formula::PATTERN)
}

pub(super) fn pattern() -> String {
    format!("(?:{})?{}", BOUNDS.map(|bound| bound.0).join("|"), number_pattern())
}

impl Amount {
    pub fn parse(text: &str) -> Result<Self, String> {
        let bounded =
            BOUNDS.iter().find_map(|&(words, bound)| Some((bound, text.strip_prefix(words)?)));
        let (bound, number) = bounded.unwrap_or((Bound::Exactly, text));
        let formula = match NUMBER_WORDS.iter().position(|&word| word == number) {
            Some(value) => Formula::Literal(value.into(), 0),
            None => Formula::parse(number)?,
        };
        if formula.is_constant() {
            formula.value(Size::known(1, 1))?;
        }
        let amount = Self { bound, formula };
        match amount.formula {
            _ if bound == Bound::About && amount.digits().is_none() => {
                Err("`about` takes a rounded number, such as 3.4 × 10⁷".into())
            }
            // Some write two thousand and thirty-two as 2.032.
            Formula::Literal(_, 1..) if bound != Bound::About => {
                Err(format!("`{number}` is not a whole number: set off thousands with commas"))
            }
            _ => Ok(amount),
        }
    }

    pub fn holds(&self, actual: BigInt, size: Size) -> Result<bool, String> {
        let actual = BigRational::from(actual);
        Ok(self.judge(&actual, &actual, size)? == Some(true))
    }

    /// Whether every number from `least` to `most` meets it, or none does; `None` if only some do.
    pub fn judge(
        &self,
        least: &BigRational,
        most: &BigRational,
        size: Size,
    ) -> Result<Option<bool>, String> {
        let target = self.formula.value(size)?;
        let (all, none) = match self.bound {
            Bound::AtLeast => (*least >= target, *most < target),
            Bound::AtMost => (*most <= target, *least > target),
            Bound::MoreThan => (*least > target, *most <= target),
            Bound::FewerThan => (*most < target, *least >= target),
            Bound::Exactly | Bound::About => {
                let (low, high) = match self.digits().filter(|_| self.bound == Bound::About) {
                    None => (target.clone(), target),
                    Some(digits) => {
                        let half_a_digit = &target / (digits * 2);
                        (&target - &half_a_digit, target + half_a_digit)
                    }
                };
                (low <= *least && *most <= high, *most < low || *least > high)
            }
        };
        Ok((all || none).then_some(all))
    }

    /// Whether holding on three sizes of each remainder modulo 5 makes it hold on all larger sizes,
    /// for a rising quantity that is a polynomial of degree at most 2 on each remainder.
    pub fn extends_to_all_sizes(&self) -> bool {
        matches!(
            (self.bound, self.formula.degree_by_fives()),
            (Bound::Exactly, Some(..=2)) | (Bound::AtLeast | Bound::MoreThan, Some(0))
        )
    }

    /// The significant digits of `3.4` or `3.4 × 10⁷`.
    fn digits(&self) -> Option<&BigInt> {
        let is_ten = |base: &Formula| *base == Formula::Literal(10.into(), 0);
        let mantissa = match &self.formula {
            Formula::Binary('*', mantissa, scale) => match &**scale {
                Formula::Binary('^', base, _) if is_ten(base) => mantissa,
                _ => return None,
            },
            plain => plain,
        };
        match mantissa {
            Formula::Literal(digits, _) if *digits != BigInt::ZERO => Some(digits),
            _ => None,
        }
    }
}
