//! An outline's tables of examples, and the `<placeholders>` that they fill.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::Problem;
use super::amount::Amount;
use super::document::{Block, Row, Scenario};
use crate::words::counted;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<([^<> \n](?:[^<>\n]*[^<> \n])?)>").expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    pub table: &'a Block,
    pub row: &'a Row,
}

impl<'a> Example<'a> {
    /// Each column's name with this row's cell.
    pub fn pairs(self) -> impl Iterator<Item = (&'a String, &'a String)> {
        self.table.rows[0].cells.iter().zip(&self.row.cells)
    }
}

/// The text with the example's values put in.
pub(super) fn fill<'a>(text: &'a str, example: Option<Example<'_>>) -> Cow<'a, str> {
    let Some(example) = example else { return text.into() };
    PLACEHOLDER.replace_all(text, |found: &Captures<'_>| {
        example
            .pairs()
            .find(|pair| *pair.0 == found[1])
            .map_or_else(|| found[0].to_owned(), |pair| pair.1.clone())
    })
}

/// Each sound example row, or one `None` for a plain scenario.
pub(super) fn examples<'a>(
    scenario: &'a Scenario,
    problems: &mut Vec<Problem>,
) -> Vec<Option<Example<'a>>> {
    let block = &scenario.block;
    let mut placeholders: Vec<(usize, &str)> = Vec::new();
    for step in &block.steps {
        let texts =
            [step.text.as_str(), step.docstring.as_ref().map_or("", |docstring| &docstring.0)];
        let found = texts
            .into_iter()
            .filter(|text| text.contains('<'))
            .flat_map(|text| PLACEHOLDER.find_iter(text));
        placeholders
            .extend(found.map(|found| (step.line, found.as_str().trim_matches(['<', '>']))));
    }
    if scenario.examples.is_empty() {
        if block.keyword.contains(' ') || !placeholders.is_empty() {
            problems.push(Problem::at(
                block.line,
                "this outline has no `Examples:`, so it would never run",
            ));
            return Vec::new();
        }
        return vec![None];
    }
    let mut examples = Vec::new();
    for table in &scenario.examples {
        let [header, rows @ ..] = &table.rows[..] else {
            problems.push(Problem::at(table.line, "these examples have no table"));
            continue;
        };
        if rows.is_empty() {
            problems.push(Problem::at(
                header.line,
                "this table has a header but no rows, so nothing would run",
            ));
        }
        let (sound, ragged): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.cells.len() == header.cells.len());
        for row in ragged {
            let (cells, columns) = (counted(row.cells.len(), "cell"), header.cells.len());
            problems.push(Problem::at(
                row.line,
                format!("this row has {cells}, but the header has {columns}"),
            ));
        }
        for name in header.cells.iter().duplicates() {
            problems.push(Problem::at(header.line, format!("two columns are named `{name}`")));
        }
        for (column, name) in header.cells.iter().enumerate() {
            let is_used = placeholders.iter().any(|used| used.1 == name)
                || block.name.contains(&format!("<{name}>"));
            if !is_used && sound.iter().any(|row| is_value(&row.cells[column])) {
                let problem = Problem::at(
                    header.line,
                    format!("no step uses the column `{name}`, so its values would not be checked"),
                );
                problems.push(problem.help(format!(
                    "write <{name}> in a step, or in the scenario's name if it is only a label"
                )));
            }
        }
        let missing =
            placeholders.iter().filter(|used| !header.cells.iter().any(|name| name == used.1));
        let before = problems.len();
        problems.extend(missing.map(|(line, name)| {
            Problem::at(
                *line,
                format!("the examples at line {} have no column `{name}`", table.line),
            )
        }));
        if problems.len() == before {
            examples.extend(sound.into_iter().map(|row| Some(Example { table, row })));
        }
    }
    examples
}

/// A remark in an unused column is harmless, but a number or a yes looks as if it were checked.
fn is_value(cell: &str) -> bool {
    let cell = cell.trim_start_matches('$').to_lowercase();
    ["yes", "true", "false"].contains(&cell.as_str())
        || !cell.contains(char::is_alphabetic)
            && cell.contains(|symbol: char| symbol.is_ascii_digit())
        || Amount::parse(&cell).is_ok()
}
