//! The largest value of a sparse Walsh–Hadamard transform, a cache-sized block at a time.
//!
//! A choice of d bits scores Σ ±weight, a term counting against it when it shares an odd number of
//! bits with the term's signature. That sign is a product of one sign for each part of the choice:
//!
//! ```text
//! choice =   block    │   place    │  lane       The block's bits are tried one value at a time,
//!          high bits  │ block_bits │ 4 bits      the places all at once by the transform, and the
//!                                                lanes all at once by the vector unit.
//! ```
//!
//! For one block, each term is put at the place that its signature names. It goes there as a vector
//! with its sign in each lane, negated if it clashes with the block's own bits. Transforming the
//! block then turns "what stands at each place" into "the score of each place". That takes O(2^d)
//! vector steps in all, whatever the number of terms.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16};
use num_traits::AsPrimitive;
use rayon::prelude::*;

use crate::budget::{Budget, Undecided};

const LANE_BITS: usize = 4;
const LANES: usize = 1 << LANE_BITS;
/// Each pass over a block transforms three of its bits.
const PASS_BITS: usize = 3;
const MAX_BLOCK_BITS: usize = 21;

pub(super) struct Term {
    pub signature: u32,
    pub weight: i32,
}

/// The greatest is the lowest choice with the best score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    score: i32,
    choice: Reverse<u32>,
}

const WORST: Scored = Scored { score: i32::MIN, choice: Reverse(0) };

/// The choice of `bits` bits with the best score.
pub(super) fn best_choice(terms: &[Term], bits: usize, budget: &Budget) -> Result<u32, Undecided> {
    // A block at least as long as the list of terms keeps filling it cheaper than transforming it.
    let free_bits = bits.saturating_sub(LANE_BITS);
    let wanted_bits = terms.len().max(512).next_power_of_two().ilog2() as usize;
    let block_bits = wanted_bits.min(free_bits).min(MAX_BLOCK_BITS).next_multiple_of(PASS_BITS);
    let blocks = 1usize << free_bits.saturating_sub(block_bits);
    // Narrow scores fit twice as many to a register.
    let is_narrow = terms.iter().map(|term| term.weight.abs()).sum::<i32>() <= i16::MAX.into();

    let batches = blocks.min(256);
    let finished = AtomicUsize::new(0);
    let best_of_batch = |batch: usize| {
        budget.report("Comparing solutions", finished.fetch_add(1, Ordering::Relaxed), batches)?;
        let blocks = batch * (blocks / batches)..(batch + 1) * (blocks / batches);
        Ok(vectorized!(simd => if is_narrow {
            best_of::<_, i16x16<_>>(simd, terms, block_bits, blocks)
        } else {
            best_of::<_, i32x16<_>>(simd, terms, block_bits, blocks)
        }))
    };
    let best = match batches {
        1 => best_of_batch(0),
        _ => (0..batches)
            .into_par_iter()
            .map(best_of_batch)
            .try_reduce(|| WORST, |a, b| Ok(a.max(b))),
    };
    Ok(best?.choice.0)
}

#[inline(always)]
fn best_of<S: Simd, V>(simd: S, terms: &[Term], block_bits: usize, blocks: Range<usize>) -> Scored
where
    V: SimdBase<S, Element: Into<i32>>,
    i32: AsPrimitive<V::Element>,
{
    // Entry s has each lane's sign for a signature ending in s. Entry s + LANES is its negative,
    // since every lane is made to share that one more bit with it.
    let signs: [V; 2 * LANES] = std::array::from_fn(|entry| {
        V::from_fn(simd, |lane| (1 - 2 * ((entry & (lane | LANES)).count_ones() % 2) as i32).as_())
    });
    let zero = V::splat(simd, 0.as_());
    let (mut block, mut best) = (vec![zero; 1 << block_bits], WORST);
    for index in blocks {
        let first_choice = (index << (block_bits + LANE_BITS)) as u32;
        block.fill(zero);
        for &Term { signature, weight } in terms {
            let flipped = (signature & first_choice).count_ones() as usize % 2;
            let place = (signature as usize >> LANE_BITS) % (1 << block_bits);
            block[place] += signs[signature as usize % LANES + flipped * LANES] * weight.as_();
        }
        let score = transform(&mut block).reduce_max();
        if score.into() > best.score {
            let earlier = block.iter().flat_map(V::as_slice).take_while(|&&other| other != score);
            let choice = Reverse(first_choice + earlier.count() as u32);
            best = Scored { score: score.into(), choice };
        }
    }
    best
}

/// Transforms the block in place, and returns each lane's largest value.
///
/// Each pass takes eight vectors whose places differ in just three bits, and replaces them by their
/// eight signed sums. Eight fit in registers, so the block is read once for three bits.
#[inline(always)]
fn transform<S: Simd, V: SimdBase<S>>(block: &mut [V]) -> V {
    let mut stride = 1;
    while stride < block.len() {
        for group in block.chunks_exact_mut(stride << PASS_BITS) {
            let mut rest = group;
            let mut part = || rest.split_off_mut(..stride).expect("a group has eight parts");
            let [a, b, c, d, e, f, g, h] =
                [part(), part(), part(), part(), part(), part(), part(), part()];
            for at in 0..stride {
                let eight = [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]];
                [a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]] =
                    shuffle(shuffle(shuffle(eight)));
            }
        }
        stride <<= PASS_BITS;
    }
    let mut largest = block[0];
    for &lanes in &*block {
        largest = largest.max(lanes);
    }
    largest
}

/// Sums of neighbours, then differences. Three of these are the transform of eight values.
#[inline(always)]
fn shuffle<S: Simd, V: SimdBase<S>>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h]
}
