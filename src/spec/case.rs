//! What is run: a feature, its cases, and their steps.

use std::sync::Arc;

use cucumber::gherkin;

use super::Source;
use super::load::Line;
use crate::steps::vocabulary::Call;

/// One file.
#[derive(Clone, Debug)]
pub struct Feature {
    /// Its text and origin.
    pub source: Source,
    /// Its syntax tree. Positions are lines of the source, and descriptions are Markdown.
    pub gherkin: gherkin::Feature,
    pub(super) lines: Vec<Line>,
}

/// One run of a scenario: all of it, or one row of its examples.
#[derive(Clone, Debug)]
pub struct Case {
    /// The index of its feature in the suite.
    pub feature: usize,
    /// The index of its rule in that feature, if it stands in one.
    pub rule: Option<usize>,
    /// The index of its scenario in that rule or feature.
    pub scenario: usize,
    /// The index of its table of examples, and of its row there. The header is row 0.
    pub example: Option<(usize, usize)>,
    /// The line of the example row, or else of the scenario.
    pub line: usize,
    /// With the row's values put in.
    pub name: String,
    /// Such as `n = 5, stones = 7`, for an example row.
    pub values: Option<String>,
    /// Its own, and all that it inherits.
    pub tags: Arc<[String]>,
    /// The backgrounds' steps, then its own.
    pub calls: Vec<Arc<Call>>,
    /// How many of those are the backgrounds'.
    pub background_steps: usize,
}

/// Where a scenario or an outline stands in a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub feature: usize,
    pub rule: Option<usize>,
    pub scenario: usize,
}

impl Case {
    /// Whether it states something false, and so must come out false.
    pub fn is_refuted(&self) -> bool {
        self.tags.iter().any(|tag| tag == "refuted")
    }

    /// The feature, rule and scenario that it comes from.
    pub(super) fn origin(&self) -> Origin {
        Origin { feature: self.feature, rule: self.rule, scenario: self.scenario }
    }

    /// Its name, with its example's values.
    pub fn full_name(&self) -> String {
        match &self.values {
            Some(values) => format!("{} ({values})", self.name),
            None => self.name.clone(),
        }
    }
}

impl Feature {
    /// The rule that a case stands in, if any.
    pub fn rule(&self, case: &Case) -> Option<&gherkin::Rule> {
        case.rule.map(|rule| &self.gherkin.rules[rule])
    }

    /// The backgrounds that a case begins with: the feature's, and then its rule's.
    pub fn backgrounds(&self, case: &Case) -> impl Iterator<Item = &gherkin::Background> {
        self.gherkin
            .background
            .iter()
            .chain(self.rule(case).and_then(|rule| rule.background.as_ref()))
    }

    /// The scenario or outline that a case comes from.
    pub fn scenario(&self, case: &Case) -> &gherkin::Scenario {
        &self.rule(case).map_or(&self.gherkin.scenarios, |rule| &rule.scenarios)[case.scenario]
    }
}
