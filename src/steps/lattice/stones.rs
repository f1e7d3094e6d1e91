//! Steps that set up a lattice, place stones on it, and look at what is there.

use cucumber::gherkin::Step;
use cucumber::{given, then, when};

use super::{refusal, show_position, total_waste, with_stones};
use crate::grid::{Mark, Picture, Size, Theme};
use crate::lattice::{self, Position};
use crate::steps::parameters::{Cells, OneBoard};
use crate::steps::{
    Amount, Checked, Dimensions, Fault, Figure, GridWorld, Number, Sizes, Topic, declare, inline,
    rectangles, require, squares,
};

declare!(
    Topic::of::<Position>("The lattice", include_str!("stones.rs"))
        .with_examples(include_str!("examples.feature"))
);

/// A lattice of that size, with no stone on it.
#[given(expr = "a/an {size} lattice")]
fn a_lattice(world: &mut GridWorld, size: Dimensions) -> Checked {
    world.start([Position::new(*size)])
}

/// A square lattice with no stone on it. The side may be a sum.
#[given(expr = "a square lattice of side {number}")]
fn a_square(world: &mut GridWorld, side: Number) -> Checked {
    let side = side.constant()?;
    world.start([Position::new(Size::new(side, side).map_err(Fault::refused)?)])
}

/// A lattice with just these stones on it.
#[given(expr = "the lattice:{board}")]
fn the_lattice(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let stones = board.read(step)?;
    world.start([Position::new(stones.size()).with_stones(&stones).map_err(refusal)?])
}

/// A lattice without these points, which take no stone and need no cover.
#[given(expr = "the lattice with holes:{cells}")]
fn with_holes(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let holes = cells.read(step)?;
    world.start([Position::new(holes.size()).with_holes(&holes).map_err(refusal)?])
}

/// Each square lattice of the range, with no stone on it.
#[given(expr = "every square lattice {sizes}")]
fn every_square(world: &mut GridWorld, sizes: Sizes) -> Checked {
    world.start(squares(sizes.first, sizes.last)?.map(Position::new))
}

/// Each lattice whose rows and columns are in the range, with no stone on it.
#[given(expr = "every lattice {sizes}")]
fn every_lattice(world: &mut GridWorld, sizes: Sizes) -> Checked {
    world.start(rectangles(sizes.first, sizes.last)?.map(Position::new))
}

/// Puts a white stone on that point, or takes one off.
#[when(expr = "I swap the stone at row {number}, column {number}")]
async fn swap(world: &mut GridWorld, row: Number, column: Number) -> Checked {
    world
        .play::<Position>(move |it| with_stones(it, &(it.cell(&row, &column)? ^ &it.stones())))
        .await
}

/// Adds these stones to those that are there.
#[when(expr = "I place the stones:{board}")]
async fn place(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let stones = board.read(step)?;
    world.play::<Position>(move |it| with_stones(it, &(it.stones() | it.fitting(&stones)?))).await
}

/// Adds the knight's-move pattern with its corners mended, for sides from 10.
#[when("I place stones by the direct construction")]
async fn construct(world: &mut GridWorld) -> Checked {
    world
        .play::<Position>(|it| {
            let too_small =
                || Fault::Undecided("the construction needs both sides to be at least 10".into());
            with_stones(it, &(lattice::construct(it.size()).ok_or_else(too_small)? | &it.stones()))
        })
        .await
}

/// So many stones are there now.
#[then(expr = "it has {amount} white stone(s)")]
async fn white_stones(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            show_position(it);
            claimed.count(it.stones().count(), "white stone")
        })
        .await
}

/// So many points have no stone on or beside them.
#[then(expr = "it has {amount} uncovered point(s)")]
async fn uncovered_points(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            show_position(it);
            claimed.count(it.uncovered().count(), "uncovered point")
        })
        .await
}

/// Just these points have a stone on or beside them.
#[then(expr = "the covered points are:{cells}")]
async fn covered_points(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let claimed = cells.read(step)?;
    world
        .for_each_lattice(|it| {
            let covered = it.covered();
            let picture =
                || Picture::new(Theme::Stones, it.stones()).marked(Mark::Dot, covered.cells());
            it.show(|| {
                Figure::board("The stones, with a dot on each point that they cover", picture())
            });
            require(covered == *it.fitting(&claimed)?, || format!("they are {}", inline(&covered)))
        })
        .await
}

/// The covered points are those that so many moves up, down or sideways take to a stone.
#[then(expr = "it covers just the points within {number} step(s) of a stone")]
async fn covers_within(world: &mut GridWorld, steps: Number) -> Checked {
    world
        .for_each_lattice(|it| {
            let (stones, reach, covered) = (it.stones(), it.number(&steps)?, it.covered());
            it.size().positions().try_for_each(|(row, column)| {
                if column == 0 {
                    it.budget().check()?;
                }
                let is_near =
                    |(r, c): (usize, usize)| r.abs_diff(row) + c.abs_diff(column) <= reach;
                let is_a_point = !it.holes().is_some_and(|holes| holes.get(row, column));
                let agrees =
                    covered.get(row, column) == (is_a_point && stones.cells().any(is_near));
                require(agrees, || format!("it covers {}", inline(&covered)))
            })
        })
        .await
}

/// The stones that are there have so many arms off the board, or on a point that is covered already.
#[then(expr = "it has a waste of {amount}")]
async fn waste(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            show_position(it);
            claimed.check(total_waste(it))
        })
        .await
}

/// The same as "it has … white stones".
#[then(expr = "it uses {amount} stone(s)")]
async fn uses_stones(world: &mut GridWorld, claimed: Amount) -> Checked {
    white_stones(world, claimed).await
}

/// So many pairs of the stones that are there stand side by side, in a row or a column.
#[then(expr = "it has {amount} pair(s) of adjacent stones")]
async fn adjacent_pairs(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            show_position(it);
            let stones = it.stones();
            let beside = stones.cells().flat_map(|(row, column)| it.size().neighbours(row, column));
            let ends = beside.filter(|&(row, column)| stones.get(row, column)).count();
            claimed.count(ends / 2, "pair of adjacent stones")
        })
        .await
}

/// So many points have two or more stones on or beside them.
#[then(expr = "it has {amount} point(s) covered more than once")]
async fn covered_twice(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(|it| {
            show_position(it);
            let (stones, covered) = (it.stones(), it.covered());
            let is_covered_twice = |&(row, column): &(usize, usize)| {
                let near = it.size().neighbours(row, column).chain([(row, column)]);
                near.filter(|&(row, column)| stones.get(row, column)).count() > 1
            };
            claimed.count(covered.cells().filter(is_covered_twice).count(), "point")
        })
        .await
}
