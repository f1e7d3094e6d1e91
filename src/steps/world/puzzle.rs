//! What a type must have for "it" to stand for boards of that type.

use std::any::Any;

use super::It;
use crate::BigUint;
use crate::grid::{Board, Mark, Picture, Size, Symmetry, Theme};
use crate::steps::parameters::Kind;
use crate::steps::{Checked, Fault};

/// One board of a puzzle, with what has been played on it.
///
/// The name, the size and the board earn it ranges, formulas, lists, sets, `?`, symmetry, the
/// budget and a place in the book. The rest has defaults.
pub trait Puzzle: Sized + Send + Sync + 'static {
    /// As a message would put it, such as "a chessboard".
    const NAME: &str;

    /// How its boards are drawn.
    const THEME: Theme = Theme::Squares;

    /// The size that formulas speak of.
    fn size(&self) -> Size;

    /// The cells that hold a piece.
    fn board(&self) -> Board;

    /// What else lies on the board, such as holes or overlays, in no order. A symmetry must keep it.
    fn layers(&self) -> Vec<Board> {
        Vec::new()
    }

    /// The board as a counter-example or a witness.
    fn picture(&self) -> Picture {
        Picture::new(Self::THEME, self.board())
    }

    /// What it counts for against the memory budget.
    fn bytes(&self) -> usize {
        self.size().rows() * self.size().columns().next_multiple_of(64) / 8
    }

    /// How the book draws a board that a step shows. `is_given` if that step starts the puzzle.
    fn argument_picture(kind: Kind, is_given: bool, board: &Board) -> Picture {
        match kind {
            Kind::Cells if !is_given => Picture::new(Self::THEME, Board::empty(board.size()))
                .marked(Mark::Dot, board.cells()),
            _ => Picture::new(Self::THEME, board.clone()),
        }
    }

    /// What `I play a best answer` makes of it.
    fn play_best(_: &It<'_, Self>) -> Checked<Self> {
        Err(Fault::Refused(format!("this step does not know a best answer for {}", Self::NAME)))
    }

    /// `Some(self)` earns it the steps about covers.
    fn as_covering(&self) -> Option<&dyn Covering> {
        None
    }
}

/// A puzzle in which something is covered with as few pieces as possible. Each method that may
/// solve or draw is given `it`, which is this board: `it.with(self)` gives that its type back.
pub trait Covering {
    /// Such as "stone".
    fn piece(&self) -> &'static str;

    /// How many pieces are there now.
    fn used(&self) -> usize;

    /// Whether they make a cover.
    fn is_covered(&self, it: &It<'_>) -> bool;

    /// How few make a cover, from scratch.
    fn fewest(&self, it: &It<'_>) -> Checked<usize>;

    /// In how many ways they do.
    fn minimum_covers(&self, it: &It<'_>) -> Checked<BigUint>;

    /// Checks that those ways are just the ones that a step shows, in bands of boards.
    fn require_covers(&self, it: &It<'_>, bands: &[Vec<Board>]) -> Checked;
}

/// A [`Puzzle`] of any type, for the steps that suit them all.
#[expect(missing_docs, reason = "each method is the one of that name in `Puzzle`")]
pub trait AnyPuzzle: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn theme(&self) -> Theme;
    fn size(&self) -> Size;
    fn board(&self) -> Board;
    fn layers(&self) -> Vec<Board>;
    fn picture(&self) -> Picture;
    fn bytes(&self) -> usize;
    fn play_best(&self, it: &It<'_>) -> Checked<Box<dyn AnyPuzzle>>;
    fn as_covering(&self) -> Option<&dyn Covering>;
}

impl<P: Puzzle> AnyPuzzle for P {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn theme(&self) -> Theme {
        P::THEME
    }

    fn size(&self) -> Size {
        Puzzle::size(self)
    }

    fn board(&self) -> Board {
        Puzzle::board(self)
    }

    fn layers(&self) -> Vec<Board> {
        Puzzle::layers(self)
    }

    fn picture(&self) -> Picture {
        Puzzle::picture(self)
    }

    fn bytes(&self) -> usize {
        Puzzle::bytes(self)
    }

    fn play_best(&self, it: &It<'_>) -> Checked<Box<dyn AnyPuzzle>> {
        Ok(Box::new(Puzzle::play_best(&it.with(self))?))
    }

    fn as_covering(&self) -> Option<&dyn Covering> {
        Puzzle::as_covering(self)
    }
}

/// A board with all that lies on it, as symmetry sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub(super) board: Board,
    /// In order, so that equal piles compare equal.
    pub(super) layers: Vec<Board>,
}

impl Shape {
    /// The shape that a board has.
    pub fn of(puzzle: &dyn AnyPuzzle) -> Self {
        Self::new(puzzle.board(), puzzle.layers())
    }

    /// The shape turned or flipped.
    pub fn under(&self, symmetry: Symmetry) -> Self {
        let layers = self.layers.iter().map(|layer| symmetry.of(layer));
        Self::new(symmetry.of(&self.board), layers.collect())
    }

    /// The least of its images. Two boards are alike up to symmetry just when these are equal.
    pub fn canonical(self) -> Self {
        let others = Symmetry::keeping(self.board.size())[1..].iter();
        let least_other = others.map(|&symmetry| self.under(symmetry)).min();
        least_other.into_iter().fold(self, Ord::min)
    }

    /// The same for a bare board of up to 64 cells, whose images are kept as numbers.
    pub(super) fn canonical_number(&self) -> Option<u64> {
        let size =
            Some(self.board.size()).filter(|size| size.cells() <= 64 && self.layers.is_empty())?;
        let (symmetries, mut images) = (Symmetry::keeping(size), [0u64; 8]);
        self.board.cells().for_each(|cell| {
            for (symmetry, image) in symmetries.iter().zip(&mut images) {
                let (row, column) = symmetry.of_cell(size, cell);
                *image |= 1 << (row * size.columns() + column);
            }
        });
        images[..symmetries.len()].iter().copied().min()
    }

    fn new(board: Board, mut layers: Vec<Board>) -> Self {
        layers.sort_unstable();
        Self { board, layers }
    }
}
