//! One row of a board, built up from its words and separators.

use super::Place;
use super::flaw::{FIELD, Flaw, SIGN};
use crate::grid::{MAX_SIDE, bits};

/// The set symbols, then the clear ones. A set of symbols is a mask of these.
const SYMBOLS: [char; 14] = ['1', '#', 'x', 'X', '*', '●', '■', '0', '.', '-', '_', '·', '□', '○'];
pub const ONE: u16 = 1;
const ZERO: u16 = 1 << 7;
pub const CLEAR: u16 = 0x7f << 7;

/// The marks in a report's picture read as the cells beneath them.
pub fn symbol(cell: char) -> Option<u16> {
    let cell = match cell {
        '◆' | '‼' | '♔'..='♟' => '■',
        '◇' | '!' => '·',
        _ => cell,
    };
    SYMBOLS.iter().position(|&symbol| symbol == cell).map(|index| 1 << index)
}

/// Digits stand alone, and so do the clear symbols that are also punctuation.
pub fn mixture(symbols: u16) -> Option<Flaw> {
    let name = |mask: u16| SYMBOLS[mask.trailing_zeros() as usize];
    let rivals = [(ONE, !CLEAR), (ZERO, CLEAR), (ZERO << 1, ZERO << 2 | ZERO << 3)];
    let mut clashes =
        rivals.into_iter().map(|(own, rivals)| (symbols & own, symbols & rivals & !own));
    clashes
        .find(|&(own, rival)| own != 0 && rival != 0)
        .map(|(own, rival)| Flaw::Mixed(name(rival), name(own)))
}

#[derive(Default)]
pub struct Row {
    pub place: Place,
    pub starts_band: bool,
    /// From its first cell to its last, with the empty fields between them as clear.
    pub cells: Vec<u64>,
    pub len: usize,
    pub symbols: u16,
    pub words: usize,
    /// How many empty fields stand before the first cell, and after the last.
    pub before: usize,
    pub after: usize,
    pub gap: Option<Place>,
    pub separator: Option<u8>,
    /// A hash of where its words stand, if spaces alone put them there.
    pub spacing: Option<usize>,
    fields: usize,
    in_field: usize,
    /// A lone `1.` is two cells, and a lone `-` one. Before another word they may be something else.
    opener: Option<&'static str>,
}

impl Row {
    /// Takes a word of cells, `TRUE`, `FALSE`, or a number such as `1.0`. An error has its column.
    pub fn push_word(&mut self, word: &str, at: Place) -> Result<(), (usize, Flaw)> {
        match self.opener.take() {
            Some("1.") => (self.len, self.symbols, self.in_field) = (1, ONE, self.in_field.min(1)),
            Some(opener) if opener == "-1" || word.chars().nth(1).is_some() => {
                return Err((0, Flaw::Ambiguous(SIGN)));
            }
            _ => {}
        }
        let is_number = |digit: &str| word.starts_with(digit) && (word != "1." || self.words > 0);
        let word = match word.len() {
            1 => word,
            _ if word == "-1" && self.words > 0 => return Err((0, Flaw::Ambiguous(SIGN))),
            _ if word.eq_ignore_ascii_case("true")
                || is_number("1.") && word.parse() == Ok(1.0) =>
            {
                "1"
            }
            _ if word.eq_ignore_ascii_case("false")
                || is_number("0.") && word.parse() == Ok(0.0) =>
            {
                "0"
            }
            _ => word,
        };
        if self.words == 0 {
            (self.place, self.before) = (at, std::mem::take(&mut self.after));
            self.opener = ["1.", "-1", "-", "*"].into_iter().find(|&opener| opener == word);
        } else if self.after > 0 {
            self.gap.get_or_insert(Place { column: at.column - self.after.min(at.column), ..at });
            (0..std::mem::take(&mut self.after)).for_each(|_| self.push(false));
        }
        let start = self.len;
        if let Some(cells) = (start == 0).then(|| bits::from_digits(word.as_bytes())).flatten() {
            self.symbols =
                ONE * u16::from(word.contains('1')) + ZERO * u16::from(word.contains('0'));
            (self.cells, self.len) = (cells, word.len());
        } else {
            for (column, cell) in word.chars().enumerate() {
                let symbol = symbol(cell).ok_or((column, Flaw::Symbol(cell)))?;
                self.symbols |= symbol;
                self.push(symbol & CLEAR == 0);
            }
        }
        let follows_a_wide_field =
            self.fields == 1 && self.in_field == 0 && start > 1 && self.gap.is_none();
        self.fields += usize::from(self.in_field == 0);
        (self.words, self.in_field) = (self.words + 1, self.in_field + self.len - start);
        match self.len {
            _ if follows_a_wide_field || self.fields > 1 && self.in_field > 1 => {
                Err((0, Flaw::Ambiguous(FIELD)))
            }
            ..=MAX_SIDE => Ok(()),
            _ => Err((0, Flaw::TooLarge)),
        }
    }

    /// A row has one separator, and any other is a space. Tabs yield, since they may only indent.
    pub fn push_separator(&mut self, mark: u8) {
        if self.separator == Some(b'\t') && mark != b'\t' && self.words <= 1 {
            (self.separator, self.before, self.after, self.in_field) = (None, 0, 0, self.len);
        }
        if *self.separator.get_or_insert(mark) == mark {
            self.after += usize::from(std::mem::take(&mut self.in_field) == 0);
        }
    }

    pub fn finish(&mut self, in_brackets: bool) {
        if let Some(mark) = self.separator {
            self.push_separator(mark);
        }
        if in_brackets || self.fields == 1 && self.len > 1 {
            (self.before, self.after) = (0, 0);
        } else if self.separator.is_some() {
            self.spacing = None;
        }
        // Bars round a table's row are its frame, not the ends of empty fields.
        match (self.separator, self.len, self.before, self.after) {
            (Some(b'|'), 0, _, 2..) => self.after -= 2,
            (Some(b'|'), _, 1.., 1..) => {
                (self.before, self.after) = (self.before - 1, self.after - 1)
            }
            _ => {}
        }
    }

    fn push(&mut self, set: bool) {
        self.cells.resize(self.len / 64 + 1, 0);
        bits::set(&mut self.cells, self.len, set);
        self.len += 1;
    }
}
