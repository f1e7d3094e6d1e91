//! Pictures as SVG. Each drawing is one line, and has its own background so that it suits any page.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use itertools::Itertools;

use crate::grid::{Area, Board, Mark, Outline, Picture, Size, Theme};
use crate::words::grouped;

/// The side of a cell in SVG units.
const CELL: usize = 20;
const INK: &str = "#14202b";

/// Digits are drawn as strokes, 6 wide and 10 high. As text, a book's search would index them.
const DIGITS: [&str; 10] = [
    "m3 0c-4 0-4 10 0 10s4-10 0-10",
    "m1 2 2.5-2v10",
    "m.3 2.3c.4-3.2 5.4-3.2 5.4.4 0 2-3 4.3-5.4 7.3h5.6",
    "m.4 1.5c1.5-2.5 5.1-1.7 5 1 0 1.5-1.4 2.2-2.8 2.2 4.5 0 3.8 5.3.3 5.3-1.3 0-2.3-.6-2.7-1.5",
    "m4.5 10v-10l-4.5 7h6.2",
    "m5.4 0h-4.4l-.5 4.5c2-1.4 5.2-.7 5.2 2.4 0 3.5-4.3 4-5.5 1.7",
    "m4.8.2c-3-.7-4.6 2.3-4.5 6.3.1 4.7 5.5 4.6 5.5.3 0-3.6-4.7-3.9-5.5-.3",
    "m.2 0h5.6l-3.7 10",
    "m3 4.7c-3.3 0-3.3-4.7 0-4.7s3.3 4.7 0 4.7c-3.8 0-3.8 5.3 0 5.3s3.8-5.3 0-5.3",
    "m1.2 9.8c3 .7 4.6-2.3 4.5-6.3-.1-4.7-5.5-4.6-5.5-.3 0 3.6 4.7 3.9 5.5.3",
];
const DIGIT_WIDTH: f32 = 8.0;

/// Where in its cell each diamond goes, for each number of units of waste.
const DIAMOND_PLACES: [&[(u8, u8)]; 5] = [
    &[],
    &[(10, 10)],
    &[(6, 10), (14, 10)],
    &[(6, 12), (14, 12), (10, 6)],
    &[(6, 10), (14, 10), (10, 5), (10, 15)],
];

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

/// One bar of a chart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bar {
    /// What it stands for.
    pub label: Label,
    /// How long it is.
    pub length: u64,
}

/// What a bar stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// The boards that have this value.
    Value(usize),
    /// The boards of this size.
    Size(Size),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Size(size) => size.fmt(f),
        }
    }
}

/// A bar for each value from the least to the greatest, as long as its count.
pub fn histogram(counts: &BTreeMap<usize, u64>) -> Vec<Bar> {
    let bar = |value: usize| Bar {
        label: Label::Value(value),
        length: counts.get(&value).copied().unwrap_or(0),
    };
    let ends = counts.first_key_value().zip(counts.last_key_value());
    ends.into_iter().flat_map(|(least, greatest)| *least.0..=*greatest.0).map(bar).collect()
}

/// Bars from the top down, each with its label on the left and its length written on the right.
pub fn chart(bars: &[Bar]) -> String {
    const LONGEST: f32 = 190.0;
    let room_for = |text: fn(&Bar) -> String| {
        DIGIT_WIDTH * bars.iter().map(|bar| text(bar).chars().count()).fold(2, usize::max) as f32
    };
    let left = room_for(|bar| bar.label.to_string()) + 18.0;
    let width = left + LONGEST + room_for(|bar| grouped(bar.length)) + 14.0;
    let most = bars.iter().map(|bar| bar.length).fold(1, u64::max);
    let spoken = bars.iter().map(|bar| format!("{}: {}", bar.label, bar.length)).join(", ");
    let mut svg = opening(&format!("Bar chart. {spoken}"), (width as usize, bars.len() * 22 + 16));
    svg += "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#1d2433\"/>";
    for (index, bar) in bars.iter().enumerate() {
        let (y, label) = (index * 22 + 11, bar.label.to_string());
        let length = (bar.length as f32 / most as f32 * LONGEST).ceil();
        let _ = write!(
            svg,
            "<rect x=\"{left}\" y=\"{y}\" width=\"{length}\" height=\"16\" fill=\"#6cc4d8\"/>"
        );
        let (top, label_width) = (y as f32 + 3.0, DIGIT_WIDTH * label.chars().count() as f32);
        svg += &numeral(&label, (left - 7.0 - label_width, top), 1.0, "#ffd45e");
        svg += &numeral(&grouped(bar.length), (left + length + 7.0, top), 1.0, "#e8ecf4");
    }
    svg + "</svg>"
}

impl Picture {
    /// A standalone SVG element.
    pub fn svg(&self) -> String {
        let (width, height) = extent(self.size());
        let ground = match self.theme {
            Theme::Lamps => "#1d2433",
            Theme::Stones => "#d9b36c",
            Theme::Squares => "#b9c0cc",
            Theme::Pieces(_) => "#f0d9b5",
        };
        // Tiles would hide a tint, and a tint would hide stones.
        let (pieces, tint) = (self.svg_pieces(), self.svg_areas(&[Outline::Tint], ground));
        let board = if self.theme == Theme::Stones { tint + &pieces } else { pieces + &tint };
        format!(
            "{}<rect width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{ground}\"/>\
             <g transform=\"translate(4 4)\" stroke-linecap=\"round\" stroke-linejoin=\"round\">{board}{}{}</g></svg>",
            opening(&self.description(), (width, height)),
            self.svg_marks(),
            self.svg_areas(&[Outline::Veil, Outline::Dashed, Outline::Solid], ground),
        )
    }

    fn svg_pieces(&self) -> String {
        let (set, clear) = (&self.board, &!self.board.clone());
        let tiles = |cells: &Board, colour: &str| {
            let style = format!("fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"4\"");
            path(cells.cells(), "m3 3h14v14h-14z", &style)
        };
        match self.theme {
            Theme::Lamps => tiles(clear, "#3a445a") + &tiles(set, "#ffd45e"),
            Theme::Squares => tiles(clear, "#fff") + &tiles(set, "#6cc4d8"),
            Theme::Pieces(piece) => {
                let dark = self.size().positions().filter(|(row, column)| (row + column) % 2 == 1);
                let pieces = set.cells().map(|(row, column)| {
                    let (x, y) = (column * CELL + CELL / 2, row * CELL + 16);
                    format!("<text x=\"{x}\" y=\"{y}\">&#{};</text>", u32::from(piece))
                });
                format!(
                    "{}<g fill=\"{INK}\" font-size=\"18\" text-anchor=\"middle\">{}</g>",
                    path(dark, "h20v20h-20z", "fill=\"#c49a6c\""),
                    pieces.format("")
                )
            }
            Theme::Stones => {
                let (rows, columns) = (self.size().rows(), self.size().columns());
                let style = "stroke=\"#a9864a\" stroke-width=\".8\"";
                [
                    path(
                        (0..rows).map(|row| (row, 0)),
                        &format!("m0 10h{}", columns * CELL),
                        style,
                    ),
                    path(
                        (0..columns).map(|column| (0, column)),
                        &format!("m10 0v{}", rows * CELL),
                        style,
                    ),
                    discs(clear.cells(), 2.4, "#3d3222"),
                    discs(set.cells(), 17.0, "#3d3222"),
                    discs(set.cells(), 15.0, "#fff"),
                ]
                .concat()
            }
        }
    }

    fn svg_marks(&self) -> String {
        let cells = |mark: Mark| self.marks.iter().filter(move |at| at.1 == mark).map(|at| at.0);
        let red = "fill=\"#d81e2c\" stroke=\"#fff\" stroke-width=\".6\"";
        let mut svg = [
            path(cells(Mark::Hole), "m1 1h18v18h-18z", &format!("fill=\"{INK}\"")),
            discs(cells(Mark::Dot), 9.5, "#fff"),
            discs(cells(Mark::Dot), 7.0, INK),
            path(
                cells(Mark::Cross),
                "m6 6l8 8m0-8l-8 8",
                "stroke=\"#c1121f\" stroke-width=\"2.4\"",
            ),
            path(cells(Mark::Diamond), "m10 5l5 5-5 5-5-5z", red),
        ]
        .concat();
        for (units, places) in (0..).zip(DIAMOND_PLACES) {
            for (x, y) in places {
                svg +=
                    &path(cells(Mark::Waste(units)), &format!("m{x} {}l4 4-4 4-4-4z", y - 4), red);
            }
        }
        for &((row, column), mark) in &self.marks {
            if let Mark::Number(number) = mark {
                let digits = number.to_string();
                let scale = (2.0 / digits.len() as f32).min(0.9);
                let half_width = scale * (DIGIT_WIDTH * digits.len() as f32 - 2.0) / 2.0;
                let [x, y] = [column, row].map(|line| (line * CELL + CELL / 2) as f32);
                svg += &numeral(&digits, (x - half_width, y - 5.0 * scale), scale, INK);
            }
        }
        svg
    }

    fn svg_areas(&self, outlines: &[Outline], ground: &str) -> String {
        let mut svg = String::new();
        for (outline, (Area { rows, columns }, _)) in outlines
            .iter()
            .cartesian_product(&self.areas)
            .filter(|(outline, area)| **outline == area.1)
        {
            let (inset, style) = match outline {
                Outline::Solid => (0, "fill=\"none\" stroke=\"#e0218a\" stroke-width=\"2.6\"".into()),
                Outline::Dashed => (0, "fill=\"none\" stroke=\"#1b2a8f\" stroke-width=\"2.2\" stroke-dasharray=\"4 4\"".into()),
                Outline::Tint => (1, "fill=\"#ffb454\"".into()),
                Outline::Veil => (0, format!("fill=\"{ground}\" opacity=\".82\"")),
            };
            let [x, y] = [columns, rows].map(|lines| lines.start * CELL + inset);
            let [width, height] =
                [columns, rows].map(|lines| (lines.len() * CELL).saturating_sub(2 * inset));
            let _ = write!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"2\" {style}/>"
            );
        }
        svg
    }

    /// For a screen reader: small boards are read out row by row.
    fn description(&self) -> String {
        let (size, set) = (self.size(), self.board.count());
        let noun = match self.theme {
            Theme::Lamps => "lit",
            Theme::Stones => "white",
            Theme::Squares => "coloured",
            Theme::Pieces(_) => "occupied",
        };
        let rows = if size.cells() <= 49 { format!(": {}", self.board) } else { String::new() };
        format!("{size} board, {set} {noun}{}", rows.replace('\n', " / "))
    }
}

/// Digits, commas and `×`, from their top left corner.
fn numeral(text: &str, (x, y): (f32, f32), scale: f32, colour: &str) -> String {
    let (mut data, mut left) = (String::new(), 0.0);
    for symbol in text.chars() {
        let (strokes, width) = match symbol.to_digit(10) {
            Some(digit) => (DIGITS[digit as usize], DIGIT_WIDTH),
            None if symbol == '×' => ("m1 4 4 4m0-4-4 4", DIGIT_WIDTH),
            None => ("m1 9.5-.8 2.5", DIGIT_WIDTH / 2.0),
        };
        let _ = write!(data, "M{left} 0{strokes}");
        left += width;
    }
    format!(
        "<path transform=\"translate({x:.1} {y:.1}) scale({scale:.2})\" fill=\"none\" stroke=\"{colour}\" \
         stroke-width=\"1.5\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"{data}\"/>"
    )
}

/// A line of no length with round ends is a disc.
fn discs(cells: impl Iterator<Item = (usize, usize)>, across: f32, colour: &str) -> String {
    path(cells, "m10 10h0", &format!("stroke=\"{colour}\" stroke-width=\"{across}\""))
}

/// One element that repeats `shape` in each of the cells.
fn path(cells: impl Iterator<Item = (usize, usize)>, shape: &str, style: &str) -> String {
    let mut data = String::new();
    for (row, column) in cells {
        let _ = write!(data, "M{} {}{shape}", column * CELL, row * CELL);
    }
    if data.is_empty() { data } else { format!("<path {style} d=\"{data}\"/>") }
}
