//! Claims: what a rule states, where its source said it, and how much of it a run proved.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Case, CaseOutcome, Feature, Run, Verdict};
use crate::steps::{Extent, Fault};

/// What a report gives one line: a rule, or a scenario that stands outside any rule.
#[derive(Clone, Debug)]
pub struct Claim<'a> {
    /// The file that it stands in.
    pub feature: &'a Feature,
    /// Its rule, if it is one.
    pub rule: Option<&'a cucumber::gherkin::Rule>,
    /// A tag of capitals and digits, such as `D12`.
    pub id: Option<&'a str>,
    /// The name of the rule or scenario.
    pub name: &'a str,
    /// The line of the rule or scenario.
    pub line: usize,
    /// Its evidence.
    pub cases: Vec<(&'a Case, &'a CaseOutcome)>,
    /// Whether some of its cases were left out.
    pub is_partial: bool,
}

/// How a claim ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Its scenarios passed.
    Confirmed,
    /// They passed, and show what is true instead of what the source said.
    Corrected,
    /// They are all tagged `@refuted`, and passed: the claim is false.
    Refuted,
    /// One of them has a `?`, and none failed or was undecided.
    Asked,
    /// One of them failed.
    Failed,
    /// One of them was undecided, and none failed.
    Undecided,
}

/// How much of a claim its scenarios reach, by its author's tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every case that it speaks of was computed or certified.
    Complete,
    /// It is argued in prose, and tested on some cases.
    Sampled,
}

/// A paragraph of the form `Source (Section): What it says.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    /// Where in the document.
    pub section: String,
    /// What it says there, as Markdown.
    pub says: String,
}

impl Citation {
    /// The citation that a paragraph is, if it is one.
    pub fn parse(paragraph: &str) -> Option<Self> {
        let (section, says) = paragraph.trim().strip_prefix("Source (")?.split_once("):")?;
        Some(Self { section: section.into(), says: says.split_whitespace().join(" ") })
    }
}

impl Status {
    /// Its name in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Corrected => "corrected",
            Self::Refuted => "refuted",
            Self::Asked => "asked",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
        }
    }

    /// So that a status does not rest on colour.
    pub fn sign(self) -> char {
        match self {
            Self::Confirmed => '✓',
            Self::Corrected => '≠',
            Self::Refuted => '¬',
            Self::Asked => '=',
            Self::Failed => '✗',
            Self::Undecided => '?',
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Confirmed,
            Verdict::Asked => Self::Asked,
            Verdict::Undecided => Self::Undecided,
            Verdict::Failed => Self::Failed,
        }
    }
}

impl Scope {
    /// `complete` or `sampled`.
    pub fn word(self) -> &'static str {
        if self == Self::Complete { "complete" } else { "sampled" }
    }
}

pub(super) fn claim_id(tags: &[String]) -> Option<&str> {
    tags.iter().map(String::as_str).find(|tag| is_claim_id(tag))
}

pub(super) fn is_claim_id(tag: &str) -> bool {
    let letters = tag.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (1..tag.len()).contains(&letters.len()) && letters.bytes().all(|b| b.is_ascii_uppercase())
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

    /// Its verdict, and what passing means for it.
    pub fn status(&self) -> Status {
        match self.verdict() {
            Verdict::Passed if self.is_refuted() => Status::Refuted,
            Verdict::Passed if self.has_tag("corrected") => Status::Corrected,
            verdict => verdict.into(),
        }
    }

    /// As tagged, `@complete` or `@sampled`, provided that each case came out true or false. A claim
    /// of which only a part ran is not complete.
    pub fn scope(&self) -> Option<Scope> {
        let mut stops = self.cases.iter().flat_map(|case| case.1.stops());
        if !stops.all(|stop| matches!(stop.fault, Fault::False(_))) {
            None
        } else if self.has_tag("sampled") {
            Some(Scope::Sampled)
        } else {
            (self.has_tag("complete") && !self.is_partial).then_some(Scope::Complete)
        }
    }

    /// What really ran.
    pub fn tested(&self) -> Extent {
        self.cases.iter().map(|case| &case.1.evidence.extent).sum()
    }

    /// What its source says, unless it has none.
    pub fn citation(&self) -> Option<Citation> {
        self.paragraphs().find_map(Citation::parse)
    }

    /// Its rule's description without the citation, as Markdown.
    pub fn prose(&self) -> String {
        self.paragraphs().filter(|paragraph| Citation::parse(paragraph).is_none()).join("\n\n")
    }

    fn paragraphs(&self) -> impl Iterator<Item = &str> {
        self.rule.and_then(|rule| rule.description.as_deref()).unwrap_or_default().split("\n\n")
    }

    fn has_tag(&self, wanted: &str) -> bool {
        let scenario = self.feature.scenario(self.cases[0].0);
        let alone = (self.line == scenario.position.line).then_some(&scenario.tags);
        let own = self.rule.map_or(&self.feature.gherkin.tags, |rule| &rule.tags);
        own.iter().chain(alone.into_iter().flatten()).any(|tag| tag == wanted)
    }

    /// Whether all its scenarios are tagged `@refuted`, even any that were left out.
    fn is_refuted(&self) -> bool {
        let is_tagged = |tags: &Vec<String>| tags.iter().any(|tag| tag == "refuted");
        let is_refuted = |scenario: &cucumber::gherkin::Scenario| {
            let mut tables = scenario.examples.iter().peekable();
            is_tagged(&scenario.tags)
                || tables.peek().is_some() && tables.all(|table| is_tagged(&table.tags))
        };
        let (top, first) = (&self.feature.gherkin, self.feature.scenario(self.cases[0].0));
        match self.rule {
            _ if is_tagged(&top.tags) => true,
            Some(rule) => is_tagged(&rule.tags) || rule.scenarios.iter().all(is_refuted),
            None if self.id.is_some() => top.scenarios.iter().all(is_refuted),
            None => is_refuted(first),
        }
    }
}

impl Run {
    /// The claims, in order.
    pub fn claims(&self) -> Vec<Claim<'_>> {
        let id_of = |case: &Case| {
            let feature = &self.features()[case.feature];
            claim_id(feature.rule(case).map_or(&feature.gherkin.tags, |rule| &rule.tags))
        };
        let stands_alone = |case: &Case| case.rule.is_none() && id_of(case).is_none();
        let cut_rules: HashSet<_> =
            self.suite.left_out.iter().map(|origin| (origin.feature, origin.rule)).collect();
        let groups = self.cases().chunk_by(|(case, _)| {
            (case.feature, case.rule, stands_alone(case).then_some(case.scenario))
        });
        let claims = groups.into_iter().map(|(_, cases)| {
            let cases = cases.collect_vec();
            let (first, feature) = (cases[0].0, &self.features()[cases[0].0.feature]);
            let (name, position) = match (feature.rule(first), feature.scenario(first)) {
                (Some(rule), _) => (&rule.name, rule.position),
                (None, scenario) if stands_alone(first) => (&scenario.name, scenario.position),
                (None, _) => (&feature.gherkin.name, feature.gherkin.position),
            };
            let is_partial = match stands_alone(first) {
                true => self.suite.left_out.contains(&first.origin()),
                false => cut_rules.contains(&(first.feature, first.rule)),
            };
            Claim {
                feature,
                rule: feature.rule(first),
                id: id_of(first),
                name,
                line: position.line,
                cases,
                is_partial,
            }
        });
        claims.collect()
    }
}
