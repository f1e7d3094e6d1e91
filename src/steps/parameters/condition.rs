//! What `only sizes where` takes: `n mod 7 = 3`, or `n is one of 11, 18, 20`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use cucumber::Parameter;
use itertools::Itertools;

use super::formula::{Formula, Operator, sign};
use super::{Number, grammar};
use crate::grid::Size;
use crate::steps::Checked;

/// Which outcomes of a comparison make it true.
pub type Accepts = fn(Ordering) -> bool;

const IS_NONE_OF: &str = " is none of ";
/// Each comes before any that is a part of it.
const RELATIONS: [(&str, Accepts); 11] = [
    (" is one of ", Ordering::is_eq),
    (IS_NONE_OF, Ordering::is_eq),
    ("≠", Ordering::is_ne),
    ("!=", Ordering::is_ne),
    ("≤", Ordering::is_le),
    ("<=", Ordering::is_le),
    ("≥", Ordering::is_ge),
    (">=", Ordering::is_ge),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("=", Ordering::is_eq),
];

/// `{condition}`: a formula, compared with another or with each of a list.
#[derive(Clone, Debug, Parameter)]
#[param(name = "condition", regex = ".+(?:[=≠<>≤≥]| is one of | is none of ).+")]
pub struct Condition {
    /// The left side less each formula on the right.
    pub(in crate::steps) differences: Vec<Formula>,
    pub(in crate::steps) accepts: Accepts,
    is_negated: bool,
    text: String,
}

impl Condition {
    /// Whether it holds for a board of this size.
    pub fn holds(&self, size: Size) -> Checked<bool> {
        let outcome = |difference: &Formula| Ok((self.accepts)(sign(&difference.value(size)?)));
        Ok(self.is_met_by(&self.differences.iter().map(outcome).collect::<Checked<Vec<bool>>>()?))
    }

    /// Whether it holds, given which of its differences are accepted.
    pub(in crate::steps) fn is_met_by(&self, outcomes: &[bool]) -> bool {
        outcomes.contains(&true) != self.is_negated
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let split = |(relation, accepts)| Some((text.split_once(relation)?, relation, accepts));
        let ((left_text, right_text), relation, accepts) = RELATIONS
            .into_iter()
            .find_map(split)
            .ok_or("compare two formulas with =, ≠, <, >, ≤, ≥, `is one of` or `is none of`")?;
        let Number(left) = left_text.parse()?;
        let right = match relation.contains(" of ") {
            true => grammar::parse(right_text, false)?,
            false => vec![right_text.parse::<Number>()?.0],
        };
        let asks_for_equality = accepts(Ordering::Less) == accepts(Ordering::Greater);
        if asks_for_equality && !left.is_constant() && at_outer_mod(left_text).is_none() {
            refuse_a_congruence(left_text.trim(), relation.trim(), right_text.trim())?;
        }
        let less = |right| Formula::binary(Operator::Subtract, left.clone(), right);
        let differences = right.into_iter().map(less).collect_vec();
        Ok(Self { differences, accepts, is_negated: relation == IS_NONE_OF, text: text.into() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// To a mathematician `n = 2 mod 4` is a congruence, and as a formula it is just `n = 2`.
fn refuse_a_congruence(left: &str, relation: &str, right: &str) -> Result<(), String> {
    let Some((residue, modulus)) = at_outer_mod(right) else { return Ok(()) };
    let is_sum = left.contains(['+', '-', '−']);
    let bracketed = if is_sum { format!("({left})") } else { left.into() };
    let is_reduced = |residue: &str| {
        let numbers = residue.trim().parse::<u64>().ok().zip(modulus.parse::<u64>().ok());
        numbers.is_some_and(|(residue, modulus)| residue < modulus)
    };
    let remainder = if residue.split(',').all(is_reduced) { residue } else { right };
    Err(format!(
        "`{left} {relation} {right}` could be a congruence, or could compare with one remainder: write `{bracketed} mod {modulus} {relation} {remainder}`, or put brackets round the remainder"
    ))
}

/// What stands before and after a `mod` that no bracket holds.
fn at_outer_mod(formula: &str) -> Option<(&str, &str)> {
    let brackets = |text: &str, kinds: [char; 3]| text.matches(kinds).count();
    let mut sides = formula
        .match_indices("mod")
        .map(|(at, word)| (&formula[..at], &formula[at + word.len()..]));
    let (before, after) = sides.find(|(before, _)| {
        brackets(before, ['(', '⌊', '⌈']) == brackets(before, [')', '⌋', '⌉'])
    })?;
    Some((before.trim(), after.trim()))
}
