//! gridproof with one more step: Lights Out on a torus, where each edge wraps round to its opposite.

use std::process::ExitCode;

use cucumber::then;
use gridproof::grid::{Board, Size};
use gridproof::steps::{Amount, Checked};
use gridproof::{GridWorld, plain};

#[then(expr = "on a torus it has nullity {amount}")]
async fn torus_nullity(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            let size = it.size();
            let presses = size.positions().map(|(row, column)| toggled(size, row, column));
            claimed.check(size.cells() - plain::rank(presses, it.budget())?)
        })
        .await
}

/// The lamps that one press toggles.
fn toggled(size: Size, row: usize, column: usize) -> Board {
    let (rows, columns) = (size.rows(), size.columns());
    let arms = [(0, 0), (1, 0), (rows - 1, 0), (0, 1), (0, columns - 1)];
    let lamps = arms.map(|(down, across)| ((row + down) % rows, (column + across) % columns));
    Board::with_cells(size, lamps)
}

fn main() -> ExitCode {
    gridproof::cli::main()
}
