//! One sweep that bounds every length of a width from below.
//!
//! A strip at least ten wide costs at least its points and one unit of waste for each row, however
//! long it is. That is just what the construction spends, so the slack that a better cover would
//! have does not grow with the length, and neither do the layers. Each layer follows from the last
//! in the same way. Once one repeats, the sweep has seen all that any length can offer.

use super::Sweep;
use super::layer::Prefix;
use super::tally::FirstParent;
use crate::budget::{Budget, Undecided};
use crate::grid::{MAX_SIDE, Size};
use crate::lattice::EveryLength;
use crate::lattice::ring::allow_any_length;
use crate::lattice::rows::cost_to_go::CostToGo;
use crate::lattice::rows::kernel::STONE;
use crate::lattice::rows::strip::Strip;

/// Whether, at every length, no cover has fewer stones than `built` says. That must grow by
/// `width + 2` stones every five rows.
pub fn rules_out_fewer(
    width: usize,
    built: &EveryLength,
    budget: &Budget,
) -> Result<bool, Undecided> {
    let strip = |width: usize| {
        let (mut strip, row_cost) = (Strip::cut(width, budget)?, width as i32 + 1);
        let mut bound = strip.end(false);
        if !allow_any_length(&mut bound, &mut strip, row_cost, budget)? {
            return Err(Undecided::OutOfReach("the strips are too narrow to bound every length"));
        }
        Ok(CostToGo::of_every_length(strip, bound, row_cost, MAX_SIDE))
    };
    let strips = vec![strip(width - width / 2)?, strip(width / 2)?];
    let mut sweep = Sweep::of(Size::known(MAX_SIDE, width), strips, budget.clone());

    // Costs here are net of width + 2 for each row, which makes those of a better cover periodic.
    let row_cost = width as i32 + 2;
    let net_cost_of_fewer = |length: usize| {
        let fewer = built.fewest_stones(length)? as i32 - 1;
        Some(i32::from(STONE) * fewer - row_cost * length as i32)
    };
    let one_period = built.shortest()..built.shortest() + built.period();
    let limit = one_period.filter_map(net_cost_of_fewer).fold(i32::MIN, i32::max);
    let net_bound = sweep.bound() - row_cost * MAX_SIDE as i32;
    let mut layer = sweep.first_layer(limit - net_bound, FirstParent::default());

    let mut checkpoint = Vec::new();
    for row in 0..MAX_SIDE {
        budget.report("Sweeping every length", row, 2 * row.max(50))?;
        let budget = budget.beside(size_of_val(&checkpoint[..]));
        for turn in 0..2 {
            layer = sweep.advance(row, turn, layer, &budget)?;
        }
        let length = row + 1;
        let net_cost = |prefix: &Prefix<FirstParent>| {
            let sides = sweep.strips.iter().zip([prefix.moving, prefix.resting]);
            let to_go: i32 = sides.map(|(side, state)| side.cost(MAX_SIDE, state)).sum();
            limit - prefix.slack - to_go
        };
        let best = layer.iter().filter(|prefix| sweep.is_finished(prefix)).map(net_cost).min();
        if best.zip(net_cost_of_fewer(length)).is_some_and(|(best, fewer)| best <= fewer) {
            return Ok(false);
        }
        if length >= built.shortest() && length.is_multiple_of(built.period()) {
            layer.sort_unstable_by_key(|prefix| (prefix.resting, prefix.moving, prefix.slack));
            if layer == checkpoint {
                return Ok(true);
            }
            checkpoint.clone_from(&layer);
        }
    }
    Err(Undecided::OutOfReach("the sweep did not repeat"))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;
    use crate::lattice::{PERIOD, construct};

    /// The construction's minima at width 20, with a stone too many on one remainder of the length.
    #[rstest]
    fn a_stone_to_spare_on_any_remainder_is_found(#[values(0, 1, 2, 3, 4)] remainder: usize) {
        let stones = |length: usize| {
            let built = construct(Size::known(length, 20)).unwrap().count();
            built + usize::from(length % PERIOD == remainder)
        };
        let wasteful = EveryLength::new(20, (20..=20 + PERIOD).map(stones).collect(), PERIOD);
        assert_eq!(rules_out_fewer(20, &wasteful, &Budget::default()), Ok(false));
    }
}
