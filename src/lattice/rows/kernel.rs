//! One step of the dynamic program: a table of costs, carried back over a single point.
//!
//! The new point replaces the one `above` it in the frontier, and touches the one `beside` it:
//!
//! ```text
//!             above  ·  ·        It gets a stone or it does not. So the cost before it is the
//!  ·  beside  NEW                lesser of two costs after it, each with a charge.
//! ```
//!
//! No other point matters. The states therefore fall into nine blocks, one for each `above` and
//! `beside`, and a whole block is done with vector instructions.

use super::frontier::Point;

/// Costs are in fifths of a stone, so that one unit is one arm.
pub const STONE: u8 = 5;
/// Where a strip is cut from its neighbour, one arm of a stone leaves it.
pub const STONE_AT_CUT: u8 = 4;
/// There a point may also stay uncovered, at the price of the arm that reaches it from across.
pub const COVER_FROM_ACROSS: u8 = 1;
/// Sums saturate here, and no possible state comes near: see [`Costs`].
pub const IMPOSSIBLE: u8 = u8::MAX;

/// The least cost still to come from each state: `base`, plus a byte of its own.
///
/// A byte is enough. From any state that can be finished at all, fill the next row with stones and
/// go on as the cheapest state would. That covers all that the two states differ in, so between
/// rows no state costs over 5 × width more than the cheapest. Partway along a row, the rest of it
/// adds at most as much again. Strips are under 25 wide, and 2 × 5 × 24 = 240 stays below
/// [`IMPOSSIBLE`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs {
    pub base: i32,
    pub extra: Vec<u8>,
}

impl Costs {
    /// Moves all that the states have in common into the base.
    pub fn new(base: i32, costs: &[u8]) -> Self {
        let least = costs.iter().copied().fold(IMPOSSIBLE, u8::min);
        let extra = costs.iter().map(|&cost| if cost == IMPOSSIBLE { cost } else { cost - least });
        Self { base: base + i32::from(least), extra: extra.collect() }
    }

    /// Lowers each cost to its entry in `other` less `allowance`, as Bellman–Ford relaxes an edge.
    /// Says whether any changed.
    pub fn relax(&mut self, other: &Self, allowance: i32) -> bool {
        let base = self.base.min(other.base - allowance);
        let above_base = |own: i32| u8::try_from(own - base).unwrap_or(IMPOSSIBLE);
        let (old_rise, new_rise) = (above_base(self.base), above_base(other.base - allowance));
        let mut changed = false;
        for (cost, offer) in self.extra.iter_mut().zip(&other.extra) {
            let (old, new) = (cost.saturating_add(old_rise), offer.saturating_add(new_rise));
            changed |= new < old;
            *cost = old.min(new);
        }
        self.base = base;
        changed
    }
}

/// What the board says of the new point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Open,
    /// A stone is already there.
    Placed,
    Hole,
}

/// What the choices at one point cost.
#[derive(Clone, Copy)]
pub struct Charges {
    pub ground: Ground,
    pub stone: u8,
    /// For leaving the point above uncovered, which only a stone here could still cover.
    pub uncovered_above: u8,
}

/// One thing to do at the new point, and what becomes of it and of the point beside it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub point: Point,
    pub beside: Point,
    charge: u8,
}

impl Charges {
    /// No stone, and a stone.
    fn choices(self, above: Point, beside: Point) -> [Choice; 2] {
        // A hole needs no cover, so it counts as having one.
        let is_covered = self.ground == Ground::Hole || [above, beside].contains(&Point::Stone);
        let without = Choice {
            point: if is_covered { Point::Covered } else { Point::Uncovered },
            beside,
            charge: match (self.ground, above) {
                (Ground::Placed, _) => IMPOSSIBLE,
                (_, Point::Uncovered) => self.uncovered_above,
                _ => 0,
            },
        };
        let with = Choice {
            point: Point::Stone,
            beside: if beside == Point::Uncovered { Point::Covered } else { beside },
            charge: if self.ground == Ground::Hole { IMPOSSIBLE } else { self.stone },
        };
        [without, with]
    }
}

/// Where one block's states lie: `runs` runs of `len` bytes, at even steps through each table.
pub struct Block {
    pub runs: usize,
    pub len: usize,
    pub earlier_start: usize,
    pub earlier_step: usize,
    pub later_step: usize,
}

/// How the tables before and after a point are laid out in memory.
pub trait Layout {
    /// The states before the point that have this `above` and `beside`.
    fn block(&self, above: Point, beside: Point) -> Block;
    /// Where the first of those states leads, in the later table, after a choice.
    fn later_start(&self, above: Point, beside: Point, choice: Choice) -> usize;
}

/// Fills `earlier` with the costs before a point, from the `later` costs after it.
#[inline(always)]
pub fn step_back(later: &[u8], earlier: &mut [u8], layout: &impl Layout, charges: Charges) {
    for (above, beside) in itertools::iproduct!(Point::ALL, Point::ALL) {
        let block = layout.block(above, beside);
        let choices = charges.choices(above, beside);
        let options =
            choices.map(|choice| (layout.later_start(above, beside, choice), choice.charge));
        match block.len {
            32.. => fill::<32>(later, earlier, &block, options),
            8.. => fill::<8>(later, earlier, &block, options),
            _ => fill::<1>(later, earlier, &block, options),
        }
    }
}

/// Sets each cost of a block to the lesser of two, `LANES` at a time. Each of the two is read from
/// its own start in the later table, and raised by its own charge.
#[inline(always)]
fn fill<const LANES: usize>(
    later: &[u8],
    earlier: &mut [u8],
    block: &Block,
    [(a_start, a_charge), (b_start, b_charge)]: [(usize, u8); 2],
) {
    for run in 0..block.runs {
        let costs = &mut earlier[block.earlier_start + run * block.earlier_step..][..block.len];
        let a = &later[a_start + run * block.later_step..][..block.len];
        let b = &later[b_start + run * block.later_step..][..block.len];
        for vector in 0..block.len.div_ceil(LANES) {
            // The last vector overlaps the one before, which is cheaper than a tail of single bytes.
            let at = (vector * LANES).min(block.len - LANES);
            let (a, b) = (&a[at..at + LANES], &b[at..at + LANES]);
            let mut least = [0; LANES];
            for lane in 0..LANES {
                least[lane] =
                    a[lane].saturating_add(a_charge).min(b[lane].saturating_add(b_charge));
            }
            costs[at..at + LANES].copy_from_slice(&least);
        }
    }
}
