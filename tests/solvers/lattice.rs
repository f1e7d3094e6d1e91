use gridproof::grid::{Board, Size};
use gridproof::lattice::{self, Position, Proof, Sides, check};
use gridproof::{Budget, Undecided, plain};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ample, random_board, size};

/// OEIS A104519, terms 3 to 31.
const SQUARES: [usize; 29] = [
    1, 2, 3, 4, 7, 10, 12, 16, 20, 24, 29, 35, 40, 47, 53, 60, 68, 76, 84, 92, 101, 111, 121, 131,
    141, 152, 164, 176, 188,
];

fn formula(size: Size) -> usize {
    (size.rows() + 2) * (size.columns() + 2) / 5 - 4
}

fn fewest(size: Size) -> usize {
    let minimum = lattice::solve(size, &ample()).unwrap();
    assert_eq!(minimum.stones.size(), size);
    assert_ne!(minimum.proof, Proof::Cited);
    minimum.stones.count()
}

#[test]
fn minima_of_squares() {
    assert_eq!((1..=29).map(|n| fewest(size(n, n))).collect::<Vec<_>>(), SQUARES);
}

/// OEIS A347632.
#[test]
fn minimum_covers_of_squares() {
    let covers = |n| u64::try_from(lattice::count(size(n, n), &ample()).unwrap().covers).unwrap();
    assert_eq!(
        (1..=19).map(covers).collect::<Vec<_>>(),
        [
            1, 6, 10, 2, 22, 288, 2, 52, 32, 4, 32, 21600, 18, 540360, 34528, 100406, 70266144,
            1380216154, 1682689266
        ]
    );
}

#[test]
fn counts_match_trying_every_set_under_every_cut() {
    for (rows, columns) in itertools::iproduct!(1..=9, 1..=9).filter(|(m, n)| m * n <= 18) {
        let size = size(rows, columns);
        let sizes: Vec<usize> =
            plain::dominating_sets(size, &ample()).unwrap().iter().map(Board::count).collect();
        let least = *sizes.iter().min().unwrap();
        let expected = (least, sizes.iter().filter(|&&stones| stones == least).count().into());
        for cut in 0..rows.min(columns) {
            let count = count_with_cut(size, cut, &ample()).unwrap();
            assert_eq!((count.stones, count.covers), expected, "{size}, cut {cut}");
        }
    }
}

#[test]
fn every_cut_gives_one_count() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let width = rng.usize(2..=11);
        let size = size(width, rng.usize(width..40));
        let cut = count_with_cut(size, rng.usize(1..width), &ample());
        assert_eq!(cut.unwrap(), lattice::count(size, &ample()).unwrap(), "{size}");
    }
}

#[test]
fn counts_outgrow_machine_words() {
    let whole = lattice::count(size(4, 900), &ample()).unwrap();
    assert!(whole.covers.bits() > 64, "{}", whole.covers);
    assert_eq!(count_with_cut(size(900, 4), 2, &ample()).unwrap(), whole);
}

/// The closed forms for paths and ladders, and OEIS A193768 for four rows.
#[rstest]
fn long_narrow_boards(#[values(10, 101, 19_999, 20_000)] length: usize) {
    assert_eq!(fewest(size(1, length)), length.div_ceil(3));
    assert_eq!(fewest(size(length, 2)), length / 2 + 1);
    assert_eq!(fewest(size(4, length)), length);
}

#[test]
fn boards_too_narrow_for_the_theorem_meet_the_formula() {
    for size in itertools::iproduct!(16..=22, [16, 17, 23, 29]).map(|(m, n)| size(m, n)) {
        assert_eq!(fewest(size), formula(size), "{size}");
    }
}

#[test]
fn long_middling_boards_are_cited_unless_a_proof_is_asked_for() {
    for size in [size(16, 30), size(31, 22)] {
        let (quick, proved) =
            (lattice::solve(size, &ample()).unwrap(), lattice::prove(size, &ample()).unwrap());
        assert_eq!((quick.stones.count(), quick.proof), (formula(size), Proof::Cited));
        assert_eq!(proved.stones, quick.stones);
        assert_ne!(proved.proof, Proof::Cited);
    }
}

#[test]
fn the_construction_covers_and_meets_the_formula() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let size = size(rng.usize(10..200), rng.usize(10..200));
        let stones = lattice::construct(size).unwrap();
        assert!(lattice::is_covered(&stones), "{size}");
        assert!(size.upright().columns() < 14 || stones.count() == formula(size), "{size}");
    }
    assert_eq!(lattice::construct(size(9, 100)), None);
}

#[test]
fn coverage_matches_looking_at_each_point() {
    let mut rng = fastrand::Rng::with_seed(8);
    for columns in [1, 2, 63, 64, 65, 129] {
        let stones = random_board(&mut rng, size(4, columns), 0.2);
        let is_covered = |row, column| {
            stones.get(row, column)
                || stones.size().neighbours(row, column).any(|(r, c)| stones.get(r, c))
        };
        assert_eq!(lattice::coverage(&stones), Board::from_fn(stones.size(), is_covered));
    }
}

#[test]
fn the_theorem_gives_the_published_formula() {
    let theorem = lattice::theorem(&ample()).unwrap();
    assert_eq!((theorem.from_side, theorem.shortfall, theorem.saving()), (23, 20, Some(4)));
    assert_eq!((check::shortfall(&theorem.certificate), theorem.bases.len()), (Some(20), 25));
    for size in [size(23, 23), size(24, 20_000), size(1001, 777)] {
        assert_eq!(theorem.fewest_stones(size), formula(size));
    }
}

/// Asked for a bound just above the true waste, the ring must come back empty-handed.
#[test]
fn the_ring_never_proves_too_much() {
    for (depth, side) in itertools::iproduct!(2..=8, 4..=27) {
        let waste = 5 * SQUARES[side - 1] as i32 - (side * side) as i32;
        let sides = Sides::Exactly(size(side, side));
        let too_good = lattice::search_ring(sides, depth, 4 * side as i32 - waste - 1, &ample());
        assert_eq!(too_good, Ok(None), "{side}×{side}, depth {depth}");
    }
}

/// These are the best bounds that the rings allow: one less is out of reach.
#[rstest]
#[case(Sides::Exactly(size(15, 15)), 7, 22)]
#[case(Sides::Exactly(size(16, 16)), 8, 20)]
#[case(Sides::Exactly(size(19, 19)), 8, 22)]
#[case(Sides::Exactly(size(19, 19)), 9, 20)]
#[case(Sides::AtLeast(21), 10, 24)]
fn the_ring_finds_its_best_bound(
    #[case] sides: Sides,
    #[case] depth: usize,
    #[case] shortfall: i32,
) {
    let found = lattice::search_ring(sides, depth, shortfall, &ample()).unwrap().unwrap();
    assert_eq!(check::shortfall(&found), Some(shortfall));
    assert_eq!(lattice::search_ring(sides, depth, shortfall - 1, &ample()), Ok(None));
}

#[test]
fn shallow_rings_say_nothing_of_all_lengths() {
    assert_eq!(lattice::search_ring(Sides::AtLeast(23), 5, 100, &ample()), Ok(None));
}

#[rstest]
#[case(size(60, 60), ample())]
#[case(size(19, 19), ample().with_memory(4 << 20))]
fn too_little_memory_is_undecided(#[case] size: Size, #[case] budget: Budget) {
    assert!(matches!(lattice::count(size, &budget), Err(Undecided::Memory(_))));
}

fn random_position(rng: &mut fastrand::Rng, size: Size, density: f64) -> Position {
    let [holes, stones] =
        [rng.f64(), rng.f64() / 2.0].map(|share| random_board(rng, size, share * density));
    Position::new(size)
        .with_stones(&(!holes.clone() & &stones))
        .unwrap()
        .with_holes(&holes)
        .unwrap()
}

#[test]
fn completions_match_trying_every_set() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..300 {
        let rows = rng.usize(1..=7);
        let size = size(rows, rng.usize(1..=14 / rows));
        let position = random_position(&mut rng, size, 0.6);
        let mut best = plain::covers(&position, &ample()).unwrap();
        let fewest = best.iter().map(Board::count).min().unwrap();
        best.retain(|cover| cover.count() == fewest);
        best.sort_by_key(Board::to_string);
        assert!(
            best.contains(&lattice::complete(&position, &ample()).unwrap().stones),
            "{position:?}"
        );
        assert_eq!(lattice::list_completions(&position, usize::MAX, &ample()).unwrap(), best);
        for cut in 0..size.upright().columns() {
            let count = lattice::count_completions(&position, Some(cut), &ample()).unwrap();
            assert_eq!(
                (count.stones, count.covers),
                (fewest, best.len().into()),
                "{position:?}, cut {cut}"
            );
        }
    }
}

#[test]
fn on_wide_positions_the_sweep_agrees_with_whole_rows() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..4 {
        let size = size(16, rng.usize(16..19));
        let position = random_position(&mut rng, size, 0.2);
        let (found, whole) = (
            lattice::complete(&position, &ample()).unwrap(),
            lattice::count_completions(&position, Some(0), &ample()).unwrap(),
        );
        assert_eq!((found.stones.count(), found.proof), (whole.stones, Proof::Sweep));
        assert_eq!(lattice::count_completions(&position, None, &ample()).unwrap(), whole);
    }
}

/// With this little memory most tables are dropped, and worked out again on the way down.
#[test]
fn a_long_position_is_solved_from_checkpoints() {
    let position = random_position(&mut fastrand::Rng::with_seed(17), size(9, 400), 0.1);
    let tight = ample().with_memory(1 << 20);
    assert_eq!(lattice::complete(&position, &tight), lattice::complete(&position, &ample()));
    assert_eq!(
        lattice::count_completions(&position, None, &tight),
        lattice::count_completions(&position, None, &ample())
    );
}

#[test]
fn waste_makes_up_five_times_the_stones() {
    let mut rng = fastrand::Rng::with_seed(18);
    for _ in 0..100 {
        let size = size(rng.usize(1..9), rng.usize(1..9));
        let position = random_position(&mut rng, size, 0.9);
        let waste: usize = position.waste().iter().map(|at| at.1).sum();
        assert_eq!(
            5 * position.stones().count(),
            position.covered().count() + waste,
            "{position:?}"
        );
    }
}

#[rstest]
fn a_period_gives_the_minimum_of_every_length(#[values(1, 2, 5, 9, 11, 20, 30)] width: usize) {
    let lengths = lattice::every_length(width, &ample()).unwrap();
    for length in (lengths.shortest()..lengths.shortest() + 6).chain([97, 498, 4_999]) {
        let solved = lattice::solve(size(length, width), &ample()).unwrap().stones.count();
        assert_eq!(lengths.fewest_stones(length), Some(solved), "{length}");
    }
    assert_eq!(lengths.fewest_stones(lengths.shortest() - 1), None);
}

/// Ten rings fall short on some lengths of this width.
#[test]
fn where_the_ring_falls_short_a_sweep_proves_it() {
    let proof = |length| lattice::prove(size(20, length), &ample()).unwrap().proof;
    assert!((200..205).any(|length| proof(length) == Proof::Sweep));
}

fn count_with_cut(
    size: Size,
    cut: usize,
    budget: &gridproof::Budget,
) -> Result<lattice::Count, gridproof::Undecided> {
    lattice::count_completions(&Position::new(size), Some(cut), budget)
}

#[test]
fn a_position_knows_what_is_left_to_cover() {
    let board = |text: &str| text.parse::<Board>().unwrap();
    let (stones, holes) = (board("100/000"), board("000/001"));
    let blank = || lattice::Position::new(stones.size());
    let stones_first = blank().with_stones(&stones).unwrap().with_holes(&holes).unwrap();
    let holes_first = blank().with_holes(&holes).unwrap().with_stones(&stones).unwrap();
    for position in [stones_first, holes_first] {
        assert_eq!(
            (position.covered(), position.uncovered()),
            (board("110/100"), board("001/010"))
        );
    }
}
