//! Lights Out, a move at a time.

use super::{Frame, Switches, Walk};
use crate::grid::{Board, Mark, Picture, Size, Theme, bits};
use crate::lights::{self, self_solving};
use crate::words::counted;

fn lamps(lit: &Board) -> Picture {
    Picture::new(Theme::Lamps, lit.clone())
}

pub(super) fn chase() -> Walk {
    let size = Size::known(5, 5);
    let run = |top: usize| {
        let (mut lit, mut frames) = (Board::full(size), Vec::new());
        for row in 0..size.rows() {
            let columns: Vec<usize> = if row == 0 {
                bits::ones([top as u64]).collect()
            } else {
                lit.cells_in(row - 1).collect()
            };
            let presses = Board::with_cells(size, columns.into_iter().map(|column| (row, column)));
            let after = lights::press(&lit, &presses);
            let action = match (row, presses.count()) {
                (0, 0) => "No lamp of the top row is chosen, so nothing is pressed.".into(),
                (0, _) => {
                    "Press the chosen lamps of the top row. That is the only choice to make.".into()
                }
                (_, 0) => format!("Row {row} is out already, so nothing is pressed."),
                _ => format!(
                    "Press beneath each lamp that is lit in row {row}, which puts that row out."
                ),
            };
            let ending = match after.count() {
                _ if row + 1 < size.rows() => String::new(),
                0 => " The bottom row is out too. This top row works.".into(),
                left => format!(
                    " The bottom row keeps {} on, so this top row was wrong.",
                    counted(left, "lamp")
                ),
            };
            let caption =
                format!("{action}{ending} The left board is before, and the right is after.");
            frames.push(Frame::new(
                [lamps(&lit).marked(Mark::Dot, presses.cells()), lamps(&after)],
                caption,
            ));
            lit = after;
        }
        (frames, lit.is_empty())
    };
    let (reels, works): (Vec<Vec<Frame>>, Vec<bool>) = (0..1 << size.columns()).map(run).unzip();
    let face = lamps(&Board::full(Size::known(1, 1)));
    let start = works.iter().position(|&works| works).unwrap_or(0);
    let switches = Switches { label: "The top row", faces: vec![face; size.columns()], start };
    Walk { title: "Choose a top row, and chase the light down", switches: Some(switches), reels }
}

pub(super) fn cancel() -> Walk {
    let size = Size::known(3, 3);
    let drawing = Board::from_fn(size, |row, column| (row + column) % 2 == 1);
    let frame = |done: usize| {
        let presses = Board::with_cells(size, drawing.cells().take(done));
        let lit = lights::press(&drawing, &presses);
        let caption = match (done, lit.count()) {
            (0, _) => "The drawing stays on the left, with a dot for each press. The lamps are on the right.".into(),
            (_, 0) => "Every lamp that a neighbour switched, another has switched back.".into(),
            (_, left) => format!("After {}, {} on.", counted(done, "press"), counted(left, "lamp")),
        };
        Frame::new([lamps(&drawing).marked(Mark::Dot, presses.cells()), lamps(&lit)], caption)
    };
    Walk::plain("The presses cancel, one by one", (0..=drawing.count()).map(frame).collect())
}

pub(super) fn sum() -> Walk {
    let size = Size::known(4, 4);
    let basis: Vec<Board> = self_solving::basis(size).collect();
    let reel = |chosen: usize| {
        let mut boards = bits::ones([chosen as u64]).map(|index| &basis[index]);
        let mut sum = boards.next().cloned().unwrap_or_else(|| Board::empty(size));
        let opening = match chosen.count_ones() {
            0 => {
                "The sum of no boards is the dark one. Tick two or more above, to lay them together."
            }
            1 => "This board solves itself. Tick another above, to lay it on this one.",
            _ => "Start from one board that solves itself.",
        };
        let mut frames = vec![Frame::new([lamps(&sum)], opening)];
        for board in boards {
            let (both, next) = (sum.clone() & board, sum.clone() ^ board);
            let clash = |lit: &Board| lamps(lit).marked(Mark::Diamond, both.cells());
            let cancelled = match both.count() {
                0 => "No lamp is lit in both".into(),
                lamps => format!(
                    "Diamonds mark the {} lit in both, which cancel",
                    counted(lamps, "lamp")
                ),
            };
            frames.push(Frame::new(
                [clash(&sum), clash(board), lamps(&next)],
                format!(
                    "Lay the next on it. {cancelled}. The result, on the right, solves itself too."
                ),
            ));
            sum = next;
        }
        frames
    };
    let switches = Switches {
        label: "The boards to lay together",
        faces: basis.iter().map(lamps).collect(),
        start: 0b0101,
    };
    Walk {
        title: "Lay boards together, and watch lamps cancel",
        switches: Some(switches),
        reels: (0..1 << basis.len()).map(reel).collect(),
    }
}
