//! Files that must not pass, each with the line and the cause that it is refused for.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{load, scenario};

const TRUE_SCENARIO: &str = "Scenario: True\nGiven a 5×5 lattice\nThen it needs 7 stones";
const LOST: &str = "this reads as a step, but it would not be run";
const TOUCHING: &str = "this line is not a step, but it stands right above one";
const ONLY_CELLS: &str = "this comment is only cells, which nothing would read";
const LOST_TAG: &str = "a tag here would mark nothing";

fn problems(text: &str) -> Vec<(usize, String)> {
    let problems = load(text).expect_err("it is refused").0;
    problems.into_iter().map(|problem| (problem.line.unwrap_or(0), problem.message)).collect()
}

fn assert_refused(text: &str, line: usize, message: &str) {
    let problems = problems(text);
    assert!(problems.contains(&(line, message.into())), "{problems:#?}");
}

#[rstest]
#[case("Given a 5×5 lattice | Then it neds 6 stones", 4, "no step reads `it neds 6 stones`")]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones or 6",
    4,
    "no step reads `it needs 7 stones or 6`"
)]
#[case(
    "Given a 5×5 lattice | Then surely it needs 7 stones",
    4,
    "no step reads `surely it needs 7 stones`"
)]
#[case("", 2, "this scenario has no steps")]
#[case(
    "Given the template: 1 | When I lay the overlays: | \"\"\" | 1 |  | 10 01 | 10 01 | 10 | \"\"\" | Then it is covered",
    10,
    "this row has 2 cells, but the first row has 4"
)]
#[case(
    "Given a 3×3 Lights Out grid | Then every light is on | And it can be solved",
    4,
    "this step checks nothing: it sets something up"
)]
#[case(
    "Given a 1×1 lattice | Then it needs 1 stone | And the lattice: 1 | And it is covered",
    5,
    "this step checks nothing: it sets something up"
)]
#[case("when I do my best. | Given a 5×5 lattice | Then it needs 7 stones", 3, TOUCHING)]
#[case(
    "Given the Lights Out board: 0 | Then it has no lit cells | * every light is on | * it has nullity 0",
    5,
    "this step checks nothing: it sets something up"
)]
#[case("Given the Lights Out board: ### | ### | Then it needs 1 press", 4, ONLY_CELLS)]
#[case(
    "|n|k| | |6|9| | Given a 5×5 lattice | Then it needs 7 stones",
    3,
    "no step reads this table"
)]
#[case("Given a 5×5 lattice", 2, "this scenario asserts nothing: it needs a `Then` step")]
#[case("Then a 5×5 lattice", 2, "this scenario asserts nothing: it needs a `Then` step")]
#[case(
    "Given a 9×9 lattice | And a 5×5 lattice | Then it needs 7 stones",
    3,
    "no `Then` step checks what this step sets up"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | When I play a best answer",
    5,
    "no `Then` step checks what this step sets up"
)]
#[case(
    "Given a 5×5 lattice | \"\"\" | 110 | \"\"\" | Then it needs 7 stones",
    3,
    "this step reads no docstring or table, so the one below it would not be checked"
)]
#[case(
    "Given the lattice: | ``` | 1 | ``` | \"\"\" | 0 | \"\"\" | Then it is covered",
    7,
    "no step reads this docstring"
)]
#[case(
    "Given the lattice: | \"\"\"00 | 11 | \"\"\" | Then it is covered",
    4,
    "a docstring begins on the line after its \"\"\""
)]
#[case(
    "Given the lattice: | \"\"\" | 11 | Then it is covered",
    4,
    "this needs a closing \"\"\" on a line of its own"
)]
#[case(
    "Given the lattice: | \"\"\" | 11 | 12 | \"\"\" | Then it is covered",
    6,
    "'2' is not a cell: set is one of 1 # x X * ● ■, and clear is one of 0 . - _ · □ ○"
)]
#[case(
    "Given the lattice: | \"\"\"FALSE FALSE | TRUE TRUE | \"\"\" | Then it is covered",
    4,
    "a docstring begins on the line after its \"\"\""
)]
#[case(
    "Given the lattice: | |0|1| | |\t|\t| | |0|1| | Then it is covered",
    5,
    "this row is empty, so it could be clear cells or no row: fill it in or remove it"
)]
#[case(
    "Given the lattice: | |.|#| | #|.| | Then it is covered",
    5,
    "this looks like a row, but it does not begin with |"
)]
#[case(
    "Given the lattice: | #|.| | |.|#| | Then it is covered",
    4,
    "this looks like a row, but it does not begin with |"
)]
#[case("Given a 1×3 lattice | #.# | Then it is not covered", 4, ONLY_CELLS)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | |a|b|",
    4,
    "this step reads no docstring or table, so the one below it would not be checked"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | and it needs 6 stones",
    5,
    "`and` is not a keyword"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | or perhaps six",
    5,
    "this line is not a step"
)]
#[case("Given a 5×5 lattice | Then it needs 7 stones | Then", 5, "this step says nothing")]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | @slow",
    5,
    "these tags stand before no feature, rule, scenario or examples"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | Feature: Again",
    5,
    "a file holds one feature"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | Background:",
    5,
    "one background may come before the first scenario"
)]
#[case(
    "Given a 5×5 lattice | Then it needs 7 stones | Rule: Only prose",
    5,
    "this rule has no scenario, so it proves nothing"
)]
#[case(
    "Given a <n>×<n> lattice | Then it needs 7 stones",
    2,
    "this outline has no `Examples:`, so it would never run"
)]
fn in_a_scenario(#[case] steps: &str, #[case] line: usize, #[case] message: &str) {
    assert_refused(&scenario(steps), line, message);
}

#[rstest]
#[case("", 5, "these examples have no table")]
#[case("|n|k|", 6, "this table has a header but no rows, so nothing would run")]
#[case("|n|k|\n|5|7|6|", 7, "this row has 3 cells, but the first row has 2")]
#[case("|n|k|\n# a note\n\n|5|", 9, "this row has 1 cell, but the first row has 2")]
#[case("|n|k|\n|5|7| 6", 7, "this row must end with |")]
#[case("|n|k|\n|5|7|\n5|6|", 8, "this looks like a row, but it does not begin with |")]
#[case("|n|k|\n|5|7|\n#.|6|", 8, "this looks like a row, but it does not begin with |")]
#[case(
    "|n|k|best|\n|5|7|?|\n|5|7|no|",
    6,
    "no step uses the column `best`, so its values would not be checked"
)]
#[case(
    "|n|k|\n|5|7|\nThen it needs 6 stones",
    8,
    "only rows that begin with | may follow in a table of examples"
)]
#[case("5|6|\n|n|k|\n|5|7|", 6, "this looks like a row, but it does not begin with |")]
#[case("|n|k|k|\n|5|7|6|", 6, "two columns are named `k`")]
#[case(
    "|n|k|covers|\n|5|7|21|",
    6,
    "no step uses the column `covers`, so its values would not be checked"
)]
#[case("|n|stones|\n|5|7|", 4, "the examples at line 5 have no column `k`")]
#[case("|n|k|\n|5|7|\n|5||", 8, "no step reads `it needs  stones`")]
fn in_examples(#[case] table: &str, #[case] line: usize, #[case] message: &str) {
    let outline = scenario("Given a <n>×<n> lattice | Then it needs <k> stones | Examples:");
    assert_refused(&format!("{outline}\n{table}"), line, message);
}

/// Stock Cucumber reads each of these as description, and passes the file.
#[rstest]
#[case("Senario: Lost\nGiven a 5×5 lattice", 3, LOST)]
#[case("Scenario Lost\nGiven a 5×5 lattice\nThen it needs 6 stones", 4, LOST)]
#[case("Scenario first\n- Given an 8×8 lattice\n- Then it needs 15 stones", 4, LOST)]
#[case("Then it needs 6 stones.", 2, LOST)]
#[case("1. **Then** it needs 6 stones", 2, LOST)]
#[case("Then:it needs 6 stones", 2, LOST)]
#[case("it needs 6 stones", 2, LOST)]
#[case("@M1, @slow", 2, "only spaces go between tags")]
#[case("Scenario Outline Lost\nGiven a 1x<n> lattice", 3, LOST)]
#[case("Senario: Lost\nThen it needs 6 stones # too few", 3, LOST)]
#[case("Senario: Lost\n  THEN all is well", 3, LOST)]
#[case("Scénario: Perdu\n  Étant donné a 5×5 lattice", 3, LOST)]
#[case(
    "```text\na sketch\n```text\nanother\n```",
    2,
    "this needs a closing ``` on a line of its own"
)]
#[case("  ```\nScenario: Lost\n  ```", 2, "this needs a closing ``` on a line of its own")]
#[case("@REFUTED", 2, "`@REFUTED` would mark nothing")]
#[case("@refuted(why)", 2, "`@refuted(why)` would mark nothing")]
#[case("@corected", 2, "`@corected` would mark nothing")]
#[case(
    "Background: from a magazine\nBackground:",
    3,
    "one background may come before the first scenario"
)]
#[case("\"\"\"\n110\n\"\"\"", 2, "no step reads this docstring")]
#[case("@slow and steady", 2, LOST_TAG)]
#[case("This one is false. @refuted", 2, LOST_TAG)]
#[case("Examples: none", 2, "these examples follow no scenario")]
fn before_a_true_scenario(#[case] text: &str, #[case] line: usize, #[case] message: &str) {
    assert_refused(&format!("Feature: F\n{text}\n{TRUE_SCENARIO}"), line, message);
}

/// With a background, the steps that are left would pass without the lost one.
#[rstest]
fn a_mistyped_first_step(
    #[values(
        "Gvien",
        "given",
        "GIVEN",
        "Given:",
        "Givn",
        "then",
        "Than",
        "-",
        "Suppose",
        "- Then",
        "1. Then",
        "@wip Then",
        ""
    )]
    word: &str,
    #[values("a 6×6 lattice", "It needs 6 stones.")] rest: &str,
) {
    let text = format!(
        "Feature: F\nBackground:\nGiven a 5×5 lattice\nScenario: S\n{word} {rest}\nThen it needs 7 stones"
    );
    assert_refused(&text, 5, TOUCHING);
}

#[rstest]
#[case("", 0, "there is no `Feature:` in this file")]
#[case("Feature: F\nOnly prose.", 1, "this feature has no scenario, so it proves nothing")]
#[case("Stray\nFeature: F", 1, "a feature file begins with `Feature:`")]
#[case(TRUE_SCENARIO, 1, "a `Feature:` line must come before this")]
#[case("# language: fr\nFonctionnalité: F\nScenario: S\nGiven a 5×5 lattice", 4, LOST)]
#[case("# language: xx\nFeature: F", 1, "Gherkin has no language `xx`")]
#[case(
    "Feature: F\nBackground:\nGiven a 5×5 lattice\nScenario: Given an 8×8 lattice\nThen it needs 7 stones",
    4,
    LOST
)]
#[case(
    "Feature: F\nBackground:\nGiven an 8×8 lattice\nAnd a 5×5 lattice\nScenario: S\nThen it needs 7 stones",
    3,
    "no `Then` step checks what this step sets up"
)]
#[case(
    &format!("Feature: F\n@M1\nRule: A\n{TRUE_SCENARIO}\n@M1\nRule: B\n{TRUE_SCENARIO}"),
    8,
    "`@M1` names another claim already, at test.feature:3"
)]
fn whole_files(#[case] text: &str, #[case] line: usize, #[case] message: &str) {
    assert_refused(text, line, message);
}

#[rstest]
fn no_tag_excuses_an_unknown_step(#[values("@allow.skipped", "@retry(3)", "@skip")] tag: &str) {
    let text =
        format!("Feature: F\n{tag}\nScenario: S\nGiven a 5×5 lattice\nThen it wants 6 stones");
    assert_eq!(problems(&text), [(5, "no step reads `it wants 6 stones`".into())]);
}

#[test]
fn all_of_a_files_problems_come_at_once() {
    let text = "Feature: F\nScenario: A\nGiven a 5×5 lattice\nThen it neds 7 stones\nScenario: B\nGiven a 5×5 lattice\nScenario: C\ngiven a 5×5 lattice";
    let lines: Vec<usize> = problems(text).iter().map(|problem| problem.0).collect();
    assert_eq!(lines, [4, 5, 7, 8]);
}

#[rstest]
#[case(
    "it neds 6 stones",
    "the nearest step is `it needs {amount} stone(s)`, as in `it needs 84 stones`\nit means: That many stones make a cover, and no fewer do."
)]
#[case(
    "it needs 7 stones or 6 on a good day",
    "the nearest step is `it needs {amount} stone(s)`, as in `it needs 84 stones`\nit means: That many stones make a cover, and no fewer do."
)]
#[case(
    "it has 1 000 000 minimal covers",
    "the nearest step is `it has {amount} minimum cover(s)`, as in `it has 22 minimum covers`\nit means: So many covers have the fewest pieces, from scratch. Mirror images count as different."
)]
#[case(
    "10 ormats hav 4 dots",
    "`gridproof steps WORD` searches the steps; if this line is prose, begin it with another word"
)]
#[case(
    "it is covered up",
    "the nearest step is `it is covered`\nit means: The pieces that are there now make a cover."
)]
#[case(
    "there are 11 of them that are covered",
    "the nearest step is `there is/are {amount} of them up to symmetry`\nit means: Counts the boards, where those of one size that a turn or a reflection makes alike are one."
)]
#[case(
    "pigs will fly south",
    "`gridproof steps WORD` searches the steps; if this line is prose, begin it with another word"
)]
#[case(
    "it needs n + q stones",
    "`q` has no meaning in a formula, which is made of numbers, m, n, k, + - * / ^ ! mod, floor(), ceil(), gcd(), min() and max()"
)]
#[case(
    "it needs 15 prezzes",
    "the nearest step is `it needs {amount} stone(s)`, as in `it needs 84 stones`\nit means: That many stones make a cover, and no fewer do."
)]
fn unknown_steps_get_a_suggestion(#[case] step: &str, #[case] help: &str) {
    let problems = load(&scenario(&format!("Given a 5×5 lattice | Then {step}"))).unwrap_err();
    assert_eq!(problems.0[0].help.as_deref(), Some(help));
}

#[rstest]
#[case("a 3×3 Lights Out grid", "it is coverable", "it is solvable")]
#[case("a 3×3 lattice", "it is coverable", "it is covered")]
#[case("the template: 1", "it is not a ormat", "it is not an ormat")]
#[case("a 3×3 Lights Out grid", "3 of them neds 2 presses", "it needs {amount} press(es)")]
fn a_hint_keeps_to_the_scenarios_puzzle(
    #[case] given: &str,
    #[case] step: &str,
    #[case] nearest: &str,
) {
    let problems = load(&scenario(&format!("Given {given} | Then {step}"))).unwrap_err();
    assert_eq!(problems.0[0].help.as_deref().unwrap().split('`').nth(1), Some(nearest));
}

#[test]
fn a_file_that_would_swell_is_refused() {
    let steps = "And it needs <k> stones\n".repeat(3000);
    let text = format!(
        "{}\n{steps}Examples:\n|k|\n{}",
        scenario("Given a 5×5 lattice"),
        "|7|\n".repeat(3000)
    );
    assert_eq!(
        problems(&text),
        [(2, "with their examples put in, a file's steps may take at most 64 MiB".into())]
    );
}
