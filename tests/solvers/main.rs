//! The solver library against reference values, its plain twins, and damaged evidence.

mod checkers;
mod grid;
mod lattice;
mod lights;
mod ormat;

use gridproof::Budget;
use gridproof::grid::{Board, Size};
use gridproof::ormat::Template;

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn template(text: &str) -> Template {
    Template::new(board(text)).unwrap()
}

fn ample() -> Budget {
    Budget::default()
}

fn random_board(rng: &mut fastrand::Rng, size: Size, density: f64) -> Board {
    Board::from_fn(size, |_, _| rng.f64() < density)
}
