//! Steps about playing a round of the Ormat Game: overlays, their addmat, and the wager.

use std::cmp::Ordering;

use cucumber::gherkin::Step;
use cucumber::{then, when};
use itertools::Itertools;

use super::{Round, Wager, template};
use crate::grid::{Picture, Theme};
use crate::ormat::{self, Addmat, Outcome, Overlay, check};
use crate::steps::parameters::{Boards, Numbers, OneBoard};
use crate::steps::{
    Amount, Checked, Fault, Figure, GridWorld, It, Number, Topic, declare, inline, require,
};
use crate::words::counted;

declare!(Topic::of::<Round>("The Ormat Game: laying overlays", include_str!("overlays.rs")));

/// Adds these overlays to those that are laid.
#[when(expr = "I lay the overlay(s):{boards}")]
async fn lay_overlays(world: &mut GridWorld, boards: Boards, step: &Step) -> Checked {
    let boards = boards.read(step)?;
    world.play::<Round>(move |it| Ok(it.laying(template::as_overlays(it, &boards)?))).await
}

/// Sets the prize for a cover, and the price of each overlay that is laid.
#[when(expr = "I am offered ${number} for a cover and charged ${number} an overlay")]
async fn offer(world: &mut GridWorld, prize: Number, price: Number) -> Checked {
    world
        .play::<Round>(move |it| {
            let wager = Some(Wager { prize: it.number(&prize)?, price: it.number(&price)? });
            Ok(Round { wager, ..Round::clone(it) })
        })
        .await
}

/// Answers that the template has no cover.
#[when("I press the no solution button")]
async fn give_up(world: &mut GridWorld) -> Checked {
    world.play::<Round>(|it| Ok(Round { gave_up: true, ..Round::clone(it) })).await
}

/// The overlays that are laid make a cover, or "no solution" was pressed and there is none.
#[then("my answer is right")]
async fn is_right(world: &mut GridWorld) -> Checked {
    world
        .for_each_template(|it| flaw_in_answer(it)?.map_or(Ok(()), |flaw| require(false, || flaw)))
        .await
}

/// The overlays that are laid make no cover, or "no solution" was pressed and there is one.
#[then("my answer is wrong")]
async fn is_wrong(world: &mut GridWorld) -> Checked {
    world
        .for_each_template(|it| require(flaw_in_answer(it)?.is_some(), || "it is right".into()))
        .await
}

/// So many overlays are laid now.
#[then(expr = "it uses {amount} overlay(s)")]
async fn uses_overlays(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(|it| claimed.count(it.laid.len(), "overlay")).await
}

/// So many coloured squares have no dot yet.
#[then(expr = "it has {amount} undotted square(s)")]
async fn undotted(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            claimed.count((!addmat(it).shadow() & it.template.board()).count(), "undotted square")
        })
        .await
}

/// So many blank squares have a dot.
#[then(expr = "it has {amount} dotted blank(s)")]
async fn dotted_blanks(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            claimed.count(
                (!it.template.board().clone() & &addmat(it).shadow()).count(),
                "dotted blank",
            )
        })
        .await
}

/// So many squares have more than one dot.
#[then(expr = "it has {amount} square(s) with piled dots")]
async fn piled_dots(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            claimed.count(addmat(it).rows().flatten().filter(|&&dots| dots > 1).count(), "square")
        })
        .await
}

/// These are the numbers of dots on the squares.
#[then(expr = "the addmat is:{numbers}")]
async fn addmat_is(world: &mut GridWorld, numbers: Numbers, step: &Step) -> Checked {
    let claimed = numbers.read(step)?;
    world
        .for_each_template(|it| {
            if claimed
                .iter()
                .map(Vec::len)
                .chain([claimed.len()])
                .any(|len| len != it.template.side())
            {
                return Err(Fault::Refused(format!(
                    "the template is {}, but these numbers are not",
                    it.size()
                )));
            }
            let addmat = addmat(it);
            let mut rows = addmat.rows().take(10).map(|row| row.iter().take(10).join(" "));
            require(addmat.rows().eq(&claimed), || format!("it is {}", rows.join(" / ")))
        })
        .await
}

/// Each row and each column has so many dots.
#[then(expr = "every line of the addmat adds up to {amount}")]
async fn line_sums(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(|it| {
            addmat(it).line_sums().into_iter().try_for_each(|sum| claimed.count(sum, "dot"))
        })
        .await
}

/// Just these squares have a dot.
#[then(expr = "the addmat's shadow is:{board}")]
async fn shadow_is(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let claimed = board.read(step)?;
    world
        .for_each_template(|it| {
            let addmat = addmat(it);
            let shadow = addmat.shadow();
            it.show(|| {
                Figure::boards(
                    "The addmat and its shadow",
                    [addmat.picture(&it.template), Picture::new(Theme::Squares, shadow.clone())],
                )
            });
            require(shadow == *it.fitting(&claimed)?, || format!("it is {}", inline(&shadow)))
        })
        .await
}

/// Just the coloured squares have a dot, going by the addmat alone.
#[then("it is its addmat's shadow")]
async fn is_its_shadow(world: &mut GridWorld) -> Checked {
    world
        .for_each_template(|it| {
            let shadow = addmat(it).shadow();
            require(shadow == *it.template.board(), || format!("the shadow is {}", inline(&shadow)))
        })
        .await
}

/// The prize, if the overlays cover, is that much more than they cost.
#[then(expr = "I win ${amount}")]
async fn win(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(|it| claimed.count(settle(it, Ordering::Greater)?, "dollar")).await
}

/// The overlays cost that much more than the prize that they earn.
#[then(expr = "I lose ${amount}")]
async fn lose(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(|it| claimed.count(settle(it, Ordering::Less)?, "dollar")).await
}

/// The overlays cost just as much as the prize that they earn.
#[then("I break even")]
async fn break_even(world: &mut GridWorld) -> Checked {
    world.for_each_template(|it| settle(it, Ordering::Equal).map(drop)).await
}

/// Adds the fewest overlays that make a cover with those already laid.
pub fn play_best(it: &It<'_, Round>) -> Checked<Round> {
    it.budget().hold(template::fewest(it)?, it.overlay_bytes())?;
    Ok(it.laying(still_needed(it)?.ok_or(Fault::False("a dot lies on a blank already".into()))?))
}

/// The fewest overlays that make a cover with those already laid, if any do.
pub fn still_needed(it: &It<'_, Round>) -> Checked<Option<Vec<Overlay>>> {
    Ok(match &*template::outcome(it)? {
        Outcome::Uncoverable(_) => None,
        Outcome::Coverable(minimum) if it.laid.is_empty() => Some(minimum.split(it.budget())?),
        Outcome::Coverable(_) => ormat::complete(&it.template, &it.laid, it.budget())?,
    })
}

pub fn is_covered(it: &It<'_, Round>) -> bool {
    show_stack(it);
    check::is_cover(&it.template, &it.laid)
}

/// "No solution" is right where there is none, and overlays are right where they cover.
fn flaw_in_answer(it: &It<'_, Round>) -> Checked<Option<String>> {
    let covered_by = |overlays: usize| format!("it is covered by {}", counted(overlays, "overlay"));
    match (it.gave_up, it.laid.is_empty()) {
        (true, _) => Ok(template::outcome(it)?.minimum().map(covered_by)),
        (false, false) => Ok((!is_covered(it)).then(|| "it is not covered".into())),
        (false, true) => Err(Fault::refused(
            "no answer was given: lay some overlays, or press the no solution button",
        )),
    }
}

/// The sum of the overlays laid so far.
fn addmat(it: &It<'_, Round>) -> Addmat {
    show_stack(it);
    Addmat::of(&it.template, &it.laid)
}

fn show_stack(it: &It<'_, Round>) {
    let stacks = (1..=it.laid.len())
        .map(|len| Addmat::of(&it.template, &it.laid[..len]).picture(&it.template));
    it.show(|| Figure::boards("The dots on each square as the overlays stack up", stacks));
}

/// How much changes hands, which must go the expected way.
fn settle(it: &It<'_, Round>, expected: Ordering) -> Checked<u128> {
    let Wager { prize, price } = it.wager.ok_or(Fault::refused("no wager was offered"))?;
    let won = if is_covered(it) { prize as u128 } else { 0 };
    let paid = price as u128 * it.laid.len() as u128;
    require(won.cmp(&paid) == expected, || format!("I am paid ${won} and charged ${paid}"))?;
    Ok(won.abs_diff(paid))
}
