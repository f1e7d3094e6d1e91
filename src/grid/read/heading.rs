//! What may stand above a board in a file: a title, a table's header, a size, or a line of code.

use super::row::{Row, mixture, symbol};
use crate::grid::Size;

#[derive(Default)]
pub struct Heading {
    pub title: Option<String>,
    pub may_be_underlined: bool,
    pub has_a_line_of_spaces: bool,
    /// A line of one or two numbers, and whether it was left in the text because it may be a row.
    pub size: Option<(Size, bool)>,
}

impl Heading {
    /// Turns the heading into spaces, so that the cells keep their lines and columns.
    pub fn blank_out(head: &mut [u8]) -> Self {
        let mut heading = Self::default();
        let lines = head.split_mut(|byte| b"\r\n".contains(byte));
        let (blank, lines): (Vec<_>, Vec<_>) = lines.partition(|line| line.trim_ascii().is_empty());
        heading.has_a_line_of_spaces = blank.iter().any(|line| line.contains(&b' '));
        for (index, line) in lines.into_iter().take(2).enumerate() {
            let Ok(text) = str::from_utf8(line) else { break };
            let is_bare = |symbol: char| " \t[{(\"'".contains(symbol);
            // After `=`, or where it runs on to the next line, a bracket opens rows whatever it holds.
            let opens_cells = |&(at, _): &(usize, &str)| {
                let (name, rest) = text.split_at(at);
                let is_code = name.contains('=')
                    || rest.matches(['[', '{']).count() > rest.matches([']', '}']).count();
                let first = tokens(rest).next();
                !name.ends_with('\\')
                    && (is_code
                        || first.is_none_or(|first| first == "begin" || cells(first).is_some()))
            };
            let code = text.match_indices(['[', '{', '\\']).find(opens_cells).map(|(at, _)| at);
            let code =
                code.filter(|&at| index == 0 && !text[..at].trim_end_matches(is_bare).is_empty());
            let is_rule = text.contains('|') && text.chars().all(|symbol| "|-: ".contains(symbol));
            let underlines =
                |title: &String| text.trim() == "-".repeat(title.trim().chars().count());
            heading.may_be_underlined |= heading.title.as_ref().is_some_and(underlines);
            let len = if let Some(at) =
                code.filter(|&at| tokens(&text[..at]).all(|t| t.contains(char::is_alphabetic)))
            {
                at
            } else if index == 0
                && tokens(text).any(is_word)
                && !text.trim_start().starts_with(['\\', '$', '[', '{'])
            {
                heading.title = Some(text.into());
                line.len()
            } else if is_rule
                && (heading.title.is_some()
                    || text.contains("---") && text.matches('|').count() > 2)
            {
                // The line above is a header, though it may be blank.
                heading.title.get_or_insert_default();
                line.len()
            } else if index == usize::from(heading.title.is_some())
                && let Some(size) = size(text)
            {
                let may_be_a_row = !text.contains(|symbol| matches!(symbol, '2'..='9' | '×'));
                heading.size = Some((size, may_be_a_row));
                if may_be_a_row { 0 } else { line.len() }
            } else {
                0
            };
            line[..len].fill(b' ');
        }
        heading
    }

    /// Whether the title holds a row's worth of the board's own symbols, or is a row with a slip.
    pub fn could_be(&self, row: &Row, width: usize, symbols: u16) -> bool {
        let fitting = |token| {
            cells(token).filter(|&(own, _)| mixture(own | symbols).is_none()).map(|found| found.1)
        };
        let tokens: Vec<Option<usize>> =
            tokens(self.title.as_deref().unwrap_or_default()).map(fitting).collect();
        tokens.split(Option::is_none).any(|run| run.iter().flatten().sum::<usize>() == width)
            || row.words > 1 && tokens.len() == width && tokens.contains(&Some(1))
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |c: char| c.is_alphanumeric() || c == '×' || c != '!' && symbol(c).is_some();
    text.split(move |c| !is_part(c)).filter(|token| !token.is_empty())
}

/// The symbols and the number of cells in a token that is nothing else.
fn cells(token: &str) -> Option<(u16, usize)> {
    let is_value = ["true", "false"].contains(&token.to_lowercase().as_str())
        || token.contains(".0") && token.parse::<f64>().is_ok();
    if is_value {
        Some((0, 1))
    } else {
        token.chars().try_fold((0, 0), |(all, len), c| Some((all | symbol(c)?, len + 1)))
    }
}

/// `V2` is a word. Neither `xoxo` nor `1a0` is: they are rows with slips.
fn is_word(token: &str) -> bool {
    let is_telling = |letters: &str| letters.contains(|letter| !"xXoOlI".contains(letter));
    let mut runs = token.split(|symbol: char| !symbol.is_alphabetic());
    let is_numbered =
        token.starts_with(char::is_alphabetic) && token.contains(|c| matches!(c, '2'..='9'));
    cells(token).is_none()
        && runs.any(|run| {
            is_telling(run) && (run == token || is_numbered || run.chars().nth(1).is_some())
        })
}

fn size(text: &str) -> Option<Size> {
    let sides: Vec<&str> = text
        .split([' ', '\t', ',', ';', 'x', '×'])
        .filter(|side| !side.is_empty())
        .take(3)
        .collect();
    sides.join("x").parse().ok()
}
