//! What the rows to come need to know about the rows so far: the state of the last one.
//!
//! A stone is never beside an uncovered point, so a row of n points has about 2.41ⁿ states, not 3ⁿ.
//! Read as digits with Pell numbers for place values, those states are exactly 0, 1, 2… in order.
//! With two points the place values are 2 and 1:
//!
//! ```text
//! number   0    1    2    3    4    5    6       S stone, digit 0
//! state    SS   SC   CS   CC   CU   UC   UU      C covered, 1;  U uncovered, 2
//! ```

use std::ops::Range;

/// The state of one point, and its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Stone = 0,
    Covered = 1,
    Uncovered = 2,
}

impl Point {
    pub const ALL: [Self; 3] = [Self::Stone, Self::Covered, Self::Uncovered];
}

/// Each state of a row shorter than this has a number below 2³².
pub const TOO_WIDE: usize = 25;

/// The value of place `n`, counted from 1: also how many rows of n points start with a stone.
pub fn place_value(n: usize) -> usize {
    const PELL: [usize; TOO_WIDE + 1] = {
        let (mut pell, mut n) = ([1; TOO_WIDE + 1], 2);
        pell[0] = 0;
        while n <= TOO_WIDE {
            pell[n] = 2 * pell[n - 1] + pell[n - 2];
            n += 1;
        }
        pell
    };
    PELL[n]
}

/// How many states a row of `n` points has.
pub fn states(n: usize) -> usize {
    place_value(n + 1) + place_value(n)
}

/// The numbers of the rows of `n` points that start with `first`.
pub fn starting_with(first: Point, n: usize) -> Range<usize> {
    let (stones, all) = (place_value(n), states(n));
    match first {
        Point::Stone => 0..stones,
        Point::Covered => stones..all - stones,
        Point::Uncovered => all - stones..all,
    }
}

pub fn first_point(number: usize, width: usize) -> Point {
    let covered = starting_with(Point::Covered, width);
    Point::ALL[usize::from(number >= covered.start) + usize::from(number >= covered.end)]
}

/// The points of state `number`, from the highest place to the lowest.
pub fn points(mut number: usize, width: usize) -> impl Iterator<Item = Point> {
    (1..=width).rev().map(move |n| {
        let point = first_point(number, n);
        number -= point as usize * place_value(n);
        point
    })
}

/// A state as two sets of points, with the lowest place in bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks {
    pub stones: usize,
    pub uncovered: usize,
}

impl Masks {
    pub fn of(number: usize, width: usize) -> Self {
        points(number, width).fold(Self::default(), |masks, point| Self {
            stones: masks.stones << 1 | usize::from(point == Point::Stone),
            uncovered: masks.uncovered << 1 | usize::from(point == Point::Uncovered),
        })
    }
}

/// Numbers the states of one width.
pub struct Numbering {
    /// For each mask, the sum of its place values.
    sums: Vec<u32>,
}

impl Numbering {
    /// Bit 0, bit 1… of a mask stand for these places.
    pub fn new(places: impl Iterator<Item = usize>) -> Self {
        let mut sums = vec![0];
        for place in places {
            sums.extend_from_within(..);
            let half = sums.len() / 2;
            sums[half..].iter_mut().for_each(|sum| *sum += place_value(place) as u32);
        }
        Self { sums }
    }

    /// The mask of all points.
    pub fn all(&self) -> usize {
        self.sums.len() - 1
    }

    pub fn number(&self, Masks { stones, uncovered }: Masks) -> usize {
        (self.sums[self.all() ^ stones] + self.sums[uncovered]) as usize
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pretty_assertions::assert_eq;
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn numbers_count_the_possible_rows_in_dictionary_order(#[values(1, 2, 3, 7)] width: usize) {
        let clash =
            |pair: &[Point]| pair.contains(&Point::Stone) && pair.contains(&Point::Uncovered);
        let rows = std::iter::repeat_n(Point::ALL, width).multi_cartesian_product();
        let possible = rows.filter(|row| !row.windows(2).any(clash)).collect_vec();
        let numbered = (0..states(width)).map(|number| points(number, width).collect_vec());
        assert_eq!(numbered.collect_vec(), possible);
    }

    #[rstest]
    fn masks_lead_back_to_their_number(#[values(1, 4, 9)] width: usize) {
        let numbering = Numbering::new(1..=width);
        assert!((0..states(width)).all(|n| numbering.number(Masks::of(n, width)) == n));
    }
}
