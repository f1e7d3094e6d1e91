//! How long a job may run, how much it may hold, and whom it tells.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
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
    /// A lower limit, for an attempt that has another to fall back on.
    ceiling: usize,
    /// Bytes that an earlier stage of the job still holds.
    held: usize,
    /// Set for jobs that run side by side within one limit.
    share: Option<Arc<Share>>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    stop: Option<Arc<AtomicBool>>,
}

/// One job's part of the memory that several share. It is given back when the job is dropped.
struct Share {
    /// The sum of all the jobs' peaks.
    pool: Arc<AtomicUsize>,
    peak: AtomicUsize,
    was_crowded_out: Arc<AtomicBool>,
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.fetch_sub(*self.peak.get_mut(), Ordering::Relaxed);
    }
}

impl Share {
    /// Raises the job's peak to `bytes`, and says whether all the jobs still fit in `limit`.
    fn grow_to(&self, bytes: usize, limit: usize) -> bool {
        if bytes <= self.peak.load(Ordering::Relaxed) {
            return true;
        }
        let growth = bytes.saturating_sub(self.peak.fetch_max(bytes, Ordering::Relaxed));
        let fits = self.pool.fetch_add(growth, Ordering::Relaxed) + growth <= limit;
        if !fits {
            self.peak.fetch_sub(growth, Ordering::Relaxed);
            self.pool.fetch_sub(growth, Ordering::Relaxed);
            self.was_crowded_out.store(true, Ordering::Relaxed);
        }
        fits
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Budget({:?}, {} bytes)", self.timeout, self.memory)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            timeout: Duration::MAX,
            memory: DEFAULT_MEMORY,
            ceiling: usize::MAX,
            held: 0,
            share: None,
            observer: None,
            stop: None,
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

    /// Ends the job early once `stop` is set, from any thread.
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The same deadline for a job that has used some of its time already.
    pub fn having_spent(self, time: Duration) -> Self {
        Self { started: self.started.checked_sub(time).unwrap_or(self.started), ..self }
    }

    /// The time until the deadline.
    pub fn time_left(&self) -> Duration {
        self.timeout.saturating_sub(self.started.elapsed())
    }

    /// Fails once the deadline has passed, or the job was stopped.
    pub fn check(&self) -> Result<(), Undecided> {
        if self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            Err(Undecided::OutOfReach("the job was stopped"))
        } else if self.started.elapsed() < self.timeout {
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

    /// A budget for one of several jobs that run side by side. The memory limit holds for the sum
    /// of all the jobs that take their budgets from this one's pool.
    pub fn sharing(self, pool: &Arc<AtomicUsize>) -> Self {
        let was_crowded_out = self.share.as_ref().map(|share| Arc::clone(&share.was_crowded_out));
        let (pool, was_crowded_out) = (Arc::clone(pool), was_crowded_out.unwrap_or_default());
        Self { share: Some(Arc::new(Share { pool, peak: 0.into(), was_crowded_out })), ..self }
    }

    /// A budget for a part of this job that runs beside its other parts.
    pub fn fork(&self) -> Self {
        match &self.share {
            Some(share) => Self { held: 0, ..self.clone() }.sharing(&share.pool),
            None => self.clone(),
        }
    }

    /// Whether the job was refused memory that it would have had by itself.
    pub fn was_crowded_out(&self) -> bool {
        self.share.as_ref().is_some_and(|share| share.was_crowded_out.load(Ordering::Relaxed))
    }

    /// The same budget, with room for at most `bytes` more.
    pub(crate) fn at_most(&self, bytes: usize) -> Self {
        Self { ceiling: self.held.saturating_add(bytes), ..self.clone() }
    }

    /// How many more bytes the job may hold.
    pub(crate) fn room(&self) -> usize {
        self.memory.min(self.ceiling).saturating_sub(self.held)
    }

    /// What is left while `bytes` more are held.
    pub fn beside(&self, bytes: usize) -> Self {
        Self { held: self.held + bytes, ..self.clone() }
    }

    /// Asks, before allocating, whether `items` of `bytes_each` fit.
    pub fn hold(&self, items: usize, bytes_each: usize) -> Result<(), Undecided> {
        let bytes = items.saturating_mul(bytes_each).saturating_add(self.held);
        let fits_beside_others = |share: &Arc<Share>| share.grow_to(bytes, self.memory);
        if bytes > self.memory.min(self.ceiling)
            || !self.share.as_ref().is_none_or(fits_beside_others)
        {
            return Err(Undecided::Memory(self.memory));
        }
        self.check()
    }
}

/// Lets an answer through only if its checker accepted the evidence.
pub(crate) fn confirm(accepted: bool, evidence: &'static str) -> Result<(), Undecided> {
    accepted.then_some(()).ok_or(Undecided::Rejected(evidence))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_checker_rejects_is_no_answer() {
        assert_eq!(confirm(false, "a cover"), Err(Undecided::Rejected("a cover")));
    }
}
