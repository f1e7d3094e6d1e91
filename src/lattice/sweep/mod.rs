//! A pruned sweep of the board from the top: it counts, lists or finds the covers within a limit.
//!
//! A wide board has too many states to weigh them all, so it is cut into two strips that take turns
//! to fill a row. Their costs-to-go add up to a lower bound on the rest. The *slack* of the rows so
//! far is the limit, less their cost and that bound; a move whose regret exceeds it leads nowhere.
//!
//! [`layer`] holds the prefixes still in play, [`tally`] what is remembered of each, and
//! [`move_book`] their moves. [`endless`] runs the same sweep down a board that has no bottom.

pub(super) mod endless;
mod layer;
mod move_book;
mod tally;

use num_bigint::BigUint;

use super::Position;
use super::rows::cost_to_go::{Columns, CostToGo};
use super::rows::frontier::{Point, states};
use super::rows::kernel::{COVER_FROM_ACROSS, STONE};
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size};
use layer::Prefix;
use move_book::MoveBook;
use tally::{AllParents, FirstParent, Parents, Tally};

/// How many minimum covers a board has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The size of each.
    pub stones: usize,
    /// How many there are.
    pub covers: BigUint,
}

pub(super) struct Sweep {
    size: Size,
    /// One whole strip, or the two sides of a cut.
    strips: Vec<CostToGo>,
    books: Vec<MoveBook>,
    budget: Budget,
}

/// The smallest covers within a limit.
struct Finish<T> {
    stones: usize,
    tallies: Vec<T>,
}

/// One strip's row in a cover, and the prefixes of the layer before that it continues.
struct Link<P> {
    stones: u32,
    parents: P,
}

impl Sweep {
    /// Cuts the columns after `cut` of them. 0 leaves them whole.
    pub fn new(position: &Position, cut: usize, budget: &Budget) -> Result<Self, Undecided> {
        let size = position.size();
        let parts = match cut {
            1.. if cut < size.columns() => vec![Columns::From(cut), Columns::Before(cut)],
            _ => vec![Columns::All],
        };
        let (mut strips, mut budget) = (Vec::new(), budget.clone());
        for columns in parts {
            let strip = CostToGo::new(position, columns, &budget)?;
            budget = budget.beside(strip.bytes() + 4 * states(strip.strip.width));
            strips.push(strip);
        }
        Ok(Self::of(size, strips, budget))
    }

    fn of(size: Size, strips: Vec<CostToGo>, budget: Budget) -> Self {
        let books = strips.iter().map(MoveBook::new).collect();
        Self { size, strips, books, budget }
    }

    /// No cover has fewer stones than this.
    pub fn lower_bound(&self) -> usize {
        (self.bound() as usize).div_ceil(STONE.into())
    }

    /// The same bound, in fifths of a stone.
    pub fn bound(&self) -> i32 {
        self.strips.iter().map(CostToGo::total).sum()
    }

    /// Counts the minimum covers, if they have at most `limit` stones.
    pub fn count(&mut self, limit: usize) -> Result<Option<Count>, Undecided> {
        fn total<T: Into<BigUint>>(finish: Finish<T>) -> Count {
            Count { stones: finish.stones, covers: finish.tallies.into_iter().map(T::into).sum() }
        }
        // Machine words saturate. If one does, the layer is emptied to end the sweep early.
        let mut overflowed = false;
        let in_words = self.run(limit, 1u64, |layer| {
            if layer.iter().any(|prefix| prefix.tally == u64::MAX) {
                overflowed = true;
                layer.clear();
            }
            0
        })?;
        if overflowed {
            return Ok(self.run(limit, BigUint::from(1u8), |_| 0)?.map(total));
        }
        Ok(in_words.map(total))
    }

    /// A minimum cover, if it has at most `limit` stones.
    pub fn find(&mut self, limit: usize) -> Result<Option<Board>, Undecided> {
        Ok(self.covers::<FirstParent>(limit, 1)?.pop())
    }

    /// Up to `most` minimum covers, if they have at most `limit` stones.
    pub fn list(&mut self, limit: usize, most: usize) -> Result<Vec<Board>, Undecided> {
        self.covers::<AllParents>(limit, most)
    }

    /// Sweeps down with each prefix remembering where it came from, then follows those links up.
    fn covers<P: Parents>(&mut self, limit: usize, most: usize) -> Result<Vec<Board>, Undecided> {
        let mut layers: Vec<Vec<Link<P>>> = Vec::new();
        let finish = self.run(limit, P::just(0), |layer| {
            let link = |(index, prefix): (usize, &mut Prefix<P>)| Link {
                stones: prefix.stones,
                parents: std::mem::replace(&mut prefix.tally, P::just(index as u32)),
            };
            layers.push(layer.iter_mut().enumerate().map(link).collect());
            layer.len() * (size_of::<Link<P>>() + P::just(0).heap_bytes())
        })?;
        let ends = finish.iter().flat_map(|finish| &finish.tallies).flat_map(P::indices);
        let mut waiting: Vec<(usize, u32)> = ends.map(|&end| (layers.len() - 1, end)).collect();
        let (mut covers, mut path) = (Vec::new(), vec![0; layers.len()]);
        while let Some((depth, index)) = waiting.pop().filter(|_| covers.len() < most) {
            let link = &layers[depth][index as usize];
            path[depth] = link.stones;
            if depth > 0 {
                waiting.extend(link.parents.indices().iter().map(|&parent| (depth - 1, parent)));
                continue;
            }
            self.budget.hold(covers.len(), 8 * self.size.rows() + 64)?;
            let mut cover = Board::empty(self.size);
            for (row, halves) in path.chunks(self.strips.len()).enumerate() {
                self.strips
                    .iter()
                    .zip(halves)
                    .for_each(|(strip, &half)| strip.place(&mut cover, row, half));
            }
            covers.push(cover);
        }
        Ok(covers)
    }

    /// Sweeps the whole board. `visit` sees each layer, and returns how many bytes of it it keeps.
    fn run<T: Tally>(
        &mut self,
        limit: usize,
        tally: T,
        mut visit: impl FnMut(&mut Vec<Prefix<T>>) -> usize,
    ) -> Result<Option<Finish<T>>, Undecided> {
        let mut layer = self.first_layer(i32::from(STONE) * limit as i32 - self.bound(), tally);
        let mut budget = self.budget.clone();
        for row in 0..self.size.rows() {
            budget.report("Sweeping rows", row, self.size.rows())?;
            for turn in 0..self.strips.len() {
                layer = self.advance(row, turn, layer, &budget)?;
                budget = budget.beside(visit(&mut layer));
            }
            if layer.is_empty() {
                return Ok(None);
            }
        }
        layer.retain(|prefix| self.is_finished(prefix));
        let Some(slack) = layer.iter().map(|prefix| prefix.slack).max() else { return Ok(None) };
        Ok(Some(Finish {
            stones: limit - slack as usize / usize::from(STONE),
            tallies: layer.into_iter().filter(|p| p.slack == slack).map(|p| p.tally).collect(),
        }))
    }

    fn first_layer<T>(&self, slack: i32, tally: T) -> Vec<Prefix<T>> {
        let [moving, resting] = [0, self.strips.len() - 1].map(|at| self.strips[at].strip.start());
        vec![Prefix { moving, resting, stones: 0, slack, tally }]
    }

    /// Between rows, the first strip is the one to move.
    fn is_finished<T>(&self, prefix: &Prefix<T>) -> bool {
        let mut states = self.strips.iter().zip([prefix.moving, prefix.resting]);
        states.all(|(side, state)| side.strip.is_finished(state))
    }

    /// Lets the strip whose `turn` it is fill a row.
    fn advance<T: Tally>(
        &mut self,
        row: usize,
        turn: usize,
        layer: Vec<Prefix<T>>,
        budget: &Budget,
    ) -> Result<Vec<Prefix<T>>, Undecided> {
        self.strips[turn].turn_to(row, budget)?;
        let in_play = layer.iter().map(|prefix| (prefix.moving, prefix.slack));
        self.books[turn].turn_to(&self.strips[turn], row, in_play, budget)?;
        let budget = budget.beside(self.books.iter().map(MoveBook::bytes).sum());
        let (book, states) = (&self.books[turn], states(self.strips[turn].strip.width));
        let survives = |prefix: &mut Prefix<T>| turn == 0 || self.settle_cut(row, prefix);
        let shares = layer::extend(&layer, book, states, &survives, &budget)?;
        drop(layer);
        Ok(match self.strips.len() {
            1 => shares.into_iter().flatten().collect(),
            _ => layer::hand_over(shares, states),
        })
    }

    /// With both strips level, each stone at the cut repays its rebate and covers the point across.
    /// Says whether any slack is left.
    fn settle_cut<T>(&self, row: usize, prefix: &mut Prefix<T>) -> bool {
        let (first, second) = (&self.strips[0], &self.strips[1]);
        let reach_into = |side: &CostToGo, state: &mut u32| {
            let before = side.cost(row + 1, *state);
            // The cut is the lowest place, so covering its point takes 1 off the state's number.
            *state -= u32::from(side.strip.at_cut(*state) == Point::Uncovered);
            i32::from(COVER_FROM_ACROSS) + side.cost(row + 1, *state) - before
        };
        let reaches_across = |side: &CostToGo, state: u32| {
            side.strip.at_cut(state) == Point::Stone && !side.rules(row).is_walled
        };
        if reaches_across(first, prefix.resting) {
            prefix.slack -= reach_into(second, &mut prefix.moving);
        }
        if reaches_across(second, prefix.moving) {
            prefix.slack -= reach_into(first, &mut prefix.resting);
        }
        prefix.slack >= 0
    }
}
