//! Each `?` of a run: where it stands in its file, and what it came to.

use super::load::{example_cell, pieces};
use super::{Case, CaseOutcome, Feature, Run, StepResult};
use crate::steps::vocabulary::IN_TURN;
use crate::steps::{Answer, Fault};

/// One `?` in one case. That of an outline's step or a background is a question of each of their cases.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The case that asks it.
    pub case: &'a Case,
    /// The line that has the `?`: the step's, or else the example row's.
    pub line: usize,
    /// Which `?` of that line it is, counted from 0.
    pub in_line: usize,
    /// The values that were found, if any were.
    pub answer: Option<&'a Answer>,
    /// Why the answer may not take the place of the `?`, whatever it is.
    obstacle: Option<&'static str>,
}

impl Question<'_> {
    /// What to write in its place, or why nothing may be.
    pub fn amount(&self) -> Result<String, &'static str> {
        match (self.obstacle, self.answer) {
            (Some(obstacle), _) => Err(obstacle),
            (None, Some(answer)) => answer.as_amount(),
            (None, None) => Err("its step never checks it"),
        }
    }
}

impl Run {
    /// In the order of the cases, and of their steps.
    pub fn questions(&self) -> Vec<Question<'_>> {
        let mut questions = Vec::new();
        for (case, outcome) in self.cases() {
            let feature = &self.features()[case.feature];
            for (index, call) in
                case.calls.iter().enumerate().filter(|(_, call)| call.questions > 0)
            {
                let answers = outcome.steps.get(index).map_or(&[][..], |step| &step.answers);
                for (number, (line, in_line)) in
                    places(feature, case, index).into_iter().enumerate()
                {
                    let mut own = answers.iter().filter(|answer| answer.question == number);
                    let answer = own.next();
                    let obstacle = match own.any(|other| {
                        other.as_amount().ok() != answer.and_then(|first| first.as_amount().ok())
                    }) {
                        true => Some("it has several values"),
                        false
                            if call.text().ends_with(IN_TURN)
                                && answer.is_some_and(|own| own.values.len() == 1) =>
                        {
                            Some("`in turn` takes a list, and it has one value")
                        }
                        false => self.obstacle(case, outcome, index, line),
                    };
                    questions.push(Question { case, line, in_line, answer, obstacle });
                }
            }
        }
        questions
    }

    fn obstacle(
        &self,
        case: &Case,
        outcome: &CaseOutcome,
        index: usize,
        line: usize,
    ) -> Option<&'static str> {
        let left_out = &self.suite.left_out;
        let is_shared_with_one_left_out = match index < case.background_steps {
            true => left_out.iter().any(|origin| origin.feature == case.feature),
            false => line != case.line && left_out.contains(&case.origin()),
        };
        match outcome.steps.get(index).map(|step| &step.result) {
            None => Some("an earlier step stopped its scenario"),
            Some(StepResult::Faulted(Fault::Undecided(_))) => Some("it is undecided"),
            Some(StepResult::Faulted(Fault::Asked(_)))
                if case.is_refuted() && index + 1 == case.calls.len() =>
            {
                Some("its step is tagged @refuted, and the answer would make it true")
            }
            Some(StepResult::Faulted(Fault::Asked(_))) => is_shared_with_one_left_out
                .then_some("rows or scenarios that did not run ask it too"),
            Some(_) => Some("its step failed"),
        }
    }
}

/// For each `?` in a case's step, its line and which `?` of that line it is.
fn places(feature: &Feature, case: &Case, index: usize) -> Vec<(usize, usize)> {
    let call = &case.calls[index];
    let written = match index.checked_sub(case.background_steps) {
        Some(own) => &feature.scenario(case).steps[own].value,
        None => call.text(),
    };
    let (mut places, mut in_step) = (Vec::new(), 0..);
    let marks = |text: &str| text.matches('?').count();
    for (text, placeholder) in pieces(written) {
        places.extend(in_step.by_ref().take(marks(text)).map(|in_line| (call.line(), in_line)));
        if let Some((before, cell)) = placeholder.and_then(|name| example_cell(feature, case, name))
        {
            let first: usize = before.iter().map(|cell| marks(cell)).sum();
            places.extend((first..first + marks(cell)).map(|in_line| (case.line, in_line)));
        }
        in_step.start += placeholder.map_or(0, marks);
    }
    places
}
