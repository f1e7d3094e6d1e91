//! Applies a check to each board, and tallies what it finds. A set is shared out among the cores.

use std::cell::{Cell, RefCell};
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::boards::{Boards, Group, Marks};
use super::it::Visit;
use super::ledger::{self, Wants};
use super::memo::lock;
use super::tally::{Halt, Tally};
use super::{It, Memo, Resources, inline};
use crate::grid::Size;
use crate::steps::parameters::Place;
use crate::steps::{Checked, Fault, Figure};

/// Once a claim about a range is known to be false, finding its other failures is worth only so long.
const PATIENCE: Duration = Duration::from_secs(5);
/// A thread takes no more boards than this at a time.
const LONGEST_STRETCH: u64 = 4096;

pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

pub type Check<'a> = dyn Fn(&It<'_>) -> Checked + Sync + 'a;

pub struct Walk<'a> {
    boards: &'a Boards,
    sizes: Vec<Size>,
    resources: Resources,
    /// Where to mark the boards that fail, if that is no fault. Those marked already are passed over.
    sieve: Option<&'a Marks>,
}

/// Some boards of one group.
struct Stretch<'a> {
    group: &'a Group,
    place: Place,
    numbers: Range<u64>,
}

impl<'a> Walk<'a> {
    pub fn new(boards: &'a Boards, resources: &Resources, sieve: Option<&'a Marks>) -> Self {
        let budget = resources.budget.beside(boards.bytes());
        let resources = Resources { budget, ..resources.clone() };
        Self { boards, sizes: boards.sizes(), resources, sieve }
    }

    /// Whether there is one board, which a message need not name.
    pub fn is_alone(&self) -> bool {
        !self.boards.is_a_set() && self.boards.groups.len() == 1
    }

    pub fn tally(&self, check: &Check<'_>) -> Checked<Tally> {
        let candidates = self.boards.candidates()?;
        let longest = (candidates / (16 * *CORES as u64)).clamp(1, LONGEST_STRETCH);
        let (stretches, has_halted) = (Mutex::new(self.stretches(longest)), AtomicBool::new(false));
        let next = || lock(&stretches).next().filter(|_| !has_halted.load(Ordering::Relaxed));
        let work = |resources: Resources| {
            let tally = ledger::for_boards(|| self.work(&next, candidates, &resources, check));
            has_halted.fetch_or(tally.halt.is_some(), Ordering::Relaxed);
            tally
        };
        if !self.boards.is_a_set() {
            return Ok(work(self.resources.clone()));
        }
        // These are not rayon's threads: the solvers need those, and a check may never return.
        let own = || Resources { memo: Arc::new(Memo::of_the_latest()), ..self.resources.clone() };
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..*CORES).map(|_| scope.spawn(|| work(own()))).collect();
            helpers.into_iter().try_fold(work(own()), |tally, helper| {
                Ok(tally.with(helper.join().map_err(|panic| Fault::of_panic(&*panic))?))
            })
        })
    }

    /// Looks at one board again, this time to draw: what `check` shows, and what it returns.
    pub fn revisit<T>(
        &self,
        number: u64,
        check: impl FnOnce(&It<'_>) -> Checked<T>,
    ) -> (Vec<Figure>, Option<T>) {
        let figures = RefCell::default();
        let stretch = self.stretches(u64::MAX).find(|stretch| stretch.numbers.contains(&number));
        let found = stretch.and_then(|Stretch { group, place, .. }| {
            let visit = Visit {
                place,
                number,
                resources: &self.resources,
                figures: Some(&figures),
                went_through: Cell::new(0),
            };
            let look = || self.boards.look_at(group, &visit, check);
            let wants = Wants { place, words: false, values: false };
            ledger::for_boards(|| ledger::judge_board(wants, look, drop)).ok()?
        });
        (figures.into_inner(), found)
    }

    fn stretches(&self, longest: u64) -> impl Iterator<Item = Stretch<'a>> + Send + use<'a> {
        let (by_size, of) =
            (self.boards.groups.chunk_by(|a, b| a.size == b.size), self.sizes.len());
        let has_gaps = self.boards.has_an_empty_size;
        by_size.enumerate().flat_map(move |(index, groups)| {
            groups.iter().flat_map(move |group| {
                let (place, all) =
                    (Place { size: group.size, index, of, has_gaps }, group.numbers());
                let stretch = move |start: u64| Stretch {
                    group,
                    place,
                    numbers: start..start.saturating_add(longest).min(all.end),
                };
                group.numbers().step_by(longest as usize).map(stretch)
            })
        })
    }

    /// One thread's share.
    fn work(
        &self,
        next: &(dyn Fn() -> Option<Stretch<'a>> + Sync),
        candidates: u64,
        resources: &Resources,
        check: &Check<'_>,
    ) -> Tally {
        let (mut tally, mut false_since) = (Tally::new(&self.sizes), None);
        let is_a_set = self.boards.is_a_set();
        while let Some(stretch) = next() {
            // A set may pass over many numbers in a row, so the clock is read here too.
            let done = stretch.numbers.start.min(candidates) as usize;
            if is_a_set
                && let Err(late) =
                    resources.budget.report("Checking each board", done, candidates as usize)
            {
                tally.halt = Some(Halt { number: stretch.numbers.start, fault: late.into() });
                break;
            }
            let passed_over = self.sieve.unwrap_or(&self.boards.dropped);
            for number in stretch.numbers.clone().filter(|&number| !passed_over.has(number)) {
                if let Err(fault) = self.visit(&stretch, number, resources, check, &mut tally) {
                    tally.halt = Some(Halt { number, fault });
                    return tally;
                }
            }
            let is_false = !is_a_set && self.sieve.is_none() && tally.failed > 0;
            if is_false && false_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                let fault = Fault::Undecided("the claim is false already".into());
                tally.halt = Some(Halt { number: stretch.numbers.end, fault });
                break;
            }
        }
        tally
    }

    /// Counts the board as holding or as false. Any other fault ends the walk.
    fn visit(
        &self,
        &Stretch { group, place, .. }: &Stretch<'_>,
        number: u64,
        resources: &Resources,
        check: &Check<'_>,
        tally: &mut Tally,
    ) -> Checked {
        let figures = RefCell::default();
        let visit = Visit {
            place,
            number,
            resources,
            figures: (resources.draws && self.is_alone()).then_some(&figures),
            went_through: Cell::new(0),
        };
        let words = self.sieve.is_none() && tally.sizes[place.index].first_failure.is_none();
        let wants = Wants { place, words, values: resources.draws };
        let was_reached = Cell::new(false);
        let look = || {
            self.boards.look_at(group, &visit, |it| {
                was_reached.set(!ledger::has_fault());
                resources.budget.check()?;
                check(it)
            })
        };
        let judged = ledger::judge_board(wants, look, |observed| tally.observe(place, observed));
        tally.figures.append(&mut figures.borrow_mut());
        let about = |text: &str| self.about(number, text);
        match judged {
            Ok(None) => {}
            Ok(Some(())) => tally.hold(place, number, visit.went_through.get()),
            // A move that cannot be made says nothing about the check.
            Err(Fault::False(_)) if !was_reached.get() => {
                return Err(Fault::Refused(self.unplayable(group, &visit)));
            }
            Err(Fault::False(found)) => {
                self.sieve.inspect(|sieve| sieve.set(number));
                tally.fail(place, number, found, visit.went_through.get());
            }
            Err(fault) => return Err(fault.reworded(about)),
        }
        Ok(())
    }

    fn unplayable(&self, group: &Group, visit: &Visit<'_>) -> String {
        let wants = Wants { place: visit.place, words: true, values: false };
        let played =
            ledger::judge_board(wants, || self.boards.look_at(group, visit, |_| Ok(())), drop);
        let why = played.err().map(|fault| fault.text().to_owned()).unwrap_or_default();
        format!("an earlier step cannot be played on every board: at {}, {why}", group.size)
    }

    /// Says which board a text is about, as in "at 5×5, …" or "for 110/011, …".
    pub fn about(&self, number: u64, text: &str) -> String {
        let groups = &self.boards.groups;
        let group = &groups[groups.partition_point(|group| group.numbers().end <= number)];
        let named = |it: &It<'_>| {
            let layers = it.layers();
            let layers = layers.iter().map(|layer| format!(" and {}", inline(layer)));
            Ok(format!("for {}{}", inline(&it.board()), layers.collect::<String>()))
        };
        let which = self.boards.is_a_set().then(|| self.revisit(number, named).1).flatten();
        match self.is_alone() {
            true => text.into(),
            false => format!("{}, {text}", which.unwrap_or_else(|| format!("at {}", group.size))),
        }
    }
}
