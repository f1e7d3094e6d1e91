//! A squeeze, a part at a time.

use super::{Frame, Walk};
use crate::grid::{Picture, Size, Theme};
use crate::ormat::{self, Squeeze, Template};
use crate::words::counted;
use crate::{Budget, Undecided};

pub(super) fn squeeze(budget: &Budget) -> Result<Walk, Undecided> {
    let template =
        Template::uppity_triangle(Size::known(5, 5)).expect("the size is small and square");
    let outcome = ormat::solve(&template, budget)?;
    let whole = outcome.lines();
    let (rows, columns, outside) = (whole.rows.len(), whole.columns.len(), whole.outside);
    let showing = |part: Squeeze| {
        [part.set_off_in(Picture::new(Theme::Squares, template.board().clone()), &template)]
    };
    let frames = vec![
        Frame::new(
            showing(Squeeze { columns: Vec::new(), outside: 0, ..whole.clone() }),
            format!(
                "Take the {} in the solid line. Every overlay has a dot in each.",
                counted(rows, "row")
            ),
        ),
        Frame::new(
            showing(Squeeze { outside: 0, ..whole.clone() }),
            format!(
                "Their coloured squares all lie in the {} in the dashed line, so those dots use up {rows} of them.",
                counted(columns, "column")
            ),
        ),
        Frame::new(
            showing(whole.clone()),
            format!(
                "That leaves each overlay {} for the orange block, which has {}.",
                counted(columns - rows, "dot"),
                counted(outside, "square")
            ),
        ),
        Frame::new(
            [outcome.picture(&template)],
            format!(
                "So no fewer than {0} overlays will do. And {0} are enough: every line of this table adds up to {0}.",
                outcome.minimum().unwrap_or(0)
            ),
        ),
    ];
    Ok(Walk::plain("A squeeze on a staircase of side 5", frames))
}
