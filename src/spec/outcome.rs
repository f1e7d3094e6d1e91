//! What a run found: the one record behind every report and the book.

use std::time::Duration;

use super::{Case, Feature, Suite};
use crate::steps::{Extent, Fault, Figure};

/// How a case, a claim or a run ended. The worst of several stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Every step held, or else a scenario tagged `@refuted` came out false.
    Passed,
    /// A step could be neither confirmed nor refuted.
    Undecided,
    /// A step was false, made no sense, or broke.
    Failed,
}

impl Verdict {
    /// The worst verdict of some outcomes. No outcome at all decides nothing.
    pub fn worst<'a>(outcomes: impl Iterator<Item = &'a CaseOutcome>) -> Self {
        outcomes.map(CaseOutcome::verdict).max().unwrap_or(Self::Undecided)
    }

    /// `passed`, `undecided` or `failed`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Undecided => "undecided",
            Self::Failed => "failed",
        }
    }
}

/// The step at which a case stopped.
#[derive(Clone, Debug)]
pub struct Stop {
    /// The index of the step among the case's calls.
    pub call: usize,
    /// Why.
    pub fault: Fault,
}

impl Stop {
    /// Failed or undecided.
    pub fn verdict(&self) -> Verdict {
        if matches!(self.fault, Fault::Undecided(_)) { Verdict::Undecided } else { Verdict::Failed }
    }
}

/// How one case went.
#[derive(Clone, Debug, Default)]
pub struct CaseOutcome {
    /// `None` if it passed.
    pub stop: Option<Stop>,
    /// The false check that made a `@refuted` case pass.
    pub refutation: Option<Stop>,
    /// Its evidence: of the step that was false, and of all steps if drawing was asked for.
    pub figures: Vec<Figure>,
    /// The sizes that it checked.
    pub extent: Extent,
    /// When each step that held ended, counted from the start of the case.
    pub laps: Vec<Duration>,
    /// Wall-clock time.
    pub time: Duration,
}

impl CaseOutcome {
    /// Passed, unless it stopped.
    pub fn verdict(&self) -> Verdict {
        self.stop.as_ref().map_or(Verdict::Passed, Stop::verdict)
    }

    /// The step after which no other ran, whether or not that was expected.
    pub fn halt(&self) -> Option<&Stop> {
        self.stop.as_ref().or(self.refutation.as_ref())
    }
}

/// A suite with the outcome of each of its cases.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) suite: Suite,
    pub(super) outcomes: Vec<CaseOutcome>,
}

impl Run {
    /// The files, in order.
    pub fn features(&self) -> &[Feature] {
        self.suite.features()
    }

    /// The files and folders that the features were loaded from.
    pub fn paths(&self) -> &[std::path::PathBuf] {
        &self.suite.paths
    }

    /// Each case with its outcome, in order.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &CaseOutcome)> {
        self.suite.cases.iter().zip(&self.outcomes)
    }

    /// The worst verdict of all cases.
    pub fn verdict(&self) -> Verdict {
        Verdict::worst(self.outcomes.iter())
    }

    /// How many cases ended this way.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count()
    }

    /// The time of all cases together.
    pub fn time(&self) -> Duration {
        self.outcomes.iter().map(|outcome| outcome.time).sum()
    }
}
