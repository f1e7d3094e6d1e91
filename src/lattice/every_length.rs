//! The minimum of one width at every length.

use super::construction::{self, PERIOD};
use super::ring::theorem::{FROM_SIDE, theorem};
use super::rows::period;
use super::{WIDEST_STRIP, sweep};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::Size;

/// The fewest stones for one width, proved for every length from [`Self::shortest`] on.
///
/// ```
/// let ladders = gridproof::lattice::every_length(2, &Default::default())?;
/// assert_eq!((ladders.period(), ladders.fewest_stones(1_000_001)), (2, Some(500_001)));
/// # Ok::<(), gridproof::Undecided>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryLength {
    shortest: usize,
    /// From the shortest length on. The last is one period after the first that repeats.
    minima: Vec<usize>,
    period: usize,
}

impl EveryLength {
    pub(super) fn new(shortest: usize, minima: Vec<usize>, period: usize) -> Self {
        Self { shortest, minima, period }
    }

    /// The shortest length that it speaks of: 1 for widths to 19.
    pub fn shortest(&self) -> usize {
        self.shortest
    }

    /// From [`Self::periodic_from`] on, so many more rows always add the same number of stones.
    pub fn period(&self) -> usize {
        self.period
    }

    /// The length from which the period holds.
    pub fn periodic_from(&self) -> usize {
        self.shortest + self.minima.len() - 1 - self.period
    }

    /// The minimum at a length, unless that is below the shortest.
    pub fn fewest_stones(&self, length: usize) -> Option<usize> {
        let last = self.minima.len() - 1;
        let growth = self.minima[last] - self.minima[last - self.period];
        let periods = length.saturating_sub(self.periodic_from()) / self.period;
        let within = (length - periods * self.period).checked_sub(self.shortest)?;
        Some(self.minima[within] + periods * growth)
    }
}

/// Proves the minima of a width. It takes about a second from width 17, and several at 19.
pub fn every_length(width: usize, budget: &Budget) -> Result<EveryLength, Undecided> {
    Size::new(width, 1).map_err(|_| Undecided::OutOfReach("no board has that width"))?;
    if width <= WIDEST_STRIP {
        return period::of_whole_rows(width, budget);
    }
    let shortest = width.min(FROM_SIDE);
    let sizes = (shortest..=shortest + PERIOD).map(|length| Size::known(length, width));
    if width >= FROM_SIDE {
        let theorem = theorem(budget)?;
        let minima = sizes.map(|size| theorem.fewest_stones(size)).collect();
        return Ok(EveryLength::new(shortest, minima, PERIOD));
    }
    let minima = sizes.map(construction::stones_in_a_period).collect::<Result<_, _>>()?;
    let built = EveryLength::new(shortest, minima, PERIOD);
    confirm(sweep::endless::rules_out_fewer(width, &built, budget)?, "the construction")?;
    Ok(built)
}
