//! The minima of one width at every length, from where the tables of costs begin to repeat.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::frontier::states;
use super::kernel::{Costs, STONE};
use super::strip::{RowRules, Strip};
use crate::budget::{Budget, Undecided};
use crate::lattice::EveryLength;

/// A table that is suspected to come round again.
struct Suspect {
    costs: Costs,
    length: usize,
    period: usize,
}

/// Wide tables are too large to keep, so only their hashes are. When a hash comes up a second time,
/// that table is kept, and compared byte for byte one period later.
pub fn of_whole_rows(width: usize, budget: &Budget) -> Result<EveryLength, Undecided> {
    let mut strip = Strip::whole(width, budget)?;
    budget.hold(states(width), 8)?;
    let (mut costs, mut minima) = (strip.end(false), Vec::new());
    let (hasher, mut seen) = (DefaultHashBuilder::default(), HashMap::new());
    let mut suspect: Option<Suspect> = None;
    loop {
        let length = minima.len() + 1;
        budget.report("Seeking a period", length, 2 * length.max(50))?;
        costs = strip.row_before(&costs, RowRules::default(), budget)?;
        let total = costs.base + i32::from(costs.extra[strip.start() as usize]);
        minima.push(total as usize / usize::from(STONE));
        let due = suspect.take_if(|suspect| suspect.length + suspect.period == length);
        if let Some(due) = due.filter(|due| due.costs.extra == costs.extra) {
            return Ok(EveryLength::new(1, minima, due.period));
        }
        if let Some(earlier) = seen.insert(hasher.hash_one(&costs.extra), length) {
            suspect.get_or_insert_with(|| Suspect {
                costs: costs.clone(),
                length,
                period: length - earlier,
            });
        }
    }
}
