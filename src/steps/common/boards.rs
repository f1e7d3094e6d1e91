//! Steps about how a board looks.

use cucumber::gherkin::Step;
use cucumber::then;

use crate::grid::{Picture, Symmetry};
use crate::steps::parameters::{OneBoard, Symmetries};
use crate::steps::{Checked, Fault, Figure, GridWorld, It, Shape, Topic, declare, inline, require};

declare!(Topic::of_any_puzzle("Any puzzle", include_str!("boards.rs")));

/// Just these cells are lit, hold a piece or are coloured.
#[then(expr = "the board is:{board}")]
async fn board_is(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let claimed = board.read(step)?;
    world
        .for_each_board(|it| {
            let actual = it.board();
            if actual != *it.fitting(&claimed)? {
                let pictures =
                    [&claimed, &actual].map(|board| Picture::new(it.theme(), board.clone()));
                it.show(|| Figure::Boards("Claimed, and computed".into(), pictures.into()));
            }
            require(actual == claimed, || format!("it is {}", inline(&actual)))
        })
        .await
}

/// That reflection or turn leaves the board as it is, with any holes or overlays.
#[then(expr = "it is symmetric {symmetry}")]
async fn is_symmetric(world: &mut GridWorld, symmetries: Symmetries) -> Checked {
    world.for_each_board(|it| require(is_kept(it, symmetries)?, || "it is not".into())).await
}

/// That reflection or turn changes the board, or its holes or overlays.
#[then(expr = "it is not symmetric {symmetry}")]
async fn is_not_symmetric(world: &mut GridWorld, symmetries: Symmetries) -> Checked {
    world.for_each_board(|it| require(!is_kept(it, symmetries)?, || "it is".into())).await
}

fn is_kept(it: &It<'_>, Symmetries(symmetries): Symmetries) -> Checked<bool> {
    if !symmetries.iter().all(|symmetry| Symmetry::keeping(it.size()).contains(symmetry)) {
        return Err(Fault::Refused(format!(
            "only a square can have this symmetry, and this is {}",
            it.size()
        )));
    }
    it.show(|| Figure::board("The board", it.picture()));
    let shape = Shape::of(&**it);
    Ok(symmetries.iter().all(|&symmetry| shape.under(symmetry) == shape))
}
