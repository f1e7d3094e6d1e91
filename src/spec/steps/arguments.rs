//! Reads a step's arguments, before anything runs.

use itertools::Itertools;

use super::{Definition, Unbound};
use crate::grid::{Board, Flaw, ReadError, Size};
use crate::spec::amount::Amount;

/// How each kind of argument is written.
pub const ARGUMENTS: [(&str, &str); 9] = [
    ("{size}", "3×4 or 3x4, rows first."),
    (
        "{number}",
        "2032, 2,032, no, one … twelve, or a formula in m (rows) and n or k (columns) with + - * / ^ ! floor() ceil() gcd(a, b), or − × ² ⌊ ⌋ ⌈ ⌉.",
    ),
    (
        "{amount}",
        "A number, alone or after exactly, at least, at most, more than, fewer than or about.",
    ),
    ("{board}", "Rows in a docstring, or 110/011 after the colon. Rows and columns count from 1."),
    ("{cells}", "Some of a board's cells, written as a board with just those set."),
    (
        "{boards}",
        "Boards side by side, with spaces between. An empty line starts another band of them.",
    ),
    ("{covers}", "A band of overlays for each cover, with an empty line or a semicolon between."),
    ("{equations}", "x12 + x21 = 0, one to a line or with semicolons between. Write x10,2 past 9."),
    ("{numbers}", "Rows of whole numbers, one to a line or with / between."),
];

/// A step's arguments by kind, each kind in the order written.
#[derive(Debug, Default)]
pub(super) struct Arguments {
    pub sizes: Vec<Size>,
    /// Both `{amount}` and `{number}`, which is an amount without a bound.
    pub amounts: Vec<Amount>,
    /// One group for `{board}`, `{cells}` and `{boards}`, and one for each of `{covers}`.
    pub groups: Vec<Vec<Board>>,
    /// The `(row, column)` cells of each equation, from 0.
    pub equations: Vec<Vec<(usize, usize)>>,
    pub matrix: Vec<Vec<u32>>,
}

impl Arguments {
    pub fn read(
        definition: &Definition,
        captures: &[&str],
        inline: &str,
        docstring: Option<(&str, usize)>,
    ) -> Result<Self, Unbound> {
        let mut arguments = Self::default();
        let mut slots = definition.slots();
        for (text, slot) in captures.iter().zip(slots.by_ref()) {
            match slot {
                "size" => arguments
                    .sizes
                    .push(text.parse().map_err(|error| Unbound::Argument(format!("{error}")))?),
                _ => arguments.amounts.push(Amount::parse(text).map_err(Unbound::Argument)?),
            }
        }
        let refuse = |message: &str| Err(Unbound::Argument(message.into()));
        match (slots.next(), inline, docstring) {
            (None, "", None) => {}
            (None, _, Some(_)) => {
                return refuse(
                    "this step reads no docstring, so the one below it would not be checked",
                );
            }
            (None, _, None) => return refuse("this step reads nothing after a colon"),
            (Some(slot), "", None) => {
                return refuse(&format!(
                    "this step needs its {slot}, after the colon or in a docstring"
                ));
            }
            (Some(slot), _, None) => arguments.read_data(slot, inline, None)?,
            (Some(slot), "", Some((text, line))) => arguments.read_data(slot, text, Some(line))?,
            (Some(_), _, Some(_)) => {
                return refuse("this step has data both after its colon and in a docstring");
            }
        }
        Ok(arguments)
    }

    pub fn board(&self) -> &Board {
        &self.groups[0][0]
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.groups.iter().flatten()
    }

    pub fn whole_number(&self, index: usize, size: Size) -> Result<usize, String> {
        let value = self.amounts[index].formula.value(size)?;
        let whole = value.is_integer().then(|| usize::try_from(value.to_integer()).ok()).flatten();
        whole
            .ok_or_else(|| "this number must be whole, not negative, and of a sensible size".into())
    }

    fn read_data(
        &mut self,
        slot: &str,
        text: &str,
        first_line: Option<usize>,
    ) -> Result<(), Unbound> {
        let items = |separator: char| {
            text.split(['\n', separator]).map(str::trim).filter(|item| !item.is_empty())
        };
        match slot {
            "board" | "cells" => {
                self.groups =
                    vec![vec![text.parse().map_err(|error| Unbound::Board(error, first_line))?]]
            }
            "boards" => self.groups = vec![bands(text, first_line)?.concat()],
            "covers" => self.groups = bands(text, first_line)?,
            "equations" => self.equations = items(';').map(equation).try_collect()?,
            _ => self.matrix = items('/').map(numbers).try_collect()?,
        }
        Ok(())
    }
}

/// Boards that stand side by side, in bands that an empty line or a semicolon sets apart.
fn bands(text: &str, first_line: Option<usize>) -> Result<Vec<Vec<Board>>, Unbound> {
    let lines: Vec<(usize, &str)> = match first_line {
        Some(_) => text.lines().map(str::trim).enumerate().collect(),
        None => text.split(';').flat_map(|band| [(0, band.trim()), (0, "")]).collect(),
    };
    let mut bands = Vec::new();
    for band in lines.split(|line| line.1.is_empty()).filter(|band| !band.is_empty()) {
        let at_fault =
            |error: ReadError| Unbound::Board(error, first_line.map(|first| first + band[0].0));
        let rows: Vec<Vec<&str>> = band.iter().map(|line| row_pieces(line.1)).collect();
        if let Some(ragged) = rows.iter().position(|row| row.len() != rows[0].len()) {
            let cells = |row: usize| rows[row].concat().chars().count();
            let flaw = Flaw::Ragged(cells(ragged), cells(0));
            return Err(at_fault(ReadError::At { line: ragged + 1, column: 1, flaw }));
        }
        let board = |index: usize| rows.iter().map(|row| row[index]).join("\n").parse();
        let boards: Vec<Board> = if band.iter().all(|line| line.1.contains('/')) {
            rows.iter().flatten().map(|board| board.parse()).try_collect().map_err(at_fault)?
        } else {
            (0..rows[0].len()).map(board).try_collect().map_err(at_fault)?
        };
        bands.push(boards);
    }
    if bands.is_empty() { Err(Unbound::Board(ReadError::Empty, first_line)) } else { Ok(bands) }
}

/// One line's share of each board. Where cells stand a space apart, boards stand two or more.
fn row_pieces(line: &str) -> Vec<&str> {
    let cells_stand_apart = line.split_whitespace().all(|piece| piece.chars().count() == 1);
    let pieces =
        line.split(if cells_stand_apart { "  " } else { " " }).flat_map(|piece| piece.split('\t'));
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// `x12 + x21 = 0`, or `x10,2 + … = 0` where an index has two digits.
fn equation(text: &str) -> Result<Vec<(usize, usize)>, Unbound> {
    let cell = |term: &str| {
        let indices = term.trim().strip_prefix('x')?;
        let (row, column) = indices
            .split_once(',')
            .or(indices.split_at_checked(1).filter(|_| indices.len() == 2))?;
        Some((
            row.parse::<usize>().ok()?.checked_sub(1)?,
            column.parse::<usize>().ok()?.checked_sub(1)?,
        ))
    };
    let sum = text.split_once('=').filter(|sides| sides.1.trim() == "0").map(|sides| sides.0);
    let cells = sum.and_then(|sum| sum.split('+').map(cell).collect());
    cells.ok_or_else(|| {
        Unbound::Argument(format!("`{text}` is not an equation such as x12 + x21 = 0"))
    })
}

fn numbers(row: &str) -> Result<Vec<u32>, Unbound> {
    let numbers = row.split_whitespace().map(str::parse).try_collect();
    numbers.map_err(|_| {
        Unbound::Argument(format!("`{row}` is not a row of whole numbers with spaces between"))
    })
}
