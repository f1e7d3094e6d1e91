//! Steps about Lights Out.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;

use super::definition::{Definition, Puzzle, given, then, when};
use super::scene::{Checked, Fault, Scene, Subject, inline, require, same};
use super::{Figure, given as subjects};
use crate::grid::words::counted;
use crate::grid::{Board, Mark, Picture, Theme};
use crate::lights::{self, Outcome, Solution, check, self_solving};
use crate::plain;

const LIGHTS: &[Puzzle] = &[Puzzle::Lights];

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
            "I press: {board}",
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
            "this witness proves it unsolvable: {board}",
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
        then(
            LIGHTS,
            "it is self-solving",
            "Given the Lights Out board: 10/01\nThen it is self-solving",
            |scene| {
                let left = left_by_self_pressing(scene);
                require(left == 0, || {
                    format!("pressing its lit cells leaves {} on", counted(left, "light"))
                })
            },
        ),
        then(
            LIGHTS,
            "it is not self-solving",
            "Given the Lights Out board: 11/00\nThen it is not self-solving",
            |scene| {
                require(left_by_self_pressing(scene) > 0, || {
                    "pressing its lit cells clears it".into()
                })
            },
        ),
        then(
            LIGHTS,
            "it has {amount} self-solving board(s)",
            "Given a 3×7 Lights Out grid\nThen it has 8 self-solving boards",
            |scene| {
                scene.show(|| {
                    Figure::boards(
                        "The self-solving boards that the solver found",
                        self_solving::boards(scene.size).map(|board| lamps(&board)),
                    )
                });
                scene.expect(self_solving::count(scene.size), "self-solving board")
            },
        ),
        then(
            LIGHTS,
            "its self-solving boards are exactly: {boards}",
            "Given a 2×2 Lights Out grid\nThen its self-solving boards are exactly: 00/00 10/01 01/10 11/11",
            |scene| {
                let (shown, count) = (all_self_solving(scene)?, self_solving::count(scene.size));
                require(count == shown.len().into(), || counted(count, "self-solving board"))?;
                same(shown, self_solving::boards(scene.size).collect(), inline)
            },
        ),
        then(
            LIGHTS,
            "its self-solving boards are generated by: {boards}",
            "Given a 2×2 Lights Out grid\nThen its self-solving boards are generated by: 10/01 11/11",
            |scene| {
                let (rank, dimension) = (
                    plain::rank(all_self_solving(scene)?, scene.budget)?,
                    self_solving::dimension(scene.size),
                );
                require(rank == dimension, || {
                    format!("they generate 2^{rank} boards of the 2^{dimension}")
                })
            },
        ),
        then(
            LIGHTS,
            "pressing and counting neighbours pick out the same {amount} board(s)",
            "Given a 3×3 Lights Out grid\nThen pressing and counting neighbours pick out the same 8 boards",
            |scene| {
                let by_pressing = plain::boards_where(scene.size, scene.budget, |lit| {
                    plain::press_each(lit, lit).is_empty()
                })?;
                let count = by_pressing.len();
                same(
                    plain::boards_where(scene.size, scene.budget, plain::has_even_neighbours)?,
                    by_pressing,
                    inline,
                )?;
                scene.expect(count, "board")
            },
        ),
        then(
            LIGHTS,
            "its equations are: {equations}",
            "Given a 1×2 Lights Out grid\nThen its equations are: x12 = 0; x11 = 0",
            |scene| {
                let written = scene
                    .arguments
                    .equations
                    .iter()
                    .map(|cells| cells.iter().copied().sorted().collect())
                    .collect_vec();
                require(written.len() == scene.size.cells(), || {
                    format!("it has {}", counted(scene.size.cells(), "equation"))
                })?;
                same(written, self_solving::equations(scene.size).collect(), |cells| {
                    format!(
                        "{} = 0",
                        cells
                            .iter()
                            .map(|(row, column)| format!("x{},{}", row + 1, column + 1))
                            .join(" + ")
                    )
                })
            },
        ),
        then(
            LIGHTS,
            "elimination finds {amount} solution(s) of its equations",
            "Given a 4×4 Lights Out grid\nThen elimination finds 16 solutions of its equations",
            |scene| {
                let equations = self_solving::equations(scene.size)
                    .map(|cells| Board::with_cells(scene.size, cells));
                let rank = scene
                    .memo
                    .recall("rank", scene.size, None, || plain::rank(equations, scene.budget))?;
                scene.expect(BigInt::from(1) << (scene.size.cells() - *rank), "solution")
            },
        ),
    ]
}

fn lamps(lit: &Board) -> Picture {
    Picture::new(Theme::Lamps, lit.clone())
}

fn dotted(lit: &Board, cells: &Board) -> Picture {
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

fn left_by_self_pressing(scene: &Scene<'_>) -> usize {
    let lit = scene.board();
    let left = lights::press(&lit, &lit);
    scene.show(|| {
        Figure::Boards(
            "Pressing every lit cell: before and after".into(),
            vec![dotted(&lit, &lit), lamps(&left)],
        )
    });
    left.count()
}

/// The step's boards, each confirmed by pressing it.
fn all_self_solving(scene: &Scene<'_>) -> Checked<Vec<Board>> {
    let confirmed = |board: &Board| {
        require(check::is_self_solving(board), || format!("{} is not self-solving", inline(board)))
            .map(|()| board.clone())
    };
    scene.shown()?.into_iter().map(confirmed).collect()
}
