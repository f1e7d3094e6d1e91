//! Pictures as SVG. Each drawing is one line, and has its own background so that it suits any page.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;

use super::words::grouped;
use super::{Mark, Picture, Size, Theme};

/// The side of a cell in SVG units.
const CELL: usize = 20;

fn extent(size: Size) -> (usize, usize) {
    (size.columns() * CELL + 8, size.rows() * CELL + 8)
}

fn opening(label: &str, (width, height): (usize, usize)) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{label}\" \
         viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\">"
    )
}

/// Pictures of one size in one drawing, up to eight abreast.
pub fn sheet(pictures: &[Picture]) -> String {
    let (width, height) = pictures.first().map_or((0, 0), |first| extent(first.size()));
    let (across, down) = (width + CELL / 2, height + CELL / 2);
    let mut svg =
        opening("Boards", (across * pictures.len().min(8), down * pictures.len().div_ceil(8)));
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y) = (index % 8 * across, index / 8 * down);
        let _ = write!(svg, "<g transform=\"translate({x} {y})\">{}</g>", picture.svg());
    }
    svg + "</svg>"
}

/// A bar for each number from the least to the greatest, with its count written beside it.
pub fn chart(counts: &BTreeMap<usize, u64>) -> String {
    const LONGEST: u64 = 220;
    let (least, greatest) = counts.keys().copied().minmax().into_option().unwrap_or_default();
    let bars =
        (least..=greatest).map(|key| (key, counts.get(&key).copied().unwrap_or(0))).collect_vec();
    let most = bars.iter().map(|bar| bar.1).fold(1, u64::max);
    let label = bars.iter().map(|(label, count)| format!("{label}: {count}")).join(", ");
    let (width, height) = (380, bars.len() * 22 + 16);
    let mut svg = opening(&format!("Bar chart. {label}"), (width, height));
    svg += "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#1d2433\"/>\
            <g font-family=\"sans-serif\" font-size=\"13\" fill=\"#e8ecf4\">";
    for (index, &(label, count)) in bars.iter().enumerate() {
        let (y, length) = (index * 22 + 11, (count * LONGEST).div_ceil(most));
        let _ = write!(
            svg,
            "<text x=\"28\" y=\"{y}\" dy=\"13\" text-anchor=\"end\" font-weight=\"700\">{label}</text>\
             <rect x=\"38\" y=\"{y}\" width=\"{length}\" height=\"16\" fill=\"#6cc4d8\"/>\
             <text x=\"{}\" y=\"{y}\" dy=\"13\">{}</text>",
            length + 45,
            grouped(count),
        );
    }
    svg + "</g></svg>"
}

impl Picture {
    /// A standalone SVG element.
    pub fn svg(&self) -> String {
        let size = self.size();
        let (width, height) = extent(size);
        let (ground, clear, set) = match self.theme {
            Theme::Lamps => ("#1d2433", "#3a445a", "#ffd45e"),
            Theme::Stones => ("#d9b36c", "#3d3222", "#ffffff"),
            Theme::Squares => ("#b9c0cc", "#ffffff", "#6cc4d8"),
        };
        let mut svg = opening(&self.description(), (width, height));
        let _ = write!(
            svg,
            "<rect width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{ground}\"/>\
             <g transform=\"translate(4 4)\">"
        );
        let clear_cells = !self.board.clone();
        if self.theme == Theme::Stones {
            let lines = "m10 0v20m-10-10h20";
            svg += &path(size.positions(), lines, "stroke=\"#a9864a\" stroke-width=\".8\"");
            svg += &path(clear_cells.cells(), &disc(1), &format!("fill=\"{clear}\""));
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
                "m10 6l4 4-4 4-4-4z",
                "fill=\"#d81e2c\" stroke=\"#fff\" stroke-width=\".6\"",
            ),
        ] {
            let cells = self.marks.iter().filter(|placed| placed.1 == mark).map(|placed| placed.0);
            svg += &path(cells, shape, style);
        }
        svg + &self.svg_numbers() + "</g></svg>"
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
