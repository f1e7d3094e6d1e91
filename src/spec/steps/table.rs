//! Carries a case from step to step, and applies each step to all that "it" stands for.

use std::cell::RefCell;
use std::sync::Arc;

use super::definition::Action;
use super::scene::{Checked, Fault, Scene, Subject, inline};
use super::{Call, Figure, Memo, Puzzle};
use crate::Budget;

/// Boards with more cells than this are not drawn.
const LARGEST_FIGURE: usize = 40 * 40;

/// The state of one case between its steps.
pub struct Table {
    puzzle: Puzzle,
    subjects: Vec<Subject>,
    budget: Budget,
    memo: Arc<Memo>,
    draws: bool,
    figures: RefCell<Vec<Figure>>,
}

impl Table {
    pub fn new(budget: Budget, memo: Arc<Memo>, draws: bool) -> Self {
        Self {
            puzzle: Puzzle::Lights,
            subjects: Vec::new(),
            budget,
            memo,
            draws,
            figures: RefCell::default(),
        }
    }

    pub fn into_figures(self) -> Vec<Figure> {
        self.figures.into_inner()
    }

    /// Performs a step on each subject in turn.
    pub fn perform(&mut self, call: &Call) -> Checked {
        match call.definition.action {
            Action::Given(puzzle, subjects) => {
                self.puzzle = puzzle;
                self.subjects = self.gather(subjects(&call.arguments)?.map(Ok))?;
            }
            Action::When(play) => {
                self.subjects =
                    self.gather(self.subjects.iter().map(|subject| self.on(subject, call, play)))?;
            }
            Action::Then(check) => {
                self.subjects.iter().try_for_each(|subject| self.on(subject, call, check))?
            }
        }
        Ok(())
    }

    fn gather(&self, subjects: impl Iterator<Item = Checked<Subject>>) -> Checked<Vec<Subject>> {
        let mut bytes = 0;
        let admit = |subject: Checked<Subject>| {
            let subject = subject?;
            bytes += subject.bytes();
            self.budget.hold(bytes, 1)?;
            Ok(subject)
        };
        subjects.map(admit).collect()
    }

    fn on<T>(
        &self,
        subject: &Subject,
        call: &Call,
        step: fn(&Scene<'_>) -> Checked<T>,
    ) -> Checked<T> {
        let scene = |draws: bool| Scene {
            puzzle: self.puzzle,
            size: subject.size,
            subject,
            arguments: &call.arguments,
            budget: &self.budget,
            memo: &self.memo,
            figures: (draws && subject.size.cells() <= LARGEST_FIGURE).then_some(&self.figures),
        };
        let is_alone = self.subjects.len() == 1;
        let about = |finding: String| match &subject.cells {
            _ if is_alone => finding,
            Some(board) if subject.size.cells() <= 25 => {
                format!("for {}, {finding}", inline(board))
            }
            _ => format!("at {}, {finding}", subject.size),
        };
        self.budget.check()?;
        step(&scene(self.draws && is_alone)).map_err(|fault| match fault {
            Fault::Undecided(why) => Fault::Undecided(about(why)),
            Fault::False(finding) => {
                // The memo makes it cheap to take the step again, this time drawing.
                step(&scene(true)).ok();
                Fault::False(about(finding))
            }
        })
    }
}
