//! An example of each built-in step, and what to suggest for a step that is unknown.

use std::sync::LazyLock;

use cucumber::gherkin::{self, GherkinEnv, Step, StepType};
use itertools::Itertools;
use regex::Regex;

use super::{Definition, Kind, Puzzle, bind, definitions};
use crate::spec::Call;

/// Below this likeness, from 0 to 1, the nearest step is not worth naming.
const WORTH_NAMING: f64 = 0.45;

static SCENARIOS: LazyLock<Vec<Vec<Call>>> = LazyLock::new(|| {
    let feature = gherkin::Feature::parse(
        include_str!("../../steps/examples.feature"),
        GherkinEnv::default(),
    );
    let scenarios =
        feature.into_iter().flat_map(|feature| feature.rules).flat_map(|rule| rule.scenarios);
    scenarios.map(|scenario| scenario.steps.into_iter().flat_map(bind).collect()).collect()
});

/// A step in use.
#[derive(Default)]
pub struct Example {
    /// The step, without its keyword.
    pub step: &'static str,
    /// The steps of a scenario that has it and passes.
    pub scenario: String,
}

/// A user's own step has none.
pub fn example(definition: &Definition) -> Option<Example> {
    let uses = SCENARIOS.iter().filter_map(|calls| {
        Some((calls, calls.iter().position(|call| std::ptr::eq(call.definition, definition))?))
    });
    let (calls, at) = uses.min_by_key(|(calls, at)| at + 1 < calls.len())?;
    Some(Example {
        step: &calls[at].text,
        scenario: calls.iter().map(|call| format!("{}{}", call.step.keyword, call.text)).join("\n"),
    })
}

/// The symbol at fault in an argument, or else the nearest step that suits the scenario's puzzle.
pub fn hint(text: &str, ty: StepType, puzzle: Option<Puzzle>) -> String {
    let sentence: String = text.split(':').next().unwrap_or_default().chars().take(120).collect();
    let suitable =
        definitions().iter().filter(|definition| suits(definition, ty, puzzle)).collect_vec();
    if let Some(fault) = suitable.iter().find_map(|definition| faulty_argument(definition, text)) {
        return fault;
    }
    if text.contains(':') && !super::matches(&sentence, false).is_empty() {
        return "this step reads nothing after a colon".into();
    }
    let (words, mut nearest) = (skeleton(&sentence.to_lowercase()), (None, WORTH_NAMING));
    for definition in suitable {
        let likeness = likeness(definition, &words);
        nearest = if likeness > nearest.1 { (Some(definition), likeness) } else { nearest };
    }
    match nearest.0.map(|definition| (&definition.pattern, example(definition))) {
        Some((pattern, Some(example))) => {
            format!("the nearest step is `{pattern}`, as in `{}`", example.step)
        }
        Some((pattern, None)) => format!("the nearest step is `{pattern}`"),
        None => {
            "`gridproof steps` lists the steps; if this line is prose, begin it with another word"
                .into()
        }
    }
}

fn suits(definition: &Definition, ty: StepType, puzzle: Option<Puzzle>) -> bool {
    let mut uses = SCENARIOS
        .iter()
        .filter(|calls| calls.iter().any(|call| std::ptr::eq(call.definition, definition)))
        .peekable();
    match definition.starts() {
        Some(_) => ty == StepType::Given,
        None => {
            puzzle.is_none()
                || uses.peek().is_none()
                || uses.any(|calls| calls[0].definition.starts() == puzzle)
        }
    }
}

/// If the text is this step but for a number, what is wrong with that number.
fn faulty_argument(definition: &Definition, text: &str) -> Option<String> {
    text.contains(&definition.key_word).then_some(())?;
    let loosen = |regex: String, kind: Kind| {
        regex.replace(&format!("({})", kind.name_and_regex().1), "(.+)")
    };
    let loose = Regex::new(
        &[Kind::Amount, Kind::Number].into_iter().fold(definition.regex.to_string(), loosen),
    )
    .ok()?;
    let step = Step::builder().keyword(String::new()).ty(definition.ty).value(text.into()).build();
    let mut numbers =
        definition.arguments(&loose, text).into_iter().filter(|(kind, _)| !kind.is_data());
    numbers.find_map(|(kind, text)| kind.read(text, &step).err()).map(|bad| bad.message)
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
