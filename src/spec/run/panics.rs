//! A step fails by panicking, so cucumber silences the process's panic hook while it runs. That would
//! hide other threads' panics, and runners that overlap would leave it silenced for good.

use std::panic::{self, PanicHookInfo};
use std::sync::{Mutex, Once, OnceLock, PoisonError};

use crate::steps::is_judging;

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

static EARLIER_HOOK: OnceLock<Hook> = OnceLock::new();

/// Calls `start`, in which a runner swaps the hook, and then silences only the steps.
pub fn start_quietly<T>(start: impl FnOnce() -> T) -> T {
    // A runner puts back the hook that it found, so none may find another's silent one.
    static TURN: Mutex<()> = Mutex::new(());
    static FIRST: Once = Once::new();
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    FIRST.call_once(pass_on_other_panics);
    let started = start();
    pass_on_other_panics();
    started
}

fn pass_on_other_panics() {
    let earlier = EARLIER_HOOK.get_or_init(panic::take_hook);
    panic::set_hook(Box::new(|panic| {
        if !is_judging() {
            earlier(panic);
        }
    }));
}
