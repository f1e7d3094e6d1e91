//! A strip's cost-to-go at every row of a board: the least that the rows below can cost.

use super::frontier::states;
use super::kernel::{Costs, STONE};
use super::strip::{RowRules, Strip};
use crate::budget::{Budget, Undecided};
use crate::lattice::Position;

/// The columns that a strip takes, and the one across its cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    All,
    /// Those before this one.
    Before(usize),
    /// This one and those after it.
    From(usize),
}

pub struct CostToGo {
    pub strip: Strip,
    rows: usize,
    columns: Columns,
    /// For each row, or none at all if every row is plain.
    rules: Vec<RowRules>,
    /// The costs with 0, 1, 2… rows left, as far as their first repeat.
    tables: Vec<Option<Costs>>,
    repeat: Option<Repeat>,
    /// Every table whose index is a multiple of this is kept.
    checkpoint_gap: usize,
}

/// The table after the last one would have been table `from` again, with a base higher by `growth`.
#[derive(Clone, Copy)]
struct Repeat {
    from: usize,
    growth: i32,
}

/// The costs at one row.
pub struct Table<'a> {
    /// Rows with the same index have the same `extra`.
    pub index: usize,
    pub base: i32,
    pub extra: &'a [u8],
}

impl CostToGo {
    /// On a blank board each table follows from the last in the same way, so once one repeats, up
    /// to a constant, all do.
    pub fn new(position: &Position, columns: Columns, budget: &Budget) -> Result<Self, Undecided> {
        let (rows, all) = (position.size().rows(), position.size().columns());
        let strip = match columns {
            Columns::All => Strip::whole(all, budget),
            Columns::Before(cut) => Strip::cut(cut, budget),
            Columns::From(cut) => Strip::cut(all - cut, budget),
        }?;
        // If the tables would crowd the budget, most are dropped and worked out again when needed.
        let fits = position.is_blank() || rows * states(strip.width) <= budget.room() / 3 * 2;
        let checkpoint_gap = if fits { 1 } else { rows.isqrt() };
        let (rules, tables) = (Vec::new(), Vec::new());
        let mut this = Self { strip, rows, columns, rules, tables, repeat: None, checkpoint_gap };
        if !position.is_blank() {
            this.rules = (0..rows).map(|row| this.rules_of(position, row)).collect();
        }
        this.tables.push(Some(this.strip.end(this.rules(rows - 1).is_walled)));
        while this.tables.len() <= rows && this.repeat.is_none() {
            let left = this.tables.len();
            let expected = if this.rules.is_empty() { rows.min(2 * left.max(50)) } else { rows };
            budget.report("Weighing rows", left, expected)?;
            budget.hold(this.bytes(), 1)?;
            let next = this.work_out(left, budget)?;
            this.repeat = this.repeat_of(&next);
            this.forget(left - 1);
            this.tables.extend(this.repeat.is_none().then_some(Some(next)));
        }
        Ok(this)
    }

    /// A bound for blank boards of every length: `bound`, and `row_cost` more for each row left.
    pub fn of_every_length(strip: Strip, bound: Costs, row_cost: i32, rows: usize) -> Self {
        let (tables, repeat) = (vec![Some(bound)], Some(Repeat { from: 0, growth: row_cost }));
        let columns = Columns::Before(strip.width);
        Self { strip, rows, columns, rules: Vec::new(), tables, repeat, checkpoint_gap: 1 }
    }

    pub fn bytes(&self) -> usize {
        let reworked = self.checkpoint_gap;
        (self.tables.len() / self.checkpoint_gap + reworked + 4) * states(self.strip.width)
    }

    /// Makes sure of the tables before and after `row`. Rows must be taken from the top down.
    pub fn turn_to(&mut self, row: usize, budget: &Budget) -> Result<(), Undecided> {
        let after = self.rows - row - 1;
        if self.checkpoint_gap == 1 {
            return Ok(());
        }
        self.forget(after + 2);
        if self.tables[after].is_none() {
            for left in after - after % self.checkpoint_gap + 1..=after {
                self.tables[left] = Some(self.work_out(left, budget)?);
            }
        }
        Ok(())
    }

    pub fn rules(&self, row: usize) -> RowRules {
        self.rules.get(row).copied().unwrap_or_default()
    }

    /// Whether rows far apart can offer the same moves.
    pub fn repeats(&self) -> bool {
        self.repeat.is_some()
    }

    /// How many rows, from the top, lie far enough from the end for their tables to repeat.
    pub fn periodic_rows(&self) -> usize {
        self.repeat.map_or(0, |repeat| self.rows.saturating_sub(repeat.from + 1))
    }

    /// The costs once `row` rows are filled.
    pub fn table(&self, row: usize) -> Table<'_> {
        let left = self.rows - row;
        let (index, growth) = match self.repeat {
            Some(Repeat { from, growth }) if left >= from => {
                let period = self.tables.len() - from;
                (from + (left - from) % period, growth * ((left - from) / period) as i32)
            }
            _ => (left, 0),
        };
        let costs = self.tables[index].as_ref().expect("the row has been turned to");
        Table { index, base: costs.base + growth, extra: &costs.extra }
    }

    /// The least cost of the rest of the strip, from a state with `row` rows filled.
    pub fn cost(&self, row: usize, state: u32) -> i32 {
        let table = self.table(row);
        table.base + i32::from(table.extra[state as usize])
    }

    /// The least cost of the whole strip.
    pub fn total(&self) -> i32 {
        self.cost(0, self.strip.start())
    }

    /// The minimum of a whole board.
    pub fn fewest_stones(&self) -> usize {
        self.total() as usize / usize::from(STONE)
    }

    /// The board's column for a bit of a row's masks. A cut lies at bit 0, and the rows of a whole
    /// strip run in alternate directions.
    pub fn column(&self, row: usize, bit: usize) -> usize {
        match self.columns {
            Columns::All if row.is_multiple_of(2) => bit,
            Columns::All | Columns::Before(_) => self.strip.width - 1 - bit,
            Columns::From(cut) => cut + bit,
        }
    }

    fn rules_of(&self, position: &Position, row: usize) -> RowRules {
        let mask = |has: fn(&Position, usize, usize) -> bool| {
            let bits =
                (0..self.strip.width).filter(|&bit| has(position, row, self.column(row, bit)));
            bits.map(|bit| 1 << bit).sum()
        };
        let is_walled = |row: usize| match self.columns {
            Columns::All => false,
            Columns::Before(cut) => position.has_hole(row, cut),
            Columns::From(cut) => position.has_hole(row, cut - 1),
        };
        RowRules {
            placed: mask(Position::has_stone),
            holes: mask(Position::has_hole),
            is_walled: is_walled(row),
            is_walled_above: row.checked_sub(1).is_some_and(is_walled),
        }
    }

    /// The table with `left` rows left, from the one with a row fewer.
    fn work_out(&mut self, left: usize, budget: &Budget) -> Result<Costs, Undecided> {
        let rules = self.rules(self.rows - left);
        let after = self.tables[left - 1].as_ref().expect("tables are worked out in order");
        self.strip.row_before(after, rules, budget)
    }

    fn repeat_of(&self, next: &Costs) -> Option<Repeat> {
        let mut earlier =
            self.tables.iter().flatten().enumerate().take_while(|_| self.rules.is_empty());
        let (from, same) = earlier.find(|(_, costs)| costs.extra == next.extra)?;
        Some(Repeat { from, growth: next.base - same.base })
    }

    fn forget(&mut self, left: usize) {
        if !left.is_multiple_of(self.checkpoint_gap) && left < self.rows {
            self.tables[left] = None;
        }
    }
}
