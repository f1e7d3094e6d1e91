//! The steps that cucumber has collected, built in or a user's own: what each means, and binding.

mod call;
mod expression;
mod hints;
mod spelling;
mod topic;

use std::sync::{LazyLock, OnceLock};

use cucumber::codegen::{StepConstructor, WorldInventory, inventory};
use cucumber::gherkin::{Step, StepType};
use cucumber::step::{Collection, Context, Location};
use itertools::Itertools;
use regex::Regex;

pub use call::Call;
pub(crate) use call::{Unbound, bind, reads_as_a_step, subject_after, takes_data};
pub(crate) use hints::hint;
pub use hints::{Example, example};
pub(crate) use spelling::IN_TURN;
pub use topic::{Subject, Topic};

use super::GridWorld;
use super::parameters::Kind;
use topic::About;

/// One step function.
#[derive(Debug)]
pub struct Definition {
    /// Given, when or then.
    pub ty: StepType,
    /// Such as `it needs {amount} stone(s)`.
    pub pattern: String,
    /// One line, from its doc comment, if its file declares a [`Topic`].
    pub meaning: Option<String>,
    /// Where it is defined.
    pub location: Location,
    topic: Option<&'static Topic>,
    /// What each parameter is, as far as that is known.
    kinds: Vec<Option<Kind>>,
    /// A text that lacks one of these, in lower case, cannot match, so the regex need not be compiled.
    key_words: Vec<String>,
    regex: fn() -> Regex,
    function: cucumber::Step<GridWorld>,
    /// cucumber's matcher, with just this step in it.
    matcher: OnceLock<Collection<GridWorld>>,
}

/// Every step: by heading, with those that suit several puzzles after the puzzles' own.
pub fn definitions() -> &'static [Definition] {
    fn collected<T: inventory::Collect + StepConstructor<GridWorld>>(
        ty: StepType,
    ) -> impl Iterator<Item = Definition> {
        inventory::iter::<T>.into_iter().map(move |step| {
            let (location, regex, function) = step.inner();
            Definition::new(ty, location, regex, function)
        })
    }
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        // Stock cucumber matches by keyword, so a filter is both a `Given` and a `When`. Here once will do.
        collected::<<GridWorld as WorldInventory>::Given>(StepType::Given)
            .chain(collected::<<GridWorld as WorldInventory>::When>(StepType::When))
            .unique_by(|own| {
                (
                    own.pattern.clone(),
                    own.location.path,
                    own.topic.is_none().then_some(own.location),
                )
            })
            .chain(collected::<<GridWorld as WorldInventory>::Then>(StepType::Then))
            .sorted_by_cached_key(|own| {
                let group =
                    (own.topic.is_none(), own.subject().is_none(), own.heading().to_lowercase());
                (group, own.ty as u8, own.location)
            })
            .collect()
    });
    &DEFINITIONS
}

impl Definition {
    fn new(
        ty: StepType,
        location: Location,
        regex: fn() -> Regex,
        function: cucumber::Step<GridWorld>,
    ) -> Self {
        let topic = Topic::of_file(location.path);
        let (meaning, written) =
            topic.map(|topic| topic.step_at(location.line as usize)).unwrap_or_default();
        let expression =
            written.map_or_else(|| expression::recover(regex().as_str()), String::from);
        let names = expression.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        let kinds =
            names.map(|name| Kind::ALL.into_iter().find(|kind| kind.name() == name)).collect();
        Self {
            ty,
            pattern: for_reading(&expression),
            meaning,
            location,
            topic,
            kinds,
            key_words: written.map(spelling::key_words).unwrap_or_default(),
            regex,
            function,
            matcher: OnceLock::new(),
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
        self.topic.map_or("Your own steps", |topic| topic.heading)
    }

    /// The puzzle that it makes "it" stand for, if it does that.
    pub fn starts(&self) -> Option<Subject> {
        self.subject().filter(|_| self.ty == StepType::Given)
    }

    /// The kinds of its arguments, as far as they are gridproof's.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.kinds.iter().flatten().copied()
    }

    /// The one puzzle that it is about, if its topic names one.
    pub fn subject(&self) -> Option<Subject> {
        if let About::One(subject) = self.topic?.about { Some(subject) } else { None }
    }

    fn regex(&self) -> Regex {
        (self.regex)()
    }

    /// What cucumber makes of a text, if this step reads it.
    fn read(&self, text: &str) -> Option<Context> {
        let matcher = || Collection::new().then(Some(self.location), self.regex(), self.function);
        let found = self.matcher.get_or_init(matcher).find(&bare_step(StepType::Then, text));
        found.ok()?.map(|(.., context)| context)
    }
}

/// A step that stands in no file.
fn bare_step(ty: StepType, text: &str) -> Step {
    Step::builder().keyword(String::new()).ty(ty).value(text.into()).build()
}

fn for_reading(expression: &str) -> String {
    expression.replace(":{", ": {").replace("( in turn)", "")
}
