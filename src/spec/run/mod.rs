//! Runs a suite's cases on cucumber, as many at a time as there are cores.
//!
//! cucumber's queue takes time in the square of its length, so each runner gets a feature with only
//! so many of its scenarios. `guard.rs` keeps the time, and `panics.rs` the panic hook.

mod events;
mod guard;
mod panics;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::future::ready;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cucumber::runner::{Basic, Runner};
use futures::{FutureExt, StreamExt, stream};
use itertools::Itertools;
use regex::Regex;
use tokio::sync::Semaphore;

use super::{Case, CaseOutcome, Run, StepOutcome, StepResult, Suite, Verdict};
use crate::Budget;
use crate::steps::{CORES, Fault, GridWorld, Memo, Resources};
pub(super) use events::for_cucumber;
use events::passed_in;
use guard::{Progress, guarded};

pub(super) static ANY_STEP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("").expect("the pattern is valid"));

const CASES_IN_A_RUNNER: usize = 256;
/// The book shows no evidence for passing rows past this many in one table.
const MOST_ILLUSTRATED_ROWS: usize = 60;

/// How to run a suite.
#[derive(Clone)]
pub struct Options {
    /// For each case. One that takes longer is undecided, and the rest still run.
    pub timeout: Duration,
    /// The memory limit for all cases together, and whom to tell of progress.
    pub budget: Budget,
    /// Whether to keep pictures of the evidence of passing steps too.
    pub draw: bool,
    /// Whether to leave out the cases after the first that does not pass.
    pub fail_fast: bool,
    /// Solver results, shared by all cases and by all runs with a clone of these options.
    pub memo: Arc<Memo>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(60),
            budget: Budget::default(),
            draw: false,
            fail_fast: false,
            memo: Arc::default(),
        }
    }
}

impl Suite {
    /// Runs every case. It starts a tokio runtime of its own, so async code calls it through
    /// `spawn_blocking`.
    pub fn run(self, options: &Options) -> Run {
        let unknown = vec![None; self.cases.len()];
        self.run_the_rest(unknown, options)
    }

    /// The same, but a case whose steps are just as they were in an earlier run keeps its outcome.
    pub fn run_again(self, earlier: &Run, options: &Options) -> Run {
        let known = {
            let by_essence: HashMap<_, _> =
                earlier.cases().map(|(case, outcome)| (case.essence(), outcome)).collect();
            self.cases
                .iter()
                .map(|case| by_essence.get(&case.essence()).copied().cloned())
                .collect()
        };
        self.run_the_rest(known, options)
    }

    fn run_the_rest(self, known: Vec<Option<CaseOutcome>>, options: &Options) -> Run {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.expect("the system can start threads");
        let shared = Rc::new(Shared {
            suite: self,
            options: options.clone(),
            cores: Arc::new(Semaphore::new(*CORES)),
            pool: Arc::default(),
            outcomes: known.into(),
            crowded_out: RefCell::default(),
            last_wanted: usize::MAX.into(),
            finished: 0.into(),
        });
        runtime.block_on(run_all(&shared));
        // A step that was abandoned may never end.
        runtime.shutdown_background();

        let outcomes =
            shared.outcomes.take().into_iter().take(shared.last_wanted.get().saturating_add(1));
        let outcomes = outcomes.map(|outcome| outcome.unwrap_or_else(lost)).collect_vec();
        let mut suite = Rc::try_unwrap(shared)
            .map_or_else(|shared| shared.suite.clone(), |shared| shared.suite);
        let not_run = suite.cases.split_off(outcomes.len());
        suite.left_out.extend(not_run.iter().map(Case::origin));
        Run { suite, outcomes }
    }
}

impl Case {
    /// All that its outcome depends on.
    fn essence(&self) -> impl Eq + std::hash::Hash + '_ {
        let steps = self.calls.iter().map(|call| {
            let rows = call.step.table.as_ref().map(|table| &table.rows);
            (call.definition.location, call.text(), &call.step.docstring, rows)
        });
        (steps.collect_vec(), self.is_refuted(), self.is_illustrated())
    }

    fn is_illustrated(&self) -> bool {
        self.example.is_none_or(|(_, row)| row <= MOST_ILLUSTRATED_ROWS)
    }
}

/// What the runners of a run share. They are all on one thread.
struct Shared {
    suite: Suite,
    options: Options,
    cores: Arc<Semaphore>,
    /// The memory that the cases under way hold.
    pool: Arc<AtomicUsize>,
    outcomes: RefCell<Vec<Option<CaseOutcome>>>,
    /// The cases that their neighbours kept from memory.
    crowded_out: RefCell<Vec<usize>>,
    /// No case after this one need run.
    last_wanted: Cell<usize>,
    finished: Cell<usize>,
}

async fn run_all(shared: &Rc<Shared>) {
    let cases = &shared.suite.cases;
    let waiting = shared.outcomes.borrow().iter().positions(Option::is_none).collect_vec();
    let by_feature = waiting.chunk_by(|&a, &b| cases[a].feature == cases[b].feature);
    let runners = by_feature.flat_map(|cases| cases.chunks(CASES_IN_A_RUNNER));
    stream::iter(runners)
        .for_each_concurrent(*CORES + 1, |cases| run_on_cucumber(shared, cases))
        .await;
    // Each of these has all the memory now, for the time that it has left.
    for index in shared.crowded_out.take().into_iter().sorted() {
        run_on_cucumber(shared, &[index]).await;
        if shared.crowded_out.borrow_mut().pop().is_some() {
            shared.note_failure(index);
        }
    }
}

/// Has one runner take some cases of one feature. A case is known by its line.
async fn run_on_cucumber(shared: &Rc<Shared>, indices: &[usize]) {
    if indices[0] > shared.last_wanted.get() {
        return;
    }
    let cases = indices.iter().map(|&index| &shared.suite.cases[index]).collect_vec();
    let by_line: Rc<HashMap<usize, usize>> =
        Rc::new(cases.iter().map(|case| case.line).zip(indices.iter().copied()).collect());
    let (before, after) =
        ((Rc::clone(shared), Rc::clone(&by_line)), (Rc::clone(shared), Rc::clone(&by_line)));
    let any = || ANY_STEP.clone();
    let runner = Basic::<GridWorld>::default()
        .given(any(), guarded)
        .when(any(), guarded)
        .then(any(), guarded)
        .max_concurrent_scenarios(None)
        .before(move |_, _, scenario, world| {
            let (shared, index) = (Rc::clone(&before.0), before.1[&scenario.position.line]);
            async move { shared.begin(index, world).await }.boxed_local()
        })
        .after(move |_, _, scenario, _, world| {
            world
                .into_iter()
                .for_each(|world| after.0.end(after.1[&scenario.position.line], world));
            ready(()).boxed_local()
        });
    let feature = for_cucumber(&shared.suite.features[cases[0].feature], &cases);
    let mut events = runner.run(stream::iter([Ok(feature)]), Default::default());
    // The first event is the run's start, which is sent once the hook is swapped.
    std::future::poll_fn(|context| panics::start_quietly(|| events.poll_next_unpin(context))).await;
    let passed = events.filter_map(|event| ready(event.ok().and_then(|event| passed_in(&event))));
    let passed_steps = passed.collect::<Vec<_>>().await.into_iter().counts();
    for (line, &index) in by_line.iter() {
        shared.confirm(index, passed_steps.get(line).copied().unwrap_or(0));
    }
}

impl Shared {
    async fn begin(&self, index: usize, world: &mut GridWorld) {
        let (case, turn) =
            (&self.suite.cases[index], Arc::clone(&self.cores).acquire_owned().await);
        let spent =
            self.outcomes.borrow()[index].as_ref().map(CaseOutcome::time).unwrap_or_default();
        let Options { budget, timeout, memo, draw, .. } = &self.options;
        world.resources = Resources {
            budget: budget.clone().with_timeout(*timeout).having_spent(spent).sharing(&self.pool),
            memo: Arc::clone(memo),
            draws: *draw && case.is_illustrated(),
        };
        let calls = if index <= self.last_wanted.get() { case.calls.clone() } else { Vec::new() };
        *world.state() =
            Progress { calls, is_refuted: case.is_refuted(), steps: Vec::new(), _turn: turn.ok() };
    }

    fn end(&self, index: usize, world: &mut GridWorld) {
        let mut world = std::mem::take(world);
        let progress: Progress = std::mem::take(world.state());
        let evidence = std::mem::take(&mut world.evidence);
        let outcome = CaseOutcome { steps: progress.steps, evidence };
        let (verdict, was_crowded_out) = (outcome.verdict(), world.budget().was_crowded_out());
        // Its memory is free before the next case has its turn.
        drop(world);
        self.outcomes.borrow_mut()[index] = Some(outcome);
        match verdict {
            Verdict::Passed => {}
            Verdict::Undecided | Verdict::Failed if was_crowded_out => {
                self.crowded_out.borrow_mut().push(index)
            }
            _ => self.note_failure(index),
        }
        self.finished.update(|finished| finished + 1);
        self.options
            .budget
            .report("Running scenarios", self.finished.get(), self.suite.cases.len())
            .ok();
    }

    fn note_failure(&self, index: usize) {
        if self.options.fail_fast {
            self.last_wanted.update(|last| last.min(index));
        }
    }

    /// A case passes only if cucumber saw each of its steps pass.
    fn confirm(&self, index: usize, passed_steps: usize) {
        let is_whole = passed_steps == self.suite.cases[index].calls.len();
        self.outcomes.borrow_mut()[index].take_if(|outcome| !is_whole && outcome.stop().is_none());
    }
}

fn lost() -> CaseOutcome {
    let fault =
        Fault::Broken("cucumber did not run this scenario, which is a bug in gridproof".into());
    let step = StepOutcome {
        result: StepResult::Faulted(fault),
        answers: Vec::new(),
        time: Duration::ZERO,
    };
    CaseOutcome { steps: vec![step], ..CaseOutcome::default() }
}
