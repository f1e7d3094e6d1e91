//! Steps that take many templates, or many sets of overlays.

use cucumber::{given, when};
use itertools::Itertools;

use super::{Round, Templates};
use crate::grid::{Board, Size};
use crate::ormat::{self, MAX_CENSUS_SIDE, Overlay, Template};
use crate::steps::{
    Amount, Checked, Dimensions, Fault, GridWorld, Set, Sizes, Topic, choices, declare, squares,
};

declare!(Topic::of::<Round>("The Ormat Game: all templates", include_str!("sets.rs")));

/// The 5! overlays of the next side have 2¹²⁰ sets.
const WIDEST_WITH_EACH_SET: usize = 4;

/// Each way to colour the squares. A step about one template then applies to each.
#[given(expr = "all {size} templates")]
async fn all_of_a_size(world: &mut GridWorld, size: Dimensions) -> Checked {
    start_all(world, Sizes { first: size, last: size }, Kept::All).await
}

/// Each template of each square size of the range.
#[given(expr = "all templates {sizes}")]
async fn all_of_sizes(world: &mut GridWorld, sizes: Sizes) -> Checked {
    start_all(world, sizes, Kept::All).await
}

/// Each template that can be covered. A step about one template then applies to each.
#[given(expr = "all {size} ormats")]
async fn ormats_of_a_size(world: &mut GridWorld, size: Dimensions) -> Checked {
    start_all(world, Sizes { first: size, last: size }, Kept::Ormats).await
}

/// Each template that can be covered, of each square size of the range.
#[given(expr = "all ormats {sizes}")]
async fn ormats_of_sizes(world: &mut GridWorld, sizes: Sizes) -> Checked {
    start_all(world, sizes, Kept::Ormats).await
}

/// Short for all the templates, and only those that have so many coloured squares.
#[given(expr = "every {size} template with {amount} coloured square(s)")]
async fn every_with_squares(world: &mut GridWorld, size: Dimensions, squares: Amount) -> Checked {
    all_of_a_size(world, size).await?;
    world.keep::<Round>(|it| squares.check(it.template.board().count())).await
}

/// From here on, "it" is the template with each set of different overlays laid on it, the empty set included.
#[when("I take each set of overlays")]
async fn each_set_of_overlays(world: &mut GridWorld) -> Checked {
    world
        .take_each::<Round, Round>(|it| {
            let (side, round) = (it.template.side(), Round::clone(it));
            if side > WIDEST_WITH_EACH_SET {
                return Err(Fault::Refused(format!(
                    "this set has 2^({side}!) boards to try, which no budget walks"
                )));
            }
            let overlays = Overlay::every(side as u16)
                .filter(|overlay| !round.laid.contains(overlay))
                .collect_vec();
            let (count, bytes) = (choices(overlays.len())?, overlays.len() * round.overlay_bytes());
            let with_set = move |number: u64| {
                let chosen = overlays.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 1);
                Some(round.laying(chosen.map(|(_, overlay)| overlay.clone())))
            };
            Ok(Set::new(it.size(), count, with_set).holding(bytes))
        })
        .await
}

/// Which templates of a size are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    All,
    Ormats,
}

/// "It" becomes each template, and a census can still take all those of a size together.
async fn start_all(world: &mut GridWorld, Sizes { first, last }: Sizes, kept: Kept) -> Checked {
    if last.side()? > MAX_CENSUS_SIDE {
        return Err(Fault::Refused(format!(
            "this set has 2^{} templates to try, and a census may be at most {MAX_CENSUS_SIDE}×{MAX_CENSUS_SIDE}",
            last.cells()
        )));
    }
    world.start(squares(first, last)?.map(|size| Templates { size, kept }))?;
    let template = move |size: Size, number: u64| match kept {
        Kept::All => Template::new(Board::numbered(size, number)).ok(),
        Kept::Ormats => ormat::numbered_ormat(size.rows(), number),
    };
    world
        .take_each::<Templates, Round>(|it| {
            let size = it.size();
            Ok(Set::new(size, choices(size.cells())?, move |number| {
                template(size, number).map(Round::new)
            }))
        })
        .await
}
