//! What stands between cucumber's runner and the steps.
//!
//! The runner is given one step, [`guarded`], which runs the call that was bound when the file loaded,
//! and writes down how it went. It writes on a [`Desk`], from which a case that is stuck can be taken.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cucumber::step::Context;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use itertools::Itertools;

use crate::Budget;
use crate::spec::{Case, StepOutcome, StepResult};
use crate::steps::vocabulary::Call;
use crate::steps::{Fault, Findings, GridWorld, Resources};
use crate::words::printable;

/// How long past its deadline a step may take to notice, before it is abandoned.
const GRACE: Duration = Duration::from_millis(300);

/// How far a case has come.
pub struct Underway {
    pub index: usize,
    pub resources: Resources,
    pub steps: Vec<StepOutcome>,
    calls: Vec<Arc<Call>>,
    is_refuted: bool,
    step_started: Instant,
    /// `None` if that is too far off to tell.
    abandon_at: Option<Instant>,
}

impl Underway {
    pub fn new(index: usize, case: &Case, resources: Resources) -> Self {
        let now = Instant::now();
        Self {
            index,
            steps: Vec::new(),
            calls: case.calls.clone(),
            is_refuted: case.is_refuted(),
            step_started: now,
            abandon_at: now.checked_add(resources.budget.time_left().saturating_add(GRACE)),
            resources,
        }
    }

    fn next_call(&self) -> Option<&Arc<Call>> {
        self.calls.get(self.steps.len())
    }

    /// Writes down what the next step found, and returns the fault that ends the case, if any does.
    fn record(&mut self, findings: Findings) -> Option<Fault> {
        let must_be_false = self.is_refuted && self.steps.len() + 1 == self.calls.len();
        let mut result =
            result(self.next_call()?, &findings, &self.resources.budget, must_be_false);
        if let StepResult::Faulted(Fault::False(found)) = &mut result
            && self.is_refuted
            && !must_be_false
        {
            *found += "; under @refuted, only the last step may be false";
        }
        let fault = result.fault().filter(|fault| !matches!(fault, Fault::Asked(_)));
        let time = std::mem::replace(&mut self.step_started, Instant::now()).elapsed();
        self.steps.push(StepOutcome { result, answers: findings.answers, time });
        fault
    }
}

/// The case that one worker has in hand.
#[derive(Clone, Default)]
pub struct Desk(Arc<Mutex<Option<Underway>>>);

impl Desk {
    fn lock(&self) -> MutexGuard<'_, Option<Underway>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put(&self, underway: Underway) {
        *self.lock() = Some(underway);
    }

    /// Gives a new world the case's budget, and the way to this desk.
    pub fn set_up(&self, world: &mut GridWorld) {
        if let Some(underway) = &*self.lock() {
            world.resources = underway.resources.clone();
        }
        *world.state() = self.clone();
    }

    /// `None` if the case was abandoned.
    pub fn take(&self) -> Option<Underway> {
        self.lock().take()
    }

    /// The step that is running is then undecided.
    pub fn abandon_if_overdue(&self) -> Option<Underway> {
        let is_overdue =
            |case: &mut Underway| case.abandon_at.is_some_and(|at| at < Instant::now());
        let mut overdue = self.lock().take_if(is_overdue)?;
        overdue.record(Findings::default());
        Some(overdue)
    }
}

/// Runs the case's next step, and panics, as cucumber expects, if the case cannot go on.
pub fn guarded(world: &mut GridWorld, _: Context) -> LocalBoxFuture<'_, ()> {
    async move {
        let desk: Desk = std::mem::take(world.state());
        let call = desk.lock().as_ref().and_then(Underway::next_call).cloned();
        let Some(call) = call else { resume_unwind(Box::new("abandoned")) };
        let findings = call.run(world).await;
        let fault = desk.lock().as_mut().and_then(|underway| underway.record(findings));
        *world.state() = desk;
        if let Some(fault) = fault {
            resume_unwind(Box::new(fault.to_string()));
        }
    }
    .boxed_local()
}

fn result(call: &Call, findings: &Findings, budget: &Budget, must_be_false: bool) -> StepResult {
    let fault = findings.fault.clone().map(|fault| fault.reworded(printable));
    let is_asking = call.questions > 0 || !findings.answers.is_empty();
    match (fault, budget.check()) {
        (Some(Fault::False(found)), Ok(())) if must_be_false && !is_asking => {
            StepResult::Refuted(found)
        }
        // Nothing passes after its deadline, not even by being false.
        (Some(Fault::False(_)), Err(late)) if must_be_false => StepResult::Faulted(late.into()),
        (Some(fault), _) => StepResult::Faulted(fault),
        (None, Err(late)) => StepResult::Faulted(late.into()),
        (None, Ok(())) if is_asking => {
            StepResult::Faulted(Fault::Asked(match &findings.answers[..] {
                [] => "none, since the step never checks its `?`".into(),
                answers => answers.iter().join(" and "),
            }))
        }
        (None, Ok(())) if must_be_false => StepResult::NotRefuted,
        (None, Ok(())) => StepResult::Held,
    }
}
