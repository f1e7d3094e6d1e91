//! Claims about lattices without end, decided by finitely many sizes.
//!
//! On each remainder of the sides, the proved minimum is a polynomial, and so is a formula that has
//! a [`Shape`]. So is their difference. If its forward differences of every order have one sign at
//! some size, it keeps that sign for ever: Newton's formula builds all its later values from them,
//! with positive weights. The sizes up to there decide the claim.

use std::cmp::Ordering;
use std::sync::Arc;

use cucumber::given;
use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_rational::BigRational;

use super::judge::Range;
use super::memo::Question;
use super::parameters::{Accepts, Condition, Formula, Moving, Shape, sign};
use super::scene::{Setting, Subject};
use super::sizes::{MOST_SIZES, side};
use super::world::Puzzle;
use super::{Amount, Checked, Dimensions, Fault, GridWorld, Number};
use crate::grid::Size;
use crate::lattice::{self, EveryLength, FROM_SIDE, PERIOD};

const UNDECIDABLE: &str = "finitely many sizes cannot decide this: without end, a formula may use + - *, small powers, floor, ceil, min and max, and may divide or take mod by constants, and it must settle into a pattern by 20,000 a side";

#[derive(Clone)]
pub struct Endless {
    cones: Vec<Cone>,
    pub conditions: Vec<Condition>,
}

/// The sizes that can be reached from `first` by growing in a direction.
#[derive(Clone, Copy)]
struct Cone {
    first: Size,
    direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Rows,
    Columns,
    /// Both sides together.
    Diagonal,
    /// Each side by itself.
    Quadrant,
}

#[given(expr = "every lattice with {number} row(s)")]
fn every_length(world: &mut GridWorld, rows: Number) -> Checked {
    every_length_from(world, rows, Number(Formula::whole(1)))
}

#[given(expr = "every lattice with {number} row(s), from {number} column(s) up")]
fn every_length_from(world: &mut GridWorld, rows: Number, columns: Number) -> Checked {
    let first = Size::new(rows.constant()?, columns.constant()?).map_err(Fault::refused)?;
    start(world, vec![Cone { first, direction: Direction::Columns }])
}

#[given(expr = "every square lattice from {size} up")]
fn every_square(world: &mut GridWorld, first: Dimensions) -> Checked {
    side(first)?;
    start(world, vec![Cone { first: *first, direction: Direction::Diagonal }])
}

/// The theorem takes the boards from 23 a side, and each narrower width is taken by itself.
#[given(expr = "every lattice from {size} up")]
fn every_rectangle(world: &mut GridWorld, first: Dimensions) -> Checked {
    let cone = |rows: usize, columns: usize, direction| Cone {
        first: Size::known(rows, columns),
        direction,
    };
    let (rows, columns) = (first.rows().max(FROM_SIDE), first.columns().max(FROM_SIDE));
    let flat = (first.rows()..rows).map(|few| cone(few, first.columns(), Direction::Columns));
    let narrow = (first.columns()..columns).map(|few| cone(rows, few, Direction::Rows));
    start(world, flat.chain(narrow).chain([cone(rows, columns, Direction::Quadrant)]).collect())
}

fn start(world: &mut GridWorld, cones: Vec<Cone>) -> Checked {
    world.puzzle = Puzzle::Endless(Endless { cones, conditions: Vec::new() });
    Ok(())
}

/// A size with its proved minimum.
struct Solved {
    size: Size,
    stones: usize,
}

impl Subject for Solved {
    fn size(&self) -> Size {
        self.size
    }
}

impl Endless {
    /// Checks that every one of the lattices needs the amount.
    pub fn needs(&self, claimed: Amount, world: &mut GridWorld) -> Checked {
        let (formula, accepts) = claimed
            .as_comparison()
            .ok_or(Fault::refused("without end, an amount is no list, and not `about`"))?;
        let (mut solved, mut beyond) = (Vec::new(), Beyond::Holds);
        for (cone, lengths) in self.cones.iter().zip(self.periods(&world.setting)?) {
            let study = Study {
                cone: *cone,
                lengths,
                formula,
                accepts,
                conditions: &self.conditions,
                setting: &world.setting,
            };
            beyond = beyond.max(study.decide(&mut solved)?);
        }
        solved.sort_by_key(|solved| solved.size);
        solved.dedup_by_key(|solved| solved.size);
        if solved.is_empty() && beyond == Beyond::Holds {
            return Err(Fault::refused("this describes no board, so nothing would be checked"));
        }
        let range = if beyond == Beyond::Holds { Range::Endless } else { Range::EndlessSample };
        world.judge(&solved, range, &move |it| claimed.count(it.stones, "stone"))?;
        if beyond == Beyond::Holds { Ok(()) } else { Err(Fault::refused(UNDECIDABLE)) }
    }

    /// The minima of each cone that has a fixed width. The widths are proved side by side.
    fn periods(&self, setting: &Setting) -> Checked<Vec<Option<Arc<EveryLength>>>> {
        let prove = |width: usize| {
            let solve = || lattice::every_length(width, &setting.budget.fork());
            setting.memo.recall(Question::EveryLength { width }, Size::known(1, width), solve)
        };
        std::thread::scope(|scope| {
            let proofs = self
                .cones
                .iter()
                .map(|cone| cone.width().map(|width| scope.spawn(move || prove(width))))
                .collect_vec();
            let joined = |proof: std::thread::ScopedJoinHandle<'_, _>| match proof.join() {
                Ok(lengths) => Result::map_err(lengths, Fault::from),
                Err(_) => Err(Fault::Broken("the search for a period panicked".into())),
            };
            proofs.into_iter().map(|proof| proof.map(joined).transpose()).collect()
        })
    }
}

impl Cone {
    fn width(self) -> Option<usize> {
        match self.direction {
            Direction::Rows => Some(self.first.columns()),
            Direction::Columns => Some(self.first.rows()),
            Direction::Diagonal | Direction::Quadrant => None,
        }
    }

    /// The side that grows.
    fn length(self, size: Size) -> usize {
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

/// One claim on one cone.
struct Study<'a> {
    cone: Cone,
    lengths: Option<Arc<EveryLength>>,
    formula: &'a Formula,
    accepts: Accepts,
    conditions: &'a [Condition],
    setting: &'a Setting,
}

impl Study<'_> {
    /// Collects the sizes up to where all signs have settled, and says how the rest turn out.
    fn decide(&self, solved: &mut Vec<Solved>) -> Checked<Beyond> {
        let Cone { first, direction } = self.cone;
        let moving = Moving {
            from: first,
            rows: direction != Direction::Columns,
            columns: direction != Direction::Rows,
        };
        let (periodic_from, mut shape) = match &self.lengths {
            Some(lengths) => (
                lengths.periodic_from(),
                Shape { degree: 1, period: lengths.period(), denominator: 1 },
            ),
            None => (FROM_SIDE, Shape { degree: 2, period: PERIOD, denominator: 1 }),
        };
        let mut pivots = Vec::new();
        for formula in
            self.conditions.iter().map(|condition| &condition.difference).chain([self.formula])
        {
            let own = formula.shape(moving, &mut pivots).map(|own| Shape { denominator: 1, ..own });
            shape = own.and_then(|own| own.with(shape)).ok_or(Fault::refused(UNDECIDABLE))?;
        }
        // A pivot within `mod` or `gcd` may be of higher degree than the whole formula.
        for own in pivots.iter().map(|pivot| pivot.shape(moving, &mut Vec::new())) {
            shape = own.and_then(|own| own.with(shape)).ok_or(Fault::refused(UNDECIDABLE))?;
        }
        if direction == Direction::Quadrant
            && (shape.period * (shape.degree + 1)).pow(2) > MOST_SIZES
        {
            return Err(Fault::refused(UNDECIDABLE));
        }
        let mut corner = first;
        while let Some(window) = self.cone.block(corner, 1, shape.period * (shape.degree + 1)) {
            let remainders = self.cone.block(corner, 1, shape.period).unwrap_or_default();
            let mut beyond = Beyond::Unknown;
            if self.cone.length(corner) >= periodic_from {
                beyond = remainders.iter().try_fold(Beyond::Holds, |worst, &from| match worst {
                    Beyond::Unknown => Ok(worst),
                    _ => self.beyond(from, shape, &pivots).map(|own| own.max(worst)),
                })?;
            }
            // Sizes can be peeled off a line one period at a time, but not off a quadrant.
            let is_last = beyond != Beyond::Unknown || direction == Direction::Quadrant;
            for &size in if is_last { &window } else { &remainders } {
                if self
                    .conditions
                    .iter()
                    .map(|condition| condition.holds(size))
                    .process_results(|mut holds| holds.all(|holds| holds))?
                {
                    solved.push(Solved { size, stones: self.minimum(size)? });
                }
            }
            if is_last {
                return Ok(beyond);
            }
            corner = window[shape.period];
        }
        Ok(Beyond::Unknown)
    }

    /// How the claim fares on all the sizes that are whole periods on from one.
    fn beyond(&self, from: Size, shape: Shape, pivots: &[Formula]) -> Checked<Beyond> {
        let samples = self.cone.block(from, shape.period, shape.degree + 1).unwrap_or_default();
        let settled = |value: &dyn Fn(Size) -> Checked<BigRational>, accepts: Accepts| {
            let values = samples.iter().map(|&size| value(size)).try_collect()?;
            Checked::Ok(for_ever(values, shape.degree + 1, accepts))
        };
        for pivot in pivots {
            if settled(&|size| pivot.value(size), |_| true)?.is_none() {
                return Ok(Beyond::Unknown);
            }
        }
        for Condition { difference, accepts } in self.conditions {
            match settled(&|size| difference.value(size), *accepts)? {
                None => return Ok(Beyond::Unknown),
                Some(false) => return Ok(Beyond::Holds),
                Some(true) => {}
            }
        }
        let excess =
            |size: Size| Ok(-self.formula.value(size)? + BigInt::from(self.minimum(size)?));
        Ok(match settled(&excess, self.accepts)? {
            Some(true) => Beyond::Holds,
            Some(false) => Beyond::Fails,
            None => Beyond::Unknown,
        })
    }

    fn minimum(&self, size: Size) -> Checked<usize> {
        let (budget, lengths) = (&self.setting.budget, self.lengths.as_ref());
        budget.check()?;
        if let Some(stones) =
            lengths.and_then(|lengths| lengths.fewest_stones(self.cone.length(size)))
        {
            return Ok(stones);
        }
        if size.upright().columns() >= FROM_SIDE {
            return Ok(lattice::theorem(budget)?.fewest_stones(size));
        }
        Ok(super::lattice::proved_minimum(size, self.setting)?.stones.count())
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
