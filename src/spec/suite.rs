//! Features that are ready to run.

use std::collections::HashSet;
use std::path::PathBuf;

use cucumber::gherkin::tagexpr::TagOperation;
use cucumber::tag::Ext;
use itertools::Itertools;
use regex::Regex;

use super::{Case, Feature, Problem, Problems, Source, feature_files, parse, plan};

/// Features with every step bound. There is at least one case.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(super) features: Vec<Feature>,
    pub(super) cases: Vec<Case>,
    /// The feature and rule of each case that a filter left out.
    pub(super) skipped: HashSet<(usize, usize)>,
}

/// Which cases to run. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Such as `@D12 or @corrected`.
    pub tags: Option<TagOperation>,
    /// Sought in the name of each scenario and of its rule.
    pub name: Option<Regex>,
}

impl Suite {
    /// The features in these files and folders, or the built-in ones if there are none.
    pub fn load(paths: &[PathBuf]) -> Result<Self, Problems> {
        if paths.is_empty() {
            return Self::new(Source::built_in());
        }
        let (files, mut problems) = feature_files(paths);
        let (sources, unreadable): (Vec<Source>, Vec<Problem>) =
            files.iter().map(|file| Source::read(file)).partition_result();
        problems.extend(unreadable);
        Self::assemble(sources, problems)
    }

    /// The features in these texts.
    pub fn new(sources: Vec<Source>) -> Result<Self, Problems> {
        Self::assemble(sources, Vec::new())
    }

    fn assemble(sources: Vec<Source>, mut problems: Vec<Problem>) -> Result<Self, Problems> {
        let mut suite = Self { features: Vec::new(), cases: Vec::new(), skipped: HashSet::new() };
        for source in sources {
            let (lines, mut found): (Vec<&str>, _) = (source.text.lines().collect(), Vec::new());
            let rules = parse::parse(&lines, &mut found);
            if rules.is_empty() && found.is_empty() {
                found.push(Problem::new("there is no `Feature:` in this file"));
            }
            suite.cases.extend(plan::plan(suite.features.len(), &rules, &mut found));
            found.sort_by_key(|problem| problem.line);
            problems.extend(
                found.into_iter().unique().map(|problem| problem.found_in(&source.path, &lines)),
            );
            suite.features.push(Feature { source, rules });
        }
        if problems.is_empty() { suite.retain(|_| true) } else { Err(Problems(problems)) }
    }

    /// Keeps the cases that the filter selects. Selecting none is a problem.
    pub fn select(self, filter: &Filter) -> Result<Self, Problems> {
        let rule_names: Vec<Vec<String>> = self
            .features
            .iter()
            .map(|feature| feature.rules.iter().map(|rule| rule.block.name.clone()).collect())
            .collect();
        self.retain(|case| {
            let names = [&case.name, &rule_names[case.feature][case.rule]];
            filter.tags.as_ref().is_none_or(|tags| tags.eval(case.tags.iter()))
                && filter
                    .name
                    .as_ref()
                    .is_none_or(|pattern| names.iter().any(|name| pattern.is_match(name)))
        })
    }

    /// Keeps the cases for which `keep` holds. Keeping none is a problem.
    pub fn retain(mut self, keep: impl Fn(&Case) -> bool) -> Result<Self, Problems> {
        let left_out = self.cases.extract_if(.., |case| !keep(case));
        self.skipped.extend(left_out.map(|case| (case.feature, case.rule)));
        if self.cases.is_empty() {
            return Err(Problems(vec![Problem::new(
                "no scenario is selected, so nothing would be proved",
            )]));
        }
        Ok(self)
    }

    /// The files, in order.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// What will run, in order.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }
}
