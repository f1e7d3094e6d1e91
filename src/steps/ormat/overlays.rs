//! Steps about playing a round of the Ormat Game: overlays, their addmat, and the wager.

use std::cmp::Ordering;

use cucumber::gherkin::Step;
use cucumber::{then, when};
use itertools::Itertools;

use super::judge::inline;
use super::parameters::{Boards, Numbers, OneBoard};
use super::template::{self, Wager};
use super::{Amount, Checked, Fault, Figure, Finding, GridWorld, Number, Round, Scene, require};
use crate::grid::{Picture, Theme};
use crate::ormat::{self, Addmat, Overlay, check};

#[when(expr = "I lay the overlay(s):{boards}")]
async fn lay_overlays(world: &mut GridWorld, boards: Boards, step: &Step) -> Checked {
    let boards = boards.read(step)?;
    world.play(move |it| Ok(lay(it, template::overlays(it, &boards)?))).await
}

#[when(expr = "I am offered ${number} for a cover and charged ${number} an overlay")]
async fn offer(world: &mut GridWorld, prize: Number, price: Number) -> Checked {
    world
        .play::<Round>(move |it| {
            let wager = Some(Wager { prize: it.number(&prize)?, price: it.number(&price)? });
            Ok(Round { wager, ..Round::clone(it) })
        })
        .await
}

#[when("I press the no solution button")]
async fn give_up(world: &mut GridWorld) -> Checked {
    world.play::<Round>(|it| Ok(Round { gave_up: true, ..Round::clone(it) })).await
}

#[then("my answer is right")]
async fn is_right(world: &mut GridWorld) -> Checked {
    world.for_each_template(judge_answer).await
}

#[then("my answer is wrong")]
async fn is_wrong(world: &mut GridWorld) -> Checked {
    world
        .for_each_template(|it| match judge_answer(it) {
            Ok(_) => Err(Fault::False("it is right".into())),
            Err(Fault::False(_)) => Ok(Finding::HOLDS),
            Err(fault) => Err(fault),
        })
        .await
}

#[then(expr = "it has {amount} undotted square(s)")]
async fn undotted(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| {
            claimed.count((!addmat(it).shadow() & it.template.board()).count(), "undotted square")
        })
        .await
}

#[then(expr = "it has {amount} dotted blank(s)")]
async fn dotted_blanks(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| {
            claimed.count(
                (!it.template.board().clone() & &addmat(it).shadow()).count(),
                "dotted blank",
            )
        })
        .await
}

#[then(expr = "it has {amount} square(s) with piled dots")]
async fn piled_dots(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| {
            claimed.count(addmat(it).rows().flatten().filter(|&&dots| dots > 1).count(), "square")
        })
        .await
}

#[then(expr = "the addmat is:{numbers}")]
async fn addmat_is(world: &mut GridWorld, numbers: Numbers, step: &Step) -> Checked {
    let claimed = numbers.read(step)?;
    world
        .for_each_template(move |it| {
            let addmat = addmat(it);
            let mut rows = addmat.rows().take(10).map(|row| row.iter().take(10).join(" "));
            require(addmat.rows().eq(&claimed), || format!("it is {}", rows.join(" / ")))
        })
        .await
}

#[then(expr = "every line of the addmat adds up to {amount}")]
async fn line_sums(world: &mut GridWorld, claimed: Amount) -> Checked {
    world
        .for_each_template(move |it| {
            for sum in addmat(it).line_sums().into_iter().unique() {
                if it.judge(&claimed, sum, sum)? != Some(true) {
                    return claimed.count(sum, "dot");
                }
            }
            Ok(Finding::HOLDS)
        })
        .await
}

#[then(expr = "the addmat's shadow is:{board}")]
async fn shadow_is(world: &mut GridWorld, board: OneBoard, step: &Step) -> Checked {
    let claimed = board.read(step)?;
    world
        .for_each_template(move |it| {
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

#[then(expr = "I win ${amount}")]
async fn win(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(move |it| claimed.count(settle(it, Ordering::Greater)?, "dollar")).await
}

#[then(expr = "I lose ${amount}")]
async fn lose(world: &mut GridWorld, claimed: Amount) -> Checked {
    world.for_each_template(move |it| claimed.count(settle(it, Ordering::Less)?, "dollar")).await
}

#[then("I break even")]
async fn break_even(world: &mut GridWorld) -> Checked {
    world.for_each_template(|it| settle(it, Ordering::Equal).map(|_| Finding::HOLDS)).await
}

fn lay(round: &Round, overlays: Vec<Overlay>) -> Round {
    let mut round = round.clone();
    round.laid.extend(overlays);
    round
}

/// Adds the fewest overlays that make a cover with those already laid.
pub fn play_best(it: &Scene<'_, Round>) -> Checked<Round> {
    let minimum = template::minimum(it)?;
    it.budget().hold(minimum.overlays, it.overlay_bytes())?;
    let more = match it.laid.is_empty() {
        true => Some(minimum.split(it.budget())?),
        false => ormat::complete(&it.template, &it.laid, it.budget())?,
    };
    Ok(lay(it, more.ok_or(Fault::False("a dot lies on a blank already".into()))?))
}

pub fn is_covered(it: &Scene<'_, Round>) -> bool {
    show_stack(it);
    check::is_cover(&it.template, &it.laid)
}

/// "No solution" is right where there is none, and overlays are right where they cover.
fn judge_answer(it: &Scene<'_, Round>) -> Checked<Finding> {
    match (it.gave_up, it.laid.is_empty()) {
        (true, _) => template::has_no_cover(it),
        (false, false) => require(is_covered(it), || "it is not covered".into()),
        (false, true) => Err(Fault::refused(
            "no answer was given: lay some overlays, or press the no solution button",
        )),
    }
}

/// The sum of the overlays laid so far.
fn addmat(it: &Scene<'_, Round>) -> Addmat {
    show_stack(it);
    Addmat::of(&it.template, &it.laid)
}

fn show_stack(it: &Scene<'_, Round>) {
    let stacks = (1..=it.laid.len())
        .map(|len| Addmat::of(&it.template, &it.laid[..len]).picture(&it.template));
    it.show(|| Figure::boards("The dots on each square as the overlays stack up", stacks));
}

/// How much changes hands, which must go the expected way.
fn settle(it: &Scene<'_, Round>, expected: Ordering) -> Checked<u128> {
    let Wager { prize, price } = it.wager.ok_or(Fault::refused("no wager was offered"))?;
    let won = if is_covered(it) { prize as u128 } else { 0 };
    let paid = price as u128 * it.laid.len() as u128;
    require(won.cmp(&paid) == expected, || format!("I am paid ${won} and charged ${paid}"))?;
    Ok(won.abs_diff(paid))
}
