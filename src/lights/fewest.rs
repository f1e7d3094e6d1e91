//! The shortest solution: any solution, plus the quiet pattern that cancels most of it.
//!
//! A cell's *signature* has a bit for each basis pattern that holds it. Cells with one signature
//! flip together, so only their balance of unpressed against pressed matters.

use hashbrown::HashMap;

use super::walsh::{self, Term};
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, bits};

/// The top row of the quiet pattern that leaves the fewest presses. The basis has at most 32 rows.
pub(super) fn lightest_quiet_top(
    presses: &Board,
    basis: &[Vec<u64>],
    budget: &Budget,
) -> Result<Vec<u64>, Undecided> {
    let choice = walsh::best_choice(&balances(presses, basis, budget)?, basis.len(), budget)?;
    let mut top = bits::empty(presses.size().columns());
    for chosen in bits::ones([u64::from(choice)]) {
        top.iter_mut().zip(&basis[chosen]).for_each(|(word, quiet)| *word ^= quiet);
    }
    Ok(top)
}

/// Rows whose cells have the same signatures, and each column's balance over those rows.
struct RowClass {
    signatures: Vec<u32>,
    balances: Vec<i16>,
}

/// For each signature, its unpressed cells less its pressed ones.
fn balances(presses: &Board, basis: &[Vec<u64>], budget: &Budget) -> Result<Vec<Term>, Undecided> {
    let (rows, width) = (presses.size().rows(), presses.size().columns());
    // All the basis patterns are chased at once, a bit each, between two blank columns.
    let (mut above, mut level) = (vec![0u32; width + 2], vec![0u32; width + 2]);
    for (pattern, top) in basis.iter().enumerate() {
        bits::ones(top.iter().copied()).for_each(|column| level[column + 1] |= 1 << pattern);
    }
    // Lemma: two rows with the same first signature have the same signatures throughout.
    //
    // A quiet pattern can be chased sideways as well as down: with S the rule that adds each cell of
    // a column to itself and its neighbours, column j is F(j)(S) applied to column 1, for a
    // Fibonacci polynomial F(j). S commutes with chasing, so it takes quiet patterns to quiet
    // patterns. Column j of any quiet pattern is therefore column 1 of another, and two rows that
    // agree in column 1 of every quiet pattern agree in column j of every one too.
    let mut classes: HashMap<u32, RowClass> = HashMap::new();
    for row in 0..rows {
        budget.hold(classes.len() * width, 12)?;
        let class = classes.entry(level[1]).or_insert_with(|| RowClass {
            signatures: level[1..=width].to_vec(),
            balances: vec![0; width],
        });
        for (balances, &pressed) in class.balances.chunks_mut(64).zip(presses.row(row)) {
            for (bit, balance) in balances.iter_mut().enumerate() {
                *balance += 1 - 2 * (pressed >> bit & 1) as i16;
            }
        }
        for (cell, three) in above[1..].iter_mut().zip(level.windows(3)) {
            *cell ^= three[0] ^ three[1] ^ three[2];
        }
        std::mem::swap(&mut above, &mut level);
    }
    let mut balances: HashMap<u32, i32> = HashMap::new();
    for class in classes.into_values() {
        budget.hold(balances.len(), 64)?;
        for (signature, balance) in class.signatures.into_iter().zip(class.balances) {
            *balances.entry(signature).or_default() += i32::from(balance);
        }
    }
    Ok(balances
        .into_iter()
        .filter(|&(signature, balance)| signature != 0 && balance != 0)
        .map(|(signature, weight)| Term { signature, weight })
        .collect())
}
