//! What a run found: the one record behind every report and the book.

use std::time::Duration;

use super::{Case, Feature, Suite};
use crate::steps::{Answer, Evidence, Fault};

/// How a case, a claim or a run ended. The worst of several stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Every step held, or all but the last of a scenario tagged `@refuted`.
    Passed,
    /// Nothing went wrong, but a step has a `?` and so claims nothing.
    Asked,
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

    /// `passed`, `asked`, `undecided` or `failed`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Asked => "asked",
            Self::Undecided => "undecided",
            Self::Failed => "failed",
        }
    }
}

/// How one step went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepResult {
    /// It is true, or it set something up.
    Held,
    /// It ends a `@refuted` scenario, and this was found instead, as the tag expects.
    Refuted(String),
    /// It ends a `@refuted` scenario, and is true all the same.
    NotRefuted,
    /// It did not hold. After [`Fault::Asked`] the scenario goes on.
    Faulted(Fault),
}

impl StepResult {
    /// What keeps its scenario from passing, if anything does.
    pub fn fault(&self) -> Option<Fault> {
        match self {
            Self::Held | Self::Refuted(_) => None,
            Self::NotRefuted => {
                Some(Fault::False("it holds, though the scenario is tagged @refuted".into()))
            }
            Self::Faulted(fault) => Some(fault.clone()),
        }
    }
}

/// A step that keeps its case from passing.
#[derive(Clone, Debug)]
pub struct Stop {
    /// The index of the step among the case's calls.
    pub call: usize,
    /// Why.
    pub fault: Fault,
}

impl Stop {
    /// Anything but passed.
    pub fn verdict(&self) -> Verdict {
        match self.fault {
            Fault::Asked(_) => Verdict::Asked,
            Fault::Undecided(_) => Verdict::Undecided,
            Fault::False(_) | Fault::Refused(_) | Fault::Broken(_) => Verdict::Failed,
        }
    }
}

/// One step that ran.
#[derive(Clone, Debug)]
pub struct StepOutcome {
    /// How it went.
    pub result: StepResult,
    /// What it found for each `?`, though it may have stopped before it had all the values.
    pub answers: Vec<Answer>,
    /// Wall-clock time.
    pub time: Duration,
}

/// How one case went.
#[derive(Clone, Debug, Default)]
pub struct CaseOutcome {
    /// The steps that ran, in order. Any others were skipped.
    pub steps: Vec<StepOutcome>,
    /// Its figures, its failing sizes, and the boards that it checked.
    pub evidence: Evidence,
}

impl CaseOutcome {
    /// Each question, and then the step that ended the case early, if one did.
    pub fn stops(&self) -> impl Iterator<Item = Stop> {
        let steps = self.steps.iter().enumerate();
        steps.filter_map(|(call, step)| Some(Stop { call, fault: step.result.fault()? }))
    }

    /// The last of those, or `None` if it passed.
    pub fn stop(&self) -> Option<Stop> {
        self.stops().last()
    }

    /// Passed, unless it stopped.
    pub fn verdict(&self) -> Verdict {
        self.stop().map_or(Verdict::Passed, |stop| stop.verdict())
    }

    /// The time of all its steps.
    pub fn time(&self) -> Duration {
        self.steps.iter().map(|step| step.time).sum()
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
}
