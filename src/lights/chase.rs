//! Chasing: the top row of presses fixes all the others, so a board is one equation in one row.
//!
//! Let T add each cell of a row to its two neighbours. Chasing a top row t down m rows leaves
//! F(m+1)(Y)·t + r on the bottom, where F is a Fibonacci polynomial, Y is T or T + I, and r is what
//! the lights alone leave. Cell j of a row is F(j)(T) applied to cell 1, so a row *is* a polynomial
//! in T modulo F(n+1), and solving for t is one division of polynomials: no elimination.

use super::poly::{Bezout, Poly};
use crate::grid::{Board, Size, bits};

/// Which cells a press counts towards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// The four neighbours alone. The kernel is the self-solving boards.
    Neighbours,
    /// The neighbours and the cell itself. The kernel is the quiet patterns.
    Cross,
}

/// The equation of one size of board, ready to solve.
pub(super) struct System {
    size: Size,
    reach: Reach,
    modulus: Poly,
    bezout: Bezout,
}

impl System {
    pub fn new(size: Size, reach: Reach) -> Self {
        let x = Poly::from_bits(0b10);
        let y = Poly::from_bits(0b10 | u64::from(reach == Reach::Cross));
        let modulus = Poly::fibonacci(size.columns() + 1, &x);
        let bezout = Poly::bezout(Poly::fibonacci(size.rows() + 1, &y), modulus.clone());
        Self { size, reach, modulus, bezout }
    }

    pub fn nullity(&self) -> usize {
        self.bezout.gcd.len() - 1
    }

    /// The top rows of a basis of the kernel.
    pub fn kernel(&self) -> impl Iterator<Item = Vec<u64>> + use<> {
        let width = self.size.columns();
        let first = if self.nullity() > 0 { self.row_of(&self.bezout.annihilator) } else { vec![] };
        let mut rows = Chase { previous: bits::empty(width), current: first, width };
        let blank = bits::empty(width);
        (0..self.nullity()).map(move |_| {
            let top = rows.current.clone();
            rows.advance(Reach::Neighbours, &blank);
            top
        })
    }

    pub fn into_basis(self) -> impl Iterator<Item = Board> {
        self.kernel().map(move |top| self.pattern(&top))
    }

    /// A top row that chases the lights away, or else the bottom row of a witness that none does.
    pub fn top_row<'a>(&self, lit: impl Fn(usize) -> &'a [u64]) -> Result<Vec<u64>, Vec<u64>> {
        let leftover = self.leftover(lit);
        let is_odd = |row: &Vec<u64>| {
            let shared = row.iter().zip(&leftover).fold(0, |sum, (a, b)| sum ^ (a & b));
            shared.count_ones() % 2 == 1
        };
        self.kernel().find(is_odd).map_or_else(|| Ok(self.top_row_against(&leftover)), Err)
    }

    /// Presses that clear the board if any do. They are linear in the lights, solvable or not.
    pub fn nearest_presses(&self, lit: &Board) -> Board {
        let lit = |row: usize| lit.row(row);
        self.chase(&self.top_row_against(&self.leftover(lit)), lit)
    }

    /// What the lights alone leave on the bottom row.
    fn leftover<'a>(&self, lit: impl Fn(usize) -> &'a [u64]) -> Vec<u64> {
        let mut rows = Chase::starting(&bits::empty(self.size.columns()), self.size.columns());
        (0..self.size.rows()).for_each(|row| rows.advance(self.reach, lit(row)));
        rows.current
    }

    fn top_row_against(&self, leftover: &[u64]) -> Vec<u64> {
        let Bezout { gcd, inverse, .. } = &self.bezout;
        let mut top = Poly::default();
        self.poly_of(leftover).reduce(gcd, |power| top.add_shifted(inverse, power));
        top.reduce(&self.modulus, |_| ());
        self.row_of(&top)
    }

    /// All the presses that follow from a top row.
    pub fn chase<'a>(&self, top: &[u64], lit: impl Fn(usize) -> &'a [u64]) -> Board {
        let mut presses = Board::empty(self.size);
        let mut rows = Chase::starting(top, self.size.columns());
        for row in 0..self.size.rows() {
            presses.row_mut(row).copy_from_slice(&rows.current);
            rows.advance(self.reach, lit(row));
        }
        presses
    }

    /// The member of the kernel with this top row.
    pub fn pattern(&self, top: &[u64]) -> Board {
        let blank = bits::empty(self.size.columns());
        self.chase(top, |_| &blank)
    }

    /// The member of the kernel with this bottom row: the kernel is the same upside down.
    pub fn pattern_ending_in(&self, bottom: &[u64]) -> Board {
        let (upside_down, mut pattern) = (self.pattern(bottom), Board::empty(self.size));
        for (row, mirror) in (0..self.size.rows()).rev().enumerate() {
            pattern.row_mut(row).copy_from_slice(upside_down.row(mirror));
        }
        pattern
    }

    /// The sum of F(j) over the row's cells j, by Clenshaw's recurrence.
    fn poly_of(&self, row: &[u64]) -> Poly {
        let one = Poly::from_bits(1);
        let (mut newer, mut older) = (Poly::default(), Poly::default());
        for column in (0..self.size.columns()).rev() {
            older.add_shifted(&newer, 1);
            if bits::contains(row, column) {
                older.add_shifted(&one, 0);
            }
            std::mem::swap(&mut newer, &mut older);
        }
        newer
    }

    /// The polynomial at T, applied to the first cell, by Horner's rule. Its degree is below the
    /// width, so nothing reaches the far edge.
    fn row_of(&self, poly: &Poly) -> Vec<u64> {
        let mut row = bits::empty(self.size.columns());
        let mut next = row.clone();
        for (steps, power) in (0..poly.len()).rev().enumerate() {
            let reached = ..steps / 64 + 1;
            next[reached].fill(0);
            next[0] = u64::from(poly.coefficient(power));
            vectorized!(_ => add_reach(&mut next[reached], &row[reached], Reach::Neighbours));
            std::mem::swap(&mut row, &mut next);
        }
        row
    }
}

/// The last two rows of a chase.
struct Chase {
    previous: Vec<u64>,
    current: Vec<u64>,
    width: usize,
}

impl Chase {
    fn starting(top: &[u64], width: usize) -> Self {
        Self { previous: bits::empty(width), current: top.to_vec(), width }
    }

    /// Presses beneath every light that is still on in the current row.
    fn advance(&mut self, reach: Reach, lit: &[u64]) {
        self.previous.iter_mut().zip(lit).for_each(|(word, lit)| *word ^= lit);
        vectorized!(_ => add_reach(&mut self.previous, &self.current, reach));
        bits::trim(&mut self.previous, self.width);
        std::mem::swap(&mut self.previous, &mut self.current);
    }
}

/// Adds what a row of presses does to its own row.
#[inline(always)]
fn add_reach(sum: &mut [u64], row: &[u64], reach: Reach) {
    let own = if reach == Reach::Cross { u64::MAX } else { 0 };
    let within = |word: u64| word << 1 ^ word >> 1 ^ word & own;
    let last = row.len() - 1;
    if last == 0 {
        sum[0] ^= within(row[0]);
        return;
    }
    sum[0] ^= within(row[0]) ^ row[1] << 63;
    for (word, three) in sum[1..].iter_mut().zip(row.windows(3)) {
        *word ^= three[0] >> 63 ^ within(three[1]) ^ three[2] << 63;
    }
    sum[last] ^= row[last - 1] >> 63 ^ within(row[last]);
}
