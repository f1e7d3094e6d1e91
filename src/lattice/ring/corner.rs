//! Carries a strip's costs backwards round a corner of the board.
//!
//! The frontier keeps one slot for each ring of points, so it turns without growing. On the way it
//! lies along the diagonal, where no two slots touch and all 3^depth states are possible.

use super::frontier::{self, Point, states};
use super::strip::{Costs, EXCUSE, IMPOSSIBLE, STONE, cheaper};

pub(super) struct Corner {
    depth: usize,
    /// Each state of a straight frontier, as a number in base 3.
    ternary: Vec<u32>,
}

impl Corner {
    pub fn new(depth: usize) -> Self {
        let ternary = |state: usize| {
            frontier::points(state, depth).fold(0, |number, point| 3 * number + point as u32)
        };
        Self { depth, ternary: (0..states(depth)).map(ternary).collect() }
    }

    /// The costs before the corner's square of points, from those after it.
    pub fn before(&self, after: &Costs) -> Costs {
        let depth = self.depth;
        let mut later = vec![IMPOSSIBLE; 3usize.pow(depth as u32)];
        let mut earlier = later.clone();
        self.ternary
            .iter()
            .zip(&after.extra)
            .for_each(|(&state, &cost)| later[state as usize] = cost);
        // Ever shorter lines inwards reach the diagonal, and ever longer lines outwards leave it.
        let inwards =
            (1..=depth).rev().flat_map(|len| (0..len).map(|ring| (ring, ring.checked_sub(1))));
        let outwards = (1..depth).flat_map(|len| (0..len).rev().map(|ring| (ring, Some(ring + 1))));
        // The outer rings move most often, so they get the high places and the long runs.
        let place = |ring: usize| 3usize.pow((depth - 1 - ring) as u32);
        for (ring, neighbour) in inwards.chain(outwards).rev() {
            let neglect = if ring == depth - 1 { EXCUSE } else { IMPOSSIBLE };
            let (place, beside) = (place(ring), neighbour.map(place));
            vectorized!(_ => point_before(&later, &mut earlier, place, beside, neglect));
            std::mem::swap(&mut later, &mut earlier);
        }
        Costs::new(after.base, self.ternary.iter().map(|&state| later[state as usize]).collect())
    }
}

#[inline(always)]
fn point_before(
    later: &[u8],
    earlier: &mut [u8],
    place: usize,
    neighbour: Option<usize>,
    neglect: u8,
) {
    let (besides, beside_place) = match neighbour {
        Some(place) => (&Point::ALL[..], place),
        None => (&[Point::Covered][..], 0),
    };
    let (run, block) = (neighbour.unwrap_or(place).min(place), 3 * place.max(beside_place));
    let offset =
        |(point, beside): (Point, Point)| point as usize * place + beside as usize * beside_place;
    for (above, &beside) in itertools::iproduct!(Point::ALL, besides) {
        let [without, with] = Point::outcomes(above, beside).map(offset);
        let (target, skip) =
            (offset((above, beside)), if above == Point::Uncovered { neglect } else { 0 });
        for (earlier, later) in earlier.chunks_exact_mut(block).zip(later.chunks_exact(block)) {
            cheaper(
                &mut earlier[target..][..run],
                [(&later[without..], skip), (&later[with..], STONE)],
            );
        }
    }
}
