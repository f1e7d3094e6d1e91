//! What follows a step's colon: on the same line, in a docstring, or in a table.
//!
//! Each regex here matches anything. The part that it repeats no times tells them apart in a step
//! whose expression has to be recovered from its regex.

use std::convert::Infallible;
use std::str::FromStr;
use std::sync::Arc;

use cucumber::Parameter;
use cucumber::gherkin::Step;
use itertools::Itertools;

use super::Kind;
use crate::grid::{Board, Flaw, ReadError};
use crate::steps::Fault;

/// Why an argument cannot be read.
#[derive(Debug)]
pub struct BadArgument {
    /// The cause.
    pub message: String,
    /// The line of the docstring or row of the table, counted from 0.
    pub line: Option<usize>,
}

impl BadArgument {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), line: None }
    }

    fn of_board(error: ReadError, first_line: usize) -> Self {
        match error {
            ReadError::At { line, flaw, .. } => {
                Self { message: flaw.to_string(), line: Some(first_line + line - 1) }
            }
            _ => Self::new(error),
        }
    }
}

impl From<BadArgument> for Fault {
    fn from(bad: BadArgument) -> Self {
        Self::Refused(bad.message)
    }
}

type Read<T> = Result<T, BadArgument>;

/// The boards that a step shows.
#[derive(Debug)]
pub struct Drawn {
    /// What they are boards of.
    pub kind: Kind,
    /// One band of one board, unless the kind takes more.
    pub bands: Vec<Vec<Board>>,
    /// What follows the colon on the step's own line.
    pub(super) inline: String,
}

tokio::task_local! {
    /// cucumber hands a step its arguments as text. This spares reading again what was read to lint it.
    static READ_ALREADY: Option<Arc<Drawn>>;
}

/// Runs a step whose boards have been read.
pub async fn with_boards_read<T>(drawn: Option<Arc<Drawn>>, step: impl Future<Output = T>) -> T {
    READ_ALREADY.scope(drawn, step).await
}

fn read_already(kind: Kind, inline: &str) -> Option<Vec<Vec<Board>>> {
    let drawn = READ_ALREADY.try_with(Clone::clone).ok()??;
    (drawn.kind == kind && drawn.inline == inline).then(|| drawn.bands.clone())
}

/// `{check}`: another step, without its "it".
#[derive(Debug, Parameter)]
#[param(name = "check", regex = "(?:check){0}.+")]
pub struct InnerStep(pub(in crate::steps) String);

/// `{board}`.
#[derive(Debug, Parameter)]
#[param(name = "board", regex = "(?:board){0}.*")]
pub struct OneBoard(String);

/// `{cells}`: some of a board's cells, written as a board with just those set.
#[derive(Debug, Parameter)]
#[param(name = "cells", regex = "(?:cells){0}.*")]
pub struct Cells(String);

/// `{boards}`: boards side by side.
#[derive(Debug, Parameter)]
#[param(name = "boards", regex = "(?:boards){0}.*")]
pub struct Boards(String);

/// `{covers}`: bands of boards.
#[derive(Debug, Parameter)]
#[param(name = "covers", regex = "(?:covers){0}.*")]
pub struct Covers(String);

/// `{equations}`: sums of cells that come to zero.
#[derive(Debug, Parameter)]
#[param(name = "equations", regex = "(?:equations){0}.*")]
pub struct Equations(String);

/// `{numbers}`: a matrix.
#[derive(Debug, Parameter)]
#[param(name = "numbers", regex = "(?:numbers){0}.*")]
pub struct Numbers(String);

/// The step itself is needed to read these, so parsing only keeps the text.
macro_rules! keeps_its_text {
    ($($parameter:ty),*) => {$(
        impl FromStr for $parameter {
            type Err = Infallible;

            fn from_str(text: &str) -> Result<Self, Infallible> {
                Ok(Self(text.trim().into()))
            }
        }
    )*};
}

keeps_its_text!(InnerStep, OneBoard, Cells, Boards, Covers, Equations, Numbers);

impl OneBoard {
    /// The board, from wherever the step has it.
    pub fn read(&self, step: &Step) -> Read<Board> {
        one_board(Kind::Board, &self.0, step)
    }
}

impl Cells {
    /// The board with just those cells set.
    pub fn read(&self, step: &Step) -> Read<Board> {
        let text = data::<Self>(&self.0, step, |cells| cells.concat())?;
        if text.contains(['◆', '◇']) {
            return Err(BadArgument::new(
                "a picture shows a board and its marks together: write just the cells that you mean, as 1 among 0s",
            ));
        }
        one_board(Kind::Cells, &self.0, step)
    }
}

impl Boards {
    /// The boards, in reading order.
    pub fn read(&self, step: &Step) -> Read<Vec<Board>> {
        Ok(bands(Kind::Boards, &self.0, step)?.concat())
    }
}

impl Covers {
    /// The boards, in bands that an empty line or a semicolon sets apart.
    pub fn read(&self, step: &Step) -> Read<Vec<Vec<Board>>> {
        bands(Kind::Covers, &self.0, step)
    }
}

impl Equations {
    /// The `(row, column)` cells of each equation, from 0.
    pub fn read(&self, step: &Step) -> Read<Vec<Vec<(usize, usize)>>> {
        items(&data::<Self>(&self.0, step, |cells| cells.join(";"))?, ';').map(equation).collect()
    }
}

impl Numbers {
    /// The rows.
    pub fn read(&self, step: &Step) -> Read<Vec<Vec<u32>>> {
        let row = |row: &str| {
            // A report draws a square that has no number as a cell.
            let number =
                |entry: &str| if ["·", "■"].contains(&entry) { Ok(0) } else { entry.parse() };
            let numbers = row.split_whitespace().map(number).try_collect();
            numbers.map_err(|_| {
                BadArgument::new(format!(
                    "`{row}` is not a row of whole numbers with spaces between"
                ))
            })
        };
        items(&data::<Self>(&self.0, step, |cells| cells.join(" "))?, '/').map(row).collect()
    }
}

fn one_board(kind: Kind, inline: &str, step: &Step) -> Read<Board> {
    if let Some(board) = read_already(kind, inline).and_then(|mut bands| bands.pop()?.pop()) {
        return Ok(board);
    }
    let text = data::<OneBoard>(inline, step, |cells| format!("|{}|", cells.join("|")))?;
    Board::from_rows(&text).map_err(|error| BadArgument::of_board(error, 0))
}

fn bands(kind: Kind, inline: &str, step: &Step) -> Read<Vec<Vec<Board>>> {
    if let Some(bands) = read_already(kind, inline) {
        return Ok(bands);
    }
    let text = data::<Boards>(inline, step, |cells| cells.join(" "))?;
    let lines: Vec<(usize, &str)> = match inline.is_empty() {
        true => text.lines().map(str::trim).enumerate().collect(),
        false => text.split(';').flat_map(|band| [(0, band.trim()), (0, "")]).collect(),
    };
    let bands = lines.split(|line| line.1.is_empty()).filter(|band| !band.is_empty());
    let bands: Vec<Vec<Board>> = bands
        .map(|band| side_by_side(band).map_err(|error| BadArgument::of_board(error, band[0].0)))
        .try_collect()?;
    if bands.is_empty() { Err(BadArgument::new(ReadError::Empty)) } else { Ok(bands) }
}

/// The step's data as text. `line_of` makes a line of a table's row.
fn data<P: Parameter>(inline: &str, step: &Step, line_of: fn(&[String]) -> String) -> Read<String> {
    match (inline, &step.docstring, &step.table) {
        ("", None, None) => Err(BadArgument::new(format!(
            "this step needs its {}: after the colon, in a docstring or in a table",
            P::NAME
        ))),
        (inline, None, None) => Ok(inline.into()),
        ("", Some(_), None) => Ok(docstring(step).unwrap_or_default().into()),
        ("", None, Some(table)) => Ok(table.rows.iter().map(|row| line_of(row)).join("\n")),
        _ => Err(BadArgument::new("this step has its data in two places, and would read only one")),
    }
}

/// The lines between a step's quotes. gherkin keeps the rest of the opening line too.
pub fn docstring(step: &Step) -> Option<&str> {
    Some(step.docstring.as_ref()?.split_once('\n').unwrap_or_default().1)
}

fn items(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(['\n', separator]).map(str::trim).filter(|item| !item.is_empty())
}

fn side_by_side(band: &[(usize, &str)]) -> Result<Vec<Board>, ReadError> {
    let rows: Vec<Vec<&str>> = band.iter().map(|line| row_pieces(line.1)).collect();
    if band.iter().all(|line| line.1.contains('/')) {
        return rows.iter().flatten().map(|board| Board::from_rows(board)).collect();
    }
    if let Some(ragged) = rows.iter().position(|row| row.len() != rows[0].len()) {
        let cells = |row: usize| rows[row].concat().chars().count();
        return Err(ReadError::At {
            line: ragged + 1,
            column: 1,
            flaw: Flaw::Ragged(cells(ragged), cells(0)),
        });
    }
    (0..rows[0].len())
        .map(|index| Board::from_rows(&rows.iter().map(|row| row[index]).join("\n")))
        .collect()
}

/// One line's share of each board. Where cells stand a space apart, boards stand two or more.
fn row_pieces(line: &str) -> Vec<&str> {
    let cells_stand_apart = line.split_whitespace().all(|piece| piece.chars().count() == 1);
    let pieces =
        line.split(if cells_stand_apart { "  " } else { " " }).flat_map(|piece| piece.split('\t'));
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// `x12 + x21 = 0`, or `x10,2 + … = 0` where an index has two digits.
fn equation(text: &str) -> Read<Vec<(usize, usize)>> {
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
        BadArgument::new(format!("`{text}` is not an equation such as x12 + x21 = 0"))
    })
}
