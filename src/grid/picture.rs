//! A board drawn for people: as characters for a terminal, or as SVG.

use std::fmt::{self, Write};

use super::{Board, Size};

/// The side of a cell in SVG units.
const CELL: usize = 20;

/// Which puzzle's pieces to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Lit and dark lamps.
    Lamps,
    /// White stones on a wooden board.
    Stones,
    /// Coloured and blank squares.
    Squares,
}

/// Something drawn over a cell. Marks differ in shape, so none relies on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A press, or an overlay's dot.
    Dot,
    /// Something wrong: an uncovered point, a dot on a blank.
    Cross,
    /// One unit of waste, or a cell that an argument singles out.
    Diamond,
    /// An addmat's entry.
    Number(u32),
}

/// A board with marks. `Display` draws it in characters.
///
/// ```
/// use gridproof::grid::{Mark, Picture, Theme};
///
/// let picture = Picture::new(Theme::Stones, "100".parse()?).marked(Mark::Cross, [(0, 2)]);
/// assert_eq!(picture.to_string(), "● · !");
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), gridproof::grid::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    theme: Theme,
    board: Board,
    marks: Vec<((usize, usize), Mark)>,
}

impl Picture {
    /// A board without marks.
    pub fn new(theme: Theme, board: Board) -> Self {
        Self { theme, board, marks: Vec::new() }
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

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// A standalone SVG element on one line. It has its own background, so it suits any page.
    pub fn svg(&self) -> String {
        let size = self.size();
        let (width, height) = (size.columns() * CELL + 8, size.rows() * CELL + 8);
        let (ground, clear, set) = match self.theme {
            Theme::Lamps => ("#1d2433", "#3a445a", "#ffd45e"),
            Theme::Stones => ("#d9b36c", "#3d3222", "#ffffff"),
            Theme::Squares => ("#b9c0cc", "#ffffff", "#6cc4d8"),
        };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{}\" \
             viewBox=\"-4 -4 {width} {height}\" width=\"{width}\" height=\"{height}\">\
             <rect x=\"-4\" y=\"-4\" width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{ground}\"/>",
            self.description(),
        );
        let clear_cells = !self.board.clone();
        if self.theme == Theme::Stones {
            let lines = "m10 0v20m-10-10h20";
            svg += &path(size.positions(), lines, "stroke=\"#a9864a\" stroke-width=\".8\"");
            svg += &path(clear_cells.cells(), &disc(2), &format!("fill=\"{clear}\""));
            svg +=
                &path(self.board.cells(), &disc(8), &format!("fill=\"{set}\" stroke=\"{clear}\""));
        } else {
            let tile = "m3 1h14q2 0 2 2v14q0 2-2 2h-14q-2 0-2-2v-14q0-2 2-2";
            svg += &path(clear_cells.cells(), tile, &format!("fill=\"{clear}\""));
            svg += &path(self.board.cells(), tile, &format!("fill=\"{set}\""));
        }
        for (mark, shape, style) in [
            (Mark::Dot, disc(4).as_str(), "fill=\"#14202b\" stroke=\"#fff\" stroke-width=\"1.2\""),
            (Mark::Cross, "m5 5l10 10m0-10l-10 10", "stroke=\"#c1121f\" stroke-width=\"2.6\""),
            (
                Mark::Diamond,
                "m10 5l5 5-5 5-5-5z",
                "fill=\"#c1121f\" stroke=\"#fff\" stroke-width=\".8\"",
            ),
        ] {
            let cells = self.marks.iter().filter(|placed| placed.1 == mark).map(|placed| placed.0);
            svg += &path(cells, shape, style);
        }
        svg + &self.svg_numbers() + "</svg>"
    }

    fn svg_numbers(&self) -> String {
        let mut text = String::new();
        for &((row, column), mark) in &self.marks {
            if let Mark::Number(number) = mark {
                let (x, y) = (column * CELL + 10, row * CELL + 10);
                let font = (28 / number.to_string().len()).min(12);
                let _ = write!(
                    text,
                    "<text x=\"{x}\" y=\"{y}\" dy=\".35em\" font-size=\"{font}\">{number}</text>"
                );
            }
        }
        if text.is_empty() {
            return text;
        }
        format!(
            "<g fill=\"#14202b\" font-family=\"sans-serif\" font-weight=\"700\" text-anchor=\"middle\">{text}</g>"
        )
    }

    /// For a screen reader: small boards are read out row by row.
    fn description(&self) -> String {
        let (size, set) = (self.size(), self.board.count());
        let noun = match self.theme {
            Theme::Lamps => "lit",
            Theme::Stones => "white",
            Theme::Squares => "coloured",
        };
        let rows = if size.cells() <= 49 { format!(": {}", self.board) } else { String::new() };
        format!("{size} board, {set} {noun}{}", rows.replace('\n', " / "))
    }
}

fn disc(radius: usize) -> String {
    let (left, across) = (10 - radius, 2 * radius);
    format!("m{left} 10a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0")
}

/// One element that repeats `shape` in each of the cells.
fn path(cells: impl Iterator<Item = (usize, usize)>, shape: &str, style: &str) -> String {
    let mut data = String::new();
    for (row, column) in cells {
        let _ = write!(data, "M{} {}{shape}", column * CELL, row * CELL);
    }
    if data.is_empty() { data } else { format!("<path {style} d=\"{data}\"/>") }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        let set = if self.theme == Theme::Stones { "●" } else { "■" };
        let symbol = |(row, column)| if self.board.get(row, column) { set } else { "·" }.to_owned();
        let mut cells: Vec<String> = size.positions().map(symbol).collect();
        for &((row, column), mark) in &self.marks {
            cells[row * size.columns() + column] = match mark {
                Mark::Dot => "●".to_owned(),
                Mark::Cross => "!".to_owned(),
                Mark::Diamond => "◆".to_owned(),
                Mark::Number(number) => number.to_string(),
            };
        }
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
        for (index, cell) in cells.iter().enumerate() {
            let separator = match (index, index % size.columns()) {
                (0, _) => "",
                (_, 0) => "\n",
                _ => " ",
            };
            write!(f, "{separator}{cell:>width$}")?;
        }
        Ok(())
    }
}
