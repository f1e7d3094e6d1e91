//! The minimum of every large board at once: the ring from below, the construction from above.

use std::sync::OnceLock;

use super::{Certificate, Sides, largest_useful_shortfall, search_ring};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::Size;
use crate::lattice::construction::{PERIOD, stones_in_a_period};

/// Ten rings already make a side waste one unit a point, but they see too little waste in the corners.
const DEPTH: usize = 11;
/// The shortest side that [`theorem`] covers.
pub const FROM_SIDE: usize = 2 * DEPTH + 1;

/// A proof that every m×n board with both sides at least `from_side` needs exactly
/// ⌈(mn + 2(m+n) − `shortfall`) / 5⌉ stones.
///
/// The certificate shows that no cover has fewer. The construction meets the bound on the 25 base
/// sizes, and five more rows add n + 2 to both, as five more columns add m + 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// The shortest side that it covers.
    pub from_side: usize,
    /// Every cover wastes at least 2(m+n) less this.
    pub shortfall: i32,
    /// The checked evidence for that.
    pub certificate: Certificate,
    /// A size for each pair of remainders modulo 5, with the stones that the construction uses.
    pub bases: Vec<(Size, usize)>,
}

impl Theorem {
    /// The minimum of a board with both sides at least `from_side`.
    pub fn fewest_stones(&self, size: Size) -> usize {
        let points_and_border = size.cells() + 2 * (size.rows() + size.columns());
        points_and_border.saturating_add_signed(-self.shortfall as isize).div_ceil(5)
    }

    /// The c for which that minimum is ⌊(m+2)(n+2)/5⌋ − c, if one c serves all sizes. Five more
    /// rows add n + 2 to this form too, so the base sizes decide.
    pub fn saving(&self) -> Option<usize> {
        let saving = |&(size, stones): &(Size, usize)| {
            ((size.rows() + 2) * (size.columns() + 2) / 5).checked_sub(stones)
        };
        itertools::Itertools::all_equal_value(&mut self.bases.iter().map(saving)).ok()?
    }
}

/// Proves the theorem, once in each process.
///
/// ```
/// let theorem = gridproof::lattice::theorem(&Default::default())?;
/// assert_eq!((theorem.from_side, theorem.saving()), (23, Some(4)));
/// # Ok::<(), gridproof::Undecided>(())
/// ```
pub fn theorem(budget: &Budget) -> Result<&'static Theorem, Undecided> {
    static PROVED: OnceLock<Theorem> = OnceLock::new();
    if let Some(theorem) = PROVED.get() {
        return Ok(theorem);
    }
    let theorem = prove(budget)?;
    Ok(PROVED.get_or_init(|| theorem))
}

fn prove(budget: &Budget) -> Result<Theorem, Undecided> {
    let mut bases = Vec::new();
    let sides = FROM_SIDE..FROM_SIDE + PERIOD;
    for (rows, columns) in itertools::iproduct!(sides.clone(), sides) {
        let size = Size::known(rows, columns);
        bases.push((size, stones_in_a_period(size)?));
    }
    // The ring is asked for just what the construction needs of it: no formula is assumed.
    let needs = bases.iter().map(|&(size, stones)| largest_useful_shortfall(size, stones));
    let shortfall = needs.fold(i32::MAX, i32::min);
    let certificate = search_ring(Sides::AtLeast(FROM_SIDE), DEPTH, shortfall, budget)?;
    let certificate = certificate.ok_or(Undecided::Rejected("the construction"))?;
    let theorem = Theorem { from_side: FROM_SIDE, shortfall, certificate, bases };
    let is_met = theorem.bases.iter().all(|&(size, stones)| theorem.fewest_stones(size) == stones);
    confirm(is_met, "the theorem")?;
    Ok(theorem)
}
