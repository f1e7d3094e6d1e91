//! A step fails by panicking, so cucumber silences the process's panic hook while it runs. Runners
//! that overlap would leave it silenced for good. This puts it back after the last of them.

use std::panic::{self, PanicHookInfo};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// How many runs are under way, and the hook from before the first.
static SAVED: Mutex<(usize, Option<Hook>)> = Mutex::new((0, None));

/// Held for as long as a run lasts.
pub struct Silence(());

impl Silence {
    pub fn begin() -> Self {
        let mut saved = turn();
        if saved.0 == 0 {
            saved.1 = Some(panic::take_hook());
            panic::set_hook(Box::new(|_| {}));
        }
        saved.0 += 1;
        Self(())
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        let mut saved = turn();
        saved.0 -= 1;
        if saved.0 == 0
            && !std::thread::panicking()
            && let Some(hook) = saved.1.take()
        {
            panic::set_hook(hook);
        }
    }
}

/// A runner swaps the hook as it starts. Two that did so at once would keep the default one.
pub fn turn() -> MutexGuard<'static, (usize, Option<Hook>)> {
    SAVED.lock().unwrap_or_else(PoisonError::into_inner)
}
