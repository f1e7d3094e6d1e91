//! Reads English Gherkin so that every line is accounted for.
//!
//! The `gherkin` crate's parser drops mistyped steps and surplus cells, stops at its first error,
//! refuses some ordinary prose, and takes quadratic time. Its syntax tree is still what runs.

use itertools::Itertools;

use super::document::{Block, Row, Rule, Scenario, Step};
use super::{Problem, lost};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

const HEADERS: [(&str, Kind); 11] = [
    ("Feature", Kind::Feature),
    ("Ability", Kind::Feature),
    ("Business Need", Kind::Feature),
    ("Rule", Kind::Rule),
    ("Background", Kind::Background),
    ("Scenario", Kind::Scenario),
    ("Example", Kind::Scenario),
    ("Scenario Outline", Kind::Scenario),
    ("Scenario Template", Kind::Scenario),
    ("Examples", Kind::Examples),
    ("Scenarios", Kind::Examples),
];
pub(super) const STEP_KEYWORDS: [&str; 6] = ["Given", "When", "Then", "And", "But", "*"];

/// The feature's own block and its rules. What cannot be placed is added to `problems`.
pub(super) fn parse(lines: &[&str], problems: &mut Vec<Problem>) -> Vec<Rule> {
    let mut parser = Parser { lines, next: 0, problems };
    let (before_any, mut tags) = parser.preamble();
    if let Some(&(line, _)) =
        before_any.iter().find(|(_, text)| !text.is_empty() && !is_comment(text))
    {
        parser.problems.push(Problem::at(line, "a feature file begins with `Feature:`"));
    }
    let mut rules = Vec::new();
    while let Some((keyword, kind, name)) = parser.peek().and_then(header) {
        parser.next += 1;
        let mut block =
            Block { keyword, name: name.into(), line: parser.next, tags, ..Block::default() };
        tags = parser.body(kind, &mut block);
        if let Err(problem) = place(kind, block, &mut rules) {
            parser.problems.push(problem);
        }
    }
    rules
}

fn place(kind: Kind, block: Block, rules: &mut Vec<Rule>) -> Result<(), Problem> {
    let (line, keyword) = (block.line, block.keyword);
    let misplaced = |message: &str| Err(Problem::at(line, message).unless_prose(keyword));
    let rule = |block: Block| Rule { block, background: None, scenarios: Vec::new() };
    match (kind, rules.last_mut()) {
        (Kind::Feature, None) | (Kind::Rule, Some(_)) => rules.push(rule(block)),
        (Kind::Feature, Some(_)) => return misplaced("a file holds one feature"),
        (_, None) => {
            // Carry on as if there were one, to find the file's other problems too.
            rules.push(rule(Block { line, ..Block::default() }));
            place(kind, block, rules)?;
            return Err(Problem::at(line, "a `Feature:` line must come before this"));
        }
        (Kind::Background, Some(rule))
            if rule.background.is_none() && rule.scenarios.is_empty() =>
        {
            rule.background = Some(block);
        }
        (Kind::Background, Some(Rule { background: Some(first), .. }))
            if first.steps.is_empty() =>
        {
            let message = "this background has no steps, and another follows";
            return Err(Problem::at(first.line, message).unless_prose(keyword));
        }
        (Kind::Background, Some(_)) => {
            return misplaced("one background may come before the first scenario");
        }
        (Kind::Scenario, Some(rule)) => {
            rule.scenarios.push(Scenario { block, examples: Vec::new() })
        }
        (Kind::Examples, Some(rule)) => match rule.scenarios.last_mut() {
            Some(scenario) => scenario.examples.push(block),
            None => return misplaced("these examples follow no scenario"),
        },
    }
    Ok(())
}

struct Parser<'a> {
    lines: &'a [&'a str],
    /// The index of the next line, and so the number of the last.
    next: usize,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.lines.get(self.next).map(|line| line.trim())
    }

    /// Reads up to the next header, and returns the tags that belong to that header.
    fn body(&mut self, kind: Kind, block: &mut Block) -> Vec<String> {
        let has_steps = matches!(kind, Kind::Background | Kind::Scenario);
        let starts_content = |text: &str| match kind {
            Kind::Examples => text.starts_with('|'),
            _ => has_steps && step(text).is_some(),
        };
        let (prose, mut tags) = self.text_until(starts_content);
        self.problems.extend(lost::in_prose(&prose, has_steps));
        if kind == Kind::Examples {
            self.problems.extend(lost::above_a_table(&prose));
        }
        block.prose = markdown(prose.iter().map(|&(line, _)| self.lines[line - 1]));
        while let Some(text) = self.peek().filter(|text| starts_content(text)) {
            self.next += 1;
            match step(text) {
                Some((keyword, text)) => {
                    let (line, docstring) = (self.next, self.docstring());
                    block.steps.push(Step { keyword, text: text.into(), line, docstring });
                }
                None => block.rows.push(self.row(text)),
            }
            let strays;
            (strays, tags) = self.text_until(starts_content);
            self.problems.extend(lost::in_content(&strays, has_steps));
        }
        tags
    }

    fn preamble(&mut self) -> (Vec<(usize, &'a str)>, Vec<String>) {
        let (lines, tags) = self.text_until(|_| false);
        let language = |text: &'a str| text.strip_prefix('#')?.trim().strip_prefix("language:");
        for &(line, text) in &lines {
            if language(text).is_some_and(|language| language.trim() != "en") {
                self.problems.push(Problem::at(line, "keywords and steps are in English only"));
            }
        }
        (lines, tags)
    }

    /// The numbered lines up to a header or `stop`, and the tags that stand just before a header.
    fn text_until(&mut self, stop: impl Fn(&str) -> bool) -> (Vec<(usize, &'a str)>, Vec<String>) {
        let mut lines = Vec::new();
        while let Some(text) = self.peek().filter(|text| header(text).is_none() && !stop(text)) {
            self.next += 1;
            lines.push((self.next, text));
        }
        if self.peek().and_then(header).is_none() {
            return (lines, Vec::new());
        }
        let leads_up = |text: &str| text.is_empty() || is_comment(text) || tags(text).is_some();
        let lead = lines.iter().rposition(|(_, text)| !leads_up(text)).map_or(0, |last| last + 1);
        let mut found = Vec::new();
        for (line, text) in lines.split_off(lead) {
            match tags(text) {
                None => lines.push((line, text)),
                Some(tags) => {
                    self.problems.extend(lost::in_tags(line, &tags));
                    found.extend(tags);
                }
            }
        }
        if let Some(&(line, _)) =
            lines.last().filter(|last| last.0 == self.next && last.1.starts_with('@'))
        {
            let problem = Problem::at(line, "each tag is one word that begins with @");
            self.problems.push(problem.help("if this line is prose, put an empty line after it"));
        }
        (lines, found)
    }

    fn docstring(&mut self) -> Option<(String, usize)> {
        let rest = self.lines[self.next..].iter().map(|line| line.trim());
        let (skipped, opening) =
            rest.enumerate().find(|(_, text)| !text.is_empty() && !is_comment(text))?;
        let fence = ["\"\"\"", "```"].into_iter().find(|fence| opening.starts_with(fence))?;
        let first = self.next + skipped + 1;
        // A media type is a word. Anything else here would be cells that get lost.
        let media_type = opening[fence.len()..].trim();
        let is_word = media_type.starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c))
            || media_type == "xml";
        if !media_type.is_empty() && !is_word {
            self.problems.push(Problem::at(
                first,
                format!("a docstring begins on the line after its {fence}"),
            ));
        }
        let body = self.lines[first..]
            .iter()
            .take_while(|line| line.trim() != fence && header(line.trim()).is_none());
        let body: Vec<&str> = body.copied().collect();
        self.next = first + body.len();
        if self.peek() == Some(fence) {
            self.next += 1;
        } else {
            self.problems.push(Problem::at(
                first,
                format!("this docstring needs a closing {fence} on a line of its own"),
            ));
        }
        let indent = &self.lines[first - 1][..self.lines[first - 1].len() - opening.len()];
        let mut unindented =
            body.iter().map(|line| line.strip_prefix(indent).unwrap_or(line.trim_start()));
        Some((unindented.join("\n"), first + 1))
    }

    fn row(&mut self, text: &str) -> Row {
        let (mut cells, mut cell) = (Vec::new(), String::new());
        let mut symbols = text[1..].chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '|' => cells.push(std::mem::take(&mut cell).trim().to_owned()),
                '\\' => match symbols.next() {
                    Some('n') => cell.push('\n'),
                    Some(escaped @ ('|' | '\\')) => cell.push(escaped),
                    other => cell.extend(['\\'].into_iter().chain(other)),
                },
                _ => cell.push(symbol),
            }
        }
        if !cell.is_empty() && !cell.starts_with(" #") {
            self.problems.push(Problem::at(self.next, "this row must end with |"));
            cells.push(cell.trim().into());
        }
        Row { line: self.next, cells }
    }
}

fn header(text: &str) -> Option<(&'static str, Kind, &str)> {
    let (word, name) = text.split_once(':')?;
    let &(keyword, kind) = HEADERS.iter().find(|header| header.0 == word.trim_end())?;
    Some((keyword, kind, name.trim()))
}

fn step(text: &str) -> Option<(&'static str, &str)> {
    let (word, rest) = text.split_once([' ', '\t'])?;
    Some((STEP_KEYWORDS.into_iter().find(|&keyword| keyword == word)?, rest.trim_start()))
}

pub(super) fn tags(text: &str) -> Option<Vec<String>> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
    let tags: Vec<&str> = words.map(|word| word.strip_prefix('@')).collect::<Option<_>>()?;
    let tags = tags.iter().flat_map(|tags| tags.split('@')).map(str::to_owned);
    text.starts_with('@').then(|| tags.collect())
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#')
}

/// A description without its indentation and comments. From `##` on, hashes make a heading.
fn markdown<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let is_heading =
        |text: &str| text.starts_with("##") && text.trim_start_matches('#').starts_with(' ');
    let mut in_code = false;
    let is_kept = |line: &&str| {
        in_code ^= line.trim().starts_with("```");
        in_code || !is_comment(line.trim()) || is_heading(line.trim())
    };
    let lines: Vec<&str> = lines.filter(is_kept).collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin =
        lines.iter().filter(|line| !line.is_empty()).map(|line| indent(line)).min().unwrap_or(0);
    lines.iter().map(|line| line.get(margin..).unwrap_or_default()).join("\n").trim().to_owned()
}
