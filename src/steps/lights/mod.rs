//! The steps of Lights Out.

mod play;
mod self_solving;
mod sets;

use std::future::Ready;

use super::{Checked, Fault, GridWorld, It, Puzzle};
use crate::grid::{Board, Mark, Picture, Size, Theme};

/// A Lights Out grid, and its lamps.
pub struct Grid {
    size: Size,
    /// `None` until a step says which are lit.
    lit: Option<Board>,
}

impl Grid {
    fn unlit(size: Size) -> Self {
        Self { size, lit: None }
    }

    fn with(lit: Board) -> Self {
        Self { size: lit.size(), lit: Some(lit) }
    }

    /// The lamps that are on.
    pub fn lit(&self) -> Board {
        self.lit.clone().unwrap_or_else(|| Board::empty(self.size))
    }

    /// The same, for a step that would say nothing about a grid that nobody lit.
    pub fn puzzle(&self) -> Checked<&Board> {
        self.lit.as_ref().ok_or_else(|| Fault::refused(
            "nobody lit this grid, so it is solved already: light some lamps first, or write `every board can be solved`",
        ))
    }
}

impl Puzzle for Grid {
    const NAME: &str = "a Lights Out board";
    const THEME: Theme = Theme::Lamps;

    fn size(&self) -> Size {
        self.size
    }

    fn board(&self) -> Board {
        self.lit()
    }

    fn bytes(&self) -> usize {
        self.lit.as_ref().map_or(0, Board::bytes)
    }

    fn play_best(it: &It<'_, Self>) -> Checked<Self> {
        play::play_best(it)
    }
}

impl GridWorld {
    /// Short for `for_each::<Grid>`.
    pub fn for_each_grid(
        &mut self,
        check: impl Fn(&It<'_, Grid>) -> Checked + Sync,
    ) -> Ready<Checked> {
        self.for_each(check)
    }
}

fn lamps(lit: &Board) -> Picture {
    Picture::new(Theme::Lamps, lit.clone())
}

fn dotted(lit: &Board, cells: &Board) -> Picture {
    lamps(lit).marked(Mark::Dot, cells.cells())
}
