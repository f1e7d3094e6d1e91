//! A slip of the fingers never turns a false feature into a pass.

use gridproof::spec::{Options, Verdict};
use pretty_assertions::assert_eq;

use crate::load;

/// Each is false because of the lines marked `!`, and would pass if one of those were lost.
const FEATURES: [&str; 9] = [
    "  !Scenario Outline: Rows\n    !Given a 1×<n> lattice\n    !Then it needs <k> stones\n    !Examples:\n      !| n | k |\n      !| 3 | 77 |\n\n  Scenario: Right\n    Given a 5×5 lattice\n    Then it needs 7 stones",
    "!Scenario: Wrong # a guess\nGiven an 8×8 lattice\nThen it needs 50 stones\n\nScenario: Right\nGiven a 5×5 lattice\nThen it needs 7 stones",
    "Scenario: A table\nGiven the lattice:\n!| . | # | . |\n!| . | # | . |\n!| # | . | . |\nThen it is covered",
    "  Rule: One\n    ```\n    a sketch\n    !```\n\n    Scenario: Wrong\n      Given a 5×5 lattice\n      Then it needs 9 stones\n  Rule: Two\n    ```\n    another\n    ```\n\n    Scenario: Right\n      Given a 5×5 lattice\n      Then it needs 7 stones",
    "Background:\nGiven a 5×5 lattice\n!Scenario: Larger\n!Given an 8×8 lattice\nThen it needs 7 stones",
    "Background:\nGiven a 5×5 lattice\nScenario: One\n!Then it needs 60 stones\nAnd it needs 7 stones",
    "Scenario: One\nGiven a 5×5 lattice\nThen it needs 7 stones\n!And it has 50 minimum covers",
    "!Scenario: Wrong\n!Given an 8×8 lattice\n!Then it needs 50 stones\n\nScenario: Right\nGiven a 5×5 lattice\nThen it needs 7 stones",
    "Background:\nGiven a 3×3 Lights Out grid\nScenario Outline: Lit\n!When every light is on\nThen it has <lit> lit cells\n!Examples:\n!| lit |\n!| 0 |",
];

fn slip(line: &str, rng: &mut fastrand::Rng) -> String {
    let mut symbols: Vec<char> = line.chars().collect();
    let at = rng.usize(..symbols.len());
    match rng.usize(..9) {
        7 => return format!("{line}{}", rng.choice([" # why", "(why)", "."]).unwrap()),
        8 => return line.to_uppercase(),
        0 => drop(symbols.remove(at)),
        1 => symbols.swap(at, at.saturating_sub(1)),
        2 if symbols[at].is_uppercase() => symbols[at].make_ascii_lowercase(),
        2 => symbols[at].make_ascii_uppercase(),
        3 => return line.replacen(' ', rng.choice(["", ":", ": ", ", ", "_"]).unwrap(), 1),
        4 => {
            return format!(
                "{}{line}",
                rng.choice(["- ", "* ", "1. ", "• ", "**", "a) "]).unwrap()
            );
        }
        5 => return line.replacen(':', rng.choice(["", ";", "."]).unwrap(), 1),
        _ => symbols.insert(at, symbols[at]),
    }
    symbols.into_iter().collect()
}

#[test]
fn no_slip_makes_a_false_feature_pass() {
    let (mut rng, options, mut passed) =
        (fastrand::Rng::with_seed(7), Options::default(), Vec::new());
    for feature in FEATURES {
        let lines: Vec<&str> = feature.lines().collect();
        let verdict = |lines: &[String]| {
            let text = format!("Feature: F\n\n{}", lines.join("\n"));
            load(&text).ok().map(|suite| suite.run(&options).verdict())
        };
        let clean: Vec<String> = lines.iter().map(|line| line.replace('!', "")).collect();
        assert_eq!(verdict(&clean), Some(Verdict::Failed), "{feature}");
        for index in (0..lines.len()).filter(|&index| lines[index].contains('!')) {
            for _ in 0..150 {
                let mut typed = clean.clone();
                typed[index] = slip(&clean[index], &mut rng);
                if verdict(&typed) == Some(Verdict::Passed) {
                    passed.push(typed.join(" | "));
                }
            }
        }
    }
    assert_eq!(passed, [""; 0]);
}
