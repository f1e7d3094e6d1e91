//! The line of words that may stand above a board.

use super::row::is_cell;

/// Turns a title into spaces, so that later lines keep their numbers. Returns it.
pub(super) fn blank_out_title(head: &mut [u8]) -> Option<String> {
    let start = head.len() - head.trim_ascii_start().len();
    let len = memchr::memchr2(b'\n', b'\r', &head[start..]).unwrap_or(0);
    let line = &mut head[start..start + len];
    let title = Some(String::from_utf8_lossy(line).into_owned()).filter(|line| is_title(line))?;
    line.fill(b' ');
    Some(title)
}

/// A line with a word in it, unless it also holds cells that would be lost.
fn is_title(line: &str) -> bool {
    // Neither `xoxo` nor `1lO1` is a word.
    let is_word = |letters: &str| {
        letters.chars().nth(1).is_some() && letters.contains(|letter| !"xXoOlI".contains(letter))
    };
    let is_lone_cell = |field: &str| field.trim().parse().is_ok_and(is_cell);
    let (cells, others): (Vec<&str>, Vec<&str>) =
        line.split_whitespace().partition(|word| is_lone_cell(word));
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
        && !line.contains("[[")
        && !line.split([',', ';', '\t', '|']).any(is_lone_cell)
        && cells.len() <= others.len()
}
