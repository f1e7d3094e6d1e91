//! Which cases to run.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::str::FromStr;

use cucumber::gherkin::tagexpr::TagOperation;
use cucumber::tag::Ext;
use itertools::Itertools;
use regex::Regex;

use super::{Case, Feature};

/// Brackets, `not`, `and` and `or` each take the parser one level deeper.
const MOST_TAG_PARTS: usize = 500;

/// Which cases to run. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Such as `@D12 or @corrected`.
    pub tags: Option<Tags>,
    /// Sought in the name of each scenario and of its rule.
    pub name: Option<Regex>,
    /// A file that is named here runs only the rules, scenarios and rows that hold these lines.
    pub lines: Vec<(PathBuf, usize)>,
}

/// A tag expression.
#[derive(Clone, Debug)]
pub struct Tags(TagOperation);

impl FromStr for Tags {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: usize = ["(", "@", "not"].iter().map(|part| text.matches(part).count()).sum();
        if parts > MOST_TAG_PARTS {
            return Err(format!(
                "a tag expression may have at most {MOST_TAG_PARTS} tags, brackets and nots"
            ));
        }
        text.trim()
            .parse()
            .map(Self)
            .map_err(|_| "write tags with @, joined by and, or, not and brackets".into())
    }
}

impl Filter {
    /// The lines that are asked for, by the real path of their file.
    pub(super) fn lines_by_file(&self) -> HashMap<PathBuf, Vec<usize>> {
        self.lines
            .iter()
            .filter_map(|(path, line)| Some((path.canonicalize().ok()?, *line)))
            .into_group_map()
    }

    /// The test for the cases of one feature, in which these lines are asked for.
    pub(super) fn within<'a>(
        &'a self,
        feature: &'a Feature,
        asked: &[usize],
    ) -> impl Fn(&Case) -> bool + use<'a> {
        let holders: HashSet<Option<usize>> =
            asked.iter().map(|&line| super::load::holder(&feature.lines, line)).collect();
        move |case| {
            let (rule, scenario) = (feature.rule(case), feature.scenario(case));
            let names = [&case.name, rule.map_or(&feature.gherkin.name, |rule| &rule.name)];
            let table = case.example.map(|(table, _)| scenario.examples[table].position);
            let headers = [
                Some(feature.gherkin.position),
                rule.map(|rule| rule.position),
                Some(scenario.position),
                table,
            ];
            let mut lines =
                headers.into_iter().flatten().map(|position| position.line).chain([case.line]);
            self.tags.as_ref().is_none_or(|tags| tags.0.eval(case.tags.iter()))
                && self
                    .name
                    .as_ref()
                    .is_none_or(|pattern| names.iter().any(|name| pattern.is_match(name)))
                && (holders.is_empty() || lines.any(|line| holders.contains(&Some(line))))
        }
    }
}
