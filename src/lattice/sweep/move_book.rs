//! The moves of one strip in the current row.
//!
//! Millions of prefixes share a few thousand states of a strip. So each state's moves are worked
//! out once, as far as the most slack that any prefix with that state has, and sorted by regret. A
//! prefix with less slack reads only the start of the list.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use rayon::prelude::*;

use crate::budget::{Budget, Undecided};
use crate::lattice::rows::cost_to_go::CostToGo;
use crate::lattice::rows::frontier::states;
use crate::lattice::rows::moves::{Move, Situation};

const MOST_KEPT_BYTES: usize = 256 << 20;
/// Fewer rows to try than this are not worth waking another core.
const WORTH_SHARING: usize = 1 << 18;

pub struct MoveBook {
    /// One for each state that is in play.
    pages: Vec<Page>,
    /// For each state, one more than the index of its page, or 0 if it is not in play.
    page_numbers: Vec<u32>,
    /// Pages of earlier rows, kept only where the same situations can come round again.
    earlier: HashMap<Situation, Arc<[Move]>>,
    bytes: usize,
}

struct Page {
    situation: Situation,
    /// `None` until they are worked out.
    moves: Option<Arc<[Move]>>,
}

impl MoveBook {
    pub fn new(strip: &CostToGo) -> Self {
        let page_numbers = vec![0; states(strip.strip.width)];
        Self { pages: Vec::new(), page_numbers, earlier: HashMap::new(), bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The moves from a state that is in play, best first.
    pub fn of(&self, state: u32) -> &[Move] {
        let page = &self.pages[self.page_numbers[state as usize] as usize - 1];
        page.moves.as_deref().unwrap_or_default()
    }

    /// Works out the moves in a row, for prefixes with these states and slacks.
    pub fn turn_to(
        &mut self,
        strip: &CostToGo,
        row: usize,
        in_play: impl Iterator<Item = (u32, i32)>,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        if !strip.repeats() || self.bytes > MOST_KEPT_BYTES {
            (self.earlier, self.bytes) = (HashMap::new(), 0);
        }
        self.open_pages(strip.situation(row, 0, 0), in_play);
        let mut blank: Vec<&mut Page> =
            self.pages.iter_mut().filter(|page| page.moves.is_none()).collect();
        let held = AtomicUsize::new(self.bytes);
        let write = |page: &mut &mut Page| {
            let Situation { state, most_regret, .. } = page.situation;
            let moves = vectorized!(_ => strip.moves(row, state, most_regret));
            let bytes = 128 + size_of_val(&moves[..]);
            page.moves = Some(moves.into());
            budget.hold(held.fetch_add(bytes, Ordering::Relaxed), 1)
        };
        if blank.len() << strip.strip.width < WORTH_SHARING {
            blank.iter_mut().try_for_each(write)?;
        } else {
            blank.par_iter_mut().try_for_each(write)?;
        }
        if strip.repeats() {
            let written =
                blank.into_iter().filter_map(|page| Some((page.situation, page.moves.clone()?)));
            self.earlier.extend(written);
        }
        self.bytes = held.into_inner();
        Ok(())
    }

    /// Gives each state in play a page, filled in if an earlier row had the same situation.
    fn open_pages(&mut self, of_the_row: Situation, in_play: impl Iterator<Item = (u32, i32)>) {
        for page in self.pages.drain(..) {
            self.page_numbers[page.situation.state as usize] = 0;
        }
        for (state, slack) in in_play {
            let number = &mut self.page_numbers[state as usize];
            if *number == 0 {
                let situation = Situation { state, most_regret: slack, ..of_the_row };
                self.pages.push(Page { situation, moves: None });
                *number = self.pages.len() as u32;
            }
            let situation = &mut self.pages[*number as usize - 1].situation;
            situation.most_regret = situation.most_regret.max(slack);
        }
        for page in &mut self.pages {
            page.moves = self.earlier.get(&page.situation).cloned();
        }
    }
}
