//! How a step says what it found, and how that is judged across a range of boards.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use num_bigint::BigInt;

use super::parameters::Turn;
use super::scene::{Scene, Setting, Subject};
use super::{Amount, Checked, Fault, Figure};
use crate::grid::Board;
use crate::words::{counted, grouped};

/// How many of a range's failures are spelled out.
const MOST_LISTED: usize = 8;
/// Once a claim is known to be false, counting its other failures is worth only so long.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a check found on one board: that it holds, or a count to compare with what was claimed.
pub struct Finding(Option<Comparison>);

struct Comparison {
    claimed: Amount,
    actual: BigInt,
    noun: &'static str,
    /// Whether the sentence could also be read as a total over a range.
    adds_up: bool,
}

impl Finding {
    /// Nothing is left to compare.
    pub const HOLDS: Self = Self(None);
}

impl Amount {
    /// Claims that `actual` is this amount.
    pub fn check(&self, actual: impl Into<BigInt>) -> Checked<Finding> {
        self.count(actual, "")
    }

    /// The same, for a number of `noun`s.
    pub fn count(&self, actual: impl Into<BigInt>, noun: &'static str) -> Checked<Finding> {
        Ok(Finding(Some(Comparison {
            claimed: self.clone(),
            actual: actual.into(),
            noun,
            adds_up: false,
        })))
    }

    /// The same, where a reader could take the sentence for a total over all the sizes.
    pub(super) fn tally(&self, actual: impl Into<BigInt>, noun: &'static str) -> Checked<Finding> {
        let Finding(comparison) = self.count(actual, noun)?;
        Ok(Finding(comparison.map(|comparison| Comparison { adds_up: true, ..comparison })))
    }
}

/// Any other check. `found` says what was found instead.
pub fn require(holds: bool, found: impl FnOnce() -> String) -> Checked<Finding> {
    if holds { Ok(Finding::HOLDS) } else { Err(Fault::False(found())) }
}

/// Requires two lists to hold the same things equally often, and names the first that differs.
pub(super) fn same<T: Ord>(
    mut written: Vec<T>,
    mut computed: Vec<T>,
    name: impl Fn(&T) -> String,
) -> Checked<Finding> {
    written.sort();
    computed.sort();
    if let Some(twice) = written.windows(2).find(|pair| pair[0] == pair[1] && written != computed) {
        return Err(Fault::False(format!("the list repeats {}", name(&twice[0]))));
    }
    let first_not_in = |list: &[T], other: &[T]| {
        list.iter().find(|item| other.binary_search(item).is_err()).map(&name)
    };
    match (first_not_in(&written, &computed), first_not_in(&computed, &written)) {
        (Some(extra), _) => Err(Fault::False(format!("{extra} does not belong in the list"))),
        (_, Some(missing)) => Err(Fault::False(format!("the list lacks {missing}"))),
        _ => require(written == computed, || {
            format!("the list should have {} entries", computed.len())
        }),
    }
}

/// A small board on one line, as in `110/011`.
pub(super) fn inline(board: &Board) -> String {
    match board.size().cells() {
        ..=100 => itertools::join(board.lines(), "/"),
        _ => format!("a board with {} set", counted(board.count(), "cell")),
    }
}

/// What the boards that are checked stand for.
#[derive(Clone, Copy)]
pub(super) enum Range {
    /// Just themselves.
    Finite,
    /// Sizes without end, of which none but these can fail.
    Endless,
    /// Sizes without end, of which others may fail too.
    EndlessSample,
}

pub(super) type Check<S> = dyn Fn(&Scene<'_, S>) -> Checked<Finding> + Send;

/// Applies a check to each subject. A false one reports how many fail, and the first several.
pub(super) fn check_each<S: Subject>(
    subjects: &[S],
    range: Range,
    check: &Check<S>,
    setting: &Setting,
    figures: &RefCell<Vec<Figure>>,
) -> Checked {
    let is_alone = subjects.len() == 1 && matches!(range, Range::Finite);
    let (mut failures, mut total) = (Failures::default(), None::<Comparison>);
    for (index, subject) in subjects.iter().enumerate() {
        let turn = Turn { size: subject.size(), index, of: subjects.len() };
        let scene =
            |draws: bool| Scene { subject, turn, setting, figures: draws.then_some(figures) };
        let finding = setting
            .budget
            .check()
            .map_err(Fault::from)
            .and_then(|()| check(&scene(setting.draws && is_alone)));
        let judged = finding.and_then(|Finding(comparison)| {
            let Some(comparison) = comparison else { return Ok(()) };
            let judged = comparison.judge(turn);
            if comparison.adds_up {
                let earlier = total.take().map(|total| total.actual).unwrap_or_default();
                total = Some(Comparison { actual: earlier + comparison.actual, ..comparison });
            }
            judged
        });
        let about = |text: &str| {
            if is_alone { text.into() } else { format!("{}, {text}", subject.which()) }
        };
        match judged {
            Ok(()) => {}
            Err(Fault::False(found)) => {
                if failures.count == 0 {
                    // The memo makes it cheap to take the step again, this time drawing.
                    check(&scene(true)).ok();
                }
                failures.add(about(&found));
            }
            Err(Fault::Undecided(_)) if failures.count > 0 => {
                return Err(failures.fault(subjects.len(), Range::EndlessSample));
            }
            Err(fault) => return Err(fault.reworded(about)),
        }
        if failures.since.is_some_and(|since| since.elapsed() > PATIENCE) {
            return Err(failures.fault(subjects.len(), Range::EndlessSample));
        }
    }
    if let Some(total) = total.filter(|total| subjects.len() > 1 && total.claimed.is_constant()) {
        let holds_in_all = total.judge(Turn::alone(subjects[0].size())).is_ok();
        if holds_in_all != (failures.count == 0) {
            return Err(Fault::Refused(format!(
                "this could mean each size or the total of {}, and only one of those holds: take one size at a time, or give a formula or a list",
                grouped(total.actual)
            )));
        }
    }
    if failures.count == 0 { Ok(()) } else { Err(failures.fault(subjects.len(), range)) }
}

#[derive(Default)]
struct Failures {
    count: usize,
    listed: Vec<String>,
    since: Option<Instant>,
}

impl Failures {
    fn add(&mut self, found: String) {
        self.count += 1;
        self.since.get_or_insert_with(Instant::now);
        self.listed.extend((self.count <= MOST_LISTED).then_some(found));
    }

    fn fault(self, subjects: usize, range: Range) -> Fault {
        let (count, verb) = (grouped(self.count), if self.count == 1 { "fails" } else { "fail" });
        let tally = match range {
            Range::Finite if subjects == 1 => String::new(),
            Range::Finite => format!("{count} of {} {verb}: ", grouped(subjects)),
            Range::Endless => format!("just {} {verb}: ", counted(self.count, "size")),
            Range::EndlessSample => format!("at least {count} {verb}: "),
        };
        let more = if self.count > MOST_LISTED { "; …" } else { "" };
        Fault::False(format!("{tally}{}{more}", self.listed.join("; ")))
    }
}

impl Comparison {
    fn judge(&self, turn: Turn) -> Checked {
        if self.claimed.judge_count(self.actual.clone(), self.actual.clone(), turn)? == Some(true) {
            return Ok(());
        }
        let digits = self.actual.to_string();
        let number = match digits.len() {
            ..=40 => digits,
            len => format!("{}.{}… × 10^{}", &digits[..1], &digits[1..12], len - 1),
        };
        let found = match (self.noun, number.contains('…')) {
            ("", false) => grouped(number),
            ("", true) => number,
            (noun, false) => counted(number, noun),
            (noun, true) => format!("{number} {noun}s"),
        };
        Err(Fault::False(found + &self.claimed.what_was_claimed(turn)?))
    }
}
