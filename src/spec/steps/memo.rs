//! Solver results that the cases of a run share.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Undecided;
use crate::grid::{Board, Size};

/// An answer takes at most a few bytes a cell, so this keeps the memo under about 200 MB.
const MOST_CELLS: usize = 40_000_000;
const CELLS_FOR_AN_ENTRY: usize = 200;

type Key = (&'static str, Size, Option<Board>);

/// Answers by the question that was asked. What was undecided is not kept.
#[derive(Default)]
pub struct Memo(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    answers: HashMap<Key, Arc<dyn Any + Send + Sync>>,
    cells: usize,
}

impl Memo {
    /// What `solve` gives for this question, size and board.
    pub(super) fn recall<T: Any + Send + Sync>(
        &self,
        question: &'static str,
        size: Size,
        board: Option<&Board>,
        solve: impl FnOnce() -> Result<T, Undecided>,
    ) -> Result<Arc<T>, Undecided> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (question, size, board.cloned());
        if let Some(answer) =
            entries().answers.get(&key).and_then(|answer| Arc::clone(answer).downcast().ok())
        {
            return Ok(answer);
        }
        let answer = Arc::new(solve()?);
        let mut entries = entries();
        entries.cells += size.cells() + CELLS_FOR_AN_ENTRY;
        if entries.cells > MOST_CELLS {
            *entries = Entries::default();
        } else {
            entries.answers.insert(key, answer.clone());
        }
        Ok(answer)
    }
}
