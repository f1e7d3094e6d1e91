//! Hands a file to the stock parser, without its prose and comments.
//!
//! That parser refuses some ordinary prose, and takes time in the square of the number of lines.
//! So it gets a long file in pieces, and the descriptions are then put back from the source.

use cucumber::gherkin::{self, GherkinEnv, LineCol};
use itertools::Itertools;

use super::keywords::{Header, Keywords};
use super::lines::{Line, examples_round, indent, split_row, tags};
use crate::spec::Problem;

const LINES_IN_A_PIECE: usize = 400;

pub fn parse(
    texts: &[&str],
    lines: &[Line],
    keywords: &Keywords,
) -> Result<gherkin::Feature, Problem> {
    let file = File { texts, lines, keywords };
    let mut pieces = file.pieces().into_iter().map(|piece| file.read(&piece));
    let mut feature = pieces
        .next()
        .unwrap_or_else(|| Err(Problem::new("there is no `Feature:` in this file")))?;
    for piece in pieces {
        let piece = piece?;
        feature
            .rules
            .last_mut()
            .map_or(&mut feature.scenarios, |rule| &mut rule.scenarios)
            .extend(piece.scenarios);
        feature.rules.extend(piece.rules);
    }
    Ok(feature)
}

/// The indices of the example rows beneath the `Examples:` at a line, which counts from 1.
pub fn example_rows(lines: &[Line], line: usize) -> impl Iterator<Item = usize> {
    examples_round(lines, line).into_iter().skip(1)
}

struct File<'a> {
    texts: &'a [&'a str],
    lines: &'a [Line],
    keywords: &'a Keywords,
}

impl File<'_> {
    /// The indices of the lines of each piece. Each has the feature's own line, and one rule at most.
    fn pieces(&self) -> Vec<Vec<usize>> {
        let (mut pieces, mut piece, mut tags, mut feature) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        for (index, line) in self.lines.iter().enumerate() {
            match line {
                Line::Tags => tags.push(index),
                Line::Header(header) => {
                    let is_scenario = matches!(header, Header::Scenario | Header::Outline);
                    if *header == Header::Feature {
                        feature = index;
                    } else if *header == Header::Rule
                        || is_scenario && piece.len() > LINES_IN_A_PIECE
                    {
                        pieces.push(std::mem::replace(&mut piece, vec![feature]));
                    }
                    piece.extend(tags.drain(..).chain([index]));
                }
                Line::Step { .. } | Line::Docstring | Line::Row => piece.push(index),
                _ => {}
            }
        }
        pieces.into_iter().chain([piece]).collect()
    }

    fn read(&self, piece: &[usize]) -> Result<gherkin::Feature, Problem> {
        let mut feature = self.stock(
            piece.iter().map(|&index| self.cleaned(index)).join("\n"),
            piece[piece.len() - 1],
        )?;
        let place = |position: &mut LineCol| position.line = piece[position.line - 1] + 1;
        let describe = |position: &mut LineCol, description: &mut Option<String>| {
            place(position);
            *description = self.description(position.line);
        };
        describe(&mut feature.position, &mut feature.description);
        let mut blocks = vec![(&mut feature.background, &mut feature.scenarios)];
        for rule in &mut feature.rules {
            describe(&mut rule.position, &mut rule.description);
            blocks.push((&mut rule.background, &mut rule.scenarios));
        }
        let mut steps = Vec::new();
        for (background, scenarios) in blocks {
            if let Some(background) = background {
                describe(&mut background.position, &mut background.description);
                steps.extend(&mut background.steps);
            }
            for scenario in scenarios {
                describe(&mut scenario.position, &mut scenario.description);
                steps.extend(&mut scenario.steps);
                for examples in &mut scenario.examples {
                    describe(&mut examples.position, &mut examples.description);
                    if let Some(table) = &mut examples.table {
                        place(&mut table.position);
                        table.rows.extend(self.example_rows(examples.position.line)?);
                    }
                }
            }
        }
        let mut written =
            piece.iter().filter(|&&index| matches!(self.lines[index], Line::Step { .. }));
        for step in steps {
            place(&mut step.position);
            step.table.iter_mut().for_each(|table| place(&mut table.position));
            written.next();
        }
        written.next().map_or(Ok(feature), |&lost| {
            Err(Problem::at(lost + 1, "the Gherkin parser passed over a step here or above"))
        })
    }

    /// They are read as the table of a step, so many at a time.
    fn example_rows(&self, line: usize) -> Result<Vec<Vec<String>>, Problem> {
        let [feature, scenario] =
            [Header::Feature, Header::Scenario].map(|header| self.keywords.word_for(header));
        let mut rows = Vec::new();
        for piece in example_rows(self.lines, line).collect_vec().chunks(LINES_IN_A_PIECE) {
            let table = piece.iter().map(|&index| self.cleaned(index)).join("\n");
            let read = self.stock(
                format!("{feature}:\n{scenario}:\n{}rows\n{table}", self.keywords.steps[0]),
                piece[0],
            )?;
            let steps = read.scenarios.into_iter().flat_map(|scenario| scenario.steps);
            rows.extend(steps.filter_map(|step| step.table).flat_map(|table| table.rows));
        }
        Ok(rows)
    }

    fn stock(&self, text: String, near: usize) -> Result<gherkin::Feature, Problem> {
        // The parser looks for a keyword only where there is text enough for the longest.
        let text = text + &"\n".repeat(8);
        let parsed = GherkinEnv::new(&self.keywords.language)
            .ok()
            .and_then(|env| gherkin::Feature::parse(text, env).ok());
        parsed.ok_or_else(|| {
            Problem::at(near + 1, "the Gherkin parser cannot read the scenario here, or one above")
        })
    }

    /// A line in the one form that the parser is sure to take.
    fn cleaned(&self, index: usize) -> String {
        let text = self.texts[index].trim();
        let cleaned = match self.lines[index] {
            Line::Tags => tags(text).map(|tags| format!("@{}", tags.join(" @"))),
            Line::Header(_) => {
                self.keywords.header(text).map(|(keyword, _, name)| format!("{keyword}: {name}"))
            }
            Line::Step { .. } => {
                self.keywords.step(text).map(|(keyword, text)| format!("{keyword}{text}"))
            }
            Line::Row | Line::ExampleRow => Some(with_known_escapes(split_row(text).0)),
            _ => None,
        };
        cleaned.unwrap_or_else(|| self.texts[index].into())
    }

    /// The Markdown beneath a header, without its indentation. From `##` on, hashes make a heading.
    fn description(&self, line: usize) -> Option<String> {
        let is_heading =
            |text: &str| text.starts_with("##") && text.trim_start_matches('#').starts_with(' ');
        let beneath = self.lines[line..].iter().zip(&self.texts[line..]);
        let kept = beneath
            .take_while(|(line, _)| {
                matches!(line, Line::Blank | Line::Comment | Line::Prose | Line::Quoted)
            })
            .filter_map(|(line, text)| {
                (*line != Line::Comment || is_heading(text.trim())).then_some(*text)
            })
            .collect_vec();
        let margin = kept.iter().filter(|text| !text.is_empty()).map(|text| indent(text)).min()?;
        Some(
            kept.iter().map(|text| text.get(margin..).unwrap_or_default()).join("\n").trim().into(),
        )
    }
}

/// A backslash before anything but `n`, `|` or another stands for itself.
fn with_known_escapes(row: &str) -> String {
    let (mut escaped, mut symbols) = (String::new(), row.chars().peekable());
    while let Some(symbol) = symbols.next() {
        escaped.push(symbol);
        if symbol == '\\' {
            escaped.push(symbols.next_if(|next| "n|\\".contains(*next)).unwrap_or('\\'));
        }
    }
    escaped
}
