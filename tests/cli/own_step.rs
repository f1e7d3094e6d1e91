//! The crate in `tests/torus` adds one step, and is otherwise gridproof.

use pretty_assertions::assert_eq;

use crate::Sandbox;

const FEATURE: &str = include_str!("../torus/torus.feature");
const PATTERN: &str = "on a torus it has nullity {amount}";

fn torus() -> Sandbox {
    Sandbox::new()
        .with("true.feature", FEATURE)
        .with("false.feature", FEATURE.replace('8', "2"))
        .running("torus")
}

#[test]
fn verify_runs_it() {
    let (sandbox, stock) = (torus(), Sandbox::new().with("true.feature", FEATURE));
    let statuses = [
        sandbox.run("verify true.feature"),
        sandbox.run("verify false.feature"),
        stock.run("verify true.feature"),
    ];
    assert_eq!(statuses.map(|ended| ended.status), [0, 1, 2]);
}

#[test]
fn steps_lists_it() {
    assert!(torus().run("steps").out.contains(&format!("Your own steps\n\n  Then {PATTERN}\n")));
}

#[test]
fn the_book_has_it() {
    let sandbox = torus();
    assert_eq!(sandbox.run("book true.feature").status, 0);
    assert!(sandbox.read("book/steps.html").contains(PATTERN));
    assert!(sandbox.read("book/lights-out-on-a-torus.html").contains("badge passed"));
}

#[test]
fn the_manual_shows_it_as_it_is() {
    let page = include_str!("../../docs/src/manual/add-a-step.md");
    assert!(page.contains(include_str!("../torus/main.rs")) && page.contains(FEATURE));
}
