//! The steps of the Ormat Game.

mod census;
mod overlays;
mod sets;
mod template;

use std::future::Ready;

pub use census::Templates;

use super::parameters::Kind;
use super::{Checked, Covering, GridWorld, It, Puzzle};
use crate::BigUint;
use crate::grid::{Board, Mark, Picture, Size};
use crate::ormat::{Addmat, Overlay, Template};

/// A round of the Ormat Game.
#[derive(Clone)]
pub struct Round {
    /// The coloured squares.
    pub template: Template,
    /// The overlays laid so far.
    pub laid: Vec<Overlay>,
    wager: Option<Wager>,
    /// Whether the player has pressed "no solution".
    gave_up: bool,
}

#[derive(Clone, Copy)]
struct Wager {
    prize: usize,
    price: usize,
}

impl Round {
    fn new(template: Template) -> Self {
        Self { template, laid: Vec::new(), wager: None, gave_up: false }
    }

    fn laying(&self, overlays: impl IntoIterator<Item = Overlay>) -> Self {
        let mut round = self.clone();
        round.laid.extend(overlays);
        round
    }

    /// What an overlay counts for against the budget: a move copies all that were laid before it.
    fn overlay_bytes(&self) -> usize {
        8 * self.template.side() + 200
    }
}

impl Puzzle for Round {
    const NAME: &str = "a template";

    fn size(&self) -> Size {
        self.template.board().size()
    }

    fn board(&self) -> Board {
        self.template.board().clone()
    }

    fn layers(&self) -> Vec<Board> {
        self.laid.iter().map(Overlay::dots).collect()
    }

    fn picture(&self) -> Picture {
        Addmat::of(&self.template, &self.laid).picture(&self.template)
    }

    fn bytes(&self) -> usize {
        self.template.board().bytes() + self.laid.len() * self.overlay_bytes()
    }

    /// Where a step shows several boards, they are overlays.
    fn argument_picture(kind: Kind, _: bool, board: &Board) -> Picture {
        match kind {
            Kind::Board => Picture::new(Self::THEME, board.clone()),
            _ => Picture::new(Self::THEME, Board::empty(board.size()))
                .marked(Mark::Dot, board.cells()),
        }
    }

    fn play_best(it: &It<'_, Self>) -> Checked<Self> {
        overlays::play_best(it)
    }

    fn as_covering(&self) -> Option<&dyn Covering> {
        Some(self)
    }
}

impl Covering for Round {
    fn piece(&self) -> &'static str {
        "overlay"
    }

    fn used(&self) -> usize {
        self.laid.len()
    }

    fn is_covered(&self, it: &It<'_>) -> bool {
        overlays::is_covered(&it.with(self))
    }

    fn fewest(&self, it: &It<'_>) -> Checked<usize> {
        template::fewest(&it.with(self))
    }

    fn minimum_covers(&self, it: &It<'_>) -> Checked<BigUint> {
        Ok(template::count(&it.with(self))?.covers.clone())
    }

    fn require_covers(&self, it: &It<'_>, bands: &[Vec<Board>]) -> Checked {
        template::require_covers(&it.with(self), bands)
    }
}

impl GridWorld {
    /// Short for `for_each::<Round>`.
    pub fn for_each_template(
        &mut self,
        check: impl Fn(&It<'_, Round>) -> Checked + Sync,
    ) -> Ready<Checked> {
        self.for_each(check)
    }

    /// Short for `for_each::<Templates>`.
    pub fn for_each_census(
        &mut self,
        check: impl Fn(&It<'_, Templates>) -> Checked + Sync,
    ) -> Ready<Checked> {
        self.for_each(check)
    }
}
