//! Why a step did not hold.

use crate::Undecided;
use crate::lattice::PositionError;

/// What a step returns.
pub type Checked<T = ()> = Result<T, Fault>;

/// Why a step did not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", self.label(), self.text())]
pub enum Fault {
    /// A check was computed, and came out false: this was found instead.
    False(String),
    /// The question is beyond the budget or the method.
    Undecided(String),
    /// The step makes no sense where it stands, so it is neither true nor false.
    Refused(String),
    /// The step panicked, or a checker rejected what a solver found.
    Broken(String),
}

impl Fault {
    /// A refusal, for this reason.
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused(reason.to_string())
    }

    /// cucumber turns a step's error into a panic with its message, and this turns it back. A failed
    /// `assert!` is a check that came out false.
    pub(crate) fn from_panic(message: &str) -> Self {
        let labelled = message.split_once(": ").and_then(|(label, text)| {
            let kinds = [Self::False, Self::Undecided, Self::Refused, Self::Broken];
            kinds.into_iter().map(|kind| kind(text.into())).find(|fault| fault.label() == label)
        });
        match labelled {
            Some(fault) => fault,
            None if message.starts_with("assertion ") => Self::False(message.into()),
            None => Self::Broken(message.into()),
        }
    }

    /// What was found, or why nothing was.
    pub fn text(&self) -> &str {
        let (Self::False(text) | Self::Undecided(text) | Self::Refused(text) | Self::Broken(text)) =
            self;
        text
    }

    /// `computed`, `undecided`, `refused` or `broken`.
    pub fn label(&self) -> &'static str {
        match self {
            Self::False(_) => "computed",
            Self::Undecided(_) => "undecided",
            Self::Refused(_) => "refused",
            Self::Broken(_) => "broken",
        }
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        let (Self::False(text) | Self::Undecided(text) | Self::Refused(text) | Self::Broken(text)) =
            &mut self;
        *text = reword(text);
        self
    }
}

impl From<Undecided> for Fault {
    fn from(why: Undecided) -> Self {
        match why {
            Undecided::Rejected(_) => Self::Broken(why.to_string()),
            _ => Self::Undecided(why.to_string()),
        }
    }
}

impl From<PositionError> for Fault {
    fn from(error: PositionError) -> Self {
        Self::refused(error)
    }
}
