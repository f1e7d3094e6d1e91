//! An example of each step, and what to suggest for a step that is unknown.

use std::sync::LazyLock;

use cucumber::gherkin::{self, GherkinEnv, StepType};
use itertools::Itertools;
use regex::Regex;

use super::topic::About;
use super::{
    Call, Definition, Subject, Topic, bare_step, bind, definitions, spelling, subject_after,
};
use crate::steps::parameters::Kind;

/// Below this likeness, from 0 to 1, the nearest step is not worth naming.
const WORTH_NAMING: f64 = 0.45;

static SCENARIOS: LazyLock<Vec<Vec<Call>>> = LazyLock::new(|| {
    let topics = Topic::all().filter(|topic| !topic.examples.is_empty());
    let features = topics.sorted_by_key(|topic| topic.heading).map(|topic| {
        let feature = gherkin::Feature::parse(topic.examples, GherkinEnv::default());
        feature.unwrap_or_else(|error| {
            panic!("the examples of \"{}\" are no feature: {error}", topic.heading)
        })
    });
    let scenarios = features.flat_map(|feature| {
        feature
            .scenarios
            .into_iter()
            .chain(feature.rules.into_iter().flat_map(|rule| rule.scenarios))
    });
    scenarios.flat_map(|scenario| scenario.steps.into_iter().map(bind).try_collect()).collect()
});

/// A step in use.
pub struct Example {
    /// The step, without its keyword.
    pub step: &'static str,
    /// The steps of a scenario that has it and passes.
    pub scenario: String,
}

/// From the examples that the topics declare, if any of those uses the step.
pub fn example(definition: &Definition) -> Option<Example> {
    example_about(definition, None)
}

fn example_about(definition: &Definition, puzzle: Option<Subject>) -> Option<Example> {
    let is_about_it = |calls: &&Vec<Call>| {
        let given = subject_after(calls.iter());
        puzzle.is_none_or(|puzzle| given.is_some_and(|given| given.name == puzzle.name))
    };
    let uses = SCENARIOS.iter().filter(is_about_it).filter_map(|calls| {
        Some((calls, calls.iter().position(|call| std::ptr::eq(call.definition, definition))?))
    });
    let (calls, at) = uses.min_by_key(|(calls, at)| at + 1 < calls.len())?;
    Some(Example {
        step: calls[at].text(),
        scenario: calls
            .iter()
            .map(|call| format!("{}{}", call.step.keyword, call.text()))
            .join("\n"),
    })
}

/// The symbol at fault in an argument, or else the nearest step that suits the scenario's puzzle.
pub fn hint(text: &str, ty: StepType, puzzle: Option<Subject>) -> String {
    let sentence: String = text.split(':').next().unwrap_or_default().chars().take(120).collect();
    let suitable =
        definitions().iter().filter(|definition| suits(definition, ty, puzzle)).collect_vec();
    // A first word that begins some step, as `there` does, is no slip in a number.
    let begins_a_step =
        suitable.iter().any(|own| own.pattern.split(' ').next() == text.split(' ').next());
    let mut alike = suitable.iter().filter(|own| !(begins_a_step && own.pattern.starts_with('{')));
    if let Some(fault) = alike.find_map(|definition| faulty_argument(definition, text)) {
        return fault;
    }
    if text.contains(':') && !spelling::matches(&sentence, false).is_empty() {
        return "this step reads nothing after a colon".into();
    }
    let (words, mut nearest) = (skeleton(&sentence.to_lowercase()), (None, WORTH_NAMING));
    for definition in suitable {
        let likeness = likeness(definition, &words);
        nearest = if likeness > nearest.1 { (Some(definition), likeness) } else { nearest };
    }
    let Some(nearest) = nearest.0 else {
        return "`gridproof steps WORD` searches the steps; if this line is prose, begin it with another word".into();
    };
    let example = example_about(nearest, puzzle.filter(|_| nearest.starts().is_none()));
    let example = example.filter(|example| example.step != nearest.pattern);
    format!(
        "the nearest step is `{}`{}{}",
        nearest.pattern,
        example.map(|example| format!(", as in `{}`", example.step)).unwrap_or_default(),
        nearest
            .meaning
            .as_ref()
            .map(|meaning| format!("\nit means: {meaning}"))
            .unwrap_or_default(),
    )
}

fn suits(definition: &Definition, ty: StepType, puzzle: Option<Subject>) -> bool {
    match (definition.topic.map(|topic| topic.about), puzzle) {
        _ if definition.starts().is_some() => ty == StepType::Given,
        (Some(About::One(own)), Some(puzzle)) => own.name == puzzle.name,
        (Some(About::Some), Some(_)) => example_about(definition, puzzle).is_some(),
        _ => true,
    }
}

/// If the text is this step but for a number, what is wrong with that number.
fn faulty_argument(definition: &Definition, text: &str) -> Option<String> {
    definition.key_words.iter().all(|word| text.to_lowercase().contains(word)).then_some(())?;
    let loosen = |regex: String, kind: Kind| {
        regex.replace(&format!("({})", kind.name_and_regex().1), "(.+)")
    };
    let loose =
        [Kind::Amount, Kind::Number].into_iter().fold(definition.regex().to_string(), loosen);
    let (found, step) = (Regex::new(&loose).ok()?.captures(text)?, bare_step(definition.ty, text));
    (found.len() == definition.kinds.len() + 1).then_some(())?;
    let arguments = definition.kinds.iter().zip(found.iter().skip(1));
    let mut numbers =
        arguments.filter_map(|(kind, text)| kind.filter(|kind| !kind.is_data()).zip(text));
    numbers.find_map(|(kind, text)| kind.read(text.as_str(), &step).err()).map(|bad| bad.message)
}

/// Words beyond the end of a whole step count for little.
fn likeness(definition: &Definition, words: &str) -> f64 {
    let sentence = definition
        .pattern
        .split(':')
        .next()
        .unwrap_or_default()
        .to_lowercase()
        .replace(['(', ')'], "");
    let own = skeleton(&sentence.split(' ').filter_map(|word| word.split('/').next()).join(" "));
    let likeness = strsim::normalized_damerau_levenshtein(&own, words);
    if own.contains('#') && words.starts_with(&own) { likeness.max(0.9) } else { likeness }
}

/// The words, with `#` for each run of numbers or arguments.
fn skeleton(words: &str) -> String {
    let is_number =
        |word: &str| word.contains(|symbol: char| symbol.is_numeric() || "{<".contains(symbol));
    let words = words.split_whitespace().map(|word| if is_number(word) { "#" } else { word });
    words.dedup_by(|a, b| *a == "#" && *b == "#").join(" ")
}
