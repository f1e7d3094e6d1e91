//! However a user's step makes a check, and whatever it does with the result, a false one fails it.

use cucumber::then;
use gridproof::GridWorld;
use gridproof::lattice::Position;
use gridproof::steps::{Amount, Checked, Fault, require};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ending, load, scenario};

/// Each way checks that the amount is 2, which is the height of the lattices below.
#[then(expr = "it has {amount} rows, checked {word}")]
async fn rows(world: &mut GridWorld, claimed: Amount, way: String) -> Checked {
    let check = |it: &gridproof::steps::It<'_, Position>| claimed.check(it.size().rows());
    let holds = claimed.admits(2).unwrap_or(false);
    match way.as_str() {
        "plainly" => world.for_each(check).await,
        "as_a_statement" => world.for_each(|it| check(it).and(Ok(()))).await,
        "and_dropped" => world.for_each(|it| check(it).or(Ok(()))).await,
        "first_of_two" => {
            world.for_each(|it| check(it).or_else(|_| require(true, String::new))).await
        }
        "in_a_loop" => {
            world.for_each(|it| [it, it].map(check).into_iter().try_for_each(|_| Ok(()))).await
        }
        "with_for_each_dropped" => world.for_each(check).await.or(Ok(())),
        "with_for_each_not_awaited" => Some(world.for_each(check)).map_or(Ok(()), |_| Ok(())),
        "by_a_dropped_require" => {
            world.for_each_lattice(|_| require(holds, || "2".into()).or(Ok(()))).await
        }
        "as_its_result" => claimed.check(2),
        "outside_and_dropped" => claimed.check(2).or(Ok(())),
        "by_assert" => {
            world
                .for_each_lattice(|_| {
                    assert!(holds, "2");
                    Ok(())
                })
                .await
        }
        "by_a_returned_fault" => holds.then_some(()).ok_or(Fault::False("2".into())),
        "never" => Ok(()),
        _ => world.for_each_lattice(|it| claimed.check([2][it.size().rows()])).await,
    }
}

#[then(expr = "it has {amount} rows and {amount} columns")]
async fn both_sides(world: &mut GridWorld, rows: Amount, columns: Amount) -> Checked {
    world
        .for_each_lattice(|it| columns.check(it.size().columns()).and(rows.check(it.size().rows())))
        .await
}

#[then(expr = "{string} has {amount} letters")]
fn letters(_: &mut GridWorld, word: String, claimed: Amount) -> Checked {
    claimed.check(word.len())
}

#[then(expr = "an assert {word} words fails")]
fn asserts(_: &mut GridWorld, with: String) {
    assert!(with != "with", "why");
    assert!(with.is_empty());
}

fn checked(amount: &str, way: &str) -> String {
    ending(&format!("Given a 2×3 lattice | Then it has {amount} rows, checked {way}"))
}

#[rstest]
fn a_false_check_fails_its_step(
    #[values(
        "plainly",
        "as_a_statement",
        "and_dropped",
        "first_of_two",
        "in_a_loop",
        "with_for_each_dropped",
        "with_for_each_not_awaited",
        "by_a_dropped_require",
        "as_its_result",
        "outside_and_dropped",
        "by_assert",
        "by_a_returned_fault"
    )]
    way: &str,
) {
    assert_eq!([checked("2", way), checked("999", way)], ["passed", "computed: 2"]);
}

#[rstest]
fn a_formula_with_no_board_in_hand_is_refused(
    #[values("as_its_result", "outside_and_dropped")] way: &str,
) {
    assert_eq!(
        checked("m", way),
        "refused: this amount depends on the size, and the step checks it with no board in hand"
    );
}

#[rstest]
#[case("plainly", "answer: 2")]
#[case("in_a_loop", "answer: 2")]
#[case("outside_and_dropped", "answer: 2")]
#[case("never", "answer: none, since the step never checks its `?`")]
fn a_users_step_answers_questions(#[case] way: &str, #[case] answer: &str) {
    assert_eq!(checked("?", way), answer);
}

#[rstest]
#[case(
    "Given a 2×3 lattice | Then it has ? rows and ? columns",
    "Then it has 2 rows and 3 columns"
)]
#[case("Then \"why?\" has ? letters", "Then \"why?\" has 4 letters")]
fn each_answer_goes_to_its_own_question(#[case] steps: &str, #[case] filled: &str) {
    let run = crate::run(&scenario(steps));
    assert_eq!(String::from_utf8_lossy(&run.fillings()[0].bytes).lines().last(), Some(filled));
}

#[test]
fn an_assert_is_false_with_words_or_without_and_a_bug_is_not() {
    assert_eq!(ending("Then an assert with words fails"), "computed: why");
    assert_eq!(
        ending("Then an assert without words fails"),
        "computed: assertion failed: with.is_empty()"
    );
    assert_eq!(
        checked("2", "with_a_bug"),
        "broken: index out of bounds: the len is 1 but the index is 2"
    );
}

#[rstest]
#[case("and_dropped", "passed")]
#[case("by_assert", "passed")]
#[case("with_a_bug", "broken: at 1×1, …")]
#[case(
    "never",
    "refused: this step did not judge the boards one by one, so it cannot be their test"
)]
#[case(
    "as_its_result",
    "refused: this step did not judge the boards one by one, so it cannot be their test"
)]
fn a_count_takes_only_a_false_check_for_false(#[case] way: &str, #[case] expected: &str) {
    let found = ending(&format!(
        "Given every square lattice up to 3×3 | Then none of them have 999 rows, checked {way}"
    ));
    assert!(found.starts_with(expected.trim_end_matches('…')), "{found}");
}

#[rstest]
#[case("Then it has 3-4 rows, checked plainly", "`3-4` could be a range or a subtraction")]
#[case(
    "Then it has 2 rows, checked plainly | ``` | 11 | ```",
    "this step reads no docstring or table"
)]
#[case(
    "Then it has 2 rowz and 3 columns",
    "the nearest step is `it has {amount} rows and {amount} columns`"
)]
fn a_users_step_gets_the_lints_and_hints(#[case] step: &str, #[case] words: &str) {
    let problems =
        load(&scenario(&format!("Given a 2×3 lattice | {step}"))).unwrap_err().to_string();
    assert!(problems.contains(words), "{problems}");
}
