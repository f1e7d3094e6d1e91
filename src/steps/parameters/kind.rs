//! The kinds of argument: their names, how each is written, and how it is read before its step runs.

use std::str::FromStr;

use cucumber::Parameter;
use cucumber::gherkin::Step;

use super::{
    Amount, BadArgument, Boards, Cells, Condition, Covers, Dimensions, Drawn, Equations, InnerStep,
    Number, Numbers, OneBoard, Sizes, Symmetries,
};

/// One of the types in [`crate::steps::parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as in a step, and `help` describes it")]
pub enum Kind {
    Size,
    Sizes,
    Number,
    Amount,
    Condition,
    Symmetry,
    Check,
    Board,
    Cells,
    Boards,
    Covers,
    Equations,
    Numbers,
}

impl Kind {
    /// In the order that they are listed in.
    pub const ALL: [Self; 13] = [
        Self::Size,
        Self::Sizes,
        Self::Number,
        Self::Amount,
        Self::Condition,
        Self::Symmetry,
        Self::Check,
        Self::Board,
        Self::Cells,
        Self::Boards,
        Self::Covers,
        Self::Equations,
        Self::Numbers,
    ];

    /// What stands between the braces.
    pub fn name(self) -> &'static str {
        self.name_and_regex().0
    }

    /// How it is written.
    pub fn help(self) -> &'static str {
        match self {
            Self::Size => "3×4, 3x4 or 3 by 4, rows first.",
            Self::Sizes => "from 3×3 to 9×9, or up to 9×9, which starts at 1×1.",
            Self::Number => {
                "2032, 2,032, no, one … twelve, or a formula in m (rows) and n or k (columns) with + - * / ^ ! mod floor() ceil() gcd(a, b) min(a, b) max(a, b), or − × ² ⌊ ⌋ ⌈ ⌉."
            }
            Self::Amount => {
                "A number, alone or after exactly, at least, at most, more than, fewer than or about (which rounds to the digits that are written). For a range it may be a list, 1, 2, 3, in order of rows and then columns, and the step may then end with \"in turn\". A ? asks for the value."
            }
            Self::Condition => {
                "Two numbers with = ≠ != < > ≤ <= ≥ or >= between; or a number, \"is one of\" or \"is none of\", and a list."
            }
            Self::Symmetry => {
                "left to right, top to bottom, about the diagonal (from the top left), about both diagonals, under a half turn, or under a quarter turn."
            }
            Self::Check => {
                "Any Then step that begins with \"it\", without that word. Its verb may be singular or plural: need 6 overlays, are not solvable."
            }
            Self::Board => {
                "Rows in a docstring or a table, or 110/011 after the colon. Rows and columns count from 1."
            }
            Self::Cells => "Some of a board's cells, written as a board with just those set.",
            Self::Boards => {
                "Boards side by side, with spaces between. An empty line starts another band of them."
            }
            Self::Covers => {
                "A lattice's covers as boards; or a band of overlays for each cover, with an empty line or a semicolon between."
            }
            Self::Equations => {
                "x12 + x21 = 0, one to a line or with semicolons between. Write x10,2 past 9."
            }
            Self::Numbers => "Rows of whole numbers, one to a line or with / between.",
        }
    }

    /// Whether it may stand beneath its step, in a docstring or a table.
    pub(in crate::steps) fn is_data(self) -> bool {
        use Kind::{Board, Boards, Cells, Covers, Equations, Numbers};
        matches!(self, Board | Cells | Boards | Covers | Equations | Numbers)
    }

    pub(in crate::steps) fn name_and_regex(self) -> (&'static str, &'static str) {
        fn of<P: Parameter>() -> (&'static str, &'static str) {
            (P::NAME, P::REGEX)
        }
        match self {
            Self::Size => of::<Dimensions>(),
            Self::Sizes => of::<Sizes>(),
            Self::Number => of::<Number>(),
            Self::Amount => of::<Amount>(),
            Self::Condition => of::<Condition>(),
            Self::Symmetry => of::<Symmetries>(),
            Self::Check => of::<InnerStep>(),
            Self::Board => of::<OneBoard>(),
            Self::Cells => of::<Cells>(),
            Self::Boards => of::<Boards>(),
            Self::Covers => of::<Covers>(),
            Self::Equations => of::<Equations>(),
            Self::Numbers => of::<Numbers>(),
        }
    }

    /// Reads an argument as its step will, and returns its boards if it has any.
    pub(in crate::steps) fn read(
        self,
        text: &str,
        step: &Step,
    ) -> Result<Option<Drawn>, BadArgument> {
        fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, BadArgument> {
            text.parse().map_err(BadArgument::new)
        }
        let drawn = |bands| Some(Drawn { kind: self, bands, inline: text.trim().into() });
        match self {
            Self::Size => parsed::<Dimensions>(text).map(|_| None),
            Self::Sizes => parsed::<Sizes>(text).map(|_| None),
            Self::Number => parsed::<Number>(text).map(|_| None),
            Self::Amount => parsed::<Amount>(text).map(|_| None),
            Self::Condition => parsed::<Condition>(text).map(|_| None),
            Self::Symmetry | Self::Check => Ok(None),
            Self::Board | Self::Cells => {
                Ok(drawn(vec![vec![parsed::<OneBoard>(text)?.read(step)?]]))
            }
            Self::Boards => Ok(drawn(vec![parsed::<Boards>(text)?.read(step)?])),
            Self::Covers => parsed::<Covers>(text)?.read(step).map(drawn),
            Self::Equations => parsed::<Equations>(text)?.read(step).map(|_| None),
            Self::Numbers => parsed::<Numbers>(text)?.read(step).map(|_| None),
        }
    }
}
