//! Carries a strip's costs backwards round a corner of the board.
//!
//! The frontier keeps one slot for each ring of points, so it turns without growing. On the way it
//! lies along the diagonal, where no two slots touch and all 3^depth states are possible. With
//! three rings, coming up the left side, the corner's points are taken in this order:
//!
//! ```text
//! 6 7 9        Ever shorter lines inwards reach the diagonal (1 2 3, 4 5, 6),
//! 4 5 8        and ever longer lines outwards leave it (7, 8 9).
//! 1 2 3
//! ```

use crate::lattice::rows::frontier::{self, Point, states};
use crate::lattice::rows::kernel::{
    Block, COVER_FROM_ACROSS, Charges, Choice, Costs, Ground, IMPOSSIBLE, Layout, STONE, step_back,
};

pub struct Corner {
    depth: usize,
    /// Each state of a straight frontier, as a number in base 3.
    ternary: Vec<u32>,
}

impl Corner {
    pub fn new(depth: usize) -> Self {
        let ternary = |state: usize| {
            frontier::points(state, depth).fold(0, |number, point| 3 * number + point as u32)
        };
        Self { depth, ternary: (0..states(depth)).map(ternary).collect() }
    }

    /// The costs before the corner's square of points, from those after it.
    pub fn before(&self, after: &Costs) -> Costs {
        let depth = self.depth;
        let mut later = vec![IMPOSSIBLE; 3usize.pow(depth as u32)];
        let mut earlier = later.clone();
        for (&state, &cost) in self.ternary.iter().zip(&after.extra) {
            later[state as usize] = cost;
        }
        let inwards =
            (1..=depth).rev().flat_map(|len| (0..len).map(|ring| (ring, ring.checked_sub(1))));
        let outwards = (1..depth).flat_map(|len| (0..len).rev().map(|ring| (ring, Some(ring + 1))));
        // The outer rings move most often, so they get the high places and the long runs.
        let place = |ring: usize| 3usize.pow((depth - 1 - ring) as u32);
        for (ring, neighbour) in inwards.chain(outwards).rev() {
            let slots =
                Slots { states: later.len(), own: place(ring), beside: neighbour.map(place) };
            let uncovered_above = if ring == depth - 1 { COVER_FROM_ACROSS } else { IMPOSSIBLE };
            let charges = Charges { ground: Ground::Open, stone: STONE, uncovered_above };
            vectorized!(_ => step_back(&later, &mut earlier, &slots, charges));
            std::mem::swap(&mut later, &mut earlier);
        }
        let straight: Vec<u8> = self.ternary.iter().map(|&state| later[state as usize]).collect();
        Costs::new(after.base, &straight)
    }
}

/// The place values, in base 3, of the slot that moves and of the neighbouring slot that it touches.
struct Slots {
    states: usize,
    own: usize,
    /// `None` at the edge of the board, which acts like a covered point.
    beside: Option<usize>,
}

impl Slots {
    fn offset(&self, own: Point, beside: Point) -> usize {
        own as usize * self.own + beside as usize * self.beside.unwrap_or(0)
    }
}

impl Layout for Slots {
    #[inline(always)]
    fn block(&self, above: Point, beside: Point) -> Block {
        let other = self.beside.unwrap_or(self.own);
        let (len, step) = (self.own.min(other), 3 * self.own.max(other));
        let is_possible = self.beside.is_some() || beside == Point::Covered;
        Block {
            runs: if is_possible { self.states / step } else { 0 },
            len,
            earlier_start: self.offset(above, beside),
            earlier_step: step,
            later_step: step,
        }
    }

    #[inline(always)]
    fn later_start(&self, _: Point, _: Point, choice: Choice) -> usize {
        self.offset(choice.point, choice.beside)
    }
}
