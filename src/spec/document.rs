//! A feature file as it was written. Lines count from 1.

use super::Source;

/// What every keyword with a colon opens: a name, tags, prose, and then steps or table rows.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// As written, such as "Scenario Outline".
    pub keyword: &'static str,
    /// The text after the colon.
    pub name: String,
    /// The line of the keyword.
    pub line: usize,
    /// Without their `@`.
    pub tags: Vec<String>,
    /// The description, as Markdown.
    pub prose: String,
    /// Of a scenario or a background.
    pub steps: Vec<Step>,
    /// Of examples; the first names the columns.
    pub rows: Vec<Row>,
}

/// One step, before any example's values are put in.
#[derive(Clone, Debug)]
pub struct Step {
    /// `Given`, `When`, `Then`, `And`, `But` or `*`.
    pub keyword: &'static str,
    /// The rest of the line.
    pub text: String,
    /// Its line.
    pub line: usize,
    /// The lines between the quotes, and the number of the first.
    pub docstring: Option<(String, usize)>,
}

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its line.
    pub line: usize,
    /// Trimmed and unescaped.
    pub cells: Vec<String>,
}

/// A scenario or an outline.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its name and steps.
    pub block: Block,
    /// Its tables of examples.
    pub examples: Vec<Block>,
}

/// A rule, or the feature's own block with the scenarios that stand before any rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name and prose.
    pub block: Block,
    /// Steps that precede each scenario.
    pub background: Option<Block>,
    /// In order.
    pub scenarios: Vec<Scenario>,
}

impl Rule {
    /// The claim that it states: a tag of capitals and digits, such as `D12`.
    pub fn id(&self) -> Option<&str> {
        self.block.tags.iter().map(String::as_str).find(|tag| {
            let letters = tag.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
            (1..tag.len()).contains(&letters.len())
                && letters.bytes().all(|b| b.is_ascii_uppercase())
        })
    }

    /// Whether its scenarios show what is true instead of what the source said.
    pub fn is_corrected(&self) -> bool {
        self.block.tags.iter().any(|tag| tag == "corrected")
    }
}

/// One file.
#[derive(Clone, Debug)]
pub struct Feature {
    /// Its text and origin.
    pub source: Source,
    /// The feature's own block first, then one for each `Rule:`.
    pub rules: Vec<Rule>,
}

impl Feature {
    /// The `Feature:` block.
    pub fn block(&self) -> &Block {
        &self.rules[0].block
    }
}
