//! A strip of the board, solved backwards a row at a time for all states at once.
//!
//! Costs are in fifths of a stone. A strip may be *cut* from its neighbour along its lowest place.
//! There a stone costs 4, since one arm leaves the strip, and a point may stay uncovered for 1,
//! since a stone across the cut may reach it. In any real cover those rebates pay for those
//! charges, so the costs of the strips add up to a lower bound.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::frontier::{self, Numbering, Point, TOO_WIDE, place_value, starting_with, states};
use crate::budget::{Budget, Undecided};

pub(super) const STONE: u8 = 5;
pub(super) const STONE_AT_CUT: u8 = 4;
pub(super) const EXCUSE: u8 = 1;
/// Sums saturate here. A row of stones covers anything, so a possible state stays far below.
pub(super) const IMPOSSIBLE: u8 = u8::MAX;

/// The least cost still to come from each state: `base`, plus a byte of its own.
#[derive(Clone)]
pub(super) struct Costs {
    pub base: i32,
    pub extra: Vec<u8>,
}

impl Costs {
    /// Moves all that the states have in common into the base.
    pub fn new(base: i32, mut extra: Vec<u8>) -> Self {
        let least = extra.iter().copied().fold(IMPOSSIBLE, u8::min);
        extra.iter_mut().for_each(|cost| *cost -= least);
        Self { base: base + i32::from(least), extra }
    }
}

pub(super) struct Strip {
    pub width: usize,
    pub is_cut: bool,
    pub numbering: Numbering,
    /// Each state's mirror image. A strip without a cut has symmetric costs and needs none.
    mirrors: Vec<u32>,
    /// Room for the costs after and before each point of a row.
    scratch: [Vec<u8>; 2],
}

impl Strip {
    pub fn new(width: usize, is_cut: bool, budget: &Budget) -> Result<Self, Undecided> {
        let count = if width < TOO_WIDE { states(width) } else { usize::MAX };
        budget.hold(count, if is_cut { 64 } else { 8 })?;
        let mirror = |state: usize| {
            let places = frontier::points(state, width).zip(1..);
            places.map(|(point, place)| point as usize * place_value(place)).sum::<usize>() as u32
        };
        let mirrors = if is_cut { (0..count).map(mirror).collect() } else { Vec::new() };
        let room = (0..=width).map(|new| states(new) * states(width - new)).fold(0, usize::max);
        let scratch = [vec![0; room], vec![0; room]];
        Ok(Self { width, is_cut, numbering: Numbering::new(width), mirrors, scratch })
    }

    /// The point at the cut: the first of the mirror image.
    pub fn at_cut(&self, state: u32) -> Point {
        frontier::first_point(self.mirrors[state as usize] as usize, self.width)
    }

    /// The costs with no rows left: nothing may be uncovered, except at the cut.
    pub fn end(&self) -> Costs {
        let mut extra = vec![IMPOSSIBLE; states(self.width)];
        for stones in 0..=self.numbering.all() {
            extra[self.numbering.number(stones, 0)] = 0;
            if self.is_cut && stones & 0b11 == 0 {
                extra[self.numbering.number(stones, 1)] = EXCUSE;
            }
        }
        Costs { base: 0, extra }
    }

    /// The costs one row earlier. `may_excuse` applies to the earlier row's point at the cut.
    ///
    /// Partway along, a state is the new points so far and the old points still ahead, each
    /// numbered from where they meet. One point is then nine block operations on a matrix.
    pub fn row_before(
        &mut self,
        after: &Costs,
        may_excuse: bool,
        budget: &Budget,
    ) -> Result<Costs, Undecided> {
        let width = self.width;
        let [later, earlier] = &mut self.scratch;
        if self.is_cut {
            let mirrored = self.mirrors.iter().map(|&mirror| after.extra[mirror as usize]);
            later.iter_mut().zip(mirrored).for_each(|(slot, cost)| *slot = cost);
        } else {
            later[..after.extra.len()].copy_from_slice(&after.extra);
        }
        for new in (0..width).rev() {
            budget.check()?;
            let old = width - new;
            // The longer side of the matrix lies along memory, so it is turned once, halfway.
            if new + 1 == width / 2 {
                let (rows, columns) = (states(old - 1), states(new + 1));
                vectorized!(simd => transpose(simd, later, earlier, rows, columns));
                std::mem::swap(later, earlier);
            }
            let at_cut = self.is_cut && old == 1;
            let stone = if at_cut { STONE_AT_CUT } else { STONE };
            let neglect = if at_cut && may_excuse { EXCUSE } else { IMPOSSIBLE };
            let (new_is_inner, charges) = (new >= width / 2, (stone, neglect));
            vectorized!(_ => point_before(later, earlier, (new, old), new_is_inner, charges));
            std::mem::swap(later, earlier);
        }
        Ok(Costs::new(after.base, later[..states(width)].to_vec()))
    }
}

/// Steps back over one point, with `new` points before it and `old` points from it onwards.
#[inline(always)]
fn point_before(
    later: &[u8],
    earlier: &mut [u8],
    (new, old): (usize, usize),
    new_is_inner: bool,
    (stone, neglect): (u8, u8),
) {
    let strides = |new: usize, old: usize| {
        if new_is_inner { (1, states(new)) } else { (states(old), 1) }
    };
    let (to, from) = (strides(new, old), strides(new + 1, old - 1));
    for (above, beside) in itertools::iproduct!(Point::ALL, Point::ALL) {
        let (news, olds): (Range<usize>, _) =
            (starting_with(beside, new), starting_with(above, old));
        let rest = olds.start - above as usize * place_value(old);
        let [without, with] = Point::outcomes(above, beside).map(|(point, neighbour)| {
            let kept = news.start - (beside as usize - neighbour as usize) * place_value(new);
            (kept + point as usize * place_value(new + 1)) * from.0 + rest * from.1
        });
        let target = news.start * to.0 + olds.start * to.1;
        let skip = if above == Point::Uncovered { neglect } else { 0 };
        let (lines, len) =
            if new_is_inner { (olds.len(), news.len()) } else { (news.len(), olds.len()) };
        let (to_step, from_step) = if new_is_inner { (to.1, from.1) } else { (to.0, from.0) };
        for line in 0..lines {
            let (to, from) = (line * to_step, line * from_step);
            let choices = [(&later[without + from..], skip), (&later[with + from..], stone)];
            cheaper(&mut earlier[target + to..][..len], choices);
        }
    }
}

/// Sets each cost to the cheaper of two choices, each a list of costs and a charge.
#[inline(always)]
pub(super) fn cheaper(costs: &mut [u8], choices: [(&[u8], u8); 2]) {
    const VECTOR: usize = 32;
    let [(a, a_charge), (b, b_charge)] = choices;
    let pick = |a: u8, b: u8| a.saturating_add(a_charge).min(b.saturating_add(b_charge));
    let Some(last) = costs.len().checked_sub(VECTOR) else {
        return itertools::izip!(costs, a, b).for_each(|(cost, &a, &b)| *cost = pick(a, b));
    };
    // The last vector overlaps the one before, which is cheaper than a tail of single bytes.
    for vector in 0..costs.len().div_ceil(VECTOR) {
        let at = last.min(vector * VECTOR);
        let (a, b) = (&a[at..at + VECTOR], &b[at..at + VECTOR]);
        let mut picked = [0; VECTOR];
        for lane in 0..VECTOR {
            picked[lane] = pick(a[lane], b[lane]);
        }
        costs[at..at + VECTOR].copy_from_slice(&picked);
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, from: &[u8], to: &mut [u8], rows: usize, columns: usize) {
    const TILE: usize = 16;
    if rows.min(columns) < TILE {
        let cells = itertools::iproduct!(0..rows, 0..columns);
        return cells
            .for_each(|(row, column)| to[column * rows + row] = from[row * columns + column]);
    }
    let starts =
        |len: usize| (0..len.div_ceil(TILE)).map(move |tile| (tile * TILE).min(len - TILE));
    for top in starts(rows) {
        for left in starts(columns) {
            let mut tile = [u8x16::splat(simd, 0); TILE];
            for (row, line) in tile.iter_mut().enumerate() {
                *line = u8x16::from_slice(simd, &from[(top + row) * columns + left..][..TILE]);
            }
            // Each perfect shuffle moves one bit of the row's index into the column's.
            for _ in 0..TILE.ilog2() {
                let before = tile;
                for row in 0..TILE / 2 {
                    (tile[2 * row], tile[2 * row + 1]) =
                        before[row].interleave(before[row + TILE / 2]);
                }
            }
            for (column, line) in tile.iter().enumerate() {
                line.store_slice(&mut to[(left + column) * rows + top..][..TILE]);
            }
        }
    }
}
