use gridproof::grid::Board;
use gridproof::ormat::{self, Addmat, Outcome, Overlay, Template, check};
use gridproof::plain;
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ample, board, random_board, size, template};

fn full(side: usize) -> Template {
    Template::new(Board::full(size(side, side))).unwrap()
}

fn triangle(side: usize) -> Template {
    Template::uppity_triangle(size(side, side)).unwrap()
}

#[rstest]
#[case(1, &[1])]
#[case(2, &[2, 1])]
#[case(3, &[6, 15, 19, 9])]
#[case(4, &[24, 258, 1432, 3217, 2032, 480])]
#[case(5, &[120, 6090, 136740, 1096595, 2186651, 1671325, 786800, 191500, 16900])]
fn censuses(#[case] side: usize, #[case] by_minimum: &[u64]) {
    let census = ormat::census(side, &ample()).unwrap();
    assert_eq!(census.by_minimum(), (1..).zip(by_minimum.iter().copied()).collect());
    assert_eq!(ormat::census_by_flow(side, &ample()).unwrap(), census);
}

#[test]
fn ormats_by_dots_match_the_ors_of_overlays() {
    let mut by_dots = std::collections::BTreeMap::new();
    for or in plain::ors_of_overlays(4, &ample()).unwrap() {
        *by_dots.entry(or.count()).or_default() += 1;
    }
    assert_eq!(ormat::census(4, &ample()).unwrap().by_dots(), by_dots);
}

/// The full squares are OEIS A000479.
#[rstest]
#[case(full(1), 1, 1)]
#[case(full(2), 2, 1)]
#[case(full(3), 3, 2)]
#[case(full(4), 4, 24)]
#[case(full(5), 5, 1344)]
#[case(full(6), 6, 1_128_960)]
#[case(template("1111/1111/1111/1100"), 6, 46)]
#[case(triangle(5), 9, 36)]
#[case(triangle(7), 16, 2_143_296)]
fn minimum_covers(#[case] template: Template, #[case] overlays: usize, #[case] covers: u32) {
    let count = ormat::count(&template, &ample()).unwrap();
    assert_eq!((count.overlays, count.covers), (Some(overlays), covers.into()));
}

#[test]
fn independent_blocks_multiply() {
    // Each 2×2 block deals its two overlays in either order, and the order of the two is no matter.
    let blocks = Board::from_fn(size(200, 200), |row, column| row / 2 == column / 2);
    let count = ormat::count(&Template::new(blocks).unwrap(), &ample()).unwrap();
    assert_eq!(count.covers, (1u128 << 99).into());
}

#[test]
fn minima_and_counts_match_trying_every_subset() {
    let mut rng = fastrand::Rng::with_seed(9);
    let samples: Vec<Board> = [(4, 0.75, 150), (5, 0.55, 150), (6, 0.45, 200)]
        .into_iter()
        .flat_map(|(side, density, times)| std::iter::repeat_n((side, density), times))
        .map(|(side, density)| random_board(&mut rng, size(side, side), density))
        .filter(|board| board.count() <= 17)
        .collect();
    for board in Board::every(size(3, 3)).unwrap().chain(samples) {
        let template = Template::new(board).unwrap();
        let covers = plain::minimum_covers(&template, &ample()).unwrap();
        let count = ormat::count(&template, &ample()).unwrap();
        assert_eq!(
            (count.overlays, count.covers),
            (covers.first().map(Vec::len), covers.len().into()),
            "{template:?}"
        );
    }
}

#[test]
fn the_or_of_random_overlays_splits_into_no_more_of_them() {
    let mut rng = fastrand::Rng::with_seed(10);
    for _ in 0..150 {
        let (side, laid) = (rng.usize(1..90), rng.usize(1..12));
        let mut dots = Board::empty(size(side, side));
        let mut columns: Vec<usize> = (0..side).collect();
        for _ in 0..laid {
            rng.shuffle(&mut columns[rng.clone().usize(..side)..]);
            columns.iter().enumerate().for_each(|(row, &column)| dots.set(row, column, true));
        }
        let template = Template::new(dots).unwrap();
        let Ok(Outcome::Coverable(minimum)) = ormat::solve(&template, &ample()) else { panic!() };
        let overlays = minimum.split(&ample()).unwrap();
        assert!(check::is_cover(&template, &overlays) && overlays.len() <= laid);
        assert_eq!(
            (overlays.len(), Addmat::of(&template, &overlays)),
            (minimum.overlays, minimum.addmat)
        );
    }
}

#[rstest]
fn triangles_need_a_quarter_square(#[values(1, 2, 3, 8, 65, 300)] side: usize) {
    assert_eq!(
        ormat::solve(&triangle(side), &ample()).unwrap().minimum(),
        Some((side + 1).pow(2) / 4)
    );
}

#[rstest]
#[case("111/111/111", "Row 1 has 3 coloured squares, and an overlay dots only one square there.")]
#[case(
    "111/111/110",
    "The coloured squares of row 3 all lie in columns 1, 2. That leaves each overlay 1 dot for the 4 coloured squares elsewhere in those columns."
)]
#[case("11/00", "Nothing is coloured in row 2, but an overlay dots every row.")]
#[case(
    "10/10",
    "The coloured squares of rows 1, 2 all lie in column 1, but an overlay needs a column for each row."
)]
#[case(
    "11/01",
    "The coloured squares of row 2 all lie in column 2, so an overlay has no dot left there for row 1, column 2."
)]
fn reasons(#[case] text: &str, #[case] expected: &str) {
    let reason = ormat::solve(&template(text), &ample()).unwrap().reason(&template(text));
    assert_eq!(reason, expected);
}

#[rstest]
#[case("10/01", true)]
#[case("10/10", false)]
#[case("11/01", false)]
#[case("10/00", false)]
#[case("100/010", false)]
fn overlays_have_one_dot_a_line(#[case] dots: &str, #[case] is_overlay: bool) {
    assert_eq!(Overlay::from_dots(&board(dots)).is_some(), is_overlay);
}

#[test]
fn completing_what_is_laid_matches_trying_every_subset() {
    let mut rng = fastrand::Rng::with_seed(19);
    let mut completed = 0;
    for _ in 0..400 {
        let side = rng.usize(2..=4);
        let template = Template::new(random_board(&mut rng, size(side, side), 0.8)).unwrap();
        let mut fitting = plain::overlays(side).unwrap();
        let stray = rng.choice(&fitting).filter(|_| rng.u8(..8) == 0).cloned();
        fitting.retain(|overlay| {
            overlay.cells().all(|(row, column)| template.board().get(row, column))
        });
        let laid: Vec<Overlay> =
            fitting.iter().filter(|_| rng.u8(..5) == 0).cloned().chain(stray).collect();
        let finishes =
            |more: &Vec<Overlay>| check::is_cover(&template, &[&laid[..], more].concat());
        let fewest = finishes(&fitting).then(|| {
            itertools::Itertools::powerset(fitting.iter().cloned()).find(finishes).unwrap().len()
        });
        let more = ormat::complete(&template, &laid, &ample()).unwrap();
        assert_eq!(more.map(|more| more.len()), fewest, "{template:?} with {laid:?}");
        completed += usize::from(fewest > Some(0) && !laid.is_empty());
    }
    assert!(completed > 30);
}

#[test]
fn the_permanent_counts_the_overlays_that_fit() {
    let mut rng = fastrand::Rng::with_seed(21);
    for side in (1..=6).cycle().take(120) {
        let template =
            Template::new(Board::from_fn(size(side, side), |_, _| rng.u8(..4) > 0)).unwrap();
        let fits =
            |overlay: &ormat::Overlay| overlay.cells().all(|(r, c)| template.board().get(r, c));
        let fitting = ormat::Overlay::every(side as u16).filter(fits).count();
        assert_eq!(ormat::permanent(&template, &ample()), Ok(fitting as u128));
    }
    let full = Template::new(Board::full(size(18, 18))).unwrap();
    assert_eq!(ormat::permanent(&full, &ample()), Ok((1..=18).product()));
}

#[test]
fn the_numbered_ormats_are_the_ors_of_overlays() {
    for side in 1..=4 {
        let ormats = (0..1 << (side * side)).flat_map(|number| ormat::numbered_ormat(side, number));
        let boards: std::collections::BTreeSet<Board> =
            ormats.map(|ormat| ormat.board().clone()).collect();
        assert_eq!(Ok(boards), plain::ors_of_overlays(side, &ample()));
    }
}
