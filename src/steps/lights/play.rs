//! Steps about playing and solving Lights Out.

use std::sync::Arc;

use cucumber::gherkin::Step;
use cucumber::{given, then, when};
use num_bigint::BigInt;

use super::{Grid, dotted, lamps};
use crate::grid::{Board, Size};
use crate::lights::{self, Outcome, Solution, Solver, check};
use crate::steps::parameters::{Cells, OneBoard, power_of_two};
use crate::steps::{
    Amount, Checked, Dimensions, Fault, Figure, GridWorld, It, Number, Sizes, Topic, declare,
    rectangles, require, squares,
};
use crate::words::counted;

declare!(
    Topic::of::<Grid>("Lights Out", include_str!("play.rs"))
        .with_examples(include_str!("examples.feature"))
);

/// A grid of that size, with no lamp lit yet.
#[given(expr = "a/an {size} Lights Out grid")]
fn a_grid(world: &mut GridWorld, size: Dimensions) -> Checked {
    world.start([Grid::unlit(*size)])
}

/// A grid with just these lamps lit.
#[given(expr = "the Lights Out board:{board}")]
fn the_board(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    world.start([Grid::with(board.read(step)?)])
}

/// Each square grid of the range, with no lamp lit yet.
#[given(expr = "every square Lights Out grid {sizes}")]
fn every_square(world: &mut GridWorld, sizes: Sizes) -> Checked {
    world.start(squares(sizes.first, sizes.last)?.map(Grid::unlit))
}

/// Each grid whose rows and columns are in the range, with no lamp lit yet.
#[given(expr = "every Lights Out grid {sizes}")]
fn every_grid(world: &mut GridWorld, sizes: Sizes) -> Checked {
    world.start(rectangles(sizes.first, sizes.last)?.map(Grid::unlit))
}

/// Lights every lamp.
#[when("every light is on")]
async fn all_on(world: &mut GridWorld) -> Checked {
    world.play::<Grid>(|it| Ok(Grid::with(Board::full(it.size())))).await
}

/// Toggles that lamp and the four beside it.
#[when(expr = "I press row {number}, column {number}")]
async fn press_one(world: &mut GridWorld, row: Number, column: Number) -> Checked {
    world.play(move |it| press(it, &it.cell(&row, &column)?)).await
}

/// Presses each of these cells once.
#[when(expr = "I press:{cells}")]
async fn press_cells(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let presses = cells.read(step)?;
    world.play(move |it| press(it, it.fitting(&presses)?)).await
}

/// Presses once each cell that is lit now.
#[when("I press every lit cell")]
async fn press_the_lit(world: &mut GridWorld) -> Checked {
    world.play(|it| press(it, it.puzzle()?)).await
}

/// So many lamps are on now.
#[then(expr = "it has {amount} lit cell(s)")]
async fn lit_cells(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(|it| {
            it.show(|| Figure::board("The lights now", lamps(&it.lit())));
            claimed.count(it.lit().count(), "lit cell")
        })
        .await
}

/// Some presses turn every lamp off.
#[then("it can be solved")]
async fn can_be_solved(world: &mut GridWorld) -> Checked {
    world.for_each_grid(|it| solution(it, &*any_outcome(it, it.puzzle()?)?).map(drop)).await
}

/// No presses turn every lamp off, and a witness shows it.
#[then("it cannot be solved")]
async fn cannot_be_solved(world: &mut GridWorld) -> Checked {
    world
        .for_each_grid(|it| match shown(it, &*any_outcome(it, it.puzzle()?)?) {
            Some(found) => require(false, || {
                format!("it is solved by {}", counted(found.presses.count(), "press"))
            }),
            None => Ok(()),
        })
        .await
}

/// The same as "it can be solved".
#[then("it is solvable")]
async fn is_solvable(world: &mut GridWorld) -> Checked {
    can_be_solved(world).await
}

/// The same as "it cannot be solved".
#[then("it is not solvable")]
async fn is_not_solvable(world: &mut GridWorld) -> Checked {
    cannot_be_solved(world).await
}

/// That many presses clear it, and no fewer do.
#[then(expr = "it needs {amount} press(es)( in turn)")]
async fn needs_presses(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(|it| {
            let says_none = it.lit.is_none()
                && claimed.is_exact()
                && !claimed.is_question()
                && it.judge(&claimed, 0, 0)? == Some(true);
            let lit = lit_for(it, says_none)?;
            let outcome = best_outcome(it, &lit)?;
            let found = solution(it, &outcome)?;
            let most = found.presses.count();
            if found.fewest {
                return claimed.count(most, "press");
            }
            // A press turns off five lights at most.
            let least = lit.count().div_ceil(5);
            let range = format!("it needs from {least} to {most} presses");
            match if claimed.is_question() { None } else { it.judge(&claimed, least, most)? } {
                Some(holds) => require(holds, || range),
                None => Err(Fault::Undecided(format!("{range}: {}", beyond_the_search(found)))),
            }
        })
        .await
}

/// So many different sets of presses clear it.
#[then(expr = "it has {amount} solution(s)")]
async fn solutions(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(|it| {
            claimed
                .count(any_outcome(it, &lit_for(it, claimed.is_exact())?)?.solutions(), "solution")
        })
        .await
}

/// Pressing these cells changes nothing, and an odd number of them are lit.
#[then(expr = "this witness proves it unsolvable:{cells}")]
async fn witness(world: &mut GridWorld, cells: Cells, step: &Step) -> Checked {
    let witness = cells.read(step)?;
    world
        .for_each_grid(|it| {
            let proves = check::is_witness(it.puzzle()?, it.fitting(&witness)?);
            require(proves, || "that is not a quiet pattern with an odd number of lit cells".into())
        })
        .await
}

/// The grid has so many independent sets of presses that change nothing.
#[then(expr = "it has nullity {amount}( in turn)")]
async fn nullity(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(|it| {
            show_quiet_patterns(it);
            claimed.count(lights::nullity(it.size()), "independent quiet pattern")
        })
        .await
}

/// So many ways to light the grid can be cleared.
///
/// Each is reached by as many sets of presses as there are quiet patterns.
#[then(expr = "{amount} board(s) can be solved")]
async fn solvable_boards(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_grid(|it| {
            let rank = it.size().cells() - lights::nullity(it.size());
            claimed.count(power_of_two(rank)?, "solvable board")
        })
        .await
}

/// However the grid is lit, it can be cleared.
#[then("every board can be solved")]
async fn all_solvable(world: &mut GridWorld) -> Checked {
    world
        .for_each_grid(|it| {
            show_quiet_patterns(it);
            match lights::nullity(it.size()) {
                0 => Ok(()),
                nullity @ ..=20 => {
                    Err(Fault::False(format!("only 1 in {} can", BigInt::from(1) << nullity)))
                }
                nullity => Err(Fault::False(format!("only 1 in 2^{nullity} can"))),
            }
        })
        .await
}

pub fn play_best(it: &It<'_, Grid>) -> Checked<Grid> {
    let outcome = best_outcome(it, it.puzzle()?)?;
    let found = solution(it, &outcome)?;
    if found.fewest {
        press(it, &found.presses)
    } else {
        Err(Fault::Undecided(beyond_the_search(found)))
    }
}

/// A grid that nobody lit is most often a slip, so the claim must show that it is meant.
fn lit_for(it: &Grid, is_meant: bool) -> Checked<Board> {
    if is_meant { Ok(it.lit()) } else { it.puzzle().cloned() }
}

fn show_quiet_patterns(it: &It<'_, Grid>) {
    let patterns =
        || lights::quiet_patterns(it.size()).map(|quiet| dotted(&Board::empty(it.size()), &quiet));
    it.show(|| Figure::boards("A basis of the quiet patterns", patterns()));
}

fn press(it: &It<'_, Grid>, presses: &Board) -> Checked<Grid> {
    Ok(Grid::with(lights::press(&it.lit(), presses)))
}

fn beyond_the_search(found: &Solution) -> String {
    format!(
        "the fewest presses are proved up to nullity {}, and this is {}",
        lights::MAX_SEARCHED_NULLITY,
        found.nullity
    )
}

fn any_outcome(it: &It<'_, Grid>, lit: &Board) -> Checked<Arc<Outcome>> {
    if lit.number().is_some() { best_outcome(it, lit) } else { it.recall(lights::solve_any, lit) }
}

/// A board that has a number is solved from a table, faster than it could be looked up.
fn best_outcome(it: &It<'_, Grid>, lit: &Board) -> Checked<Arc<Outcome>> {
    if lit.number().is_none() {
        return it.recall(lights::solve, lit);
    }
    let solver = it.recall(|&size: &Size, _| Ok(Solver::new(size)), &it.size())?;
    Ok(Arc::new(solver.solve(lit, it.budget())?))
}

/// Draws the outcome, and is false if it is no solution.
fn solution<'a>(it: &It<'_, Grid>, outcome: &'a Outcome) -> Checked<&'a Solution> {
    shown(it, outcome).ok_or_else(|| Fault::False("it cannot be solved".into()))
}

fn shown<'a>(it: &It<'_, Grid>, outcome: &'a Outcome) -> Option<&'a Solution> {
    let (caption, solution) = match outcome {
        Outcome::Solved(solution) => ("Pressing the dotted cells clears it", Some(solution)),
        Outcome::Unsolvable { .. } => (
            "A witness: every press toggles an even number of the marked cells, and an odd number are lit",
            None,
        ),
    };
    it.show(|| Figure::board(caption, outcome.picture(&it.lit())));
    solution
}
