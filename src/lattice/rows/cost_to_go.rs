//! A strip's costs at every row of a board.

use super::frontier::states;
use super::strip::{Costs, STONE, Strip};
use crate::budget::{Budget, Undecided};
use crate::grid::Size;

pub(super) struct Outlook {
    pub strip: Strip,
    pub rows: usize,
    /// The costs with 0, 1, 2… rows left, as far as their first repeat.
    pub tables: Vec<Costs>,
    /// The table that the next would have repeated, and by how much the base had grown.
    repeat: Option<(usize, i32)>,
}

impl Outlook {
    /// The exact costs of a whole board.
    pub fn whole(size: Size, budget: &Budget) -> Result<Self, Undecided> {
        Self::new(Strip::new(size.columns(), false, budget)?, size.rows(), budget)
    }

    /// Each table follows from the last, so once one repeats, up to a constant, all do.
    pub fn new(mut strip: Strip, rows: usize, budget: &Budget) -> Result<Self, Undecided> {
        let (mut tables, mut repeat) = (vec![strip.end()], None);
        while tables.len() <= rows && repeat.is_none() {
            budget.report("Weighing rows", tables.len(), rows.min(2 * tables.len().max(50)))?;
            budget.hold(tables.len() + 4, states(strip.width))?;
            let next = strip.row_before(&tables[tables.len() - 1], true, budget)?;
            match tables.iter().position(|earlier| earlier.extra == next.extra) {
                Some(earlier) => repeat = Some((earlier, next.base - tables[earlier].base)),
                None => tables.push(next),
            }
        }
        Ok(Self { strip, rows, tables, repeat })
    }

    pub fn bytes(&self) -> usize {
        (self.tables.len() + 4) * states(self.strip.width)
    }

    /// Which table applies once `row` rows are filled, and its base there.
    pub fn table(&self, row: usize) -> (usize, i32) {
        let left = self.rows - row;
        match self.repeat {
            Some((start, growth)) if left >= start => {
                let period = self.tables.len() - start;
                let index = start + (left - start) % period;
                (index, self.tables[index].base + growth * ((left - start) / period) as i32)
            }
            _ => (left, self.tables[left].base),
        }
    }

    /// Which tables apply before and after a row. Rows that agree in this offer the same moves.
    pub fn tables_around(&self, row: usize) -> (usize, usize) {
        (self.table(row).0, self.table(row + 1).0)
    }

    /// The least cost of the rest of the strip, from a state with `row` rows filled.
    pub fn cost(&self, row: usize, state: u32) -> i32 {
        let (index, base) = self.table(row);
        base + i32::from(self.tables[index].extra[state as usize])
    }

    /// The state above the first row: no stone, and nothing to cover.
    pub fn start(&self) -> u32 {
        self.strip.numbering.number(0, 0) as u32
    }

    /// The minimum of a whole board.
    pub fn fewest_stones(&self) -> usize {
        self.cost(0, self.start()) as usize / usize::from(STONE)
    }
}
