//! What is run: a feature, its cases, and their steps.

use std::sync::Arc;

use cucumber::gherkin;

use super::load::Line;
use super::vocabulary::Definition;
use super::{Source, Stop};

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
}

/// A step bound to its definition.
#[derive(Debug)]
pub struct Call {
    /// What it does.
    pub definition: &'static Definition,
    /// As written, with an example's values put in.
    pub text: String,
    /// The type that its keyword gave it.
    pub written_as: gherkin::StepType,
    /// As cucumber is given it: of its definition's type, and spelled as that expects.
    pub step: gherkin::Step,
}

impl Call {
    /// Its line.
    pub fn line(&self) -> usize {
        self.step.position.line
    }
}

impl Case {
    /// Whether it states something false, and so must come out false.
    pub fn is_refuted(&self) -> bool {
        self.tags.iter().any(|tag| tag == "refuted")
    }

    /// Its name, with its example's values.
    pub fn full_name(&self) -> String {
        match &self.values {
            Some(values) => format!("{} ({values})", self.name),
            None => self.name.clone(),
        }
    }

    /// The step at which it stopped.
    pub fn stopping_call(&self, stop: &Stop) -> &Call {
        &self.calls[stop.call.min(self.calls.len() - 1)]
    }
}

impl Feature {
    /// The rule that a case stands in, if any.
    pub fn rule(&self, case: &Case) -> Option<&gherkin::Rule> {
        case.rule.map(|rule| &self.gherkin.rules[rule])
    }

    /// The scenario or outline that a case comes from.
    pub fn scenario(&self, case: &Case) -> &gherkin::Scenario {
        &self.rule(case).map_or(&self.gherkin.scenarios, |rule| &rule.scenarios)[case.scenario]
    }
}
