//! Turns scenarios into cases, and checks that each tells a story: what is set up gets checked.

use std::cell::OnceCell;
use std::sync::Arc;

use cucumber::gherkin::{Background, Scenario, Step, StepType};
use itertools::Itertools;

use super::lines::Line;
use super::{examples, parse};
use crate::spec::case::Origin;
use crate::spec::{Case, Feature, Problem};
use crate::steps::vocabulary::{self, Call, Subject, Unbound};

/// Backgrounds and examples multiply a file's steps, so their product has a limit of its own.
const MOST_STEP_BYTES: usize = 64 << 20;
/// Seeking the nearest step is slow, so only a file's first problems get a hint.
const MOST_HINTS: usize = 20;

/// The selected cases of a feature, and the scenarios that have others.
pub fn cases(
    index: usize,
    feature: &Feature,
    selects: &dyn Fn(&Case) -> bool,
    problems: &mut Vec<Problem>,
) -> (Vec<Case>, Vec<Origin>) {
    let top = &feature.gherkin;
    let mut planner = Planner { feature, problems, bytes: 0 };
    let (mut cases, mut left_out) = (Vec::new(), Vec::new());
    for (rule_index, rule) in [(None, None)]
        .into_iter()
        .chain(top.rules.iter().enumerate().map(|(at, rule)| (Some(at), Some(rule))))
    {
        let scenarios = rule.map_or(&top.scenarios, |rule| &rule.scenarios);
        match rule {
            Some(rule) if scenarios.is_empty() => planner.problems.push(
                Problem::at(rule.position.line, "this rule has no scenario, so it proves nothing")
                    .unless_prose(&rule.keyword),
            ),
            None if scenarios.is_empty() && top.rules.is_empty() => {
                planner.problems.push(Problem::at(
                    top.position.line,
                    "this feature has no scenario, so it proves nothing",
                ));
            }
            _ => {}
        }
        let backgrounds = top
            .background
            .iter()
            .chain(rule.and_then(|rule| rule.background.as_ref()))
            .collect_vec();
        let (inherited_tags, bound_backgrounds) = (
            top.tags.iter().chain(rule.iter().flat_map(|rule| &rule.tags)).collect_vec(),
            OnceCell::new(),
        );
        for (scenario_index, scenario) in scenarios.iter().enumerate() {
            let plain = Case {
                feature: index,
                rule: rule_index,
                scenario: scenario_index,
                example: None,
                line: scenario.position.line,
                name: scenario.name.clone(),
                values: None,
                tags: inherited_tags.iter().copied().chain(&scenario.tags).cloned().collect(),
                calls: Vec::new(),
                background_steps: 0,
            };
            let Some(mut drafts) = planner.drafts(scenario, &backgrounds, &plain) else {
                return (cases, left_out);
            };
            let all = drafts.len();
            drafts.retain(|draft| selects(&draft.case));
            left_out.extend((drafts.len() < all).then(|| plain.origin()));
            if drafts.is_empty() && (all > 0 || !selects(&plain)) {
                continue;
            }
            let inherited =
                bound_backgrounds.get_or_init(|| planner.bind_backgrounds(&backgrounds));
            cases.extend(planner.bind(scenario, inherited.as_deref(), drafts));
        }
    }
    (cases, left_out)
}

/// A case whose own steps are not bound yet.
struct Draft {
    case: Case,
    steps: Vec<Step>,
}

struct Planner<'a> {
    feature: &'a Feature,
    problems: &'a mut Vec<Problem>,
    bytes: usize,
}

impl Planner<'_> {
    /// One for each example row, or else one for the scenario. `None` past the limit.
    fn drafts(
        &mut self,
        scenario: &Scenario,
        backgrounds: &[&Background],
        plain: &Case,
    ) -> Option<Vec<Draft>> {
        let rows = || {
            scenario
                .examples
                .iter()
                .flat_map(|examples| &examples.table)
                .flat_map(|table| &table.rows)
        };
        let longest_cell = rows().flatten().map(String::len).fold(0, usize::max);
        let steps =
            backgrounds.iter().flat_map(|background| &background.steps).chain(&scenario.steps);
        let texts = steps
            .flat_map(examples::texts)
            .chain([scenario.name.as_str()])
            .chain(plain.tags.iter().map(String::as_str));
        let each: usize =
            texts.map(|text| text.len() + 8 + text.matches('<').count() * longest_cell).sum();
        self.bytes += each.saturating_mul(rows().count().max(1));
        if self.bytes > MOST_STEP_BYTES {
            self.problems.push(Problem::at(
                plain.line,
                "with their examples put in, a file's steps may take at most 64 MiB",
            ));
            return None;
        }
        if scenario.examples.is_empty() {
            return Some(vec![Draft { case: plain.clone(), steps: scenario.steps.clone() }]);
        }
        let mut drafts = Vec::new();
        for (table, examples) in scenario.examples.iter().enumerate() {
            let Some((expanded, rows)) = examples::expand(scenario, examples)
                .zip(examples.table.as_ref().map(|table| &table.rows))
            else {
                continue;
            };
            let tags: Arc<[String]> = plain.tags.iter().chain(&examples.tags).cloned().collect();
            let indices = parse::example_rows(&self.feature.lines, examples.position.line);
            for (row, index, Scenario { name, steps, .. }) in
                itertools::izip!(1.., indices, expanded)
            {
                let values = rows[0]
                    .iter()
                    .zip(&rows[row])
                    .map(|(name, cell)| format!("{name} = {cell}"))
                    .join(", ");
                let case = Case {
                    example: Some((table, row)),
                    line: index + 1,
                    name,
                    values: Some(values),
                    tags: Arc::clone(&tags),
                    ..plain.clone()
                };
                drafts.push(Draft { case, steps });
            }
        }
        Some(drafts)
    }

    fn bind_backgrounds(&mut self, backgrounds: &[&Background]) -> Option<Vec<Arc<Call>>> {
        let mut calls = Vec::new();
        for background in backgrounds {
            let own = self
                .bind_steps(background.steps.clone(), &calls)
                .map_err(|problem| self.problems.extend(problem))
                .ok()?;
            self.check_story(&own);
            calls.extend(own);
        }
        Some(calls)
    }

    fn bind(
        &mut self,
        scenario: &Scenario,
        inherited: Option<&[Arc<Call>]>,
        drafts: Vec<Draft>,
    ) -> Vec<Case> {
        let (line, unsound) =
            (scenario.position.line, examples::lint(scenario, &self.feature.lines));
        if scenario.steps.is_empty() {
            self.problems.push(
                Problem::at(line, "this scenario has no steps").unless_prose(&scenario.keyword),
            );
            return Vec::new();
        } else if !unsound.is_empty() {
            self.problems.extend(unsound);
            return Vec::new();
        }
        let (inherited, rows) = (inherited.unwrap_or_default(), drafts.len());
        let (mut cases, mut faulty_rows) = (Vec::new(), Vec::new());
        for Draft { case, steps } in drafts {
            match self.bind_steps(steps, inherited) {
                Err(problems) => {
                    faulty_rows.push((problems.len(), case.line));
                    self.problems.extend(problems);
                }
                Ok(own) => {
                    match self.check_story(&own) {
                        _ if own.iter().all(|call| call.definition.ty != StepType::Then) => {
                            self.problems.push(Problem::at(
                                line,
                                "this scenario asserts nothing: it needs a `Then` step",
                            ));
                        }
                        unchecked => self.problems.extend(unchecked.map(wasted)),
                    }
                    cases.push(Case {
                        calls: inherited.iter().cloned().chain(own).collect(),
                        background_steps: inherited.len(),
                        ..case
                    });
                }
            }
        }
        self.blame(&faulty_rows, rows);
        cases
    }

    /// A fault in every row is the step's, and is reported once. Any other is its row's.
    fn blame(&mut self, faulty_rows: &[(usize, usize)], rows: usize) {
        let start = self.problems.len().saturating_sub(faulty_rows.iter().map(|row| row.0).sum());
        if faulty_rows.len() == rows {
            self.problems.truncate(start + faulty_rows.first().map_or(0, |first| first.0));
        } else {
            let lines = faulty_rows
                .iter()
                .flat_map(|&(problems, line)| std::iter::repeat_n(line, problems));
            self.problems[start..]
                .iter_mut()
                .zip(lines)
                .for_each(|(problem, line)| problem.line = Some(line));
        }
    }

    fn bind_steps(
        &self,
        steps: Vec<Step>,
        earlier: &[Arc<Call>],
    ) -> Result<Vec<Arc<Call>>, Vec<Problem>> {
        let (mut calls, mut problems) = (Vec::<Arc<Call>>::new(), Vec::new());
        for step in steps {
            let (line, first_row) = (step.position.line, self.data_line(&step));
            let puzzle =
                || vocabulary::subject_after(earlier.iter().chain(&calls).map(Arc::as_ref));
            match vocabulary::bind(step) {
                Ok(call) => calls.push(Arc::new(call)),
                Err(unbound) => problems.push(self.explain(unbound, line, first_row, puzzle())),
            }
        }
        if problems.is_empty() { Ok(calls) } else { Err(problems) }
    }

    fn explain(
        &self,
        unbound: Unbound,
        line: usize,
        first_row: Option<usize>,
        puzzle: Option<Subject>,
    ) -> Problem {
        let problem = Problem::at(line, unbound.to_string());
        match unbound {
            Unbound::Argument(bad) => Problem::at(
                first_row.zip(bad.line).map_or(line, |(first, row)| first + row),
                bad.message,
            ),
            Unbound::Unknown(text, ty) if self.problems.len() < MOST_HINTS => {
                problem.help(vocabulary::hint(&text, ty, puzzle))
            }
            _ => problem,
        }
    }

    /// The line at which a step's docstring or table has its first row.
    fn data_line(&self, step: &Step) -> Option<usize> {
        let opening = || {
            (step.position.line..self.feature.lines.len())
                .find(|&index| self.feature.lines[index] == Line::Docstring)
        };
        step.table
            .as_ref()
            .map(|table| table.position.line)
            .or_else(|| step.docstring.as_ref().and_then(|_| Some(opening()? + 2)))
    }

    /// Lints the steps of one block. Returns the line of the last that sets up what none checks.
    fn check_story(&mut self, calls: &[Arc<Call>]) -> Option<usize> {
        let (mut unchecked, mut is_under_then) = (None, false);
        for call in calls {
            let (line, definition) = (call.line(), call.definition);
            if self.feature.lines[line - 1] != (Line::Step { is_conjunction: true }) {
                is_under_then = call.step.ty == StepType::Then;
            }
            // `Then every light is on` reads as a check, but would switch them on.
            if is_under_then && definition.ty != StepType::Then {
                let problem = Problem::at(line, "this step checks nothing: it sets something up");
                self.problems
                    .push(problem.help(format!("begin it with `{}`", definition.keyword())));
            }
            self.problems.extend(unchecked.filter(|_| definition.starts().is_some()).map(wasted));
            unchecked = (definition.ty != StepType::Then).then_some(line);
        }
        unchecked
    }
}

fn wasted(line: usize) -> Problem {
    Problem::at(line, "no `Then` step checks what this step sets up")
}
