//! A layer of the sweep: all the prefixes that are still in play after some rows.
//!
//! Prefixes that reach the same pair of states have the same futures, so they are merged. That needs
//! no hash table. A layer is kept in *groups* with one resting state, and a move leaves the resting
//! state alone, so prefixes can only meet within a group:
//!
//! ```text
//! resting   7  7  7 │ 9  9 │ …    extend     7  7 │ 9  9  9 │ …    hand over: the strips change
//! moving    2  5  6 │ 2  4 │ …   ───────▶    1  3 │ 1  3  8 │ …    roles, and are grouped anew
//! ```
//!
//! Within a group, an array indexed by the moving state finds the prefix to merge with. Groups are
//! independent, so the cores take a share of them each.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::move_book::MoveBook;
use super::tally::Tally;
use crate::budget::{Budget, Undecided};

/// The cheapest fillings of the rows so far that end in one state of each strip.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Prefix<T> {
    /// The state of the strip that moves next.
    pub moving: u32,
    pub resting: u32,
    /// The stones of the latest move.
    pub stones: u32,
    pub slack: i32,
    pub tally: T,
}

/// Makes every move that each prefix can afford, and keeps those that `survives` passes. The result
/// comes in shares. `states` is how many the moving strip has.
pub fn extend<T: Tally>(
    layer: &[Prefix<T>],
    book: &MoveBook,
    states: usize,
    survives: &(impl Fn(&mut Prefix<T>) -> bool + Sync),
    budget: &Budget,
) -> Result<Vec<Vec<Prefix<T>>>, Undecided> {
    // Handing over holds every prefix twice.
    let heap = layer.first().map_or(0, |prefix| prefix.tally.heap_bytes());
    let (bytes_each, held) = (2 * size_of::<Prefix<T>>() + heap, AtomicUsize::new(layer.len() / 2));
    let extend_share = |share: &[Prefix<T>]| {
        let (mut next, mut slots) = (Vec::new(), vec![0; states]);
        for group in share.chunk_by(|a, b| a.resting == b.resting) {
            let start = next.len();
            extend_group(group, book, &mut next, &mut slots);
            next.extract_if(start.., |prefix| !survives(prefix)).for_each(drop);
            let added = next.len() - start;
            budget.hold(held.fetch_add(added, Ordering::Relaxed) + added, bytes_each)?;
        }
        Ok(next)
    };
    match shares(layer).as_slice() {
        [only] => Ok(vec![extend_share(only)?]),
        shares => shares.par_iter().map(|share| extend_share(share)).collect(),
    }
}

/// `slots` says where in `next` each state was last put. It is never cleared: a slot counts only if
/// it points into this group's part of `next`, at a prefix with that very state.
fn extend_group<T: Tally>(
    group: &[Prefix<T>],
    book: &MoveBook,
    next: &mut Vec<Prefix<T>>,
    slots: &mut [u32],
) {
    let start = next.len();
    for prefix in group {
        for step in book.of(prefix.moving).iter().take_while(|step| step.regret <= prefix.slack) {
            let (slot, slack) = (&mut slots[step.state as usize], prefix.slack - step.regret);
            let known = next[start..].get_mut((*slot as usize).wrapping_sub(start));
            match known.filter(|known| known.moving == step.state) {
                Some(known) => known.absorb(slack, &prefix.tally),
                None => {
                    *slot = next.len() as u32;
                    next.push(Prefix {
                        moving: step.state,
                        stones: step.stones,
                        slack,
                        ..prefix.clone()
                    });
                }
            }
        }
    }
}

impl<T: Tally> Prefix<T> {
    /// Takes in more ways here. Only the cheapest can be part of a minimum cover.
    fn absorb(&mut self, slack: i32, tally: &T) {
        if slack > self.slack {
            (self.slack, self.tally) = (slack, tally.clone());
        } else if slack == self.slack {
            self.tally.merge(tally);
        }
    }
}

/// Splits a layer into shares of work, between groups.
fn shares<T>(mut layer: &[Prefix<T>]) -> Vec<&[Prefix<T>]> {
    let size = (layer.len() / 64).max(2048);
    let mut shares = Vec::new();
    while let Some(last) = layer.get(size).or(layer.last()) {
        let (share, rest) = layer.split_at(layer.partition_point(|p| p.resting <= last.resting));
        shares.push(share);
        layer = rest;
    }
    shares
}

/// Lets the strips change roles, and groups the prefixes by the new resting state: a counting sort.
pub fn hand_over<T: Tally>(shares: Vec<Vec<Prefix<T>>>, states: usize) -> Vec<Prefix<T>> {
    let mut next_slot = vec![0; states];
    shares.iter().flatten().for_each(|prefix| next_slot[prefix.moving as usize] += 1);
    let mut total = 0;
    for slot in &mut next_slot {
        (*slot, total) = (total, total + *slot);
    }
    let mut sorted = vec![Prefix::default(); total];
    for prefix in shares.into_iter().flatten() {
        let slot = &mut next_slot[prefix.moving as usize];
        sorted[*slot] = Prefix { moving: prefix.resting, resting: prefix.moving, ..prefix };
        *slot += 1;
    }
    sorted
}
