//! Counts minimum covers by inclusion–exclusion over the coloured squares.
//!
//! A set S of squares holds perm(S) overlays, so Σ ±perm(S)^r counts the lists of r overlays that
//! miss no square. In a minimum cover none repeats, so each set appears r! times. S is chosen a
//! row at a time, and choices that leave the same partial permanents are merged. The count
//! includes that of Latin squares, so it stays exponential.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use num_bigint::{BigInt, BigUint};

use super::{Template, solve};
use crate::budget::{Budget, Undecided, confirm};

const TOO_MANY: Undecided =
    Undecided::OutOfReach("the template has too many overlays to count its covers");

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
        if row.closes_block {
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

/// How one more row turns the partial permanents into the next ones. There is one for each set of
/// columns that the rows so far can take.
struct Row {
    /// For each coloured square, the `(old, new)` sets of columns that a dot on it joins.
    squares: Vec<Vec<(usize, usize)>>,
    new_sets: usize,
    /// Whether no later row shares a column with this one or those before.
    closes_block: bool,
    precedes_close: bool,
}

/// Orders the rows so that few columns are in play at once.
fn plan(template: &Template, budget: &Budget) -> Result<Vec<Row>, Undecided> {
    let side = template.side();
    let mut waiting: Vec<Vec<usize>> =
        (0..side).map(|row| template.board().cells_in(row).collect()).collect();
    if waiting.iter().any(|columns| columns.len() > 24) {
        return Err(TOO_MANY);
    }
    let mut squares_left = vec![0; side];
    waiting.iter().flatten().for_each(|&column| squares_left[column] += 1);
    let mut in_play = vec![false; side];
    let mut sets: Vec<BTreeSet<usize>> = vec![BTreeSet::new()];
    let (mut rows, mut joins): (Vec<Row>, usize) = (Vec::new(), 0);
    let novelty = |columns: &[usize], in_play: &[bool]| {
        let new = columns.iter().filter(|&&column| !in_play[column]).count();
        (new == columns.len(), new, columns.len())
    };
    while let Some(next) = (0..waiting.len()).min_by_key(|&row| novelty(&waiting[row], &in_play)) {
        let columns = waiting.swap_remove(next);
        // The sets take far more than the joins, but only while their row is planned.
        joins += sets.len() * columns.len();
        budget.beside(64 * joins).hold(sets.len() * columns.len(), 4096)?;
        for &column in &columns {
            squares_left[column] -= 1;
            in_play[column] = squares_left[column] > 0;
        }
        let mut numbers: HashMap<BTreeSet<usize>, usize> = HashMap::new();
        let mut join = |old: usize, column: usize| {
            let mut set = sets[old].clone();
            // A column must be taken by its last row, and can then be forgotten.
            let fits = set.insert(column) && columns.iter().all(|c| in_play[*c] || set.remove(c));
            let fresh = numbers.len();
            fits.then(|| (old, *numbers.entry(set).or_insert(fresh)))
        };
        let squares = columns
            .iter()
            .map(|&c| (0..sets.len()).filter_map(|old| join(old, c)).collect())
            .collect();
        sets.resize(numbers.len(), BTreeSet::new());
        numbers.into_iter().for_each(|(set, number)| sets[number] = set);
        let closes_block = !in_play.contains(&true);
        if let Some(previous) = rows.last_mut() {
            previous.precedes_close = closes_block;
        }
        rows.push(Row { squares, new_sets: sets.len(), closes_block, precedes_close: false });
    }
    Ok(rows)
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

    fn extended(&self, row: &Row, budget: &Budget) -> Result<Self, Undecided> {
        let width = row.new_sets;
        let mut next = Self { width, permanents: Vec::new(), signs: Vec::new() };
        let (mut index, hasher) = (HashTable::<usize>::new(), DefaultHashBuilder::default());
        let (mut sums, mut key) = (vec![0u32; width], vec![0u32; width]);
        for (done, (old, sign)) in self.iter() {
            budget.report("Choosing squares", done, self.signs.len())?;
            // Start from the whole row, and drop or restore one square at a time.
            sums.fill(0);
            for &(from, to) in row.squares.iter().flatten() {
                sums[to] = sums[to].checked_add(old[from]).ok_or(TOO_MANY)?;
            }
            for (sign, square, dropped) in gray_walk(row.squares.len(), sign) {
                key.copy_from_slice(&sums);
                if row.precedes_close {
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
                for &(from, to) in &row.squares[square] {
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
            for (sign, square, dropped) in gray_walk(self.width, sign) {
                signs[permanent] += i128::from(sign);
                let minor = minors[square] as usize;
                permanent = if dropped { permanent - minor } else { permanent + minor };
            }
        }
        Ok(signs)
    }
}

/// Visits the subsets of a row, the whole row first. Each item is the subset's sign, then
/// the square that changes next, and whether it is dropped or restored.
fn gray_walk(squares: usize, sign: i64) -> impl Iterator<Item = (i64, usize, bool)> {
    (1..=1usize << squares).map(move |step| {
        let square = (step.trailing_zeros() as usize).min(squares - 1);
        let dropped = step >> (square + 1) & 1 == 0;
        (if step % 2 == 1 { sign } else { -sign }, square, dropped)
    })
}
