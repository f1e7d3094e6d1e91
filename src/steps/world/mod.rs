//! The state of a scenario between its steps.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;

use cucumber::World;

use super::endless::Endless;
use super::judge::{Check, Range, check_each};
use super::parameters::Turn;
use super::scene::{Scene, Setting, Subject};
use super::{Checked, Fault, Figure, Finding, Grid, Round, Templates};
use crate::Budget;
use crate::grid::Size;
use crate::lattice::Position;

/// cucumber's `World`: what "it" stands for, and what the steps so far have found.
#[derive(Default, World)]
pub struct GridWorld {
    pub(super) puzzle: Puzzle,
    pub(crate) setting: Setting,
    /// Whether the runner is on tokio's blocking pool already, so that steps need not move there.
    pub(crate) is_on_blocking_pool: bool,
    pub(crate) figures: Vec<Figure>,
    pub(crate) extent: Extent,
    own_states: HashMap<TypeId, Box<dyn Any + Send>>,
}

/// What "it" stands for. After a `Given` that begins with "every", that is each of several boards.
#[derive(Default)]
pub enum Puzzle {
    #[default]
    None,
    Lights(Vec<Grid>),
    Lattice(Vec<Position>),
    Endless(Endless),
    Template(Vec<Round>),
    Census(Vec<Templates>),
}

/// How far a scenario's checks went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The largest board.
    pub largest: Option<Size>,
    /// The first and last of the widest finite range of sizes.
    pub range: Option<(Size, Size)>,
}

impl Extent {
    /// How far two scenarios went together.
    pub fn with(self, other: Self) -> Self {
        Self {
            largest: self.largest.into_iter().chain(other.largest).max_by_key(|size| size.cells()),
            range: self.range.into_iter().chain(other.range).max_by_key(|range| range.1.cells()),
        }
    }
}

/// A subject that has a place of its own in [`Puzzle`].
pub trait Given: Subject + Sized {
    const NAME: &'static str;
    const PUZZLE: fn(Vec<Self>) -> Puzzle;
    fn of(puzzle: &mut Puzzle) -> Option<&mut Vec<Self>>;
}

impl Puzzle {
    /// Refuses a step that is about something else.
    pub fn misfit(&self, wanted: &str) -> Fault {
        let given = match self {
            Self::None => {
                return Fault::Refused(format!(
                    "no `Given` step comes before this one, which is about {wanted}"
                ));
            }
            Self::Lights(_) => Grid::NAME,
            Self::Lattice(_) => Position::NAME,
            Self::Endless(_) => "lattices without end",
            Self::Template(_) => Round::NAME,
            Self::Census(_) => Templates::NAME,
        };
        Fault::Refused(format!("this step is about {wanted}, but the scenario is about {given}"))
    }
}

type Move<S> = dyn Fn(&Scene<'_, S>) -> Checked<S> + Send;

impl GridWorld {
    /// Applies a check to each Lights Out board that "it" stands for.
    pub async fn for_each_grid(
        &mut self,
        check: impl Fn(&Scene<'_, Grid>) -> Checked<Finding> + Send + 'static,
    ) -> Checked {
        self.for_each(Box::new(check)).await
    }

    /// Applies a check to each lattice that "it" stands for.
    pub async fn for_each_lattice(
        &mut self,
        check: impl Fn(&Scene<'_, Position>) -> Checked<Finding> + Send + 'static,
    ) -> Checked {
        self.for_each(Box::new(check)).await
    }

    /// Applies a check to each template that "it" stands for.
    pub async fn for_each_template(
        &mut self,
        check: impl Fn(&Scene<'_, Round>) -> Checked<Finding> + Send + 'static,
    ) -> Checked {
        self.for_each(Box::new(check)).await
    }

    /// Applies a check to all the templates of each size that was given.
    pub async fn for_each_census(
        &mut self,
        check: impl Fn(&Scene<'_, Templates>) -> Checked<Finding> + Send + 'static,
    ) -> Checked {
        self.for_each(Box::new(check)).await
    }

    /// What is left of the scenario's time and memory.
    pub fn budget(&self) -> &Budget {
        &self.setting.budget
    }

    /// State for steps of one's own: a `T` that lasts as long as the scenario.
    pub fn state<T: Any + Default + Send>(&mut self) -> &mut T {
        let state =
            self.own_states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a state is filed under its own type")
    }

    /// Makes "it" stand for these boards.
    pub(super) fn start<S: Given>(&mut self, subjects: impl IntoIterator<Item = S>) -> Checked {
        self.puzzle = Puzzle::None;
        let (mut held, mut bytes) = (Vec::new(), 0);
        for subject in subjects {
            bytes += subject.bytes();
            self.budget().hold(bytes, 1)?;
            held.push(subject);
        }
        if held.is_empty() {
            return Err(Fault::refused("this describes no board, so nothing would be checked"));
        }
        self.puzzle = S::PUZZLE(held);
        Ok(())
    }

    /// Replaces each board by what a move makes of it.
    pub(super) async fn play<S: Given>(
        &mut self,
        play: impl Fn(&Scene<'_, S>) -> Checked<S> + Send + 'static,
    ) -> Checked {
        self.play_boxed(Box::new(play)).await
    }

    async fn play_boxed<S: Given>(&mut self, play: Box<Move<S>>) -> Checked {
        self.solve(move |world| {
            let mut subjects = world.take::<S>()?;
            let (mut bytes, of) = (subjects.iter().map(S::bytes).sum::<usize>(), subjects.len());
            for (index, subject) in subjects.iter_mut().enumerate() {
                let (turn, setting) =
                    (Turn { size: subject.size(), index, of }, &world.setting_beside(bytes));
                let about = |text: &str| {
                    if of == 1 { text.into() } else { format!("{}, {text}", subject.which()) }
                };
                let played = play(&Scene { subject: &*subject, turn, setting, figures: None });
                let played = played.map_err(|fault| fault.reworded(about))?;
                bytes = bytes + played.bytes() - subject.bytes();
                world.budget().hold(bytes, 1)?;
                *subject = played;
            }
            world.puzzle = S::PUZZLE(subjects);
            Ok(())
        })
        .await
    }

    pub(super) async fn for_each<S: Given>(&mut self, check: Box<Check<S>>) -> Checked {
        self.solve(move |world| {
            let subjects = world.take::<S>()?;
            let (first, last) = (subjects[0].size(), subjects[subjects.len() - 1].size());
            world.extent = world.extent.with(Extent {
                largest: Some(last),
                range: (first != last).then_some((first, last)),
            });
            let checked = world.judge(&subjects, Range::Finite, &check);
            world.puzzle = S::PUZZLE(subjects);
            checked
        })
        .await
    }

    pub(super) fn judge<S: Subject>(
        &mut self,
        subjects: &[S],
        range: Range,
        check: &Check<S>,
    ) -> Checked {
        let setting = self.setting_beside(subjects.iter().map(S::bytes).sum());
        let figures = RefCell::new(std::mem::take(&mut self.figures));
        let checked = check_each(subjects, range, check, &setting, &figures);
        self.figures = figures.into_inner();
        checked
    }

    /// Does the work on tokio's blocking pool, so that other scenarios go on meanwhile.
    pub(super) async fn solve(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked + Send + 'static,
    ) -> Checked {
        let runtime = tokio::runtime::Handle::try_current().ok();
        let Some(runtime) = runtime.filter(|_| !self.is_on_blocking_pool) else {
            return work(self);
        };
        let mut world = std::mem::take(self);
        let done = runtime.spawn_blocking(move || (work(&mut world), world)).await;
        let checked;
        (checked, *self) = done.map_err(|panic| Fault::Broken(panic.to_string()))?;
        checked
    }

    fn take<S: Given>(&mut self) -> Checked<Vec<S>> {
        S::of(&mut self.puzzle).map(std::mem::take).ok_or_else(|| self.puzzle.misfit(S::NAME))
    }

    fn setting_beside(&self, bytes: usize) -> Setting {
        Setting { budget: self.budget().beside(bytes), ..self.setting.clone() }
    }
}

impl fmt::Debug for GridWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridWorld").field("extent", &self.extent).finish_non_exhaustive()
    }
}
