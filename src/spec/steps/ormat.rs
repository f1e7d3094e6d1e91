//! Steps about one template at a time.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;

use super::arguments::Arguments;
use super::definition::{Definition, Puzzle, given, then, when};
use super::scene::{Checked, Fault, Scene, Subject, Subjects, inline, overlay_bytes, require};
use super::{Figure, given as subjects};
use crate::grid::{Board, Picture, Size, Theme};
use crate::ormat::{
    self, Addmat, Count, Minimum, Outcome, Overlay, Template, TemplateError, check,
};
use crate::plain;
use crate::words::counted;

const TEMPLATE: &[Puzzle] = &[Puzzle::Template];

pub(super) fn steps() -> Vec<Definition> {
    vec![
        given(
            Puzzle::Template,
            "the template: {board}",
            "Given the template: 111/111/110\nThen it needs 4 overlays",
            |arguments| {
                Template::admit(arguments.board().size()).map_err(|error| error.to_string())?;
                subjects::one_board(arguments)
            },
        ),
        given(
            Puzzle::Template,
            "the full {size} template",
            "Given the full 4×4 template\nThen it has 24 minimum covers",
            |arguments| shaped(arguments, |size| Template::new(Board::full(size))),
        ),
        given(
            Puzzle::Template,
            "the {size} uppity triangle",
            "Given the 5×5 uppity triangle\nThen it needs 9 overlays",
            |arguments| shaped(arguments, Template::uppity_triangle),
        ),
        given(
            Puzzle::Template,
            "every uppity triangle from {size} to {size}",
            "Given every uppity triangle from 1×1 to 9×9\nThen it needs ⌊(k+1)²/4⌋ overlays",
            |arguments| shaped(arguments, Template::uppity_triangle),
        ),
        given(
            Puzzle::Template,
            "every {size} template with {amount} coloured square(s)",
            "Given every 3×3 template with fewer than 3 coloured squares\nThen it cannot be covered",
            with_squares,
        ),
        when(
            TEMPLATE,
            "I lay the overlay(s): {boards}",
            "Given the template: 11/11\nWhen I lay the overlays: 10/01 01/10\nThen it is covered",
            |scene| lay(scene, overlays(scene.shown()?)?),
        ),
        when(
            TEMPLATE,
            "I am offered ${number} for a cover and charged ${number} an overlay",
            "Given the template: 10/01\nWhen I am offered $3 for a cover and charged $1 an overlay\nAnd I play a best answer\nThen I win $2",
            |scene| {
                Ok(Subject {
                    wager: Some((scene.number(0)?, scene.number(1)?)),
                    ..scene.subject.clone()
                })
            },
        ),
        then(
            TEMPLATE,
            "it needs {amount} overlay(s)",
            "Given the template: 1111/1111/1111/1100\nThen it needs 6 overlays",
            |scene| scene.expect(minimum(scene)?.overlays, "overlay"),
        ),
        then(
            TEMPLATE,
            "it has {amount} coloured square(s)",
            "Given the 3×3 uppity triangle\nThen it has 8 coloured squares",
            |scene| scene.expect(scene.board().count(), "coloured square"),
        ),
        then(
            TEMPLATE,
            "it can be covered",
            "Given the template: 11/11\nThen it can be covered",
            |scene| minimum(scene).map(drop),
        ),
        then(
            TEMPLATE,
            "it cannot be covered",
            "Given the template: 11/01\nThen it cannot be covered",
            |scene| match minimum(scene) {
                Ok(minimum) => Err(Fault::False(format!(
                    "it is covered by {}",
                    counted(minimum.overlays, "overlay")
                ))),
                Err(Fault::False(_)) => Ok(()),
                Err(undecided) => Err(undecided),
            },
        ),
        then(
            TEMPLATE,
            "its minimum covers are exactly: {covers}",
            "Given the template: 11/11\nThen its minimum covers are exactly: 10/01 01/10",
            covers_are,
        ),
        then(
            TEMPLATE,
            "its minimum covers use {amount} different overlay(s)",
            "Given the full 3×3 template\nThen its minimum covers use 6 different overlays",
            |scene| {
                let covers = plain::minimum_covers(&template(scene), scene.budget)?;
                scene.expect(covers.iter().flatten().unique().count(), "different overlay")
            },
        ),
        then(
            TEMPLATE,
            "it has {amount} undotted square(s)",
            "Given the template: 11/11\nWhen I lay the overlay: 10/01\nThen it has 2 undotted squares",
            |scene| {
                scene.expect((!addmat(scene).shadow() & &scene.board()).count(), "undotted square")
            },
        ),
        then(
            TEMPLATE,
            "it has {amount} dotted blank(s)",
            "Given the template: 11/10\nWhen I lay the overlay: 10/01\nThen it has 1 dotted blank",
            |scene| {
                scene.expect(
                    (!scene.board().into_owned() & &addmat(scene).shadow()).count(),
                    "dotted blank",
                )
            },
        ),
        then(
            TEMPLATE,
            "it has {amount} square(s) with piled dots",
            "Given the full 3×3 template\nWhen I play a best answer\nThen it has no squares with piled dots",
            |scene| {
                scene.expect(
                    addmat(scene).rows().flatten().filter(|&&dots| dots > 1).count(),
                    "square",
                )
            },
        ),
        then(
            TEMPLATE,
            "the addmat is: {numbers}",
            "Given the template: 10/01\nWhen I lay the overlays: 10/01 10/01\nThen the addmat is: 2 0 / 0 2",
            |scene| {
                let addmat = addmat(scene);
                require(addmat.rows().eq(&scene.arguments.matrix), || {
                    format!(
                        "it is {}",
                        addmat.rows().take(10).map(|row| row.iter().take(10).join(" ")).join(" / ")
                    )
                })
            },
        ),
        then(
            TEMPLATE,
            "every line of the addmat adds up to {amount}",
            "Given the 4×4 uppity triangle\nWhen I play a best answer\nThen every line of the addmat adds up to 6",
            |scene| {
                addmat(scene).line_sums().into_iter().try_for_each(|sum| scene.expect(sum, "dot"))
            },
        ),
        then(
            TEMPLATE,
            "the addmat's shadow is: {board}",
            "Given the template: 11/11\nWhen I lay the overlay: 10/01\nThen the addmat's shadow is: 10/01",
            |scene| {
                let shadow = addmat(scene).shadow();
                require(shadow == *scene.shown()?[0], || format!("it is {}", inline(&shadow)))
            },
        ),
        then(
            TEMPLATE,
            "I win ${amount}",
            "Given the template: 11/11\nWhen I am offered $3 for a cover and charged $1 an overlay\nAnd I play a best answer\nThen I win $1",
            |scene| scene.expect(settle(scene, Ordering::Greater)?, "dollar"),
        ),
        then(
            TEMPLATE,
            "I lose ${amount}",
            "Given the template: 11/11\nWhen I am offered $3 for a cover and charged $1 an overlay\nAnd I lay the overlay: 10/01\nThen I lose $1",
            |scene| scene.expect(settle(scene, Ordering::Less)?, "dollar"),
        ),
        then(
            TEMPLATE,
            "I break even",
            "Given the full 3×3 template\nWhen I am offered $3 for a cover and charged $1 an overlay\nAnd I play a best answer\nThen I break even",
            |scene| settle(scene, Ordering::Equal).map(drop),
        ),
    ]
}

fn shaped(arguments: &Arguments, shape: fn(Size) -> Result<Template, TemplateError>) -> Subjects {
    arguments
        .sizes
        .iter()
        .try_for_each(|&size| Template::admit(size))
        .map_err(|error| error.to_string())?;
    let templates = subjects::square_sizes(subjects::sides(arguments)?).flat_map(shape);
    Ok(Box::new(templates.map(|template| Subject::new(template.board().clone()))))
}

fn with_squares(arguments: &Arguments) -> Subjects {
    let size = arguments.sizes[0];
    Template::admit(size).map_err(|error| error.to_string())?;
    let boards = one_by_one(size)?;
    let is_wanted = |squares: usize| arguments.amounts[0].holds(squares.into(), size);
    let wanted: Vec<bool> = (0..=size.cells()).map(is_wanted).try_collect()?;
    Ok(Box::new(boards.filter(move |board| wanted[board.count()]).map(Subject::new)))
}

/// Every board of a template's size.
pub(super) fn one_by_one(size: Size) -> Result<impl Iterator<Item = Board>, String> {
    Board::every(size)
        .filter(|_| size.rows() <= 4)
        .ok_or("templates are taken one by one up to 4×4".into())
}

fn template(scene: &Scene<'_>) -> Template {
    Template::new(scene.board().into_owned()).expect("the Given step admitted it")
}

fn overlays<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Checked<Vec<Overlay>> {
    let overlay = |dots: &Board| {
        let flaw =
            || format!("{} is no overlay: it needs one dot in each row and column", inline(dots));
        Overlay::from_dots(dots).ok_or_else(|| Fault::False(flaw()))
    };
    boards.into_iter().map(overlay).collect()
}

fn lay(scene: &Scene<'_>, overlays: Vec<Overlay>) -> Checked<Subject> {
    let mut subject = scene.subject.clone();
    subject.overlays.extend(overlays);
    Ok(subject)
}

pub(super) fn play_best(scene: &Scene<'_>) -> Checked<Subject> {
    let minimum = minimum(scene)?;
    scene.budget.hold(minimum.overlays, overlay_bytes(scene.size))?;
    lay(scene, minimum.split(scene.budget)?)
}

/// Draws the solver's answer, and is false if there is no cover.
pub(super) fn minimum(scene: &Scene<'_>) -> Checked<Minimum> {
    let template = template(scene);
    let outcome = scene.memo.recall("overlays", scene.size, Some(template.board()), || {
        ormat::solve(&template, scene.budget)
    })?;
    scene.show(|| Figure::board(outcome.reason(&template), outcome.picture(&template)));
    let Outcome::Coverable(minimum) = &*outcome else {
        return Err(Fault::False("it cannot be covered".into()));
    };
    scene.show(|| {
        let overlays = minimum.split(scene.budget).unwrap_or_default();
        Figure::boards("A minimum cover", overlays.iter().map(|overlay| overlay.picture(&template)))
    });
    Ok(minimum.clone())
}

pub(super) fn count(scene: &Scene<'_>) -> Checked<Arc<Count>> {
    let template = template(scene);
    Ok(scene.memo.recall("covers", scene.size, Some(template.board()), || {
        ormat::count(&template, scene.budget)
    })?)
}

/// The sum of the overlays laid so far.
fn addmat(scene: &Scene<'_>) -> Addmat {
    let (template, laid) = (template(scene), &scene.subject.overlays);
    scene.show(|| {
        let stacks =
            (1..=laid.len()).map(|len| Addmat::of(&template, &laid[..len]).picture(&template));
        Figure::boards("The dots on each square as the overlays stack up", stacks)
    });
    let addmat = Addmat::of(&template, laid);
    if !scene.arguments.groups.is_empty() {
        scene.show(|| {
            Figure::Boards(
                "The addmat and its shadow".into(),
                vec![addmat.picture(&template), Picture::new(Theme::Squares, addmat.shadow())],
            )
        });
    }
    addmat
}

pub(super) fn is_covered(scene: &Scene<'_>) -> bool {
    addmat(scene);
    check::is_cover(&template(scene), &scene.subject.overlays)
}

fn covers_are(scene: &Scene<'_>) -> Checked {
    scene.shown()?;
    let (template, Count { overlays: fewest, covers }) = (template(scene), &*count(scene)?);
    let mut written = Vec::new();
    for (number, boards) in (1..).zip(&scene.arguments.groups) {
        let cover: Vec<Overlay> = overlays(boards)?.into_iter().sorted().collect();
        require(check::is_cover(&template, &cover), || {
            format!("cover {number} does not cover it")
        })?;
        require(Some(cover.len()) == *fewest, || format!("cover {number} is not a minimum cover"))?;
        require(!written.contains(&cover), || format!("cover {number} repeats an earlier one"))?;
        written.push(cover);
    }
    require(*covers == written.len().into(), || counted(covers, "minimum cover"))
}

/// How much changes hands, which must go the expected way.
fn settle(scene: &Scene<'_>, expected: Ordering) -> Checked<u128> {
    let (prize, price) = scene.subject.wager.ok_or(Fault::False("no wager was offered".into()))?;
    let won = if is_covered(scene) { prize as u128 } else { 0 };
    let paid = price as u128 * scene.subject.overlays.len() as u128;
    require(won.cmp(&paid) == expected, || format!("I am paid ${won} and charged ${paid}"))?;
    Ok(won.abs_diff(paid))
}
