//! The ways to fill a strip's next row, each with its regret.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use rayon::prelude::*;

use super::frontier::{self, Point, states};
use super::outlook::Outlook;
use super::strip::STONE;
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size};

const MOST_KEPT_BYTES: usize = 256 << 20;
/// Fewer rows to try than this are not worth waking another core.
const WORTH_SHARING: usize = 1 << 18;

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
pub(super) fn placement(outlook: &Outlook) -> Result<Board, Undecided> {
    let mut board = Board::empty(Size::known(outlook.rows, outlook.strip.width));
    let (mut known, mut state) = (HashMap::new(), outlook.start());
    for row in 0..outlook.rows {
        let situation = Situation { tables: outlook.tables_around(row), state, slack: 0 };
        let best = known.entry(situation).or_insert_with(|| moves(outlook, row, state, 0).pop());
        let best = best.ok_or(Undecided::Rejected("a row's costs"))?;
        board.row_mut(row)[0] = best.stones.into();
        state = best.state;
    }
    Ok(board)
}

/// The moves from each state in play, as far as the most slack that any position with it has.
pub(super) struct MoveBook<'a> {
    outlook: &'a Outlook,
    /// One more than each state's index in `in_play`, or 0.
    entries: Vec<u32>,
    in_play: Vec<(Situation, Option<Arc<[Move]>>)>,
    /// On a long board the same tables come round again, and so do the same situations.
    known: HashMap<Situation, Arc<[Move]>>,
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    /// Which tables apply before and after the row.
    tables: (usize, usize),
    state: u32,
    slack: i32,
}

impl<'a> MoveBook<'a> {
    pub fn new(outlook: &'a Outlook) -> Self {
        let entries = vec![0; states(outlook.strip.width)];
        Self { outlook, entries, in_play: Vec::new(), known: HashMap::new(), bytes: 0 }
    }

    /// Works out the moves in a row, for positions with these states and slacks.
    pub fn turn_to(
        &mut self,
        row: usize,
        positions: impl Iterator<Item = (u32, i32)>,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let outlook = self.outlook;
        self.in_play.drain(..).for_each(|(earlier, _)| self.entries[earlier.state as usize] = 0);
        if outlook.strip.is_cut || self.bytes > MOST_KEPT_BYTES {
            (self.known, self.bytes) = (HashMap::new(), 0);
        }
        let tables = outlook.tables_around(row);
        for (state, slack) in positions {
            let entry = &mut self.entries[state as usize];
            if *entry == 0 {
                self.in_play.push((Situation { tables, state, slack }, None));
                *entry = self.in_play.len() as u32;
            }
            let most = &mut self.in_play[*entry as usize - 1].0.slack;
            *most = slack.max(*most);
        }
        let mut new = Vec::new();
        for entry in &mut self.in_play {
            entry.1 = self.known.get(&entry.0).cloned();
            new.extend(entry.1.is_none().then_some(entry));
        }
        let held = AtomicUsize::new(self.bytes);
        let work_out = |(situation, list): &mut &mut (Situation, Option<Arc<[Move]>>)| {
            let found = vectorized!(_ => moves(outlook, row, situation.state, situation.slack));
            let bytes = 128 + size_of_val(&found[..]);
            *list = Some(found.into());
            budget.hold(held.fetch_add(bytes, Ordering::Relaxed), 1)
        };
        if new.len() << outlook.strip.width < WORTH_SHARING {
            new.iter_mut().try_for_each(work_out)?;
        } else {
            new.par_iter_mut().try_for_each(work_out)?;
        }
        self.known.extend(new.into_iter().filter_map(|entry| Some((entry.0, entry.1.clone()?))));
        self.bytes = held.into_inner();
        Ok(())
    }

    pub fn of(&self, state: u32) -> &[Move] {
        self.in_play[self.entries[state as usize] as usize - 1].1.as_deref().unwrap_or_default()
    }
}
