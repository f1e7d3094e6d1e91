//! Counts minimum covers by inclusion–exclusion over the coloured squares.
//!
//! A set S of squares holds perm(S) overlays, so Σ ±perm(S)^r counts the lists of r overlays that
//! miss no square. In a minimum cover none repeats, so each set appears r! times. S is chosen a
//! row at a time, and choices that leave the same partial permanents are merged. The count
//! includes that of Latin squares, so it stays exponential.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use num_bigint::{BigInt, BigUint};

use super::plan::{Join, Role, Stage, TOO_MANY, plan};
use super::{Template, solve};
use crate::budget::{Budget, Undecided, confirm};

/// How many minimum covers a template has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The overlays in each, or `None` if the template cannot be covered.
    pub overlays: Option<usize>,
    /// How many different sets of that many overlays cover it.
    pub covers: BigUint,
}

/// Counts the minimum covers of a template.
///
/// ```
/// use gridproof::ormat::{self, Template};
///
/// let template = Template::new("1111/1111/1111/1100".parse()?)?;
/// let count = ormat::count(&template, &Default::default())?;
/// assert_eq!((count.overlays, count.covers), (Some(6), 46u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(template: &Template, budget: &Budget) -> Result<Count, Undecided> {
    let Some(overlays) = solve(template, budget)?.minimum() else {
        return Ok(Count { overlays: None, covers: BigUint::ZERO });
    };
    let mut lists = BigInt::from(1);
    let mut choices = Choices::start();
    for row in plan(template, budget)? {
        if row.role == Role::ClosesBlock {
            // Blocks share no line, so their lists of overlays combine freely.
            let terms =
                choices.permanents(budget)?.into_iter().enumerate().filter(|term| term.1 != 0);
            lists *= terms
                .map(|(permanent, sign)| BigInt::from(permanent).pow(overlays as u32) * sign)
                .sum::<BigInt>();
            choices = Choices::start();
        } else {
            choices = choices.extended(&row, budget)?;
        }
    }
    let orders: BigInt = (1..=overlays).product();
    confirm(&lists % &orders == BigInt::ZERO && lists > BigInt::ZERO, "a count")?;
    Ok(Count { overlays: Some(overlays), covers: (lists / orders).into_parts().1 })
}

/// The choices of squares so far, merged by their partial permanents, each with its sum of signs.
struct Choices {
    width: usize,
    permanents: Vec<u32>,
    signs: Vec<i64>,
}

impl Choices {
    fn start() -> Self {
        Self { width: 1, permanents: vec![1], signs: vec![1] }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, (&[u32], i64))> {
        let choices = self.permanents.chunks(self.width).zip(self.signs.iter().copied());
        choices.enumerate().filter(|(_, choice)| choice.1 != 0)
    }

    fn extended(&self, row: &Stage, budget: &Budget) -> Result<Self, Undecided> {
        let width = row.new_sets;
        let mut next = Self { width, permanents: Vec::new(), signs: Vec::new() };
        let (mut index, hasher) = (HashTable::<usize>::new(), DefaultHashBuilder::default());
        let (mut sums, mut key) = (vec![0u32; width], vec![0u32; width]);
        for (done, (old, sign)) in self.iter() {
            budget.report("Choosing squares", done, self.signs.len())?;
            // Start from the whole row, and drop or restore one square at a time.
            sums.fill(0);
            for &Join { from, to } in row.squares.iter().flatten() {
                sums[to] = sums[to].checked_add(old[from]).ok_or(TOO_MANY)?;
            }
            for Subset { sign, square, dropped } in gray_walk(row.squares.len(), sign) {
                key.copy_from_slice(&sums);
                if row.role == Role::PrecedesClose {
                    // The closing row only adds some of these up, so their order is immaterial.
                    key.sort_unstable();
                }
                let stored = |&choice: &usize| &next.permanents[choice * width..][..width];
                let entry = index.entry(
                    hasher.hash_one(&key[..]),
                    |c| stored(c) == key,
                    |c| hasher.hash_one(stored(c)),
                );
                let choice = *entry.or_insert(next.signs.len()).get();
                if choice == next.signs.len() {
                    budget.hold(choice, 2 * (4 * width + 24))?;
                    next.permanents.extend(&key);
                    next.signs.push(0);
                }
                next.signs[choice] = next.signs[choice].checked_add(sign).ok_or(TOO_MANY)?;
                for &Join { from, to } in &row.squares[square] {
                    sums[to] = if dropped { sums[to] - old[from] } else { sums[to] + old[from] };
                }
            }
        }
        Ok(next)
    }

    /// The sum of signs for each value of the whole permanent. Before a closing row, each partial
    /// permanent lacks one column, and that row has a square in it.
    fn permanents(&self, budget: &Budget) -> Result<Vec<i128>, Undecided> {
        let whole = |minors: &[u32]| minors.iter().map(|&minor| minor as usize).sum::<usize>();
        let largest = self.permanents.chunks(self.width).map(whole).fold(0, usize::max);
        budget.hold(largest, 32)?;
        let mut signs = vec![0; largest + 1];
        for (done, (minors, sign)) in self.iter() {
            budget.report("Adding permanents", done, self.signs.len())?;
            let mut permanent = whole(minors);
            for Subset { sign, square, dropped } in gray_walk(self.width, sign) {
                signs[permanent] += i128::from(sign);
                let minor = minors[square] as usize;
                permanent = if dropped { permanent - minor } else { permanent + minor };
            }
        }
        Ok(signs)
    }
}

/// One subset of a row's squares, and the change that leads to the next.
struct Subset {
    sign: i64,
    square: usize,
    /// Whether that square is dropped, or else restored.
    dropped: bool,
}

/// Visits the subsets of a row in Gray code order, the whole row first.
fn gray_walk(squares: usize, sign: i64) -> impl Iterator<Item = Subset> {
    (1..=1usize << squares).map(move |step| {
        let square = (step.trailing_zeros() as usize).min(squares - 1);
        let dropped = step >> (square + 1) & 1 == 0;
        Subset { sign: if step % 2 == 1 { sign } else { -sign }, square, dropped }
    })
}
