//! Scenarios side by side, within their time and memory, with steps of a user's own among them.

use std::num::NonZero;
use std::sync::Barrier;
use std::time::Duration;

use cucumber::{given, then};
use gridproof::spec::Verdict::{Failed, Passed, Undecided};
use gridproof::spec::{Options, Verdict};
use gridproof::steps::{Checked, Fault};
use gridproof::{Budget, GridWorld};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{load, scenario};

#[then("this step never ends")]
fn never_ends(_: &mut GridWorld) {
    loop {
        std::thread::park();
    }
}

#[then(expr = "this step holds after {int} ms")]
fn holds_late(_: &mut GridWorld, milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

#[then("this step meets its twin")]
fn meets_its_twin(_: &mut GridWorld) {
    static BOTH: Barrier = Barrier::new(2);
    BOTH.wait();
}

#[then("a checker rejects what was found")]
fn is_rejected(_: &mut GridWorld) -> Checked {
    Err(gridproof::Undecided::Rejected("a placement").into())
}

#[derive(Default)]
struct Marbles(u32);

#[given(expr = "{int} more marbles")]
fn more_marbles(world: &mut GridWorld, count: u32) {
    world.state::<Marbles>().0 += count;
}

#[then(expr = "I hold {int} marbles")]
fn holds_marbles(world: &mut GridWorld, count: u32) {
    assert_eq!(world.state::<Marbles>().0, count);
}

const TRUE: &str = "Given a 1×1 lattice | Then it needs 1 stone";
const FALSE: &str = "Given a 1×1 lattice | Then it needs 2 stones";

fn verdicts(scenarios: &[&str], options: &Options) -> Vec<Verdict> {
    let run = load(&scenario(&scenarios.join(" | Scenario: S | "))).unwrap().run(options);
    run.cases().map(|case| case.1.verdict()).collect()
}

fn within(milliseconds: u64) -> Options {
    Options { timeout: Duration::from_millis(milliseconds), ..Options::default() }
}

#[rstest]
#[case::a_solver("Given a 27×27 lattice | Then it has 1 minimum cover")]
#[case::a_listing(
    "Given a 5×5 lattice | Then its covers are the 1 dominating set of the grid graph"
)]
#[case::a_step_that_ignores_its_budget("Then this step never ends")]
#[case::a_step_that_holds_too_late("Then this step holds after 600 ms")]
fn a_slow_scenario_is_undecided_and_the_rest_still_run(#[case] slow: &str) {
    assert_eq!(
        verdicts(&[slow, TRUE, slow, FALSE], &within(500)),
        [Undecided, Passed, Undecided, Failed]
    );
}

#[test]
fn scenarios_run_side_by_side() {
    let has_two_cores = std::thread::available_parallelism().map_or(1, NonZero::get) > 1;
    let verdicts = verdicts(&["Then this step meets its twin"; 2], &within(5000));
    assert_eq!(verdicts[0], if has_two_cores { Passed } else { Undecided });
}

/// There is memory here for one of these at a time.
#[test]
fn no_scenario_fails_for_its_neighbours_memory() {
    let steps =
        "Given every uppity triangle from 1×1 to 420×420 | Then this step holds after 100 ms";
    let options = Options { budget: Budget::default().with_memory(6 << 20), ..Options::default() };
    assert_eq!(verdicts(&[steps; 3], &options), [Passed; 3]);
}

#[test]
fn a_timeout_is_charged_to_the_step_that_was_running() {
    let steps = format!("{TRUE} | And this step never ends | And it needs 1 stone");
    let run = load(&scenario(&steps)).unwrap().run(&within(100));
    let stop = run.cases().next().unwrap().1.stop().unwrap();
    assert_eq!((stop.call, stop.fault.text()), (2, "the time budget of 0.1 s ran out"));
}

#[test]
fn only_the_scenarios_whose_steps_changed_run_again() {
    let earlier = load(&scenario(TRUE)).unwrap().run(&Options::default());
    let edited = scenario(&format!(
        "New prose. |  | {TRUE} | Scenario: New | {}",
        TRUE.replace("1×1", "1×2")
    ));
    let run = load(&edited).unwrap().run_again(&earlier, &within(0));
    assert_eq!(run.cases().map(|case| case.1.verdict()).collect::<Vec<_>>(), [Passed, Undecided]);
}

#[test]
fn fail_fast_ends_at_the_first_failure() {
    let options = Options { fail_fast: true, ..Options::default() };
    assert_eq!(verdicts(&[TRUE, FALSE, TRUE, FALSE], &options), [Passed, Failed]);
}

#[test]
fn a_users_state_lasts_for_one_scenario() {
    let steps =
        |held| format!("Given 2 more marbles | And 3 more marbles | Then I hold {held} marbles");
    assert_eq!(
        verdicts(&[&steps(5), &steps(5), &steps(6)], &Options::default()),
        [Passed, Passed, Failed]
    );
}

#[test]
fn a_checkers_rejection_is_no_timeout() {
    let run = crate::run(&scenario("Then a checker rejects what was found"));
    let stop = run.cases().next().unwrap().1.stop().unwrap();
    let message = "the checker rejected a placement, which is a bug in gridproof";
    assert_eq!((stop.verdict(), &stop.fault), (Failed, &Fault::Broken(message.into())));
}

#[rstest]
#[case::is_false(FALSE, Passed)]
#[case::a_failed_assert("Then I hold 1 marbles", Passed)]
#[case::holds(TRUE, Failed)]
#[case::too_early("Given a 5×5 lattice | Then it is covered | And it needs 6 stones", Failed)]
#[case::after_one_that_holds(
    "Given a 5×5 lattice | Then it is not covered | And it needs 6 stones",
    Passed
)]
#[case::an_addmat_of_the_wrong_size("Given the template: 10/01 | Then the addmat is: 2 0", Failed)]
#[case::a_speed_of_nothing(
    "Given a 5×5 lattice | Then trying no arrangements a second takes 2 whole years",
    Failed
)]
#[case::no_overlay(
    "Given the template: 11/11 | Then its minimum covers are exactly: 11/00",
    Failed
)]
#[case::a_question("Given a 5×5 lattice | Then it needs ? stones", Verdict::Asked)]
#[case::undecided("Given a 60×60 lattice | Then it has 1 minimum cover", Undecided)]
#[case::misplaced("Given a 1×1 lattice | Then it cannot be solved", Failed)]
#[case::a_move_that_fails(
    "Given the Lights Out board: 10 | When I play a best answer | Then it has 1 lit cell",
    Failed
)]
#[case::broken("Then a checker rejects what was found", Failed)]
fn only_a_false_check_refutes(#[case] steps: &str, #[case] expected: Verdict) {
    let run = crate::run(&scenario(steps).replace("Scenario", "@refuted\nScenario"));
    assert_eq!(run.verdict(), expected);
}

#[test]
fn a_false_background_refutes_nothing() {
    let steps = format!("{FALSE} | @refuted | Scenario: True | Then it needs 1 stone");
    let run = crate::run(&scenario(&steps).replacen("Scenario", "Background", 1));
    assert_eq!(run.verdict(), Failed);
}
