//! Bounds the waste in the outer rings of a board, where nearly all of it lies.
//!
//! A cover takes the frontier once round the border and back to the state it began in. Give each
//! state a *potential* such that no lap wastes less than a goal plus the potential it sheds. A
//! closed lap sheds none, so it wastes at least the goal. Bellman–Ford finds such potentials.

pub mod check;
mod corner;
pub(super) mod theorem;

use super::rows::frontier::states;
use super::rows::kernel::Costs;
use super::rows::strip::{RowRules, Strip};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::Size;
use corner::Corner;

/// The deepest ring that a certificate may describe.
pub(super) const MAX_DEPTH: usize = 12;
/// Potentials that exist settle within a few laps; the others sink for ever.
const MOST_LAPS: usize = 12;
const MOST_EXTRA_LINES: usize = 100;

/// The boards that a certificate speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// One size, either way round.
    Exactly(Size),
    /// Every size with both sides at least this long.
    AtLeast(usize),
}

impl Sides {
    /// The lengths of the sides in one lap. When all four are alike, a lap is a quarter turn.
    pub(super) fn lap(self) -> Vec<usize> {
        match self {
            Self::Exactly(size) => [size.rows(), size.columns()].repeat(2),
            Self::AtLeast(side) => vec![side],
        }
    }

    pub(super) fn fit(self, depth: usize) -> bool {
        (1..=MAX_DEPTH).contains(&depth) && self.lap().iter().all(|&side| side >= 2 * depth)
    }
}

/// Evidence that every cover of an m×n board wastes at least 2(m+n) less some *shortfall*.
/// [`check::shortfall`] works out how much it proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// The boards that it speaks of.
    pub sides: Sides,
    /// How many rings of points it looks at.
    pub depth: usize,
    /// A potential for each state of a line across the rings. States are in dictionary order,
    /// outer ring first, with stone before covered before uncovered.
    pub potentials: Vec<u8>,
}

/// The largest shortfall that still rules out a cover with fewer than `stones` stones.
pub(super) fn largest_useful_shortfall(size: Size, stones: usize) -> i32 {
    let waste_with_one_fewer = 5 * (stones as i32 - 1) - size.cells() as i32;
    2 * (size.rows() + size.columns()) as i32 - waste_with_one_fewer - 1
}

/// A checked certificate with at most this shortfall, if `depth` rings fit and yield one.
/// A lap takes O(depth² · 3^depth) for the corners, and less for the sides.
///
/// ```
/// use gridproof::lattice::{Sides, check, search_ring};
///
/// let sides = Sides::Exactly("19x19".parse()?);
/// let certificate = search_ring(sides, 9, 20, &Default::default())?.unwrap();
/// assert_eq!(check::shortfall(&certificate), Some(20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search_ring(
    sides: Sides,
    depth: usize,
    shortfall: i32,
    budget: &Budget,
) -> Result<Option<Certificate>, Undecided> {
    if !sides.fit(depth) {
        return Ok(None);
    }
    let (mut strip, corner, lap) = (Strip::cut(depth, budget)?, Corner::new(depth), sides.lap());
    // A lap's cost is its points, plus its waste: one for each step along the border, less its
    // share of the shortfall.
    let line_cost = depth as i32 + 1;
    let straights: usize = lap.iter().map(|side| side - 2 * depth).sum();
    let corners = lap.len() * (depth * depth + 2 * depth);
    let goal =
        corners as i32 + straights as i32 * line_cost - shortfall.div_euclid(4 / lap.len() as i32);

    let mut potentials = Costs { base: 0, extra: vec![0; states(depth)] };
    for laps in 0..MOST_LAPS {
        if matches!(sides, Sides::AtLeast(_))
            && !allow_any_length(&mut potentials, &mut strip, line_cost, budget)?
        {
            return Ok(None);
        }
        let mut costs = potentials.clone();
        for side in lap.iter().rev() {
            for line in (0..side - 2 * depth).rev() {
                budget.report("Circling the border", laps, MOST_LAPS)?;
                // The corner's innermost point has no neighbour outside the rings.
                let rules = RowRules { is_walled_above: line == 0, ..RowRules::default() };
                costs = strip.row_before(&costs, rules, budget)?;
            }
            costs = corner.before(&costs);
        }
        if !potentials.relax(&costs, goal) {
            let certificate = Certificate { sides, depth, potentials: potentials.extra };
            confirm(
                check::shortfall(&certificate).is_some_and(|s| s <= shortfall),
                "a certificate",
            )?;
            return Ok(Some(certificate));
        }
    }
    Ok(None)
}

/// Lowers the potentials until one more line along a side changes none, and says if that came.
pub(super) fn allow_any_length(
    potentials: &mut Costs,
    strip: &mut Strip,
    line_cost: i32,
    budget: &Budget,
) -> Result<bool, Undecided> {
    for _ in 0..MOST_EXTRA_LINES {
        let longer = strip.row_before(potentials, RowRules::default(), budget)?;
        if !potentials.relax(&longer, line_cost) {
            return Ok(true);
        }
    }
    Ok(false)
}
