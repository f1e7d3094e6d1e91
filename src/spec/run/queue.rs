//! The cases that wait for a worker, and the outcomes of those that have had one.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use super::Options;
use super::guard::Underway;
use crate::spec::{CaseOutcome, Suite, Verdict};
use crate::steps::{Evidence, Resources};

pub struct Queue {
    pub suite: Suite,
    options: Options,
    /// The memory that the cases under way hold.
    pool: Arc<AtomicUsize>,
    state: Mutex<State>,
}

struct State {
    waiting: VecDeque<usize>,
    outcomes: Vec<Option<CaseOutcome>>,
    /// The cases that their neighbours kept from memory. `None` once they are having their second run.
    crowded_out: Option<Vec<usize>>,
    /// Only so many cases need run, from the first on.
    wanted: usize,
    finished: usize,
}

impl Queue {
    /// The cases with no outcome yet are the ones that wait.
    pub fn new(suite: Suite, options: Options, outcomes: Vec<Option<CaseOutcome>>) -> Self {
        let state = State {
            waiting: outcomes.iter().positions(Option::is_none).collect(),
            wanted: outcomes.len(),
            outcomes,
            crowded_out: Some(Vec::new()),
            finished: 0,
        };
        Self { suite, options, pool: Arc::default(), state: state.into() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the next case, and starts its clock.
    pub fn begin(&self) -> Option<Underway> {
        let mut state = self.state();
        let index = state.waiting.pop_front().filter(|&index| index < state.wanted)?;
        let spent = state.outcomes[index].as_ref().map(CaseOutcome::time).unwrap_or_default();
        let (case, Options { budget, timeout, memo, draw, .. }) =
            (&self.suite.cases[index], &self.options);
        let resources = Resources {
            budget: budget.clone().with_timeout(*timeout).having_spent(spent).sharing(&self.pool),
            memo: Arc::clone(memo),
            draws: *draw && case.is_illustrated(),
        };
        Some(Underway::new(index, case, resources))
    }

    pub fn end(&self, Underway { index, steps, resources, .. }: Underway, evidence: Evidence) {
        let (outcome, mut state) = (CaseOutcome { steps, evidence }, self.state());
        match (outcome.verdict(), &mut state.crowded_out) {
            (Verdict::Passed, _) => {}
            (Verdict::Undecided | Verdict::Failed, Some(crowded_out))
                if resources.budget.was_crowded_out() =>
            {
                crowded_out.push(index)
            }
            _ if self.options.fail_fast => state.wanted = state.wanted.min(index + 1),
            _ => {}
        }
        state.outcomes[index] = Some(outcome);
        state.finished += 1;
        self.options.budget.report("Running scenarios", state.finished, state.outcomes.len()).ok();
    }

    /// A case passes only if cucumber saw each of its steps pass.
    pub fn confirm(&self, index: usize, passed_steps: usize) {
        let is_whole = passed_steps == self.suite.cases[index].calls.len();
        self.state().outcomes[index].take_if(|outcome| !is_whole && outcome.stop().is_none());
    }

    pub fn take_back_the_crowded_out(&self) {
        let mut state = self.state();
        state.waiting = state.crowded_out.take().into_iter().flatten().sorted().collect();
    }

    /// Of the cases that are wanted, in order.
    pub fn outcomes(&self) -> Vec<Option<CaseOutcome>> {
        let mut state = self.state();
        let wanted = state.wanted;
        state.outcomes.iter_mut().take(wanted).map(Option::take).collect()
    }
}
