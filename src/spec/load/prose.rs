//! Finds steps and tags that stand in prose or in a name, where nothing would act on them.

use itertools::Itertools;

use super::examples::placeholders;
use super::keywords::Keywords;
use super::lines::{Line, indent};
use crate::spec::Problem;
use crate::spec::claim::is_claim_id;
use crate::steps::vocabulary;

const TAGS: [&str; 5] = ["corrected", "refuted", "sampled", "complete", "wip"];
/// A scenario that is pasted into a file of another language most often has these.
const ENGLISH: [&str; 5] = ["Given", "When", "Then", "And", "But"];

pub fn lost_in<'a>(texts: &[&'a str], lines: &[Line], keywords: &Keywords) -> Vec<Problem> {
    let own =
        keywords.steps.iter().map(|keyword| keyword.trim_end()).filter(|&keyword| keyword != "*");
    let starts: Vec<String> = own.chain(ENGLISH).map(str::to_lowercase).unique().collect();
    // The line of prose that those beneath it are indented from.
    let mut parent: Option<&str> = None;
    let problem = |(index, (&whole, line)): (usize, (&&'a str, &Line))| {
        let (text, at) = (whole.trim(), |message: &str| Problem::at(index + 1, message));
        let (words, step) = match line {
            Line::Prose => {
                parent = parent.filter(|&parent| indent(parent) < indent(whole)).or(Some(whole));
                let is_beneath_prose = parent.is_some_and(|parent| {
                    indent(parent) < indent(whole) && !is_bullet(parent.trim())
                });
                (
                    text,
                    is_beneath_prose && begins_as_a_step(text, &starts)
                        || step_in_prose(text, &starts),
                )
            }
            Line::Header(_) => {
                parent = None;
                let name = keywords.header(text)?.2;
                (name, after_keyword(name, &starts).any(is_step))
            }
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

/// Whether the first word is a keyword, in any case. In a language that is unknown here, it is one if
/// a step follows it. Beneath prose that is indented less, such a line is never prose.
fn begins_as_a_step(text: &str, starts: &[String]) -> bool {
    let is_apart = |rest: &str| {
        !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric() || "'’".contains(letter))
    };
    after_keyword_and_gap(text, starts).any(is_apart)
        || text.match_indices(' ').take(3).any(|(at, _)| is_step(&text[at + 1..]))
}

/// Whether the line binds as a step once its bullet, emphasis, keyword and punctuation are off.
fn step_in_prose(text: &str, starts: &[String]) -> bool {
    let unbulleted =
        text.split_once([' ', '\t']).filter(|_| is_bullet(text)).map_or(text, |(_, rest)| rest);
    let is_quote = |symbol: char| "`\"“‘«".contains(symbol);
    let bare = unbulleted.trim_start_matches(|symbol: char| {
        !symbol.is_alphanumeric() && !is_quote(symbol) && !"(⌊⌈".contains(symbol)
    });
    let bare = bare.replace("**", "").replace("__", "");
    let word = bare.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
    let after_a_slip = starts
        .iter()
        .any(|keyword| is_slip_for(word, keyword))
        .then(|| without_gap(&bare[word.len()..]));
    // A line that ends with a colon introduces something, unless a keyword shows it to be a step.
    !bare.ends_with(':') && is_step(&bare)
        || after_keyword(&bare, starts).chain(after_a_slip).any(is_step)
}

fn is_bullet(text: &str) -> bool {
    let word = text.split([' ', '\t']).next().unwrap_or_default();
    word.starts_with('@')
        || !word.ends_with(char::is_alphanumeric) && !word.contains(char::is_alphabetic)
}

/// What follows each keyword that the text begins with, however that is cased or glued.
fn after_keyword<'a>(text: &'a str, starts: &'a [String]) -> impl Iterator<Item = &'a str> {
    after_keyword_and_gap(text, starts).map(without_gap)
}

fn after_keyword_and_gap<'a>(text: &'a str, starts: &'a [String]) -> impl Iterator<Item = &'a str> {
    starts.iter().filter_map(|keyword| {
        text.split_at_checked(keyword.len())
            .filter(|(start, _)| start.to_lowercase() == *keyword)
            .map(|(_, rest)| rest)
    })
}

fn without_gap(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', ':', ',', '.', ';', '*', '_'])
}

/// A comment after it is left out, and its placeholders may stand for numbers or for sizes.
fn is_step(text: &str) -> bool {
    let without_comment = text.split(" #").next().unwrap_or(text);
    let sentence = without_comment.trim_end_matches([' ', ',', ';', '!', '?', '*', '_']);
    let filled = |value: &str| {
        placeholders(sentence)
            .fold(sentence.into(), |text: String, name| text.replace(&format!("<{name}>"), value))
    };
    [filled("1"), filled("1x1")].iter().dedup().any(|text| vocabulary::reads_as_a_step(text))
}

fn is_known_tag(word: &str) -> bool {
    word.strip_prefix('@')
        .is_some_and(|tag| TAGS.contains(&tag) || is_claim_id(tag) || tag.starts_with("game:"))
}
