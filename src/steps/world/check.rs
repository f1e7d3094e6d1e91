//! The checks that a step makes. Each judges at once: a false one fails the step, whatever becomes of
//! its result. `?` after one only saves the work that follows.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::ledger;
use crate::grid::Board;
use crate::steps::{Amount, Checked, Fault};
use crate::words::{counted, grouped, plural};

impl Amount {
    /// Claims that `actual` is this amount, or answers a `?` with it.
    pub fn check(&self, actual: impl Into<BigInt>) -> Checked {
        self.count(actual, "")
    }

    /// The same, for a number of `noun`s.
    pub fn count(&self, actual: impl Into<BigInt>, noun: &'static str) -> Checked {
        ledger::record(self.compare(&actual.into().into(), Some(noun)))
    }

    /// The same for a value that is no count, and so may be negative or a fraction.
    pub(in crate::steps) fn check_value(&self, actual: &BigRational) -> Checked {
        ledger::record(self.compare(actual, None))
    }

    fn compare(&self, actual: &BigRational, counts: Option<&'static str>) -> Checked {
        let noun = counts.unwrap_or_default();
        ledger::observe(self, actual, noun)?;
        if self.is_question() {
            return Ok(());
        }
        let target = ledger::target(self)?;
        let holds = match counts {
            Some(_) => target.judge_count(actual, actual)?,
            None => target.judge(actual, actual),
        };
        match holds {
            Some(true) => Ok(()),
            _ => Err(ledger::falsehood(|| in_words(actual, noun) + &target.origin())),
        }
    }
}

/// Any other check. `found` says what was found instead.
pub fn require(holds: bool, found: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { ledger::record(Err(ledger::falsehood(found))) }
}

/// Requires two lists to hold the same things equally often, and names the first that differs.
pub fn require_same<T: Ord>(
    mut written: Vec<T>,
    mut computed: Vec<T>,
    name: impl Fn(&T) -> String,
) -> Checked {
    written.sort();
    computed.sort();
    let first_not_in = |list: &[T], other: &[T]| {
        list.iter().find(|item| other.binary_search(item).is_err()).map(&name)
    };
    require(written == computed, || {
        if let Some(twice) = written.windows(2).find(|pair| pair[0] == pair[1]) {
            format!("the list repeats {}", name(&twice[0]))
        } else if let Some(extra) = first_not_in(&written, &computed) {
            format!("{extra} does not belong in the list")
        } else if let Some(missing) = first_not_in(&computed, &written) {
            format!("the list lacks {missing}")
        } else {
            format!("the list should have {} entries", computed.len())
        }
    })
}

/// A small board on one line, as in `110/011`.
pub fn inline(board: &Board) -> String {
    match board.size().cells() {
        ..=100 => itertools::join(board.lines(), "/"),
        _ => format!("a board with {} set", counted(board.count(), "cell")),
    }
}

/// Such as "2,032 ormats". A very long number is cut to its first digits.
pub(super) fn in_words(value: &BigRational, noun: &str) -> String {
    let digits = value.to_string();
    match (digits.len(), noun) {
        _ if !value.is_integer() => digits,
        (..=40, "") => grouped(digits),
        (..=40, noun) => counted(digits, noun),
        (len, noun) => {
            let unit = if noun.is_empty() { String::new() } else { format!(" {}", plural(noun)) };
            let (sign, digits) = digits.split_at(usize::from(digits.starts_with('-')));
            format!(
                "{sign}{}.{}… × 10^{}{unit}",
                &digits[..1],
                &digits[1..12],
                len - sign.len() - 1
            )
        }
    }
}

/// Refuses a step that is about something else.
pub(super) fn misfit(wanted: &str, given: Option<&str>) -> Fault {
    Fault::Refused(match given {
        None => format!("no `Given` step comes before this one, which is about {wanted}"),
        Some(given) => format!("this step is about {wanted}, but the scenario is about {given}"),
    })
}
