//! Boards as people write them: typed, pasted, or saved from a spreadsheet.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::row::{Row, is_cell};
use super::title::blank_out_title;
use super::{Board, Flaw, MAX_SIDE, ReadError, Size};

/// No row within the limits takes this many bytes, however its cells are quoted and spaced.
const LONGEST_ROW: usize = 32 * MAX_SIDE;
const LONGEST_TITLE: usize = 4096;

/// The bytes as UTF-8, whether they were saved that way or as UTF-16 with a byte-order mark.
pub fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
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
        Reader::default().read(decode(bytes), 1 << 18)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let text = text.trim_start_matches('\u{feff}');
        Reader::default().read(text.as_bytes(), text.len().clamp(1, 1 << 18))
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

    fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            None => Self { column: self.column + text.chars().count(), ..self },
            Some((lines, last)) => {
                Self { line: self.line + lines.split('\n').count(), column: last.chars().count() }
            }
        }
    }
}

#[derive(Default)]
struct Reader {
    /// Whether the text is a list in brackets, where rows end at `]` and not with the line.
    is_list: bool,
    title: Option<String>,
    place: Place,
    rows: Vec<(Place, Row)>,
    first_gap: Option<Place>,
    indent: Option<usize>,
    uneven_indent: Option<Place>,
}

impl Reader {
    fn read(mut self, mut text: impl Read, buffer_size: usize) -> Result<Board, ReadError> {
        let mut head = Vec::new();
        text.by_ref().take(LONGEST_TITLE as u64).read_to_end(&mut head)?;
        if head.contains(&0) {
            return Err(self.place.error(Flaw::NotText));
        }
        self.title = blank_out_title(&mut head);
        self.is_list = head.trim_ascii_start().starts_with(b"[");
        let mut text = BufReader::with_capacity(buffer_size, head.as_slice().chain(text));
        let (mut bytes, mut previous_end) = (Vec::new(), None);
        loop {
            let end = self.next_piece(&mut text, &mut bytes)?;
            let piece = str::from_utf8(&bytes).map_err(|_| self.place.error(Flaw::NotText))?;
            if self.is_list {
                self.take_item(piece)?
            } else {
                self.take_row(piece, self.place)?
            }
            self.place = match end {
                None => return self.board(),
                Some(b'\n') if previous_end == Some(b'\r') && piece.is_empty() => self.place,
                Some(b'\n' | b'\r') => self.place.after("\n"),
                Some(_) => self.place.after(piece).after("/"),
            };
            previous_end = end;
        }
    }

    /// Fills `piece` up to the next byte that ends a row, and returns that byte.
    fn next_piece(
        &self,
        text: &mut impl BufRead,
        piece: &mut Vec<u8>,
    ) -> Result<Option<u8>, ReadError> {
        piece.clear();
        loop {
            let buffer = text.fill_buf()?;
            let found = if self.is_list {
                list_item_end(piece, buffer, self.rows.is_empty())
            } else {
                memchr::memchr3(b'\n', b'\r', b'/', buffer)
            };
            let len = found.unwrap_or(buffer.len());
            let end = buffer.get(len).copied();
            piece.extend(&buffer[..len]);
            text.consume(len + usize::from(end.is_some()));
            if piece.len() > LONGEST_ROW {
                return Err(self.place.error(Flaw::TooLarge));
            }
            if end.is_some() || len == 0 {
                return Ok(end);
            }
        }
    }

    /// Takes one row of a list, without the brackets and commas that lead up to it.
    fn take_item(&mut self, piece: &str) -> Result<(), ReadError> {
        let is_padding = |symbol: char| "[,;".contains(symbol) || symbol.is_whitespace();
        let item = piece.trim_start_matches(is_padding);
        let place = self.place.after(&piece[..piece.len() - item.len()]);
        let item = item.trim_end_matches(is_padding);
        // `[1 0; 0 1]`, or rows on lines of their own within one pair of brackets.
        let mut lines = item.lines().map(|line| line.chars().filter(|&symbol| is_cell(symbol)));
        if item.contains(';') || item.contains('\n') && lines.any(|cells| cells.count() > 1) {
            return Err(place.error(Flaw::Groups));
        }
        self.take_row(item, place)
    }

    fn take_row(&mut self, text: &str, place: Place) -> Result<(), ReadError> {
        let at = |offset: usize| place.after(&text[..offset]);
        let row = Row::parse(text).map_err(|(offset, flaw)| at(offset).error(flaw))?;
        if row.has_symbol {
            self.first_gap = self.first_gap.or_else(|| row.first_gap.map(at));
        }
        if row.has_symbol
            && place.column == 0
            && !self.is_list
            && !row.has_clear_symbol
            && !text.contains([',', ';', '|', '\t'])
        {
            let indent = text.len() - text.trim_start_matches(' ').len();
            if *self.indent.get_or_insert(indent) != indent {
                self.uneven_indent.get_or_insert(place);
            }
        }
        if row.len > 0 {
            self.rows.push((place, row));
        }
        // Twice the limit, since rows of empty fields may yet be skipped.
        if self.rows.len() > 2 * MAX_SIDE { Err(place.error(Flaw::TooLarge)) } else { Ok(()) }
    }

    fn board(mut self) -> Result<Board, ReadError> {
        if self.rows.iter().any(|(_, row)| row.has_clear_symbol) {
            if let Some(gap) = self.first_gap {
                return Err(gap.error(Flaw::EmptyField));
            }
            self.rows.retain(|(_, row)| row.has_symbol);
            self.rows.iter_mut().for_each(|(_, row)| row.drop_margins());
        } else if let Some(place) = self.uneven_indent {
            return Err(place.error(Flaw::Spaces));
        }
        let (start, first) = self.rows.first().ok_or(ReadError::Empty)?;
        if self.title.is_some() && !first.has_symbol {
            return Err(start.error(Flaw::Spacer));
        }
        let is_a_row = |word: &str| {
            word.chars().count() == first.len
                && first.len > 1
                && word.contains(['0', '1', '.'])
                && word.chars().all(is_cell)
        };
        if self.title.as_ref().is_some_and(|title| title.split_whitespace().any(is_a_row)) {
            return Err(Place::default().error(Flaw::TitleOrRow));
        }
        if self.rows.len() == 1 && first.is_grouped {
            return Err(start.error(Flaw::Groups));
        }
        let size = Size::new(self.rows.len(), first.len)
            .map_err(|_| self.rows[MAX_SIDE].0.error(Flaw::TooLarge))?;
        let mut board = Board::empty(size);
        for (index, (place, row)) in self.rows.iter().enumerate() {
            if row.len != first.len {
                return Err(place.error(Flaw::Ragged(row.len, first.len)));
            }
            board.row_mut(index).copy_from_slice(&row.words);
        }
        Ok(board)
    }
}

/// Where the list item begun in `piece` ends within `buffer`: at its closing bracket, or at its
/// closing quote if it is a string in the outer list, as a row is in gridproof's own JSON.
fn list_item_end(piece: &[u8], buffer: &[u8], is_first: bool) -> Option<usize> {
    let mut bytes = piece.iter().chain(buffer).enumerate();
    let mut brackets = 0;
    let (_, &first) = bytes.find(|(_, byte)| {
        brackets += usize::from(**byte == b'[');
        !b"[, \t\r\n".contains(byte)
    })?;
    if b"\"'".contains(&first) && brackets == usize::from(is_first) {
        let (closing, _) = bytes.find(|(_, byte)| **byte == first)?;
        return Some(closing - piece.len());
    }
    memchr::memchr2(b']', b'/', buffer)
}
