//! What steps work with: the budget, and the solver results that the scenarios of a run share.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::grid::Size;
use crate::steps::Checked;
use crate::{Budget, Undecided};

/// An answer takes at most a few bytes a cell, so this keeps the memo under about 200 MB.
const MOST_CELLS: usize = 40_000_000;
const CELLS_FOR_AN_ENTRY: usize = 200;

/// What the steps of a scenario run with.
#[derive(Clone, Default)]
pub struct Resources {
    /// What is left of the scenario's time and memory.
    pub budget: Budget,
    pub(crate) memo: Arc<Memo>,
    /// Whether to keep pictures of the evidence of passing steps too.
    pub(crate) draws: bool,
}

impl Resources {
    /// What `solver` gives for `input`, which is about a board of `size`. It is computed once in a run.
    ///
    /// The solver is known by its type, so it must be a function, or a closure that captures nothing.
    pub fn recall<I, T, F>(&self, size: Size, solver: F, input: &I) -> Checked<Arc<T>>
    where
        I: Clone + Eq + Hash + Send + 'static,
        T: Send + Sync + 'static,
        F: Fn(&I, &Budget) -> Result<T, Undecided> + 'static,
    {
        const { assert!(size_of::<F>() == 0, "all that a solver needs must be in its input") };
        let slot = self.memo.slot(TypeId::of::<F>(), input, size);
        let mut known = lock(&slot);
        if let Some(answer) = known.clone().and_then(|answer| answer.downcast().ok()) {
            return Ok(answer);
        }
        let answer = Arc::new(solver(input, &self.budget)?);
        *known = Some(answer.clone());
        Ok(answer)
    }
}

/// Whoever computes an answer holds its lock, so that others who ask the same just wait.
type Slot = Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>;

/// Answers, by solver and by input. What was undecided is not kept.
#[derive(Default)]
pub struct Memo {
    tables: Mutex<Tables>,
    keeps_only_the_latest: bool,
}

#[derive(Default)]
struct Tables {
    /// Each is a map from one solver's inputs to their slots.
    by_solver: HashMap<TypeId, Box<dyn Any + Send>>,
    cells: usize,
}

impl Memo {
    /// For a walk through a set. No board comes twice, but what depends only on the size is kept.
    pub(super) fn of_the_latest() -> Self {
        Self { keeps_only_the_latest: true, ..Self::default() }
    }

    fn slot<I>(&self, solver: TypeId, input: &I, size: Size) -> Slot
    where
        I: Clone + Eq + Hash + Send + 'static,
    {
        let mut tables = lock(&self.tables);
        let Tables { by_solver, cells } = &mut *tables;
        let table = by_solver.entry(solver).or_insert_with(|| Box::new(HashMap::<I, Slot>::new()));
        let Some(table) = table.downcast_mut::<HashMap<I, Slot>>() else { return Slot::default() };
        if let Some(slot) = table.get(input) {
            return Arc::clone(slot);
        }
        if self.keeps_only_the_latest {
            table.clear();
        } else {
            *cells += size.cells() + CELLS_FOR_AN_ENTRY;
        }
        if *cells > MOST_CELLS {
            *tables = Tables::default();
            return Slot::default();
        }
        Arc::clone(table.entry(input.clone()).or_default())
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
