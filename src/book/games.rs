//! All that the games need to know, computed here so that the scripts hold no solver.
//! Cells are numbered in reading order from 0.

use itertools::Itertools;
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::grid::{Board, Size};
use crate::lattice::Position;
use crate::lights::{self, self_solving};
use crate::ormat::{self, Overlay, Template};
use crate::{Budget, Undecided, lattice};

/// Where the scripts set up the game of this name, if there is one.
pub(super) fn game(name: &str) -> Result<Option<Markup>, Undecided> {
    let budget = &Budget::default();
    let levels: Vec<Value> = match name {
        "lattice" => [5, 7, 9, 19]
            .into_iter()
            .map(|side| lattice_level(square(side), budget))
            .try_collect()?,
        "lights" => LIGHTS_PRESSES.iter().map(|presses| lights_level(&board(presses))).collect(),
        "self-solving" => [3, 4, 5].into_iter().map(|side| drawing_level(square(side))).collect(),
        "ormat" => {
            let deal = |side: u16, templates: &[&str]| {
                ormat_level(side, templates.iter().map(|text| board(text)), budget)
            };
            vec![deal(3, &SMALL_TEMPLATES)?, deal(4, &LARGER_TEMPLATES)?]
        }
        "bet" => {
            // Striding by four moves the blank well away from where it was.
            let blank = |round: usize| (round * 4 % 9 / 3, round * 4 % 9 % 3);
            vec![ormat_level(
                3,
                (0..9).map(|round| !Board::with_cells(square(3), [blank(round)])),
                budget,
            )?]
        }
        _ => return Ok(None),
    };
    Ok(Some(html! {
        section.game data-game=(name) data-levels=(Value::from(levels).to_string()) {
            noscript { "This game needs JavaScript." }
        }
    }))
}

/// Each puzzle is made by these presses on a dark board, so each can be solved.
const LIGHTS_PRESSES: [&str; 6] = [
    "10000/00000/00010/00000/01000",
    "100/010/001",
    "0100/0000/0011/1000",
    "00100/01010/00000/10001/00100",
    "11000/11011/00111/01110/01101",
    "1000001/0010100/0100010/0001000/0100010/0010100/1000001",
];
/// No two in a row have the same answer.
const SMALL_TEMPLATES: [&str; 12] = [
    "100/011/011",
    "111/111/111",
    "111/011/011",
    "110/011/101",
    "111/111/110",
    "110/111/011",
    "101/010/100",
    "010/001/100",
    "011/111/101",
    "111/100/100",
    "101/010/101",
    "111/101/111",
];
const LARGER_TEMPLATES: [&str; 8] = [
    "1100/1100/0011/0011",
    "1100/1110/0111/0011",
    "1111/1111/1111/1111",
    "1110/1110/0011/0011",
    "0111/1011/1101/1110",
    "1111/1111/1111/1110",
    "1111/1111/1111/1100",
    "1111/1111/0111/0011",
];

fn square(side: usize) -> Size {
    Size::known(side, side)
}

fn board(text: &str) -> Board {
    text.parse().expect("the levels are well formed")
}

fn numbered(board: &Board) -> Vec<usize> {
    board.cells().map(|(row, column)| row * board.size().columns() + column).collect()
}

/// For each cell, the cells that a move there touches.
fn touches(size: Size, effect: impl Fn(&Board) -> Board) -> Vec<Vec<usize>> {
    size.positions().map(|cell| numbered(&effect(&Board::with_cells(size, [cell])))).collect()
}

fn toggles(size: Size) -> Vec<Vec<usize>> {
    touches(size, |press| lights::press(&Board::empty(size), press))
}

fn lattice_level(size: Size, budget: &Budget) -> Result<Value, Undecided> {
    let best = lattice::prove(size, budget)?.stones;
    // Where there are few, the game is told them all, and can say whether a start leads to one.
    let all = (size.rows() <= 9)
        .then(|| lattice::list_completions(&Position::new(size), usize::MAX, budget))
        .transpose()?;
    let all = all.map(|covers| covers.iter().map(numbered).collect_vec());
    Ok(
        json!({ "side": size.rows(), "touches": touches(size, lattice::coverage), "best": numbered(&best), "all": all }),
    )
}

/// Lists every solution, so that a hint can follow whichever is nearest to the moves so far.
fn lights_level(presses: &Board) -> Value {
    let size = presses.size();
    let lit = lights::press(&Board::empty(size), presses);
    let mut solutions = vec![presses.clone()];
    for quiet in lights::quiet_patterns(size) {
        solutions.extend(solutions.clone().into_iter().map(|solution| solution ^ &quiet));
    }
    let fewest = solutions.iter().map(Board::count).min();
    let solutions = solutions.iter().map(numbered).collect_vec();
    json!({ "side": size.rows(), "touches": toggles(size), "lit": numbered(&lit), "solutions": solutions, "fewest": fewest })
}

fn drawing_level(size: Size) -> Value {
    let examples = self_solving::boards(size).skip(1).map(|board| numbered(&board)).collect_vec();
    json!({ "side": size.rows(), "touches": toggles(size), "examples": examples })
}

fn ormat_level(
    side: u16,
    boards: impl Iterator<Item = Board>,
    budget: &Budget,
) -> Result<Value, Undecided> {
    let overlays = Overlay::every(side).collect_vec();
    let entry = |template: Template| {
        let outcome = ormat::solve(&template, budget)?;
        let best = match &outcome {
            ormat::Outcome::Uncoverable(_) => None,
            ormat::Outcome::Coverable(minimum) => {
                let cover = minimum.split(budget)?;
                Some(overlays.iter().positions(|overlay| cover.contains(overlay)).collect_vec())
            }
        };
        let (name, coloured) = (template.board().lines().join("/"), numbered(template.board()));
        let lines = outcome.lines();
        let block = Board::with_cells(
            template.board().size(),
            lines.squares_outside(&template).take(lines.outside),
        );
        let squeeze =
            json!({ "rows": lines.rows, "columns": lines.columns, "block": numbered(&block) });
        Ok(
            json!({ "name": name, "coloured": coloured, "best": best, "reason": outcome.reason(&template), "squeeze": squeeze }),
        )
    };
    let templates: Vec<Value> =
        boards.flat_map(Template::new).map(entry).collect::<Result<_, Undecided>>()?;
    let dots = overlays.iter().map(|overlay| numbered(&overlay.dots())).collect_vec();
    Ok(json!({ "side": side, "overlays": dots, "templates": templates }))
}
