//! A board drawn for people: its marks, and its form in a terminal.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::{Board, Size};

/// Which puzzle's pieces to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    /// Lit and dark lamps.
    Lamps,
    /// White stones on a wooden board.
    Stones,
    /// Coloured and blank squares.
    Squares,
    /// This character, such as `♛`, on each set cell of a chequered board.
    Pieces(char),
}

/// Something drawn over a cell. Marks differ in shape, so none relies on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// A press, or an overlay's dot.
    Dot,
    /// Something wrong: an uncovered point, a dot on a blank.
    Cross,
    /// A cell that an argument singles out.
    Diamond,
    /// A small diamond for each unit of waste.
    Waste(u8),
    /// A point that is missing from a lattice.
    Hole,
    /// An addmat's entry.
    Number(u32),
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    /// Counted from 0.
    pub rows: Range<usize>,
    /// Counted from 0.
    pub columns: Range<usize>,
}

/// How an area is set off. Only SVG shows these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outline {
    /// A solid line round it.
    Solid,
    /// A dashed line round it.
    Dashed,
    /// A warm colour beneath its marks.
    Tint,
    /// Faded, as out of play.
    Veil,
}

/// A board with marks. `Display` draws it in characters, with hollow marks on clear cells.
///
/// ```
/// use gridproof::grid::{Mark, Picture, Theme};
///
/// let picture = Picture::new(Theme::Stones, "100".parse()?).marked(Mark::Cross, [(0, 2)]);
/// assert_eq!(picture.to_string(), "● · !");
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), gridproof::grid::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub(crate) theme: Theme,
    pub(crate) board: Board,
    pub(crate) marks: Vec<((usize, usize), Mark)>,
    pub(crate) areas: Vec<(Area, Outline)>,
}

impl Picture {
    /// A board without marks.
    pub fn new(theme: Theme, board: Board) -> Self {
        Self { theme, board, marks: Vec::new(), areas: Vec::new() }
    }

    /// Adds one kind of mark to some `(row, column)` cells.
    pub fn marked(self, mark: Mark, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.with_marks(cells.into_iter().map(|cell| (cell, mark)))
    }

    /// Adds a mark to each of some cells.
    pub fn with_marks(mut self, marks: impl IntoIterator<Item = ((usize, usize), Mark)>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// Sets off some areas in one way.
    pub fn outlined(mut self, outline: Outline, areas: impl IntoIterator<Item = Area>) -> Self {
        self.areas.extend(areas.into_iter().map(|area| (area, outline)));
        self
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        let (mut marks, mut width) = (vec![None; size.cells()], 1);
        for &((row, column), mark) in &self.marks {
            marks[row * size.columns() + column] = Some(mark);
            if let Mark::Number(number @ 1..) = mark {
                width = width.max(number.ilog10() as usize + 1);
            }
        }
        let mut text = String::new();
        for ((row, column), mark) in size.positions().zip(marks) {
            if (row, column) != (0, 0) {
                text.push(if column == 0 { '\n' } else { ' ' });
            }
            let symbol = match (mark, self.board.get(row, column)) {
                (None, true) if let Theme::Pieces(piece) = self.theme => piece,
                (Some(Mark::Number(number)), _) => {
                    text += &format!("{number:>width$}");
                    continue;
                }
                (Some(Mark::Cross), true) => '‼',
                (Some(Mark::Cross), false) => '!',
                (Some(Mark::Hole), _) => '▒',
                (None | Some(Mark::Waste(_)), true) if self.theme == Theme::Stones => '●',
                (Some(Mark::Diamond | Mark::Waste(_)), true) => '◆',
                (Some(Mark::Diamond | Mark::Waste(_)), false) => '◇',
                (Some(Mark::Dot), true) => '●',
                (Some(Mark::Dot), false) => '○',
                (None, true) => '■',
                (None, false) => '·',
            };
            text.extend(std::iter::repeat_n(' ', width - 1).chain([symbol]));
        }
        f.write_str(&text)
    }
}

/// Pictures of one size in characters, as many abreast as fit in 80 columns.
pub fn side_by_side(pictures: &[Picture]) -> String {
    const GAP: &str = "    ";
    let texts: Vec<String> = pictures.iter().map(Picture::to_string).collect();
    let widths =
        texts.iter().filter_map(|text| text.lines().next()).map(|line| line.chars().count());
    let width = widths.fold(0, usize::max);
    let band = |band: &[String]| {
        let mut boards: Vec<std::str::Lines<'_>> = band.iter().map(|text| text.lines()).collect();
        let next_line = || boards.iter_mut().map(Iterator::next).collect::<Option<Vec<&str>>>();
        std::iter::from_fn(next_line).map(|pieces| pieces.join(GAP)).join("\n")
    };
    texts.chunks((80 / (width + GAP.len())).max(1)).map(band).join("\n\n")
}
