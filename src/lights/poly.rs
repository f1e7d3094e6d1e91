//! Polynomials over GF(2), a bit a coefficient. Every operation takes O(degree² / 64).

use crate::grid::bits;

/// The last word is never zero, so the zero polynomial has no words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Poly(Vec<u64>);

/// What Euclid's algorithm learns about `p` modulo `f`.
pub(super) struct Bezout {
    pub gcd: Poly,
    /// `inverse · p ≡ gcd`.
    pub inverse: Poly,
    /// `f / gcd`, whose multiples are all that `p` sends to zero.
    pub annihilator: Poly,
}

impl Poly {
    /// The polynomial whose coefficients are the bits of `coefficients`.
    pub fn from_bits(coefficients: u64) -> Self {
        Self(if coefficients == 0 { Vec::new() } else { vec![coefficients] })
    }

    /// `F(index)` at `y`, where F(0) = 0, F(1) = 1 and F(j+1) = y·F(j) + F(j−1).
    pub fn fibonacci(index: usize, y: &Self) -> Self {
        // Doubling: F(2j) = y·F(j)², and F(2j+1) = F(j)² + F(j+1)².
        let (mut low, mut high) = (Self::default(), Self::from_bits(1));
        for bit in (0..=index.ilog2()).rev() {
            let (mut odd, high_squared) = (low.squared(), high.squared());
            let is_odd = index >> bit & 1 == 1;
            let even = y.times(if is_odd { &high_squared } else { &odd });
            odd.add_shifted(&high_squared, 0);
            (low, high) = if is_odd { (odd, even) } else { (even, odd) };
        }
        low
    }

    /// One more than the degree, and 0 for the zero polynomial.
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |top| self.0.len() * 64 - top.leading_zeros() as usize)
    }

    pub fn coefficient(&self, power: usize) -> bool {
        bits::contains(&self.0, power)
    }

    /// Adds `other · x^shift`.
    pub fn add_shifted(&mut self, other: &Self, shift: usize) {
        let (start, end) = (shift / 64, shift / 64 + other.0.len() + 1);
        if self.0.len() < end {
            self.0.resize(end, 0);
        }
        vectorized!(_ => xor_shifted(&mut self.0[start..end], &other.0, shift % 64));
        while self.0.pop_if(|top| *top == 0).is_some() {}
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        bits::ones(self.0.iter().copied()).for_each(|power| product.add_shifted(other, power));
        product
    }

    /// Leaves the remainder in `self`, and passes each power of the quotient to `on_term`.
    pub fn reduce(&mut self, divisor: &Self, mut on_term: impl FnMut(usize)) {
        while let Some(power) = self.len().checked_sub(divisor.len()) {
            self.add_shifted(divisor, power);
            on_term(power);
        }
    }

    pub fn bezout(p: Self, f: Self) -> Bezout {
        /// Throughout, `value` is `factor` times p, modulo f.
        struct Remainder {
            value: Poly,
            factor: Poly,
        }
        let mut older = Remainder { value: f, factor: Self::default() };
        let mut newer = Remainder { value: p, factor: Self::from_bits(1) };
        while newer.value != Self::default() {
            older
                .value
                .reduce(&newer.value, |power| older.factor.add_shifted(&newer.factor, power));
            std::mem::swap(&mut older, &mut newer);
        }
        Bezout { gcd: older.value, inverse: older.factor, annihilator: newer.factor }
    }

    /// Over GF(2) the cross terms cancel, so squaring only spreads the bits apart.
    fn squared(&self) -> Self {
        let mut words = bits::empty((2 * self.len()).saturating_sub(1));
        bits::ones(self.0.iter().copied()).for_each(|power| bits::set(&mut words, 2 * power, true));
        Self(words)
    }
}

/// `target` is one word longer than `source`, and `shift` is below 64.
#[inline(always)]
fn xor_shifted(target: &mut [u64], source: &[u64], shift: usize) {
    let (Some(&first), Some(&last)) = (source.first(), source.last()) else { return };
    let spill = |word: u64| word >> 1 >> (63 - shift);
    target[0] ^= first << shift;
    for ((word, &low), &high) in target[1..].iter_mut().zip(source).zip(&source[1..]) {
        *word ^= high << shift | spill(low);
    }
    target[source.len()] ^= spill(last);
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::Poly;

    #[rstest]
    fn doubling_matches_the_recurrence(#[values(0b10, 0b11)] y: u64) {
        let y = Poly::from_bits(y);
        let (mut older, mut newer) = (Poly::default(), Poly::from_bits(1));
        for index in 1..200 {
            assert_eq!(Poly::fibonacci(index, &y), newer, "F({index})");
            older.add_shifted(&y.times(&newer), 0);
            std::mem::swap(&mut older, &mut newer);
        }
    }

    #[rstest]
    #[case::coprime(0b111, 0b1011, 1)]
    #[case::a_common_factor(0b101, 0b1001, 0b11)]
    #[case::a_divisor(0b11, 0b101, 0b11)]
    #[case::across_words(1 << 63 | 1, 1 << 42 | 1, 1 << 21 | 1)]
    fn euclid_finds_the_gcd_and_its_factors(#[case] p: u64, #[case] f: u64, #[case] gcd: u64) {
        let [p, f, gcd] = [p, f, gcd].map(Poly::from_bits);
        let found = Poly::bezout(p.clone(), f.clone());
        let mut product = found.inverse.times(&p);
        product.reduce(&f, |_| ());
        assert_eq!((&found.gcd, product, found.annihilator.times(&gcd)), (&gcd, gcd.clone(), f));
    }
}
