//! Evidence to look at.

use std::collections::BTreeMap;

use crate::grid::Picture;

/// What a step found, for a failure's report or for the book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Boards side by side, under a caption.
    Boards(String, Vec<Picture>),
    /// A bar for each number, under a caption.
    Chart(String, BTreeMap<usize, u64>),
}

impl Figure {
    /// More boards than this are not worth looking through.
    pub(super) const MOST_BOARDS: usize = 32;

    pub(super) fn board(caption: impl Into<String>, picture: Picture) -> Self {
        Self::Boards(caption.into(), vec![picture])
    }

    pub(super) fn boards(caption: &str, pictures: impl Iterator<Item = Picture>) -> Self {
        let mut pictures: Vec<Picture> = pictures.take(Self::MOST_BOARDS + 1).collect();
        let is_cut_short = pictures.len() > Self::MOST_BOARDS;
        pictures.truncate(Self::MOST_BOARDS);
        let note = if is_cut_short {
            format!(" (the first {})", Self::MOST_BOARDS)
        } else {
            String::new()
        };
        Self::Boards(format!("{caption}{note}"), pictures)
    }
}
