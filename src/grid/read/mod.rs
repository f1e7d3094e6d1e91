//! Boards as people write them. `tokens.rs` finds the rows; the rules here make one board of them.

mod flaw;
mod heading;
mod row;
mod tokens;

use std::io::{BufReader, Read};
use std::str::FromStr;

use super::{Board, MAX_SIDE, Size, bits};
pub use flaw::{Flaw, ReadError};
use heading::Heading;
use row::{CLEAR, ONE, Row, mixture};
use tokens::Scanner;

/// The bytes as UTF-8, whether they were saved that way or as UTF-16 with a byte-order mark.
pub fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

impl Board {
    /// Reads a board in any of the accepted forms, a row at a time.
    ///
    /// ```
    /// use gridproof::grid::Board;
    ///
    /// let saved = "My template\r\nx,x\r\n,x\r\n";
    /// assert_eq!(Board::read(saved.as_bytes())?, "[[1, 1], [0, 1]]".parse()?);
    /// # Ok::<(), gridproof::grid::ReadError>(())
    /// ```
    pub fn read(bytes: impl Read) -> Result<Self, ReadError> {
        let (mut text, mut head) = (decode(bytes), Vec::new());
        text.by_ref().take(4096).read_to_end(&mut head)?;
        if head.contains(&0) {
            return Err(Place::default().error(Flaw::NotText));
        }
        let heading = Heading::blank_out(&mut head);
        let text = BufReader::with_capacity(head.len() << 6 | 1, head.as_slice().chain(text));
        assemble(Scanner::new().rows(text)?, &heading)
    }

    /// Reads rows and nothing else: no title and no size.
    pub fn from_rows(text: &str) -> Result<Self, ReadError> {
        assemble(Scanner::new().rows(text.as_bytes())?, &Heading::default())
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Lines and characters passed so far.
#[derive(Clone, Copy, Default)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, flaw: Flaw) -> ReadError {
        ReadError::At { line: self.line + 1, column: self.column + 1, flaw }
    }

    fn unless(self, is_clear: bool, readings: &'static str) -> Result<(), ReadError> {
        if is_clear { Ok(()) } else { Err(self.error(Flaw::Ambiguous(readings))) }
    }
}

fn assemble(mut rows: Vec<Row>, heading: &Heading) -> Result<Board, ReadError> {
    if let (Some((size, true)), [line, first, rest @ ..]) = (heading.size, &rows[..])
        && line.len != first.len
        && Size::new(rest.len() + 1, first.len).is_ok_and(|own| own.upright() == size.upright())
    {
        rows.remove(0);
    }
    let lacks_a_name = heading.title.as_ref().is_some_and(|header| header.starts_with([',', ';']));
    let fills_the_first_column = rows.first().is_some_and(|row| row.before == 0 && row.len > 0);
    Place::default().unless(!(lacks_a_name && fills_the_first_column), flaw::LABELS)?;
    Place::default().unless(!heading.may_be_underlined, flaw::UNDERLINE)?;
    let mut symbols = 0;
    for row in &rows {
        symbols |= row.symbols;
        mixture(symbols).map_or(Ok(()), |flaw| Err(row.place.error(flaw)))?;
    }
    if symbols & CLEAR == 0 {
        keep_empty_fields(&mut rows, heading, symbols)
    } else {
        drop_empty_fields(&mut rows)
    }?;
    let tall_bands = rows.chunk_by(|_, next| !next.starts_band).filter(|band| band.len() > 1);
    tall_bands.skip(1).try_for_each(|second| second[0].place.unless(false, flaw::BOARDS))?;

    let first = rows.first().ok_or(ReadError::Empty)?;
    let size = Size::new(rows.len(), width(first))
        .map_err(|_| rows[MAX_SIDE.min(rows.len() - 1)].place.error(Flaw::TooLarge))?;
    let top = Place::default();
    top.unless(!heading.could_be(first, size.columns(), symbols), flaw::TITLE)?;
    top.unless(
        heading.size.is_none_or(|(said, kept)| kept || said.upright() == size.upright()),
        flaw::SIZE,
    )?;
    first.place.unless(heading.title.is_none() || first.len > 0, flaw::SPACER)?;
    first.place.unless(
        rows.len() > 1 || first.words <= 1 || first.words == first.len || first.gap.is_some(),
        flaw::GROUPS,
    )?;
    let mut board = Board::empty(size);
    for (index, row) in rows.iter().enumerate() {
        if width(row) != size.columns() {
            return Err(
                Place { column: 0, ..row.place }.error(Flaw::Ragged(width(row), size.columns()))
            );
        } else if row.before == 0 {
            board.row_mut(index)[..row.cells.len()].copy_from_slice(&row.cells);
        } else {
            bits::ones(row.cells.iter().copied())
                .for_each(|at| board.set(index, row.before + at, true));
        }
    }
    Ok(board)
}

fn width(row: &Row) -> usize {
    row.before + row.len + row.after
}

/// With no symbol for clear, an empty field is clear. Spaces and empty lines might be too. Blank
/// fields at the end might be cells or stray separators, unless bars frame them or a size is given.
fn keep_empty_fields(
    rows: &mut Vec<Row>,
    heading: &Heading,
    symbols: u16,
) -> Result<(), ReadError> {
    let Some(first) = rows.first() else { return Ok(()) };
    let (place, columns, has_fields) = (first.place, width(first), first.separator.is_some());
    let has_blank_line =
        heading.has_a_line_of_spaces || rows[1..].iter().any(|row| row.starts_band);
    place.unless(has_fields || symbols == ONE || !has_blank_line, flaw::SPACES)?;
    let last_row = rows.iter().rposition(|row| row.len > 0).map_or(0, |last| last + 1);
    let spare_columns = rows.iter().map(|row| row.after).min().unwrap_or(0);
    if first.separator != Some(b'|') && (last_row < rows.len() || spare_columns > 0) {
        let fits = |size: &Size| {
            (last_row..=rows.len()).contains(&size.rows())
                && (columns - spare_columns..=columns).contains(&size.columns())
        };
        let size = heading
            .size
            .map(|said| said.0)
            .filter(fits)
            .ok_or(place.error(Flaw::Ambiguous(flaw::BLANK_EDGE)))?;
        rows.truncate(size.rows());
        rows.iter_mut().for_each(|row| row.after -= columns - size.columns());
    }
    let spaced = || rows.iter().filter(|row| row.spacing.is_some());
    let spacing = spaced().next().and_then(|row| row.spacing);
    spaced().try_for_each(|row| {
        Place { column: 0, ..row.place }.unless(row.spacing == spacing, flaw::SPACES)
    })
}

/// Beside a symbol for clear, empty fields and rows may only be an even margin.
fn drop_empty_fields(rows: &mut Vec<Row>) -> Result<(), ReadError> {
    let is_margin = |row: &Row| row.len == 0 && row.separator != Some(b'|');
    rows.truncate(rows.iter().rposition(|row| !is_margin(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_margin(row)).count());
    rows.iter().try_for_each(|row| row.place.unless(row.len > 0, flaw::EMPTY_ROW))?;
    let (margin, len) = (rows[0].before, rows[0].len);
    rows.iter_mut().try_for_each(|row| {
        let is_even = row.before == margin && (row.after == 0 || row.len == len);
        (row.before, row.after) = (0, 0);
        row.gap.unwrap_or(row.place).unless(row.gap.is_none() && is_even, flaw::GAP)
    })
}
