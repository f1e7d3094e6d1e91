//! The sweep and the ring, on boards small enough to follow.

use std::ops::Range;

use itertools::Itertools;

use super::{Frame, Walk};
use crate::grid::{Area, Board, Mark, Outline, Picture, Size, Theme};
use crate::lattice::{self, Position};
use crate::words::counted;
use crate::{Budget, Undecided};

pub(super) fn sweep() -> Walk {
    let size = Size::known(3, 3);
    let rows = |rows: Range<usize>| Area { rows, columns: 0..size.columns() };
    let frame = |last: usize| {
        let uncovered = |stones: &Board| {
            (!lattice::coverage(stones)).cells().filter(|point| point.0 <= last).collect_vec()
        };
        let is_filling = |stones: &Board| {
            stones.cells().all(|point| point.0 <= last)
                && uncovered(stones).iter().all(|point| point.0 == last)
        };
        let fillings = Board::every(size)
            .into_iter()
            .flatten()
            .filter(is_filling)
            .sorted_by_key(Board::count)
            .collect_vec();
        let kept = fillings
            .iter()
            .unique_by(|stones| (stones.cells_in(last).collect_vec(), uncovered(stones)))
            .collect_vec();
        let picture = |stones: &&Board| {
            let picture = Picture::new(Theme::Stones, (*stones).clone())
                .marked(Mark::Cross, uncovered(stones));
            picture
                .outlined(Outline::Veil, [rows(last + 1..size.rows())])
                .outlined(Outline::Solid, [rows(last..last + 1)])
        };
        let (ways, states) = (fillings.len(), kept.len());
        let caption = match last {
            0 => format!(
                "The first row can be filled in {ways} ways. A cross is a point that waits for a stone beneath it."
            ),
            _ => format!(
                "Down to row {} there are {ways} ways, but the outlined row has only {states} states. The cheapest way to each is kept.",
                last + 1
            ),
        };
        Frame::new(kept.iter().map(picture), caption)
    };
    let mut frames = (0..size.rows()).map(frame).collect_vec();
    let best = Board::every(size)
        .into_iter()
        .flatten()
        .filter(lattice::is_covered)
        .min_by_key(Board::count);
    frames.extend(best.map(|best| {
        let caption = format!("The cheapest state with no cross left has {}. Nothing that was dropped could do better.", counted(best.count(), "stone"));
        Frame::new([Picture::new(Theme::Stones, best)], caption)
    }));
    Walk::plain("A sweep of 3×3, state by state", frames)
}

pub(super) fn ring(budget: &Budget) -> Result<Walk, Undecided> {
    const SIDE: usize = 8;
    const DEPTH: usize = 3;
    let size = Size::known(SIDE, SIDE);
    let stones = lattice::prove(size, budget)?.stones;
    let waste =
        Position::new(size).with_stones(&stones).map(|cover| cover.waste()).unwrap_or_default();
    let area = |rows: Range<usize>, columns: Range<usize>| Area { rows, columns };
    let turned = |Area { rows, columns }: &Area| {
        Some(area(columns.clone(), SIDE - rows.end..SIDE - rows.start))
    };
    // A quarter of a lap is a side and the corner after it. The hand is its last line of points.
    let quarters = std::iter::successors(Some(area(0..DEPTH, DEPTH..SIDE)), turned);
    let hands =
        std::iter::successors(Some(area(0..DEPTH, DEPTH - 1..DEPTH)), turned).take(5).collect_vec();
    let picture = |passed: &[Area], hand: &Area| {
        let middle = area(DEPTH..SIDE - DEPTH, DEPTH..SIDE - DEPTH);
        lattice::picture(&stones)
            .outlined(Outline::Tint, passed.to_vec())
            .outlined(Outline::Veil, [middle])
            .outlined(Outline::Solid, [hand.clone()])
    };
    let opening = format!(
        "A cover of {size}, with a diamond for each unit of waste. The hand, outlined, is {DEPTH} points long, and is all that the lap remembers."
    );
    let (mut frames, mut passed, mut shares) =
        (vec![Frame::new([picture(&[], &hands[0])], opening)], Vec::new(), Vec::new());
    for (quarter, hand, side) in
        itertools::izip!(quarters, &hands[1..], ["top", "right", "bottom", "left"])
    {
        let within = waste.iter().filter(|((row, column), _)| {
            quarter.rows.contains(row) && quarter.columns.contains(column)
        });
        shares.push(within.map(|at| at.1).sum::<usize>());
        passed.push(quarter);
        let total: usize = shares.iter().sum();
        let sum = if shares.len() > 1 {
            format!("{} = {total}", shares.iter().join(" + "))
        } else {
            total.to_string()
        };
        let ending = match shares.len() {
            4 => format!(
                " The hand is back in the state that it began in. With that much waste, {} points take at least {} stones.",
                size.cells(),
                (size.cells() + total).div_ceil(5)
            ),
            _ => String::new(),
        };
        frames.push(Frame::new(
            [picture(&passed, hand)],
            format!(
                "Along the {side} side and round the corner, the waste comes to {sum}.{ending}"
            ),
        ));
    }
    Ok(Walk::plain("One lap of the ring, clockwise", frames))
}
