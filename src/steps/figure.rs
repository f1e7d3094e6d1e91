//! Evidence to look at.

use crate::grid::Picture;
use crate::svg::Bar;

/// What a step found, for a failure's report or for the book.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// Boards side by side, under a caption.
    Boards(String, Vec<Picture>),
    /// A bar chart, under a caption.
    Chart(String, Vec<Bar>),
}

impl Figure {
    /// No figure draws more cells than this, and no larger board is drawn at all.
    pub const MOST_CELLS: usize = 40 * 40;

    /// More boards than this are not worth looking through.
    pub const MOST_BOARDS: usize = 32;

    /// One board under a caption.
    pub fn board(caption: impl Into<String>, picture: Picture) -> Self {
        Self::Boards(caption.into(), vec![picture])
    }

    /// The first of some boards of one size, as many as a figure holds.
    pub fn boards(caption: &str, pictures: impl IntoIterator<Item = Picture>) -> Self {
        let mut pictures = pictures.into_iter().peekable();
        let room = pictures.peek().map_or(0, |first| Self::MOST_CELLS / first.size().cells());
        let shown: Vec<Picture> =
            pictures.by_ref().take(room.clamp(1, Self::MOST_BOARDS)).collect();
        match pictures.next() {
            Some(_) => Self::Boards(format!("{caption} (the first {})", shown.len()), shown),
            None => Self::Boards(caption.into(), shown),
        }
    }

    /// How many cells it draws.
    pub fn cells(&self) -> usize {
        match self {
            Self::Boards(_, pictures) => {
                pictures.iter().map(|picture| picture.size().cells()).sum()
            }
            Self::Chart(_, bars) => 20 * bars.len(),
        }
    }
}
