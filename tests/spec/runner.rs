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
    let stop = run.cases().next().unwrap().1.stop.as_ref().unwrap();
    let message = "the checker rejected a placement, which is a bug in gridproof";
    assert_eq!((stop.verdict(), &stop.fault), (Failed, &Fault::Broken(message.into())));
}

#[rstest]
#[case::is_false(FALSE, Passed)]
#[case::a_failed_assert("Then I hold 1 marbles", Passed)]
#[case::holds(TRUE, Failed)]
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
