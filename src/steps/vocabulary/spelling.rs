//! The ways of writing a step that are forgiven.

use cucumber::step::Context;
use itertools::Itertools;

use super::{Definition, definitions};

pub const IN_TURN: &str = " in turn";

/// A step that reads a text, and what cucumber made of that text as the step spells it.
pub type Match = (&'static Definition, Context);

/// The words that every text which fits an expression has, in lower case.
pub fn key_words(expression: &str) -> Vec<String> {
    let outside_brackets = expression.split(['(', '{']).map(|part| part.rsplit([')', '}']).next());
    let choices = expression.split(' ').filter(|word| word.contains('/')).join(" ");
    let words = outside_brackets.flatten().flat_map(|part| part.split(' '));
    let is_required =
        |word: &&str| word.chars().all(char::is_alphabetic) && !choices.contains(word);
    words.filter(is_required).map(str::to_lowercase).collect()
}

/// The steps that read a text. Capitals, runs of spaces and a final full stop are forgiven. So is a
/// missing colon before data, `in turn` after any list, and `up to` for any range from 1×1.
pub fn matches(text: &str, has_data_below: bool) -> Vec<Match> {
    let exact = candidates(text).filter_map(|own| Some((own, own.read(text)?))).collect_vec();
    if !exact.is_empty() {
        return exact;
    }
    let (sentence, data) = text.split_at(text.find(':').unwrap_or(text.len()));
    let sentence = sentence
        .trim_end_matches('.')
        .split_whitespace()
        .join(" ")
        .to_lowercase()
        .replace('’', "'");
    let sentence = sentence.strip_suffix(IN_TURN).unwrap_or(&sentence);
    let endings = match data {
        "" if has_data_below => vec!["", ":"],
        ":" => vec![":", ""],
        _ => vec![data],
    };
    let matches_of = |sentence: &String| {
        let spelled = |own: &'static Definition| {
            endings
                .iter()
                .find_map(|ending| Some((own, own.read(&(respelled(own, sentence) + ending))?)))
        };
        Some(candidates(sentence).filter_map(spelled).collect_vec())
            .filter(|found| !found.is_empty())
    };
    let sentences = [sentence.into(), sentence.replacen(" up to ", " from 1×1 to ", 1)];
    sentences.iter().dedup().find_map(matches_of).unwrap_or_default()
}

/// What follows `of them`, as it might be said of "it": `need 6 overlays` is `it needs 6 overlays`.
pub fn of_one_board(predicate: &str) -> Vec<String> {
    let (verb, rest) = predicate.split_at(predicate.find([' ', ':']).unwrap_or(predicate.len()));
    let singulars = match verb.to_lowercase().as_str() {
        "are" => vec!["is".into()],
        "have" => vec!["has".into()],
        "aren't" | "isn't" => vec!["is not".into()],
        "can't" => vec!["cannot".into()],
        "can" | "cannot" | "don't" | "doesn't" => vec![],
        verb if verb.ends_with('s') && !verb.ends_with("ss") => vec![],
        verb => {
            let as_in_carries = verb.strip_suffix('y').map(|stem| format!("{stem}ies"));
            [format!("{verb}s"), format!("{verb}es")].into_iter().chain(as_in_carries).collect()
        }
    };
    let verbs = singulars.iter().map(String::as_str).chain([verb]);
    let mut sentences = verbs.map(|verb| format!("it {verb}{rest}")).collect_vec();
    // `are not ormats` is `it is not an ormat`.
    let (not, noun) = rest.strip_prefix(" not").map_or(("", rest), |noun| (" not", noun));
    let nouns = ["s", "es"]
        .into_iter()
        .filter_map(|ending| noun.strip_suffix(ending))
        .filter(|_| verb == "are");
    sentences.extend(
        nouns.cartesian_product(["a", "an"]).map(|(noun, a)| format!("it is{not} {a}{noun}")),
    );
    sentences
}

fn candidates(text: &str) -> impl Iterator<Item = &'static Definition> + use<> {
    let sentence = text.to_lowercase();
    definitions().iter().filter(move |own| own.key_words.iter().all(|word| sentence.contains(word)))
}

/// A sentence in lower case, with the capitals that a step has.
fn respelled(definition: &Definition, sentence: &str) -> String {
    let capitals =
        definition.pattern.split([' ', ':']).filter(|word| word.contains(char::is_uppercase));
    let spellings = capitals
        .flat_map(|word| {
            [word.replace(['(', ')'], ""), word.split('(').next().unwrap_or_default().into()]
        })
        .collect_vec();
    let respell = |word| {
        spellings.iter().map(String::as_str).find(|own| own.to_lowercase() == word).unwrap_or(word)
    };
    sentence.split(' ').map(respell).join(" ")
}
