//! Steps about the lattice puzzle.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use super::arguments::Arguments;
use super::definition::{Definition, Puzzle, given, then, when};
use super::scene::{Checked, Fault, Scene, Subject, Subjects, inline, require, same};
use super::{Figure, given as subjects};
use crate::grid::{Board, MAX_SIDE, Size};
use crate::lattice::{self, Count, FROM_SIDE, Minimum, Proof};
use crate::plain;
use crate::spec::formula::MOST_BITS;
use crate::words::counted;

const LATTICE: &[Puzzle] = &[Puzzle::Lattice];
/// 365¼ days.
const SECONDS_IN_A_YEAR: u32 = 31_557_600;

pub(super) fn steps() -> Vec<Definition> {
    vec![
        given(
            Puzzle::Lattice,
            "a/an {size} lattice",
            "Given a 19×19 lattice\nThen it needs 84 stones",
            subjects::one_size,
        ),
        given(
            Puzzle::Lattice,
            "a square lattice of side {number}",
            "Given a square lattice of side 7 − 2\nThen it needs 7 stones",
            square_of_side,
        ),
        given(
            Puzzle::Lattice,
            "the lattice: {board}",
            "Given the lattice: 010/000/010\nThen it has 2 uncovered points",
            subjects::one_board,
        ),
        given(
            Puzzle::Lattice,
            "every square lattice from {size} to {size}",
            "Given every square lattice from 1×1 to 4×4\nThen it needs n stones",
            subjects::squares,
        ),
        given(
            Puzzle::Lattice,
            "every lattice from {size} to {size}",
            "Given every lattice from 1×1 to 1×50\nThen it needs ceil(n/3) stones",
            subjects::rectangles,
        ),
        given(
            Puzzle::Endless,
            "every square lattice from {size} up",
            "Given every square lattice from 23×23 up\nThen it needs floor((n+2)^2/5) - 4 stones",
            |arguments| {
                subjects::blanks(subjects::square_sizes(deciding_sides(
                    *subjects::sides(arguments)?.start(),
                )?))
            },
        ),
        given(
            Puzzle::Endless,
            "every lattice from {size} up",
            "Given every lattice from 23×23 up\nThen it needs ⌊(m+2)(n+2)/5⌋ − 4 stones",
            |arguments| {
                let first = arguments.sizes[0];
                if first.upright().columns() < FROM_SIDE {
                    return Err(format!(
                        "rectangles without end are proved from {FROM_SIDE} a side"
                    ));
                }
                subjects::rectangles_within(
                    deciding_sides(first.rows())?,
                    deciding_sides(first.columns())?,
                )
            },
        ),
        when(
            LATTICE,
            "I swap the stone at row {number}, column {number}",
            "Given a 5×5 lattice\nWhen I swap the stone at row 3, column 3\nThen it has 20 uncovered points",
            |scene| Ok(Subject::new(scene.named_cell()? ^ &scene.board())),
        ),
        when(
            LATTICE,
            "I place the stones: {board}",
            "Given a 2×3 lattice\nWhen I place the stones: 100/001\nThen it is covered",
            |scene| Ok(Subject::new(scene.board().into_owned() | scene.shown()?[0])),
        ),
        when(
            LATTICE,
            "I place stones by the direct construction",
            "Given a 100×100 lattice\nWhen I place stones by the direct construction\nThen it is optimal",
            |scene| {
                let stones = lattice::construct(scene.size)
                    .ok_or("the construction needs both sides to be at least 10".to_owned())?;
                Ok(Subject::new(stones | &scene.board()))
            },
        ),
        then(
            &[Puzzle::Lattice, Puzzle::Endless],
            "it needs {amount} stone(s)",
            "Given a 7×7 lattice\nThen it needs 12 stones",
            needs,
        ),
        then(
            LATTICE,
            "it has {amount} white stone(s)",
            "Given the lattice: 100/001\nThen it has 2 white stones",
            |scene| scene.expect(scene.board().count(), "white stone"),
        ),
        then(
            LATTICE,
            "it has {amount} uncovered point(s)",
            "Given a 5×5 lattice\nThen it has 25 uncovered points",
            |scene| scene.expect(uncovered(scene), "uncovered point"),
        ),
        then(
            LATTICE,
            "the covered points are: {cells}",
            "Given the lattice: 100/000\nThen the covered points are: 110/100",
            |scene| {
                let covered = lattice::coverage(&scene.board());
                require(covered == *scene.shown()?[0], || format!("they are {}", inline(&covered)))
            },
        ),
        then(
            LATTICE,
            "a sweep finds no cover with {number} stone(s)",
            "Given a 5×5 lattice\nThen a sweep finds no cover with 6 stones",
            |scene| {
                let found = lattice::count_within(scene.size, scene.number(0)?, scene.budget)?;
                found.map_or(Ok(()), |found| {
                    Err(Fault::False(format!(
                        "it finds a cover with {}",
                        counted(found.stones, "stone")
                    )))
                })
            },
        ),
        then(
            LATTICE,
            "a sweep with another cut counts {amount} minimum cover(s)",
            "Given a 5×5 lattice\nThen a sweep with another cut counts 22 minimum covers",
            |scene| {
                let width = scene.size.upright().columns();
                let cut = lattice::usual_cut(scene.size).checked_sub(1).unwrap_or(width / 2);
                let count = scene.memo.recall("count, cut elsewhere", scene.size, None, || {
                    lattice::count_with_cut(scene.size, cut, scene.budget)
                })?;
                scene.expect(count.covers.clone(), "minimum cover")
            },
        ),
        then(
            LATTICE,
            "its covers are the {amount} dominating set(s) of the grid graph",
            "Given a 2×2 lattice\nThen its covers are the 11 dominating sets of the grid graph",
            |scene| {
                let sets = plain::dominating_sets(scene.size, scene.budget)?;
                let count = sets.len();
                same(
                    plain::boards_where(scene.size, scene.budget, lattice::is_covered)?,
                    sets,
                    inline,
                )?;
                scene.expect(count, "dominating set")
            },
        ),
        then(
            LATTICE,
            "the smallest dominating set has {amount} vertex/vertices",
            "Given a 3×3 lattice\nThen the smallest dominating set has 3 vertices",
            |scene| {
                let sets = plain::dominating_sets(scene.size, scene.budget)?;
                scene.expect(sets.iter().map(Board::count).fold(usize::MAX, usize::min), "member")
            },
        ),
        then(
            LATTICE,
            "it has {amount} arrangement(s)",
            "Given a 5×5 lattice\nThen it has about 3.4 × 10^7 arrangements",
            |scene| scene.expect(arrangements(scene)?, "arrangement"),
        ),
        then(
            LATTICE,
            "its number of arrangements has {amount} digit(s)",
            "Given a 5×5 lattice\nThen its number of arrangements has 8 digits",
            |scene| scene.expect(arrangements(scene)?.to_string().len(), "digit"),
        ),
        then(
            LATTICE,
            "trying {number} arrangement(s) a second takes {amount} whole year(s)",
            "Given a 7×7 lattice\nThen trying 1,000,000 arrangements a second takes 17 whole years",
            |scene| {
                let rate = scene.arguments.amounts[0].formula.value(scene.size)?;
                require(rate.is_positive(), || "at that rate it never ends".into())?;
                let seconds = arrangements(scene)? * rate.denom() / rate.numer();
                scene.expect(seconds / SECONDS_IN_A_YEAR, "whole year")
            },
        ),
    ]
}

fn square_of_side(arguments: &Arguments) -> Subjects {
    let side = arguments.whole_number(0, Size::known(1, 1))?;
    let has_no_letter = arguments.amounts[0].formula.is_constant();
    let size = Size::new(side, side).map_err(|error| error.to_string())?;
    if has_no_letter {
        subjects::blanks(std::iter::once(size))
    } else {
        Err("a side cannot depend on m, n or k".into())
    }
}

/// The sides that decide a claim about all sides from `first` up: those below the theorem's reach,
/// then three of each remainder modulo 5. On a remainder, the theorem's minimum and the claim are
/// both polynomials of degree at most 2, so agreeing three times is agreeing always.
fn deciding_sides(first: usize) -> Result<std::ops::RangeInclusive<usize>, String> {
    let last = first.max(FROM_SIDE) + 3 * lattice::PERIOD - 1;
    if last <= MAX_SIDE {
        Ok(first..=last)
    } else {
        Err("start a range without end at a smaller size".into())
    }
}

fn quick_minimum(scene: &Scene<'_>) -> Checked<Arc<Minimum>> {
    Ok(scene
        .memo
        .recall("minimum", scene.size, None, || lattice::solve(scene.size, scene.budget))?)
}

/// A minimum cover, with a proof that was computed and not cited.
pub(super) fn minimum(scene: &Scene<'_>) -> Checked<Arc<Minimum>> {
    let quick = quick_minimum(scene)?;
    if quick.proof != Proof::Cited {
        return Ok(quick);
    }
    Ok(scene
        .memo
        .recall("proved minimum", scene.size, None, || lattice::prove(scene.size, scene.budget))?)
}

pub(super) fn count(scene: &Scene<'_>) -> Checked<Arc<Count>> {
    Ok(scene.memo.recall("count", scene.size, None, || lattice::count(scene.size, scene.budget))?)
}

fn needs(scene: &Scene<'_>) -> Checked {
    let cover = &quick_minimum(scene)?.stones;
    scene.show(|| draw(cover));
    // The cover alone settles "at most", with no need of a lower bound.
    if scene.judge(0, cover.count())? == Some(true) {
        return Ok(());
    }
    scene.expect(minimum(scene)?.stones.count(), "stone")
}

pub(super) fn uncovered(scene: &Scene<'_>) -> usize {
    let stones = scene.board();
    scene.show(|| draw(&stones));
    (!lattice::coverage(&stones)).count()
}

fn draw(stones: &Board) -> Figure {
    let marks = if lattice::is_covered(stones) {
        "diamonds mark waste"
    } else {
        "crosses mark uncovered points"
    };
    Figure::board(
        format!("{}; {marks}", counted(stones.count(), "stone")),
        lattice::picture(stones),
    )
}

/// Small boards are listed and counted. On the others, each point doubles the number.
fn arrangements(scene: &Scene<'_>) -> Checked<BigInt> {
    match Board::every(scene.size).filter(|_| scene.size.cells() <= 16) {
        Some(boards) => Ok(boards.collect::<std::collections::HashSet<Board>>().len().into()),
        None if scene.size.cells() as u64 <= MOST_BITS => Ok(BigInt::from(1) << scene.size.cells()),
        None => Err(Fault::Undecided(format!("arrangements are counted up to {MOST_BITS} points"))),
    }
}
