//! What each step says when it is true, and when it is not.

use std::collections::BTreeSet;

use cucumber::gherkin::StepType;
use gridproof::spec::Verdict::{Failed, Passed, Undecided};
use gridproof::spec::{Options, Verdict};
use gridproof::steps::vocabulary::{Definition, definitions, example};
use gridproof::steps::{Fault, Figure};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{load, run, scenario};

/// Each line of a table in this folder, as its two sides.
fn table(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split_once(" => ").unwrap())
}

/// These tests add steps of their own.
fn built_in() -> impl Iterator<Item = &'static Definition> {
    definitions().iter().filter(|definition| definition.location.path.starts_with("src"))
}

#[test]
fn every_step_has_an_example_that_passes_and_uses_it() {
    for definition in built_in() {
        assert!(
            definition.meaning.is_some(),
            "{} has no doc comment, or its file no topic",
            definition.pattern
        );
        let example = example(definition).unwrap_or_else(|| panic!("{}", definition.pattern));
        let run = run(&scenario(&example.scenario));
        let (case, outcome) = run.cases().next().unwrap();
        assert_eq!(outcome.verdict(), Passed, "{}", example.scenario);
        let own = case.calls.iter().find(|call| std::ptr::eq(call.definition, definition)).unwrap();
        assert_eq!(own.text(), example.step);
    }
}

#[test]
fn each_finding_is_as_written_and_every_assertion_can_come_out_false() {
    let (mut refuted, mut surprises) = (BTreeSet::new(), Vec::new());
    for (steps, expected) in table(include_str!("findings.txt")) {
        let found = match load(&scenario(steps)) {
            Err(problems) => format!("refused: {}", problems.0[0].message),
            Ok(suite) => {
                let run = suite.run(&Options::default());
                let (case, outcome) = run.cases().next().unwrap();
                match &outcome.stop() {
                    None => "passed".into(),
                    Some(stop @ gridproof::spec::Stop { fault: Fault::False(found), .. }) => {
                        refuted.insert(case.calls[stop.call].definition.pattern.as_str());
                        format!("failed: {found}")
                    }
                    Some(stop) => stop.fault.to_string(),
                }
            }
        };
        if !expected.strip_suffix('…').map_or(found == expected, |start| found.starts_with(start))
        {
            surprises.push(format!("{steps} => {found}"));
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
    let unrefuted: Vec<&str> = built_in()
        .filter(|definition| definition.ty == StepType::Then)
        .map(|definition| definition.pattern.as_str())
        .filter(|pattern| !refuted.contains(pattern))
        .collect();
    // This one compares two solvers, so only a bug in one of them could refute it.
    assert_eq!(unrefuted, ["solving them by flow gives the same census"]);
}

/// The fewest presses here are known only to lie from 745 to 1,883.
#[rstest]
#[case("at least", [Passed, Passed, Undecided, Undecided, Failed])]
#[case("more than", [Passed, Undecided, Undecided, Failed, Failed])]
#[case("at most", [Failed, Undecided, Undecided, Passed, Passed])]
#[case("fewer than", [Failed, Failed, Undecided, Undecided, Passed])]
#[case("exactly", [Failed, Undecided, Undecided, Undecided, Failed])]
fn a_range_of_answers_decides_only_what_all_of_it_does(
    #[case] bound: &str,
    #[case] expected: [Verdict; 5],
) {
    let verdict = |presses| {
        let steps = format!(
            "Given a 61×61 Lights Out grid | When every light is on | Then it needs {bound} {presses} presses"
        );
        run(&scenario(&steps)).verdict()
    };
    assert_eq!([744, 745, 1000, 1883, 1884].map(verdict), expected);
}

fn with_memory(bytes: usize, options: &Options) -> Options {
    Options { budget: gridproof::Budget::default().with_memory(bytes), ..options.clone() }
}

/// There is memory here for the cover, but not for a proof that it is least.
#[rstest]
#[case("it needs 387 stones", Undecided)]
#[case("it needs at most 387 stones", Passed)]
fn a_cited_bound_is_no_pass(#[case] step: &str, #[case] expected: Verdict) {
    let suite = load(&scenario(&format!("Given a 17×101 lattice | Then {step}"))).unwrap();
    assert_eq!(suite.run(&with_memory(1 << 20, &Options::default())).verdict(), expected);
}

/// With almost no memory, only a result that is remembered can pass.
#[test]
fn results_are_shared_until_they_grow_too_many() {
    let options = Options::default();
    let verdict = |steps: &str, memory| {
        load(&scenario(steps)).unwrap().run(&with_memory(memory, &options)).verdict()
    };
    let small = "Given a 9×9 lattice | Then it needs 20 stones";
    let large = |side| format!("Given a {side}×{side} lattice | Then it needs at least 1 stone");
    assert_eq!(
        [verdict(small, 100), verdict(small, 1 << 30), verdict(small, 100)],
        [Undecided, Passed, Passed]
    );
    assert_eq!([verdict(&large(5000), 1 << 30), verdict(small, 100)], [Passed, Passed]);
    assert_eq!([verdict(&large(5001), 1 << 30), verdict(small, 100)], [Passed, Undecided]);
}

#[test]
fn a_call_keeps_its_boards_in_their_groups() {
    let suite =
        load(&scenario("Given the template: 1 | Then its minimum covers are exactly: 1; 1  1"))
            .unwrap();
    let bands = &suite.cases()[0].calls[1].drawn.as_ref().unwrap().bands;
    assert_eq!(bands.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2]);
}

fn captions(steps: &str, draw: bool) -> Vec<String> {
    let run = load(&scenario(steps)).unwrap().run(&Options { draw, ..Options::default() });
    let describe = |figure: &Figure| match figure {
        Figure::Boards(caption, pictures) => format!("{}: {caption}", pictures.len()),
        Figure::Chart(caption, bars) => format!(
            "{}: {caption}",
            itertools::join(bars.iter().map(|bar| format!("{}={}", bar.label, bar.length)), " ")
        ),
    };
    run.cases().next().unwrap().1.evidence.figures.iter().map(describe).collect()
}

#[rstest]
#[case("Given a 5×5 lattice | Then it needs 7 stones | And it needs 7 stones", &["1: A best answer: 7 stones; waste 10, a diamond for each unit"])]
#[case("Given a 5×5 lattice | Then it is not covered | And it needs 7 stones", &["1: 0 stones; crosses mark uncovered points", "1: A best answer: 7 stones; waste 10, a diamond for each unit"])]
#[case("Given a 40×40 lattice | Then it is not covered", &["1: 0 stones; crosses mark uncovered points"])]
#[case("Given a 40×41 lattice | Then it is not covered", &[])]
#[case("Given every lattice from 1×1 to 2×2 | Then it is not covered", &[])]
#[case("Given a 5×5 Lights Out grid | Then it has 32 self-solving boards", &["32: The self-solving boards that the solver found"])]
#[case("Given a 6×6 Lights Out grid | Then it has 64 self-solving boards", &["32: The self-solving boards that the solver found (the first 32)"])]
#[case("Given the template: 1 | When I lay the overlays: 1  1 | Then it is covered", &["2: The dots on each square as the overlays stack up"])]
#[case("Given the template: 1 | When I lay the overlay: 1 | Then the addmat's shadow is: 1", &["1: The dots on each square as the overlays stack up", "2: The addmat and its shadow"])]
#[case("Given all 2×2 templates | Then 2 ormats need 1 overlay", &["1=2 2=1: 2×2 ormats by the overlays that they need"])]
#[case("Given every square lattice up to 3×3 | Then it needs n stones", &["1×1=1 2×2=2 3×3=3: Size by size: stones"])]
#[case("Given all 2×2 ormats | Then it needs at most 2 overlays", &["1=2 2=1: The 2×2 boards by overlays"])]
#[case("Given all 2×2 templates | Then some of them are ormats", &["1: One that does"])]
#[case("Given all 2×2 ormats | Then there are 2 of them up to symmetry", &["2: One of each kind"])]
fn evidence_is_drawn_on_request(#[case] steps: &str, #[case] expected: &[&str]) {
    assert_eq!(captions(steps, true), expected);
    assert!(captions(steps, false).is_empty());
}

#[test]
fn a_failure_is_drawn_unasked() {
    let steps = "Given every lattice from 1×1 to 2×2 | Then it needs 1 stone";
    assert_eq!(
        captions(steps, false),
        ["1: A best answer: 2 stones; waste 6, a diamond for each unit"]
    );
}

#[test]
fn a_set_draws_its_first_counter_example() {
    let steps = "Given a 2×2 lattice | When I take each arrangement | Then it is not covered";
    let run = run(&scenario(steps));
    let Some(Figure::Boards(_, pictures)) = run.cases().next().unwrap().1.evidence.figures.last()
    else {
        panic!()
    };
    assert_eq!(pictures[0].to_string(), "● ●\n· ·");
}

#[rstest]
#[case(
    "Given every uppity triangle from 1×1 to 420×420 | Then it has more than 0 coloured squares"
)]
#[case(
    "Given every lattice from 100×100 to 140×140 | When I swap the stone at row 1, column 1 | Then it has 1 white stone"
)]
#[case("Given the 110×110 uppity triangle | When I play a best answer | Then it is covered")]
fn what_does_not_fit_in_memory_is_undecided(#[case] steps: &str) {
    let verdict = |memory| {
        let options = with_memory(memory, &Options::default());
        load(&scenario(steps)).unwrap().run(&options).verdict()
    };
    assert_eq!([verdict(3 << 20), verdict(6 << 20)], [Undecided, Passed]);
}
