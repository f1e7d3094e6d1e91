//! Counts the covers within a limit by sweeping the board from the top, one strip's row at a time.
//!
//! A position is a state of each strip. Its *slack* is the limit less the cost so far and the
//! strips' lower bounds on the rest; a move whose regret exceeds the slack leads nowhere.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};
use rayon::prelude::*;

use super::frontier::{self, Point, states};
use super::moves::{Move, MoveBook};
use super::outlook::Outlook;
use super::strip::{EXCUSE, STONE, Strip};
use crate::budget::{Budget, Undecided};
use crate::grid::Size;

const OVERFLOW: Undecided = Undecided::OutOfReach("the count outgrew 64 bits");

/// How many minimum covers a board has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The size of each.
    pub stones: usize,
    /// How many there are.
    pub covers: BigUint,
}

/// The minimum covers of a board, if they have at most `limit` stones.
pub(super) fn count(
    size: Size,
    cut: usize,
    limit: usize,
    budget: &Budget,
) -> Result<Option<Count>, Undecided> {
    let rest = size.columns().saturating_sub(cut);
    let widths = if cut == 0 || rest == 0 {
        vec![size.columns()]
    } else {
        vec![cut.max(rest), cut.min(rest)]
    };
    let (mut outlooks, mut budget) = (Vec::new(), budget.clone());
    for width in widths.into_iter().dedup() {
        let outlook = Outlook::new(
            Strip::new(width, width < size.columns(), &budget)?,
            size.rows(),
            &budget,
        )?;
        budget = budget.beside(outlook.bytes());
        outlooks.push(outlook);
    }
    // Each strip runs from its edge to the cut, so strips of one width share their tables.
    let sweep =
        Sweep { strips: [&outlooks[0], &outlooks[outlooks.len() - 1]], size, budget: &budget };
    match sweep.run::<u64>(limit) {
        Err(OVERFLOW) => sweep.run::<BigUint>(limit),
        counted => counted,
    }
}

trait Ways: Clone + Default + Zero + One + CheckedAdd + Into<BigUint> + Send + Sync {
    fn heap_bytes(&self) -> usize;
}

impl Ways for u64 {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Ways for BigUint {
    fn heap_bytes(&self) -> usize {
        32 + self.bits() as usize / 8
    }
}

#[derive(Clone, Default)]
struct Position<W> {
    /// The state of the strip that moves next.
    moving: u32,
    resting: u32,
    slack: i32,
    /// How many fillings of the rows so far reach it with that slack.
    ways: W,
}

struct Sweep<'a> {
    strips: [&'a Outlook; 2],
    size: Size,
    budget: &'a Budget,
}

impl Sweep<'_> {
    fn run<W: Ways>(&self, limit: usize) -> Result<Option<Count>, Undecided> {
        let strips = &self.strips[..if self.strips[0].strip.is_cut { 2 } else { 1 }];
        let bound: i32 = strips.iter().map(|strip| strip.cost(0, strip.start())).sum();
        let [moving, resting] = self.strips.map(Outlook::start);
        let slack = i32::from(STONE) * limit as i32 - bound;
        let mut positions = vec![Position { moving, resting, slack, ways: W::one() }];
        let mut books = self.strips.map(MoveBook::new);
        for row in 0..self.size.rows() {
            self.budget.report("Sweeping rows", row, self.size.rows())?;
            for (turn, outlook) in strips.iter().enumerate() {
                let in_play = positions.iter().map(|position| (position.moving, position.slack));
                books[turn].turn_to(row, in_play, self.budget)?;
                let budget = self.budget.beside(books[0].bytes + books[1].bytes);
                let pieces = self.advance(turn, row, &positions, &books[turn], &budget)?;
                drop(positions);
                positions = if outlook.strip.is_cut {
                    hand_over(pieces, states(outlook.strip.width))
                } else {
                    pieces.into_iter().flatten().collect()
                };
            }
        }
        positions.retain(|position| {
            strips.iter().zip([position.moving, position.resting]).all(|(outlook, state)| {
                frontier::points(state as usize, outlook.strip.width).all(|p| p != Point::Uncovered)
            })
        });
        let best = positions.iter().map(|position| position.slack).max();
        Ok(best.map(|slack| Count {
            stones: limit - slack as usize / usize::from(STONE),
            covers: positions.into_iter().filter(|p| p.slack == slack).map(|p| p.ways.into()).sum(),
        }))
    }

    /// Fills one row of the moving strip. Positions come grouped by their resting state, so two
    /// that arrive at the same position come from one group.
    fn advance<W: Ways>(
        &self,
        turn: usize,
        row: usize,
        positions: &[Position<W>],
        moves: &MoveBook<'_>,
        budget: &Budget,
    ) -> Result<Vec<Vec<Position<W>>>, Undecided> {
        let heap = positions.first().map_or(0, |position| position.ways.heap_bytes());
        let held = AtomicUsize::new(positions.len() / 2);
        let advance_piece = |piece: &[Position<W>]| {
            let mut next: Vec<Position<W>> = Vec::new();
            // Where in `next` each state was last put. Entries from earlier groups are stale.
            let mut slots = vec![0u32; states(self.strips[turn].strip.width)];
            for group in piece.chunk_by(|a, b| a.resting == b.resting) {
                let start = next.len();
                for position in group {
                    let affordable = |step: &&Move| step.regret <= position.slack;
                    for step in moves.of(position.moving).iter().take_while(affordable) {
                        let (slot, slack) =
                            (&mut slots[step.state as usize], position.slack - step.regret);
                        let known = next[start..].get_mut((*slot as usize).wrapping_sub(start));
                        match known.filter(|known| known.moving == step.state) {
                            Some(known) => known.absorb(slack, &position.ways)?,
                            None => {
                                *slot = next.len() as u32;
                                next.push(Position {
                                    moving: step.state,
                                    slack,
                                    ..position.clone()
                                });
                            }
                        }
                    }
                }
                if turn == 1 {
                    self.settle_cut(row + 1, &mut next, start);
                }
                let added = next.len() - start;
                // Handing over holds every position twice.
                let bytes_each = 2 * size_of::<Position<W>>() + heap;
                budget.hold(held.fetch_add(added, Ordering::Relaxed) + added, bytes_each)?;
            }
            Ok(next)
        };
        match pieces(positions).as_slice() {
            [only] => Ok(vec![advance_piece(only)?]),
            pieces => pieces.par_iter().map(|piece| advance_piece(piece)).collect(),
        }
    }

    /// With both strips level, each stone at the cut repays its rebate and covers the point across.
    fn settle_cut<W>(&self, row: usize, next: &mut Vec<Position<W>>, start: usize) {
        let [left, right] = self.strips;
        let reach = |outlook: &Outlook, state: &mut u32| {
            let before = outlook.cost(row, *state);
            // The cut is the lowest place, so covering its point takes 1 off the state's number.
            *state -= u32::from(outlook.strip.at_cut(*state) == Point::Uncovered);
            i32::from(EXCUSE) + outlook.cost(row, *state) - before
        };
        let hopeless = next.extract_if(start.., |position| {
            if left.strip.at_cut(position.resting) == Point::Stone {
                position.slack -= reach(right, &mut position.moving);
            }
            if right.strip.at_cut(position.moving) == Point::Stone {
                position.slack -= reach(left, &mut position.resting);
            }
            position.slack < 0
        });
        hopeless.for_each(drop);
    }
}

impl<W: Ways> Position<W> {
    /// Takes in more ways here. Only the cheapest can be part of a minimum cover.
    fn absorb(&mut self, slack: i32, ways: &W) -> Result<(), Undecided> {
        if slack > self.slack {
            (self.slack, self.ways) = (slack, ways.clone());
        } else if slack == self.slack {
            self.ways = self.ways.checked_add(ways).ok_or(OVERFLOW)?;
        }
        Ok(())
    }
}

/// Splits the positions into shares of work, between groups.
fn pieces<W>(mut positions: &[Position<W>]) -> Vec<&[Position<W>]> {
    let share = (positions.len() / 64).max(2048);
    let mut pieces = Vec::new();
    while let Some(last) = positions.get(share).or(positions.last()) {
        let (piece, rest) =
            positions.split_at(positions.partition_point(|p| p.resting <= last.resting));
        pieces.push(piece);
        positions = rest;
    }
    pieces
}

/// Lets the strips change roles, and groups the positions by the new resting state: a counting sort.
fn hand_over<W: Ways>(pieces: Vec<Vec<Position<W>>>, states: usize) -> Vec<Position<W>> {
    let mut next_slot = vec![0; states];
    pieces.iter().flatten().for_each(|position| next_slot[position.moving as usize] += 1);
    let mut total = 0;
    for slot in &mut next_slot {
        (*slot, total) = (total, total + *slot);
    }
    let mut sorted = vec![Position::default(); total];
    for position in pieces.into_iter().flatten() {
        let slot = &mut next_slot[position.moving as usize];
        sorted[*slot] = Position { moving: position.resting, resting: position.moving, ..position };
        *slot += 1;
    }
    sorted
}
