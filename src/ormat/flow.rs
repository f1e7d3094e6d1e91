//! Finds an addmat as a flow: each square that needs a dot has one, and rows ship their other dots to
//! columns through coloured squares.
//!
//! This is Dinic's algorithm on rows of bits, so a search passes 64 squares at a step and builds no
//! graph. A template can have four million squares.

use super::{Addmat, Bound, Template};
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, bits};

/// A set of rows and a set of columns.
type Lines = (Vec<u64>, Vec<u64>);

pub(super) struct Flow<'a> {
    squares: &'a Board,
    /// The squares that need a dot. The counts by row and by column are of these.
    bare: &'a Board,
    side: usize,
    row_squares: Vec<usize>,
    column_squares: Vec<usize>,
    line_sum: usize,
    /// Dots that each row has yet to place, and that each column has yet to get.
    supply: Vec<u32>,
    demand: Vec<u32>,
    /// Dots beyond the first on each square.
    extra: Vec<u32>,
    /// For each column, the rows that have extra dots in it and so could move them.
    movable: Board,
    /// The rows and columns at each distance from a supply that may still lead to a demand.
    levels: Vec<Lines>,
}

impl<'a> Flow<'a> {
    pub fn new(template: &'a Template, bare: &'a Board) -> Self {
        let (squares, side) = (template.board(), template.side());
        let mut column_squares = vec![0; side];
        bare.cells().for_each(|(_, column)| column_squares[column] += 1);
        Self {
            squares,
            bare,
            side,
            row_squares: (0..side).map(|row| bits::count(bare.row(row))).collect(),
            column_squares,
            line_sum: 0,
            supply: vec![0; side],
            demand: vec![0; side],
            extra: vec![0; side * side],
            movable: Board::empty(squares.size()),
            levels: Vec::new(),
        }
    }

    /// The first line with the most coloured squares, and their number.
    pub fn fullest_line(&self) -> (Bound, usize) {
        let rows = (0..).map(Bound::Row).zip(self.row_squares.iter().copied());
        let columns = (0..).map(Bound::Column).zip(self.column_squares.iter().copied());
        rows.chain(columns)
            .fold((Bound::Row(0), 0), |most, line| if line.1 > most.1 { line } else { most })
    }

    pub fn squares_in_rows(&self, rows: &[u64]) -> usize {
        bits::ones(rows.iter().copied()).map(|row| self.row_squares[row]).sum()
    }

    pub fn squares_in_columns(&self, columns: &[u64]) -> usize {
        bits::ones(columns.iter().copied()).map(|column| self.column_squares[column]).sum()
    }

    /// Asks for a larger line sum. The dots placed so far stay.
    pub fn raise_to(&mut self, line_sum: usize) {
        let rows = self.supply.iter_mut().zip(&self.row_squares);
        for (owed, &squares) in rows.chain(self.demand.iter_mut().zip(&self.column_squares)) {
            *owed += (line_sum - self.line_sum.max(squares)) as u32;
        }
        self.line_sum = line_sum;
    }

    /// Places all the dots, or else returns rows that have too many for the columns they reach.
    pub fn saturate(&mut self, budget: &Budget) -> Result<Option<Lines>, Undecided> {
        // Rows with few squares have the least choice, so they go first.
        let mut order: Vec<usize> = (0..self.side).collect();
        order.sort_by_key(|&row| self.row_squares[row]);
        loop {
            order.retain(|&row| self.supply[row] > 0);
            if order.is_empty() {
                return Ok(None);
            }
            budget.report("Placing dots", self.side - order.len(), self.side)?;
            let reached = self.survey(&order);
            if bits::ones(reached.1.iter().copied()).all(|column| self.demand[column] == 0) {
                return Ok(Some(reached));
            }
            for &row in &order {
                self.supply[row] -= self.push_from_row(row, 0, self.supply[row]);
            }
        }
    }

    pub fn into_addmat(mut self) -> Addmat {
        self.bare.cells().for_each(|(row, column)| self.extra[row * self.side + column] += 1);
        Addmat { side: self.side, entries: self.extra }
    }

    /// Sorts the lines into levels by breadth-first search, and returns all that it reached.
    fn survey(&mut self, sources: &[usize]) -> Lines {
        let mut rows = bits::empty(self.side);
        sources.iter().for_each(|&row| bits::set(&mut rows, row, true));
        let mut seen = (rows.clone(), bits::empty(self.side));
        self.levels.clear();
        while rows.iter().any(|&word| word != 0) {
            let columns = newly_reached(self.squares, &rows, &mut seen.1);
            let next_rows = newly_reached(&self.movable, &columns, &mut seen.0);
            self.levels.push((std::mem::replace(&mut rows, next_rows), columns));
        }
        seen
    }

    /// Places up to `dots` dots in a row, and returns how many.
    fn push_from_row(&mut self, row: usize, level: usize, dots: u32) -> u32 {
        let mut left = dots;
        while left > 0 {
            let Some(column) = bits::first_common(self.squares.row(row), &self.levels[level].1)
            else {
                bits::set(&mut self.levels[level].0, row, false);
                break;
            };
            let placed = self.push_into_column(column, level, left);
            if placed > 0 {
                self.extra[row * self.side + column] += placed;
                self.movable.set(column, row, true);
                left -= placed;
            }
        }
        dots - left
    }

    /// Finds room for up to `dots` dots in a column, moving other rows' dots out if need be.
    fn push_into_column(&mut self, column: usize, level: usize, dots: u32) -> u32 {
        let mut left = dots.saturating_sub(self.demand[column]);
        self.demand[column] -= dots - left;
        while left > 0 {
            let next = self.levels.get(level + 1);
            let Some(row) =
                next.and_then(|next| bits::first_common(self.movable.row(column), &next.0))
            else {
                bits::set(&mut self.levels[level].1, column, false);
                break;
            };
            let square = row * self.side + column;
            let moved = self.push_from_row(row, level + 1, left.min(self.extra[square]));
            self.extra[square] -= moved;
            self.movable.set(column, row, self.extra[square] > 0);
            left -= moved;
        }
        dots - left
    }
}

/// The lines that `links` joins to any of `from` and that were not yet `seen`.
fn newly_reached(links: &Board, from: &[u64], seen: &mut [u64]) -> Vec<u64> {
    let mut reached = vec![0; seen.len()];
    for line in bits::ones(from.iter().copied()) {
        reached.iter_mut().zip(links.row(line)).for_each(|(word, link)| *word |= link);
    }
    for (word, seen) in reached.iter_mut().zip(seen) {
        (*word, *seen) = (*word & !*seen, *word | *seen);
    }
    reached
}
