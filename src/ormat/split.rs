//! Takes an addmat apart into overlays, as in the proof of König's theorem.
//!
//! While all lines have one sum, the squares with dots left hold an overlay. Peel it off; only the
//! rows whose square ran out need another column.

use super::{Addmat, Minimum, Overlay, Template, check};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, bits};

impl Minimum {
    /// The overlays of one minimum cover, in dictionary order.
    pub fn split(&self, budget: &Budget) -> Result<Vec<Overlay>, Undecided> {
        let Addmat { side, mut entries } = self.addmat.clone();
        budget.hold(self.overlays, 2 * side + 48)?;
        let mut matching = Matching {
            squares: self.addmat.shadow(),
            columns: vec![0; side],
            owners: vec![0; side],
            free: bits::full(side),
            unvisited: bits::full(side),
        };
        let (mut unmatched_rows, all): (Vec<usize>, _) = ((0..side).collect(), bits::full(side));
        let mut overlays = Vec::with_capacity(self.overlays);
        for done in 0..self.overlays {
            budget.report("Peeling overlays", done, self.overlays)?;
            for row in unmatched_rows.drain(..) {
                matching.unvisited.copy_from_slice(&all);
                confirm(matching.seat(row), "an addmat")?;
            }
            let overlay = Overlay(matching.columns.clone());
            for (row, column) in overlay.cells() {
                entries[row * side + column] -= 1;
                if entries[row * side + column] == 0 {
                    matching.squares.set(row, column, false);
                    bits::set(&mut matching.free, column, true);
                    unmatched_rows.push(row);
                }
            }
            overlays.push(overlay);
        }
        let is_cover =
            Template::new(self.addmat.shadow()).is_ok_and(|t| check::is_cover(&t, &overlays));
        confirm(is_cover, "a cover")?;
        overlays.sort_unstable();
        Ok(overlays)
    }
}

struct Matching {
    squares: Board,
    /// Each row's column, and each column's row.
    columns: Vec<u16>,
    owners: Vec<usize>,
    free: Vec<u64>,
    unvisited: Vec<u64>,
}

impl Matching {
    /// Gives a row a column, moving other rows along if need be.
    fn seat(&mut self, row: usize) -> bool {
        let mut found = bits::first_common(self.squares.row(row), &self.free);
        while found.is_none()
            && let Some(column) = bits::first_common(self.squares.row(row), &self.unvisited)
        {
            bits::set(&mut self.unvisited, column, false);
            found = self.seat(self.owners[column]).then_some(column);
        }
        let Some(column) = found else { return false };
        bits::set(&mut self.free, column, false);
        (self.columns[row], self.owners[column]) = (column as u16, row);
        true
    }
}
