//! A step of a scenario, bound to its definition, with its arguments read.

use std::sync::Arc;

use cucumber::gherkin::{Step, StepType};
use cucumber::step::Context;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::spelling::{self, IN_TURN, Match};
use super::{Definition, Subject, bare_step};
use crate::steps::parameters::{BadArgument, Drawn, InnerStep, Kind, with_boards_read};
use crate::steps::world::{Findings, judge_step};
use crate::steps::{Checked, Fault, GridWorld};

/// A step bound to its definition.
#[derive(Debug)]
pub struct Call {
    /// What it does.
    pub definition: &'static Definition,
    /// As written, with an example's values put in.
    pub step: Step,
    /// The boards that it shows, if any.
    pub drawn: Option<Arc<Drawn>>,
    /// How many of its amounts are a `?`.
    pub questions: usize,
    /// What cucumber matched, for the step's function.
    matches: Vec<(Option<String>, String)>,
    /// The step that it takes as its test.
    inner: Option<Arc<Call>>,
}

/// Why a step could not be bound.
pub enum Unbound {
    Unknown(String, StepType),
    Ambiguous(&'static Definition, &'static Definition),
    Argument(BadArgument),
}

tokio::task_local! {
    static INNER: Option<Arc<Call>>;
}

impl Call {
    /// Its line.
    pub fn line(&self) -> usize {
        self.step.position.line
    }

    /// Its words, without the keyword.
    pub fn text(&self) -> &str {
        &self.step.value
    }

    /// Calls the step's function, and gathers all that it finds.
    pub(crate) fn run<'a>(&self, world: &'a mut GridWorld) -> LocalBoxFuture<'a, Findings> {
        let context = Context { step: self.step.clone(), matches: self.matches.clone() };
        let step = judge_step((self.definition.function)(world, context));
        INNER.scope(self.inner.clone(), with_boards_read(self.drawn.clone(), step)).boxed_local()
    }
}

impl InnerStep {
    /// The step that it names. That was bound with its file, unless stock cucumber loaded the file.
    pub(in crate::steps) fn call(&self, outer: &Step) -> Checked<Arc<Call>> {
        let bind_now =
            || bind_inner(&self.0, outer).map_err(|unbound| Fault::Refused(unbound.to_string()));
        INNER.try_with(Clone::clone).ok().flatten().map_or_else(bind_now, Ok)
    }
}

impl std::fmt::Display for Unbound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unknown(text, _) => write!(f, "no step reads `{text:.100}`"),
            Self::Ambiguous(one, other) => {
                write!(f, "two steps read this, at {} and at {}", one.location, other.location)
            }
            Self::Argument(bad) => f.write_str(&bad.message),
        }
    }
}

/// Binds a step and reads its arguments. As in other Cucumbers, the keyword is for the reader.
pub fn bind(step: Step) -> Result<Call, Unbound> {
    let mut found = spelling::matches(&step.value, has_data_below(&step));
    if found.iter().any(|found| found.0.ty == step.ty) {
        found.retain(|found| found.0.ty == step.ty);
    }
    bind_to(found, step)
}

/// Whether the text would bind, were a keyword put before it and any data that it lacks beneath.
pub fn reads_as_a_step(text: &str) -> bool {
    let is_sound = |(kind, text): (Kind, &str)| match kind {
        Kind::Check => spelling::of_one_board(text).iter().any(|inner| reads_as_a_step(inner)),
        _ => {
            !kind.is_data()
                || text.is_empty()
                || kind.read(text, &bare_step(StepType::Then, "")).is_ok()
        }
    };
    let found = spelling::matches(text, false);
    found.iter().any(|(definition, context)| {
        arguments(definition, context).all(|(_, kind, text)| is_sound((kind, text)))
    })
}

/// Whether the text is a step that reads a board, or something like one.
pub fn takes_data(text: &str) -> bool {
    spelling::matches(text, true).iter().any(|found| found.0.kinds().any(Kind::is_data))
}

/// The puzzle that "it" stands for after these steps.
pub fn subject_after<'a>(calls: impl DoubleEndedIterator<Item = &'a Call>) -> Option<Subject> {
    calls.rev().find_map(|call| call.definition.starts())
}

fn bind_inner(predicate: &str, outer: &Step) -> Result<Arc<Call>, Unbound> {
    let sentences = spelling::of_one_board(predicate);
    let checks = |sentence: &String| {
        let mut found = spelling::matches(sentence, has_data_below(outer));
        found.retain(|found| found.0.ty == StepType::Then);
        (!found.is_empty()).then(|| (found, sentence.clone()))
    };
    let (found, value) =
        sentences.iter().find_map(checks).unwrap_or_else(|| (Vec::new(), sentences[0].clone()));
    bind_to(found, Step { value, ty: StepType::Then, ..outer.clone() }).map(Arc::new)
}

fn bind_to(mut found: Vec<Match>, step: Step) -> Result<Call, Unbound> {
    let (definition, mut context) = match (found.pop(), found.pop()) {
        (None, _) => return Err(Unbound::Unknown(step.value, step.ty)),
        (Some(one), Some(other)) => return Err(Unbound::Ambiguous(other.0, one.0)),
        (Some(only), None) => only,
    };
    let refuse = |message: &str| Err(Unbound::Argument(BadArgument::new(message)));
    let takes_data = definition.pattern.ends_with(':')
        || definition.kinds().any(|kind| kind.is_data() || kind == Kind::Check);
    if has_data_below(&step) && !takes_data {
        return refuse(
            "this step reads no docstring or table, so the one below it would not be checked",
        );
    }
    let (mut drawn, mut inner, mut questions, mut has_list) = (None, None, Vec::new(), false);
    for (index, kind, text) in arguments(definition, &context) {
        drawn = kind.read(text, &step).map_err(Unbound::Argument)?.map(Arc::new).or(drawn);
        match kind {
            Kind::Check => inner = Some(bind_inner(text, &step)?),
            Kind::Amount if text == "?" => questions.push(index),
            _ => {}
        }
        has_list |=
            kind == Kind::Check || kind == Kind::Amount && (text.contains(", ") || text == "?");
    }
    if step.value.ends_with(IN_TURN) && !has_list && definition.kinds().next().is_some() {
        return refuse("`in turn` takes a list with a value for each size, such as 1, 2, 3");
    }
    // Each `?` learns which of the step's it is, so that its answer can be written in the right place.
    for &index in &questions {
        let before: usize =
            context.matches[1..index].iter().map(|found| found.1.matches('?').count()).sum();
        context.matches[index].1 = format!("?{before}");
    }
    let questions = questions.len() + inner.as_ref().map_or(0, |inner| inner.questions);
    let drawn = drawn.or_else(|| inner.as_ref()?.drawn.clone());
    Ok(Call { definition, step, drawn, questions, matches: context.matches, inner })
}

/// Each argument of one of gridproof's kinds: its index among the matches, its kind and its text.
fn arguments<'a>(
    definition: &'a Definition,
    context: &'a Context,
) -> impl Iterator<Item = (usize, Kind, &'a str)> {
    // A parameter with several groups, such as `{string}`, names them `__0_0`, `__0_1` and so on.
    let opens_a_parameter = |name: &Option<String>| {
        name.as_ref().is_none_or(|name| !name.starts_with("__") || name.ends_with("_0"))
    };
    let matches = context
        .matches
        .iter()
        .enumerate()
        .skip(1)
        .filter(move |(_, found)| opens_a_parameter(&found.0));
    matches
        .zip(&definition.kinds)
        .filter_map(|((index, found), kind)| Some((index, (*kind)?, found.1.as_str())))
}

fn has_data_below(step: &Step) -> bool {
    step.docstring.is_some() || step.table.is_some()
}
