//! Transposes a matrix of bytes, a tile of 16×16 at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

#[inline(always)]
pub fn transpose<S: Simd>(simd: S, from: &[u8], to: &mut [u8], rows: usize, columns: usize) {
    const TILE: usize = 16;
    if rows.min(columns) < TILE {
        let cells = itertools::iproduct!(0..rows, 0..columns);
        return cells
            .for_each(|(row, column)| to[column * rows + row] = from[row * columns + column]);
    }
    let starts =
        |len: usize| (0..len.div_ceil(TILE)).map(move |tile| (tile * TILE).min(len - TILE));
    for top in starts(rows) {
        for left in starts(columns) {
            let mut tile = [u8x16::splat(simd, 0); TILE];
            for (row, line) in tile.iter_mut().enumerate() {
                *line = u8x16::from_slice(simd, &from[(top + row) * columns + left..][..TILE]);
            }
            // Each perfect shuffle moves one bit of the row's index into the column's.
            for _ in 0..TILE.ilog2() {
                let before = tile;
                for row in 0..TILE / 2 {
                    (tile[2 * row], tile[2 * row + 1]) =
                        before[row].interleave(before[row + TILE / 2]);
                }
            }
            for (column, line) in tile.iter().enumerate() {
                line.store_slice(&mut to[(left + column) * rows + top..][..TILE]);
            }
        }
    }
}
