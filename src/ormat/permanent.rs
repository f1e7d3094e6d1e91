//! How many overlays dot no blank of a template: the permanent of its matrix.

use super::Template;
use crate::budget::{Budget, Undecided};

/// 34! is the last factorial below 2¹²⁸, so up to this side a sum that wraps still ends exact.
const MOST_ROWS: usize = 34;

/// Ryser's formula: the ways for each row to pick a coloured square within a set of columns, added
/// up over all the sets with alternating signs, leave those that use every column. O(k 2ᵏ).
///
/// ```
/// use gridproof::ormat::{Template, permanent};
///
/// let derangements = Template::new("0111/1011/1101/1110".parse()?)?;
/// assert_eq!(permanent(&derangements, &Default::default())?, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn permanent(template: &Template, budget: &Budget) -> Result<u128, Undecided> {
    let side = template.side();
    if side > MOST_ROWS {
        return Err(Undecided::OutOfReach("the overlays that fit are counted up to 34×34"));
    }
    let rows: Vec<u64> = (0..side).map(|row| template.board().row(row)[0]).collect();
    let mut sum = 0u128;
    for columns in 1..1u64 << side {
        if columns.is_multiple_of(1 << 16) {
            budget.report("Counting overlays", (columns >> 16) as usize, 1 << (side - 16))?;
        }
        let choices = rows.iter().map(|row| u128::from((row & columns).count_ones()));
        let ways = choices.fold(1, u128::wrapping_mul);
        let is_added = (side - columns.count_ones() as usize).is_multiple_of(2);
        sum = if is_added { sum.wrapping_add(ways) } else { sum.wrapping_sub(ways) };
    }
    Ok(sum)
}
