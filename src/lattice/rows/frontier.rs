//! What the rows to come need to know about the rows so far: the state of the last one.
//!
//! A stone is never beside an uncovered point, so a row of n points has about 2.41ⁿ states, not 3ⁿ.
//! Read as digits with Pell numbers for place values, those states are exactly 0, 1, 2… in order.

/// The state of one point, and its digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Point {
    Stone = 0,
    Covered = 1,
    Uncovered = 2,
}

impl Point {
    pub const ALL: [Self; 3] = [Self::Stone, Self::Covered, Self::Uncovered];

    /// What becomes of a new point, and of the one `beside` it, if it gets no stone and if it does.
    pub fn outcomes(above: Self, beside: Self) -> [(Self, Self); 2] {
        let is_reached = above == Self::Stone || beside == Self::Stone;
        [
            (if is_reached { Self::Covered } else { Self::Uncovered }, beside),
            (Self::Stone, if beside == Self::Uncovered { Self::Covered } else { beside }),
        ]
    }
}

/// Each state of a row shorter than this has a number below 2³².
pub(super) const TOO_WIDE: usize = 25;

/// The value of place `n`, counted from 1: also how many rows of n points start with a stone.
pub(super) fn place_value(n: usize) -> usize {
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
pub(super) fn states(n: usize) -> usize {
    place_value(n + 1) + place_value(n)
}

/// The numbers of the rows of `n` points that start with `first`.
pub(super) fn starting_with(first: Point, n: usize) -> std::ops::Range<usize> {
    let (stones, all) = (place_value(n), states(n));
    match first {
        Point::Stone => 0..stones,
        Point::Covered => stones..all - stones,
        Point::Uncovered => all - stones..all,
    }
}

pub(super) fn first_point(number: usize, width: usize) -> Point {
    let covered = starting_with(Point::Covered, width);
    Point::ALL[usize::from(number >= covered.start) + usize::from(number >= covered.end)]
}

/// The points of state `number`, from the highest place to the lowest.
pub(super) fn points(mut number: usize, width: usize) -> impl Iterator<Item = Point> {
    (1..=width).rev().map(move |n| {
        let point = first_point(number, n);
        number -= point as usize * place_value(n);
        point
    })
}

/// Numbers the states of one width, given as masks with the lowest place in bit 0.
pub(super) struct Numbering {
    /// For each mask, the sum of its place values.
    sums: Vec<u32>,
}

impl Numbering {
    pub fn new(width: usize) -> Self {
        let mut sums = vec![0];
        for place in 1..=width {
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

    pub fn number(&self, stones: usize, uncovered: usize) -> usize {
        (self.sums[self.all() ^ stones] + self.sums[uncovered]) as usize
    }
}
