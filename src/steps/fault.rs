//! Why a step did not hold.

mod panic;

use std::fmt;

use crate::Undecided;

/// What a step returns.
pub type Checked<T = ()> = Result<T, Fault>;

/// Why a step did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A check was computed, and came out false: this was found instead.
    False(String),
    /// The step has a `?`, so it claims nothing: this is the answer.
    Asked(String),
    /// The question is beyond the budget or the method.
    Undecided(String),
    /// The step makes no sense where it stands, so it is neither true nor false.
    Refused(String),
    /// The step has a bug, or a checker rejected what a solver found.
    Broken(String),
}

impl Fault {
    /// A refusal, for this reason.
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }

    /// What was found, or why nothing was.
    pub fn text(&self) -> &str {
        let (Self::False(text)
        | Self::Asked(text)
        | Self::Undecided(text)
        | Self::Refused(text)
        | Self::Broken(text)) = self;
        text
    }

    /// `computed`, `answer`, `undecided`, `refused` or `broken`.
    pub fn label(&self) -> &'static str {
        match self {
            Self::False(_) => "computed",
            Self::Asked(_) => "answer",
            Self::Undecided(_) => "undecided",
            Self::Refused(_) => "refused",
            Self::Broken(_) => "broken",
        }
    }

    pub(crate) fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        let text = reword(self.text());
        match self {
            Self::False(_) => Self::False(text),
            Self::Asked(_) => Self::Asked(text),
            Self::Undecided(_) => Self::Undecided(text),
            Self::Refused(_) => Self::Refused(text),
            Self::Broken(_) => Self::Broken(text),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic::keep(self);
        write!(f, "{}: {}", self.label(), self.text())
    }
}

impl std::error::Error for Fault {}

impl From<Undecided> for Fault {
    fn from(why: Undecided) -> Self {
        match why {
            Undecided::Rejected(_) => Self::Broken(why.to_string()),
            _ => Self::Undecided(why.to_string()),
        }
    }
}
