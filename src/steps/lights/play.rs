//! Steps about playing and solving Lights Out.

use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then, when};
use num_bigint::BigInt;

use super::memo::Question;
use super::parameters::{Cells, OneBoard};
use super::scene::Subject;
use super::world::{Given, Puzzle};
use super::{
    Amount, Checked, Dimensions, Fault, Figure, Finding, GridWorld, Number, Scene, require, sizes,
};
use crate::grid::{Board, Mark, Picture, Size, Theme};
use crate::lights::{self, Outcome, Solution, check};
use crate::words::counted;

/// A Lights Out grid, and its lamps.
pub struct Grid {
    size: Size,
    /// `None` until a step says which are lit.
    lit: Option<Board>,
}

impl Grid {
    fn unlit(size: Size) -> Self {
        Self { size, lit: None }
    }

    fn with(lit: Board) -> Self {
        Self { size: lit.size(), lit: Some(lit) }
    }

    /// The lamps that are on.
    pub fn lit(&self) -> Board {
        self.lit.clone().unwrap_or_else(|| Board::empty(self.size))
    }

    /// The same, for a step that would say nothing about a grid that nobody lit.
    pub fn puzzle(&self) -> Checked<&Board> {
        self.lit.as_ref().ok_or_else(|| Fault::refused(
            "nobody lit this grid, so it is solved already: light some lamps first, or write `every board can be solved`",
        ))
    }
}

impl Subject for Grid {
    fn size(&self) -> Size {
        self.size
    }

    fn bytes(&self) -> usize {
        self.lit.as_ref().map_or(0, Board::bytes)
    }
}

impl Given for Grid {
    const NAME: &'static str = "a Lights Out board";
    const PUZZLE: fn(Vec<Self>) -> Puzzle = Puzzle::Lights;

    fn of(puzzle: &mut Puzzle) -> Option<&mut Vec<Self>> {
        if let Puzzle::Lights(grids) = puzzle { Some(grids) } else { None }
    }
}

#[given(expr = "a/an {size} Lights Out grid")]
fn a_grid(world: &mut GridWorld, size: Dimensions) -> Checked {
    world.start([Grid::unlit(*size)])
}

#[given(expr = "the Lights Out board:{board}")]
fn the_board(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    world.start([Grid::with(board.read(step)?)])
}

#[given(expr = "every square Lights Out grid from {size} to {size}")]
fn every_square(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    world.start(sizes::squares(first, last)?.map(Grid::unlit))
}

#[given(expr = "every Lights Out grid from {size} to {size}")]
fn every_grid(world: &mut GridWorld, first: Dimensions, last: Dimensions) -> Checked {
    world.start(sizes::rectangles(first, last)?.map(Grid::unlit))
}

#[when("every light is on")]
async fn all_on(world: &mut GridWorld) -> Checked {
    world.play::<Grid>(|it| Ok(Grid::with(Board::full(it.size())))).await
}

#[when(expr = "I press row {number}, column {number}")]
async fn press_one(world: &mut GridWorld, row: Number, column: Number) -> Checked {
    world.play(move |it| press(it, &it.cell(&row, &column)?)).await
}

#[when(expr = "I press:{cells}")]
async fn press_cells(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let presses = cells.read(step)?;
    world.play(move |it| press(it, it.fitting(&presses)?)).await
}

#[when("I press every lit cell")]
async fn press_the_lit(world: &mut GridWorld) -> Checked {
    world.play(|it| press(it, it.puzzle()?)).await
}

#[then(expr = "it has {amount} lit cell(s)")]
async fn lit_cells(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            it.show(|| Figure::board("The lights now", lamps(&it.lit())));
            claimed.count(it.lit().count(), "lit cell")
        })
        .await
}

#[then("it can be solved")]
async fn can_be_solved(world: &mut GridWorld) -> Checked {
    world
        .for_each_grid(|it| solution(it, &*any_outcome(it, it.puzzle()?)?).map(|_| Finding::HOLDS))
        .await
}

#[then("it cannot be solved")]
async fn cannot_be_solved(world: &mut GridWorld) -> Checked {
    world
        .for_each_grid(|it| match solution(it, &*any_outcome(it, it.puzzle()?)?) {
            Ok(found) => Err(Fault::False(format!(
                "it is solved by {}",
                counted(found.presses.count(), "press")
            ))),
            Err(_) => Ok(Finding::HOLDS),
        })
        .await
}

/// That many are enough, and no fewer are.
#[then(expr = "it needs {amount} press(es)( in turn)")]
async fn needs_presses(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            let lit = lit_for(it, &claimed)?;
            let found = solution(it, &*best_outcome(it, &lit)?)?;
            let most = found.presses.count();
            if found.fewest {
                return claimed.count(most, "press");
            }
            // A press turns off five lights at most.
            let least = lit.count().div_ceil(5);
            let range = format!("it needs from {least} to {most} presses");
            match it.judge(&claimed, least, most)? {
                Some(holds) => require(holds, || range),
                None => Err(Fault::Undecided(format!("{range}: {}", beyond_the_search(&found)))),
            }
        })
        .await
}

#[then(expr = "it has {amount} solution(s)")]
async fn solutions(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            claimed.count(any_outcome(it, &lit_for(it, &claimed)?)?.solutions(), "solution")
        })
        .await
}

#[then(expr = "this witness proves it unsolvable:{cells}")]
async fn witness(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let witness = cells.read(step)?;
    world
        .for_each_grid(move |it| {
            let proves = check::is_witness(it.puzzle()?, it.fitting(&witness)?);
            require(proves, || "that is not a quiet pattern with an odd number of lit cells".into())
        })
        .await
}

#[then(expr = "it has nullity {amount}( in turn)")]
async fn nullity(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            show_quiet_patterns(it);
            claimed.count(lights::nullity(it.size()), "independent quiet pattern")
        })
        .await
}

/// Each solvable board is reached by as many sets of presses as there are quiet patterns.
#[then(expr = "{amount} board(s) can be solved")]
async fn solvable_boards(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(move |it| {
            let rank = it.size().cells() - lights::nullity(it.size());
            claimed.count(super::arrangements::doubled(rank)?, "solvable board")
        })
        .await
}

#[then("every board can be solved")]
async fn all_solvable(world: &mut GridWorld) -> Checked {
    world
        .for_each_grid(|it| {
            show_quiet_patterns(it);
            match lights::nullity(it.size()) {
                0 => Ok(Finding::HOLDS),
                nullity @ ..=20 => {
                    Err(Fault::False(format!("only 1 in {} can", BigInt::from(1) << nullity)))
                }
                nullity => Err(Fault::False(format!("only 1 in 2^{nullity} can"))),
            }
        })
        .await
}

pub fn lamps(lit: &Board) -> Picture {
    Picture::new(Theme::Lamps, lit.clone())
}

pub fn dotted(lit: &Board, cells: &Board) -> Picture {
    lamps(lit).marked(Mark::Dot, cells.cells())
}

pub fn play_best(it: &Scene<'_, Grid>) -> Checked<Grid> {
    let found = solution(it, &*best_outcome(it, it.puzzle()?)?)?;
    if found.fewest {
        press(it, &found.presses)
    } else {
        Err(Fault::Undecided(beyond_the_search(&found)))
    }
}

/// An exact number says something even of a dark grid. A bound does not.
fn lit_for(it: &Grid, claimed: &Amount) -> Checked<Board> {
    if claimed.is_exact() { Ok(it.lit()) } else { it.puzzle().cloned() }
}

fn show_quiet_patterns(it: &Scene<'_, Grid>) {
    let patterns =
        || lights::quiet_patterns(it.size()).map(|quiet| dotted(&Board::empty(it.size()), &quiet));
    it.show(|| Figure::boards("A basis of the quiet patterns", patterns()));
}

fn press(it: &Scene<'_, Grid>, presses: &Board) -> Checked<Grid> {
    Ok(Grid::with(lights::press(&it.lit(), presses)))
}

fn beyond_the_search(found: &Solution) -> String {
    format!(
        "the fewest presses are proved up to nullity {}, and this is {}",
        lights::MAX_SEARCHED_NULLITY,
        found.nullity
    )
}

fn any_outcome(it: &Scene<'_, Grid>, lit: &Board) -> Checked<Arc<Outcome>> {
    it.recall(Question::AnyPresses(lit.clone()), |budget| lights::solve_any(lit, budget))
}

fn best_outcome(it: &Scene<'_, Grid>, lit: &Board) -> Checked<Arc<Outcome>> {
    it.recall(Question::FewestPresses(lit.clone()), |budget| lights::solve(lit, budget))
}

/// Draws the outcome, and is false if it is no solution.
fn solution(it: &Scene<'_, Grid>, outcome: &Outcome) -> Checked<Solution> {
    let (caption, solution) = match outcome {
        Outcome::Solved(solution) => ("Pressing the dotted cells clears it", Ok(solution.clone())),
        Outcome::Unsolvable { .. } => (
            "A witness: every press toggles an even number of the marked cells, and an odd number are lit",
            Err(Fault::False("it cannot be solved".into())),
        ),
    };
    it.show(|| Figure::board(caption, outcome.picture(&it.lit())));
    solution
}
