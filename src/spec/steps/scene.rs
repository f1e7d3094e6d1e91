//! What a step works on, and how it says what it found.

use std::borrow::Cow;
use std::cell::RefCell;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::arguments::Arguments;
use super::{Figure, Memo, Puzzle};
use crate::grid::{Board, Size};
use crate::ormat::Overlay;
use crate::spec::formula::Formula;
use crate::words::{counted, grouped};
use crate::{Budget, Undecided};

/// Why a step did not hold.
#[derive(Debug)]
pub enum Fault {
    /// It is false: this was computed instead.
    False(String),
    Undecided(String),
}

impl From<Undecided> for Fault {
    fn from(why: Undecided) -> Self {
        Self::Undecided(why.to_string())
    }
}

/// A number that cannot be worked out decides nothing.
impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self::Undecided(why)
    }
}

pub(super) type Checked<T = ()> = Result<T, Fault>;

/// What a `Given` step describes, or why it cannot be had.
pub(super) type Subjects = Result<Box<dyn Iterator<Item = Subject>>, String>;

/// One thing that "it" stands for.
#[derive(Clone)]
pub(super) struct Subject {
    pub size: Size,
    /// Lit lights, white stones or coloured squares. A range of sizes starts without any.
    pub cells: Option<Board>,
    pub overlays: Vec<Overlay>,
    /// The prize for a cover, and the price of an overlay.
    pub wager: Option<(usize, usize)>,
}

impl Subject {
    pub fn blank(size: Size) -> Self {
        Self { size, cells: None, overlays: Vec::new(), wager: None }
    }

    /// What it counts for against the budget.
    pub fn bytes(&self) -> usize {
        let board =
            self.cells.as_ref().map_or(0, |_| self.size.rows() * self.size.columns().div_ceil(64));
        16 * board + self.overlays.len() * overlay_bytes(self.size)
    }

    pub fn new(board: Board) -> Self {
        let size = board.size();
        Self { cells: Some(board), ..Self::blank(size) }
    }
}

/// What an overlay counts for against the budget: a move copies all that were laid before it.
pub(super) fn overlay_bytes(size: Size) -> usize {
    8 * size.rows() + 200
}

/// One step on one subject.
pub(super) struct Scene<'a> {
    pub puzzle: Puzzle,
    pub size: Size,
    pub subject: &'a Subject,
    pub arguments: &'a Arguments,
    pub budget: &'a Budget,
    pub memo: &'a Memo,
    /// Where evidence goes, if anyone will look at it.
    pub figures: Option<&'a RefCell<Vec<Figure>>>,
}

impl Scene<'_> {
    /// The subject's lights, stones or coloured squares.
    pub fn board(&self) -> Cow<'_, Board> {
        self.subject
            .cells
            .as_ref()
            .map_or_else(|| Cow::Owned(Board::empty(self.size)), Cow::Borrowed)
    }

    /// The step's own boards, which must be of the subject's size.
    pub fn shown(&self) -> Checked<Vec<&Board>> {
        match self.arguments.boards().find(|board| board.size() != self.size) {
            Some(board) => Err(Fault::False(format!(
                "the puzzle is {}, but the step shows a {} board",
                self.size,
                board.size()
            ))),
            None => Ok(self.arguments.boards().collect()),
        }
    }

    /// The step's `index`th number.
    pub fn number(&self, index: usize) -> Checked<usize> {
        Ok(self.arguments.whole_number(index, self.size)?)
    }

    /// A board with just the cell that the step's two numbers name, counted from 1.
    pub fn named_cell(&self) -> Checked<Board> {
        let (row, column) = (self.number(0)?, self.number(1)?);
        let is_on_board =
            (1..=self.size.rows()).contains(&row) && (1..=self.size.columns()).contains(&column);
        require(is_on_board, || {
            format!("a {} board has no row {row}, column {column}", self.size)
        })?;
        Ok(Board::with_cells(self.size, [(row - 1, column - 1)]))
    }

    /// Whether the step's amount holds for all from `least` to `most`, or for none.
    pub fn judge(&self, least: usize, most: usize) -> Checked<Option<bool>> {
        let [least, most] = [least, most].map(|bound| BigRational::from(BigInt::from(bound)));
        Ok(self.arguments.amounts[0].judge(&least, &most, self.size)?)
    }

    /// Requires the step's last amount to hold for `actual`, a number of `noun`s.
    pub fn expect(&self, actual: impl Into<BigInt>, noun: &str) -> Checked {
        self.expect_at(self.arguments.amounts.len() - 1, actual.into(), noun)
    }

    pub fn expect_at(&self, index: usize, actual: BigInt, noun: &str) -> Checked {
        if self.arguments.amounts[index].holds(actual.clone(), self.size)? {
            return Ok(());
        }
        let digits = actual.to_string();
        let finding = match digits.len() {
            ..=40 => counted(digits, noun),
            len => format!("{}.{}… × 10^{} {noun}s", &digits[..1], &digits[1..12], len - 1),
        };
        let formula = &self.arguments.amounts[index].formula;
        let value = formula.value(self.size)?;
        Err(Fault::False(match formula {
            Formula::Literal(..) => finding,
            _ if value.numer().bits() > 128 => finding,
            _ if value.is_integer() => {
                format!("{finding}, where the formula gives {}", grouped(value))
            }
            _ => format!("{finding}, where the formula gives {value}"),
        }))
    }

    /// Adds evidence to the case, if anyone will look at it.
    pub fn show(&self, figure: impl FnOnce() -> Figure) {
        if let Some(figures) = self.figures {
            let (figure, mut figures) = (figure(), figures.borrow_mut());
            figures.retain(|earlier| *earlier != figure);
            figures.push(figure);
        }
    }
}

pub(super) fn require(holds: bool, finding: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Fault::False(finding())) }
}

/// Requires two lists to hold the same things equally often, and names the first that differs.
pub(super) fn same<T: Ord>(
    mut written: Vec<T>,
    mut computed: Vec<T>,
    name: impl Fn(&T) -> String,
) -> Checked {
    written.sort();
    computed.sort();
    if let Some(twice) = written.windows(2).find(|pair| pair[0] == pair[1] && written != computed) {
        return Err(Fault::False(format!("the list repeats {}", name(&twice[0]))));
    }
    let first_not_in = |list: &[T], other: &[T]| {
        list.iter().find(|item| other.binary_search(item).is_err()).map(&name)
    };
    match (first_not_in(&written, &computed), first_not_in(&computed, &written)) {
        (Some(extra), _) => Err(Fault::False(format!("{extra} does not belong in the list"))),
        (_, Some(missing)) => Err(Fault::False(format!("the list lacks {missing}"))),
        _ => require(written == computed, || {
            format!("the list should have {} entries", computed.len())
        }),
    }
}

/// A small board on one line, as in `110/011`.
pub(super) fn inline(board: &Board) -> String {
    match board.size().cells() {
        ..=100 => itertools::join(board.lines(), "/"),
        _ => format!("a board with {} set", counted(board.count(), "cell")),
    }
}
