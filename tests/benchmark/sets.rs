//! Sets of boards as scenarios, and the loop that a reader would write in place of one.

use std::fs;
use std::path::Path;

use gridproof::grid::Board;
use gridproof::{Budget, lights};

use crate::measure::{Job, Seconds, time};
use crate::{GRIDPROOF, size};

const SCENARIOS: [&str; 8] = [
    "a 5×5 Lights Out grid | I take each solvable board | it needs at most 15 presses",
    "all 5×5 ormats | it needs at most 9 overlays",
    "all 4×4 ormats | 480 of them need 6 overlays",
    "a 4×6 lattice | I take each arrangement | some of them are covered",
    "a 4×6 Lights Out grid | I take each board | there are more than 1 of them up to symmetry",
    "a 12×12 lattice | I take each minimum cover | it is covered",
    "a 20×20 Lights Out grid | I take each self-solving board | it is symmetric about the diagonal",
    "the 4×4 uppity triangle | I take each set of overlays | some of them are covered",
];

pub fn sets(folder: &Path) {
    println!("| Scenario | Time | Memory |\n|---|--:|--:|");
    for scenario in SCENARIOS {
        let steps: Vec<&str> = scenario.split(" | ").collect();
        let keywords =
            if steps.len() == 2 { &["Given", "Then"][..] } else { &["Given", "When", "Then"] };
        let lines =
            keywords.iter().zip(&steps).map(|(keyword, step)| format!("{keyword} {step}\n"));
        let text = format!("Feature: F\nScenario: S\n{}", lines.collect::<String>());
        fs::write(folder.join("set.feature"), text).unwrap();
        let job = Job { folder, program: GRIDPROOF, arguments: "verify set.feature" };
        println!("| {} | {} | {} MB |", steps.join("; "), job.seconds(), job.output().1);
    }
    let seconds = Seconds(time(solve_each_solvable_board));
    println!("| The first, as a loop round `lights::solve` on one thread | {seconds} | |\n");
}

/// The first 23 presses of 5×5 are independent, so their sets make each solvable board once.
fn solve_each_solvable_board() {
    let (dark, budget) = (Board::empty(size("5")), Budget::default());
    for number in 0..1 << 23 {
        let lit = lights::press(&dark, &Board::numbered(dark.size(), number));
        let outcome = lights::solve(&lit, &budget).unwrap();
        assert!(matches!(outcome, lights::Outcome::Solved(best) if best.presses.count() <= 15));
    }
}
