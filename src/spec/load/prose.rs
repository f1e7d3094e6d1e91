//! Finds steps and tags that stand in prose or in a name, where nothing would act on them.

use super::keywords::Keywords;
use super::lines::Line;
use crate::spec::claim::is_claim_id;
use crate::spec::{Problem, vocabulary};

const TAGS: [&str; 5] = ["corrected", "refuted", "sampled", "complete", "wip"];

pub fn lost_in(texts: &[&str], lines: &[Line], keywords: &Keywords) -> Vec<Problem> {
    let problem = |(index, (text, line)): (usize, (&&str, &Line))| {
        let (text, at) = (text.trim(), |message: &str| Problem::at(index + 1, message));
        let (words, step) = match line {
            Line::Prose => (text, step_in_prose(text, keywords)),
            Line::Header(_) => keywords
                .header(text)
                .map(|(_, _, name)| (name, after_keyword(name, keywords).any(is_step)))?,
            _ => return None,
        };
        let next = lines[index + 1..]
            .iter()
            .find(|line| !matches!(line, Line::Blank | Line::Comment | Line::Tags));
        let leads_a_header = *line == Line::Prose
            && matches!(next, Some(Line::Header(_)))
            && !text.ends_with(['.', '!', '?']);
        if step {
            Some(at("this reads as a step, but it would not be run").help(
                "a step stands on a line of its own beneath `Scenario:`, and begins with its keyword; to keep this as text, put it in `backticks` or after >",
            ))
        } else if words.split_whitespace().any(is_known_tag)
            || leads_a_header && text.starts_with('@')
        {
            Some(at("a tag here would mark nothing").help(
                "tags stand on a line of their own above a header, each one word that begins with @; to keep this as text, put it in `backticks`",
            ))
        } else {
            None
        }
    };
    texts.iter().zip(lines).enumerate().filter_map(problem).collect()
}

/// Whether the word is the keyword but for its capitals and one slip of the fingers.
pub fn is_slip_for(word: &str, keyword: &str) -> bool {
    word.len() <= keyword.len() + 4
        && strsim::damerau_levenshtein(&word.to_lowercase(), &keyword.to_lowercase()) <= 1
}

/// Whether the line binds as a step once its bullet, emphasis, keyword and punctuation are off.
fn step_in_prose(text: &str, keywords: &Keywords) -> bool {
    let is_bullet = |word: &str| {
        word.starts_with('@')
            || !word.ends_with(char::is_alphanumeric) && !word.contains(char::is_alphabetic)
    };
    let unbulleted = text
        .split_once([' ', '\t'])
        .filter(|(word, _)| is_bullet(word))
        .map_or(text, |(_, rest)| rest);
    let is_quote = |symbol: char| "`\"“‘«".contains(symbol);
    let bare = unbulleted.trim_start_matches(|symbol: char| {
        !symbol.is_alphanumeric() && !is_quote(symbol) && !"(⌊⌈".contains(symbol)
    });
    let bare = bare.replace("**", "").replace("__", "");
    // A line that ends with a colon introduces something, unless a keyword shows it to be a step.
    !bare.ends_with(':') && is_step(&bare) || after_keyword(&bare, keywords).any(is_step)
}

/// What may follow a keyword at the start of the text, however that is cased, glued or mistyped.
fn after_keyword<'a>(text: &'a str, keywords: &'a Keywords) -> impl Iterator<Item = &'a str> {
    let word = text.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
    let starts =
        keywords.steps.iter().map(|keyword| keyword.trim_end()).filter(|&keyword| keyword != "*");
    let lengths = starts.flat_map(move |keyword| {
        let is_prefix = text
            .get(..keyword.len())
            .is_some_and(|start| start.to_lowercase() == keyword.to_lowercase());
        let is_slip = word.len() != keyword.len() || !is_prefix;
        [
            is_prefix.then_some(keyword.len()),
            (is_slip && word.len().abs_diff(keyword.len()) <= 2 && is_slip_for(word, keyword))
                .then_some(word.len()),
        ]
    });
    lengths
        .flatten()
        .map(|len| text[len..].trim_start_matches([' ', '\t', ':', ',', '.', ';', '*', '_']))
}

fn is_step(text: &str) -> bool {
    vocabulary::reads_as_a_step(text.trim_end_matches([' ', ',', ';', '!', '?', '*', '_']))
}

fn is_known_tag(word: &str) -> bool {
    word.strip_prefix('@')
        .is_some_and(|tag| TAGS.contains(&tag) || is_claim_id(tag) || tag.starts_with("game:"))
}
