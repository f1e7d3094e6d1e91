//! Steps about how much there is to search on a lattice, and how little to check.

use std::collections::HashSet;

use cucumber::then;
use num_bigint::BigInt;
use num_traits::Signed;

use super::parameters::MOST_BITS;
use super::{Amount, Checked, Fault, GridWorld, Number, Scene, require};
use crate::grid::Board;
use crate::lattice::{self, Position};

/// 365¼ days.
const SECONDS_IN_A_YEAR: u32 = 31_557_600;

#[then(expr = "it has {amount} arrangement(s)")]
async fn has_arrangements(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(move |it| claimed.count(arrangements(it)?, "arrangement")).await
}

#[then(expr = "its number of arrangements has {amount} digit(s)")]
async fn digits(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| claimed.count(arrangements(it)?.to_string().len(), "digit"))
        .await
}

#[then(expr = "trying {number} arrangement(s) a second takes {amount} whole year(s)")]
async fn takes_years(world: &mut GridWorld, rate: Number, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let rate = rate.0.value(it.size())?;
            require(rate.is_positive(), || "at that rate it never ends".into())?;
            claimed.count(
                arrangements(it)? * rate.denom() / rate.numer() / SECONDS_IN_A_YEAR,
                "whole year",
            )
        })
        .await
}

/// A look takes in one point and its neighbours. The check stops at the first uncovered point.
#[then(expr = "checking it point by point takes {amount} look(s)")]
async fn looks(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let (stones, mut looks) = (it.stones(), 0usize);
            let mut points = it
                .size()
                .positions()
                .filter(|&(row, column)| !it.holes().is_some_and(|holes| holes.get(row, column)));
            let is_covered = points.all(|(row, column)| {
                looks += 1;
                it.size()
                    .neighbours(row, column)
                    .chain([(row, column)])
                    .any(|(r, c)| stones.get(r, c))
            });
            require(is_covered == it.uncovered().is_empty(), || {
                "the check and the solver disagree".into()
            })?;
            claimed.count(looks, "look")
        })
        .await
}

#[then(expr = "a frontier {number} point(s) wide has {amount} state(s)")]
async fn frontier(world: &mut GridWorld, width: Number, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            let states = lattice::frontier_states(it.number(&width)?);
            claimed.count(
                states.ok_or(Fault::Undecided("frontiers are numbered up to 24 wide".into()))?,
                "state",
            )
        })
        .await
}

/// Small boards are listed and counted. On the others, each point doubles the number.
fn arrangements(it: &Scene<'_, Position>) -> Checked<BigInt> {
    let points = !it.holes().cloned().unwrap_or_else(|| Board::empty(it.size()));
    match Board::every(it.size()).filter(|_| it.size().cells() <= 16) {
        Some(boards) => {
            Ok(boards.map(|board| board & &points).collect::<HashSet<Board>>().len().into())
        }
        None => doubled(points.count()),
    }
}

pub fn doubled(times: usize) -> Checked<BigInt> {
    let too_many = || Fault::Undecided(format!("boards are counted up to 2^{MOST_BITS}"));
    (times as u64 <= MOST_BITS).then(|| BigInt::from(1) << times).ok_or_else(too_many)
}
