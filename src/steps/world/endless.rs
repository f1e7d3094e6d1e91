//! Claims about sizes without end, decided by finitely many.
//!
//! On each remainder of the sides, a puzzle's proved [`Law`] is a polynomial, and so is a formula
//! that has a `Growth`. So is their difference. If its forward differences of every order have one
//! sign at some size, it keeps that sign for ever: Newton's formula builds all its later values from
//! them, with positive weights. The sizes up to there decide the claim.

use std::any::TypeId;
use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_rational::BigRational;

use super::boards::no_board;
use super::judge::Reach;
use super::{GridWorld, Puzzle, ledger};
use crate::Budget;
use crate::grid::Size;
use crate::steps::parameters::{Accepts, Condition, Formula, Growth, MOST_SIZES, Moving, sign};
use crate::steps::{Amount, Checked, Fault};

const UNDECIDABLE: &str = "finitely many sizes cannot decide this: without end, a formula may use + - *, small powers, floor, ceil, min and max, and may divide or take mod by constants, and it must settle into a pattern by 20,000 a side";

/// The sizes that can be reached from `first` by growing in a direction.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// The smallest.
    pub first: Size,
    /// Which sides grow.
    pub direction: Direction,
}

/// Which sides of a board grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// It gets more rows.
    Rows,
    /// It gets more columns.
    Columns,
    /// Both sides together.
    Diagonal,
    /// Each side by itself.
    Quadrant,
}

/// What is proved of a count on a whole cone.
pub struct Law<'a> {
    /// Once the growing side is this long, the count is a polynomial on each remainder of the sides.
    pub from: usize,
    /// What the remainders are of.
    pub period: usize,
    /// The highest degree of those polynomials.
    pub degree: usize,
    /// The count at any size in the cone.
    pub count: Box<dyn Fn(Size) -> Checked<usize> + 'a>,
}

pub(super) struct Endless {
    puzzle: TypeId,
    pub name: &'static str,
    /// Such as "every length".
    sizes: String,
    cones: Vec<Cone>,
    pub conditions: Vec<Condition>,
}

impl GridWorld {
    /// Makes "it" stand for a blank board of each size in some cones. `name` is for refusals, as in
    /// "chessboards without end", and `sizes` for reports, as in "every square from 4×4 up".
    pub fn start_endless<P: Puzzle>(
        &mut self,
        name: &'static str,
        sizes: String,
        cones: Vec<Cone>,
    ) -> Checked {
        ledger::record(self.clear())?;
        self.endless =
            Some(Endless { puzzle: TypeId::of::<P>(), name, sizes, cones, conditions: Vec::new() });
        Ok(())
    }

    /// The cones that "it" stands for, if it is endless and of this puzzle.
    pub fn cones<P: Puzzle>(&self) -> Option<&[Cone]> {
        let endless = self.endless.as_ref().filter(|endless| endless.puzzle == TypeId::of::<P>());
        endless.map(|endless| &endless.cones[..])
    }

    /// Claims that a count is the amount at every size. There is a law for each of the cones.
    pub fn for_every_size(
        &mut self,
        claimed: &Amount,
        noun: &'static str,
        laws: &[Law<'_>],
    ) -> Checked {
        ledger::record(self.decide(claimed, noun, laws))
    }

    fn decide(&mut self, claimed: &Amount, noun: &'static str, laws: &[Law<'_>]) -> Checked {
        let endless = self.endless.as_ref().filter(|endless| endless.cones.len() == laws.len());
        let Endless { cones, conditions, sizes, .. } =
            endless.ok_or(Fault::Broken("each cone needs one law".into()))?;
        let (formula, accepts) = claimed
            .as_comparison()
            .ok_or(Fault::refused("sizes without end take a number or a formula; for a list, `?` or `about`, write a range that ends"))?;
        let (mut counts, mut beyond) = (BTreeMap::new(), Beyond::Holds);
        for (&cone, law) in cones.iter().zip(laws) {
            let claim =
                ClaimOnCone { cone, law, formula, accepts, conditions, budget: self.budget() };
            beyond = beyond.max(claim.decide(&mut counts)?);
        }
        if counts.is_empty() {
            return Err(if beyond == Beyond::Holds {
                no_board()
            } else {
                Fault::refused(UNDECIDABLE)
            });
        }
        let tested = match conditions.iter().join(" and ") {
            none if none.is_empty() => sizes.clone(),
            conditions => format!("{sizes} where {conditions}"),
        };
        let reach = if beyond == Beyond::Holds { Reach::AllThatCanFail } else { Reach::Sample };
        let sizes = counts.keys().copied().collect_vec();
        let verdict =
            self.check_sizes(&sizes, reach, &|it| claimed.count(counts[&it.size()], noun));
        if verdict.is_ok() && beyond == Beyond::Holds {
            self.evidence.extent.add_endless(tested);
            return Ok(());
        }
        sizes.into_iter().for_each(|size| self.evidence.extent.add_set(size, 1));
        verdict.and(Err(Fault::refused(UNDECIDABLE)))
    }
}

impl Cone {
    /// The side that stays as it is, if one does.
    pub fn width(self) -> Option<usize> {
        match self.direction {
            Direction::Rows => Some(self.first.columns()),
            Direction::Columns => Some(self.first.rows()),
            Direction::Diagonal | Direction::Quadrant => None,
        }
    }

    /// The side of a size that grows.
    pub fn length(self, size: Size) -> usize {
        if self.direction == Direction::Rows { size.rows() } else { size.columns() }
    }

    /// The sizes that are fewer than `count` strides from `from`. In a quadrant they make a square.
    fn block(self, from: Size, stride: usize, count: usize) -> Option<Vec<Size>> {
        let across = if self.direction == Direction::Quadrant { count } else { 1 };
        let size = |(along, across): (usize, usize)| {
            let (down, right) = match self.direction {
                Direction::Rows | Direction::Quadrant => (along, across),
                Direction::Columns => (0, along),
                Direction::Diagonal => (along, along),
            };
            Size::new(from.rows() + stride * down, from.columns() + stride * right).ok()
        };
        iproduct!(0..count, 0..across).map(size).collect()
    }
}

/// What is known of the sizes beyond those that were collected.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Beyond {
    Holds,
    Fails,
    Unknown,
}

struct ClaimOnCone<'a> {
    cone: Cone,
    law: &'a Law<'a>,
    formula: &'a Formula,
    accepts: Accepts,
    conditions: &'a [Condition],
    budget: &'a Budget,
}

impl ClaimOnCone<'_> {
    /// Collects the counts up to where all signs have settled, and says how the rest turn out.
    fn decide(&self, counts: &mut BTreeMap<Size, usize>) -> Checked<Beyond> {
        let (growth, pivots) = self.growth().ok_or(Fault::refused(UNDECIDABLE))?;
        let mut corner = self.cone.first;
        while let Some(window) = self.cone.block(corner, 1, growth.period * (growth.degree + 1)) {
            let remainders = self.cone.block(corner, 1, growth.period).unwrap_or_default();
            let mut beyond = Beyond::Unknown;
            if self.cone.length(corner) >= self.law.from {
                beyond = remainders.iter().try_fold(Beyond::Holds, |worst, &from| match worst {
                    Beyond::Unknown => Ok(worst),
                    _ => self.beyond(from, growth, &pivots).map(|own| own.max(worst)),
                })?;
            }
            // Sizes can be peeled off a line one period at a time, but not off a quadrant.
            let is_last = beyond != Beyond::Unknown || self.cone.direction == Direction::Quadrant;
            for &size in if is_last { &window } else { &remainders } {
                let meets = self.conditions.iter().map(|condition| condition.holds(size));
                if meets.process_results(|mut meets| meets.all(|meets| meets))? {
                    counts.insert(size, self.count(size)?);
                }
            }
            if is_last {
                return Ok(beyond);
            }
            corner = window[growth.period];
        }
        Ok(Beyond::Unknown)
    }

    /// One growth that serves the law, the formula and the conditions, and the formulas' pivots.
    fn growth(&self) -> Option<(Growth, Vec<Formula>)> {
        let Cone { first, direction } = self.cone;
        let moving = Moving {
            from: first,
            rows: direction != Direction::Columns,
            columns: direction != Direction::Rows,
        };
        let mut growth =
            Growth { degree: self.law.degree, period: self.law.period, denominator: 1 };
        let mut pivots = Vec::new();
        let differences = self.conditions.iter().flat_map(|condition| &condition.differences);
        for formula in differences.chain([self.formula]) {
            growth =
                Growth { denominator: 1, ..formula.growth(moving, &mut pivots)? }.with(growth)?;
        }
        // A pivot within `mod` or `gcd` may be of higher degree than the whole formula.
        for pivot in &pivots {
            growth = pivot.growth(moving, &mut Vec::new())?.with(growth)?;
        }
        let is_too_wide = (growth.period * (growth.degree + 1)).pow(2) > MOST_SIZES;
        (direction != Direction::Quadrant || !is_too_wide).then_some((growth, pivots))
    }

    /// How the claim fares on all the sizes that are whole periods on from one.
    fn beyond(&self, from: Size, growth: Growth, pivots: &[Formula]) -> Checked<Beyond> {
        let samples = self.cone.block(from, growth.period, growth.degree + 1).unwrap_or_default();
        let settled = |value: &dyn Fn(Size) -> Checked<BigRational>, accepts: Accepts| {
            let values = samples.iter().map(|&size| value(size)).try_collect()?;
            Checked::Ok(for_ever(values, growth.degree + 1, accepts))
        };
        for pivot in pivots {
            if settled(&|size| pivot.value(size), |_| true)?.is_none() {
                return Ok(Beyond::Unknown);
            }
        }
        for condition in self.conditions {
            let differences = condition.differences.iter();
            let outcomes =
                differences.map(|own| settled(&|size| own.value(size), condition.accepts));
            match outcomes.collect::<Checked<Option<Vec<bool>>>>()? {
                None => return Ok(Beyond::Unknown),
                Some(outcomes) if !condition.is_met_by(&outcomes) => return Ok(Beyond::Holds),
                Some(_) => {}
            }
        }
        let excess = |size: Size| Ok(-self.formula.value(size)? + BigInt::from(self.count(size)?));
        Ok(match settled(&excess, self.accepts)? {
            Some(true) => Beyond::Holds,
            Some(false) => Beyond::Fails,
            None => Beyond::Unknown,
        })
    }

    fn count(&self, size: Size) -> Checked<usize> {
        self.budget.check()?;
        (self.law.count)(size)
    }
}

/// Whether `accepts` holds for the sign of all a polynomial's values from here on, or of none, if
/// its differences show that. `values` are its first `side`, or its first `side` by `side`.
fn for_ever(mut values: Vec<BigRational>, side: usize, accepts: Accepts) -> Option<bool> {
    for stride in [1, side].into_iter().filter(|&stride| stride < values.len()).collect_vec() {
        for (order, at) in iproduct!(1..side, (0..values.len()).rev()) {
            if at / stride % side >= order {
                values[at] = &values[at] - &values[at - stride];
            }
        }
    }
    let (start, mut signs) =
        (sign(&values[0]), values.iter().map(sign).filter(|sign| sign.is_ne()));
    let trend =
        signs.all_equal_value().or_else(|clash| clash.map_or(Ok(Ordering::Equal), Err)).ok()?;
    (accepts(start) == accepts(trend)).then(|| accepts(start))
}
