//! The boards that "it" stands for. A few are held. Those of a set are made one at a time, by number.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::it::Visit;
use super::{AnyPuzzle, It, Puzzle};
use crate::Budget;
use crate::grid::Size;
use crate::steps::{Checked, Fault};
use crate::words::grouped;

/// A walk tries at most two to this power boards, which takes minutes even for the quickest check.
const MOST_CHOICES: u32 = 32;

/// Boards of one size that are too many to hold.
pub struct Set<P> {
    pub(super) group: Group,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Set<P> {
    /// The boards that `member` makes of the numbers below `candidates`. It may pass over some.
    pub fn new(
        size: Size,
        candidates: u64,
        member: impl Fn(u64) -> Option<P> + Send + Sync + 'static,
    ) -> Self {
        let member = Box::new(move |number| Some(Box::new(member(number)?) as Box<dyn AnyPuzzle>));
        let members = Members::Numbered { candidates, member, bytes: 256 };
        Self { group: Group { size, first_number: 0, members }, puzzle: PhantomData }
    }

    /// Counts what `member` holds against the memory budget.
    pub fn holding(mut self, more: usize) -> Self {
        if let Members::Numbered { bytes, .. } = &mut self.group.members {
            *bytes += more;
        }
        self
    }
}

/// How many ways there are to choose some of so many things, if a [`Set`] can have that many.
pub fn choices(things: usize) -> Checked<u64> {
    let ways = u32::try_from(things).ok().and_then(|things| 1u64.checked_shl(things));
    ways.ok_or_else(|| too_many(&format!("2^{things}")))
}

fn too_many(boards: &str) -> Fault {
    Fault::Refused(format!(
        "this set has {boards} boards to try, and no budget walks more than 2^{MOST_CHOICES}"
    ))
}

pub(super) type Move = dyn Fn(&It<'_>) -> Checked<Box<dyn AnyPuzzle>> + Send + Sync;

/// One held board, or one set.
pub(super) struct Group {
    pub size: Size,
    /// Numbers run on from one group to the next.
    pub first_number: u64,
    pub members: Members,
}

pub(super) enum Members {
    Held(Box<dyn AnyPuzzle>),
    Numbered {
        candidates: u64,
        bytes: usize,
        member: Box<dyn Fn(u64) -> Option<Box<dyn AnyPuzzle>> + Send + Sync>,
    },
}

impl Group {
    pub fn holding(board: Box<dyn AnyPuzzle>) -> Self {
        Self { size: board.size(), first_number: 0, members: Members::Held(board) }
    }

    pub fn numbers(&self) -> std::ops::Range<u64> {
        let candidates = match self.members {
            Members::Held(_) => 1,
            Members::Numbered { candidates, .. } => candidates,
        };
        self.first_number..self.first_number.saturating_add(candidates)
    }

    /// What it counts for against the budget.
    pub fn bytes(&self) -> usize {
        match &self.members {
            Members::Held(board) => board.bytes(),
            Members::Numbered { bytes, .. } => *bytes,
        }
    }
}

pub(super) struct Boards {
    pub puzzle: TypeId,
    pub name: &'static str,
    /// There is at least one, and either all are held or none is.
    pub groups: Vec<Group>,
    /// What is played on each board of a set when it is made.
    pub moves: Vec<Box<Move>>,
    /// The boards that a filter has taken out.
    pub dropped: Marks,
    /// Whether that left some size with no board.
    pub has_an_empty_size: bool,
    /// Whether they were taken from boards of the same puzzle, as by `I take each board`.
    pub were_taken: bool,
}

impl Boards {
    pub fn of<P: Puzzle>(groups: Vec<Group>) -> Checked<Self> {
        Self::new(TypeId::of::<P>(), P::NAME, groups)
    }

    pub fn new(puzzle: TypeId, name: &'static str, mut groups: Vec<Group>) -> Checked<Self> {
        let mut next = 0;
        for group in &mut groups {
            group.first_number = next;
            next = group.numbers().end;
        }
        let boards = Self {
            puzzle,
            name,
            groups,
            moves: Vec::new(),
            dropped: Marks::default(),
            has_an_empty_size: false,
            were_taken: false,
        };
        boards.require_some().map(|()| boards)
    }

    pub fn require_some(&self) -> Checked {
        if self.groups.is_empty() { Err(no_board()) } else { Ok(()) }
    }

    pub fn is_a_set(&self) -> bool {
        matches!(self.groups.first(), Some(Group { members: Members::Numbered { .. }, .. }))
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(Group::bytes).sum::<usize>() + size_of_val(&self.dropped.0[..])
    }

    /// The sizes that a list has a value for, in order.
    pub fn sizes(&self) -> Vec<Size> {
        self.groups.iter().map(|group| group.size).dedup().collect()
    }

    /// How many boards a walk would try, if that is within any budget.
    pub fn candidates(&self) -> Checked<u64> {
        let counts = self.groups.iter().map(|group| group.numbers().end - group.first_number);
        let candidates = counts.fold(0, u64::saturating_add);
        match candidates {
            u64::MAX => Err(too_many("2^64 or more")),
            _ if candidates > 1 << MOST_CHOICES => Err(too_many(&grouped(candidates))),
            _ => Ok(candidates),
        }
    }

    /// The boards that are dropped so far, with room to mark any of the others.
    pub fn marks(&self, budget: &Budget) -> Checked<Marks> {
        self.candidates()?;
        let words = self.groups.last().map_or(0, |last| last.numbers().end).div_ceil(64) as usize;
        budget.hold(words, 8)?;
        let word =
            |at: usize| self.dropped.0.get(at).map_or(0, |word| word.load(Ordering::Relaxed));
        Ok(Marks((0..words).map(word).map(AtomicU64::new).collect()))
    }

    /// Shows `look` the board that a visit is to, unless its set passes over that number.
    pub fn look_at<T>(
        &self,
        group: &Group,
        visit: &Visit<'_>,
        look: impl FnOnce(&It<'_>) -> Checked<T>,
    ) -> Checked<Option<T>> {
        let member = match &group.members {
            Members::Held(board) => return look(&It { board: &**board, visit }).map(Some),
            Members::Numbered { member, .. } => member,
        };
        let Some(mut board) = member(visit.number - group.first_number) else { return Ok(None) };
        for play in &self.moves {
            board = play(&It { board: &*board, visit })?;
        }
        look(&It { board: &*board, visit }).map(Some)
    }
}

pub(super) fn no_board() -> Fault {
    Fault::refused("this describes no board, so nothing would be checked")
}

/// A bit for each board, which any thread may set.
#[derive(Default)]
pub(super) struct Marks(Vec<AtomicU64>);

impl Marks {
    pub fn has(&self, number: u64) -> bool {
        let word = self.0.get((number / 64) as usize);
        word.is_some_and(|word| word.load(Ordering::Relaxed) >> (number % 64) & 1 == 1)
    }

    pub fn set(&self, number: u64) {
        self.0[(number / 64) as usize].fetch_or(1 << (number % 64), Ordering::Relaxed);
    }
}
