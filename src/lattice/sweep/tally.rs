//! What a sweep remembers of the ways to reach a state: how many they are, or where they came from.

use num_bigint::BigUint;

pub trait Tally: Clone + Default + Send + Sync {
    /// Takes in other ways that reach the same state at the same cost.
    fn merge(&mut self, other: &Self);

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// `u64::MAX` stands for a count that has overflowed.
impl Tally for u64 {
    fn merge(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }
}

impl Tally for BigUint {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }

    fn heap_bytes(&self) -> usize {
        32 + self.bits() as usize / 8
    }
}

/// Indices into the layer before.
pub trait Parents: Tally {
    fn just(index: u32) -> Self;
    fn indices(&self) -> &[u32];
}

/// Enough to find one cover.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct FirstParent(u32);

impl Tally for FirstParent {
    fn merge(&mut self, _: &Self) {}
}

impl Parents for FirstParent {
    fn just(index: u32) -> Self {
        Self(index)
    }

    fn indices(&self) -> &[u32] {
        std::slice::from_ref(&self.0)
    }
}

/// Enough to list them all.
#[derive(Clone, Default)]
pub struct AllParents(Vec<u32>);

impl Tally for AllParents {
    fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    fn heap_bytes(&self) -> usize {
        64
    }
}

impl Parents for AllParents {
    fn just(index: u32) -> Self {
        Self(vec![index])
    }

    fn indices(&self) -> &[u32] {
        &self.0
    }
}
