//! Steps about playing and solving Lights Out.

use std::sync::Arc;

use super::definition::{Definition, Puzzle, given, then, when};
use super::scene::{Checked, Fault, Scene, Subject, require};
use super::{Figure, given as subjects};
use crate::grid::{Board, Mark, Picture, Theme};
use crate::lights::{self, Outcome, Solution, check};
use crate::words::counted;

pub(super) const LIGHTS: &[Puzzle] = &[Puzzle::Lights];

pub(super) fn steps() -> Vec<Definition> {
    vec![
        given(
            Puzzle::Lights,
            "a/an {size} Lights Out grid",
            "Given a 3×3 Lights Out grid\nThen it has 8 self-solving boards",
            subjects::one_size,
        ),
        given(
            Puzzle::Lights,
            "the Lights Out board: {board}",
            "Given the Lights Out board: 010/111/010\nThen it needs 1 press",
            subjects::one_board,
        ),
        given(
            Puzzle::Lights,
            "every square Lights Out grid from {size} to {size}",
            "Given every square Lights Out grid from 1×1 to 9×9\nThen it has 2^n self-solving boards",
            subjects::squares,
        ),
        given(
            Puzzle::Lights,
            "every Lights Out grid from {size} to {size}",
            "Given every Lights Out grid from 1×1 to 9×9\nThen it has nullity at most n",
            subjects::rectangles,
        ),
        when(
            LIGHTS,
            "every light is on",
            "Given a 5×5 Lights Out grid\nWhen every light is on\nThen it needs 15 presses",
            |scene| Ok(Subject::new(Board::full(scene.size))),
        ),
        when(
            LIGHTS,
            "I press row {number}, column {number}",
            "Given a 3×3 Lights Out grid\nWhen I press row 1, column 2\nThen the board is: 111/010/000",
            |scene| press(scene, &scene.named_cell()?),
        ),
        when(
            LIGHTS,
            "I press: {cells}",
            "Given the Lights Out board: 11/11\nWhen I press: 11/11\nThen it has no lit cells",
            |scene| press(scene, scene.shown()?[0]),
        ),
        when(
            LIGHTS,
            "I press every lit cell",
            "Given the Lights Out board: 10/00\nWhen I press every lit cell\nThen the board is: 01/10",
            |scene| press(scene, &scene.board()),
        ),
        then(
            LIGHTS,
            "it has {amount} lit cell(s)",
            "Given the Lights Out board: 110/011\nThen it has 4 lit cells",
            |scene| {
                scene.show(|| Figure::board("The lights now", lamps(&scene.board())));
                scene.expect(scene.board().count(), "lit cell")
            },
        ),
        then(
            LIGHTS,
            "it can be solved",
            "Given the Lights Out board: 11\nThen it can be solved",
            |scene| solution(scene, &*any_outcome(scene)?).map(drop),
        ),
        then(
            LIGHTS,
            "it cannot be solved",
            "Given the Lights Out board: 10\nThen it cannot be solved",
            |scene| {
                let outcome = any_outcome(scene)?;
                solution(scene, &outcome).map_or(Ok(()), |found| {
                    Err(Fault::False(format!(
                        "it is solved by {}",
                        counted(found.presses.count(), "press")
                    )))
                })
            },
        ),
        then(
            LIGHTS,
            "it needs {amount} press(es)",
            "Given the Lights Out board: 111/111/111\nThen it needs 5 presses",
            needs,
        ),
        then(
            LIGHTS,
            "it has {amount} solution(s)",
            "Given the Lights Out board: 11\nThen it has 2 solutions",
            |scene| scene.expect(any_outcome(scene)?.solutions(), "solution"),
        ),
        then(
            LIGHTS,
            "this witness proves it unsolvable: {cells}",
            "Given the Lights Out board: 10000\nThen this witness proves it unsolvable: 11011",
            |scene| {
                require(check::is_witness(&scene.board(), scene.shown()?[0]), || {
                    "that is not a quiet pattern with an odd number of lit cells".into()
                })
            },
        ),
        then(
            LIGHTS,
            "it has nullity {amount}",
            "Given a 5×5 Lights Out grid\nThen it has nullity 2",
            |scene| {
                scene.show(|| {
                    Figure::boards(
                        "A basis of the quiet patterns",
                        lights::quiet_patterns(scene.size)
                            .map(|quiet| dotted(&Board::empty(scene.size), &quiet)),
                    )
                });
                scene.expect(lights::nullity(scene.size), "independent quiet pattern")
            },
        ),
    ]
}

pub(super) fn lamps(lit: &Board) -> Picture {
    Picture::new(Theme::Lamps, lit.clone())
}

pub(super) fn dotted(lit: &Board, cells: &Board) -> Picture {
    lamps(lit).marked(Mark::Dot, cells.cells())
}

fn press(scene: &Scene<'_>, presses: &Board) -> Checked<Subject> {
    Ok(Subject::new(lights::press(&scene.board(), presses)))
}

pub(super) fn play_best(scene: &Scene<'_>) -> Checked<Subject> {
    let found = solution(scene, &*best_outcome(scene)?)?;
    if found.fewest {
        press(scene, &found.presses)
    } else {
        Err(Fault::Undecided(beyond_the_search(&found)))
    }
}

fn beyond_the_search(found: &Solution) -> String {
    format!(
        "the fewest presses are proved up to nullity {}, and this is {}",
        lights::MAX_SEARCHED_NULLITY,
        found.nullity
    )
}

fn any_outcome(scene: &Scene<'_>) -> Checked<Arc<Outcome>> {
    let lit = scene.board();
    Ok(scene
        .memo
        .recall("any presses", scene.size, Some(&lit), || lights::solve_any(&lit, scene.budget))?)
}

fn best_outcome(scene: &Scene<'_>) -> Checked<Arc<Outcome>> {
    let lit = scene.board();
    Ok(scene
        .memo
        .recall("fewest presses", scene.size, Some(&lit), || lights::solve(&lit, scene.budget))?)
}

/// Draws the outcome, and is false if it is no solution.
fn solution(scene: &Scene<'_>, outcome: &Outcome) -> Checked<Solution> {
    let (caption, solution) = match outcome {
        Outcome::Solved(solution) => ("Pressing the dotted cells clears it", Ok(solution.clone())),
        Outcome::Unsolvable { .. } => (
            "A witness: every press toggles an even number of the marked cells, and an odd number are lit",
            Err(Fault::False("it cannot be solved".into())),
        ),
    };
    scene.show(|| Figure::board(caption, outcome.picture(&scene.board())));
    solution
}

fn needs(scene: &Scene<'_>) -> Checked {
    let found = solution(scene, &*best_outcome(scene)?)?;
    let most = found.presses.count();
    if found.fewest {
        return scene.expect(most, "press");
    }
    // A press turns off five lights at most.
    let least = scene.board().count().div_ceil(5);
    let finding = format!("it needs from {least} to {most} presses");
    match scene.judge(least, most)? {
        Some(holds) => require(holds, || finding),
        None => Err(Fault::Undecided(format!("{finding}: {}", beyond_the_search(&found)))),
    }
}
