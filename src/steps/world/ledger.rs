//! Where checks write what they find, so that a false one counts even if its result is dropped.
//!
//! `claimed.check(actual)` is not handed the board or the step. So each of those has a ledger that
//! the running code can reach: the board's while a closure looks at one, and else the step's.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use futures::FutureExt;
use num_rational::BigRational;

use super::Answer;
use crate::steps::parameters::{Place, Target};
use crate::steps::{Amount, Checked, Fault};

tokio::task_local! {
    static STEP: RefCell<Findings>;
    static BOARD: RefCell<BoardLedger>;
}

/// What one step found.
#[derive(Debug, Default)]
pub struct Findings {
    /// `None` if it held.
    pub fault: Option<Fault>,
    /// For each `?` that it answered.
    pub answers: Vec<Answer>,
}

/// A value that a check compared with an amount.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Observed {
    pub series: Series,
    pub value: BigRational,
}

/// The amount that some values were compared with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Series {
    /// Which `?` of the step it is, if it is one.
    pub question: Option<usize>,
    pub noun: &'static str,
    identity: usize,
}

/// What a walk wants to know of the checks on one board.
#[derive(Clone, Copy)]
pub struct Wants {
    pub place: Place,
    /// Putting a failure into words costs more than most checks do.
    pub words: bool,
    /// All the values, for a chart. Those for a `?` are always kept.
    pub values: bool,
}

#[derive(Default)]
struct BoardLedger {
    wants: Option<Wants>,
    fault: Option<Fault>,
    observed: Vec<Observed>,
    /// What each amount comes to at the current size.
    targets: Vec<(Amount, Rc<Target>)>,
}

/// Runs a step, and gathers all that it found: what it returned, dropped or panicked with.
pub async fn judge_step(step: impl Future<Output = ()>) -> Findings {
    let judged = async {
        let panic = AssertUnwindSafe(step).catch_unwind().await.err();
        let mut findings = STEP.with(RefCell::take);
        panic.into_iter().for_each(|panic| note(&mut findings.fault, Fault::of_panic(&*panic)));
        findings
    };
    STEP.scope(RefCell::default(), judged).await
}

/// Opens a ledger for the boards that `walk` will pass to [`judge_board`].
pub fn for_boards<T>(walk: impl FnOnce() -> T) -> T {
    BOARD.sync_scope(RefCell::default(), walk)
}

/// The same as [`judge_step`], for one board. Its distinct values go to `observe`.
pub fn judge_board<T>(
    wants: Wants,
    check: impl FnOnce() -> Checked<T>,
    observe: impl FnMut(Observed),
) -> Checked<T> {
    BOARD.with(|ledger| {
        let mut ledger = ledger.borrow_mut();
        if ledger.wants.replace(wants).is_none_or(|before| before.place != wants.place) {
            ledger.targets.clear();
        }
    });
    let returned = catch_unwind(AssertUnwindSafe(check));
    let returned = returned.unwrap_or_else(|panic| Err(Fault::of_panic(&*panic)));
    BOARD.with(|ledger| {
        let BoardLedger { fault, observed, .. } = &mut *ledger.borrow_mut();
        observed.sort_unstable();
        observed.dedup();
        observed.drain(..).for_each(observe);
        let value = returned.map_err(|returned| note(fault, returned));
        match (fault.take(), value) {
            (None, Ok(value)) => Ok(value),
            (fault, _) => Err(fault.expect("what was returned has been noted")),
        }
    })
}

/// Whether a check on the board in hand has failed already.
pub fn has_fault() -> bool {
    BOARD.with(|ledger| ledger.borrow().fault.is_some())
}

/// Whether this thread is running a step, whose panics are caught and reported.
pub fn is_judging() -> bool {
    STEP.try_with(|_| ()).or(BOARD.try_with(|_| ())).is_ok()
}

/// Writes down a fault and passes it on. With no ledger to write in, it fails the step at once.
pub fn record<T>(checked: Checked<T>) -> Checked<T> {
    checked.inspect_err(|fault| {
        BOARD
            .try_with(|ledger| note(&mut ledger.borrow_mut().fault, fault.clone()))
            .or_else(|_| STEP.try_with(|step| note(&mut step.borrow_mut().fault, fault.clone())))
            .unwrap_or_else(|_| fault.raise());
    })
}

/// The first fault stands, unless a later one shows that the step has a bug.
fn note(noted: &mut Option<Fault>, fault: Fault) {
    if noted.is_none() || matches!(fault, Fault::Broken(_)) {
        *noted = Some(fault);
    }
}

/// A false check, with its words if they are wanted.
pub fn falsehood(found: impl FnOnce() -> String) -> Fault {
    let is_wanted = wants().is_none_or(|wants| wants.words);
    Fault::False(if is_wanted { found() } else { String::new() })
}

/// What an amount comes to on the board in hand.
pub fn target(amount: &Amount) -> Checked<Rc<Target>> {
    let on_a_board = BOARD.try_with(|ledger| {
        let BoardLedger { wants, targets, .. } = &mut *ledger.borrow_mut();
        if let Some((_, target)) =
            targets.iter().find(|known| known.0.identity() == amount.identity())
        {
            return Ok(Rc::clone(target));
        }
        let target = Rc::new(amount.target(wants.map(|wants| wants.place))?);
        // A step has few amounts, unless it makes new ones for each board.
        targets.truncate(8);
        targets.push((amount.clone(), Rc::clone(&target)));
        Ok(target)
    });
    on_a_board.unwrap_or_else(|_| amount.target(None).map(Rc::new))
}

/// Keeps a value that was compared with an amount, if it answers a `?` or goes in a chart.
pub fn observe(amount: &Amount, value: &BigRational, noun: &'static str) -> Checked {
    let question = amount.question();
    match (wants(), question) {
        (Some(Wants { values: false, .. }) | None, None) => Ok(()),
        (None, Some(question)) => answer(vec![Answer::single(question, noun, value.clone())]),
        (Some(_), _) => {
            let series = Series { question, noun, identity: amount.identity() };
            let observed = Observed { series, value: value.clone() };
            BOARD.with(|ledger| ledger.borrow_mut().observed.push(observed));
            Ok(())
        }
    }
}

/// Hands answers to the step. Stock cucumber has no place for them, so there they fail it.
pub fn answer(answers: Vec<Answer>) -> Checked {
    let Some(first) = answers.first().cloned() else { return Ok(()) };
    STEP.try_with(|step| step.borrow_mut().answers.extend(answers))
        .map_err(|_| Fault::Asked(first.to_string()))
}

fn wants() -> Option<Wants> {
    BOARD.try_with(|ledger| ledger.borrow().wants).ok().flatten()
}
