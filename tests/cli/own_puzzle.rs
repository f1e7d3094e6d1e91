//! The crate in `tests/queens` adds a puzzle, and gets all that the built-in ones have.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::Sandbox;

const FEATURE: &str = include_str!("../queens/queens.feature");

fn queens(steps: &str) -> Sandbox {
    let feature = format!("Feature: Mine\nScenario: S\n{}", steps.replace(" | ", "\n"));
    Sandbox::new().with("mine.feature", feature).running("queens")
}

#[test]
fn its_feature_passes_and_the_manual_shows_it_as_it_is() {
    assert_eq!(queens("").with("mine.feature", FEATURE).run("verify mine.feature").status, 0);
    let page = include_str!("../../docs/src/manual/add-a-puzzle.md");
    assert!(page.contains(include_str!("../queens/main.rs")) && page.contains(FEATURE));
}

#[rstest]
#[case(
    "Given a 4×4 chessboard | Then it needs 999 queens",
    1,
    "computed:  2 queens\n\n  These guard every square\n  ♛ · · ·"
)]
#[case(
    "Given every square chessboard up to 4×4 | Then it needs ? queens",
    1,
    "at 3×3, 1 queen\n             at 4×4, 2 queens"
)]
#[case("Given a 30×30 chessboard | Then it needs 15 queens", 3, "the time budget of 0.5 s ran out")]
#[case(
    "Given a 4×4 chessboard | Then it needs 4 stones",
    2,
    "this step is about a lattice, but the scenario is about a chessboard"
)]
#[case(
    "Given a 4×4 lattice | Then it needs 2 queens",
    2,
    "this step is about a chessboard, but the scenario is about a lattice"
)]
#[case(
    "Given a 5×5 lattice | And an 8×8 chessboard | Then it needs 5 queens",
    2,
    "no `Then` step checks what this step sets up"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | Given a 5×5 chessboard | Then it needs 7 stones",
    2,
    "the scenario is about a chessboard"
)]
#[case(
    "Given a 4×4 chessboard | Then it needs 2 stoens",
    2,
    "`it needs {amount} queen(s)`\n          it means: That many queens guard every square"
)]
#[case(
    "Given a 4×4 chessboard | Then it is symmetric left to right | And there is 1 of them",
    0,
    "1 passed"
)]
fn scenarios(#[case] steps: &str, #[case] status: i32, #[case] words: &str) {
    let ended = queens(steps).run("verify mine.feature --timeout 0.5");
    let said = ended.out + &ended.err;
    assert!(ended.status == status && said.contains(words), "{}: {said}", ended.status);
}

#[test]
fn steps_lists_its_own_under_their_heading() {
    let listed = queens("").run("steps queens guard").out;
    assert!(
        listed
            .starts_with("Queens\n\n  Then it needs {amount} queen(s)\n    That many queens guard"),
        "{listed}"
    );
}

#[test]
fn its_book_draws_queens() {
    let sandbox = queens("Given a 5×5 chessboard | Then it needs 3 queens");
    assert_eq!(sandbox.run("book mine.feature").status, 0);
    assert_eq!(sandbox.read("book/mine.html").matches('♛').count(), 3);
}
