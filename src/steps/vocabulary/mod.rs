//! The steps that cucumber has collected, built in or a user's own: their patterns, and binding.

mod hints;
mod kind;

use std::path::Path;
use std::sync::LazyLock;

use cucumber::codegen::{StepConstructor, WorldInventory, inventory};
use cucumber::gherkin::{Step, StepType};
use cucumber::step::Location;
use itertools::Itertools;
use regex::Regex;

pub(super) use hints::hint;
pub use hints::{Example, example};
pub use kind::{Drawn, Kind};

use super::Call;
use crate::steps::parameters::BadArgument;
use crate::steps::{self, GridWorld};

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

/// The files of built-in steps, in the order and under the headings that they are listed in.
const FILES: [(&str, &str, Option<Puzzle>); 11] = [
    ("lights", "Lights Out", Some(Puzzle::Lights)),
    ("self_solving", "Self-solving boards", None),
    ("lattice", "The lattice", Some(Puzzle::Lattice)),
    ("covers", "The lattice", None),
    ("arrangements", "The lattice", None),
    ("endless", "Lattices without end", Some(Puzzle::Endless)),
    ("template", "One template", Some(Puzzle::Template)),
    ("overlays", "One template", None),
    ("census", "All templates", Some(Puzzle::Census)),
    ("sizes", "More than one puzzle", None),
    ("shared", "More than one puzzle", None),
];

/// One step function.
#[derive(Debug)]
pub struct Definition {
    /// Given, when or then.
    pub ty: StepType,
    /// Such as `it needs {amount} stone(s)`.
    pub pattern: String,
    /// Where it is defined.
    pub location: Location,
    /// Its index in [`FILES`], or their number for a user's own.
    file: usize,
    pub(super) regex: Regex,
    pub(super) function: cucumber::Step<GridWorld>,
    /// What each capture is, as far as that is known.
    kinds: Vec<Option<Kind>>,
    /// A text without this word, in lower case, cannot match.
    key_word: String,
}

/// Every step, in the order of [`Definition::heading`].
pub fn definitions() -> &'static [Definition] {
    fn collected<T: inventory::Collect + StepConstructor<GridWorld>>(
        ty: StepType,
    ) -> impl Iterator<Item = (StepType, Collected)> {
        inventory::iter::<T>.into_iter().map(move |step| (ty, step.inner()))
    }
    type Collected = (Location, fn() -> Regex, cucumber::Step<GridWorld>);
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        collected::<<GridWorld as WorldInventory>::Given>(StepType::Given)
            .chain(collected::<<GridWorld as WorldInventory>::When>(StepType::When))
            .chain(collected::<<GridWorld as WorldInventory>::Then>(StepType::Then))
            .map(|(ty, (location, regex, function))| {
                Definition::new(ty, location, regex(), function)
            })
            .sorted_by_key(|definition| (definition.file, definition.location))
            .collect()
    });
    &DEFINITIONS
}

impl Definition {
    fn new(
        ty: StepType,
        location: Location,
        regex: Regex,
        function: cucumber::Step<GridWorld>,
    ) -> Self {
        let is_at = |stem: &str| {
            Path::new(location.path)
                == Path::new(steps::HOME).with_file_name(stem).with_extension("rs")
        };
        let file = FILES.iter().position(|file| is_at(file.0)).unwrap_or(FILES.len());
        let pattern = kind::expression(regex.as_str());
        let names = pattern.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        let kinds = Some(names.map(Kind::named).collect_vec())
            .filter(|kinds| kinds.len() + 1 == regex.captures_len());
        let is_expression = !pattern.contains(['\\', '|', '[', '?', '*', '+']);
        let words = pattern
            .split(' ')
            .filter(|word| is_expression && word.chars().all(char::is_alphabetic));
        let key_word = words
            .filter(|word| *word != "in")
            .max_by_key(|word| word.len())
            .unwrap_or_default()
            .to_lowercase();
        Self {
            ty,
            location,
            file,
            function,
            kinds: kinds.unwrap_or_default(),
            key_word,
            regex,
            pattern,
        }
    }

    /// `Given`, `When` or `Then`.
    pub fn keyword(&self) -> &'static str {
        match self.ty {
            StepType::Given => "Given",
            StepType::When => "When",
            StepType::Then => "Then",
        }
    }

    /// What it is listed under.
    pub fn heading(&self) -> &'static str {
        FILES.get(self.file).map_or("Your own steps", |file| file.1)
    }

    /// The puzzle that it makes "it" stand for, if it does that.
    pub fn starts(&self) -> Option<Puzzle> {
        FILES.get(self.file).filter(|_| self.ty == StepType::Given)?.2
    }

    /// The kind and text of each argument in a text that it matches.
    fn arguments<'a>(&self, regex: &Regex, text: &'a str) -> Vec<(Kind, &'a str)> {
        let captures = regex.captures(text).filter(|_| !self.kinds.is_empty());
        let texts = captures
            .iter()
            .flat_map(|captures| captures.iter().skip(1))
            .map(|capture| capture.map_or("", |capture| capture.as_str()));
        self.kinds.iter().zip(texts).filter_map(|(kind, text)| Some(((*kind)?, text))).collect()
    }

    /// The text with the capitals of this pattern. `sentence` is in lower case.
    fn respelled(&self, sentence: &str, data: &str) -> String {
        let capitals =
            self.pattern.split([' ', ':']).filter(|word| word.contains(char::is_uppercase));
        let spellings = capitals
            .flat_map(|word| {
                [word.replace(['(', ')'], ""), word.split('(').next().unwrap_or_default().into()]
            })
            .collect_vec();
        let respell = |word: &'_ str| {
            spellings.iter().find(|own| own.to_lowercase() == word).cloned().unwrap_or(word.into())
        };
        if spellings.is_empty() {
            format!("{sentence}{data}")
        } else {
            sentence.split(' ').map(respell).join(" ") + data
        }
    }

    fn check_arguments(&self, step: &Step) -> Result<(), BadArgument> {
        let arguments = self.arguments(&self.regex, &step.value);
        let is_built_in = self.file < FILES.len();
        if is_built_in
            && (step.docstring.is_some() || step.table.is_some())
            && !arguments.iter().any(|(kind, _)| kind.is_data())
        {
            return Err(BadArgument::new(
                "this step reads no docstring or table, so the one below it would not be checked",
            ));
        }
        arguments.into_iter().try_for_each(|(kind, text)| kind.read(text, step).map(drop))
    }
}

/// Why a step could not be bound.
pub(super) enum Unbound {
    Unknown(String, StepType),
    Ambiguous(&'static Definition, &'static Definition),
    Argument(BadArgument),
}

/// Binds a step and reads its arguments. As in other Cucumbers, the keyword is for the reader.
pub(super) fn bind(mut step: Step) -> Result<Call, Unbound> {
    let (text, written_as) = (std::mem::take(&mut step.value), step.ty);
    let mut found = matches(&text, step.docstring.is_some() || step.table.is_some());
    if found.iter().any(|found| found.0.ty == written_as) {
        found.retain(|found| found.0.ty == written_as);
    }
    let (definition, value) = match (found.pop(), found.pop()) {
        (None, _) => return Err(Unbound::Unknown(text, written_as)),
        (Some(one), Some(other)) => return Err(Unbound::Ambiguous(other.0, one.0)),
        (Some(only), None) => only,
    };
    (step.ty, step.value) = (definition.ty, value);
    definition.check_arguments(&step).map_err(Unbound::Argument)?;
    let is_list = |(kind, text): &(Kind, &str)| *kind == Kind::Amount && text.contains(", ");
    if text.ends_with(IN_TURN)
        && !definition.kinds.is_empty()
        && !definition.arguments(&definition.regex, &step.value).iter().any(is_list)
    {
        return Err(Unbound::Argument(BadArgument::new(
            "`in turn` takes a list with a value for each size, such as 1, 2, 3",
        )));
    }
    Ok(Call { definition, text, written_as, step })
}

/// Whether the text would bind, were a keyword put before it.
pub(super) fn reads_as_a_step(text: &str) -> bool {
    let step =
        || Step::builder().keyword(String::new()).ty(StepType::Then).value(String::new()).build();
    let has_sound_data = |(definition, value): (&Definition, String)| {
        let mut data = definition
            .arguments(&definition.regex, &value)
            .into_iter()
            .filter(|(kind, text)| kind.is_data() && !text.is_empty());
        data.all(|(kind, text)| kind.read(text, &step()).is_ok())
    };
    matches(text, false).into_iter().any(has_sound_data)
}

const IN_TURN: &str = " in turn";

/// The definitions that match, each with the text as it expects it. Capitals, runs of spaces and a
/// final full stop are forgiven. So is a missing colon before data, and `in turn` after any list.
fn matches(text: &str, has_data_below: bool) -> Vec<(&'static Definition, String)> {
    let lower = text.to_lowercase();
    let candidates =
        || definitions().iter().filter(|definition| lower.contains(&definition.key_word));
    let exact = candidates()
        .filter(|definition| definition.regex.is_match(text))
        .map(|definition| (definition, text.into()))
        .collect_vec();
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
    let spelled = |definition: &'static Definition| {
        let mut spellings = endings.iter().map(|ending| definition.respelled(sentence, ending));
        spellings.find(|text| definition.regex.is_match(text)).map(|text| (definition, text))
    };
    candidates().filter_map(spelled).collect()
}
