//! What stands between cucumber's runner and the steps.
//!
//! The runner keeps to one thread, where a step that never yields would hold up all the others, and
//! any timer too. So it is given one step, [`guarded`], which takes the call that was bound when the
//! file loaded, runs it on tokio's blocking pool, and abandons it if it outstays the deadline.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cucumber::step::Context;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use itertools::Itertools;
use tokio::runtime::Handle;
use tokio::sync::OwnedSemaphorePermit;

use crate::Budget;
use crate::spec::{StepOutcome, StepResult};
use crate::steps::vocabulary::Call;
use crate::steps::{Fault, Findings, GridWorld};
use crate::words::printable;

/// How long past its deadline a step may take to notice, before it is abandoned.
const GRACE: Duration = Duration::from_millis(300);

/// How far a case has come. It is kept in the world.
#[derive(Default)]
pub struct Progress {
    /// Empty for a case that is no longer wanted.
    pub calls: Vec<Arc<Call>>,
    pub is_refuted: bool,
    pub steps: Vec<StepOutcome>,
    /// Its turn at a core.
    pub _turn: Option<OwnedSemaphorePermit>,
}

/// Runs the case's next step, and panics, as cucumber expects, if the case cannot go on.
pub fn guarded(world: &mut GridWorld, _: Context) -> LocalBoxFuture<'_, ()> {
    async move {
        let mut progress: Progress = std::mem::take(world.state());
        let Some(call) = progress.calls.get(progress.steps.len()) else {
            resume_unwind(Box::new("not wanted"))
        };
        let (started, budget) = (Instant::now(), world.budget().clone());
        let findings = run_or_abandon(world, Arc::clone(call)).await;
        let must_be_false = progress.is_refuted && progress.steps.len() + 1 == progress.calls.len();
        let mut result = result(call, &findings, &budget, must_be_false);
        if let StepResult::Faulted(Fault::False(found)) = &mut result
            && progress.is_refuted
            && !must_be_false
        {
            *found += "; under @refuted, only the last step may be false";
        }
        let fault = result.fault().filter(|fault| !matches!(fault, Fault::Asked(_)));
        progress.steps.push(StepOutcome {
            result,
            answers: findings.answers,
            time: started.elapsed(),
        });
        *world.state() = progress;
        if let Some(fault) = fault {
            resume_unwind(Box::new(fault.to_string()));
        }
    }
    .boxed_local()
}

async fn run_or_abandon(world: &mut GridWorld, call: Arc<Call>) -> Findings {
    let (budget, mut moved) = (world.budget().clone(), std::mem::take(world));
    let step = tokio::task::spawn_blocking(move || {
        (Handle::current().block_on(call.run(&mut moved)), moved)
    });
    let fault = match tokio::time::timeout(budget.time_left().saturating_add(GRACE), step).await {
        Ok(Ok((findings, moved))) => {
            *world = moved;
            return findings;
        }
        Ok(Err(lost)) => Some(Fault::Broken(lost.to_string())),
        Err(_) => budget.check().err().map(Fault::from),
    };
    Findings {
        fault: fault.or(Some(Fault::Broken("the step was lost".into()))),
        answers: Vec::new(),
    }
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
