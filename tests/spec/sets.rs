//! The steps about sets, held against plain enumeration that shares nothing with them.

use std::collections::{BTreeMap, BTreeSet};

use gridproof::grid::{Board, Size};
use gridproof::lattice::Position;
use gridproof::{Budget, plain};
use itertools::Itertools;
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{ending, run, scenario};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn boards(size: Size) -> impl Iterator<Item = Board> {
    Board::every(size).unwrap()
}

/// How many boards have each value of the scenario's one `?`.
fn histogram(steps: &str) -> BTreeMap<usize, usize> {
    let run = run(&scenario(steps));
    let questions = run.questions();
    let answer = questions[0].answer.filter(|answer| answer.is_complete).expect(steps);
    answer
        .values
        .iter()
        .map(|value| (value.number.to_string().parse().unwrap(), value.boards as usize))
        .collect()
}

fn counts(values: impl Iterator<Item = usize>) -> BTreeMap<usize, usize> {
    values.counts().into_iter().collect()
}

fn assert_count(steps: &str, count: usize) {
    assert_eq!(ending(&steps.replace('#', &count.to_string())), "passed", "{steps}");
    assert!(
        ending(&steps.replace('#', &(count + 1).to_string())).starts_with("computed: "),
        "{steps}"
    );
}

fn mirrored(board: &Board) -> Board {
    Board::from_fn(board.size(), |row, column| board.get(row, board.size().columns() - 1 - column))
}

fn turned(board: &Board) -> Board {
    Board::from_fn(board.size(), |row, column| board.get(board.size().rows() - 1 - column, row))
}

/// How many of some square boards are left when each takes its images away.
fn kinds(boards: &[Board]) -> usize {
    let mut left: BTreeSet<Board> = boards.iter().cloned().collect();
    let mut kinds = 0;
    while let Some(board) = left.pop_first() {
        for image in std::iter::successors(Some(board), |board| Some(turned(board))).take(4) {
            left.remove(&mirrored(&image));
            left.remove(&image);
        }
        kinds += 1;
    }
    kinds
}

#[rstest]
fn lights_out(#[values("1x2", "2x3", "3x2", "3x3", "2x7", "5x3", "4x4")] text: &str) {
    let (size, given) = (size(text), format!("Given a {text} Lights Out grid | When I take each"));
    let dark = Board::empty(size);
    let fewest = boards(size)
        .map(|presses| (plain::press_each(&dark, &presses), presses.count()))
        .into_grouping_map()
        .min();
    assert_eq!(
        histogram(&format!("{given} solvable board | Then it needs ? presses")),
        counts(fewest.values().copied())
    );
    assert_eq!(
        histogram(&format!("{given} board | Then it has ? lit cells")),
        counts(boards(size).map(|board| board.count()))
    );
    assert_count(&format!("{given} board | Then # of them are solvable"), fewest.len());
    let self_solving = boards(size).filter(|lit| plain::press_each(lit, lit).is_empty());
    assert_eq!(
        histogram(&format!("{given} self-solving board | Then it has ? lit cells")),
        counts(self_solving.map(|board| board.count()))
    );
}

#[rstest]
#[case("left to right", |board: &Board| mirrored(board) == *board)]
#[case("top to bottom", |board: &Board| mirrored(&turned(board)) == turned(board))]
#[case("about the diagonal", |board: &Board| board.cells().all(|(r, c)| board.get(c, r)))]
#[case("about both diagonals", |board: &Board| board.cells().all(|(r, c)| board.get(c, r) && board.get(2 - c, 2 - r)))]
#[case("under a half turn", |board: &Board| turned(&turned(board)) == *board)]
#[case("under a quarter turn", |board: &Board| turned(board) == *board)]
fn symmetries(#[case] symmetry: &str, #[case] has_it: fn(&Board) -> bool) {
    // One stone that is placed tells apart the symmetries that equally many boards have.
    let given = "Given the lattice: 010/000/000 | When I take each arrangement";
    let having = boards(size("3"))
        .filter(|board| board.get(0, 1) && has_it(board))
        .map(|board| board.count());
    let having = counts(having);
    assert_eq!(
        histogram(&format!(
            "{given} | And only those that are symmetric {symmetry} | Then it uses ? stones"
        )),
        having
    );
    assert_count(
        &format!("{given} | Then # of them are not symmetric {symmetry}"),
        256 - having.values().sum::<usize>(),
    );
}

#[rstest]
#[case("000/000/000", "000/000/000")]
#[case("000/000/000", "100/000/000")]
#[case("010/000/000", "000/000/001")]
#[case("0000/0000/0000/0000", "0000/0000/0000/0000")]
fn lattices(#[case] holes: Board, #[case] stones: Board) {
    let position =
        Position::new(holes.size()).with_holes(&holes).unwrap().with_stones(&stones).unwrap();
    let [holes_text, stones_text] = [&holes, &stones].map(|board| board.lines().join("/"));
    let given = format!(
        "Given the lattice with holes: {holes_text} | When I place the stones: {stones_text} | And I take each"
    );
    let covers = plain::covers(&position, &Budget::default()).unwrap();
    let smallest = covers.iter().cloned().min_set_by_key(Board::count);
    assert_count(
        &format!("{given} arrangement | Then there are # of them"),
        1 << (holes.size().cells() - holes.count() - stones.count()),
    );
    assert_eq!(
        histogram(&format!("{given} cover | Then it uses ? stones")),
        counts(covers.iter().map(Board::count))
    );
    assert_count(&format!("{given} minimum cover | Then there are # of them"), smallest.len());

    let distance = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
    let pairs = |cover: &Board| {
        cover
            .cells()
            .collect_vec()
            .into_iter()
            .tuple_combinations()
            .filter(|&(a, b)| distance(a, b) == 1)
            .count()
    };
    assert_eq!(
        histogram(&format!("{given} cover | Then it has ? pairs of adjacent stones")),
        counts(covers.iter().map(pairs))
    );
    let points = (!holes.clone()).cells().collect_vec();
    let twice = |cover: &Board| {
        points
            .iter()
            .filter(|&&point| {
                cover.cells().filter(|&stone| distance(stone, point) <= 1).count() > 1
            })
            .count()
    };
    assert_eq!(
        histogram(&format!("{given} cover | Then it has ? points covered more than once")),
        counts(covers.iter().map(twice))
    );
    if holes.is_empty() {
        assert_count(
            &format!("{given} cover | Then there are # of them up to symmetry"),
            kinds(&covers),
        );
    }
}

#[test]
fn templates() {
    let overlays = plain::overlays(3).unwrap();
    let or = |set: &[&gridproof::ormat::Overlay]| {
        Board::with_cells(size("3"), set.iter().flat_map(|overlay| overlay.cells()))
    };
    let sets = overlays.iter().powerset().skip(1).map(|set| (or(&set), set.len())).collect_vec();
    let fewest = sets.iter().cloned().into_grouping_map().min();
    assert_eq!(
        histogram("Given all 3×3 ormats | Then it needs ? overlays"),
        counts(fewest.values().copied())
    );
    assert_count("Given all 3×3 templates | Then # of them are not ormats", 512 - fewest.len());
    assert_count(
        "Given all 3×3 ormats | Then there are # of them up to symmetry",
        kinds(&fewest.into_keys().collect_vec()),
    );
    let admitted = |board: Board| {
        overlays.iter().filter(|overlay| overlay.cells().all(|(r, c)| board.get(r, c))).count()
    };
    assert_eq!(
        histogram("Given all 3×3 templates | Then it admits ? overlays"),
        counts(boards(size("3")).map(admitted))
    );
    assert_eq!(
        histogram(
            "Given all 3×3 templates | When I take each set of overlays | And only those that are covered | Then it uses ? overlays"
        ),
        counts(sets.iter().map(|set| set.1))
    );
}
