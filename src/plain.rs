//! The puzzles' definitions, tried exhaustively. They suit small boards only, and share no idea
//! with the solvers, so scenarios and tests hold the solvers against them.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size};
use crate::lattice::Position;
use crate::ormat::{Overlay, Template, check};

/// The most cells for which every board can be tried.
const MOST_CELLS: usize = 25;

/// Every board of a size that has few enough to try.
pub fn every_board(size: Size) -> Result<impl Iterator<Item = Board>, Undecided> {
    let boards = Board::every(size).filter(|_| size.cells() <= MOST_CELLS);
    boards.ok_or(Undecided::OutOfReach("trying every board stops at 25 cells"))
}

/// Every board of a size for which `keep` holds.
///
/// ```
/// use gridproof::plain::{boards_where, has_even_neighbours};
///
/// assert_eq!(boards_where("2x2".parse()?, &Default::default(), has_even_neighbours)?.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn boards_where(
    size: Size,
    budget: &Budget,
    keep: impl Fn(&Board) -> bool,
) -> Result<Vec<Board>, Undecided> {
    let mut kept = Vec::new();
    for (tried, board) in every_board(size)?.enumerate() {
        if tried % 1024 == 0 {
            budget.hold(kept.len(), 8 * size.rows() + 96)?;
            budget.report("Trying every board", tried, 1 << size.cells())?;
        }
        if keep(&board) {
            kept.push(board);
        }
    }
    Ok(kept)
}

/// The lights after pressing the buttons one at a time.
pub fn press_each(lit: &Board, presses: &Board) -> Board {
    let mut lights = lit.clone();
    for (row, column) in presses.cells() {
        for (row, column) in lit.size().neighbours(row, column).chain([(row, column)]) {
            lights.set(row, column, !lights.get(row, column));
        }
    }
    lights
}

/// Whether every cell, lit or dark, has an even number of lit neighbours.
pub fn has_even_neighbours(lit: &Board) -> bool {
    lit.size().positions().all(|(row, column)| {
        let neighbours = lit.size().neighbours(row, column);
        neighbours.filter(|&(row, column)| lit.get(row, column)).count().is_multiple_of(2)
    })
}

/// How many of the boards are independent over GF(2), by Gaussian elimination.
pub fn rank(boards: impl IntoIterator<Item = Board>, budget: &Budget) -> Result<usize, Undecided> {
    let mut pivots: HashMap<(usize, usize), Board> = HashMap::new();
    for mut board in boards {
        budget.hold(pivots.len(), 8 * board.size().rows() * board.size().columns().div_ceil(64))?;
        while let Some(first) = { board.cells().next() } {
            let Some(pivot) = pivots.get(&first) else {
                pivots.insert(first, board);
                break;
            };
            board = board ^ pivot;
        }
    }
    Ok(pivots.len())
}

/// The dominating sets of the grid graph, whose vertices are joined when they are a unit apart:
/// the sets that hold every vertex or one adjacent to it.
pub fn dominating_sets(size: Size, budget: &Budget) -> Result<Vec<Board>, Undecided> {
    covers(&Position::new(size), budget)
}

/// The dominating sets that hold a position's stones, once its holes are taken out of the graph.
pub fn covers(position: &Position, budget: &Budget) -> Result<Vec<Board>, Undecided> {
    boards_where(position.size(), budget, is_dominating(position))
}

/// The test behind [`covers`], for boards of up to 25 cells.
pub fn is_dominating(position: &Position) -> impl Fn(&Board) -> bool + use<> {
    let is_hole =
        |&(row, column): &(usize, usize)| position.holes().is_some_and(|h| h.get(row, column));
    let (holes, vertices): (Vec<_>, Vec<_>) =
        position.size().positions().take(MOST_CELLS).partition(is_hole);
    let closed_neighbourhood = |a: &(usize, usize)| {
        let is_near = |b: &&(usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) <= 1;
        vertices.iter().filter(is_near).copied().collect()
    };
    let graph: Vec<Vec<(usize, usize)>> = vertices.iter().map(closed_neighbourhood).collect();
    let placed: Vec<(usize, usize)> = position.stones().cells().take(MOST_CELLS).collect();
    move |set| {
        let holds = |&(row, column): &(usize, usize)| set.get(row, column);
        graph.iter().all(|near| near.iter().any(holds))
            && placed.iter().all(holds)
            && !holes.iter().any(holds)
    }
}

/// The overlays of a side, for sides that have few enough to list.
pub fn overlays(side: usize) -> Result<Vec<Overlay>, Undecided> {
    match side {
        ..=7 => Ok(Overlay::every(side as u16).collect()),
        _ => Err(Undecided::OutOfReach("trying every overlay stops at 7×7")),
    }
}

/// All the minimum covers of a template, from ever larger subsets of the overlays that fit it.
pub fn minimum_covers(
    template: &Template,
    budget: &Budget,
) -> Result<Vec<Vec<Overlay>>, Undecided> {
    let mut fitting = overlays(template.side())?;
    fitting
        .retain(|overlay| overlay.cells().all(|(row, column)| template.board().get(row, column)));
    let mut covers = Vec::new();
    if !check::is_cover(template, &fitting) {
        return Ok(covers);
    }
    for size in 1..=fitting.len() {
        for subset in fitting.iter().cloned().combinations(size) {
            budget.hold(covers.len(), 64 * size)?;
            if check::is_cover(template, &subset) {
                covers.push(subset);
            }
        }
        if !covers.is_empty() {
            break;
        }
    }
    Ok(covers)
}

/// Every board that is the OR of one or more permutation matrices.
pub fn ors_of_overlays(side: usize, budget: &Budget) -> Result<BTreeSet<Board>, Undecided> {
    let mut ors: BTreeSet<Board> = BTreeSet::new();
    for dots in overlays(side)?.iter().map(Overlay::dots) {
        budget.hold(ors.len(), 512)?;
        let with_dots: Vec<Board> = ors.iter().map(|or| or.clone() | &dots).collect();
        ors.extend(with_dots);
        ors.insert(dots);
    }
    Ok(ors)
}
