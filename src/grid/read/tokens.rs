//! The one pass over the text: words and the marks between them, gathered into rows.

use std::io::BufRead;

use super::flaw::{EMPTY_ROW, Flaw, ReadError};
use super::row::Row;
use super::{MAX_SIDE, Place};

/// No line within the limits runs this far between the ends of rows, however it is spaced.
const LONGEST_ROW: usize = 64 * MAX_SIDE;

fn is_mark(byte: u8) -> bool {
    byte <= b' '
        || matches!(byte, b'"' | b'$' | b'&'..=b')' | b',' | b'/' | b';' | b'['..=b']' | b'`' | b'{'..=b'}')
}

/// Where in a LaTeX command the text is. `\begin{array}{cc}` passes through all but the first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Latex {
    #[default]
    Outside,
    Name,
    Argument,
    AfterArgument,
}

#[derive(Default)]
pub struct Scanner {
    rows: Vec<Row>,
    row: Row,
    place: Place,
    bytes_in_row: usize,
    previous_mark: u8,
    line_has_text: bool,
    /// For each open bracket, how many rows came before it.
    brackets: Vec<usize>,
    /// The column of the quote that is open.
    quote: Option<usize>,
    latex: Latex,
}

impl Scanner {
    pub fn rows(mut self, mut text: impl BufRead) -> Result<Vec<Row>, ReadError> {
        let mut word = Vec::new();
        loop {
            let mut rest = text.fill_buf()?;
            let filled = rest.len();
            while !rest.is_empty() {
                // Large boards are long words of digits, which are passed a block at a time.
                let is_digits = |block: &&[u8; 32]| {
                    block[1] | 1 == b'1' && block.iter().fold(0, |odd, b| odd | (b | 1) ^ b'1') == 0
                };
                let digits = 32 * rest.as_chunks().0.iter().take_while(is_digits).count();
                let len =
                    digits + rest[digits..].iter().take_while(|&&byte| !is_mark(byte)).count();
                word.extend_from_slice(&rest[..len]);
                self.bytes_in_row += len + 1;
                if self.bytes_in_row > LONGEST_ROW || self.rows.len() > 2 * MAX_SIDE {
                    return Err(Place { column: 0, ..self.place }.error(Flaw::TooLarge));
                }
                let Some(&mark) = rest.get(len) else { break };
                self.take(&word, mark)?;
                word.clear();
                rest = &rest[len + 1..];
            }
            text.consume(filled);
            if filled == 0 {
                self.previous_mark = b' ';
                return self.take(&word, b'/').map(|()| self.rows);
            }
        }
    }

    fn take(&mut self, word: &[u8], mark: u8) -> Result<(), ReadError> {
        let text = str::from_utf8(word).map_err(|_| self.place.error(Flaw::NotText))?;
        let before = self.latex;
        self.latex = match (before, text, mark) {
            (Latex::Name, "begin" | "end", b'{') | (Latex::AfterArgument, "", b'{') => {
                Latex::Argument
            }
            (Latex::Argument, _, b'}') => Latex::AfterArgument,
            (Latex::Argument, _, b' '..) => Latex::Argument,
            (Latex::Name, "", b'\\') => Latex::Outside,
            (_, _, b'\\') => Latex::Name,
            _ => Latex::Outside,
        };
        let is_command =
            before == Latex::Name && ["begin", "end", "left", "right", "hline"].contains(&text);
        // Such as `dtype=int`, after an array.
        let is_option =
            self.brackets.is_empty() && self.row.starts_band && text.starts_with("dtype=");
        if is_command || is_option || before == Latex::Argument {
            self.place.column += text.chars().count();
        } else if !text.is_empty() {
            self.take_words(text)?;
        }
        let closes_nothing = matches!(&[self.previous_mark, mark], b"//" | b"[]" | b"{}" | b"()")
            && text.is_empty()
            || self.previous_mark == mark
                && b"\"'".contains(&mark)
                && text.is_empty()
                && self.brackets.len() == 1;
        self.place.unless(!closes_nothing, EMPTY_ROW)?;
        self.line_has_text |= !text.is_empty() || mark > b' ';
        match mark {
            _ if matches!(self.latex, Latex::Argument | Latex::AfterArgument) => {}
            b'\n' if self.previous_mark == b'\r' && text.is_empty() => self.place.column = 0,
            b'\\' if self.latex == Latex::Outside => self.end_row(),
            _ => self.take_mark(mark)?,
        }
        self.place.column += usize::from(!b"\r\n".contains(&mark));
        self.previous_mark = mark;
        Ok(())
    }

    /// Spaces and quotes beyond ASCII are no marks, so they are found here.
    fn take_words(&mut self, text: &str) -> Result<(), ReadError> {
        let is_space =
            |symbol: char| symbol.is_whitespace() || "“”‘’\u{feff}\u{200b}".contains(symbol);
        let (plain, spaced) =
            if text.is_ascii() { (Some(text), None) } else { (None, Some(text.split(is_space))) };
        for word in plain.into_iter().chain(spaced.into_iter().flatten()) {
            let at = self.place;
            if !word.is_empty() {
                let error = |(offset, flaw)| Place { column: at.column + offset, ..at }.error(flaw);
                self.row.push_word(word, at).map_err(error)?;
                let column = at.column - self.quote.unwrap_or(0);
                self.row.spacing = self
                    .row
                    .spacing
                    .or(self.quote.map(|_| 0))
                    .map(|hash| hash.wrapping_mul(31) ^ column);
            }
            self.place.column += plain.map_or_else(|| word.chars().count(), str::len) + 1;
        }
        self.place.column -= 1;
        Ok(())
    }

    fn take_mark(&mut self, mark: u8) -> Result<(), ReadError> {
        let depth = self.brackets.len();
        match mark {
            b'\n' | b'\r' => {
                // Within a list of lists, only a bracket ends a row.
                if depth < 2 {
                    self.end_row();
                }
                self.row.starts_band |= !std::mem::take(&mut self.line_has_text) && depth == 0;
                self.row.spacing = (depth == 0).then_some(0);
                (self.place, self.quote) = (Place { line: self.place.line + 1, column: 0 }, None);
            }
            b'"' | b'\'' | b'`' => match self.quote.take() {
                Some(_) if depth == 1 => self.end_row(),
                Some(_) => {}
                None => self.quote = Some(self.place.column),
            },
            b'(' | b'[' | b'{' => {
                self.end_row();
                self.brackets.push(self.rows.len());
            }
            b')' | b']' | b'}' => {
                self.end_row();
                let rows_before = self.brackets.pop().unwrap_or(0);
                self.row.starts_band |= self.rows.len() > rows_before + 1;
            }
            b'/' => {
                self.end_row();
                self.quote = self.quote.map(|_| self.place.column);
            }
            b';' if depth > 0 => self.end_row(),
            b',' | b';' | b'|' | b'&' | b'\t' if self.quote.is_none() => {
                self.row.push_separator(mark)
            }
            0 => return Err(self.place.error(Flaw::NotText)),
            ..b'\t' | 14..b' ' => return Err(self.place.error(Flaw::Symbol(mark.into()))),
            _ => {}
        }
        Ok(())
    }

    fn end_row(&mut self) {
        let mut row = std::mem::take(&mut self.row);
        let is_code = !self.brackets.is_empty() || row.len == 0 && row.spacing.is_none();
        row.finish(is_code);
        if row.len + row.after == 0 {
            self.row.starts_band = row.starts_band;
            return;
        }
        row.place = if row.len == 0 { Place { column: 0, ..self.place } } else { row.place };
        self.rows.push(row);
        self.bytes_in_row = 0;
    }

    pub fn new() -> Self {
        let mut scanner = Self::default();
        scanner.row.spacing = Some(0);
        scanner
    }
}
