//! A progress bar that appears only on a terminal, and only once work has lasted a while.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::{Budget, Progress};

const PATIENCE: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

/// Dropping it clears the bar.
pub(super) struct Bar(Option<(Sender<()>, JoinHandle<()>)>);

impl Bar {
    /// A bar, and the budget that feeds it.
    pub fn watch(budget: Budget) -> (Self, Budget) {
        if !std::io::stderr().is_terminal() {
            return (Self(None), budget);
        }
        let latest = Arc::new(Mutex::new(Progress { task: "Working", done: 0, total: 1 }));
        let (shared, (stop, stopped)) = (Arc::clone(&latest), mpsc::channel());
        let painter = thread::spawn(move || {
            let style = ProgressStyle::with_template("{msg:24} [{bar:30}] {percent:>3}% {elapsed}");
            let bar = ProgressBar::new(1)
                .with_style(style.expect("the template is valid").progress_chars("=> "));
            let mut wait = PATIENCE;
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = FRAME;
                if let Ok(Progress { task, done, total }) = latest.lock().map(|latest| *latest) {
                    bar.update(|state| {
                        state.set_len(total as u64);
                        state.set_pos(done as u64);
                    });
                    bar.set_message(task);
                }
            }
            if wait == FRAME {
                bar.finish_and_clear();
            }
        });
        let budget = budget.with_progress(move |progress| {
            if let Ok(mut latest) = shared.try_lock() {
                *latest = progress;
            }
        });
        (Self(Some((stop, painter))), budget)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.0.take() {
            drop(stop);
            painter.join().ok();
        }
    }
}
