//! One step, on one of the boards that "it" stands for.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigInt;

use super::memo::Question;
use super::parameters::Turn;
use super::{Amount, Checked, Fault, Figure, Memo, Number};
use crate::grid::{Board, Size};
use crate::{Budget, Undecided};

/// A board of one puzzle, with what has been played on it.
pub trait Subject: Send + 'static {
    fn size(&self) -> Size;

    /// What it counts for against the budget.
    fn bytes(&self) -> usize {
        0
    }

    /// Which of a range it is, as in "at 5×5".
    fn which(&self) -> String {
        format!("at {}", self.size())
    }
}

/// What the steps of a scenario run with.
#[derive(Clone, Default)]
pub struct Setting {
    pub budget: Budget,
    pub memo: Arc<Memo>,
    /// Whether to keep pictures of the evidence of passing steps too.
    pub draws: bool,
}

/// One board that a step is about. It dereferences to that board's state.
pub struct Scene<'a, S> {
    pub(super) subject: &'a S,
    pub(super) turn: Turn,
    pub(super) setting: &'a Setting,
    /// Where evidence goes, if anyone will look at it.
    pub(super) figures: Option<&'a RefCell<Vec<Figure>>>,
}

impl<S> Deref for Scene<'_, S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.subject
    }
}

impl<S> Scene<'_, S> {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.turn.size
    }

    /// What is left of the scenario's time and memory.
    pub fn budget(&self) -> &Budget {
        &self.setting.budget
    }

    /// The value of a step's number on this board, which must be whole.
    pub fn number(&self, number: &Number) -> Checked<usize> {
        number.whole(self.size())
    }

    /// Whether the amount holds for all counts from `least` to `most`, or for none.
    pub fn judge(
        &self,
        amount: &Amount,
        least: impl Into<BigInt>,
        most: impl Into<BigInt>,
    ) -> Checked<Option<bool>> {
        amount.judge_count(least.into(), most.into(), self.turn)
    }

    /// Adds evidence for a failure's report and for the book, if anyone will look at it.
    pub fn show(&self, figure: impl FnOnce() -> Figure) {
        if let Some(figures) = self.figures.filter(|_| self.size().cells() <= Figure::MOST_CELLS) {
            let (figure, mut figures) = (figure(), figures.borrow_mut());
            figures.retain(|earlier| *earlier != figure);
            figures.push(figure);
        }
    }

    /// A step's own board, which must be of this one's size.
    pub fn fitting<'b>(&self, board: &'b Board) -> Checked<&'b Board> {
        let (own, shown) = (self.size(), board.size());
        let misfit =
            || Fault::Refused(format!("the puzzle is {own}, but the step shows a {shown} board"));
        (own == shown).then_some(board).ok_or_else(misfit)
    }

    /// A board with just the cell that two numbers name, counted from 1.
    pub(super) fn cell(&self, row: &Number, column: &Number) -> Checked<Board> {
        let (size, row, column) = (self.size(), self.number(row)?, self.number(column)?);
        if !(1..=size.rows()).contains(&row) || !(1..=size.columns()).contains(&column) {
            return Err(Fault::Refused(format!(
                "a {size} board has no row {row}, column {column}"
            )));
        }
        Ok(Board::with_cells(size, [(row - 1, column - 1)]))
    }

    pub(super) fn recall<T: Any + Send + Sync>(
        &self,
        question: Question,
        solve: impl FnOnce(&Budget) -> Result<T, Undecided>,
    ) -> Checked<Arc<T>> {
        Ok(self.setting.memo.recall(question, self.size(), || solve(self.budget()))?)
    }
}
