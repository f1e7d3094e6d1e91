//! How long a job may run, how much it may hold, and whom it tells.

use std::sync::Arc;
use std::time::{Duration, Instant};

/// Leaves room for the allocator and the output under the promised 4 GiB.
const DEFAULT_MEMORY: usize = 3 << 30;

/// Why a question was left without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecided {
    /// The deadline passed.
    #[error("the time budget of {} s ran out", .0.as_secs_f64())]
    Time(Duration),
    /// The job would need more than this many bytes.
    #[error("the job needs more than its memory budget of {} MiB", .0 >> 20)]
    Memory(usize),
    /// The job is out of the method's reach, whatever the budget.
    #[error("{0}")]
    OutOfReach(&'static str),
    /// The checker rejected what the search found.
    #[error("the checker rejected {0}, which is a bug in gridproof")]
    Rejected(&'static str),
}

/// How far one stage of a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What is being done, such as "Sweeping rows".
    pub task: &'static str,
    /// Units finished.
    pub done: usize,
    /// Units in all.
    pub total: usize,
}

/// Limits on a job. The default has no deadline and 3 GiB of memory.
///
/// ```
/// use std::time::Duration;
/// use gridproof::{Budget, Undecided, lattice};
///
/// let hurried = Budget::default().with_timeout(Duration::ZERO);
/// assert!(matches!(lattice::count("22".parse()?, &hurried), Err(Undecided::Time(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    started: Instant,
    timeout: Duration,
    memory: usize,
    /// Bytes that an earlier stage of the job still holds.
    held: usize,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            timeout: Duration::MAX,
            memory: DEFAULT_MEMORY,
            held: 0,
            observer: None,
        }
    }
}

impl Budget {
    /// Sets the deadline, counted from now.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout, ..self }
    }

    /// Sets how many bytes a solver's tables may take.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Calls `observer` as long work advances, from any thread.
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Fails once the deadline has passed.
    pub fn check(&self) -> Result<(), Undecided> {
        if self.started.elapsed() < self.timeout {
            Ok(())
        } else {
            Err(Undecided::Time(self.timeout))
        }
    }

    /// Tells the observer how far `task` has come, then checks the deadline.
    pub fn report(&self, task: &'static str, done: usize, total: usize) -> Result<(), Undecided> {
        if let Some(observer) = &self.observer {
            observer(Progress { task, done, total });
        }
        self.check()
    }

    /// What is left while `bytes` more are held.
    pub(crate) fn beside(&self, bytes: usize) -> Self {
        Self { held: self.held + bytes, ..self.clone() }
    }

    /// Asks, before allocating, whether `items` of `bytes_each` fit.
    pub(crate) fn hold(&self, items: usize, bytes_each: usize) -> Result<(), Undecided> {
        if items.saturating_mul(bytes_each).saturating_add(self.held) > self.memory {
            return Err(Undecided::Memory(self.memory));
        }
        self.check()
    }
}

/// Lets an answer through only if its checker accepted the evidence.
pub(crate) fn confirm(accepted: bool, evidence: &'static str) -> Result<(), Undecided> {
    accepted.then_some(()).ok_or(Undecided::Rejected(evidence))
}
