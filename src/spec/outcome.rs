//! What a run found: the one record behind the terminal, JSON, JUnit and the book.

use std::time::Duration;

use itertools::Itertools;

use super::steps::Figure;
use super::{Case, Feature, Rule, Suite};

/// How a case, a claim or a run ended. The worst of several stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Every step held.
    Passed,
    /// A step could be neither confirmed nor refuted.
    Undecided,
    /// A step was false.
    Failed,
}

impl Verdict {
    /// The worst verdict of some outcomes. No outcome at all decides nothing.
    pub fn worst<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Self {
        outcomes.map(Outcome::verdict).max().unwrap_or(Self::Undecided)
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
    /// Failed or undecided.
    pub verdict: Verdict,
    /// The index of the step among the case's calls.
    pub call: usize,
    /// What was computed instead, or why nothing was.
    pub finding: String,
}

/// How one case went.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// `None` if it passed.
    pub stop: Option<Stop>,
    /// Its evidence: of the step that failed, and of all steps if drawing was asked for.
    pub figures: Vec<Figure>,
    /// Wall-clock time.
    pub time: Duration,
}

impl Outcome {
    /// Passed, unless it stopped.
    pub fn verdict(&self) -> Verdict {
        self.stop.as_ref().map_or(Verdict::Passed, |stop| stop.verdict)
    }
}

/// A suite with the outcome of each of its cases.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) suite: Suite,
    pub(super) outcomes: Vec<Outcome>,
}

/// What a report gives one line: a rule, or a scenario that stands outside any rule.
#[derive(Clone, Debug)]
pub struct Claim<'a> {
    /// The file that it stands in.
    pub feature: &'a Feature,
    /// Its rule, or else the feature's own block.
    pub rule: &'a Rule,
    /// The name of the rule or scenario.
    pub name: &'a str,
    /// The line of the rule or scenario.
    pub line: usize,
    /// Its evidence.
    pub cases: Vec<(&'a Case, &'a Outcome)>,
    /// Whether a filter left some of the rule's cases out.
    pub is_partial: bool,
}

impl Claim<'_> {
    /// The title of its folder, or else the path of its file.
    pub fn document(&self) -> &str {
        let source = &self.feature.source;
        if source.folder.title.is_empty() { &source.path } else { &source.folder.title }
    }

    /// The worst verdict of its cases.
    pub fn verdict(&self) -> Verdict {
        Verdict::worst(self.cases.iter().map(|case| case.1))
    }

    /// `confirmed`, `corrected`, `failed` or `undecided`.
    pub fn status(&self) -> &'static str {
        match self.verdict() {
            Verdict::Passed if self.rule.is_corrected() => "corrected",
            Verdict::Passed => "confirmed",
            verdict => verdict.word(),
        }
    }
}

impl Run {
    /// The files, in order.
    pub fn features(&self) -> &[Feature] {
        self.suite.features()
    }

    /// Each case with its outcome, in order.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Outcome)> {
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

    /// The claims, in order.
    pub fn claims(&self) -> Vec<Claim<'_>> {
        let rule_of = |case: &Case| &self.features()[case.feature].rules[case.rule];
        let key = |(case, _): &(&Case, &Outcome)| {
            let is_loose = case.rule == 0 && rule_of(case).id().is_none();
            (case.feature, case.rule, is_loose.then_some(case.scenario))
        };
        let groups = self.cases().chunk_by(key);
        let claims = groups.into_iter().map(|((feature, rule, loose), cases)| {
            let is_partial = loose.is_none() && self.suite.skipped.contains(&(feature, rule));
            let feature = &self.features()[feature];
            let rule = &feature.rules[rule];
            let block = loose.map_or(&rule.block, |scenario| &rule.scenarios[scenario].block);
            Claim {
                feature,
                rule,
                name: &block.name,
                line: block.line,
                cases: cases.collect(),
                is_partial,
            }
        });
        claims.collect()
    }
}
