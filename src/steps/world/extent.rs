//! What really ran: how many boards, and the largest.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::Sum;

use itertools::Itertools;

use super::{AnyPuzzle, Shape};
use crate::grid::Size;
use crate::words::counted;

/// Larger boards of one puzzle and size count as one, since telling them apart would take too long.
const LARGEST_TOLD_APART: usize = 10_000;

/// The boards that were checked. One that was checked twice counts once, and where it is not known
/// how two sets overlap, the count errs on the low side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Each board that was named, as its size and a hash.
    boards: BTreeSet<(Size, u64)>,
    /// How many boards each set had.
    sets: BTreeSet<(Size, u64)>,
    /// Such as "every length".
    endless: BTreeSet<String>,
}

impl Extent {
    pub(super) fn add_board(&mut self, board: &dyn AnyPuzzle) {
        let shape = (board.size().cells() <= LARGEST_TOLD_APART).then(|| Shape::of(board));
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((board.name(), shape));
        self.boards.insert((board.size(), hash));
    }

    pub(super) fn add_set(&mut self, size: Size, boards: u64) {
        self.sets.extend((boards > 0).then_some((size, boards)));
    }

    pub(super) fn add_endless(&mut self, sizes: String) {
        self.endless.insert(sizes);
    }

    /// How many boards were checked, and the largest of them.
    fn finite(&self) -> Option<(u64, Size)> {
        let named = self.boards.iter().map(|board| board.0).dedup_with_count();
        let counts =
            named.map(|(count, size)| (size, count as u64)).chain(self.sets.iter().copied());
        let by_size = counts.into_grouping_map().max();
        let largest = by_size.keys().max_by_key(|&&size| (size.cells(), size))?;
        Some((by_size.values().sum(), *largest))
    }
}

/// What several scenarios checked together.
impl<'a> Sum<&'a Self> for Extent {
    fn sum<I: Iterator<Item = &'a Self>>(extents: I) -> Self {
        extents.fold(Self::default(), |mut all, own| {
            all.boards.extend(&own.boards);
            all.sets.extend(&own.sets);
            all.endless.extend(own.endless.iter().cloned());
            all
        })
    }
}

/// Such as "4 boards, the largest 4×4", or "every length".
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let endless = match self.endless.len() {
            0 | 1 => self.endless.first().cloned(),
            families => Some(format!("{families} families of sizes without end")),
        };
        let finite = self.finite().map(|(boards, largest)| match boards {
            1 => format!("1 board, {largest}"),
            _ => format!("{}, the largest {largest}", counted(boards, "board")),
        });
        match (endless, finite) {
            (Some(endless), Some(finite)) => write!(f, "{endless}, and {finite}"),
            (Some(only), None) | (None, Some(only)) => f.write_str(&only),
            (None, None) => f.write_str("no board"),
        }
    }
}
