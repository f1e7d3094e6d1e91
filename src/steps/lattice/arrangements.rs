//! Steps about how much there is to search on a lattice, and how little to check.

use std::collections::HashSet;

use cucumber::then;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::grid::Board;
use crate::lattice::{self, Position};
use crate::steps::parameters::power_of_two;
use crate::steps::{Amount, Checked, Fault, GridWorld, It, Number, Topic, declare};

declare!(Topic::of::<Position>(
    "The lattice: the size of the search",
    include_str!("arrangements.rs")
));

/// 365¼ days.
const SECONDS_IN_A_YEAR: u32 = 31_557_600;

/// Ways to place stones: listed up to 16 points, and beyond that doubled for each point.
#[then(expr = "it has {amount} arrangement(s)")]
async fn has_arrangements(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(|it| claimed.count(arrangements(it)?, "arrangement")).await
}

/// Its number of arrangements, written out, has so many digits.
#[then(expr = "its number of arrangements has {amount} digit(s)")]
async fn digits(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(|it| claimed.count(arrangements(it)?.to_string().len(), "digit")).await
}

/// At that rate, going through its arrangements takes so many years, rounded down.
#[then(expr = "trying {number} arrangement(s) a second takes {amount} whole year(s)")]
async fn takes_years(world: &mut GridWorld, rate: Number, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let rate = rate.value(it.size())?;
            if !rate.is_positive() {
                return Err(Fault::refused("the rate must be above zero"));
            }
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
        .for_each_lattice(|it| {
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
            if is_covered != it.uncovered().is_empty() {
                return Err(Fault::Broken("the check and the solver disagree".into()));
            }
            claimed.count(looks, "look")
        })
        .await
}

/// So many ways for a line of points to be white, covered or still bare. The lattice plays no part.
#[then(expr = "a frontier {number} point(s) wide has {amount} state(s)")]
async fn frontier(world: &mut GridWorld, width: Number, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            let states = lattice::frontier_states(it.number(&width)?);
            claimed.count(
                states.ok_or(Fault::Undecided("frontiers are numbered up to 24 wide".into()))?,
                "state",
            )
        })
        .await
}

/// Small boards are listed and counted. On the others, each point doubles the number.
fn arrangements(it: &It<'_, Position>) -> Checked<BigInt> {
    let points = !it.holes().cloned().unwrap_or_else(|| Board::empty(it.size()));
    match Board::every(it.size()).filter(|_| it.size().cells() <= 16) {
        Some(boards) => {
            Ok(boards.map(|board| board & &points).collect::<HashSet<Board>>().len().into())
        }
        None => power_of_two(points.count()),
    }
}
