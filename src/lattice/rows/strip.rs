//! A strip of the board, solved backwards a row at a time for all states at once.
//!
//! A strip is the board's whole width, or else is *cut* from its neighbour along its lowest place.
//! There a stone costs 4, since one arm leaves the strip, and a point may stay uncovered for 1,
//! since a stone across the cut may reach it. In any real cover those rebates pay for those
//! charges, so the costs of the strips add up to a lower bound.

use super::frontier::{
    self, Masks, Numbering, Point, TOO_WIDE, place_value, starting_with, states,
};
use super::kernel::{
    Block, COVER_FROM_ACROSS, Charges, Choice, Costs, Ground, IMPOSSIBLE, Layout, STONE,
    STONE_AT_CUT, step_back,
};
use super::transpose::transpose;
use crate::budget::{Budget, Undecided};

/// How one row of a strip differs from a plain one. Masks have the lowest place in bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowRules {
    pub placed: usize,
    pub holes: usize,
    /// Whether this row has no point across the cut, so that a stone at the cut gets no rebate.
    pub is_walled: bool,
    /// The same of the row above, whose point at the cut can then get no cover from across.
    pub is_walled_above: bool,
}

pub struct Strip {
    pub width: usize,
    pub is_cut: bool,
    /// Numbers the state that filling a row leads to.
    ///
    /// A step back over a row reads the later table from the other end. A cut strip mirrors that
    /// table first. For a whole strip that would take longer than the step, so its rows simply run
    /// in alternate directions, as an ox ploughs, and this numbering does the mirroring.
    pub numbering: Numbering,
    /// Each state's mirror image, if the strip is cut.
    mirrors: Vec<u32>,
    /// Room for the costs after and before each point of a row.
    scratch: [Vec<u8>; 2],
}

impl Strip {
    pub fn whole(width: usize, budget: &Budget) -> Result<Self, Undecided> {
        Self::new(width, false, budget)
    }

    pub fn cut(width: usize, budget: &Budget) -> Result<Self, Undecided> {
        Self::new(width, true, budget)
    }

    fn new(width: usize, is_cut: bool, budget: &Budget) -> Result<Self, Undecided> {
        let count = if width < TOO_WIDE { states(width) } else { usize::MAX };
        budget.hold(count, if is_cut { 64 } else { 8 })?;
        let mirrored = Numbering::new((1..=width).rev());
        let (mirrors, numbering) = if is_cut {
            let mirror = |state: usize| mirrored.number(Masks::of(state, width)) as u32;
            ((0..count).map(mirror).collect(), Numbering::new(1..=width))
        } else {
            (Vec::new(), mirrored)
        };
        let room = (0..=width).map(|new| states(new) * states(width - new)).fold(0, usize::max);
        Ok(Self { width, is_cut, numbering, mirrors, scratch: [vec![0; room], vec![0; room]] })
    }

    /// The state above the first row: no stone, and nothing to cover.
    pub fn start(&self) -> u32 {
        self.numbering.number(Masks::default()) as u32
    }

    /// The point at the cut: the first of the mirror image.
    pub fn at_cut(&self, state: u32) -> Point {
        frontier::first_point(self.mirrors[state as usize] as usize, self.width)
    }

    /// Whether the state leaves no point uncovered.
    pub fn is_finished(&self, state: u32) -> bool {
        Masks::of(state as usize, self.width).uncovered == 0
    }

    /// The costs with no rows left: nothing may be uncovered, except at an open cut.
    pub fn end(&self, is_walled: bool) -> Costs {
        let mut extra = vec![IMPOSSIBLE; states(self.width)];
        for stones in 0..=self.numbering.all() {
            extra[self.numbering.number(Masks { stones, uncovered: 0 })] = 0;
            if self.is_cut && !is_walled && stones & 0b11 == 0 {
                extra[self.numbering.number(Masks { stones, uncovered: 1 })] = COVER_FROM_ACROSS;
            }
        }
        Costs { base: 0, extra }
    }

    /// The costs before a row, from those `after` it.
    pub fn row_before(
        &mut self,
        after: &Costs,
        rules: RowRules,
        budget: &Budget,
    ) -> Result<Costs, Undecided> {
        let (width, is_cut) = (self.width, self.is_cut);
        let [later, earlier] = &mut self.scratch;
        if is_cut {
            let mirrored = self.mirrors.iter().map(|&mirror| after.extra[mirror as usize]);
            later.iter_mut().zip(mirrored).for_each(|(slot, cost)| *slot = cost);
        } else {
            later[..after.extra.len()].copy_from_slice(&after.extra);
        }
        for new in (0..width).rev() {
            budget.check()?;
            let split = Split { new, old: width - new, new_is_inner: new >= width / 2 };
            if new + 1 == width / 2 {
                let (rows, columns) = (states(split.old - 1), states(new + 1));
                vectorized!(simd => transpose(simd, later, earlier, rows, columns));
                std::mem::swap(later, earlier);
            }
            let charges = rules.charges(split.old - 1, is_cut);
            vectorized!(_ => step_back(later, earlier, &split, charges));
            std::mem::swap(later, earlier);
        }
        Ok(Costs::new(after.base, &later[..states(width)]))
    }
}

impl RowRules {
    fn charges(self, bit: usize, is_cut: bool) -> Charges {
        let at_cut = is_cut && bit == 0;
        Charges {
            ground: match (self.placed >> bit & 1, self.holes >> bit & 1) {
                (1, _) => Ground::Placed,
                (_, 1) => Ground::Hole,
                _ => Ground::Open,
            },
            stone: if at_cut && !self.is_walled { STONE_AT_CUT } else { STONE },
            uncovered_above: if at_cut && !self.is_walled_above {
                COVER_FROM_ACROSS
            } else {
                IMPOSSIBLE
            },
        }
    }
}

/// The frontier partway along a row: `new` points of this row, and `old` points of the row above.
///
/// ```text
///                  above  o  o  o       Each part is numbered from where they meet, so that `above`
///  n  n  n  beside   ↑                  and `beside` are leading digits. The table is a matrix of
///                 next point            new part by old part, and a block is a rectangle in it.
/// ```
///
/// The next point takes `above` off the old part, and becomes the new part's leading digit.
struct Split {
    new: usize,
    old: usize,
    /// Whether the new part runs along memory. The longer part does, so that runs are long, and the
    /// matrix is transposed once, halfway along the row.
    new_is_inner: bool,
}

impl Split {
    /// Where a pair of parts lies, in a matrix for parts with `new` and `old` points.
    fn index(&self, [new, old]: [usize; 2], new_part: usize, old_part: usize) -> usize {
        if self.new_is_inner {
            old_part * states(new) + new_part
        } else {
            new_part * states(old) + old_part
        }
    }
}

impl Layout for Split {
    #[inline(always)]
    fn block(&self, above: Point, beside: Point) -> Block {
        let (news, olds) = (starting_with(beside, self.new), starting_with(above, self.old));
        let earlier_start = self.index([self.new, self.old], news.start, olds.start);
        let (runs, len, earlier_step, later_step) = match self.new_is_inner {
            true => (olds.len(), news.len(), states(self.new), states(self.new + 1)),
            false => (news.len(), olds.len(), states(self.old), states(self.old - 1)),
        };
        Block { runs, len, earlier_start, earlier_step, later_step }
    }

    #[inline(always)]
    fn later_start(&self, above: Point, beside: Point, choice: Choice) -> usize {
        let newly_covered = beside as usize - choice.beside as usize;
        let new_part = starting_with(beside, self.new).start
            - newly_covered * place_value(self.new)
            + choice.point as usize * place_value(self.new + 1);
        let old_part =
            starting_with(above, self.old).start - above as usize * place_value(self.old);
        self.index([self.new + 1, self.old - 1], new_part, old_part)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;

    /// The cost before a row, by trying every set of stones in it.
    fn by_trying(strip: &Strip, after: &Costs, rules: RowRules, state: usize) -> Option<i32> {
        let (above, all) = (Masks::of(state, strip.width), strip.numbering.all());
        let excused = usize::from(strip.is_cut && !rules.is_walled_above);
        let rebated = usize::from(strip.is_cut && !rules.is_walled);
        let cost = |stones: usize| {
            let left_bare = above.uncovered & !stones;
            let uncovered =
                all & !(above.stones | stones | stones << 1 | stones >> 1 | rules.holes);
            let rest = after.extra[strip.numbering.number(Masks { stones, uncovered })];
            let price = 5 * stones.count_ones() as usize - (stones & rebated) + left_bare;
            let is_allowed = stones & rules.holes == 0 && !stones & rules.placed == 0;
            (is_allowed && left_bare & !excused == 0 && rest != IMPOSSIBLE)
                .then(|| after.base + i32::from(rest) + price as i32)
        };
        (0..=all).filter_map(cost).min()
    }

    #[rstest]
    fn a_step_back_matches_trying_every_row(
        #[values(1, 2, 5, 9)] width: usize,
        #[values(false, true)] is_cut: bool,
    ) {
        let (budget, mut rng) = (Budget::default(), fastrand::Rng::with_seed(width as u64));
        let mut strip = Strip::new(width, is_cut, &budget).unwrap();
        let mut after = strip.end(false);
        for _ in 0..6 {
            let mut sparse = || rng.usize(..1 << width) & rng.usize(..1 << width);
            let (placed, holes) = (sparse(), sparse());
            let rules = RowRules {
                placed,
                holes: holes & !placed,
                is_walled: rng.bool(),
                is_walled_above: rng.bool(),
            };
            let before = strip.row_before(&after, rules, &budget).unwrap();
            for (state, &extra) in before.extra.iter().enumerate() {
                let cost = (extra != IMPOSSIBLE).then(|| before.base + i32::from(extra));
                assert_eq!(cost, by_trying(&strip, &after, rules, state), "{rules:?}, {state}");
            }
            after = before;
        }
    }
}
