//! Ranges of sizes, and the step that narrows them.

use cucumber::given;

use super::parameters::Condition;
use super::world::{Given, Puzzle};
use super::{Checked, Dimensions, Fault, GridWorld};
use crate::grid::Size;
use crate::words::grouped;

pub const MOST_SIZES: usize = 1_000_000;

pub fn side(size: Dimensions) -> Checked<usize> {
    size.is_square()
        .then(|| size.rows())
        .ok_or_else(|| Fault::Refused(format!("{} is not square", *size)))
}

pub fn squares(first: Dimensions, last: Dimensions) -> Checked<impl Iterator<Item = Size>> {
    Ok((side(first)?..=side(last)?).map(|side| Size::known(side, side)))
}

pub fn rectangles(first: Dimensions, last: Dimensions) -> Checked<impl Iterator<Item = Size>> {
    let (rows, columns) = (first.rows()..last.rows() + 1, first.columns()..last.columns() + 1);
    if rows.len() * columns.len() > MOST_SIZES {
        return Err(Fault::Refused(format!(
            "a range may hold at most {} sizes",
            grouped(MOST_SIZES)
        )));
    }
    Ok(itertools::iproduct!(rows, columns).map(|(rows, columns)| Size::known(rows, columns)))
}

#[given(expr = "only sizes where {condition}")]
fn only_sizes_where(world: &mut GridWorld, condition: Condition) -> Checked {
    match std::mem::take(&mut world.puzzle) {
        Puzzle::Lights(grids) => narrow(world, grids, &condition),
        Puzzle::Lattice(lattices) => narrow(world, lattices, &condition),
        Puzzle::Template(rounds) => narrow(world, rounds, &condition),
        Puzzle::Census(sides) => narrow(world, sides, &condition),
        Puzzle::Endless(mut endless) => {
            endless.conditions.push(condition);
            world.puzzle = Puzzle::Endless(endless);
            Ok(())
        }
        Puzzle::None => Err(world.puzzle.misfit("a range of sizes")),
    }
}

fn narrow<S: Given>(world: &mut GridWorld, subjects: Vec<S>, condition: &Condition) -> Checked {
    let mut kept = Vec::new();
    for subject in subjects {
        world.budget().check()?;
        kept.extend(condition.holds(subject.size())?.then_some(subject));
    }
    world.start(kept)
}
