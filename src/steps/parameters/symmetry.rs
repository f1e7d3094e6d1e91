//! The ways in which a board may be symmetric.

use std::str::FromStr;

use cucumber::Parameter;

use crate::grid::Symmetry;

/// `{symmetry}`: the rotations or reflections that must leave a board as it is.
#[derive(Clone, Copy, Debug, Parameter)]
#[param(
    name = "symmetry",
    regex = "left to right|top to bottom|about the diagonal|about both diagonals|under a half turn|under a quarter turn"
)]
pub struct Symmetries(pub &'static [Symmetry]);

impl FromStr for Symmetries {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(match text {
            "left to right" => &[Symmetry::LeftToRight],
            "top to bottom" => &[Symmetry::TopToBottom],
            "about the diagonal" => &[Symmetry::Diagonal],
            "about both diagonals" => &[Symmetry::Diagonal, Symmetry::OtherDiagonal],
            "under a half turn" => &[Symmetry::HalfTurn],
            "under a quarter turn" => &[Symmetry::QuarterTurn],
            _ => return Err(format!("`{text:.40}` names no symmetry")),
        }))
    }
}
