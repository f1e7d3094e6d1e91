//! An outline's tables of examples: their lints, and their rows put in by cucumber.

use std::sync::LazyLock;

use cucumber::feature::Ext;
use cucumber::gherkin::{self, Examples, Scenario, Table};
use itertools::Itertools;
use regex::Regex;

use super::keywords::Header;
use super::lines::Line;
use crate::spec::{Case, Feature, Problem};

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

/// The outline with each row of a table put in.
pub fn expand(outline: &Scenario, examples: &Examples) -> Option<Vec<Scenario>> {
    let (table, rows) = examples.table.as_ref().map(|table| (table, &table.rows))?;
    // cucumber takes `<= <most>` for one placeholder, and refuses any that names no column. So each of
    // those gets a column, of its own text with the real placeholder in it filled.
    let all_texts = outline.steps.iter().flat_map(texts).chain([outline.name.as_str()]);
    let found = all_texts.flat_map(|text| PLACEHOLDER.find_iter(text)).map(|found| found.as_str());
    let unnamed = found
        .filter(|found| !rows[0].iter().any(|column| column == inside(found)))
        .unique()
        .collect_vec();
    let header = rows[0]
        .iter()
        .cloned()
        .chain(unnamed.iter().map(|found| inside(found).into()))
        .collect_vec();
    // cucumber copies the whole table for each of its rows, so it gets tables of one row.
    let with_row = |row: &Vec<String>| {
        let filled = |found: &&str| {
            let (before, name) = found.split_at(found.rfind('<').unwrap_or(0));
            let column = rows[0].iter().position(|column| column == inside(name));
            format!("{before}{}", column.map_or(name, |column| &row[column]))
        };
        let row = row.iter().cloned().chain(unnamed.iter().map(filled)).collect();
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

/// A text cut after each placeholder: what comes before it, and its name. The last piece has none.
pub fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let found = text.contains('<').then(|| PLACEHOLDER.find_iter(text)).into_iter().flatten();
    let spans =
        found.map(|found| found.start() + found.as_str().rfind('<').unwrap_or(0)..found.end());
    spans.map(Some).chain([None]).scan(0, move |start, span| {
        let Some(span) = span else { return Some((&text[*start..], None)) };
        Some((&text[std::mem::replace(start, span.end)..span.start], Some(inside(&text[span]))))
    })
}

/// The cells of a case's example row that come before a column, and the cell in that column.
pub fn example_cell<'a>(
    feature: &'a Feature,
    case: &Case,
    column: &str,
) -> Option<(&'a [String], &'a str)> {
    let (table, row) = case.example?;
    let rows = &feature.scenario(case).examples[table].table.as_ref()?.rows;
    let at = rows[0].iter().position(|name| name == column)?;
    Some((&rows[row][..at], &rows[row][at]))
}

pub fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| piece.1)
}

fn inside(placeholder: &str) -> &str {
    &placeholder[1..placeholder.len() - 1]
}
