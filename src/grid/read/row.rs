//! One row of a board as text.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::{Flaw, MAX_SIDE, bits};

const SET: [char; 7] = ['1', '#', 'x', 'X', '*', '●', '■'];
const CLEAR: [char; 6] = ['0', '.', '-', '_', '·', '□'];

/// The cells of one row, with each empty spreadsheet field read as clear. Whether that reading
/// stands depends on the rest of the file, so the row also says where such fields were.
#[derive(Default)]
pub(super) struct Row {
    pub words: Vec<u64>,
    pub len: usize,
    pub has_clear_symbol: bool,
    pub has_symbol: bool,
    /// Empty fields that are only tabs before the first cell and after the last.
    pub margins: (usize, usize),
    /// The byte offset of the first empty field outside the margins.
    pub first_gap: Option<usize>,
    /// Whether the cells stand in several groups, as in `111 110`.
    pub is_grouped: bool,
}

impl Row {
    /// Reads a row. A flaw comes with its byte offset.
    pub fn parse(text: &str) -> Result<Self, (usize, Flaw)> {
        let row = Self::packed(text.as_bytes()).map_or_else(|| Self::spelled(text), Ok)?;
        if row.len > MAX_SIDE { Err((0, Flaw::TooLarge)) } else { Ok(row) }
    }

    /// The form that large boards come in: nothing but `0` and `1`, taken eight at a time.
    fn packed(text: &[u8]) -> Option<Self> {
        let (blocks, rest) = text.as_chunks::<64>();
        let mut last = [b'0'; 64];
        last[..rest.len()].copy_from_slice(rest);
        let mut strays = 0;
        let pack = |block: &[u8; 64]| {
            u64::from_le_bytes(std::array::from_fn(|byte| {
                let eight = u64::from_le_bytes(block.as_chunks().0[byte]) ^ 0x3030_3030_3030_3030;
                strays |= eight & !0x0101_0101_0101_0101;
                // The product gathers the low bit of every byte in its top byte.
                (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            }))
        };
        let words = blocks.iter().chain((!rest.is_empty()).then_some(&last)).map(pack).collect();
        (strays == 0).then(|| Self {
            words,
            len: text.len(),
            has_clear_symbol: text.contains(&b'0'),
            has_symbol: !text.is_empty(),
            ..Self::default()
        })
    }

    fn spelled(text: &str) -> Result<Self, (usize, Flaw)> {
        let text = &*without_decimals(text);
        let mut row = Self::default();
        // Bars round a table's row are its frame, not the ends of empty fields.
        let unframed = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
        let start = unframed.and_then(|_| text.find('|')).map_or(0, |bar| bar + 1);
        let body = unframed.unwrap_or(text);
        let delimiter = [',', ';', '|', '\t'].into_iter().find(|&mark| body.contains(mark));
        if delimiter == Some(',') && body.contains(';') {
            return Err((start, Flaw::Groups));
        }
        let mut words = body.split(|symbol| !is_cell(symbol));
        if words.clone().nth(1).is_some() && words.any(|word| word == "-1") {
            return Err((text.find("-1").unwrap_or(0), Flaw::Negative));
        }
        // Empty fields, as their offset and the number of cells before them.
        let mut gaps: Vec<(usize, usize)> = Vec::new();
        let (mut field_start, mut one_to_a_field) = (0, true);
        let (mut run, mut runs, mut long_runs) = (0, 0, 0);
        let end = delimiter.map(|mark| (body.len(), mark));
        for (offset, symbol) in body.char_indices().chain(end) {
            let set = SET.contains(&symbol);
            if set || CLEAR.contains(&symbol) {
                row.push(set);
                row.has_clear_symbol |= !set;
                run += 1;
                runs += usize::from(run == 1);
                long_runs += usize::from(run == 2);
                continue;
            }
            run = 0;
            if Some(symbol) == delimiter {
                one_to_a_field &= row.len <= field_start + 1;
                if row.len == field_start {
                    gaps.push((start + offset, row.len));
                }
                field_start = row.len;
            } else if !symbol.is_whitespace() && !",;|\"'“”‘’".contains(symbol) {
                return Err((start + offset, Flaw::Symbol(symbol)));
            }
        }
        row.has_symbol = row.len > 0;
        row.is_grouped = runs > 1 && long_runs > 0 || delimiter.is_some() && !one_to_a_field;
        Ok(if one_to_a_field { row.with_gaps(&gaps, delimiter == Some('\t')) } else { row })
    }

    fn with_gaps(self, gaps: &[(usize, usize)], tabbed: bool) -> Self {
        if gaps.is_empty() {
            return self;
        }
        let in_margin = |cells_before: usize| tabbed && [0, self.len].contains(&cells_before);
        let margin = |edge: usize| gaps.iter().filter(|gap| tabbed && gap.1 == edge).count();
        let mut row = Self {
            words: Vec::new(),
            len: 0,
            margins: (margin(0), margin(self.len)),
            first_gap: gaps.iter().find(|gap| !in_margin(gap.1)).map(|gap| gap.0),
            ..self
        };
        let mut gaps = gaps.iter().peekable();
        for cell in 0..=self.len {
            while gaps.next_if(|gap| gap.1 == cell).is_some() {
                row.push(false);
            }
            if cell < self.len {
                row.push(bits::contains(&self.words, cell));
            }
        }
        row
    }

    /// Reads the tabs at either end as indentation after all.
    pub fn drop_margins(&mut self) {
        let (before, after) = std::mem::take(&mut self.margins);
        if before + after > 0 {
            let (words, len) = (std::mem::take(&mut self.words), std::mem::take(&mut self.len));
            (before..len - after).for_each(|cell| self.push(bits::contains(&words, cell)));
        }
    }

    fn push(&mut self, set: bool) {
        if self.len.is_multiple_of(64) {
            self.words.push(0);
        }
        bits::set(&mut self.words, self.len, set);
        self.len += 1;
    }
}

/// Blanks out the `.0` in a row of numbers such as `1.0, 0.0`, where it would read as two cells.
fn without_decimals(text: &str) -> Cow<'_, str> {
    let is_decimal = |word: &str| matches!(word.trim_end_matches('0'), "1." | "0.");
    let mut words = text.split(|symbol| !is_cell(symbol)).filter(|word| !word.is_empty());
    if !(words.clone().nth(1).is_some() || text.contains(".0")) || !words.all(is_decimal) {
        return text.into();
    }
    let mut in_decimals = false;
    let blanked = text.chars().map(|symbol| {
        in_decimals = symbol == '.' || in_decimals && symbol == '0';
        if in_decimals { ' ' } else { symbol }
    });
    blanked.collect()
}

/// Whether `symbol` stands for a cell.
pub(super) fn is_cell(symbol: char) -> bool {
    SET.contains(&symbol) || CLEAR.contains(&symbol)
}

/// The first `len` bits as `0` and `1`.
pub(super) fn digits(words: &[u64], len: usize) -> String {
    static EIGHTS: LazyLock<[[u8; 8]; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| std::array::from_fn(|bit| b'0' + (byte >> bit & 1) as u8))
    });
    let eights = &*EIGHTS;
    let spell = |word: &u64| word.to_le_bytes().map(|byte| eights[usize::from(byte)]);
    let mut text = words.iter().map(spell).collect::<Vec<_>>().into_flattened().into_flattened();
    text.truncate(len);
    String::from_utf8(text).expect("digits are ASCII")
}
