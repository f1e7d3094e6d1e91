//! Runs a suite's cases on cucumber, as many at a time as there are cores.
//!
//! Each core has a worker (`worker.rs`), which takes cases from one queue (`queue.rs`). A step that never
//! yields would hold up its own timer, so the time is kept here, on another thread.

mod events;
mod guard;
mod panics;
mod queue;
mod worker;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use itertools::Itertools;

use super::{Case, CaseOutcome, Run, StepOutcome, StepResult, Suite};
use crate::Budget;
use crate::steps::{CORES, Fault, Memo};
pub(super) use events::{ANY_STEP, for_cucumber};
use guard::Desk;
use queue::Queue;

/// How often the workers are looked in on.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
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
        let queue = Arc::new(Queue::new(self, options.clone(), known));
        runtime.block_on(async {
            join_all((0..*CORES).map(|_| supervise(&queue))).await;
            // Each of these has all the memory now, for the time that it has left.
            queue.take_back_the_crowded_out();
            supervise(&queue).await;
        });
        // A step that was abandoned may never end.
        runtime.shutdown_background();

        let outcomes =
            queue.outcomes().into_iter().map(|outcome| outcome.unwrap_or_else(lost)).collect_vec();
        let mut suite =
            Arc::try_unwrap(queue).map_or_else(|queue| queue.suite.clone(), |queue| queue.suite);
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

/// Keeps one worker going until the queue is empty. One that outstays a deadline is replaced.
async fn supervise(queue: &Arc<Queue>) {
    loop {
        let desk = Desk::default();
        let (own_queue, own_desk) = (Arc::clone(queue), desk.clone());
        let mut worker = tokio::task::spawn_blocking(move || worker::work(own_queue, own_desk));
        let overdue = loop {
            if tokio::time::timeout(BETWEEN_LOOKS, &mut worker).await.is_ok() {
                return;
            }
            if let Some(overdue) = desk.abandon_if_overdue() {
                break overdue;
            }
        };
        queue.end(overdue, Default::default());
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
