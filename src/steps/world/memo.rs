//! Solver results that the scenarios of a run share.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Undecided;
use crate::grid::{Board, Size};
use crate::lattice::Position;
use crate::ormat::Template;

/// An answer takes at most a few bytes a cell, so this keeps the memo under about 200 MB.
const MOST_CELLS: usize = 40_000_000;
const CELLS_FOR_AN_ENTRY: usize = 200;

#[derive(PartialEq, Eq, Hash)]
pub enum Question {
    AnyPresses(Board),
    FewestPresses(Board),
    Rank(Size),
    /// Its lower bound may be cited.
    QuickMinimum(Size),
    Completion(Position),
    Completions {
        position: Position,
        cut: Option<usize>,
    },
    EveryLength {
        width: usize,
    },
    Overlays(Template),
    Covers(Template),
    Census(Size),
    CensusByFlow(Size),
}

/// Whoever computes an answer holds its lock, so that others who ask the same just wait.
type Slot = Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>;

/// Answers by the question that was asked. What was undecided is not kept.
#[derive(Default)]
pub struct Memo(Mutex<Slots>);

#[derive(Default)]
struct Slots {
    by_question: HashMap<Question, Slot>,
    cells: usize,
}

impl Memo {
    /// What `solve` gives for a question about a board of `size`.
    pub(super) fn recall<T: Any + Send + Sync>(
        &self,
        question: Question,
        size: Size,
        solve: impl FnOnce() -> Result<T, Undecided>,
    ) -> Result<Arc<T>, Undecided> {
        let slot = self.slot(question, size);
        let mut known = lock(&slot);
        if let Some(answer) = known.clone().and_then(|answer| answer.downcast().ok()) {
            return Ok(answer);
        }
        let answer = Arc::new(solve()?);
        *known = Some(answer.clone());
        Ok(answer)
    }

    fn slot(&self, question: Question, size: Size) -> Slot {
        let mut slots = lock(&self.0);
        if let Some(slot) = slots.by_question.get(&question) {
            return Arc::clone(slot);
        }
        slots.cells += size.cells() + CELLS_FOR_AN_ENTRY;
        if slots.cells > MOST_CELLS {
            *slots = Slots::default();
            return Slot::default();
        }
        Arc::clone(slots.by_question.entry(question).or_default())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
