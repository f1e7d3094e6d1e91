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
mod pieces;
mod split;

pub use census::{Census, MAX_CENSUS_SIDE, census, census_by_flow};
pub use count::{Count, count};
pub use evidence::{Bound, Minimum, Obstacle, Outcome, Squeeze};
pub use pieces::{Addmat, MAX_SIDE, Overlay, Template, TemplateError};

use crate::budget::{Budget, Undecided, confirm};
use crate::grid::bits;
use flow::Flow;

/// The fewest overlays that cover a template, or why none do. It never lists the k! overlays.
///
/// r overlays suffice exactly when an addmat with line sums r has the template for its shadow,
/// which is a flow problem. When the flow for r falls short, its cut is a [`Squeeze`] that names
/// the next r worth trying, or shows that no r will do.
pub fn solve(template: &Template, budget: &Budget) -> Result<Outcome, Undecided> {
    let mut flow = Flow::new(template);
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
    confirm(check::is_proved(template, &outcome), "an addmat or its bound")?;
    Ok(outcome)
}
