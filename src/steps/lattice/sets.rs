//! Steps that take many arrangements of each lattice. Stones that are placed stay in all of them.

use cucumber::when;
use itertools::Itertools;

use super::{covers, with_stones};
use crate::grid::Board;
use crate::lattice::Position;
use crate::steps::{Checked, GridWorld, It, Set, Topic, choices, declare};

declare!(Topic::of::<Position>("The lattice", include_str!("sets.rs")));

/// From here on, "it" is each way to add stones, none included.
#[when("I take each arrangement")]
async fn each_arrangement(world: &mut GridWorld) -> Checked {
    world.take_each(|it| arrangements(it, |_| true)).await
}

/// From here on, "it" is each way to add stones that covers the lattice.
#[when("I take each cover")]
async fn each_cover(world: &mut GridWorld) -> Checked {
    world.take_each(|it| arrangements(it, |position| position.uncovered().is_empty())).await
}

/// From here on, "it" is each of the smallest covers that keep the stones that are there.
#[when("I take each minimum cover")]
async fn each_minimum_cover(world: &mut GridWorld) -> Checked {
    world
        .take_each::<Position, Position>(|it| {
            let (covers, lattice) = (covers::list(it, Position::clone(it))?, it.cleared());
            let (count, bytes) =
                (covers.len(), covers.iter().map(|cover| cover.bytes() + 64).sum());
            let cover = move |number: u64| with_stones(&lattice, &covers[number as usize]).ok();
            Ok(Set::new(it.size(), count as u64, cover).holding(bytes))
        })
        .await
}

fn arrangements(it: &It<'_, Position>, keep: fn(&Position) -> bool) -> Checked<Set<Position>> {
    let (placed, lattice) = (it.stones(), it.cleared());
    let free: Board = !it.holes().into_iter().fold(placed.clone(), |taken, holes| taken | holes);
    let (count, free) = (choices(free.count())?, free.cells().collect_vec());
    let arrangement = move |number: u64| {
        let mut stones = placed.clone();
        for (bit, &(row, column)) in free.iter().enumerate() {
            stones.set(row, column, number >> bit & 1 == 1);
        }
        with_stones(&lattice, &stones).ok().filter(keep)
    };
    Ok(Set::new(it.size(), count, arrangement).holding(it.bytes()))
}
