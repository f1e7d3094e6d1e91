//! Steps that take many boards of each Lights Out grid.

use cucumber::when;

use super::Grid;
use crate::grid::Board;
use crate::lights::{self, self_solving};
use crate::steps::{Checked, GridWorld, Set, Topic, choices, declare};

declare!(Topic::of::<Grid>("Lights Out", include_str!("sets.rs")));

/// From here on, "it" is each way to light the grid, the dark one included.
#[when("I take each board")]
async fn each_board(world: &mut GridWorld) -> Checked {
    world
        .take_each::<Grid, Grid>(|it| {
            let size = it.size();
            let board = move |number| Some(Grid::with(Board::numbered(size, number)));
            Ok(Set::new(size, choices(size.cells())?, board))
        })
        .await
}

/// From here on, "it" is each board that some presses clear, the dark one included.
///
/// The last cells of a row tell the quiet patterns apart, one cell for each of a basis. So presses
/// that leave out the last of those cells reach each solvable board once.
#[when("I take each solvable board")]
async fn each_solvable(world: &mut GridWorld) -> Checked {
    world
        .take_each::<Grid, Grid>(|it| {
            let size = it.size();
            let (count, dark) =
                (choices(size.cells() - lights::nullity(size))?, Board::empty(size));
            let board = move |number| {
                Some(Grid::with(lights::press(&dark, &Board::numbered(size, number))))
            };
            Ok(Set::new(size, count, board))
        })
        .await
}

/// From here on, "it" is each board that pressing its lit cells clears, the dark one included.
#[when("I take each self-solving board")]
async fn each_self_solving(world: &mut GridWorld) -> Checked {
    world
        .take_each::<Grid, Grid>(|it| {
            let size = it.size();
            let count = choices(self_solving::dimension(size))?;
            let basis: Vec<Board> = self_solving::basis(size).collect();
            let sum = move |number: u64| {
                let chosen = basis.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 1);
                Some(Grid::with(chosen.fold(Board::empty(size), |sum, (_, board)| sum ^ board)))
            };
            Ok(Set::new(size, count, sum)
                .holding(count.ilog2() as usize * Board::empty(size).bytes()))
        })
        .await
}
