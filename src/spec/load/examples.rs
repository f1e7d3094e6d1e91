//! An outline's tables of examples: their lints, and their rows put in by cucumber.

use std::sync::LazyLock;

use cucumber::feature::Ext;
use cucumber::gherkin::{self, Examples, Scenario, Table};
use itertools::Itertools;
use regex::Regex;

use super::keywords::Header;
use super::lines::Line;
use crate::spec::Problem;

/// As cucumber finds them.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<([^>\s](?:[^>\t\n\r\v\f]*[^>\s])?)>").expect("the pattern is valid")
});

/// What would keep an outline's values from being checked.
pub fn lint(scenario: &Scenario, lines: &[Line]) -> Vec<Problem> {
    let (line, mut problems) = (scenario.position.line, Vec::new());
    if scenario.examples.is_empty() {
        let has_placeholder =
            scenario.steps.iter().any(|step| placeholders(&step.value).next().is_some());
        if has_placeholder || lines[line - 1] == Line::Header(Header::Outline) {
            problems
                .push(Problem::at(line, "this outline has no `Examples:`, so it would never run"));
        }
        return problems;
    }
    let used = scenario
        .steps
        .iter()
        .flat_map(|step| texts(step).flat_map(placeholders).map(|name| (step.position.line, name)))
        .collect_vec();
    for examples in &scenario.examples {
        let Some(Table { rows, position, .. }) = &examples.table else {
            problems.push(Problem::at(examples.position.line, "these examples have no table"));
            continue;
        };
        let (header, at_header) = (&rows[0], |message: String| Problem::at(position.line, message));
        // A row that is at fault has been reported already.
        let mut beneath =
            lines[position.line..].iter().take_while(|line| !matches!(line, Line::Header(_)));
        problems.extend((rows.len() == 1 && !beneath.contains(&Line::Stray)).then(|| {
            at_header("this table has a header but no rows, so nothing would run".into())
        }));
        problems.extend(
            header
                .iter()
                .duplicates()
                .map(|name| at_header(format!("two columns are named `{name}`"))),
        );
        let is_used = |name: &&String| {
            used.iter().any(|used| used.1 == *name)
                || placeholders(&scenario.name).contains(&name.as_str())
        };
        problems.extend(header.iter().filter(|name| !is_used(name)).map(|name| {
            at_header(format!(
                "no step uses the column `{name}`, so its values would not be checked"
            ))
            .help(format!(
                "write <{name}> in a step, or in the scenario's name if it is only a label"
            ))
        }));
        problems.extend(used.iter().filter(|used| !header.iter().any(|name| name == used.1)).map(
            |(line, name)| {
                Problem::at(
                    *line,
                    format!(
                        "the examples at line {} have no column `{name}`",
                        examples.position.line
                    ),
                )
            },
        ));
    }
    problems
}

/// The outline with each row of a table put in, or `None` if the table lacks a column.
pub fn expand(outline: &Scenario, examples: &Examples) -> Option<Vec<Scenario>> {
    let (table, rows) = examples.table.as_ref().map(|table| (table, &table.rows))?;
    // What looks like a placeholder in the name alone is just text.
    let literal = placeholders(&outline.name)
        .filter(|name| !rows[0].iter().any(|column| column == name))
        .collect_vec();
    let header =
        rows[0].iter().cloned().chain(literal.iter().map(|&name| name.into())).collect_vec();
    // cucumber copies the whole table for each of its rows, so it gets tables of one row.
    let with_row = |row: &Vec<String>| {
        let row =
            row.iter().cloned().chain(literal.iter().map(|name| format!("<{name}>"))).collect();
        let table =
            Table { rows: vec![header.clone(), row], span: table.span, position: table.position };
        let examples =
            Examples::builder().keyword(String::new()).name(None).table(Some(table)).build();
        Scenario::builder()
            .keyword(String::new())
            .name(outline.name.clone())
            .steps(outline.steps.clone())
            .examples(vec![examples])
            .build()
    };
    let feature = gherkin::Feature::builder().keyword(String::new()).name(String::new());
    Some(
        feature
            .scenarios(rows[1..].iter().map(with_row).collect())
            .build()
            .expand_examples()
            .ok()?
            .scenarios,
    )
}

/// The step's own text, its docstring, and the cells of its table.
pub fn texts(step: &gherkin::Step) -> impl Iterator<Item = &str> {
    let cells = step.table.iter().flat_map(|table| table.rows.iter().flatten());
    [&step.value].into_iter().chain(&step.docstring).chain(cells).map(String::as_str)
}

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let found = text.contains('<').then(|| PLACEHOLDER.find_iter(text));
    found.into_iter().flatten().map(|found| &found.as_str()[1..found.len() - 1])
}
