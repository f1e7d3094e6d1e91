//! Builds a cover directly, with no search over the board.
//!
//! Stones a knight's move apart, where (row + 2·column) mod 5 is constant, cover the plane with no
//! waste. Take those on the board grown by one point all round, move the outer ones in, and solve
//! each 4×4 corner afresh.

use crate::budget::{Undecided, confirm};
use crate::grid::{Board, Size};

/// The construction's pattern repeats after this many rows or columns.
pub const PERIOD: usize = 5;
const CORNER: usize = 4;
/// From this side on, no two corners touch the same point.
const SHORTEST_SIDE: usize = 2 * (CORNER + 1);

/// A cover of any board with both sides at least 10, in O(cells / 64). It is a minimum cover of
/// every square from 14×14 and every board with both sides at least 16.
///
/// ```
/// let stones = gridproof::lattice::construct("1000x1000".parse()?).unwrap();
/// assert!(gridproof::lattice::is_covered(&stones));
/// assert_eq!(stones.count(), 200_796);
/// # Ok::<(), gridproof::grid::SizeError>(())
/// ```
pub fn construct(size: Size) -> Option<Board> {
    // Five more rows or columns leave the corners alike, so a small board can choose the shift.
    let shrink = |side: usize| Some(SHORTEST_SIDE + side.checked_sub(SHORTEST_SIDE)? % PERIOD);
    let model = Size::known(shrink(size.rows())?, shrink(size.columns())?);
    let shift = (0..PERIOD).min_by_key(|&shift| build(model, shift).count())?;
    Some(build(size, shift))
}

/// The construction's stones on a board that stands for all those larger by whole periods. It
/// confirms that five more rows add n + 2 stones, and five more columns m + 2.
pub(super) fn stones_in_a_period(size: Size) -> Result<usize, Undecided> {
    let built = |rows: usize, columns: usize| {
        let cover = construct(Size::known(rows, columns)).filter(super::is_covered);
        cover.map(|stones| stones.count()).ok_or(Undecided::Rejected("the construction"))
    };
    let (rows, columns) = (size.rows(), size.columns());
    let stones = built(rows, columns)?;
    let grows_alike = built(rows + PERIOD, columns)? == stones + columns + 2
        && built(rows, columns + PERIOD)? == stones + rows + 2;
    confirm(grows_alike, "the construction").map(|()| stones)
}

fn build(size: Size, shift: usize) -> Board {
    let (rows, columns) = (size.rows(), size.columns());
    // Rows and columns of the grown board count from 0, so they are one more than the board's.
    let inside = |grown: usize, side: usize| grown.clamp(1, side) - 1;
    let stripes = (0..PERIOD).flat_map(|row| {
        let stones = (0..columns + 2).filter(move |column| (row + 2 * column) % PERIOD == shift);
        stones.map(move |column| (row, inside(column, columns)))
    });
    let stripes = Board::with_cells(Size::known(PERIOD, columns), stripes);
    let mut stones = Board::empty(size);
    for row in 0..rows + 2 {
        let words = stones.row_mut(inside(row, rows)).iter_mut();
        words.zip(stripes.row(row % PERIOD)).for_each(|(word, stripe)| *word |= stripe);
    }
    for (bottom, right) in [(false, false), (false, true), (true, false), (true, true)] {
        let flip = |flipped: bool, at: usize, side: usize| if flipped { side - 1 - at } else { at };
        solve_corner(&mut stones, |(row, column)| {
            (flip(bottom, row, rows), flip(right, column, columns))
        });
    }
    stones
}

/// Replaces a corner's stones by the fewest that do their work. `place` takes a point counted from
/// that corner to the board.
fn solve_corner(stones: &mut Board, place: impl Fn((usize, usize)) -> (usize, usize)) {
    let (corner, reach) = (Size::known(CORNER, CORNER), Size::known(CORNER + 1, CORNER + 1));
    corner.positions().map(&place).for_each(|(row, column)| stones.set(row, column, false));
    let bit = |(row, column): (usize, usize)| 1u32 << (row * reach.columns() + column);
    let cross = |size: Size, (row, column): (usize, usize)| {
        size.neighbours(row, column).chain([(row, column)])
    };
    let is_bare = |point: &(usize, usize)| {
        !cross(stones.size(), place(*point)).any(|(row, column)| stones.get(row, column))
    };
    let bare: u32 = reach.positions().filter(is_bare).map(bit).sum();
    let choices: Vec<Choice> =
        corner.positions().map(|point| (point, cross(reach, point).map(bit).sum())).collect();
    let fewest = (0..=choices.len()).find_map(|most| cover(bare, &choices, most));
    fewest.into_iter().flatten().map(place).for_each(|(row, column)| stones.set(row, column, true));
}

/// A place for a stone, and the points that it covers.
type Choice = ((usize, usize), u32);

/// At most `most` of the choices that together cover `bare`.
fn cover(bare: u32, choices: &[Choice], most: usize) -> Option<Vec<(usize, usize)>> {
    if bare == 0 {
        return Some(Vec::new());
    }
    let (first, fewer) = (1 << bare.trailing_zeros(), most.checked_sub(1)?);
    choices.iter().filter(|choice| choice.1 & first != 0).find_map(|&(point, covered)| {
        let mut points = cover(bare & !covered, choices, fewer)?;
        points.push(point);
        Some(points)
    })
}
