use gridproof::grid::Board;
use gridproof::lights::{self, Outcome, Solution, self_solving};
use gridproof::plain;
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ample, random_board, size};

fn solution(lit: &Board) -> Option<Solution> {
    match lights::solve(lit, &ample()).unwrap() {
        Outcome::Solved(solution) => Some(solution),
        Outcome::Unsolvable { .. } => None,
    }
}

/// The length of every solution: try each top row, and press beneath each light left on.
fn lengths_by_chasing(lit: &Board) -> Vec<usize> {
    let chase = |top: Board| {
        let mut presses = Board::with_cells(lit.size(), top.cells());
        for row in 1..lit.size().rows() {
            let left = plain::press_each(lit, &presses);
            left.cells_in(row - 1).for_each(|column| presses.set(row, column, true));
        }
        plain::press_each(lit, &presses).is_empty().then(|| presses.count())
    };
    Board::every(size(1, lit.size().columns())).unwrap().filter_map(chase).collect()
}

/// OEIS A159257.
#[test]
fn nullities_of_squares() {
    let nullities: Vec<usize> = (1..=20).map(|n| lights::nullity(size(n, n))).collect();
    assert_eq!(nullities, [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0]);
}

/// OEIS A075464.
#[test]
fn fewest_presses_from_all_on() {
    let fewest = |n| solution(&Board::full(size(n, n))).unwrap().presses.count();
    assert_eq!(
        (1..=54).map(fewest).collect::<Vec<_>>(),
        [
            1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245,
            276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761, 772,
            561, 696, 891, 940, 953, 772, 1069, 1188, 971, 1096, 1165, 1220, 1317, 1256, 1487,
            1400
        ]
    );
}

#[test]
fn solutions_match_trying_every_top_row() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..400 {
        let size = size(rng.usize(1..12), rng.usize(1..10));
        let mut lit = random_board(&mut rng, size, 0.5);
        if round % 2 == 0 {
            lit = plain::press_each(&Board::empty(size), &lit);
        }
        let (lengths, outcome) = (lengths_by_chasing(&lit), lights::solve(&lit, &ample()).unwrap());
        assert_eq!(outcome.solutions(), lengths.len().into(), "{lit:?}");
        assert_eq!(solution(&lit).map(|s| s.presses.count()), lengths.into_iter().min(), "{lit:?}");
    }
}

#[rstest]
#[case::narrow_scores(19, 19)]
#[case::wide_scores(404, 399)]
#[case::many_signatures(30, 32)]
fn fewest_matches_trying_every_quiet_pattern(#[case] rows: usize, #[case] columns: usize) {
    let size = size(rows, columns);
    let start = random_board(&mut fastrand::Rng::with_seed(4), size, 0.3);
    let basis: Vec<Board> = lights::quiet_patterns(size).collect();
    assert!((4..=20).contains(&basis.len()), "nullity {}", basis.len());
    let (mut presses, mut fewest) = (start.clone(), start.count());
    for step in 1..1usize << basis.len() {
        presses = presses ^ &basis[step.trailing_zeros() as usize];
        fewest = fewest.min(presses.count());
    }
    let found = solution(&lights::press(&Board::empty(size), &start)).unwrap();
    assert_eq!((found.presses.count(), found.fewest), (fewest, true));
}

#[test]
fn large_boards_are_cleared_or_refuted() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut refuted = 0;
    for _ in 0..200 {
        let size = size(rng.usize(1..200), rng.usize(1..200));
        let presses = random_board(&mut rng, size, 0.5);
        let lit = plain::press_each(&Board::empty(size), &presses);
        assert_eq!(lights::press(&Board::empty(size), &presses), lit);
        let Ok(Outcome::Solved(found)) = lights::solve_any(&lit, &ample()) else {
            panic!("{size}")
        };
        assert!(plain::press_each(&lit, &found.presses).is_empty());
        if let Outcome::Unsolvable { witness } = lights::solve_any(&presses, &ample()).unwrap() {
            assert!(plain::press_each(&Board::empty(size), &witness).is_empty());
            refuted += 1;
        }
    }
    assert!(refuted > 20);
}

#[test]
fn a_high_nullity_is_solved_without_a_claim_to_be_fewest() {
    let found = solution(&Board::full(size(61, 61))).unwrap();
    assert_eq!((found.nullity, found.fewest), (40, false));
}

#[test]
fn the_top_row_alone_is_that_of_a_whole_solution() {
    for size in [size(1, 1), size(5, 5), size(130, 67), size(3, 500)] {
        let Ok(Outcome::Solved(whole)) = lights::solve_any(&Board::full(size), &ample()) else {
            panic!()
        };
        assert_eq!(
            lights::all_on_top_row(size).unwrap().lines().next(),
            whole.presses.lines().next()
        );
    }
}

#[test]
fn dimensions_match_elimination_and_the_gcd_formula() {
    for (rows, columns) in itertools::iproduct!(1..=16, 1..=16) {
        let size = size(rows, columns);
        let equations =
            || self_solving::equations(size).map(|cells| Board::with_cells(size, cells));
        let presses = equations()
            .zip(size.positions())
            .map(|(sum, cell)| sum | &Board::with_cells(size, [cell]));
        assert_eq!(lights::nullity(size), size.cells() - plain::rank(presses, &ample()).unwrap());

        let dimension = self_solving::dimension(size);
        let gcd = (1..=rows + 1).rfind(|d| (rows + 1) % d == 0 && (columns + 1) % d == 0).unwrap();
        assert_eq!(
            [size.cells() - plain::rank(equations(), &ample()).unwrap(), gcd - 1],
            [dimension; 2]
        );
        assert!(self_solving::basis(size).all(|board| plain::has_even_neighbours(&board)));
        assert_eq!(plain::rank(self_solving::basis(size), &ample()), Ok(dimension));
    }
}

#[rstest]
fn the_list_matches_trying_every_board(
    #[values(1, 2, 3)] rows: usize,
    #[values(1, 3, 5)] columns: usize,
) {
    let size = size(rows, columns);
    let mut listed: Vec<Board> = self_solving::boards(size).collect();
    let mut tried =
        plain::boards_where(size, &ample(), |lit| plain::press_each(lit, lit).is_empty()).unwrap();
    listed.sort();
    tried.sort();
    assert_eq!(listed, tried);
}

#[test]
fn a_solver_for_one_size_agrees_with_solving_afresh() {
    let mut rng = fastrand::Rng::with_seed(20);
    let presses = |outcome: Outcome| match outcome {
        Outcome::Solved(found) => Some((found.presses.count(), found.fewest, found.nullity)),
        Outcome::Unsolvable { .. } => None,
    };
    for (rows, columns) in itertools::iproduct!(1..=9, 1..=9).chain([(1, 64), (32, 2), (2, 33)]) {
        let size = size(rows, columns);
        let solver = lights::Solver::new(size);
        for _ in 0..10 {
            let any = Board::from_fn(size, |_, _| rng.bool());
            for lit in [lights::press(&Board::empty(size), &any), any] {
                assert_eq!(
                    solver.solve(&lit, &ample()).map(presses),
                    lights::solve(&lit, &ample()).map(presses)
                );
            }
        }
    }
}
