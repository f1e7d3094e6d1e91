//! What the solver answers, and its reasons in words. The words count rows and columns from 1.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::{Addmat, Template};
use crate::grid::{Area, Mark, Outline, Picture, Theme, bits};
use crate::words::counted;

/// Whether a template can be covered, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is an ormat.
    Coverable(Minimum),
    /// It is not.
    Uncoverable(Obstacle),
}

impl Outcome {
    /// One or two sentences on why fewer overlays cannot do, or why none can.
    pub fn reason(&self, template: &Template) -> String {
        match self {
            Self::Coverable(minimum) => minimum.reason(),
            Self::Uncoverable(obstacle) => obstacle.reason(template),
        }
    }

    /// The template with its addmat, or with the squares that the reason speaks of.
    pub fn picture(&self, template: &Template) -> Picture {
        let picture = match self {
            Self::Coverable(minimum) => minimum.addmat.picture(template),
            Self::Uncoverable(obstacle) => obstacle.picture(template),
        };
        self.lines().set_off_in(picture, template)
    }

    /// The rows and columns that the reason speaks of.
    pub fn lines(&self) -> Squeeze {
        let alone = |rows: Vec<usize>, columns: Vec<usize>| Squeeze { rows, columns, outside: 0 };
        match self {
            Self::Coverable(Minimum { bound: Bound::Row(row), .. }) => alone(vec![*row], vec![]),
            Self::Coverable(Minimum { bound: Bound::Column(column), .. }) => {
                alone(vec![], vec![*column])
            }
            Self::Coverable(Minimum { bound: Bound::Squeeze(squeeze), .. })
            | Self::Uncoverable(Obstacle::Crowded(squeeze) | Obstacle::Unreachable(squeeze)) => {
                squeeze.clone()
            }
        }
    }

    /// The fewest overlays, if any will do.
    pub fn minimum(&self) -> Option<usize> {
        match self {
            Self::Coverable(minimum) => Some(minimum.overlays),
            Self::Uncoverable(_) => None,
        }
    }
}

/// The fewest overlays that cover a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimum {
    /// How many.
    pub overlays: usize,
    /// Their sum, which shows that so many suffice. [`Minimum::split`] takes it apart.
    pub addmat: Addmat,
    /// Why fewer do not.
    pub bound: Bound,
}

/// Why fewer overlays cannot cover a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bound {
    /// This row has that many coloured squares.
    Row(usize),
    /// This column has that many coloured squares.
    Column(usize),
    /// Each overlay has only `columns − rows` dots for the squares outside.
    Squeeze(Squeeze),
}

/// Why no overlays cover a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The rows have fewer columns than they need.
    Crowded(Squeeze),
    /// The rows use up their columns, so no dot is left for the squares outside.
    Unreachable(Squeeze),
}

/// Some rows, and the columns that their coloured squares lie in. Every overlay that avoids the
/// blanks spends one of those columns on each of those rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squeeze {
    /// In rising order, counted from 0.
    pub rows: Vec<usize>,
    /// In rising order, counted from 0.
    pub columns: Vec<usize>,
    /// How many coloured squares those columns have in other rows.
    pub outside: usize,
}

impl Squeeze {
    /// Draws a solid line round the rows and a dashed one round the columns, and tints the squares
    /// outside.
    pub fn set_off_in(&self, picture: Picture, template: &Template) -> Picture {
        let all = || 0..template.side();
        let rows = runs(&self.rows).map(|rows| Area { rows, columns: all() });
        let columns = runs(&self.columns).map(|columns| Area { rows: all(), columns });
        let block = self.squares_outside(template).take(self.outside);
        let block =
            block.map(|(row, column)| Area { rows: row..row + 1, columns: column..column + 1 });
        picture
            .outlined(Outline::Tint, block)
            .outlined(Outline::Solid, rows)
            .outlined(Outline::Dashed, columns)
    }

    /// The coloured squares that `outside` counts.
    pub fn squares_outside<'a>(
        &self,
        template: &'a Template,
    ) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| {
            let mut members = bits::empty(template.side());
            lines.iter().for_each(|&line| bits::set(&mut members, line, true));
            members
        });
        let squares = template.board().cells();
        squares.filter(move |&(row, column)| {
            !bits::contains(&rows, row) && bits::contains(&columns, column)
        })
    }
}

impl Minimum {
    fn reason(&self) -> String {
        let line = |name: &str, index: usize| {
            let squares = counted(self.overlays, "coloured square");
            format!(
                "{name} {} has {squares}, and an overlay dots only one square there.",
                index + 1
            )
        };
        match &self.bound {
            Bound::Row(row) => line("Row", *row),
            Bound::Column(column) => line("Column", *column),
            Bound::Squeeze(squeeze) => format!(
                "{squeeze}. That leaves each overlay {} for the {} elsewhere in those columns.",
                counted(squeeze.columns.len() - squeeze.rows.len(), "dot"),
                counted(squeeze.outside, "coloured square"),
            ),
        }
    }
}

impl Obstacle {
    fn reason(&self, template: &Template) -> String {
        match self {
            Self::Crowded(Squeeze { rows, columns, .. }) if columns.is_empty() => {
                format!(
                    "Nothing is coloured in {}, but an overlay dots every row.",
                    lines("row", rows)
                )
            }
            Self::Crowded(squeeze) => {
                format!("{squeeze}, but an overlay needs a column for each row.")
            }
            Self::Unreachable(squeeze) => {
                let (row, column) = squeeze.squares_outside(template).next().unwrap_or_default();
                format!(
                    "{squeeze}, so an overlay has no dot left there for row {}, column {}.",
                    row + 1,
                    column + 1
                )
            }
        }
    }

    fn picture(&self, template: &Template) -> Picture {
        let picture = Picture::new(Theme::Squares, template.board().clone());
        match self {
            Self::Crowded(squeeze) => {
                let crowded = |(row, _): &(usize, usize)| squeeze.rows.binary_search(row).is_ok();
                picture.marked(Mark::Diamond, template.board().cells().filter(crowded))
            }
            Self::Unreachable(squeeze) => {
                picture.marked(Mark::Cross, squeeze.squares_outside(template))
            }
        }
    }
}

impl fmt::Display for Squeeze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = (lines("row", &self.rows), lines("column", &self.columns));
        write!(f, "The coloured squares of {rows} all lie in {columns}")
    }
}

/// Such as "row 3" or "rows 1, 2, 5–9".
fn lines(noun: &str, indices: &[usize]) -> String {
    let mut runs = runs(indices).map(|run| match run.len() {
        3.. => format!("{}–{}", run.start + 1, run.end),
        _ => run.map(|index| index + 1).join(", "),
    });
    format!("{noun}{} {}", if indices.len() == 1 { "" } else { "s" }, runs.join(", "))
}

/// The stretches of consecutive numbers among some that rise.
fn runs(indices: &[usize]) -> impl Iterator<Item = Range<usize>> {
    indices.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len())
}
