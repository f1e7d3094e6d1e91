//! Recovers a step's Cucumber Expression from its regex.
//!
//! cucumber keeps only the regex. A step whose file declares no topic has left nothing else to list
//! it by, or to tell which of its arguments are amounts and boards. The test below holds this against
//! every built-in step, so it fails at once if cucumber comes to write its regexes differently.

use std::sync::LazyLock;

use cucumber::codegen::Expression;
use regex::{Captures, Regex};

use crate::steps::parameters::Kind;

/// Any regex that was not made from an expression comes out much as it is.
pub fn recover(regex: &str) -> String {
    static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\(\?:([^()|]*)\)\?|\(\?:([^()]*)\)|\\([ -/:-@\[-`{-~])")
            .expect("the pattern is valid")
    });
    let mut text = String::from(regex.trim_start_matches('^').trim_end_matches('$'));
    for (name, regex) in Kind::ALL.map(Kind::name_and_regex) {
        text = text.replace(&format!("({regex})"), &format!("{{{name}}}"));
    }
    if text.replace("(?:", "").contains('(') {
        // cucumber names the groups of a `{string}` after its place among the parameters.
        text = (1..10).fold(text, |text, place| text.replace(&format!("<__{place}_"), "<__0_"));
        text =
            stock_parameters().iter().fold(text, |text, (name, regex)| text.replace(regex, name));
    }
    let plain = |found: &Captures<'_>| match (found.get(1), found.get(2)) {
        (Some(optional), _) => format!("({})", optional.as_str()),
        (_, Some(choices)) => choices.as_str().replace('|', "/"),
        _ => found[3].into(),
    };
    SYNTAX.replace_all(&text, plain).into()
}

/// Each of cucumber's own parameters, with its regex.
fn stock_parameters() -> &'static [(&'static str, String)] {
    static STOCK: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
        let stock = |name: &'static str| {
            Some((name, Expression::regex(name).ok()?.as_str().trim_matches(['^', '$']).into()))
        };
        ["{int}", "{float}", "{word}", "{string}", "{}"].into_iter().filter_map(stock).collect()
    });
    &STOCK
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::steps::vocabulary::{definitions, for_reading};

    #[test]
    fn every_expression_comes_back_from_its_regex() {
        for definition in definitions() {
            assert_eq!(for_reading(&recover(definition.regex().as_str())), definition.pattern);
        }
        let stock = "{int} or {float} is/are {word}, {string} or {} thing(s)";
        assert_eq!(recover(Expression::regex(stock).unwrap().as_str()), stock);
    }
}
