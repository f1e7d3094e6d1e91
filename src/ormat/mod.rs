//! The Ormat Game: cover a template's coloured squares, and no blank, with the fewest overlays.
//!
//! An *overlay* has one dot in each row and column. A template that some overlays cover is an
//! *ormat*. Adding the overlays as whole numbers gives their *addmat*.
//!
//! ```
//! use gridproof::Budget;
//! use gridproof::ormat::{self, Outcome, Template};
//!
//! let template = Template::new("111/111/110".parse()?)?;
//! let Outcome::Coverable(best) = ormat::solve(&template, &Budget::default())? else { panic!() };
//! assert_eq!(best.overlays, 4);
//! assert!(ormat::check::is_cover(&template, &best.split(&Budget::default())?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
pub mod check;
mod count;
mod evidence;
mod flow;
mod permanent;
mod pieces;
mod plan;
mod split;

pub use census::{Census, MAX_CENSUS_SIDE, census, census_by_flow, numbered_ormat};
pub use count::{Count, count};
pub use evidence::{Bound, Minimum, Obstacle, Outcome, Squeeze};
pub use permanent::permanent;
pub use pieces::{Addmat, MAX_SIDE, Overlay, Template, TemplateError};

use crate::budget::{Budget, Undecided, confirm};
use crate::grid::{Board, bits};
use flow::Flow;

/// The fewest overlays that cover a template, or why none do. It never lists the k! overlays.
///
/// r overlays suffice exactly when an addmat with line sums r has the template for its shadow,
/// which is a flow problem. When the flow for r falls short, its cut is a [`Squeeze`] that names
/// the next r worth trying, or shows that no r will do.
pub fn solve(template: &Template, budget: &Budget) -> Result<Outcome, Undecided> {
    cover_squares(template, template.board(), budget)
}

/// The fewest overlays that make a cover together with those already `laid`, if any do.
///
/// ```
/// use gridproof::ormat::{self, Overlay, Template};
///
/// let (full, laid) = (Template::new("111/111/111".parse()?)?, Overlay::every(3).take(2));
/// let more = ormat::complete(&full, &laid.collect::<Vec<_>>(), &Default::default())?;
/// assert_eq!(more.map(|more| more.len()), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn complete(
    template: &Template,
    laid: &[Overlay],
    budget: &Budget,
) -> Result<Option<Vec<Overlay>>, Undecided> {
    let dotted = Addmat::of(template, laid).shadow();
    if check::is_cover(template, laid) {
        return Ok(Some(Vec::new()));
    }
    if (dotted.clone() & template.board()) != dotted {
        return Ok(None);
    }
    let Outcome::Coverable(minimum) =
        cover_squares(template, &(!dotted & template.board()), budget)?
    else {
        return Ok(None);
    };
    let more = minimum.split(budget)?;
    confirm(check::is_cover(template, &[laid, &more].concat()), "a cover")?;
    Ok(Some(more))
}

/// Like [`solve`], where only the `bare` squares of the template still need a dot.
fn cover_squares(template: &Template, bare: &Board, budget: &Budget) -> Result<Outcome, Undecided> {
    let mut flow = Flow::new(template, bare);
    let (mut bound, mut overlays) = flow.fullest_line();
    let outcome = loop {
        flow.raise_to(overlays.max(1));
        let Some((rows, columns)) = flow.saturate(budget)? else {
            break Outcome::Coverable(Minimum { overlays, addmat: flow.into_addmat(), bound });
        };
        let squeeze = Squeeze {
            outside: flow.squares_in_columns(&columns) - flow.squares_in_rows(&rows),
            rows: bits::ones(rows).collect(),
            columns: bits::ones(columns).collect(),
        };
        match squeeze.columns.len().checked_sub(squeeze.rows.len()) {
            None => break Outcome::Uncoverable(Obstacle::Crowded(squeeze)),
            Some(0) => break Outcome::Uncoverable(Obstacle::Unreachable(squeeze)),
            Some(spare) => {
                (overlays, bound) = (squeeze.outside.div_ceil(spare), Bound::Squeeze(squeeze))
            }
        }
    };
    confirm(check::is_proved_for(template, bare, &outcome), "an addmat or its bound")?;
    Ok(outcome)
}
