//! The verdict on a check of each board, and the evidence that a scenario leaves.

use itertools::Itertools;

use super::answer::MOST_SPELLED_OUT;
use super::boards::{Boards, Group, Members, no_board};
use super::tally::{FirstFailure, Halt, Tally};
use super::walk::{Check, Walk};
use super::{Extent, GridWorld, MOST_VALUES, Puzzle, Resources, ledger};
use crate::grid::{Board, Size};
use crate::steps::{Checked, Fault, Figure};
use crate::words::{counted, grouped};

/// What a scenario's steps leave for the reports and the book.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Of the step that was false, and of all steps if drawing was asked for.
    pub figures: Vec<Figure>,
    /// The boards that were checked.
    pub extent: Extent,
    /// The sizes at which a step was false, up to [`MOST_VALUES`].
    pub failures: Vec<Failure>,
    /// How many more there were.
    pub failures_left_out: usize,
}

/// A size at which a check was false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The size.
    pub size: Size,
    /// How many of its boards fail.
    pub boards: u64,
    /// What was found on the first of them.
    pub found: String,
}

/// What the boards that are checked stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Just themselves.
    Finite,
    /// Sizes without end, of which none but these can fail.
    AllThatCanFail,
    /// More boards, of which others may fail too.
    Sample,
}

impl Evidence {
    /// Requires the check to hold on each board.
    pub(super) fn judge(
        &mut self,
        boards: &Boards,
        resources: &Resources,
        check: &Check<'_>,
    ) -> Checked {
        let walk = Walk::new(boards, resources, None);
        let mut tally = walk.tally(check)?;
        self.note(boards, &mut tally);
        let first_failure = tally.sizes.iter().find_map(|size| size.first_failure.as_ref());
        if let Some(&FirstFailure { number, .. }) = first_failure {
            // The memo makes it cheap to take the step again, this time drawing.
            self.show(walk.revisit(number, check).0);
            if boards.is_a_set() {
                self.show(pictures(&walk, "The first board that fails", &[number]));
            }
        }
        ledger::answer(tally.answers(boards.is_a_set()))?;
        self.verdict(&walk, tally, Reach::Finite)
    }

    /// Keeps what a walk drew, and which boards it reached.
    pub(super) fn note(&mut self, boards: &Boards, tally: &mut Tally) {
        self.show(std::mem::take(&mut tally.figures));
        self.show(tally.chart(boards.is_a_set()));
        for size in &tally.sizes {
            let walked = if boards.is_a_set() { size.holding + size.failed } else { 0 };
            self.extent.add_set(size.size, walked.max(size.went_through));
        }
        let reached = tally.halt.as_ref().map_or(u64::MAX, |halt| halt.number);
        for group in boards.groups.iter().take_while(|group| group.first_number < reached) {
            if let Members::Held(board) = &group.members {
                self.extent.add_board(&**board);
            }
        }
    }

    /// A figure that is shown again moves to the end, where a failure's report looks for it.
    pub(super) fn show(&mut self, figures: impl IntoIterator<Item = Figure>) {
        for figure in figures {
            self.figures.retain(|earlier| *earlier != figure);
            self.figures.push(figure);
        }
    }

    /// A false verdict says how many boards fail, and what was found on the first of each size.
    pub(super) fn verdict(&mut self, walk: &Walk<'_>, tally: Tally, mut reach: Reach) -> Checked {
        let (failed, checked) = (tally.failed, tally.failed + tally.holding());
        match tally.halt {
            // One false board settles the step, however many were left undecided.
            Some(Halt { fault: Fault::Undecided(_), .. }) if failed > 0 => reach = Reach::Sample,
            Some(Halt { fault, .. }) => return Err(fault),
            None if checked == 0 => return Err(no_board()),
            None if failed == 0 => return Ok(()),
            None => {}
        }
        let failing = tally.sizes.into_iter().filter_map(|size| {
            let FirstFailure { number, found } = size.first_failure?;
            Some((number, Failure { size: size.size, boards: size.failed, found }))
        });
        let failing = failing.collect_vec();
        let mut spelled =
            failing.iter().map(|(number, failure)| walk.about(*number, &failure.found));
        let spelled = spelled.by_ref().take(MOST_SPELLED_OUT).join("; ");
        let more = match failing.len().saturating_sub(MOST_SPELLED_OUT) {
            0 => String::new(),
            more => format!("; and {}", counted(more, "more size")),
        };
        self.failures_left_out = failing.len().saturating_sub(MOST_VALUES);
        self.failures = failing.into_iter().map(|failing| failing.1).take(MOST_VALUES).collect();
        let (count, verb) = (grouped(failed), if failed == 1 { "fails" } else { "fail" });
        let lead = match reach {
            Reach::Finite if walk.is_alone() => String::new(),
            Reach::Finite => format!("{count} of {} {verb}: ", grouped(checked)),
            Reach::AllThatCanFail => format!("just {} {verb}: ", counted(failed, "size")),
            Reach::Sample => format!("at least {count} {verb}: "),
        };
        Err(Fault::False(format!("{lead}{spelled}{more}")))
    }
}

/// The boards with these numbers side by side, as far as they are of one size that can be drawn.
pub(super) fn pictures(walk: &Walk<'_>, caption: &str, numbers: &[u64]) -> Option<Figure> {
    let picture = |&number: &u64| {
        walk.revisit(number, |it| {
            Ok((it.size().cells() <= Figure::MOST_CELLS).then(|| it.picture()))
        })
        .1?
    };
    let pictures = numbers.iter().map_while(picture).collect_vec();
    let is_of_one_size = pictures.iter().map(|picture| picture.size()).all_equal_value().is_ok();
    is_of_one_size.then(|| Figure::boards(caption, pictures))
}

/// Stands in for the boards of a size, where a check needs nothing else.
struct SizeAlone(Size);

impl Puzzle for SizeAlone {
    const NAME: &str = "a size";

    fn size(&self) -> Size {
        self.0
    }

    fn board(&self) -> Board {
        Board::empty(self.0)
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl GridWorld {
    /// Applies a check to each size that "it" has. No board is looked at.
    pub(in crate::steps) fn for_each_size(&mut self, check: &Check<'_>) -> Checked {
        let sizes = self.boards()?.sizes();
        self.check_sizes(&sizes, Reach::Finite, check)
    }

    pub(super) fn check_sizes(
        &mut self,
        sizes: &[Size],
        reach: Reach,
        check: &Check<'_>,
    ) -> Checked {
        let groups = sizes.iter().map(|&size| Group::holding(Box::new(SizeAlone(size))));
        let sizes = Boards::of::<SizeAlone>(groups.collect())?;
        let walk = Walk::new(&sizes, &self.resources, None);
        let tally = walk.tally(check)?;
        self.evidence.show(tally.chart(false).filter(|_| reach == Reach::Finite));
        ledger::answer(tally.answers(false))?;
        self.evidence.verdict(&walk, tally, reach)
    }
}
