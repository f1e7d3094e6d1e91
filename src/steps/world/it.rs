//! One of the boards that "it" stands for, as a step sees it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigInt;

use super::{AnyPuzzle, Puzzle, Resources, ledger};
use crate::grid::{Board, Size};
use crate::steps::parameters::Place;
use crate::steps::{Amount, Checked, Fault, Figure, Number};
use crate::words::{counted, plural};
use crate::{Budget, Undecided};

/// One board that a step is about. It dereferences to that board's state.
pub struct It<'a, P: ?Sized = dyn AnyPuzzle> {
    pub(super) board: &'a P,
    pub(super) visit: &'a Visit<'a>,
}

/// What a step has at hand while it looks at one board.
pub(super) struct Visit<'a> {
    pub place: Place,
    /// Which of all the boards it is.
    pub number: u64,
    pub resources: &'a Resources,
    /// Where evidence goes, if anyone will look at it.
    pub figures: Option<&'a RefCell<Vec<Figure>>>,
    /// How many boards of this size the step went through by itself.
    pub went_through: Cell<u64>,
}

impl<P: ?Sized> Deref for It<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        self.board
    }
}

impl<'a> It<'a> {
    /// The board as its own type, which the caller has checked.
    pub(super) fn typed<P: Puzzle>(&self) -> It<'a, P> {
        let board: &dyn Any = self.board;
        self.with(board.downcast_ref().expect("the boards are all of the type that was checked"))
    }
}

impl<'a, P: ?Sized> It<'a, P> {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.visit.place.size
    }

    /// What is left of the scenario's time and memory.
    pub fn budget(&self) -> &'a Budget {
        &self.visit.resources.budget
    }

    /// The budget together with the run's solver results.
    pub fn resources(&self) -> &'a Resources {
        self.visit.resources
    }

    /// What `solver` gives for `input`, computed once in a run: see [`Resources::recall`].
    pub fn recall<I, T, F>(&self, solver: F, input: &I) -> Checked<Arc<T>>
    where
        I: Clone + Eq + Hash + Send + 'static,
        T: Send + Sync + 'static,
        F: Fn(&I, &Budget) -> Result<T, Undecided> + 'static,
    {
        self.resources().recall(self.size(), solver, input)
    }

    /// The same step, looking at another board of this size.
    pub fn with<Q: ?Sized>(&self, board: &'a Q) -> It<'a, Q> {
        It { board, visit: self.visit }
    }

    /// The value of a step's number on this board, which must be whole.
    pub fn number(&self, number: &Number) -> Checked<usize> {
        number.whole(self.size())
    }

    /// Whether the amount holds for all counts from `least` to `most`, or for none. Unlike
    /// [`Amount::check`], this only asks: it fails no step, and it cannot answer a `?`.
    pub fn judge(
        &self,
        amount: &Amount,
        least: impl Into<BigInt>,
        most: impl Into<BigInt>,
    ) -> Checked<Option<bool>> {
        ledger::target(amount)?.judge_count(&least.into().into(), &most.into().into())
    }

    /// With some pieces placed, "it needs 4" could leave them out or count them. This refuses the
    /// step if that matters. `in_all` is `None` where the pieces are part of no answer.
    pub fn refuse_two_readings(
        &self,
        claimed: &Amount,
        piece: &str,
        from_scratch: usize,
        in_all: Option<usize>,
    ) -> Checked {
        let agree = match in_all {
            Some(in_all) if claimed.is_exact() => in_all == from_scratch,
            Some(in_all) => self.judge(claimed, from_scratch, in_all)?.is_some(),
            None => false,
        };
        let refusal = || {
            let in_all = match in_all {
                Some(count) => format!("`it needs {} in all` counts them", counted(count, piece)),
                None => "`in all` counts them, and then there is no answer".into(),
            };
            Fault::Refused(format!(
                "with {} placed, this has two readings: `it needs {} from scratch` leaves them out, and {in_all}",
                plural(piece),
                counted(from_scratch, piece),
            ))
        };
        agree.then_some(()).ok_or_else(refusal)
    }

    /// Adds evidence for a failure's report and for the book, if anyone will look at it.
    pub fn show(&self, figure: impl FnOnce() -> Figure) {
        let is_drawable = self.size().cells() <= Figure::MOST_CELLS;
        if let Some(figures) = self.visit.figures.filter(|_| is_drawable) {
            let figure = figure();
            figures.borrow_mut().push(figure);
        }
    }

    /// For the reports' count of what ran: the step itself went through so many boards of this size.
    pub fn went_through(&self, boards: u64) {
        self.visit.went_through.set(boards);
    }

    /// A step's own board, which must be of this one's size.
    pub fn fitting<'b>(&self, board: &'b Board) -> Checked<&'b Board> {
        let (own, shown) = (self.size(), board.size());
        let misfit =
            || Fault::Refused(format!("the puzzle is {own}, but the step shows a {shown} board"));
        (own == shown).then_some(board).ok_or_else(misfit)
    }

    /// A board with just the cell that two numbers name, counted from 1.
    pub fn cell(&self, row: &Number, column: &Number) -> Checked<Board> {
        let (size, row, column) = (self.size(), self.number(row)?, self.number(column)?);
        if !(1..=size.rows()).contains(&row) || !(1..=size.columns()).contains(&column) {
            return Err(Fault::Refused(format!(
                "a {size} board has no row {row}, column {column}"
            )));
        }
        Ok(Board::with_cells(size, [(row - 1, column - 1)]))
    }
}
