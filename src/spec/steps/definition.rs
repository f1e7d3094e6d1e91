//! One entry of the vocabulary, and the patterns that entries are written in.
//!
//! As in a Cucumber Expression, `a/an` is a choice, `stone(s)` has an optional ending and `{size}`
//! is an argument. What follows a colon is data, given in a docstring or on the same line.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;
use regex::Regex;

use super::arguments::Arguments;
use super::scene::{Checked, Scene, Subject, Subjects};
use crate::spec::amount;

/// What a scenario is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Lights Out boards.
    Lights,
    /// Lattices.
    Lattice,
    /// All lattices from some size up.
    Endless,
    /// Templates, one at a time.
    Template,
    /// All the templates of a size together.
    Census,
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lights => "a Lights Out board",
            Self::Lattice => "a lattice",
            Self::Endless => "lattices without end",
            Self::Template => "a template",
            Self::Census => "all the templates of a size",
        })
    }
}

/// The part that a step plays, whatever keyword stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It says what "it" is.
    Given(Puzzle),
    /// It makes a move.
    When,
    /// It asserts.
    Then,
}

#[derive(Debug)]
pub(super) enum Action {
    Given(Puzzle, fn(&Arguments) -> Subjects),
    /// Returns the subject after the move.
    When(fn(&Scene<'_>) -> Checked<Subject>),
    Then(fn(&Scene<'_>) -> Checked),
}

/// One step of the vocabulary.
#[derive(Debug)]
pub struct Definition {
    /// Such as `it needs {amount} stone(s)`.
    pub pattern: &'static str,
    /// The steps of a scenario that uses it and passes.
    pub scenario: &'static str,
    pub(super) puzzles: &'static [Puzzle],
    pub(super) action: Action,
    /// A text without this word cannot match, which spares compiling most patterns.
    plain_word: String,
    regex: OnceLock<Regex>,
}

pub(super) fn given(
    puzzle: Puzzle,
    pattern: &'static str,
    scenario: &'static str,
    subjects: fn(&Arguments) -> Subjects,
) -> Definition {
    Definition::new(&[], pattern, scenario, Action::Given(puzzle, subjects))
}

pub(super) fn when(
    puzzles: &'static [Puzzle],
    pattern: &'static str,
    scenario: &'static str,
    play: fn(&Scene<'_>) -> Checked<Subject>,
) -> Definition {
    Definition::new(puzzles, pattern, scenario, Action::When(play))
}

pub(super) fn then(
    puzzles: &'static [Puzzle],
    pattern: &'static str,
    scenario: &'static str,
    check: fn(&Scene<'_>) -> Checked,
) -> Definition {
    Definition::new(puzzles, pattern, scenario, Action::Then(check))
}

impl Definition {
    fn new(
        puzzles: &'static [Puzzle],
        pattern: &'static str,
        scenario: &'static str,
        action: Action,
    ) -> Self {
        let words =
            super::split_data(pattern).0.split(' ').filter(|word| !word.contains(['{', '/']));
        let stems = words.filter_map(|word| word.split('(').next());
        let plain_word = stems.max_by_key(|stem| stem.len()).unwrap_or_default().to_lowercase();
        Self { pattern, scenario, puzzles, action, plain_word, regex: OnceLock::new() }
    }

    /// Its part in a scenario.
    pub fn role(&self) -> Role {
        match self.action {
            Action::Given(puzzle, _) => Role::Given(puzzle),
            Action::When(_) => Role::When,
            Action::Then(_) => Role::Then,
        }
    }

    /// `Given`, `When` or `Then`.
    pub fn keyword(&self) -> &'static str {
        match self.role() {
            Role::Given(_) => "Given",
            Role::When => "When",
            Role::Then => "Then",
        }
    }

    /// The step of [`Self::scenario`] that it matches, without the keyword.
    pub fn example(&self) -> &'static str {
        let mut steps = self.scenario.lines().filter_map(|line| Some(line.split_once(' ')?.1));
        let is_own =
            |step: &&str| self.captures(&super::normalized(super::split_data(step).0)).is_some();
        steps.find(is_own).unwrap_or_default()
    }

    /// The names of its arguments, in order.
    pub(super) fn slots(&self) -> impl Iterator<Item = &'static str> {
        self.pattern.split('{').skip(1).filter_map(|rest| rest.split('}').next())
    }

    pub(super) fn captures<'a>(&self, words: &'a str) -> Option<Vec<&'a str>> {
        let captures = words.contains(&self.plain_word).then(|| self.regex().captures(words))??;
        Some(captures.iter().skip(1).flatten().map(|capture| capture.as_str()).collect())
    }

    pub(in crate::spec) fn regex(&self) -> &Regex {
        let word = |word: &str| {
            let choices = word.split('/').map(|choice| match choice.split_once(['(', '{']) {
                None => regex::escape(choice),
                Some((stem, rest)) => {
                    let (inner, tail) = rest.split_once([')', '}']).expect("brackets are closed");
                    let middle = match inner {
                        "size" => "([0-9,]+ ?[x×] ?[0-9,]+)".into(),
                        "amount" => format!("({})", amount::pattern()),
                        "number" => format!("({})", amount::number_pattern()),
                        ending => format!("(?:{ending})?"),
                    };
                    regex::escape(stem) + &middle + tail
                }
            });
            format!("(?:{})", choices.format("|"))
        };
        self.regex.get_or_init(|| {
            let sentence = super::split_data(self.pattern).0.to_lowercase();
            Regex::new(&format!("^{}$", sentence.split(' ').map(word).join(" ")))
                .expect("the pattern is valid")
        })
    }

    /// How like a text's [`skeleton`] it is. Words beyond the end of a whole step count for little.
    pub(super) fn likeness(&self, text: &str) -> f64 {
        let sentence = super::split_data(self.pattern).0.to_lowercase().replace(['(', ')'], "");
        let own =
            skeleton(&sentence.split(' ').filter_map(|word| word.split('/').next()).join(" "));
        let likeness = strsim::normalized_damerau_levenshtein(&own, text);
        if own.contains('#') && text.starts_with(&own) { likeness.max(0.9) } else { likeness }
    }
}

/// The words, with `#` for each run of numbers or arguments.
pub(super) fn skeleton(words: &str) -> String {
    let is_number =
        |word: &str| word.contains(|symbol: char| symbol.is_numeric() || "{<".contains(symbol));
    let words = words.split(' ').map(|word| if is_number(word) { "#" } else { word });
    words.dedup_by(|a, b| *a == "#" && *b == "#").join(" ")
}
