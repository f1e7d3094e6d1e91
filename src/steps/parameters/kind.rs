//! The kinds of argument, and how an expression is recovered from the regex that cucumber keeps.

use std::str::FromStr;
use std::sync::LazyLock;

use cucumber::Parameter;
use cucumber::codegen::Expression;
use cucumber::gherkin::Step;
use regex::{Captures, Regex};

use crate::grid::Board;
use crate::spec::Call;
use crate::steps::parameters::{
    Amount, BadArgument, Boards, Cells, Condition, Covers, Dimensions, Equations, Number, Numbers,
    OneBoard,
};

/// One of the types in [`crate::steps::parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its type, and `help` describes it")]
pub enum Kind {
    Size,
    Number,
    Amount,
    Condition,
    Board,
    Cells,
    Boards,
    Covers,
    Equations,
    Numbers,
}

/// The boards that a step shows, in bands.
pub struct Drawn {
    /// What they are boards of.
    pub kind: Kind,
    /// One band of one board, unless the kind takes more.
    pub bands: Vec<Vec<Board>>,
}

impl Kind {
    /// In the order that they are listed in.
    pub const ALL: [Self; 10] = [
        Self::Size,
        Self::Number,
        Self::Amount,
        Self::Condition,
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
            Self::Number => {
                "2032, 2,032, no, one … twelve, or a formula in m (rows) and n or k (columns) with + - * / ^ ! mod floor() ceil() gcd(a, b) min(a, b) max(a, b), or − × ² ⌊ ⌋ ⌈ ⌉."
            }
            Self::Amount => {
                "A number, alone or after exactly, at least, at most, more than, fewer than or about (which rounds to the digits that are written). For a range it may be a list, 1, 2, 3, in order of rows and then columns, and the step may then end with \"in turn\"."
            }
            Self::Condition => "Two numbers with = ≠ != < > ≤ <= ≥ or >= between.",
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

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub(super) fn is_data(self) -> bool {
        !matches!(self, Self::Size | Self::Number | Self::Amount | Self::Condition)
    }

    pub(super) fn name_and_regex(self) -> (&'static str, &'static str) {
        fn of<P: Parameter>() -> (&'static str, &'static str) {
            (P::NAME, P::REGEX)
        }
        match self {
            Self::Size => of::<Dimensions>(),
            Self::Number => of::<Number>(),
            Self::Amount => of::<Amount>(),
            Self::Condition => of::<Condition>(),
            Self::Board => of::<OneBoard>(),
            Self::Cells => of::<Cells>(),
            Self::Boards => of::<Boards>(),
            Self::Covers => of::<Covers>(),
            Self::Equations => of::<Equations>(),
            Self::Numbers => of::<Numbers>(),
        }
    }

    /// Reads an argument as its step will, and returns its boards.
    pub(super) fn read(self, text: &str, step: &Step) -> Result<Vec<Vec<Board>>, BadArgument> {
        fn parsed<T: FromStr<Err: ToString>>(text: &str) -> Result<T, BadArgument> {
            text.parse().map_err(BadArgument::new)
        }
        match self {
            Self::Size => parsed::<Dimensions>(text).map(|_| Vec::new()),
            Self::Number => parsed::<Number>(text).map(|_| Vec::new()),
            Self::Amount => parsed::<Amount>(text).map(|_| Vec::new()),
            Self::Condition => parsed::<Condition>(text).map(|_| Vec::new()),
            Self::Board | Self::Cells => Ok(vec![vec![parsed::<OneBoard>(text)?.read(step)?]]),
            Self::Boards => Ok(vec![parsed::<Boards>(text)?.read(step)?]),
            Self::Covers => parsed::<Covers>(text)?.read(step),
            Self::Equations => parsed::<Equations>(text)?.read(step).map(|_| Vec::new()),
            Self::Numbers => parsed::<Numbers>(text)?.read(step).map(|_| Vec::new()),
        }
    }
}

impl Call {
    /// The boards that it shows, if any.
    pub fn drawn(&self) -> Option<Drawn> {
        let (kind, text) =
            self.definition.arguments(&self.definition.regex, &self.step.value).pop()?;
        Some(Drawn {
            kind,
            bands: kind.read(text, &self.step).ok().filter(|bands| !bands.is_empty())?,
        })
    }
}

/// The Cucumber Expression that a regex was made from. Any other regex comes out much as it is.
pub(super) fn expression(regex: &str) -> String {
    static PARAMETERS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let own = Kind::ALL
            .map(Kind::name_and_regex)
            .map(|(name, regex)| (format!("({regex})"), format!("{{{name}}}")));
        own.into()
    });
    static STOCK: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let stock = |name: &str| {
            Some((
                Expression::regex(name).ok()?.as_str().trim_matches(['^', '$']).into(),
                name.into(),
            ))
        };
        ["{int}", "{float}", "{word}", "{string}", "{}"].into_iter().filter_map(stock).collect()
    });
    static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\(\?:([^()|]*)\)\?|\(\?:([^()]*)\)|\\([ -/:-@\[-`{-~])")
            .expect("the pattern is valid")
    });
    let named = |text: String, parameters: &[(String, String)]| {
        parameters.iter().fold(text, |text, (regex, name)| text.replace(regex, name))
    };
    let mut text = named(regex.trim_start_matches('^').trim_end_matches('$').into(), &PARAMETERS);
    if text.replace("(?:", "").contains('(') {
        text = named(text, &STOCK);
    }
    let plain =
        SYNTAX.replace_all(&text, |found: &Captures<'_>| match (found.get(1), found.get(2)) {
            (Some(optional), _) => format!("({})", optional.as_str()),
            (_, Some(choices)) => choices.as_str().replace('|', "/"),
            _ => found[3].into(),
        });
    plain.replace(":{", ": {").replace("( in turn)", "")
}
