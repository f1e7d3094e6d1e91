//! One scenario as text that runs by itself, for a reader to change.

use itertools::Itertools;

use super::load::{Line, indent};
use super::{Case, Feature};

/// A scenario without its prose, after the backgrounds that it depends on.
pub struct Excerpt {
    /// The lines that make a feature of it, in its language.
    pub head: String,
    /// As written, but for its indentation.
    pub text: String,
}

impl Feature {
    /// The scenario that a case comes from, with all its examples.
    pub fn excerpt(&self, case: &Case) -> Excerpt {
        let texts = self.source.text.lines().collect_vec();
        let block = |line: usize| {
            let is_within = |&index: &usize| index < line || !self.lines[index].opens_a_block();
            let margin = indent(texts[line - 1]);
            let kept = (line - 1..texts.len()).take_while(is_within).filter(|&index| {
                match self.lines[index] {
                    Line::Tags => texts[index].contains("@refuted") && self.heads_examples(index),
                    line => line.is_run(),
                }
            });
            kept.map(|index| {
                &texts[index][texts[index].floor_char_boundary(margin.min(indent(texts[index])))..]
            })
            .join("\n")
        };
        let (top, rule, scenario) = (&self.gherkin, self.rule(case), self.scenario(case));
        let mut blocks =
            self.backgrounds(case).map(|background| block(background.position.line)).collect_vec();
        // Only a rule can have a second background.
        if let (Some(rule), 2) = (rule, blocks.len()) {
            blocks.insert(1, format!("{}: {}", rule.keyword, rule.name));
        }
        let mut tags =
            top.tags.iter().chain(rule.iter().flat_map(|rule| &rule.tags)).chain(&scenario.tags);
        let refuted = if tags.any(|tag| tag == "refuted") { "@refuted\n" } else { "" };
        blocks.push(format!("{refuted}{}", block(scenario.position.line)));
        let comments = texts
            .iter()
            .zip(&self.lines)
            .take_while(|(_, line)| matches!(line, Line::Blank | Line::Comment));
        let language = comments.map(|(text, _)| text).filter(|text| text.contains("language"));
        Excerpt {
            head: format!(
                "{}{}:\n",
                language.map(|text| format!("{text}\n")).join(""),
                top.keyword
            ),
            text: blocks.join("\n\n"),
        }
    }

    /// Whether the next header after a line is that of some examples.
    fn heads_examples(&self, index: usize) -> bool {
        let next = self.lines[index..].iter().find(|line| matches!(line, Line::Header(_)));
        next.is_some_and(|header| !header.opens_a_block())
    }
}
