//! Steps about placing stones on a lattice, and about how few will do.

use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then, when};

use super::judge::inline;
use super::memo::Question;
use super::parameters::{Cells, OneBoard};
use super::scene::{Setting, Subject};
use super::world::{Given, Puzzle};
use super::{
    Amount, Checked, Dimensions, Fault, Figure, Finding, GridWorld, Number, Scene, require, sizes,
};
use crate::grid::{Board, Mark, Picture, Size, Theme};
use crate::lattice::{self, Minimum, Position, Proof, Sides};
use crate::words::{counted, grouped};

impl Subject for Position {
    fn size(&self) -> Size {
        self.size()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }
}

impl Given for Position {
    const NAME: &'static str = "a lattice";
    const PUZZLE: fn(Vec<Self>) -> Puzzle = Puzzle::Lattice;

    fn of(puzzle: &mut Puzzle) -> Option<&mut Vec<Self>> {
        if let Puzzle::Lattice(lattices) = puzzle { Some(lattices) } else { None }
    }
}

#[given(expr = "a/an {size} lattice")]
fn a_lattice(world: &mut GridWorld, size: Dimensions) -> Checked {
    world.start([Position::new(*size)])
}

#[given(expr = "a square lattice of side {number}")]
fn a_square(world: &mut GridWorld, side: Number) -> Checked {
    let side = side.constant()?;
    world.start([Position::new(Size::new(side, side).map_err(Fault::refused)?)])
}

#[given(expr = "the lattice:{board}")]
fn the_lattice(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let stones = board.read(step)?;
    world.start([Position::new(stones.size()).with_stones(&stones)?])
}

#[given(expr = "the lattice with holes:{cells}")]
fn with_holes(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let holes = cells.read(step)?;
    world.start([Position::new(holes.size()).with_holes(&holes)?])
}

#[given(expr = "every square lattice from {size} to {size}")]
fn every_square(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    world.start(sizes::squares(first, last)?.map(Position::new))
}

#[given(expr = "every lattice from {size} to {size}")]
fn every_lattice(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    world.start(sizes::rectangles(first, last)?.map(Position::new))
}

#[when(expr = "I swap the stone at row {number}, column {number}")]
async fn swap(world: &mut GridWorld, row: Number, column: Number) -> Checked {
    world.play(move |it| with_stones(it, &(it.cell(&row, &column)? ^ &it.stones()))).await
}

#[when(expr = "I place the stones:{board}")]
async fn place(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let stones = board.read(step)?;
    world.play::<Position>(move |it| with_stones(it, &(it.stones() | it.fitting(&stones)?))).await
}

#[when("I place stones by the direct construction")]
async fn construct(world: &mut GridWorld) -> Checked {
    world
        .play(|it| {
            let too_small =
                || Fault::Undecided("the construction needs both sides to be at least 10".into());
            with_stones(it, &(lattice::construct(it.size()).ok_or_else(too_small)? | &it.stones()))
        })
        .await
}

/// That many are enough, and no fewer are, whatever stones are on the lattice now.
#[then(expr = "it needs {amount} stone(s)( in turn)")]
async fn needs_stones(world: &mut GridWorld, claimed: Amount) -> Checked {
    if let Puzzle::Endless(endless) = &world.puzzle {
        let endless = endless.clone();
        return world.solve(move |world| endless.needs(claimed, world)).await;
    }
    world
        .for_each_lattice(move |it| {
            // A cover alone settles "at most", with no need of a lower bound.
            let cover = some_best_cover(it)?;
            it.show(|| draw(&it.cleared(), &cover.stones, "A best answer: "));
            if !claimed.is_exact() && it.judge(&claimed, 0, cover.stones.count())? == Some(true) {
                return Ok(Finding::HOLDS);
            }
            let best = if cover.proof == Proof::Cited { it.minimum()? } else { cover };
            claimed.count(best.stones.count(), "stone")
        })
        .await
}

#[then(expr = "it needs {amount} more stone(s)")]
async fn needs_more(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(move |it| claimed.count(more_stones(it)?, "more stone")).await
}

#[then("it can be completed to a best answer")]
async fn can_be_completed(world: &mut GridWorld) -> Checked {
    world
        .for_each_lattice(|it| {
            let (from_here, fewest) =
                (it.stones().count() + more_stones(it)?, it.minimum()?.stones.count());
            require(from_here == fewest, || {
                format!("from here it takes {}, and {fewest} will do", counted(from_here, "stone"))
            })
        })
        .await
}

#[then("it cannot be completed to a best answer")]
async fn cannot_be_completed(world: &mut GridWorld) -> Checked {
    world
        .for_each_lattice(|it| {
            let more = more_stones(it)?;
            require(it.stones().count() + more > it.minimum()?.stones.count(), || {
                format!("it can, with {}", counted(more, "more stone"))
            })
        })
        .await
}

/// That many or fewer, counting the stones that are there.
#[then(expr = "it can be covered with {number} stone(s)")]
async fn can_be_covered(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(move |it| {
            let needed = needed_beside(it, &stones)?;
            require(needed <= it.number(&stones)?, || {
                let lead = if it.stones().is_empty() {
                    "it needs"
                } else {
                    "with those that are there, it takes"
                };
                format!("{lead} {}", counted(needed, "stone"))
            })
        })
        .await
}

#[then(expr = "it cannot be covered with {number} stone(s)")]
async fn cannot_be_covered(world: &mut GridWorld, stones: Number) -> Checked {
    world
        .for_each_lattice(move |it| {
            let needed = needed_beside(it, &stones)?;
            require(needed > it.number(&stones)?, || {
                format!("{} will do", counted(needed, "stone"))
            })
        })
        .await
}

#[then(expr = "it has {amount} white stone(s)")]
async fn white_stones(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            show_position(it);
            claimed.count(it.stones().count(), "white stone")
        })
        .await
}

#[then(expr = "it has {amount} uncovered point(s)")]
async fn uncovered_points(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_lattice(move |it| claimed.count(uncovered(it), "uncovered point")).await
}

#[then(expr = "the covered points are:{cells}")]
async fn covered_points(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let claimed = cells.read(step)?;
    world
        .for_each_lattice(move |it| {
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

#[then(expr = "it has a waste of {amount}")]
async fn waste(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_lattice(move |it| {
            show_position(it);
            claimed.check(total_waste(it))
        })
        .await
}

/// A certificate shows it. Where none is found, that decides nothing.
#[then(expr = "its outer {number} ring(s) waste(s) at least {number} in every cover")]
async fn rings_waste(world: &mut GridWorld, rings: Number, waste: Number) -> Checked {
    world
        .for_each_lattice(move |it| {
            let (size, rings, waste) = (it.size(), it.number(&rings)?, it.number(&waste)?);
            if it.holes().is_some() {
                return Err(Fault::refused("the ring knows nothing of holes"));
            }
            let in_all = 5 * some_best_cover(it)?.stones.count() - size.cells();
            require(waste <= in_all, || {
                format!("a best answer wastes only {} in all", grouped(in_all))
            })?;
            let shortfall = 2 * (size.rows() + size.columns()) as i32 - waste as i32;
            let certificate =
                lattice::search_ring(Sides::Exactly(size), rings, shortfall, it.budget())?;
            certificate
                .map(|_| Finding::HOLDS)
                .ok_or(Fault::Undecided("so many rings yield no certificate of that".into()))
        })
        .await
}

impl Scene<'_, Position> {
    /// A minimum cover of the lattice without its stones. Its proof is computed, never cited.
    pub fn minimum(&self) -> Checked<Arc<Minimum>> {
        match self.holes() {
            None => proved_minimum(self.size(), self.setting),
            Some(_) => completion(&self.cleared(), self.setting),
        }
    }

    /// The smallest cover that keeps the stones that are there.
    pub fn completion(&self) -> Checked<Arc<Minimum>> {
        if self.is_blank() { self.minimum() } else { completion(self, self.setting) }
    }
}

pub fn proved_minimum(size: Size, setting: &Setting) -> Checked<Arc<Minimum>> {
    let quick = quick_minimum(size, setting)?;
    if quick.proof == Proof::Cited { completion(&Position::new(size), setting) } else { Ok(quick) }
}

fn quick_minimum(size: Size, setting: &Setting) -> Checked<Arc<Minimum>> {
    Ok(setting
        .memo
        .recall(Question::QuickMinimum(size), size, || lattice::solve(size, &setting.budget))?)
}

fn completion(position: &Position, setting: &Setting) -> Checked<Arc<Minimum>> {
    let solve = || lattice::complete(position, &setting.budget);
    Ok(setting.memo.recall(Question::Completion(position.clone()), position.size(), solve)?)
}

/// A minimum cover whose lower bound may only be cited.
fn some_best_cover(it: &Scene<'_, Position>) -> Checked<Arc<Minimum>> {
    if it.holes().is_some() { it.minimum() } else { quick_minimum(it.size(), it.setting) }
}

/// The fewest stones from here, or some number that is enough and is within `limit`.
fn needed_beside(it: &Scene<'_, Position>, limit: &Number) -> Checked<usize> {
    let limit = it.number(limit)?;
    let quick = it
        .is_blank()
        .then(|| some_best_cover(it))
        .transpose()?
        .filter(|cover| cover.stones.count() <= limit);
    let cover = quick.map_or_else(|| it.completion(), Ok)?;
    it.show(|| draw(it, &cover.stones, "A best answer: "));
    Ok(cover.stones.count())
}

fn more_stones(it: &Scene<'_, Position>) -> Checked<usize> {
    let best = it.completion()?;
    it.show(|| draw(it, &best.stones, "The best way on from here: "));
    Ok(best.stones.count() - it.stones().count())
}

fn with_stones(it: &Scene<'_, Position>, stones: &Board) -> Checked<Position> {
    Ok(it.cleared().with_stones(stones)?)
}

pub fn play_best(it: &Scene<'_, Position>) -> Checked<Position> {
    with_stones(it, &it.completion()?.stones)
}

pub fn uncovered(it: &Scene<'_, Position>) -> usize {
    show_position(it);
    it.uncovered().count()
}

fn total_waste(position: &Position) -> usize {
    position.waste().iter().map(|&(_, units)| units).sum()
}

fn show_position(it: &Scene<'_, Position>) {
    it.show(|| draw(it, &it.stones(), ""));
}

fn draw(lattice: &Position, stones: &Board, lead: &str) -> Figure {
    let position = lattice.cleared().with_stones(stones).unwrap_or_else(|_| lattice.clone());
    let marks = match total_waste(&position) {
        _ if !position.uncovered().is_empty() => "crosses mark uncovered points".into(),
        waste => format!("waste {waste}, a diamond for each unit"),
    };
    Figure::board(
        format!("{lead}{}; {marks}", counted(stones.count(), "stone")),
        position.picture(),
    )
}
