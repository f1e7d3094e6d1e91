//! Numbers and text as people read and write them.

use std::fmt::Display;

use itertools::Itertools;

/// A whole number with its thousands set apart.
///
/// ```
/// assert_eq!(gridproof::words::grouped(-2143296), "-2,143,296");
/// ```
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{}{groups}", &text[..text.len() - digits.len()])
}

/// A number and its noun, singular or plural.
///
/// ```
/// use gridproof::words::counted;
///
/// assert_eq!([counted(1, "stone"), counted(2032, "press")], ["1 stone", "2,032 presses"]);
/// ```
pub fn counted(number: impl Display, noun: &str) -> String {
    match grouped(number) {
        one if one == "1" => format!("1 {noun}"),
        number => format!("{number} {}", plural(noun)),
    }
}

/// A noun for more than one. In "pair of stones", the word before "of" changes.
pub fn plural(noun: &str) -> String {
    let (head, rest) = noun.split_at(noun.find(" of ").unwrap_or(noun.len()));
    format!("{head}{}{rest}", if head.ends_with('s') { "es" } else { "s" })
}

/// The digits of a whole number, if any commas in it set off thousands.
pub(crate) fn ungrouped(text: &str) -> Option<String> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let well_formed = match text.split_once(',') {
        None => is_digits(text),
        Some((first, rest)) => {
            is_digits(first)
                && first.len() <= 3
                && rest.split(',').all(|group| is_digits(group) && group.len() == 3)
        }
    };
    well_formed.then(|| text.replace(',', ""))
}

/// Text that is safe to print: characters that would steer a terminal become visible stand-ins.
///
/// ```
/// assert_eq!(gridproof::words::printable("\x1b[2J"), "␛[2J");
/// ```
pub fn printable(text: &str) -> String {
    let stand_in = |symbol: char| match symbol {
        '\n' | '\t' => symbol,
        ..' ' => char::from_u32(0x2400 + u32::from(symbol)).unwrap_or('\u{fffd}'),
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ => symbol,
    };
    text.chars().map(stand_in).collect()
}
