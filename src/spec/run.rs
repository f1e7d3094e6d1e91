//! Runs a suite on cucumber's runner, with the solving done on tokio's blocking pool.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cucumber::event::{Cucumber, Event, ScenarioFinished};
use cucumber::gherkin;
use cucumber::runner::{Basic, Runner};
use cucumber::step::{Collection, Context};
use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt, stream};
use itertools::Itertools;

use super::panics::keeping_the_hook;
use super::steps::{Call, Fault, Memo, Role, Table};
use super::{Case, Outcome, Run, Stop, Suite, Verdict};
use crate::Budget;

/// Cucumber's queue takes time in proportion to its length for each scenario, so it is kept short.
const BATCH: usize = 256;

/// How to run a suite.
#[derive(Clone)]
pub struct Options {
    /// For each case. One that takes longer is undecided, and the rest still run.
    pub timeout: Duration,
    /// The memory limit, and whom to tell of progress.
    pub budget: Budget,
    /// Whether to keep pictures of the evidence of passing steps too.
    pub draw: bool,
    /// Solver results, shared by all cases and by all runs with a clone of these options.
    pub memo: Arc<Memo>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(60),
            budget: Budget::default(),
            draw: false,
            memo: Arc::default(),
        }
    }
}

/// One case in progress.
#[derive(Default)]
struct World {
    calls: Vec<Arc<Call>>,
    passed: usize,
    table: Option<Table>,
    fault: Option<Fault>,
    started: Option<Instant>,
}

impl cucumber::World for World {
    type Error = Infallible;

    async fn new() -> Result<Self, Infallible> {
        Ok(Self::default())
    }
}

impl Suite {
    /// Runs every case, one at a time: the solvers use the other cores themselves.
    /// It starts a tokio runtime of its own, so async code calls it through `spawn_blocking`.
    pub fn run(self, options: &Options) -> Run {
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        let runtime = runtime.expect("a runtime without drivers needs nothing from the system");
        let mut outcomes = Vec::new();
        for batch in self.cases.chunks(BATCH) {
            let progress = (outcomes.len(), self.cases.len());
            outcomes.extend(keeping_the_hook(|unsilence| {
                runtime.block_on(run_batch(batch, progress, options, unsilence))
            }));
        }
        Run { suite: self, outcomes }
    }
}

async fn run_batch(
    cases: &[Case],
    (done, total): (usize, usize),
    options: &Options,
    unsilence: &dyn Fn(),
) -> Vec<Outcome> {
    // Until cucumber says otherwise, a case has not passed.
    let unfinished = Stop { verdict: Verdict::Failed, call: 0, finding: "it did not run".into() };
    let unfinished = Outcome { stop: Some(unfinished), figures: Vec::new(), time: Duration::ZERO };
    let outcomes = Rc::new(RefCell::new(vec![unfinished; cases.len()]));
    let (recorded, options) = (Rc::clone(&outcomes), options.clone());
    let calls: Vec<Vec<Arc<Call>>> = cases.iter().map(|case| case.calls.clone()).collect();

    let runner = Basic::<World>::default()
        .steps(collection(cases))
        .max_concurrent_scenarios(1)
        .before(move |_, _, scenario, world| {
            let index = scenario.span.start;
            let budget = options.budget.clone().with_timeout(options.timeout);
            budget.report("Running scenarios", done + index, total).ok();
            world.table = Some(Table::new(budget, Arc::clone(&options.memo), options.draw));
            (world.calls, world.started) = (calls[index].clone(), Some(Instant::now()));
            future::ready(()).boxed_local()
        })
        .after(move |_, _, scenario, finished, world| {
            if let Some(world) = world {
                recorded.borrow_mut()[scenario.span.start] = world.outcome(finished);
            }
            future::ready(()).boxed_local()
        });
    let events = runner.run(stream::iter([Ok(to_gherkin(cases))]), Default::default());
    let on_event = |event: cucumber::parser::Result<Event<Cucumber<World>>>| {
        if matches!(event.as_deref(), Ok(Cucumber::Started)) {
            unsilence();
        }
        future::ready(())
    };
    events.for_each(on_event).await;
    outcomes.take()
}

/// The definitions that these cases use.
fn collection(cases: &[Case]) -> Collection<World> {
    let definitions =
        cases.iter().flat_map(|case| &case.calls).unique_by(|call| call.definition.pattern);
    definitions.fold(Collection::new(), |steps, call| {
        let regex = call.definition.regex().clone();
        match call.definition.role() {
            Role::Given(_) => steps.given(None, regex, perform),
            Role::When => steps.when(None, regex, perform),
            Role::Then => steps.then(None, regex, perform),
        }
    })
}

/// No tags are passed on, since cucumber lets some of them skip or retry a scenario.
/// A scenario's span carries its index to the hooks.
fn to_gherkin(cases: &[Case]) -> gherkin::Feature {
    let step = |call: &Arc<Call>| {
        let kind = match call.definition.role() {
            Role::Given(_) => gherkin::StepType::Given,
            Role::When => gherkin::StepType::When,
            Role::Then => gherkin::StepType::Then,
        };
        gherkin::Step::builder()
            .keyword(call.keyword.into())
            .ty(kind)
            .value(call.words.clone())
            .build()
    };
    let scenario = |(index, case): (usize, &Case)| {
        let builder =
            gherkin::Scenario::builder().keyword("Scenario".into()).name(case.name.clone());
        builder
            .steps(case.calls.iter().map(step).collect())
            .span(gherkin::Span { start: index, end: index })
            .build()
    };
    let builder = gherkin::Feature::builder().keyword("Feature".into()).name(String::new());
    builder.scenarios(cases.iter().enumerate().map(scenario).collect()).build()
}

/// The function behind every step. Its arguments were read when the step was bound.
fn perform(world: &mut World, _: Context) -> LocalBoxFuture<'_, ()> {
    async move {
        let call = Arc::clone(&world.calls[world.passed]);
        let mut table = world.table.take().expect("the hook laid the table");
        let is_given = matches!(call.definition.role(), Role::Given(_));
        let work = move || (table.perform(&call), table);
        let done = if is_given { Ok(work()) } else { tokio::task::spawn_blocking(work).await };
        let (result, table) =
            done.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
        world.table = Some(table);
        match result {
            Ok(()) => world.passed += 1,
            Err(fault) => {
                world.fault = Some(fault);
                // Unwinding is how a step tells cucumber that it failed.
                std::panic::resume_unwind(Box::new(()));
            }
        }
    }
    .boxed_local()
}

impl World {
    fn outcome(&mut self, finished: &ScenarioFinished) -> Outcome {
        let stop = match (self.fault.take(), finished) {
            (None, ScenarioFinished::StepPassed) if self.passed == self.calls.len() => None,
            (Some(Fault::Undecided(why)), _) => Some((Verdict::Undecided, why)),
            (Some(Fault::False(finding)), _) => Some((Verdict::Failed, finding)),
            (None, ScenarioFinished::StepFailed(_, _, error)) => {
                Some((Verdict::Failed, format!("a bug in gridproof: {error}")))
            }
            (None, _) => Some((Verdict::Failed, "a bug in gridproof: the step did not run".into())),
        };
        Outcome {
            stop: stop.map(|(verdict, finding)| Stop { verdict, call: self.passed, finding }),
            figures: self.table.take().map(Table::into_figures).unwrap_or_default(),
            time: self.started.map(|started| started.elapsed()).unwrap_or_default(),
        }
    }
}
