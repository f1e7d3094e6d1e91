//! Each checker accepts true evidence and rejects it once damaged.

use gridproof::grid::Board;
use gridproof::lattice::{self, Certificate, Sides};
use gridproof::lights;
use gridproof::ormat::{self, Addmat, Bound, Minimum, Obstacle, Outcome, Overlay, Squeeze};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ample, board, size, template};

fn with_one_cell_flipped(board: &Board) -> impl Iterator<Item = Board> {
    board.size().positions().map(|cell| Board::with_cells(board.size(), [cell]) ^ board)
}

#[test]
fn presses() {
    let (lit, presses) = (board("111/111/111"), board("101/010/101"));
    assert!(lights::check::clears(&lit, &presses));
    assert!(!with_one_cell_flipped(&presses).any(|damaged| lights::check::clears(&lit, &damaged)));
    assert!(!lights::check::clears(&lit, &board("1")));
}

#[test]
fn self_solving_boards() {
    let lit = board("010/101/010");
    assert!(lights::check::is_self_solving(&lit));
    assert!(!with_one_cell_flipped(&lit).any(|damaged| lights::check::is_self_solving(&damaged)));
}

#[test]
fn witnesses() {
    let (lit, witness) = (board("10000"), board("11011"));
    assert!(lights::check::is_witness(&lit, &witness));
    assert!(lights::check::is_witness(&board("11110"), &witness));
    assert!(!lights::check::is_witness(&board("00100"), &witness));
    assert!(
        !with_one_cell_flipped(&witness).any(|damaged| lights::check::is_witness(&lit, &damaged))
    );
    assert!(!lights::check::is_witness(&board("11000"), &witness));
    assert!(!lights::check::is_witness(&lit, &board("11")));
}

#[test]
fn placements() {
    let stones = lattice::solve(size(7, 7), &ample()).unwrap().stones;
    assert!(lattice::is_covered(&stones));
    let mut fewer =
        with_one_cell_flipped(&stones).filter(|damaged| damaged.count() < stones.count());
    assert!(!fewer.any(|damaged| lattice::is_covered(&damaged)));
}

fn certificate(sides: Sides, depth: usize, shortfall: i32) -> Certificate {
    lattice::search_ring(sides, depth, shortfall, &ample()).unwrap().unwrap()
}

#[test]
fn a_damaged_certificate_proves_less() {
    let sound = certificate(Sides::Exactly(size(16, 16)), 8, 20);
    let proves = |change: fn(&mut Certificate)| {
        let mut damaged = sound.clone();
        change(&mut damaged);
        lattice::check::shortfall(&damaged)
    };
    assert_eq!(proves(|_| ()), Some(20));
    assert!(proves(|c| c.potentials.fill(0)) > Some(20));
    assert!(proves(|c| c.potentials[700] = 200) > Some(20));
    assert!(proves(|c| c.potentials.reverse()) > Some(20));
    assert!(proves(|c| c.sides = Sides::Exactly(size(16, 99))) > Some(20));
    assert_eq!(proves(|c| c.potentials.push(0)), None);
    assert_eq!(proves(|c| c.depth = 7), None);
    assert_eq!(proves(|c| c.depth = 0), None);
    assert_eq!(proves(|c| c.sides = Sides::Exactly(size(15, 16))), None);
    assert_eq!(proves(|c| c.sides = Sides::AtLeast(16)), None);
}

/// The search walks backwards and the checker forwards. If the checker granted more than the
/// search can find, one of them would be counting waste wrongly.
#[test]
fn the_checker_grants_no_more_than_the_search_finds() {
    for (depth, extra_rows, extra_columns) in itertools::iproduct!(1..=5, 0..4, 0..4) {
        let sides = Sides::Exactly(size(2 * depth + extra_rows, 2 * depth + extra_columns));
        let search = |shortfall| {
            Some((shortfall, lattice::search_ring(sides, depth, shortfall, &ample()).unwrap()?))
        };
        let (least, found) = (0..40).find_map(search).unwrap();
        assert_eq!(lattice::check::shortfall(&found), Some(least), "{sides:?}, depth {depth}");
    }
}

/// With rings that fill a board, and any potentials at all, the bound stays below the true waste.
#[test]
fn no_potentials_prove_a_falsehood() {
    let mut rng = fastrand::Rng::with_seed(11);
    for (depth, states) in [(1, 3), (2, 7), (3, 17), (4, 41)] {
        for _ in 0..50 {
            let size = size(rng.usize(2 * depth..12), rng.usize(2 * depth..12));
            let potentials = (0..states).map(|_| rng.u8(..4)).collect();
            let shortfall = lattice::check::shortfall(&Certificate {
                sides: Sides::Exactly(size),
                depth,
                potentials,
            });
            let waste = 5 * lattice::solve(size, &ample()).unwrap().stones.count() - size.cells();
            assert!(
                2 * (size.rows() + size.columns()) as i32 - shortfall.unwrap() <= waste as i32,
                "{size}"
            );
        }
    }
}

fn overlays(texts: &[&str]) -> Vec<Overlay> {
    texts.iter().map(|text| Overlay::from_dots(&board(text)).unwrap()).collect()
}

#[rstest]
#[case::whole("11/11", &["10/01", "01/10"], true)]
#[case::square_left("11/11", &["10/01"], false)]
#[case::dot_on_blank("11/01", &["10/01", "01/10"], false)]
#[case::no_overlay("00/00", &[], false)]
#[case::wrong_size("10/00", &["1"], false)]
fn covers(#[case] text: &str, #[case] laid: &[&str], #[case] is_cover: bool) {
    assert_eq!(ormat::check::is_cover(&template(text), &overlays(laid)), is_cover);
}

fn squeeze(rows: &[usize], columns: &[usize], outside: usize) -> Squeeze {
    Squeeze { rows: rows.to_vec(), columns: columns.to_vec(), outside }
}

const FOUR: [&str; 4] = ["100/001/010", "010/001/100", "001/100/010", "001/010/100"];

#[rstest]
#[case::sound(4, &FOUR, Bound::Squeeze(squeeze(&[2], &[0, 1], 4)), true)]
#[case::too_few(3, &FOUR, Bound::Row(0), false)]
#[case::square_left(3, &FOUR[1..], Bound::Row(0), false)]
#[case::weak_row(4, &FOUR, Bound::Row(0), false)]
#[case::weak_column(4, &FOUR, Bound::Column(0), false)]
#[case::miscounted(4, &FOUR, Bound::Squeeze(squeeze(&[2], &[0, 1, 2], 8)), false)]
#[case::row_strays(4, &FOUR, Bound::Squeeze(squeeze(&[0], &[0, 1], 4)), false)]
#[case::row_repeated(4, &FOUR, Bound::Squeeze(squeeze(&[2, 2], &[0, 1, 1], 4)), false)]
#[case::row_off_the_board(4, &FOUR, Bound::Squeeze(squeeze(&[2, 9], &[0, 1, 9], 4)), false)]
#[case::nothing_spare(4, &FOUR, Bound::Squeeze(squeeze(&[0, 1, 2], &[0, 1, 2], 0)), false)]
fn minima(#[case] count: usize, #[case] laid: &[&str], #[case] bound: Bound, #[case] proved: bool) {
    let template = template("111/111/110");
    let minimum =
        Minimum { overlays: count, addmat: Addmat::of(&template, &overlays(laid)), bound };
    assert_eq!(ormat::check::is_proved(&template, &Outcome::Coverable(minimum)), proved);
}

#[rstest]
#[case(Bound::Row(0), true)]
#[case(Bound::Column(1), true)]
#[case(Bound::Row(2), false)]
#[case(Bound::Column(2), false)]
fn line_bounds(#[case] bound: Bound, #[case] proved: bool) {
    let template = template("110/110/001");
    let addmat = Addmat::of(&template, &overlays(&["100/010/001", "010/100/001"]));
    let outcome = Outcome::Coverable(Minimum { overlays: 2, addmat, bound });
    assert_eq!(ormat::check::is_proved(&template, &outcome), proved);
}

#[test]
fn no_overlays_are_no_cover_of_the_empty_template() {
    let empty = template("00/00");
    let minimum = Minimum { overlays: 0, addmat: Addmat::of(&empty, &[]), bound: Bound::Row(0) };
    assert!(!ormat::check::is_proved(&empty, &Outcome::Coverable(minimum)));
}

#[rstest]
#[case("10/10", Obstacle::Crowded(squeeze(&[0, 1], &[0], 0)), true)]
#[case("10/01", Obstacle::Crowded(squeeze(&[0, 1], &[0], 0)), false)]
#[case("10/01", Obstacle::Crowded(squeeze(&[0], &[0], 0)), false)]
#[case("10/01", Obstacle::Crowded(squeeze(&[0, 0], &[0], 0)), false)]
#[case("11/01", Obstacle::Unreachable(squeeze(&[1], &[1], 1)), true)]
#[case("11/11", Obstacle::Unreachable(squeeze(&[1], &[1], 1)), false)]
#[case("11/11", Obstacle::Unreachable(squeeze(&[1], &[0, 1], 2)), false)]
#[case("10/01", Obstacle::Unreachable(squeeze(&[1], &[1], 0)), false)]
#[case("10/01", Obstacle::Unreachable(squeeze(&[1], &[1], 1)), false)]
fn obstacles(#[case] text: &str, #[case] obstacle: Obstacle, #[case] proved: bool) {
    assert_eq!(ormat::check::is_proved(&template(text), &Outcome::Uncoverable(obstacle)), proved);
}
