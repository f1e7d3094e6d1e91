//! Why a step did not hold.

use crate::Undecided;
use crate::lattice::PositionError;

/// What a step returns.
pub type Checked<T = ()> = Result<T, Fault>;

/// Why a step did not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A check was computed, and came out false: this was found instead.
    #[error("computed: {0}")]
    False(String),
    /// The question is beyond the budget or the method.
    #[error("undecided: {0}")]
    Undecided(String),
    /// The step makes no sense where it stands, so it is neither true nor false.
    #[error("refused: {0}")]
    Refused(String),
    /// The step panicked, or a checker rejected what a solver found.
    #[error("broken: {0}")]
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
        match message.split_once(": ") {
            Some(("computed", text)) => Self::False(text.into()),
            Some(("undecided", text)) => Self::Undecided(text.into()),
            Some(("refused", text)) => Self::Refused(text.into()),
            Some(("broken", text)) => Self::Broken(text.into()),
            _ if message.starts_with("assertion ") => Self::False(message.into()),
            _ => Self::Broken(message.into()),
        }
    }

    /// What was found, or why nothing was.
    pub fn text(&self) -> &str {
        let (Self::False(text) | Self::Undecided(text) | Self::Refused(text) | Self::Broken(text)) =
            self;
        text
    }

    /// `computed`, `undecided`, `refused` or `broken`.
    pub fn label(&self) -> String {
        self.to_string().split(':').next().unwrap_or_default().into()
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
