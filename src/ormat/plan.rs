//! The order in which a count takes the rows, and what each row does to the partial permanents.
//!
//! After some rows, a *partial permanent* counts the ways to dot those rows using one particular
//! set of columns. Only columns *in play* need remembering: those that the rows so far touch, and
//! that a later row touches too. For the template 110/111/011, taken from the top:
//!
//! ```text
//! after row     in play     sets of columns that the dots can have taken
//!     1          1, 2       {1}  {2}
//!     2          2, 3       {2}  {3}          column 1 has had its last chance, so it is taken
//!     3          none       {}                the block is closed
//! ```

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::Template;
use crate::budget::{Budget, Undecided};

pub const TOO_MANY: Undecided =
    Undecided::OutOfReach("the template has too many overlays to count its covers");
/// Every subset of a row's squares is tried.
const MOST_SQUARES_IN_A_ROW: usize = 24;

type Columns = BTreeSet<usize>;

/// How one more row turns the partial permanents into the next ones.
pub struct Stage {
    /// For each coloured square of the row, what a dot on it does.
    pub squares: Vec<Vec<Join>>,
    pub new_sets: usize,
    pub role: Role,
}

/// A dot leads `from` a set of columns before its row `to` a set after it. Sets go by their numbers.
#[derive(Clone, Copy)]
pub struct Join {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    PrecedesClose,
    /// No later row shares a column with this one or those before.
    ClosesBlock,
}

/// How much a row would widen the search. The least is taken next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Novelty {
    starts_a_block: bool,
    new_columns: usize,
    squares: usize,
}

/// Orders the rows so that few columns are in play at once.
pub fn plan(template: &Template, budget: &Budget) -> Result<Vec<Stage>, Undecided> {
    let side = template.side();
    let mut waiting: Vec<Vec<usize>> =
        (0..side).map(|row| template.board().cells_in(row).collect()).collect();
    if waiting.iter().any(|columns| columns.len() > MOST_SQUARES_IN_A_ROW) {
        return Err(TOO_MANY);
    }
    let (mut squares_left, mut in_play) = (vec![0; side], vec![false; side]);
    waiting.iter().flatten().for_each(|&column| squares_left[column] += 1);
    let (mut sets, mut stages, mut joins) = (vec![Columns::new()], Vec::<Stage>::new(), 0);
    while let Some(next) = (0..waiting.len()).min_by_key(|&row| novelty(&waiting[row], &in_play)) {
        let columns = waiting.swap_remove(next);
        // The sets take far more than the joins, but only while their row is planned.
        joins += sets.len() * columns.len();
        budget.beside(64 * joins).hold(sets.len() * columns.len(), 4096)?;
        for &column in &columns {
            squares_left[column] -= 1;
            in_play[column] = squares_left[column] > 0;
        }
        let squares = join_row(&mut sets, &columns, &in_play);
        let role = if in_play.contains(&true) { Role::Ordinary } else { Role::ClosesBlock };
        if let Some(previous) = stages.last_mut().filter(|stage| stage.role == Role::Ordinary)
            && role == Role::ClosesBlock
        {
            previous.role = Role::PrecedesClose;
        }
        stages.push(Stage { squares, new_sets: sets.len(), role });
    }
    Ok(stages)
}

fn novelty(columns: &[usize], in_play: &[bool]) -> Novelty {
    let new_columns = columns.iter().filter(|&&column| !in_play[column]).count();
    Novelty { starts_a_block: new_columns == columns.len(), new_columns, squares: columns.len() }
}

/// Replaces the sets by those after a row with squares in `columns`, and returns the joins of each
/// square. `in_play` is as it stands after the row.
fn join_row(sets: &mut Vec<Columns>, columns: &[usize], in_play: &[bool]) -> Vec<Vec<Join>> {
    let mut numbers: HashMap<Columns, usize> = HashMap::new();
    let mut join = |from: usize, column: usize| {
        let mut set = sets[from].clone();
        let is_free = set.insert(column);
        // A column must be taken by its last row, and can then be forgotten.
        let misses_none = columns.iter().all(|column| in_play[*column] || set.remove(column));
        let fresh = numbers.len();
        (is_free && misses_none).then(|| Join { from, to: *numbers.entry(set).or_insert(fresh) })
    };
    let joins_of =
        |&column: &usize| (0..sets.len()).filter_map(|from| join(from, column)).collect();
    let squares = columns.iter().map(joins_of).collect();
    sets.resize(numbers.len(), Columns::new());
    numbers.into_iter().for_each(|(set, number)| sets[number] = set);
    squares
}
