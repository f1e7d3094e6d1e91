//! The keywords of a file's spoken language, as the gherkin crate knows them.

use std::sync::LazyLock;

use cucumber::gherkin::GherkinEnv;
use regex::{Captures, Regex};

use crate::spec::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Feature,
    Rule,
    Background,
    Scenario,
    Outline,
    Examples,
}

pub struct Keywords {
    pub language: String,
    headers: Vec<(String, Header)>,
    /// The longest first. Most end with a space.
    pub steps: Vec<String>,
    /// `And`, `But` and `*`.
    conjunctions: Vec<String>,
}

impl Keywords {
    /// Those of the language that a `# language:` comment names, or else of English.
    pub fn of(lines: &[&str]) -> Result<Self, Problem> {
        let comments = lines
            .iter()
            .map(|line| line.trim())
            .take_while(|line| line.is_empty() || line.starts_with('#'));
        let named = comments.zip(1..).find_map(|(text, line)| {
            let (word, language) = text.strip_prefix('#')?.split_once(':')?;
            (word.trim() == "language").then_some((language.trim(), line))
        });
        let (language, line) = named.unwrap_or(("en", 1));
        let env = GherkinEnv::new(language)
            .map_err(|_| Problem::at(line, format!("Gherkin has no language `{language}`")))?;

        // The crate keeps its lists private, and shows them only in this form. The test below fails at
        // once if that form changes.
        let shown = format!("{env:?}");
        let list = |names: &[&str]| {
            names.iter().flat_map(|name| strings_of(&shown, name)).collect::<Vec<String>>()
        };
        let headers = [
            ("feature", Header::Feature),
            ("rule", Header::Rule),
            ("background", Header::Background),
            ("scenario", Header::Scenario),
            ("scenario_outline", Header::Outline),
            ("examples", Header::Examples),
        ];
        let headers = headers
            .into_iter()
            .flat_map(|(name, header)| list(&[name]).into_iter().map(move |word| (word, header)));
        let mut steps = list(&["given", "when", "then", "and", "but"]);
        steps.sort_by_key(|keyword| std::cmp::Reverse(keyword.len()));
        Ok(Self {
            language: language.into(),
            headers: headers.collect(),
            steps,
            conjunctions: list(&["and", "but"]),
        })
    }

    /// The keyword, kind and name of a line such as `Scenario: Small`.
    pub fn header<'a>(&self, text: &'a str) -> Option<(&str, Header, &'a str)> {
        let (word, name) = text.split_once(':')?;
        let (keyword, header) = self.headers.iter().find(|header| header.0 == word.trim_end())?;
        Some((keyword, *header, name.trim()))
    }

    pub fn headers(&self) -> impl Iterator<Item = &str> {
        self.headers.iter().map(|header| header.0.as_str())
    }

    pub fn word_for(&self, wanted: Header) -> &str {
        self.headers.iter().find(|header| header.1 == wanted).map_or("", |header| &header.0)
    }

    /// The keyword and text of a step. A tab after the keyword does for its space.
    pub fn step<'a>(&self, text: &'a str) -> Option<(&str, &'a str)> {
        self.steps.iter().find_map(|keyword| {
            let rest = text.strip_prefix(keyword.trim_end())?;
            let is_apart = !keyword.ends_with(' ') || rest.starts_with([' ', '\t']);
            (is_apart && !rest.is_empty()).then(|| (keyword.as_str(), rest.trim_start()))
        })
    }

    pub fn is_conjunction(&self, keyword: &str) -> bool {
        self.conjunctions.iter().any(|conjunction| conjunction == keyword)
    }
}

/// The strings of `name: ["…", "…"]`.
fn strings_of(shown: &str, name: &str) -> Vec<String> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\u\{([0-9a-f]+)\}").expect("the pattern is valid"));
    let symbol = |escape: &Captures<'_>| {
        u32::from_str_radix(&escape[1], 16)
            .ok()
            .and_then(char::from_u32)
            .into_iter()
            .collect::<String>()
    };
    let list = shown
        .split_once(&format!(" {name}: ["))
        .and_then(|(_, rest)| rest.split(']').next())
        .unwrap_or_default();
    let unescaped = |text: &str| {
        if text.contains('\\') { ESCAPE.replace_all(text, symbol).into() } else { text.into() }
    };
    list.split('"').skip(1).step_by(2).map(unescaped).collect()
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_gherkin_crate_still_shows_its_keywords() {
        let french = Keywords::of(&["# language: fr"]).unwrap();
        let headers = [
            Header::Feature,
            Header::Rule,
            Header::Background,
            Header::Scenario,
            Header::Outline,
            Header::Examples,
        ];
        assert_eq!(
            headers.map(|header| french.word_for(header)),
            ["Fonctionnalité", "Règle", "Contexte", "Exemple", "Plan du scénario", "Exemples"]
        );
        assert_eq!(french.step("Étant donné que x"), Some(("Étant donné que ", "x")));
        assert_eq!(
            ["Mais ", "Alors "].map(|keyword| french.is_conjunction(keyword)),
            [true, false]
        );
    }
}
