//! Confirms a ring certificate. It walks forwards where the search walks backwards, counts waste
//! straight from its definition, and takes nothing from the search but the potentials.

use super::{Certificate, Sides};

const STONE: usize = 0;
const COVERED: usize = 1;
const UNCOVERED: usize = 2;
const UNREACHED: i32 = 1 << 29;

/// The s for which the certificate proves that every cover of its m×n boards wastes at least
/// 2(m+n) − s, or `None` if it proves nothing. Any potentials give a true bound; good ones give
/// a small s.
pub fn shortfall(certificate: &Certificate) -> Option<i32> {
    let Certificate { sides, depth, ref potentials } = *certificate;
    if !sides.fit(depth) {
        return None;
    }
    let lines: Vec<usize> =
        (0..3usize.pow(depth as u32)).filter(|&state| is_line(state, depth)).collect();
    if lines.len() != potentials.len() {
        return None;
    }
    let start = || {
        let mut waste = vec![UNREACHED; 3usize.pow(depth as u32)];
        lines.iter().zip(potentials).for_each(|(&state, &p)| waste[state] = -i32::from(p));
        Walk { depth, spare: waste.clone(), waste }
    };
    let least_gain = |walk: Walk| {
        lines.iter().zip(potentials).map(|(&state, &p)| walk.waste[state] + i32::from(p)).min()
    };
    if let Sides::AtLeast(_) = sides {
        // Each extra line lengthens the border by 1, so it must waste at least 1.
        let mut walk = start();
        walk.line(true);
        least_gain(walk).filter(|&gain| gain >= 1)?;
    }
    let (mut walk, lap) = (start(), sides.lap());
    for side in &lap {
        walk.corner();
        // A corner's innermost point touches only points of the rings, so it has no excuse.
        (0..side - 2 * depth).for_each(|line| walk.line(line > 0));
    }
    let border = lap.iter().sum::<usize>() as i32;
    Some((border - least_gain(walk)?) * (4 / lap.len() as i32))
}

/// Whether the state can describe a straight line: no stone beside an uncovered point.
fn is_line(state: usize, depth: usize) -> bool {
    let pairs = std::iter::successors(Some(state), |rest| Some(rest / 3)).take(depth - 1);
    pairs
        .map(|rest| (rest % 3, rest / 3 % 3))
        .all(|pair| pair != (STONE, UNCOVERED) && pair != (UNCOVERED, STONE))
}

/// The least waste with which each state of the frontier is reached. A state has one digit in base
/// 3 for each ring, the outermost highest. Waste is the arms of stones, less the points covered.
struct Walk {
    depth: usize,
    waste: Vec<i32>,
    spare: Vec<i32>,
}

impl Walk {
    /// One line across a side. A stone in the innermost ring has an arm that is not counted.
    fn line(&mut self, may_excuse: bool) {
        for ring in 0..self.depth {
            let innermost = ring + 1 == self.depth;
            let arms = if innermost { 4 } else { 5 };
            self.point(ring, ring.checked_sub(1), arms, innermost && may_excuse);
        }
    }

    /// A corner's square: the triangle up to its diagonal, then the triangle beyond.
    fn corner(&mut self) {
        for len in (1..=self.depth).rev() {
            (0..len)
                .for_each(|ring| self.point(ring, ring.checked_sub(1), 5, ring + 1 == self.depth));
        }
        for len in 1..self.depth {
            (0..len).rev().for_each(|ring| self.point(ring, Some(ring + 1), 5, false));
        }
    }

    /// Replaces a ring's point by the next in that ring, which also touches the point in `beside`.
    /// The old point has met all its neighbours in the rings, so it is covered now or excused.
    fn point(&mut self, ring: usize, beside: Option<usize>, arms: i32, excused: bool) {
        let place_of = |ring: usize| 3usize.pow((self.depth - 1 - ring) as u32);
        let (place, other_place) = (place_of(ring), beside.map_or(0, place_of));
        let run = place_of(ring.max(beside.unwrap_or(ring)));
        let block = 3 * place.max(other_place);
        let others = if beside.is_some() { STONE..=UNCOVERED } else { COVERED..=COVERED };
        self.spare.fill(UNREACHED);
        for (old, other, stone) in itertools::iproduct!(STONE..=UNCOVERED, others, [false, true]) {
            let old_is_covered = old != UNCOVERED || stone;
            if !old_is_covered && !excused {
                continue;
            }
            let (new, new_other) = match (stone, old == STONE || other == STONE) {
                (true, _) => (STONE, if other == UNCOVERED { COVERED } else { other }),
                (false, true) => (COVERED, other),
                (false, false) => (UNCOVERED, other),
            };
            let added = i32::from(stone) * arms - i32::from(old_is_covered);
            let from = old * place + other * other_place;
            let to = new * place + new_other * other_place;
            for (before, after) in self.waste.chunks(block).zip(self.spare.chunks_mut(block)) {
                for (before, after) in before[from..][..run].iter().zip(&mut after[to..][..run]) {
                    *after = before.wrapping_add(added).min(*after);
                }
            }
        }
        std::mem::swap(&mut self.waste, &mut self.spare);
    }
}
