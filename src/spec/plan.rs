//! Turns scenarios into cases: example rows put in, backgrounds prefixed, every step bound.

use std::sync::Arc;

use itertools::Itertools;

use super::document::{Block, Rule, Step};
use super::examples::{Example, examples, fill};
use super::steps::{self, Call, Role, Unbound};
use super::{Problem, Stop};

/// Backgrounds and examples multiply a file's steps, so their product has a limit of its own.
const MOST_STEP_BYTES: usize = 64 << 20;

/// One run of a scenario: all of it, or one row of its examples.
#[derive(Clone, Debug)]
pub struct Case {
    /// The index of its feature in the suite.
    pub feature: usize,
    /// The index of its rule in that feature.
    pub rule: usize,
    /// The index of its scenario in that rule.
    pub scenario: usize,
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

impl Case {
    /// The step at which it stopped.
    pub fn stopping_call(&self, stop: &Stop) -> &Call {
        &self.calls[stop.call.min(self.calls.len() - 1)]
    }
}

pub(super) fn plan(feature: usize, rules: &[Rule], problems: &mut Vec<Problem>) -> Vec<Case> {
    let mut cases = Vec::new();
    let Some(top) = rules.first() else { return cases };
    if let Some(line) = first_line_past_the_limit(rules) {
        problems.push(Problem::at(
            line,
            "with their examples put in, a file's steps may take at most 64 MiB",
        ));
        return cases;
    }
    for (rule_index, rule) in rules.iter().enumerate() {
        let owners = if rule_index == 0 { vec![top] } else { vec![top, rule] };
        let backgrounds = owners.iter().filter_map(|owner| owner.background.as_ref());
        let background: Vec<Option<Arc<Call>>> = backgrounds
            .flat_map(|block| &block.steps)
            .map(|step| bind_rows(step, &[None], problems).remove(0))
            .collect();
        if rule.scenarios.is_empty() && (rule_index > 0 || rules.len() == 1) {
            problems.push(empty(&rule.block, "has no scenario, so it proves nothing"));
        }
        for (scenario_index, scenario) in rule.scenarios.iter().enumerate() {
            let block = &scenario.block;
            let examples = examples(scenario, problems);
            let bound: Vec<Vec<Option<Arc<Call>>>> =
                block.steps.iter().map(|step| bind_rows(step, &examples, problems)).collect();
            if block.steps.is_empty() {
                problems.push(empty(block, "has no steps"));
            }
            let tags = |table: Option<&Block>| -> Arc<[String]> {
                let blocks = owners.iter().map(|owner| &owner.block).chain([block]).chain(table);
                blocks.flat_map(|block| block.tags.clone()).collect()
            };
            for (row, example) in examples.iter().enumerate() {
                let calls = background.iter().chain(bound.iter().map(|calls| &calls[row]));
                let Some(calls) = calls.cloned().collect::<Option<Vec<Arc<Call>>>>() else {
                    continue;
                };
                problems.extend(check_story(block, &calls, background.len()));
                cases.push(Case {
                    feature,
                    rule: rule_index,
                    scenario: scenario_index,
                    line: example.map_or(block.line, |example| example.row.line),
                    name: fill(&block.name, *example).into(),
                    values: example.map(|example| {
                        example.pairs().map(|(name, cell)| format!("{name} = {cell}")).join(", ")
                    }),
                    tags: tags(example.map(|example| example.table)),
                    calls,
                });
            }
        }
    }
    cases
}

fn first_line_past_the_limit(rules: &[Rule]) -> Option<usize> {
    let bytes = |block: &Block, longest_cell: usize| -> usize {
        let texts = block
            .steps
            .iter()
            .flat_map(|step| [Some(&step.text), step.docstring.as_ref().map(|doc| &doc.0)]);
        texts
            .flatten()
            .chain([&block.name])
            .chain(&block.tags)
            .map(|text| text.len() + 8 + text.matches('<').count() * longest_cell)
            .sum()
    };
    let inherited = |rule: &Rule| {
        bytes(&rule.block, 0) + rule.background.as_ref().map_or(0, |block| bytes(block, 0))
    };
    let (top, mut total) = (inherited(&rules[0]), 0usize);
    for rule in rules {
        let inherited = top + inherited(rule);
        for scenario in &rule.scenarios {
            let rows = || scenario.examples.iter().flat_map(|table| &table.rows);
            let longest_cell =
                rows().flat_map(|row| &row.cells).map(String::len).fold(0, usize::max);
            total += (inherited + bytes(&scenario.block, longest_cell))
                .saturating_mul(rows().count().max(1));
            if total > MOST_STEP_BYTES {
                return Some(scenario.block.line);
            }
        }
    }
    None
}

fn empty(block: &Block, lack: &str) -> Problem {
    let problem = Problem::at(block.line, format!("this {} {lack}", block.keyword.to_lowercase()));
    match block.keyword {
        "Rule" | "Example" => problem.unless_prose(block.keyword),
        _ => problem,
    }
}

/// The step bound once for each example. A fault in every row is the step's, and is reported once.
fn bind_rows(
    step: &Step,
    examples: &[Option<Example<'_>>],
    problems: &mut Vec<Problem>,
) -> Vec<Option<Arc<Call>>> {
    let bind = |example: &Option<Example<'_>>| {
        let docstring = step.docstring.as_ref().map(|(text, line)| (fill(text, *example), *line));
        let docstring = docstring.as_ref().map(|(text, line)| (&**text, *line));
        steps::bind(step, &fill(&step.text, *example), docstring).map(Arc::new)
    };
    let bound: Vec<Result<Arc<Call>, Unbound>> = examples.iter().map(bind).collect();
    if let Some(Err(fault)) = bound.first().filter(|_| bound.iter().all(Result::is_err)) {
        problems.push(fault.problem(step));
    } else {
        for (example, fault) in
            examples.iter().zip(&bound).filter_map(|(e, call)| Some(((*e)?, call.as_ref().err()?)))
        {
            problems.push(fault.problem(step).moved_to(example.row.line));
        }
    }
    bound.into_iter().map(Result::ok).collect()
}

/// Each step must suit what was given, and each that sets something up must lead to a check.
fn check_story(scenario: &Block, calls: &[Arc<Call>], inherited: usize) -> Vec<Problem> {
    let (mut problems, mut given, mut unchecked) = (Vec::new(), None, None);
    let mut is_under_then = false;
    let wasted = |line: usize| Problem::at(line, "no `Then` step checks what this step sets up");
    for (index, call) in calls.iter().enumerate() {
        let is_own = index >= inherited;
        // `Then every light is on` reads as a check, but would switch them on.
        is_under_then = call.keyword == "Then"
            || is_under_then && index != inherited && ["And", "But"].contains(&call.keyword);
        if is_under_then && call.definition.role() != Role::Then {
            let problem = Problem::at(call.line, "this step checks nothing: it sets something up");
            problems.push(problem.help(format!("begin it with `{}`", call.definition.keyword())));
        }
        match call.definition.role() {
            Role::Given(puzzle) => {
                problems.extend(unchecked.take().map(wasted));
                (given, unchecked) = (Some(puzzle), is_own.then_some(call.line));
            }
            role => {
                problems.extend(call.misfit(given).map(|message| Problem::at(call.line, message)));
                unchecked = (role == Role::When && is_own).then_some(call.line);
            }
        }
    }
    let own = &calls[inherited..];
    if !own.is_empty() && !own.iter().any(|call| call.definition.role() == Role::Then) {
        problems.push(Problem::at(
            scenario.line,
            "this scenario asserts nothing: it needs a `Then` step",
        ));
    } else {
        problems.extend(unchecked.map(wasted));
    }
    problems
}
