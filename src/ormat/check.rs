//! Confirms Ormat evidence by counting squares.

use super::{Addmat, Bound, Minimum, Obstacle, Outcome, Overlay, Squeeze, Template};
use crate::grid::Board;

/// Whether there is an overlay, and the dots fall on every coloured square and on no blank.
pub fn is_cover(template: &Template, overlays: &[Overlay]) -> bool {
    !overlays.is_empty()
        && overlays.iter().all(|overlay| overlay.columns().len() == template.side())
        && Board::with_cells(template.board().size(), overlays.iter().flat_map(Overlay::cells))
            == *template.board()
}

/// Whether the outcome's evidence proves it.
pub fn is_proved(template: &Template, outcome: &Outcome) -> bool {
    is_proved_for(template, template.board(), outcome)
}

/// The same, where only the `bare` squares need a dot.
pub(super) fn is_proved_for(template: &Template, bare: &Board, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Coverable(Minimum { overlays, addmat, bound }) => {
            suffices(template, bare, addmat, *overlays)
                && needed(template, bare, bound) == Some(*overlays)
        }
        Outcome::Uncoverable(Obstacle::Crowded(squeeze)) => {
            holds(template, bare, squeeze) && squeeze.columns.len() < squeeze.rows.len()
        }
        Outcome::Uncoverable(Obstacle::Unreachable(squeeze)) => {
            holds(template, bare, squeeze)
                && squeeze.columns.len() == squeeze.rows.len()
                && squeeze.outside > 0
        }
    }
}

/// By König's theorem, a matrix whose lines all add up to r is a sum of r overlays.
fn suffices(template: &Template, bare: &Board, addmat: &Addmat, overlays: usize) -> bool {
    let dotted = addmat.shadow();
    overlays > 0
        && dotted.size() == bare.size()
        && (dotted.clone() | bare) == dotted
        && (dotted | template.board()) == *template.board()
        && addmat.line_sums().iter().all(|&sum| sum == overlays)
}

/// How many overlays the bound shows to be needed.
fn needed(template: &Template, bare: &Board, bound: &Bound) -> Option<usize> {
    let squares = bare.cells();
    match bound {
        Bound::Row(row) => Some(squares.filter(|square| square.0 == *row).count()),
        Bound::Column(column) => Some(squares.filter(|square| square.1 == *column).count()),
        Bound::Squeeze(squeeze) => {
            let spare = squeeze.columns.len().saturating_sub(squeeze.rows.len());
            (spare > 0 && holds(template, bare, squeeze)).then(|| squeeze.outside.div_ceil(spare))
        }
    }
}

/// Whether the rows keep to the columns, and the squares outside are counted right.
fn holds(template: &Template, bare: &Board, Squeeze { rows, columns, outside }: &Squeeze) -> bool {
    let members = |lines: &[usize]| {
        let members: Vec<bool> = (0..template.side()).map(|line| lines.contains(&line)).collect();
        // A repeated line, or one off the board, would make the set look larger than it is.
        (members.iter().filter(|&&member| member).count() == lines.len()).then_some(members)
    };
    let (Some(in_rows), Some(in_columns)) = (members(rows), members(columns)) else { return false };
    template.board().cells().all(|(row, column)| !in_rows[row] || in_columns[column])
        && bare.cells().filter(|&(row, column)| !in_rows[row] && in_columns[column]).count()
            == *outside
}
