//! The ways to fill a strip's next row, each with its regret.

use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use rayon::prelude::*;

use super::frontier::{self, Point, states};
use super::outlook::Outlook;
use super::strip::STONE;
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size};

/// One way to fill the next row of a strip.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub stones: u32,
    pub state: u32,
    /// How much dearer than the best move it is.
    pub regret: i32,
}

/// The ways to fill `row` with at most this regret, best first. Tries every row that has a stone
/// below each uncovered point.
#[inline(always)]
fn moves(outlook: &Outlook, row: usize, state: u32, most_regret: i32) -> Vec<Move> {
    let strip = &outlook.strip;
    let (mut stones_above, mut uncovered_above) = (0, 0);
    for point in frontier::points(state as usize, strip.width) {
        stones_above = stones_above << 1 | usize::from(point == Point::Stone);
        uncovered_above = uncovered_above << 1 | usize::from(point == Point::Uncovered);
    }
    let (next, base) = outlook.table(row + 1);
    let (costs_after, best) = (&outlook.tables[next].extra, outlook.cost(row, state) - base);
    let all = strip.numbering.all();
    let (free, rebated) = (all & !uncovered_above, usize::from(strip.is_cut));
    let (mut moves, mut chosen) = (Vec::new(), 0usize);
    loop {
        let stones = chosen | uncovered_above;
        let uncovered = all & !(stones_above | stones | stones << 1 | stones >> 1);
        let state = strip.numbering.number(stones, uncovered);
        let price = i32::from(STONE) * stones.count_ones() as i32 - (stones & rebated) as i32;
        let regret = price + i32::from(costs_after[state]) - best;
        if regret <= most_regret {
            moves.push(Move { stones: stones as u32, state: state as u32, regret });
        }
        // The next subset of the free points.
        chosen = chosen.wrapping_sub(free) & free;
        if chosen == 0 {
            moves.sort_by_key(|step| step.regret);
            return moves;
        }
    }
}

/// A minimum cover of a whole board: from the top, always a move without regret.
pub(super) fn placement(outlook: &Outlook, budget: &Budget) -> Result<Board, Undecided> {
    let mut board = Board::empty(Size::known(outlook.rows, outlook.strip.width));
    let mut known: HashMap<(usize, usize, u32), Option<Move>> = HashMap::new();
    let mut state = outlook.start();
    for row in 0..outlook.rows {
        budget.check()?;
        let situation = (outlook.table(row).0, outlook.table(row + 1).0, state);
        let best = known.entry(situation).or_insert_with(|| moves(outlook, row, state, 0).pop());
        let best = best.ok_or(Undecided::Rejected("a row's costs"))?;
        board.row_mut(row)[0] = best.stones.into();
        state = best.state;
    }
    Ok(board)
}

/// The moves from each state in play, as far as the most slack that any position with it has.
pub(super) struct MoveBook {
    /// One more than each state's index in `lists`, or 0.
    entries: Vec<u32>,
    lists: Vec<Vec<Move>>,
    pub bytes: usize,
}

impl MoveBook {
    /// Takes each position's state and slack.
    pub fn new(
        outlook: &Outlook,
        row: usize,
        positions: impl Iterator<Item = (u32, i32)>,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let mut entries = vec![0u32; states(outlook.strip.width)];
        let mut wanted: Vec<(u32, i32)> = Vec::new();
        for (state, slack) in positions {
            let entry = &mut entries[state as usize];
            if *entry == 0 {
                wanted.push((state, slack));
                *entry = wanted.len() as u32;
            }
            let most = &mut wanted[*entry as usize - 1].1;
            *most = slack.max(*most);
        }
        let held = AtomicUsize::new(0);
        let list = |&(state, slack): &(u32, i32)| {
            let moves = vectorized!(_ => moves(outlook, row, state, slack));

            budget.hold(held.fetch_add(moves.capacity(), Ordering::Relaxed), size_of::<Move>())?;
            Ok(moves)
        };
        let lists: Result<Vec<Vec<Move>>, Undecided> =
            if wanted.len() << outlook.strip.width < 1 << 18 {
                wanted.iter().map(list).collect()
            } else {
                wanted.par_iter().map(list).collect()
            };
        Ok(Self { entries, lists: lists?, bytes: held.into_inner() * size_of::<Move>() })
    }

    pub fn of(&self, state: u32) -> &[Move] {
        &self.lists[self.entries[state as usize] as usize - 1]
    }
}
