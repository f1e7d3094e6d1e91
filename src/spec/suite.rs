//! Features that are ready to run.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use itertools::Itertools;

use super::case::Origin;
use super::claim::claim_id;
use super::{Case, Feature, Filter, Problem, Problems, Source, feature_files, load};

/// Features with every step bound. There is at least one case.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(super) features: Vec<Feature>,
    pub(super) cases: Vec<Case>,
    /// The files and folders that it was loaded from.
    pub(super) paths: Vec<PathBuf>,
    /// The scenarios of which some case was left out.
    pub(super) left_out: HashSet<Origin>,
}

impl Suite {
    /// The features in these files and folders, or the built-in ones if there are none.
    pub fn load(paths: &[PathBuf]) -> Result<Self, Problems> {
        Self::load_selected(paths, &Filter::default())
    }

    /// The same, with only the cases that a filter selects. The steps of the others need not exist.
    pub fn load_selected(paths: &[PathBuf], filter: &Filter) -> Result<Self, Problems> {
        if paths.is_empty() {
            return Self::assemble(Source::built_in(), filter, Vec::new());
        }
        let (files, mut problems) = feature_files(paths);
        let (sources, unreadable): (Vec<Source>, Vec<Problem>) =
            files.iter().map(|file| Source::read(file)).partition_result();
        problems.extend(unreadable);
        Ok(Self { paths: paths.into(), ..Self::assemble(sources, filter, problems)? })
    }

    /// The features in these texts.
    pub fn new(sources: Vec<Source>) -> Result<Self, Problems> {
        Self::assemble(sources, &Filter::default(), Vec::new())
    }

    fn assemble(
        sources: Vec<Source>,
        filter: &Filter,
        mut problems: Vec<Problem>,
    ) -> Result<Self, Problems> {
        let mut suite = Self {
            features: Vec::new(),
            cases: Vec::new(),
            paths: Vec::new(),
            left_out: HashSet::new(),
        };
        let mut ids: HashMap<String, String> = HashMap::new();
        let asked_lines = filter.lines_by_file();
        for source in sources {
            let (mut found, index) = (Vec::new(), suite.features.len());
            let asked = source.file.as_ref().filter(|_| !asked_lines.is_empty());
            let asked = asked.and_then(|file| asked_lines.get(&file.canonicalize().ok()?));
            let asked = asked.map_or(&[][..], Vec::as_slice);
            if let Some(feature) = load::feature(&source, &mut found) {
                let (cases, left_out) =
                    load::cases(index, &feature, &filter.within(&feature, asked), &mut found);
                suite.cases.extend(cases);
                suite.left_out.extend(left_out);
                found.extend(repeated_ids(&feature, &mut ids));
                suite.features.push(feature);
            }
            let lines = source.text.lines().collect_vec();
            for line in asked.iter().filter(|line| !(1..=lines.len()).contains(line)) {
                found.push(Problem::new(format!("there is no line {line} in this file")));
            }
            found.sort_by_key(|problem| problem.line);
            problems.extend(
                found.into_iter().unique().map(|problem| problem.found_in(&source.path, &lines)),
            );
        }
        if problems.is_empty() { suite.retain(|_| true) } else { Err(Problems(problems)) }
    }

    /// Keeps the cases for which `keep` holds. Keeping none is a problem.
    pub fn retain(mut self, keep: impl Fn(&Case) -> bool) -> Result<Self, Problems> {
        let left_out = self.cases.extract_if(.., |case| !keep(case));
        self.left_out.extend(left_out.map(|case| case.origin()));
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

/// `seen` says where each id was first given.
fn repeated_ids(feature: &Feature, seen: &mut HashMap<String, String>) -> Vec<Problem> {
    let own = (&feature.gherkin.tags, feature.gherkin.position);
    let rules = feature.gherkin.rules.iter().map(|rule| (&rule.tags, rule.position));
    let claims = (!feature.gherkin.scenarios.is_empty()).then_some(own).into_iter().chain(rules);
    let repeated = |(tags, position): (&Vec<String>, cucumber::gherkin::LineCol)| {
        let id = claim_id(tags)?;
        let first = seen.insert(id.into(), format!("{}:{}", feature.source.path, position.line))?;
        Some(
            Problem::at(position.line, format!("`@{id}` names another claim already, at {first}"))
                .help("give each claim an id of its own"),
        )
    };
    claims.filter_map(repeated).collect()
}
