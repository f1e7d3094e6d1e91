//! Confirms Lights Out evidence by pressing the buttons.

use super::press;
use crate::grid::Board;

/// Whether the presses leave every light off.
pub fn clears(lit: &Board, presses: &Board) -> bool {
    lit.size() == presses.size() && press(lit, presses).is_empty()
}

/// Whether `witness` proves the board unsolvable: it is quiet, and meets an odd number of lit cells.
///
/// A press toggles a cell of the witness exactly when pressing that cell would toggle the pressed
/// one. So a quiet pattern has an even number of its cells toggled by every press.
pub fn is_witness(lit: &Board, witness: &Board) -> bool {
    clears(&Board::empty(lit.size()), witness) && (witness.clone() & lit).count() % 2 == 1
}

/// Whether pressing exactly the lit cells clears the board.
pub fn is_self_solving(lit: &Board) -> bool {
    clears(lit, lit)
}
