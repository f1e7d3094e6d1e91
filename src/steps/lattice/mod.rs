//! The steps of the lattice puzzle. Its boards are the solver's own [`Position`]s.

mod arrangements;
mod covers;
mod endless;
mod fewest;
mod sets;
mod stones;

use std::future::Ready;

use super::parameters::Kind;
use super::{Checked, Covering, Fault, Figure, GridWorld, It, Puzzle};
use crate::BigUint;
use crate::grid::{Board, Mark, Picture, Size, Theme};
use crate::lattice::{Position, PositionError};
use crate::words::counted;

impl Puzzle for Position {
    const NAME: &str = "a lattice";
    const THEME: Theme = Theme::Stones;

    fn size(&self) -> Size {
        self.size()
    }

    fn board(&self) -> Board {
        self.stones()
    }

    fn layers(&self) -> Vec<Board> {
        self.holes().cloned().into_iter().collect()
    }

    fn picture(&self) -> Picture {
        self.picture()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    /// The only cells that a lattice is given with are its holes.
    fn argument_picture(kind: Kind, is_given: bool, board: &Board) -> Picture {
        let mark = if is_given { Mark::Hole } else { Mark::Dot };
        match kind {
            Kind::Cells => {
                Picture::new(Self::THEME, Board::empty(board.size())).marked(mark, board.cells())
            }
            _ => Picture::new(Self::THEME, board.clone()),
        }
    }

    fn play_best(it: &It<'_, Self>) -> Checked<Self> {
        with_stones(it, &fewest::completion(it)?.stones)
    }

    fn as_covering(&self) -> Option<&dyn Covering> {
        Some(self)
    }
}

impl Covering for Position {
    fn piece(&self) -> &'static str {
        "stone"
    }

    fn used(&self) -> usize {
        self.stones().count()
    }

    fn is_covered(&self, it: &It<'_>) -> bool {
        show_position(&it.with(self));
        self.uncovered().is_empty()
    }

    fn fewest(&self, it: &It<'_>) -> Checked<usize> {
        Ok(fewest::minimum(&it.with(self))?.stones.count())
    }

    fn minimum_covers(&self, it: &It<'_>) -> Checked<BigUint> {
        Ok(covers::count(&it.with(self), self.cleared(), None)?.covers.clone())
    }

    fn require_covers(&self, it: &It<'_>, bands: &[Vec<Board>]) -> Checked {
        covers::require_exactly(&it.with(self), &bands.concat())
    }
}

impl GridWorld {
    /// Short for `for_each::<Position>`.
    pub fn for_each_lattice(
        &mut self,
        check: impl Fn(&It<'_, Position>) -> Checked + Sync,
    ) -> Ready<Checked> {
        self.for_each(check)
    }
}

fn refusal(error: PositionError) -> Fault {
    Fault::refused(error)
}

/// The same lattice, holes and all, with just these stones.
fn with_stones(lattice: &Position, stones: &Board) -> Checked<Position> {
    lattice.cleared().with_stones(stones).map_err(refusal)
}

fn total_waste(position: &Position) -> usize {
    position.waste().iter().map(|&(_, units)| units).sum()
}

fn show_position(it: &It<'_, Position>) {
    it.show(|| draw(it, &it.stones(), ""));
}

fn draw(lattice: &Position, stones: &Board, lead: &str) -> Figure {
    let position = with_stones(lattice, stones).unwrap_or_else(|_| lattice.clone());
    let marks = match total_waste(&position) {
        _ if !position.uncovered().is_empty() => "crosses mark uncovered points".into(),
        waste => format!("waste {waste}, a diamond for each unit"),
    };
    Figure::board(
        format!("{lead}{}; {marks}", counted(stones.count(), "stone")),
        position.picture(),
    )
}
