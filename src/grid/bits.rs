//! Sets of small numbers as slices of words, lowest bit first.

pub fn empty(capacity: usize) -> Vec<u64> {
    vec![0; capacity.div_ceil(64)]
}

pub fn full(capacity: usize) -> Vec<u64> {
    let mut words = vec![u64::MAX; capacity.div_ceil(64)];
    trim(&mut words, capacity);
    words
}

/// Clears the bits of the last word from `capacity` on.
pub fn trim(words: &mut [u64], capacity: usize) {
    if let Some(last) = words.last_mut() {
        *last &= u64::MAX >> (capacity.wrapping_neg() % 64);
    }
}

pub fn contains(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

pub fn set(words: &mut [u64], index: usize, value: bool) {
    let word = &mut words[index / 64];
    *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
}

pub fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The members in rising order.
pub fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(index * 64 + bit)
        })
    })
}

/// The least member of both sets.
pub fn first_common(a: &[u64], b: &[u64]) -> Option<usize> {
    let word = a.iter().zip(b).position(|(a, b)| a & b != 0)?;
    Some(word * 64 + (a[word] & b[word]).trailing_zeros() as usize)
}
