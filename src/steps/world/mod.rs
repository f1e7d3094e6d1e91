//! The state of a scenario between its steps. Nothing here names a puzzle.
//!
//! "It" stands for some boards of one [`Puzzle`]. A `Given` step starts them, a `When` step plays on
//! each or takes a [`Set`] of each, and a `Then` step checks each: `walk.rs` visits them, `tally.rs`
//! counts, and `judge.rs` gives the verdict.

mod answer;
mod boards;
mod check;
pub mod endless;
mod extent;
mod it;
mod judge;
mod ledger;
mod memo;
mod puzzle;
mod sift;
mod tally;
mod walk;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::future::{Ready, ready};
use std::sync::{Mutex, PoisonError};

use cucumber::World;

pub use answer::{Answer, MOST_VALUES, Value};
pub use boards::{Set, choices};
pub use check::{inline, require, require_same};
pub use extent::Extent;
pub use it::It;
pub use judge::{Evidence, Failure};
pub use ledger::{Findings, is_judging, judge_step};
pub use memo::{Memo, Resources};
pub use puzzle::{AnyPuzzle, Covering, Puzzle, Shape};
pub use sift::Quantity;
pub use walk::CORES;

use super::parameters::Condition;
use super::{Checked, Fault};
use crate::Budget;
use boards::{Boards, Group, Move};
use check::misfit;
use endless::Endless;
use memo::lock;
use sift::Sieve;
use walk::{Check, Walk};

/// cucumber's `World`: what "it" stands for, and what the steps so far have found.
///
/// The methods that return a future have done their work by then, so none is lost for want of `await`.
#[derive(Default, World)]
pub struct GridWorld {
    boards: Option<Boards>,
    /// What a set was taken from, if that is of another type. It goes once the set is changed.
    origin: Option<Boards>,
    endless: Option<Endless>,
    /// Set while a step is the test of a filter or a count.
    sieve: Option<Sieve>,
    /// How many times the boards have been checked.
    walks: usize,
    pub(crate) resources: Resources,
    pub(crate) evidence: Evidence,
    /// cucumber's events share the world, so it must be `Sync`, though a state need not be.
    own_states: Mutex<HashMap<TypeId, Box<dyn Any + Send>>>,
}

impl GridWorld {
    /// Makes "it" stand for each of these boards.
    pub fn start<P: Puzzle>(&mut self, boards: impl IntoIterator<Item = P>) -> Checked {
        let mut boards = boards.into_iter().map(|board| Group::holding(Box::new(board)));
        let groups = self.clear().and_then(|()| self.hold(&mut boards));
        self.boards = Some(ledger::record(groups.and_then(Boards::of::<P>))?);
        Ok(())
    }

    /// Replaces each board by what a move makes of it.
    pub fn play<P: Puzzle>(
        &mut self,
        play: impl Fn(&It<'_, P>) -> Checked<P> + Send + Sync + 'static,
    ) -> Ready<Checked> {
        let play: Box<Move> = Box::new(move |it| Ok(Box::new(play(&it.typed())?)));
        ready(ledger::record(self.require::<P>().and_then(|()| self.play_any(play))))
    }

    /// Makes "it" stand for each board of the set that `take` makes of each board.
    pub fn take_each<P: Puzzle, Q: Puzzle>(
        &mut self,
        take: impl Fn(&It<'_, P>) -> Checked<Set<Q>> + Sync,
    ) -> Ready<Checked> {
        let is_same_puzzle = TypeId::of::<P>() == TypeId::of::<Q>();
        let sets = self.require::<P>().and_then(|()| match self.boards()?.were_taken {
            true if is_same_puzzle => Err(Fault::refused(
                "these boards are taken already, and taking from each again would give some of them twice",
            )),
            _ => self.map(&|it| Ok(take(&it.typed())?.group)),
        });
        ready(ledger::record(sets.and_then(Boards::of::<Q>)).map(|sets| {
            let before = self.boards.replace(Boards { were_taken: is_same_puzzle, ..sets });
            self.origin = before.filter(|_| !is_same_puzzle);
        }))
    }

    /// Applies a check to each board. The step fails if the check is false on any.
    pub fn for_each<P: Puzzle>(
        &mut self,
        check: impl Fn(&It<'_, P>) -> Checked + Sync,
    ) -> Ready<Checked> {
        ready(ledger::record(self.check_each(TypeId::of::<P>(), P::NAME, &|it| check(&it.typed()))))
    }

    /// The same, whatever the puzzle.
    pub fn for_each_board(&mut self, check: impl Fn(&It<'_>) -> Checked + Sync) -> Ready<Checked> {
        let puzzle = self.boards().map(|boards| (boards.puzzle, boards.name));
        ready(ledger::record(
            puzzle.and_then(|(puzzle, name)| self.check_each(puzzle, name, &check)),
        ))
    }

    /// What is left of the scenario's time and memory.
    pub fn budget(&self) -> &Budget {
        &self.resources.budget
    }

    /// The budget together with the run's solver results.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// State for steps of one's own: a `T` that lasts as long as the scenario.
    pub fn state<T: Any + Default + Send>(&mut self) -> &mut T {
        let states = self.own_states.get_mut().unwrap_or_else(PoisonError::into_inner);
        let state = states.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a state is filed under its own type")
    }

    /// Held boards are played on at once. Those of a set are played on whenever they are made.
    pub(super) fn play_any(&mut self, play: Box<Move>) -> Checked {
        self.require_no_sieve()?;
        let &Boards { puzzle, name, .. } = self.boards()?;
        self.origin = None;
        if let Some(set) = self.boards.as_mut().filter(|boards| boards.is_a_set()) {
            set.moves.push(play);
        } else {
            let played = self.map(&|it| play(it).map(Group::holding))?;
            self.boards = Some(Boards::new(puzzle, name, played)?);
        }
        Ok(())
    }

    /// Keeps the boards whose size meets a condition.
    pub(super) fn keep_sizes(&mut self, condition: Condition) -> Checked {
        if let Some(endless) = &mut self.endless {
            endless.conditions.push(condition);
            return Ok(());
        }
        self.boards.as_ref().ok_or_else(|| misfit("a range of sizes", None))?;
        for boards in self.boards.iter_mut().chain(&mut self.origin) {
            for group in std::mem::take(&mut boards.groups) {
                self.resources.budget.check()?;
                boards.groups.extend(condition.holds(group.size)?.then_some(group));
            }
            boards.require_some()?;
        }
        Ok(())
    }

    fn check_each(&mut self, puzzle: TypeId, name: &str, check: &Check<'_>) -> Checked {
        let origin = self.origin.as_ref().filter(|_| self.sieve.is_none());
        let mut candidates = self.boards.iter().chain(origin);
        let Some(boards) = candidates.find(|boards| boards.puzzle == puzzle) else {
            return Err(misfit(name, self.name()));
        };
        self.walks += 1;
        match &mut self.sieve {
            Some(sieve) => sieve.sift(boards, &self.resources, check, &mut self.evidence),
            None => self.evidence.judge(boards, &self.resources, check),
        }
    }

    /// What `make` makes of each board, in order.
    fn map(&mut self, make: &(dyn Fn(&It<'_>) -> Checked<Group> + Sync)) -> Checked<Vec<Group>> {
        self.require_no_sieve()?;
        let (made, bytes) = (Mutex::new(Vec::new()), Mutex::new(0));
        let resources = Resources { draws: false, ..self.resources.clone() };
        let (boards, mut evidence) = (self.boards()?, Evidence::default());
        let walk = Walk::new(boards, &resources, None);
        let tally = walk.tally(&|it| {
            let (group, mut bytes) = (make(it)?, lock(&bytes));
            *bytes += group.bytes();
            lock(&made).push((it.visit.number, group));
            Ok(it.budget().hold(*bytes, 1)?)
        })?;
        evidence.verdict(&walk, tally, judge::Reach::Finite)?;
        let mut made = std::mem::take(&mut *lock(&made));
        made.sort_by_key(|made| made.0);
        Ok(made.into_iter().map(|made| made.1).collect())
    }

    fn hold(&self, groups: &mut dyn Iterator<Item = Group>) -> Checked<Vec<Group>> {
        let (mut held, mut bytes) = (Vec::new(), 0);
        for group in groups {
            bytes += group.bytes();
            self.budget().hold(bytes, 1)?;
            held.push(group);
        }
        Ok(held)
    }

    fn clear(&mut self) -> Checked {
        self.require_no_sieve()?;
        (self.boards, self.origin, self.endless) = (None, None, None);
        Ok(())
    }

    fn name(&self) -> Option<&'static str> {
        let endless = self.endless.as_ref().map(|endless| endless.name);
        self.boards.as_ref().map(|boards| boards.name).or(endless)
    }

    fn boards(&self) -> Checked<&Boards> {
        self.boards.as_ref().ok_or_else(|| misfit("boards of known sizes", self.name()))
    }

    fn require<P: Puzzle>(&self) -> Checked {
        let is_given =
            self.boards.as_ref().is_some_and(|boards| boards.puzzle == TypeId::of::<P>());
        if is_given { Ok(()) } else { Err(misfit(P::NAME, self.name())) }
    }

    fn require_no_sieve(&self) -> Checked {
        match self.sieve {
            Some(_) => Err(Fault::refused("a step that changes the boards cannot be their test")),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for GridWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridWorld").field("it", &self.name()).finish_non_exhaustive()
    }
}
