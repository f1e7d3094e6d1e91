//! Sets of small numbers as slices of words, lowest bit first.

use std::sync::LazyLock;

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

/// The first `len` bits as `0` and `1`.
pub fn digits(words: &[u64], len: usize) -> String {
    static EIGHTS: LazyLock<[[u8; 8]; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| std::array::from_fn(|bit| b'0' + (byte >> bit & 1) as u8))
    });
    let eights = &*EIGHTS;
    let spell = |word: &u64| word.to_le_bytes().map(|byte| eights[usize::from(byte)]);
    let mut text = words.iter().map(spell).collect::<Vec<_>>().into_flattened().into_flattened();
    text.truncate(len);
    String::from_utf8(text).expect("digits are ASCII")
}

/// The bits of a text of `0` and `1`, taken eight at a time, if it holds nothing else.
pub fn from_digits(text: &[u8]) -> Option<Vec<u64>> {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [b'0'; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut strays = 0;
    let pack = |block: &[u8; 64]| {
        u64::from_le_bytes(std::array::from_fn(|byte| {
            let eight = u64::from_le_bytes(block.as_chunks().0[byte]) ^ 0x3030_3030_3030_3030;
            strays |= eight & !0x0101_0101_0101_0101;
            // The product gathers the low bit of every byte in its top byte.
            (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }))
    };
    let words = blocks.iter().chain((!rest.is_empty()).then_some(&last)).map(pack).collect();
    (strays == 0).then_some(words)
}
