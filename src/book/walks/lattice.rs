//! The sweep, the ring and a period, on boards small enough to follow.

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
    let frames_down_to = |last: usize| {
        let uncovered = |stones: &Board| {
            (!lattice::coverage(stones)).cells().filter(|point| point.0 <= last).collect_vec()
        };
        let is_filling = |stones: &Board| {
            stones.cells().all(|point| point.0 <= last)
                && uncovered(stones).iter().all(|point| point.0 == last)
        };
        let state = |stones: &Board| (stones.cells_in(last).collect_vec(), uncovered(stones));
        let picture = |stones: &Board| {
            Picture::new(Theme::Stones, stones.clone())
                .marked(Mark::Cross, uncovered(stones))
                .outlined(Outline::Veil, [rows(last + 1..size.rows())])
                .outlined(Outline::Solid, [rows(last..last + 1)])
        };
        let fillings = Board::every(size)
            .into_iter()
            .flatten()
            .filter(is_filling)
            .sorted_by_key(Board::count)
            .collect_vec();
        let kept = fillings.iter().unique_by(|stones| state(stones)).collect_vec();
        let (ways, states) = (fillings.len(), kept.len());
        let caption = match last {
            0 => format!(
                "The first row can be filled in {ways} ways. A cross is a point that waits for a stone beneath it."
            ),
            _ => format!(
                "Of the {ways} ways to fill {} rows, that leaves {states}: the cheapest for each state of the outlined row.",
                last + 1
            ),
        };
        let all = Frame::new(kept.iter().copied().map(picture), caption);
        let mut rivals = fillings
            .iter()
            .tuple_combinations()
            .filter(|(a, b)| last == 1 && a.count() < b.count() && state(a) == state(b));
        let duel = rivals.next().into_iter().flat_map(|(cheap, dear)| {
            [
                Frame::new(
                    [picture(cheap), picture(dear)],
                    "Two ways to fill two rows. Their outlined rows are in the same state: the same stones, and the same crosses. So whatever finishes one will finish the other.",
                ),
                Frame::new(
                    [picture(cheap), picture(dear).outlined(Outline::Veil, [rows(0..last + 1)])],
                    format!("The left has {} and the right has {}. The right can never catch up, so it is dropped.", counted(cheap.count(), "stone"), dear.count()),
                ),
            ]
        });
        duel.chain([all]).collect_vec()
    };
    let mut frames = (0..size.rows()).flat_map(frames_down_to).collect_vec();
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
        "A cover of {size}, with a diamond for each unit of waste. The hand, outlined, is {DEPTH} points long, and is all that the lap remembers. The faded middle lies inside the ring, so any waste there goes uncounted."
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
        let caption =
            format!("Along the {side} side and round the corner, the waste comes to {sum}.");
        frames.push(Frame::new([picture(&passed, hand)], caption));
    }
    let (points, total) = (size.cells(), shares.iter().sum::<usize>());
    frames.push(Frame::new(
        [picture(&passed, &hands[0])],
        format!(
            "Each stone has five arms, so this one cover has at least ({points} + {total}) / 5 = {} stones. That is no proof yet. The proof takes the lap for all covers at once, and finds the least waste that any of them can have.",
            (points + total).div_ceil(5)
        ),
    ));
    Ok(Walk::plain("One lap of the ring, clockwise", frames))
}

/// A best cover of a narrow board, cut where one block of its columns can be repeated.
pub(super) fn period(budget: &Budget) -> Result<Walk, Undecided> {
    const WIDTH: usize = 3;
    let minima = lattice::every_length(WIDTH, budget)?;
    let period = minima.period();
    // The block from `start` on, laid down so many times.
    let stretched = |cover: &Board, start: usize, copies: usize| {
        let added = (copies - 1) * period;
        let source = |column: usize| match column.checked_sub(start) {
            Some(past) if past < added => start + past % period,
            Some(_) => column - added,
            None => column,
        };
        Board::from_fn(Size::known(WIDTH, cover.size().columns() + added), |row, column| {
            cover.get(row, source(column))
        })
    };
    let is_best = |stones: &Board| {
        lattice::is_covered(stones)
            && minima.fewest_stones(stones.size().columns()) == Some(stones.count())
    };
    for length in period + 3..5 * period {
        let cover = lattice::prove(Size::known(WIDTH, length), budget)?.stones;
        let repeats =
            |&start: &usize| (2..=3).all(|copies| is_best(&stretched(&cover, start, copies)));
        let Some(start) = (1..length - period).find(repeats) else { continue };
        let frame = |copies: usize| {
            let stones = stretched(&cover, start, copies);
            let (size, count) = (stones.size(), stones.count());
            let block = |copy: usize| Area {
                rows: 0..WIDTH,
                columns: start + copy * period..start + (copy + 1) * period,
            };
            let caption = match copies {
                1 => format!(
                    "A best answer for {size}, with {count} stones. The outlined block is {period} columns long, and fits against itself."
                ),
                _ => format!(
                    "Another copy of the block makes a best answer for {size}, with {count}. Every {period} more columns cost {} more stones.",
                    (count - cover.count()) / (copies - 1)
                ),
            };
            Frame::new(
                [Picture::new(Theme::Stones, stones)
                    .outlined(Outline::Solid, (0..copies).map(block))],
                caption,
            )
        };
        return Ok(Walk::plain(
            "A period, repeating along a board of three rows",
            (1..=3).map(frame).collect(),
        ));
    }
    Err(Undecided::OutOfReach("no best answer has a block that repeats"))
}
