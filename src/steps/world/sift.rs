//! Filters and counts, whose test is another step.
//!
//! That step runs once, as it always does. While it does, `for_each` marks the boards on which its
//! check is false, instead of failing. Any other fault still ends it, and so is never counted.

use std::future::{Ready, ready};
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures::future::LocalBoxFuture;
use hashbrown::hash_map::Entry;
use hashbrown::{DefaultHashBuilder, HashMap};
use itertools::Itertools;

use super::boards::{Boards, Marks, no_board};
use super::judge::{Reach, pictures};
use super::memo::lock;
use super::tally::Tally;
use super::walk::{Check, Walk};
use super::{Evidence, Extent, Findings, GridWorld, It, Puzzle, Resources, Shape, ledger};
use crate::grid::Size;
use crate::steps::{Amount, Checked, Fault, Figure};
use crate::words::{counted, grouped};

/// How many of the boards a step should hold for.
pub enum Quantity {
    /// Not one.
    None,
    /// At least one.
    Some,
    /// Every one.
    All,
    /// So many.
    Amount(Amount),
}

pub trait Test: FnOnce(&mut GridWorld) -> LocalBoxFuture<'_, Findings> {}
impl<F: FnOnce(&mut GridWorld) -> LocalBoxFuture<'_, Findings>> Test for F {}

pub struct Sieve {
    /// The boards that were dropped before, and those that have failed since.
    marks: Marks,
    /// Of the latest walk. A step that checks the boards twice sees only those that held the first time.
    tally: Option<Tally>,
    /// How many boards the first walk saw.
    boards: u64,
}

impl Sieve {
    pub(super) fn sift(
        &mut self,
        boards: &Boards,
        resources: &Resources,
        check: &Check<'_>,
        evidence: &mut Evidence,
    ) -> Checked {
        let mut tally = Walk::new(boards, resources, Some(&self.marks)).tally(check)?;
        evidence.note(boards, &mut tally);
        if let Some(halt) = tally.halt {
            return Err(halt.fault);
        }
        if !tally.answers(true).is_empty() {
            return Err(Fault::refused(UNANSWERABLE));
        }
        self.boards = self.boards.max(tally.failed + tally.holding());
        self.tally = Some(tally);
        if self.boards == 0 { Err(no_board()) } else { Ok(()) }
    }

    fn finish(self) -> Checked<Sifted> {
        let tally = self.tally.ok_or_else(|| Fault::refused(NO_BOARD_CHECKED))?;
        Ok(Sifted { marks: self.marks, tally, boards: self.boards })
    }
}

const UNANSWERABLE: &str = "a `?` cannot pick out boards: ask it in a step of its own, which tells how many boards have each value";
const NONE_IS_LEFT: &str =
    "this describes no board, so nothing would be checked; to claim that, write `none of them …`";
const AFTER_A_MOVE: &str =
    "after a move, this could mean the boards as they were or as they are: count them before it";
const NO_BOARD_CHECKED: &str =
    "this step did not judge the boards one by one, so it cannot be their test";

/// What a test made of the boards.
struct Sifted {
    marks: Marks,
    tally: Tally,
    boards: u64,
}

impl GridWorld {
    /// Keeps the boards for which a check holds.
    pub fn keep<P: Puzzle>(
        &mut self,
        check: impl Fn(&It<'_, P>) -> Checked + Sync,
    ) -> Ready<Checked> {
        let extent = self.evidence.extent.clone();
        let sifted = self.require::<P>().and_then(|()| self.sift_by(&|it| check(&it.typed())));
        ready(ledger::record(sifted.and_then(|sifted| self.keep_sifted(sifted, extent))))
    }

    /// The same, where the check is a step.
    pub(in crate::steps) async fn keep_those(&mut self, test: impl Test) -> Checked {
        let extent = self.evidence.extent.clone();
        let sifted = self.sift(test).await?;
        self.keep_sifted(sifted, extent)
    }

    /// A filter claims nothing, so what has been checked stays as it was before.
    fn keep_sifted(&mut self, Sifted { marks, tally, .. }: Sifted, before: Extent) -> Checked {
        self.evidence.extent = before;
        let boards = self.boards.as_mut().filter(|_| tally.holding() > 0);
        let boards = boards.ok_or_else(|| Fault::refused(NONE_IS_LEFT))?;
        // A size of a set keeps its place in a list, even with no board left.
        if boards.is_a_set() {
            boards.dropped = marks;
            boards.has_an_empty_size = tally.sizes.iter().any(|size| size.holding == 0);
        } else {
            boards.groups.retain(|group| !marks.has(group.first_number));
        }
        self.origin = None;
        Ok(())
    }

    /// Requires a step to hold for so many of the boards.
    pub(in crate::steps) async fn count_those(
        &mut self,
        claimed: Quantity,
        test: impl Test,
    ) -> Checked {
        if let Quantity::All = claimed {
            return self.require_of_all(test).await;
        }
        let Sifted { tally, boards, .. } = self.sift(test).await?;
        let (holding, first) = (tally.holding(), &tally.first_holding);
        let witness = &first[..first.len().min(1)];
        let (verdict, caption, shown) = match claimed {
            Quantity::Amount(amount) => {
                let counts = tally.sizes.iter().map(|size| (size.size, size.holding)).collect();
                (self.check_counts(&amount, counts), "Those that do", &first[..])
            }
            Quantity::None if holding > 0 => {
                let verb = if holding == 1 { "does" } else { "do" };
                let found = format!("{} of {} {verb}", grouped(holding), grouped(boards));
                (Err(Fault::False(found)), "The first that does", witness)
            }
            Quantity::Some if holding == 0 => (
                Err(Fault::False(format!("none does, of {}", counted(boards, "board")))),
                "",
                witness,
            ),
            _ => (Ok(()), "One that does", witness),
        };
        self.show_boards(verdict, caption, shown)
    }

    /// Requires there to be so many boards.
    pub(in crate::steps) fn count_all(&mut self, claimed: &Amount) -> Checked {
        let Sifted { tally, .. } = self.sift_by(&|_| Ok(()))?;
        let counts = tally.sizes.iter().map(|size| (size.size, size.holding)).collect();
        let verdict = self.check_counts(claimed, counts);
        self.show_boards(verdict, "All of them", &tally.first_holding)
    }

    /// The same, where boards that a rotation or reflection makes alike count as one.
    pub(in crate::steps) fn count_up_to_symmetry(&mut self, claimed: &Amount) -> Checked {
        /// A small bare board is kept as its number, so that millions fit.
        #[derive(PartialEq, Eq, Hash)]
        enum Kind {
            Small(u64),
            Any(Box<Shape>),
        }
        /// The kinds are spread over so many tables that the cores seldom wait for each other.
        const TABLES: usize = 256;
        let first_of_each_kind = [(); TABLES].map(|()| Mutex::new(HashMap::<_, u64>::new()));
        let (hasher, kinds) = (DefaultHashBuilder::default(), AtomicUsize::new(0));
        if !self.boards()?.moves.is_empty() {
            return Err(Fault::refused(AFTER_A_MOVE));
        }
        let sizes = self.boards()?.sizes();
        self.sift_by(&|it| {
            let shape = Shape::of(&**it);
            let (kind, bytes) = match shape.canonical_number() {
                Some(number) => (Kind::Small(number), 96),
                None => (Kind::Any(Box::new(shape.canonical())), 256 + it.bytes()),
            };
            let kind = (it.visit.place.index as u32, kind);
            let mut known = lock(&first_of_each_kind[hasher.hash_one(&kind) as usize % TABLES]);
            match known.entry(kind) {
                Entry::Occupied(mut first) => *first.get_mut() = it.visit.number.min(*first.get()),
                Entry::Vacant(first) => {
                    first.insert(it.visit.number);
                    it.budget().hold(kinds.fetch_add(1, Ordering::Relaxed), bytes)?;
                }
            }
            Ok(())
        })?;
        let tables = first_of_each_kind.each_ref().map(lock);
        let known = || tables.iter().flat_map(|table| table.iter());
        let mut counts = sizes.into_iter().map(|size| (size, 0)).collect_vec();
        known().for_each(|(&(index, _), _)| counts[index as usize].1 += 1);
        let first =
            known().map(|(_, &first)| first).k_smallest(Figure::MOST_BOARDS + 1).collect_vec();
        let verdict = self.check_counts(claimed, counts);
        self.show_boards(verdict, "One of each kind", &first)
    }

    fn sift_by(&mut self, check: &Check<'_>) -> Checked<Sifted> {
        self.require_no_sieve()?;
        let mut sieve = self.new_sieve()?;
        let boards = self.boards.as_ref().ok_or_else(no_board)?;
        sieve.sift(boards, &self.resources, check, &mut self.evidence)?;
        sieve.finish()
    }

    fn new_sieve(&self) -> Checked<Sieve> {
        Ok(Sieve { marks: self.boards()?.marks(self.budget())?, tally: None, boards: 0 })
    }

    async fn sift(&mut self, test: impl Test) -> Checked<Sifted> {
        self.sieve = Some(self.new_sieve()?);
        let findings = test(self).await;
        match (findings.fault, self.sieve.take()) {
            _ if !findings.answers.is_empty() => Err(Fault::refused(UNANSWERABLE)),
            (None, Some(sieve)) => sieve.finish(),
            (None | Some(Fault::False(_)), _) => Err(Fault::refused(NO_BOARD_CHECKED)),
            (Some(fault), _) => Err(fault),
        }
    }

    async fn require_of_all(&mut self, test: impl Test) -> Checked {
        let walks_before = self.boards().map(|_| self.walks)?;
        let findings = test(self).await;
        ledger::answer(findings.answers)?;
        match findings.fault {
            None | Some(Fault::False(_)) if self.walks == walks_before => {
                Err(Fault::refused(NO_BOARD_CHECKED))
            }
            fault => fault.map_or(Ok(()), Err),
        }
    }

    /// A plain number counts over all the sizes together. Any other amount counts size by size.
    fn check_counts(&mut self, claimed: &Amount, mut counts: Vec<(Size, u64)>) -> Checked {
        if claimed.is_constant() {
            counts = vec![(counts[0].0, counts.iter().map(|count| count.1).sum())];
        }
        let sizes = counts.iter().map(|count| count.0).collect_vec();
        self.check_sizes(&sizes, Reach::Finite, &|it| {
            claimed.count(counts[it.visit.place.index].1, "board")
        })
    }

    /// Draws boards for the book, or to explain a false verdict, and passes that verdict on.
    fn show_boards(&mut self, verdict: Checked, caption: &str, numbers: &[u64]) -> Checked {
        if self.resources.draws || matches!(verdict, Err(Fault::False(_))) {
            let figure =
                pictures(&Walk::new(self.boards()?, &self.resources, None), caption, numbers);
            self.evidence.show(figure);
        }
        verdict
    }
}
