//! A claim without end must agree with the same claim on a long finite range.

use gridproof::spec::{Options, Verdict};
use pretty_assertions::assert_eq;

use crate::{load, scenario};

/// The formulas below all settle well before this length.
const LONG: usize = 400;
const WIDTHS: [(usize, &str); 4] =
    [(1, "ceil(n/3)"), (2, "floor(n/2) + 1"), (3, "ceil((3n+1)/4)"), (4, "n")];

/// Mostly zero, so that a formula with it added is often right, or wrong only here and there.
fn nudge(rng: &mut fastrand::Rng) -> String {
    let (a, b, c) = (rng.usize(2..7), rng.usize(1..60), rng.usize(..3));
    match rng.usize(..7) {
        0 => "0".into(),
        1 => format!("max(0, min(1, {b} - n))"),
        2 => format!("floor((n mod {a})/{})", a - 1 + c),
        3 => format!("floor(n/{b}) - floor((n + {c})/{b})"),
        4 => format!("gcd(n, {a}) - 1"),
        5 => format!("min(1, max(0, n^2 - {b}n))"),
        _ => format!("(max(n, {b}) mod {a}) - (n mod {a})"),
    }
}

fn condition(rng: &mut fastrand::Rng) -> String {
    let (a, b) = (rng.usize(2..7), rng.usize(1..70));
    match rng.usize(..5) {
        0 => format!("n > {b}"),
        1 => format!("n mod {a} = {}", b % a),
        2 => format!("n mod {a} is none of 0, {}", b % a + 1),
        3 => format!("n is one of {a}, {b}, {}", a + b),
        _ => format!("n is none of {a}, {b}"),
    }
}

#[test]
fn random_formulas_get_one_verdict_with_an_end_and_without() {
    let (mut rng, options) = (fastrand::Rng::with_seed(17), Options::default());
    let mut verdicts = Vec::new();
    for _ in 0..250 {
        let (rows, formula) = rng.choice(WIDTHS).unwrap();
        let bound = rng.choice(["", "", "at least ", "at most "]).unwrap();
        let claim = format!(
            "And only sizes where {} | Then it needs {bound}max(0, {formula} + ({})) stones",
            condition(&mut rng),
            nudge(&mut rng)
        );
        let ending = |given: String| {
            let run = load(&scenario(&format!("Given {given} | {claim}"))).unwrap().run(&options);
            let (_, outcome) = run.cases().next().unwrap();
            (run.verdict(), outcome.evidence.failures.first().map(|failure| failure.size))
        };
        let endless = ending(format!("every lattice with {rows} rows"));
        assert_eq!(
            endless,
            ending(format!("every lattice from {rows}×1 to {rows}×{LONG}")),
            "{rows} rows: {claim}"
        );
        verdicts.push(endless.0);
    }
    let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Passed).count();
    assert!((50..200).contains(&passed), "{passed}");
}
