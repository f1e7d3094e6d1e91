//! Runs a suite's cases side by side on tokio.
//!
//! cucumber's runner keeps to one thread, and a step that never yields would hold up all the others
//! there, and any timer too. So each core has a task that hands batches of cases to a runner of its
//! own on the blocking pool, and watches the clock while that works.

mod batch;
mod panics;

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::{CaseOutcome, Run, Stop, Suite};
use crate::steps::{Fault, Memo};
use crate::{Budget, Undecided};
use batch::{Batch, Ended};

/// Starting a runner takes longer than a small case, so rows of one outline share one.
const LONGEST_BATCH: usize = 128;
/// How long past its deadline a step may take to notice, before it is abandoned.
const GRACE: Duration = Duration::from_millis(300);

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

/// What all the tasks of a run share.
struct Shared {
    suite: Suite,
    options: Options,
    waiting: Mutex<VecDeque<Range<usize>>>,
    /// The memory that the cases under way hold.
    pool: Arc<AtomicUsize>,
    finished: AtomicUsize,
    /// No case after this one need run.
    last_wanted: AtomicUsize,
}

impl Suite {
    /// Runs every case, as many at a time as there are cores. It starts a tokio runtime of its own,
    /// so async code calls it through `spawn_blocking`.
    pub fn run(self, options: &Options) -> Run {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let waiting = batches(&self, cores);
        let workers = cores.min(waiting.len());
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(workers)
            .enable_time()
            .build();
        let runtime = runtime.expect("the system can start threads");
        let shared = Arc::new(Shared {
            suite: self,
            options: options.clone(),
            waiting: waiting.into(),
            pool: Arc::default(),
            finished: 0.into(),
            last_wanted: usize::MAX.into(),
        });
        let outcomes = runtime.block_on(run_all(&shared, workers));
        // A step that was abandoned may never end.
        runtime.shutdown_background();

        let mut suite = Arc::try_unwrap(shared)
            .map_or_else(|shared| shared.suite.clone(), |shared| shared.suite);
        let not_run = suite.cases.split_off(outcomes.len());
        suite.left_out.extend(not_run.iter().map(|case| (case.feature, case.rule)));
        Run { suite, outcomes }
    }
}

fn batches(suite: &Suite, cores: usize) -> VecDeque<Range<usize>> {
    let outlines = suite
        .cases
        .chunk_by(|a, b| (a.feature, a.rule, a.scenario) == (b.feature, b.rule, b.scenario));
    let lens = outlines
        .flat_map(|rows| rows.chunks((rows.len() / (8 * cores)).clamp(1, LONGEST_BATCH)))
        .map(<[_]>::len);
    lens.scan(0, |end, len| Some(std::mem::replace(end, *end + len)..*end)).collect()
}

/// The outcomes in the files' order, as far as they are wanted.
async fn run_all(shared: &Arc<Shared>, workers: usize) -> Vec<CaseOutcome> {
    let tasks: JoinSet<Vec<Ended>> = (0..workers).map(|_| work(Arc::clone(shared))).collect();
    let mut all: Vec<Ended> = tasks.join_all().await.into_iter().flatten().collect();
    all.sort_by_key(|ended| ended.index);
    let mut outcomes = Vec::new();
    for mut ended in all {
        // A case that its neighbours kept from memory has it all now, for the time that it has left.
        if ended.was_crowded_out {
            let (timeout, mut again) =
                (shared.options.timeout.saturating_sub(ended.outcome.time), Vec::new());
            watch(shared, ended.index..ended.index + 1, timeout, &mut again).await;
            ended = again.pop().unwrap_or(ended);
        }
        let is_last = shared.options.fail_fast && ended.outcome.stop.is_some();
        outcomes.push(ended.outcome);
        if is_last {
            break;
        }
    }
    outcomes
}

async fn work(shared: Arc<Shared>) -> Vec<Ended> {
    let mut ended = Vec::new();
    let next = || shared.waiting.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
    while let Some(cases) = next() {
        watch(&shared, cases, shared.options.timeout, &mut ended).await;
    }
    ended
}

/// Has a runner take the cases. If one outstays its time, a new runner takes those after it.
async fn watch(
    shared: &Arc<Shared>,
    mut cases: Range<usize>,
    timeout: Duration,
    all: &mut Vec<Ended>,
) {
    let is_wanted = |cases: &Range<usize>| {
        !cases.is_empty() && cases.start <= shared.last_wanted.load(Ordering::Relaxed)
    };
    while is_wanted(&cases) {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let batch = Batch::new(Arc::clone(shared), cases.clone(), timeout, sender);
        let steps_passed = batch.steps_passed();
        tokio::task::spawn_blocking(move || batch.run());
        let mut is_stuck = false;
        while !is_stuck && is_wanted(&cases) {
            let received =
                tokio::time::timeout(timeout.saturating_add(GRACE), receiver.recv()).await;
            is_stuck = !matches!(received, Ok(Some(_)));
            let stopped = |fault: Fault, time: Duration| {
                let stop = Some(Stop { call: steps_passed.load(Ordering::Relaxed), fault });
                Ended {
                    index: cases.start,
                    outcome: CaseOutcome { stop, time, ..CaseOutcome::default() },
                    was_crowded_out: false,
                }
            };
            let ended = match received {
                Ok(Some(ended)) => ended,
                Ok(None) => stopped(
                    Fault::Broken("the runner ended before this step did".into()),
                    Duration::ZERO,
                ),
                Err(_) => stopped(Undecided::Time(timeout).into(), timeout),
            };
            if shared.options.fail_fast && ended.outcome.stop.is_some() && !ended.was_crowded_out {
                shared.last_wanted.fetch_min(ended.index, Ordering::Relaxed);
            }
            let finished = shared.finished.fetch_add(1, Ordering::Relaxed);
            shared
                .options
                .budget
                .report("Running scenarios", finished, shared.suite.cases.len())
                .ok();
            all.push(ended);
            cases.start += 1;
        }
    }
}
