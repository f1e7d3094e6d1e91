//! Claims: what a rule states, where its source said it, and how much of it a run proved.

use std::fmt;

use itertools::Itertools;

use super::{Case, CaseOutcome, Feature, Run, Verdict};
use crate::steps::Extent;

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
    /// Whether some of the rule's cases were left out.
    pub is_partial: bool,
}

/// How a claim ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Its scenarios passed.
    Confirmed,
    /// They passed, and show what is true instead of what the source said.
    Corrected,
    /// One of them failed.
    Failed,
    /// One of them was undecided, and none failed.
    Undecided,
}

/// How much of a claim its scenarios reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every case that it speaks of was computed or certified.
    Complete,
    /// It is argued in prose, and tested this far.
    Sampled(Extent),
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
    /// `confirmed`, `corrected`, `failed` or `undecided`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Corrected => "corrected",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
        }
    }

    /// So that a status does not rest on colour.
    pub fn sign(self) -> char {
        match self {
            Self::Confirmed => '✓',
            Self::Corrected => '≠',
            Self::Failed => '✗',
            Self::Undecided => '?',
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Confirmed,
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

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())?;
        let Self::Sampled(Extent { largest: Some(largest), range }) = self else { return Ok(()) };
        match range {
            Some((first, last)) if last == largest => write!(f, " from {first} to {last}"),
            Some((first, last)) => write!(f, " from {first} to {last}, and at {largest}"),
            None => write!(f, " on boards up to {largest}"),
        }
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

    /// Its verdict, and whether it corrects its source.
    pub fn status(&self) -> Status {
        match self.verdict() {
            Verdict::Passed if self.has_tag("corrected") => Status::Corrected,
            verdict => verdict.into(),
        }
    }

    /// As tagged, `@complete` or `@sampled`. With neither, it is sampled if it checks a finite range.
    pub fn scope(&self) -> Scope {
        let extent =
            self.cases.iter().fold(Extent::default(), |extent, case| extent.with(case.1.extent));
        let is_sampled =
            self.has_tag("sampled") || extent.range.is_some() && !self.has_tag("complete");
        if is_sampled { Scope::Sampled(extent) } else { Scope::Complete }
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
        self.rule
            .map_or(&self.feature.gherkin.tags, |rule| &rule.tags)
            .iter()
            .any(|tag| tag == wanted)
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
            let is_partial =
                !stands_alone(first) && self.suite.left_out.contains(&(first.feature, first.rule));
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
