//! Many boards of one size. What depends only on the size is worked out once.

use super::chase::{Reach, System};
use super::{MAX_SEARCHED_NULLITY, Outcome, Solution, confirmed, search};
use crate::budget::{Budget, Undecided};
use crate::grid::{Board, Size, bits};

/// Does what [`solve`](super::solve) does, for any number of boards of one size.
///
/// ```
/// use gridproof::lights::Solver;
/// use gridproof::{Budget, grid::Board};
///
/// let (size, budget) = ("2x3".parse()?, Budget::default());
/// let (solver, boards) = (Solver::new(size), Board::every(size).unwrap());
/// let solutions = boards.flat_map(|lit| solver.solve(&lit, &budget)).map(|found| found.solutions());
/// assert_eq!(solutions.sum::<gridproof::BigUint>(), 64u8.into());
/// # Ok::<(), gridproof::grid::SizeError>(())
/// ```
pub struct Solver {
    size: Size,
    system: System,
    table: Option<Table>,
}

/// Solving is linear: the presses for a board are the sum of those for each of its lamps. So a board
/// that fits in a word takes an addition for each lamp. Boards are held as their numbers.
struct Table {
    /// A lamp may have no solution alone. What its presses leave then cancels in any solvable board.
    presses_by_lamp: Vec<u64>,
    /// A basis. It has at most eight members, since the shorter side is at most 8.
    quiet_patterns: Vec<u64>,
}

impl Solver {
    /// Prepares for boards of this size.
    pub fn new(size: Size) -> Self {
        let system = System::new(size, Reach::Cross);
        let table = (size.cells() <= 64).then(|| Table {
            presses_by_lamp: (0..size.cells())
                .map(|lamp| Board::numbered(size, 1 << lamp))
                .flat_map(|lit| system.nearest_presses(&lit).number())
                .collect(),
            quiet_patterns: system.kernel().flat_map(|top| system.pattern(&top).number()).collect(),
        });
        Self { size, system, table }
    }

    /// Clears a board in the fewest presses. Panics on a board of another size.
    pub fn solve(&self, lit: &Board, budget: &Budget) -> Result<Outcome, Undecided> {
        assert!(lit.size() == self.size, "attempt to solve a board of another size");
        match self.table.as_ref().zip(lit.number()) {
            Some((table, number)) => confirmed(lit, table.solve(self.size, number)),
            None => search(&self.system, lit, MAX_SEARCHED_NULLITY, budget),
        }
    }
}

impl Table {
    fn solve(&self, size: Size, lit: u64) -> Outcome {
        let quiet = &self.quiet_patterns;
        if let Some(&odd) = quiet.iter().find(|&quiet| (quiet & lit).count_ones() % 2 == 1) {
            return Outcome::Unsolvable { witness: Board::numbered(size, odd) };
        }
        let mut presses = bits::ones([lit]).fold(0, |sum, lamp| sum ^ self.presses_by_lamp[lamp]);
        let mut fewest = presses;
        // A Gray code passes every solution, adding one quiet pattern at a time.
        for step in 1..1u32 << quiet.len() {
            presses ^= quiet[step.trailing_zeros() as usize];
            fewest = std::cmp::min_by_key(fewest, presses, |presses| presses.count_ones());
        }
        let presses = Board::numbered(size, fewest);
        Outcome::Solved(Solution { presses, fewest: true, nullity: quiet.len() })
    }
}
