//! Writes the answers into a file's text. Nothing but a `?` changes, and the padding of its table.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::load::{Line, cell_ends, examples_round};
use super::source::LARGEST_FILE;
use super::{Feature, Question, Run, Source};

/// One file, with the answers that could be written into it.
pub struct Filling<'a> {
    /// The file as it was run.
    pub source: &'a Source,
    /// Its new bytes, in its own encoding.
    pub bytes: Vec<u8>,
    /// How many answers they have.
    pub filled: usize,
    /// Each `?` that stays.
    pub unfilled: Vec<Unfilled>,
}

/// A `?` whose answer is not one amount.
pub struct Unfilled {
    /// Counted from 1.
    pub line: usize,
    /// Why it stays.
    pub reason: &'static str,
}

/// The amounts for one line, by which of its `?`s each is for.
type Amounts = BTreeMap<usize, String>;

impl Run {
    /// One for each file that has a `?`. Nothing is written to disk.
    pub fn fillings(&self) -> Vec<Filling<'_>> {
        let questions = self.questions();
        let by_feature = questions.chunk_by(|a, b| a.case.feature == b.case.feature);
        by_feature.map(|own| filling(&self.features()[own[0].case.feature], own)).collect()
    }
}

fn filling<'a>(feature: &'a Feature, questions: &[Question<'_>]) -> Filling<'a> {
    let by_place = questions.iter().into_group_map_by(|question| (question.line, question.in_line));
    let (mut by_line, mut unfilled) = (BTreeMap::<usize, Amounts>::new(), Vec::new());
    for ((line, in_line), asked) in by_place.into_iter().sorted_by_key(|(place, _)| *place) {
        let amounts: Result<Vec<String>, _> =
            asked.iter().map(|question| question.amount()).collect();
        let differ = |_| "the rows or scenarios that ask it have different answers";
        match amounts.and_then(|amounts| amounts.into_iter().all_equal_value().map_err(differ)) {
            Ok(amount) => drop(by_line.entry(line).or_default().insert(in_line, amount)),
            Err(reason) => unfilled.push(Unfilled { line, reason }),
        }
    }
    let (encoding, text) = Encoding::decode(&feature.source.saved);
    let before = lines_of(&text);
    let mut after = before.iter().map(|&line| String::from(line)).collect_vec();
    for (&line, amounts) in &by_line {
        after[line - 1] = answered(before[line - 1], amounts);
    }
    let mut done = 0;
    for &line in by_line.keys().filter(|&&line| feature.lines[line - 1] == Line::ExampleRow) {
        if line > done {
            let rows = examples_round(&feature.lines, line);
            realign(&rows, &before, &mut after);
            done = rows.last().map_or(line, |last| last + 1);
        }
    }
    let (source, bytes) = (&feature.source, encoding.encode(&after.concat()));
    if bytes.len() as u64 > LARGEST_FILE {
        let reason = "the answers would make the file larger than a feature may be";
        unfilled.extend(by_line.keys().map(|&line| Unfilled { line, reason }));
        return Filling { source, bytes: source.saved.to_vec(), filled: 0, unfilled };
    }
    Filling { source, bytes, filled: by_line.values().map(Amounts::len).sum(), unfilled }
}

/// Each with its line end, numbered as they are in a [`Source`].
fn lines_of(text: &str) -> Vec<&str> {
    let ends = text.match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    let ends =
        ends.filter(|&(at, _)| !text[at..].starts_with("\r\n")).map(|(at, end)| at + end.len());
    [0].into_iter()
        .chain(ends)
        .chain([text.len()])
        .tuple_windows()
        .map(|(start, end)| &text[start..end])
        .collect()
}

fn answered(line: &str, amounts: &Amounts) -> String {
    let pieces =
        line.split_inclusive('?').enumerate().map(|(index, piece)| match amounts.get(&index) {
            Some(amount) => piece.replace('?', amount),
            None => piece.into(),
        });
    pieces.collect()
}

/// Each column whose cells were equally wide is made so again.
fn realign(rows: &[usize], before: &[&str], after: &mut [String]) {
    let pieces = |row: &str| {
        let ends = [0].into_iter().chain(cell_ends(row)).chain([row.len()]);
        ends.tuple_windows().map(|(start, end)| String::from(&row[start..end])).collect_vec()
    };
    let old = rows.iter().map(|&row| pieces(before[row])).collect_vec();
    let mut new = rows.iter().map(|&row| pieces(&after[row])).collect_vec();
    let width = |cell: &String| cell.chars().count();
    // The first piece is the indentation, and each after it begins with a bar.
    for column in 1..old.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1) {
        let Ok(old_width) = old.iter().map(|row| width(&row[column])).all_equal_value() else {
            continue;
        };
        if old.iter().zip(&new).all(|(old, new)| old[column] == new[column]) {
            continue;
        }
        let is_flush_right =
            old.iter().any(|row| row[column].starts_with("|  ") && !row[column].ends_with("  "));
        let margin = if old.iter().any(|row| row[column].starts_with("| ")) { " " } else { "" };
        let texts = new.iter().map(|row| row[column][1..].trim().to_owned()).collect_vec();
        let room = texts
            .iter()
            .map(width)
            .fold(old_width.saturating_sub(1 + 2 * margin.len()), usize::max);
        for (row, text) in new.iter_mut().zip(texts) {
            row[column] = match is_flush_right {
                true => format!("|{margin}{text:>room$}{margin}"),
                false => format!("|{margin}{text:<room$}{margin}"),
            };
        }
    }
    rows.iter().zip(new).for_each(|(&row, pieces)| after[row] = pieces.concat());
}

/// How a file that has been loaded was saved. A byte-order mark stays in the text.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn(u16) -> [u8; 2]),
}

impl Encoding {
    fn decode(bytes: &[u8]) -> (Self, String) {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect_vec())
        };
        match bytes {
            [0xff, 0xfe, ..] => (Self::Utf16(u16::to_le_bytes), utf16(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => (Self::Utf16(u16::to_be_bytes), utf16(u16::from_be_bytes)),
            _ => (Self::Utf8, String::from_utf8_lossy(bytes).into()),
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16(bytes) => text.encode_utf16().flat_map(bytes).collect(),
        }
    }
}
