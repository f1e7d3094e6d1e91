//! Sizes, and ranges of them.

use std::ops::Deref;
use std::str::FromStr;

use cucumber::Parameter;

use crate::grid::{Size, SizeError};
use crate::steps::{Checked, Fault};
use crate::words::grouped;

pub const MOST_SIZES: usize = 1_000_000;

/// `{size}`: `3×4`, `3x4` or `3 by 4`, rows first.
#[derive(Clone, Copy, Debug, Parameter)]
#[param(name = "size", regex = "[0-9,]+ ?(?:x|×|by) ?[0-9,]+")]
pub struct Dimensions(pub Size);

impl Deref for Dimensions {
    type Target = Size;

    fn deref(&self) -> &Size {
        &self.0
    }
}

impl FromStr for Dimensions {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        text.parse().map(Self)
    }
}

/// `{sizes}`: `from 3×3 to 9×9`, or `up to 9×9`, which starts at 1×1.
#[derive(Clone, Copy, Debug, Parameter)]
#[param(
    name = "sizes",
    regex = "(?:from [0-9,]+ ?(?:x|×|by) ?[0-9,]+|up) to [0-9,]+ ?(?:x|×|by) ?[0-9,]+"
)]
pub struct Sizes {
    /// The smallest.
    pub first: Dimensions,
    /// The largest.
    pub last: Dimensions,
}

impl FromStr for Sizes {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (start, last) = text.split_once(" to ").ok_or(SizeError::Unreadable)?;
        Ok(Self { first: start.strip_prefix("from ").unwrap_or("1").parse()?, last: last.parse()? })
    }
}

impl Dimensions {
    /// The length of each side, if they are equal.
    pub fn side(self) -> Checked<usize> {
        let oblong = || Fault::Refused(format!("{} is not square", *self));
        self.is_square().then(|| self.rows()).ok_or_else(oblong)
    }
}

/// Every square from one to another.
pub fn squares(first: Dimensions, last: Dimensions) -> Checked<impl Iterator<Item = Size>> {
    Ok((first.side()?..=last.side()?).map(|side| Size::known(side, side)))
}

/// Every size whose rows and columns lie between those of two, in order of rows and then columns.
pub fn rectangles(first: Dimensions, last: Dimensions) -> Checked<impl Iterator<Item = Size>> {
    let (rows, columns) = (first.rows()..last.rows() + 1, first.columns()..last.columns() + 1);
    if rows.len() * columns.len() > MOST_SIZES {
        return Err(Fault::Refused(format!(
            "a range may hold at most {} sizes",
            grouped(MOST_SIZES)
        )));
    }
    Ok(itertools::iproduct!(rows, columns).map(|(rows, columns)| Size::known(rows, columns)))
}
