//! Cucumber silences the process's panic hook while it runs, which would hide panics on other
//! threads, and for good if two runs overlapped. So runs take turns, and put the hook back.

use std::panic::{self, PanicHookInfo};
use std::sync::{Arc, Mutex, PoisonError};

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// Calls `run` with a function that undoes cucumber's silencing.
pub(super) fn keeping_the_hook<T>(run: impl FnOnce(&dyn Fn()) -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let hook: Arc<Hook> = Arc::new(panic::take_hook());
    let result = run(&|| {
        let hook = Arc::clone(&hook);
        panic::set_hook(Box::new(move |info| hook(info)));
    });
    drop(panic::take_hook());
    if let Some(hook) = Arc::into_inner(hook) {
        panic::set_hook(hook);
    }
    result
}
