//! The best ways to finish a position.

use super::rows::cost_to_go::{Columns, CostToGo};
use super::sweep::Sweep;
use super::{Count, Minimum, Position, Proof, WIDEST_STRIP, prove, solve, usual_cut};
use crate::budget::{Budget, Undecided, confirm};
use crate::grid::Board;

/// A sweep that needs more memory than this is slower than weighing whole rows.
const QUICK_SWEEP_BYTES: usize = 256 << 20;

/// The smallest cover that keeps a position's stones and avoids its holes. It never cites.
pub fn complete(position: &Position, budget: &Budget) -> Result<Minimum, Undecided> {
    let (size, placed) = (position.size(), position.stones());
    if position.is_blank() {
        return prove(size, budget);
    }
    if position.is_completed_by(&placed) {
        return Ok(Minimum { stones: placed, proof: Proof::Placed });
    }
    if usual_cut(size) == 0 {
        return by_rows(position, budget);
    }
    if size.upright().columns() > WIDEST_STRIP {
        return by_sweep(position, budget);
    }
    match by_sweep(position, &budget.at_most(QUICK_SWEEP_BYTES)) {
        Err(Undecided::Memory(_)) => by_rows(position, budget),
        found => found,
    }
}

/// How many smallest covers keep a position's stones and avoid its holes.
///
/// `cut` divides the shorter side into strips after that many points: 0 leaves it whole, and `None`
/// leaves it to the solver. Each cut prunes differently, so a second is a second way to the number.
pub fn count_completions(
    position: &Position,
    cut: Option<usize>,
    budget: &Budget,
) -> Result<Count, Undecided> {
    let count = sweeping(position, cut, budget, |sweep, limit| sweep.count(limit))?;
    Ok(count.0)
}

/// Those covers in dictionary order, or `most` of them if there are more.
pub fn list_completions(
    position: &Position,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Board>, Undecided> {
    let list = |sweep: &mut Sweep, limit: usize| {
        Ok(Some(sweep.list(limit, most.max(1))?).filter(|covers| !covers.is_empty()))
    };
    let (covers, stance) = sweeping(position, None, budget, list)?;
    let mut covers: Vec<Board> =
        covers.into_iter().take(most).map(|cover| stance.restore(cover)).collect();
    confirm(covers.iter().all(|cover| position.is_completed_by(cover)), "a placement")?;
    covers.sort_by_cached_key(Board::to_string);
    Ok(covers)
}

pub(super) fn by_rows(position: &Position, budget: &Budget) -> Result<Minimum, Undecided> {
    let upright = position.upright();
    let mut rows = CostToGo::new(&upright, Columns::All, budget)?;
    let fewest = rows.fewest_stones();
    let stones = Stance::upright(position).restore(rows.placement(upright.size(), budget)?);
    confirm(stones.count() == fewest && position.is_completed_by(&stones), "a placement")?;
    Ok(Minimum { stones, proof: Proof::Rows })
}

fn by_sweep(position: &Position, budget: &Budget) -> Result<Minimum, Undecided> {
    let (cover, stance) = sweeping(position, None, budget, |sweep, limit| sweep.find(limit))?;
    let stones = stance.restore(cover);
    confirm(position.is_completed_by(&stones), "a placement")?;
    Ok(Minimum { stones, proof: Proof::Sweep })
}

/// Which way round a position is swept.
#[derive(Clone, Copy)]
enum Stance {
    AsGiven,
    Transposed,
}

impl Stance {
    fn upright(position: &Position) -> Self {
        if position.size() == position.size().upright() { Self::AsGiven } else { Self::Transposed }
    }

    fn restore(self, cover: Board) -> Board {
        match self {
            Self::AsGiven => cover,
            Self::Transposed => cover.transposed(),
        }
    }
}

/// Raises the limit on stones until `ask` finds covers. Each stone more multiplies the work, so the
/// sweeps that find nothing cost little beside the last.
fn sweeping<T>(
    position: &Position,
    cut: Option<usize>,
    budget: &Budget,
    ask: impl Fn(&mut Sweep, usize) -> Result<Option<T>, Undecided>,
) -> Result<(T, Stance), Undecided> {
    let size = position.size();
    let (mut sweep, stance) = match cut {
        None if !position.is_blank() && usual_cut(size) > 0 => tightest(position, budget)?,
        _ => {
            let cut = cut.unwrap_or(usual_cut(size));
            (Sweep::new(&position.upright(), cut, budget)?, Stance::upright(position))
        }
    };
    let mut limit = sweep.lower_bound();
    if position.is_blank() {
        limit = solve(size, budget)?.stones.count();
    }
    for limit in limit..=size.cells() {
        if let Some(found) = ask(&mut sweep, limit)? {
            return Ok((found, stance));
        }
    }
    Err(Undecided::Rejected("a sweep"))
}

/// Holes and stones make some cuts far better than others. The highest bound prunes the most.
fn tightest(position: &Position, budget: &Budget) -> Result<(Sweep, Stance), Undecided> {
    let size = position.size();
    let mut stances = vec![(position.upright(), Stance::upright(position))];
    if size.is_square() {
        stances.push((position.transposed(), Stance::Transposed));
    }
    let (width, mut best) = (size.upright().columns(), None::<(Sweep, Stance)>);
    for (stood, stance) in stances {
        for cut in (width - 1) / 2..=width / 2 + 1 {
            let sweep = Sweep::new(&stood, cut, budget)?;
            if best.as_ref().is_none_or(|best| sweep.bound() > best.0.bound()) {
                best = Some((sweep, stance));
            }
        }
    }
    best.ok_or(Undecided::Rejected("a sweep"))
}
