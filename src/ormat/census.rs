//! Sorts all the templates of one side by the overlays they need.
//!
//! Reordering rows or columns changes nothing. So only templates whose rows fall in size and whose
//! columns are in order are looked at, each weighted by how many it stands for.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use rayon::prelude::*;

use super::{Template, solve};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, Size};

/// The largest side that a census reaches.
pub const MAX_CENSUS_SIDE: usize = 6;
const SETS: usize = 1 << MAX_CENSUS_SIDE;
const MOST_SQUARES: usize = MAX_CENSUS_SIDE * MAX_CENSUS_SIDE;

/// Templates by overlays needed (0 if none will do), then by coloured squares.
type Tally = [[u64; MOST_SQUARES + 1]; MOST_SQUARES + 1];

/// All the templates of one side, counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census(Box<Tally>);

impl Census {
    /// How many templates can be covered.
    pub fn ormats(&self) -> u64 {
        self.by_minimum().values().sum()
    }

    /// How many cannot, the empty one included.
    pub fn uncoverable(&self) -> u64 {
        self.0[0].iter().sum()
    }

    /// How many ormats need each number of overlays.
    pub fn by_minimum(&self) -> BTreeMap<usize, u64> {
        let totals = self.0.iter().map(|by_dots| by_dots.iter().sum()).enumerate();
        totals.skip(1).filter(|total| total.1 > 0).collect()
    }

    /// How many ormats have each number of coloured squares.
    pub fn by_dots(&self) -> BTreeMap<usize, u64> {
        let total = |dots: usize| (dots, self.0[1..].iter().map(|by_dots| by_dots[dots]).sum());
        (0..=MOST_SQUARES).map(total).filter(|total| total.1 > 0).collect()
    }
}

/// Takes the census of a side from 1 to [`MAX_CENSUS_SIDE`], by finding each template's tightest
/// [`Bound`](super::Bound).
///
/// ```
/// let census = gridproof::ormat::census(4, &Default::default())?;
/// assert_eq!((census.ormats(), census.by_minimum()[&6]), (7443, 480));
/// # Ok::<(), gridproof::Undecided>(())
/// ```
pub fn census(side: usize, budget: &Budget) -> Result<Census, Undecided> {
    take(side, budget, |rows| Ok(vectorized!(_ => tightest_bound(rows))))
}

/// The template that has this [number](Board::numbered), if it is an ormat. The test is the census's,
/// which is far quicker than [`solve`] and gives no evidence. Panics past [`MAX_CENSUS_SIDE`].
pub fn numbered_ormat(side: usize, number: u64) -> Option<Template> {
    let rows: [u8; MAX_CENSUS_SIDE] =
        std::array::from_fn(|row| (number >> (row * side) & ((1 << side) - 1)) as u8);
    let is_ormat = vectorized!(_ => tightest_bound(&rows[..side])) > 0;
    is_ormat.then(|| Template::new(Board::numbered(Size::known(side, side), number)).ok())?
}

/// The same census a second and slower way: [`solve`] finds and checks each template's addmat.
pub fn census_by_flow(side: usize, budget: &Budget) -> Result<Census, Undecided> {
    // A flow costs enough that templates which sort to the same one are worth solving only once.
    // Each table serves one number of coloured squares, so threads seldom want the same.
    let solved: [Mutex<HashMap<u64, u8>>; MOST_SQUARES + 1] =
        std::array::from_fn(|_| Mutex::default());
    take(side, budget, |rows| {
        let mut lines = [0; 8];
        lines[..side].copy_from_slice(rows);
        let squares =
            (0..4).fold(u64::from_le_bytes(lines), |squares, _| sorted_on_its_side(squares));
        let table =
            || solved[squares.count_ones() as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&overlays) = table().get(&squares) {
            return Ok(overlays.into());
        }
        let is_coloured = |row: usize, column: usize| squares >> (8 * row + column) & 1 == 1;
        let template = Template::new(Board::from_fn(Size::known(side, side), is_coloured));
        let template = template.expect("the board is small and square");
        let overlays = solve(&template, &Budget::default())?.minimum().unwrap_or(0);
        table().insert(squares, overlays as u8);
        Ok(overlays)
    })
}

/// A template, a row to a byte, with rows and columns exchanged and the fullest rows then put first.
fn sorted_on_its_side(squares: u64) -> u64 {
    // The multiplication gathers one bit of each byte into the top byte.
    let column = |column: usize| {
        ((squares >> column & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56)
            as u8
    };
    let rank = |line: u8| line.count_ones() << 8 | u32::from(line.reverse_bits());
    let mut ranks: [u32; MAX_CENSUS_SIDE] = std::array::from_fn(|at| rank(column(at)));
    ranks.sort_unstable();
    ranks.iter().fold(0, |squares, &rank| squares << 8 | u64::from((rank as u8).reverse_bits()))
}

fn take(
    side: usize,
    budget: &Budget,
    needed: impl Fn(&[u8]) -> Result<usize, Undecided> + Sync,
) -> Result<Census, Undecided> {
    if !(1..=MAX_CENSUS_SIDE).contains(&side) {
        return Err(Undecided::OutOfReach("a census reaches from 1×1 to 6×6"));
    }
    let classes = Classes::new(side);
    let mut starts = Vec::new();
    classes.visit(classes.root(), side / 2, &mut |start| {
        starts.push(start);
        Ok(())
    })?;
    let finished = AtomicUsize::new(0);
    let empty = || Box::new([[0; MOST_SQUARES + 1]; MOST_SQUARES + 1]);
    let tally_from = |mut tally: Box<Tally>, &start: &Class| {
        budget.report(
            "Sorting templates",
            finished.fetch_add(1, Ordering::Relaxed),
            starts.len(),
        )?;
        classes.visit(start, side, &mut |class| {
            tally[needed(&class.rows[..side])?][class.squares] += classes.weight(&class);
            Ok(())
        })?;
        Ok(tally)
    };
    let tally =
        starts.par_iter().try_fold(empty, tally_from).try_reduce(empty, |mut sum, part| {
            sum.as_flattened_mut()
                .iter_mut()
                .zip(part.as_flattened())
                .for_each(|(sum, part)| *sum += part);
            Ok(sum)
        })?;
    confirm(tally.as_flattened().iter().sum::<u64>() == 1 << (side * side), "a census")?;
    Ok(Census(tally))
}

/// The first rows of a template in standard order.
#[derive(Clone, Copy)]
struct Class {
    rows: [u8; MAX_CENSUS_SIDE],
    len: usize,
    squares: usize,
    last_size: usize,
    /// Bit j is set when columns j and j + 1 are equal so far.
    equal_columns: u8,
    /// Bit i is set when rows i − 1 and i have the same size.
    equal_rows: u8,
}

struct Classes {
    side: usize,
    /// For each set of ties between columns, the rows that keep them in order, with their sizes.
    next_rows: Vec<Vec<(u8, usize)>>,
    /// For each set of ties between neighbours, in how many ways the lines can be dealt out.
    orders: Vec<u64>,
}

impl Classes {
    fn new(side: usize) -> Self {
        let next_rows = |ties: u8| {
            let in_order = (0..1u8 << side).filter(|row| row >> 1 & !row & ties == 0);
            let mut rows: Vec<(u8, usize)> =
                in_order.map(|row| (row, row.count_ones() as usize)).collect();
            rows.sort_by_key(|row| row.1);
            rows
        };
        let orders = |ties: u8| {
            let (mut orders, mut run) = (1, 1);
            for line in 1..side as u64 {
                run = if ties >> (line - 1) & 1 == 1 { run + 1 } else { 1 };
                orders = orders * (line + 1) / run;
            }
            orders
        };
        let ties = 0..1u8 << (side - 1);
        Self {
            side,
            next_rows: ties.clone().map(next_rows).collect(),
            orders: ties.map(orders).collect(),
        }
    }

    fn root(&self) -> Class {
        let equal_columns = (1 << (self.side - 1)) - 1;
        Class {
            rows: [0; MAX_CENSUS_SIDE],
            len: 0,
            squares: 0,
            last_size: self.side,
            equal_columns,
            equal_rows: 0,
        }
    }

    fn weight(&self, class: &Class) -> u64 {
        self.orders[usize::from(class.equal_columns)]
            * self.orders[usize::from(class.equal_rows >> 1)]
    }

    /// Calls `found` with every way to continue a class to `len` rows.
    fn visit(
        &self,
        class: Class,
        len: usize,
        found: &mut impl FnMut(Class) -> Result<(), Undecided>,
    ) -> Result<(), Undecided> {
        if class.len == len {
            return found(class);
        }
        let rows = self.next_rows[usize::from(class.equal_columns)].iter();
        for &(row, size) in rows.take_while(|row| row.1 <= class.last_size) {
            let mut longer = Class {
                len: class.len + 1,
                squares: class.squares + size,
                last_size: size,
                equal_columns: class.equal_columns & !(row ^ row >> 1),
                equal_rows: class.equal_rows | u8::from(size == class.last_size) << class.len,
                ..class
            };
            longer.rows[class.len] = row;
            self.visit(longer, len, found)?;
        }
        Ok(())
    }
}

/// The overlays that the template needs, or 0 if none will do. It tries every set of rows as a
/// [`Squeeze`](super::Squeeze), one to a vector lane; by max-flow min-cut the best bound is met.
#[inline(always)]
fn tightest_bound(rows: &[u8]) -> usize {
    const ROWS_IN_SET: [[u8; SETS]; MAX_CENSUS_SIDE] = {
        let (mut masks, mut at) = ([[0; SETS]; MAX_CENSUS_SIDE], 0);
        while at < SETS * MAX_CENSUS_SIDE {
            masks[at / SETS][at % SETS] = u8::MAX * ((at % SETS) >> (at / SETS) & 1) as u8;
            at += 1;
        }
        masks
    };
    let (mut columns, mut members, mut outside) = ([0u8; SETS], [0u8; SETS], [0u8; SETS]);
    for (&row, in_set) in rows.iter().zip(&ROWS_IN_SET) {
        for set in 0..SETS {
            columns[set] |= row & in_set[set];
            members[set] = members[set].wrapping_add(in_set[set] & 1);
        }
    }
    for (&row, in_set) in rows.iter().zip(&ROWS_IN_SET) {
        for set in 0..SETS {
            outside[set] =
                outside[set].wrapping_add((row & columns[set] & !in_set[set]).count_ones() as u8);
        }
    }
    let (mut spare, mut hopeless) = ([0u8; SETS], false);
    for set in 0..SETS {
        let reach = columns[set].count_ones() as u8;
        spare[set] = reach.wrapping_sub(members[set]);
        hopeless |= (reach < members[set]) | (reach == members[set]) & (outside[set] > 0);
    }
    if hopeless {
        return 0;
    }
    let column_size = |column: usize| rows.iter().map(|row| row >> column & 1).sum::<u8>();
    let mut needed = (0..rows.len()).map(column_size).fold(rows[0].count_ones() as u8, u8::max);
    let is_short = |needed: u8| {
        (0..SETS).fold(false, |short, set| short | (spare[set].wrapping_mul(needed) < outside[set]))
    };
    while is_short(needed) {
        needed += 1;
    }
    needed.into()
}
