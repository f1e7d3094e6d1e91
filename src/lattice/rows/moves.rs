//! The ways to fill a strip's next row, each with its regret.

use hashbrown::HashMap;

use super::cost_to_go::CostToGo;
use super::frontier::Masks;
use super::kernel::{IMPOSSIBLE, STONE};
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size, bits};

/// One way to fill the next row of a strip.
#[derive(Clone, Copy)]
pub struct Move {
    /// A mask of the row's stones.
    pub stones: u32,
    /// The state that it leads to.
    pub state: u32,
    /// How much dearer than the best move it is.
    pub regret: i32,
}

/// All that decides which moves there are. On a long blank board, situations come round again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    /// The indices of the tables before and after the row.
    pub tables: [usize; 2],
    pub state: u32,
    pub most_regret: i32,
}

impl CostToGo {
    pub fn situation(&self, row: usize, state: u32, most_regret: i32) -> Situation {
        Situation { tables: [row, row + 1].map(|row| self.table(row).index), state, most_regret }
    }

    /// The ways to fill `row` with at most this regret, best first. Tries every row that has a
    /// stone below each uncovered point.
    #[inline(always)]
    pub fn moves(&self, row: usize, state: u32, most_regret: i32) -> Vec<Move> {
        let (strip, rules, after) = (&self.strip, self.rules(row), self.table(row + 1));
        let above = Masks::of(state as usize, strip.width);
        let (forced, mut moves) = (above.uncovered | rules.placed, Vec::new());
        if forced & rules.holes != 0 {
            return moves;
        }
        let points = strip.numbering.all() & !rules.holes;
        let (free, best) = (points & !forced, self.cost(row, state) - after.base);
        let rebated = usize::from(strip.is_cut && !rules.is_walled);
        let mut chosen = 0usize;
        loop {
            let stones = chosen | forced;
            let price = i32::from(STONE) * stones.count_ones() as i32 - (stones & rebated) as i32;
            let mut skipped = 0;
            if price - best <= most_regret {
                let uncovered = points & !(above.stones | stones | stones << 1 | stones >> 1);
                let state = strip.numbering.number(Masks { stones, uncovered });
                let regret = price + i32::from(after.extra[state]) - best;
                if regret <= most_regret && after.extra[state] != IMPOSSIBLE {
                    moves.push(Move { stones: stones as u32, state: state as u32, regret });
                }
            } else {
                // The subsets up to the next carry only add stones to these, which are too many.
                skipped = chosen.wrapping_sub(1) & free;
            }
            // The next subset of the free points, counting upwards.
            chosen = (chosen | skipped).wrapping_sub(free) & free;
            if chosen == 0 {
                moves.sort_by_key(|step| step.regret);
                return moves;
            }
        }
    }

    /// Puts a move's stones on the board.
    pub fn place(&self, board: &mut Board, row: usize, stones: u32) {
        bits::ones([stones.into()]).for_each(|bit| board.set(row, self.column(row, bit), true));
    }

    /// A minimum cover of a whole board: from the top, always a move without regret. Once a
    /// situation comes round again, so do the rows that followed it.
    pub fn placement(&mut self, size: Size, budget: &Budget) -> Result<Board, Undecided> {
        let mut board = Board::empty(size);
        let (mut first_met, mut state, mut row) = (HashMap::new(), self.strip.start(), 0);
        while row < size.rows() {
            self.turn_to(row, budget)?;
            // Rows run in alternate directions, so only one of the same parity can come round again.
            if let Some(earlier) = first_met.insert((self.situation(row, state, 0), row % 2), row) {
                let period = row - earlier;
                let repeats = self.periodic_rows().saturating_sub(row) / period * period;
                board.repeat_rows(earlier..row, repeats);
                row += repeats;
                first_met.clear();
            }
            let best =
                self.moves(row, state, 0).pop().ok_or(Undecided::Rejected("a row's costs"))?;
            self.place(&mut board, row, best.stones);
            (state, row) = (best.state, row + 1);
        }
        Ok(board)
    }
}
