//! A step fails by panicking, so cucumber silences the process's panic hook while it runs. That would
//! hide other threads' panics, and runners that overlap would leave it silenced for good.

use std::cell::Cell;
use std::panic::{self, PanicHookInfo};
use std::sync::{LazyLock, Mutex, PoisonError};

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

static EARLIER_HOOK: LazyLock<Hook> = LazyLock::new(panic::take_hook);

thread_local! {
    static RUNS_STEPS: Cell<bool> = const { Cell::new(false) };
}

/// Calls `start`, in which a runner swaps the hook, and then silences only threads such as this one.
pub fn start_quietly<T>(start: impl FnOnce() -> T) -> T {
    // A runner puts back the hook that it found, so none may find another's silent one.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    if LazyLock::get(&EARLIER_HOOK).is_none() {
        LazyLock::force(&EARLIER_HOOK);
        pass_on_other_threads_panics();
    }
    RUNS_STEPS.set(true);
    let started = start();
    pass_on_other_threads_panics();
    started
}

fn pass_on_other_threads_panics() {
    panic::set_hook(Box::new(|panic| {
        if !RUNS_STEPS.get() {
            EARLIER_HOOK(panic);
        }
    }));
}
