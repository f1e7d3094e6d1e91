//! Steps that read the same in more than one puzzle.

use super::definition::{Definition, Puzzle, then, when};
use super::scene::{Checked, Scene, Subject, inline, require};
use super::{lattice, lights, ormat};
use crate::words::counted;

const PLAYED: &[Puzzle] = &[Puzzle::Lights, Puzzle::Lattice, Puzzle::Template];
const COVERED: &[Puzzle] = &[Puzzle::Lattice, Puzzle::Template];
const SIZED: &[Puzzle] = &[Puzzle::Lights, Puzzle::Lattice, Puzzle::Template, Puzzle::Census];

pub(super) fn steps() -> Vec<Definition> {
    vec![
        when(
            PLAYED,
            "I play a best answer",
            "Given a 9×9 lattice\nWhen I play a best answer\nThen it has 20 white stones",
            |scene| match scene.puzzle {
                Puzzle::Lights => lights::play_best(scene),
                Puzzle::Template => ormat::play_best(scene),
                _ => Ok(Subject::new(lattice::minimum(scene)?.stones.clone() | &scene.board())),
            },
        ),
        then(
            &[Puzzle::Lights, Puzzle::Lattice],
            "the board is: {board}",
            "Given a 1×3 lattice\nWhen I play a best answer\nThen the board is: 010",
            |scene| {
                let board = scene.board();
                require(*board == *scene.shown()?[0], || format!("it is {}", inline(&board)))
            },
        ),
        then(
            COVERED,
            "it is covered",
            "Given the lattice: 010/010/010\nThen it is covered",
            |scene| require(is_covered(scene), || "it is not covered".into()),
        ),
        then(
            COVERED,
            "it is not covered",
            "Given the template: 11/11\nWhen I lay the overlay: 10/01\nThen it is not covered",
            |scene| require(!is_covered(scene), || "it is covered".into()),
        ),
        then(COVERED, "it is optimal", "Given the lattice: 100/001\nThen it is optimal", |scene| {
            require(is_covered(scene), || "it is not covered".into())?;
            let (used, fewest, piece) = pieces(scene)?;
            require(used == fewest, || {
                format!("it uses {}, and {fewest} will do", counted(used, piece))
            })
        }),
        then(
            COVERED,
            "it is not optimal",
            "Given the lattice: 101/010\nThen it is not optimal",
            |scene| {
                let is_optimal =
                    is_covered(scene) && pieces(scene).map(|(used, fewest, _)| used == fewest)?;
                require(!is_optimal, || "it is optimal".into())
            },
        ),
        then(
            COVERED,
            "it has {amount} minimum cover(s)",
            "Given a 5×5 lattice\nThen it has 22 minimum covers",
            |scene| {
                let covers = match scene.puzzle {
                    Puzzle::Template => ormat::count(scene)?.covers.clone(),
                    _ => lattice::count(scene)?.covers.clone(),
                };
                scene.expect(covers, "minimum cover")
            },
        ),
        then(
            SIZED,
            "{number} comes to {amount}",
            "Given a 19×19 lattice\nThen ⌊(n+2)²/5⌋ − 4 comes to 84",
            |scene| {
                let value = scene.arguments.amounts[0].formula.value(scene.size)?;
                let holds = scene.arguments.amounts[1].judge(&value, &value, scene.size)?;
                require(holds == Some(true), || format!("it comes to {value}"))
            },
        ),
    ]
}

fn is_covered(scene: &Scene<'_>) -> bool {
    match scene.puzzle {
        Puzzle::Template => ormat::is_covered(scene),
        _ => lattice::uncovered(scene) == 0,
    }
}

/// How many pieces are used, how few will do, and what they are called.
fn pieces(scene: &Scene<'_>) -> Checked<(usize, usize, &'static str)> {
    Ok(match scene.puzzle {
        Puzzle::Template => {
            (scene.subject.overlays.len(), ormat::minimum(scene)?.overlays, "overlay")
        }
        _ => (scene.board().count(), lattice::minimum(scene)?.stones.count(), "stone"),
    })
}
