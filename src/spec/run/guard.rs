//! Some cases of one scenario, run in order by cucumber.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use cucumber::event::{ScenarioFinished, StepError};
use cucumber::gherkin::{self, Span, StepType};
use cucumber::runner::{Basic, Runner};
use cucumber::step::{Collection, Context};
use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt, stream};
use itertools::Itertools;
use regex::Regex;
use tokio::sync::mpsc::UnboundedSender;

use super::{Shared, panics};
use crate::spec::{Case, CaseOutcome, Stop};
use crate::steps::{Fault, GridWorld, Setting};

/// The book shows no evidence for passing rows past this many in one table.
const MOST_ILLUSTRATED_ROWS: usize = 60;
/// cucumber has no hook for the end of a step, so a step with this text follows each one.
const END_OF_STEP: &str = "\0";

pub struct Ended {
    pub index: usize,
    pub outcome: CaseOutcome,
    pub was_crowded_out: bool,
}

pub struct Batch {
    shared: Arc<Shared>,
    cases: Range<usize>,
    timeout: Duration,
    sender: UnboundedSender<Ended>,
    steps_passed: Arc<AtomicUsize>,
}

/// How far a case has come. It is kept in the world.
#[derive(Default)]
struct Progress {
    started: Option<Instant>,
    laps: Vec<Duration>,
    steps_passed: Arc<AtomicUsize>,
}

impl Progress {
    fn elapsed(&self) -> Duration {
        self.started.map(|started| started.elapsed()).unwrap_or_default()
    }
}

impl Batch {
    pub fn new(
        shared: Arc<Shared>,
        cases: Range<usize>,
        timeout: Duration,
        sender: UnboundedSender<Ended>,
    ) -> Self {
        Self { shared, cases, timeout, sender, steps_passed: Arc::default() }
    }

    /// How many steps of the current case have passed.
    pub fn steps_passed(&self) -> Arc<AtomicUsize> {
        Arc::clone(&self.steps_passed)
    }

    /// Blocks until the last case has ended, or until nobody listens any more.
    pub fn run(self) {
        let batch = Arc::new(self);
        let (before, after) = (Arc::clone(&batch), Arc::clone(&batch));
        let runner = Basic::<GridWorld>::default()
            .steps(batch.collection())
            .max_concurrent_scenarios(1)
            .before(move |_, _, scenario, world| {
                before.begin(scenario.span.start, world);
                future::ready(()).boxed_local()
            })
            .after(move |_, _, scenario, finished, world| {
                world.into_iter().for_each(|world| after.end(scenario.span.start, finished, world));
                future::ready(()).boxed_local()
            });
        let mut events = runner.run(stream::iter([Ok(batch.feature())]), Default::default());
        let runtime = tokio::runtime::Handle::current();
        panics::start_quietly(|| runtime.block_on(events.next()));
        runtime.block_on(events.take_while(|_| future::ready(!batch.sender.is_closed())).count());
    }

    fn cases(&self) -> &[Case] {
        &self.shared.suite.cases[self.cases.clone()]
    }

    /// Only the definitions that these cases use, since cucumber tries them all on every step.
    fn collection(&self) -> Collection<GridWorld> {
        static END: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(END_OF_STEP).expect("the pattern is valid"));
        let definitions =
            self.cases().iter().flat_map(|case| &case.calls).map(|call| call.definition);
        let steps = Collection::new().when(None, END.clone(), end_of_step);
        definitions.unique_by(|&definition| std::ptr::from_ref(definition)).fold(
            steps,
            |steps, definition| {
                let add = match definition.ty {
                    StepType::Given => Collection::given,
                    StepType::When => Collection::when,
                    StepType::Then => Collection::then,
                };
                add(steps, Some(definition.location), definition.regex.clone(), definition.function)
            },
        )
    }

    /// No tags are passed on, since cucumber lets some of them skip, retry or reorder a scenario.
    /// A scenario's span carries its index to the hooks.
    fn feature(&self) -> gherkin::Feature {
        let end = gherkin::Step::builder()
            .keyword(String::new())
            .ty(StepType::When)
            .value(END_OF_STEP.into())
            .build();
        let scenario = |(index, case): (usize, &Case)| {
            let steps =
                case.calls.iter().flat_map(|call| [call.step.clone(), end.clone()]).collect();
            gherkin::Scenario::builder()
                .keyword("Scenario".into())
                .name(case.name.clone())
                .steps(steps)
                .span(Span { start: index, end: index })
                .build()
        };
        let own = &self.shared.suite.features[self.cases()[0].feature].gherkin;
        let feature =
            gherkin::Feature::builder().keyword(own.keyword.clone()).name(own.name.clone());
        feature.scenarios(self.cases.clone().zip(self.cases()).map(scenario).collect()).build()
    }

    fn begin(&self, index: usize, world: &mut GridWorld) {
        let Shared { suite, options, pool, .. } = &*self.shared;
        world.is_on_blocking_pool = true;
        world.setting = Setting {
            budget: options.budget.clone().with_timeout(self.timeout).sharing(pool),
            memo: Arc::clone(&options.memo),
            draws: options.draw
                && suite.cases[index].example.is_none_or(|(_, row)| row <= MOST_ILLUSTRATED_ROWS),
        };
        self.steps_passed.store(0, Ordering::Relaxed);
        *world.state() = Progress {
            started: Some(Instant::now()),
            laps: Vec::new(),
            steps_passed: self.steps_passed(),
        };
    }

    fn end(&self, index: usize, finished: &ScenarioFinished, world: &mut GridWorld) {
        let (case, mut world) = (&self.shared.suite.cases[index], std::mem::take(world));
        let progress: Progress = std::mem::take(world.state());
        let fault = match finished {
            ScenarioFinished::StepPassed if progress.laps.len() == case.calls.len() => None,
            ScenarioFinished::StepFailed(_, _, StepError::Panic(payload)) => {
                let message = payload
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(payload.downcast_ref::<&str>().copied());
                Some(Fault::from_panic(&crate::words::printable(
                    message.unwrap_or("the step panicked"),
                )))
            }
            _ => Some(Fault::Broken(
                "cucumber did not run this step, which is a bug in gridproof".into(),
            )),
        };
        let scenario = self.shared.suite.features[case.feature].scenario(case);
        let stop = fault.map(|fault| Stop { call: progress.laps.len(), fault });
        let (stop, refutation) = if case.is_refuted() {
            expecting_false(case, scenario, stop, &world)
        } else {
            (stop, None)
        };
        let was_crowded_out = stop.is_some() && world.budget().was_crowded_out();
        let (figures, extent) = (std::mem::take(&mut world.figures), world.extent);
        // Its memory is free before anyone hears that it has ended.
        drop(world);
        let outcome = CaseOutcome {
            stop,
            refutation,
            figures,
            extent,
            time: progress.elapsed(),
            laps: progress.laps,
        };
        self.sender.send(Ended { index, outcome, was_crowded_out }).ok();
    }
}

/// The stop and the refutation of a `@refuted` case. Only a check of its own that came out false, in
/// time, counts. One in a background does not.
fn expecting_false(
    case: &Case,
    scenario: &gherkin::Scenario,
    stop: Option<Stop>,
    world: &GridWorld,
) -> (Option<Stop>, Option<Stop>) {
    let Some(stop) = stop else {
        let fault = Fault::False("it holds, though the scenario is tagged @refuted".into());
        return (Some(Stop { call: case.calls.len() - 1, fault }), None);
    };
    let is_own = stop.call + scenario.steps.len() >= case.calls.len();
    let is_check = is_own && case.stopping_call(&stop).definition.ty == StepType::Then;
    match (&stop.fault, world.budget().check()) {
        (Fault::False(_), Ok(())) if is_check => (None, Some(stop)),
        (Fault::False(_), Err(late)) => (Some(Stop { fault: late.into(), ..stop }), None),
        _ => (Some(stop), None),
    }
}

/// Nothing passes after its deadline.
fn end_of_step(world: &mut GridWorld, _: Context) -> LocalBoxFuture<'_, ()> {
    async move {
        world.budget().check().unwrap_or_else(|late| panic!("{}", Fault::from(late)));
        let progress: &mut Progress = world.state();
        progress.laps.push(progress.elapsed());
        progress.steps_passed.store(progress.laps.len(), Ordering::Relaxed);
    }
    .boxed_local()
}
