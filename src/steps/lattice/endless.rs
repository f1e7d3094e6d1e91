//! Steps that start lattices without end, and the laws that their minima follow.

use std::sync::Arc;

use cucumber::given;
use itertools::Itertools;

use super::fewest::proved_minimum;
use crate::grid::Size;
use crate::lattice::{self, EveryLength, FROM_SIDE, PERIOD, Position};
use crate::steps::endless::{Cone, Direction, Law};
use crate::steps::{
    Amount, Checked, Dimensions, Fault, GridWorld, Number, Resources, Topic, declare,
};

declare!(Topic::of::<Position>("The lattice: sizes without end", include_str!("endless.rs")));

const NAME: &str = "lattices without end";

/// Each length of that width, without end. Only "it needs … stones" can follow.
#[given(expr = "every lattice with {number} row(s)")]
fn every_length(world: &mut GridWorld, rows: Number) -> Checked {
    let cones = vec![cone(rows.constant()?, 1, Direction::Columns)?];
    world.start_endless::<Position>(NAME, "every length".into(), cones)
}

/// Each length of that width from there on, without end.
#[given(expr = "every lattice with {number} row(s), from {number} column(s) up")]
fn every_length_from(world: &mut GridWorld, rows: Number, columns: Number) -> Checked {
    let (rows, columns) = (rows.constant()?, columns.constant()?);
    let cones = vec![cone(rows, columns, Direction::Columns)?];
    world.start_endless::<Position>(NAME, format!("every length from {columns} up"), cones)
}

/// Each square from there on, without end.
#[given(expr = "every square lattice from {size} up")]
fn every_square(world: &mut GridWorld, first: Dimensions) -> Checked {
    let cones = vec![cone(first.side()?, first.side()?, Direction::Diagonal)?];
    world.start_endless::<Position>(NAME, format!("every square from {} up", *first), cones)
}

/// Each lattice with at least so many rows and columns, without end.
///
/// The theorem takes the boards from 23 a side, and each narrower width is taken by itself.
#[given(expr = "every lattice from {size} up")]
fn every_rectangle(world: &mut GridWorld, first: Dimensions) -> Checked {
    let (rows, columns) = (first.rows().max(FROM_SIDE), first.columns().max(FROM_SIDE));
    let flat = (first.rows()..rows).map(|few| cone(few, first.columns(), Direction::Columns));
    let narrow = (first.columns()..columns).map(|few| cone(rows, few, Direction::Rows));
    let cones =
        flat.chain(narrow).chain([cone(rows, columns, Direction::Quadrant)]).try_collect()?;
    world.start_endless::<Position>(NAME, format!("every size from {} up", *first), cones)
}

fn cone(rows: usize, columns: usize, direction: Direction) -> Checked<Cone> {
    Ok(Cone { first: Size::new(rows, columns).map_err(Fault::refused)?, direction })
}

/// Checks that every one of the lattices needs the amount.
pub fn needs(world: &mut GridWorld, claimed: &Amount) -> Checked {
    let (cones, resources) =
        (world.cones::<Position>().unwrap_or_default(), world.resources().clone());
    let periods = periods(cones, &resources)?;
    let laws = cones.iter().zip(periods).map(|(&cone, lengths)| law(cone, lengths, &resources));
    world.for_every_size(claimed, "stone", &laws.collect_vec())
}

/// The minima of each cone that has a fixed width. The widths are proved side by side.
fn periods(cones: &[Cone], resources: &Resources) -> Checked<Vec<Option<Arc<EveryLength>>>> {
    let prove = |cone: &Cone| {
        let solve =
            |&width: &usize, budget: &crate::Budget| lattice::every_length(width, &budget.fork());
        cone.width().map(|width| resources.recall(cone.first, solve, &width)).transpose()
    };
    std::thread::scope(|scope| {
        let proofs = cones.iter().map(|cone| scope.spawn(|| prove(cone))).collect_vec();
        let panicked = |_| Fault::Broken("the search for a period panicked".into());
        proofs.into_iter().map(|proof| proof.join().map_err(panicked)?).collect()
    })
}

/// A fixed width repeats with its own period. Wider boards follow the theorem.
fn law(cone: Cone, lengths: Option<Arc<EveryLength>>, resources: &Resources) -> Law<'_> {
    let (from, period, degree) = match &lengths {
        Some(lengths) => (lengths.periodic_from(), lengths.period(), 1),
        None => (FROM_SIDE, PERIOD, 2),
    };
    let count = move |size: Size| match lengths
        .as_ref()
        .and_then(|lengths| lengths.fewest_stones(cone.length(size)))
    {
        Some(stones) => Ok(stones),
        None if size.upright().columns() >= FROM_SIDE => {
            Ok(lattice::theorem(&resources.budget)?.fewest_stones(size))
        }
        None => Ok(proved_minimum(size, resources)?.stones.count()),
    };
    Law { from, period, degree, count: Box::new(count) }
}
