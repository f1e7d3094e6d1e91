//! The ways of saying which boards a scenario is about.

use std::ops::RangeInclusive;

use super::arguments::Arguments;
use super::scene::{Subject, Subjects};
use crate::grid::Size;
use crate::words::grouped;

const MOST_SIZES: usize = 1_000_000;

pub(super) fn blanks(sizes: impl Iterator<Item = Size> + 'static) -> Subjects {
    Ok(Box::new(sizes.map(Subject::blank)))
}

pub(super) fn one_size(arguments: &Arguments) -> Subjects {
    blanks(std::iter::once(arguments.sizes[0]))
}

pub(super) fn one_board(arguments: &Arguments) -> Subjects {
    Ok(Box::new(std::iter::once(Subject::new(arguments.board().clone()))))
}

pub(super) fn squares(arguments: &Arguments) -> Subjects {
    blanks(square_sizes(sides(arguments)?))
}

pub(super) fn rectangles(arguments: &Arguments) -> Subjects {
    let (first, last) = (arguments.sizes[0], arguments.sizes[1]);
    rectangles_within(first.rows()..=last.rows(), first.columns()..=last.columns())
}

pub(super) fn rectangles_within(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> Subjects {
    if rows.clone().count() * columns.clone().count() > MOST_SIZES {
        return Err(format!("a range may hold at most {} sizes", grouped(MOST_SIZES)));
    }
    blanks(itertools::iproduct!(rows, columns).map(|(rows, columns)| Size::known(rows, columns)))
}

/// The sides from the step's first size to its last, which must be squares.
pub(super) fn sides(arguments: &Arguments) -> Result<RangeInclusive<usize>, String> {
    match arguments.sizes.iter().find(|size| !size.is_square()) {
        Some(size) => Err(format!("{size} is not square")),
        None => Ok(arguments.sizes[0].rows()..=arguments.sizes[arguments.sizes.len() - 1].rows()),
    }
}

pub(super) fn square_sizes(sides: RangeInclusive<usize>) -> impl Iterator<Item = Size> {
    sides.map(|side| Size::known(side, side))
}
