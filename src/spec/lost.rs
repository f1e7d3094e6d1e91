//! Spots text that was meant to be checked but stands where nothing would check it.

use strsim::damerau_levenshtein as distance;

use super::Problem;
use super::parse::{STEP_KEYWORDS, is_comment, tags};
use super::steps;

/// How like a step the rest of a line must be, after a word that is like a keyword.
const LIKE_A_STEP: f64 = 0.7;

/// Problems in a description. Steps may follow it if it is a scenario's or a background's.
pub(super) fn in_prose(lines: &[(usize, &str)], precedes_steps: bool) -> Vec<Problem> {
    let lines: Vec<(usize, &str)> =
        lines.iter().copied().filter(|line| !line.1.is_empty() && !is_comment(line.1)).collect();
    let problem = |(index, &(line, text)): (usize, &(usize, &str))| {
        let previous = index.checked_sub(1).map(|previous| lines[previous].1);
        let is_step = match precedes_steps {
            true => is_slipped_step(text, previous),
            false => is_stranded_step(text, lines.get(index + 1).map(|next| next.1)),
        };
        let word = first_word(text).0;
        let help = match nearest_keyword(word) {
            Some(keyword) if keyword != word => {
                format!("write `{keyword}` for a step, or change the word `{word}` for prose")
            }
            Some(_) => {
                format!("put it under a `Scenario:` line, or change the word `{word}` for prose")
            }
            None => format!(
                "begin a step with Given, When, Then, And or But, or reword the line from `{word}` for prose"
            ),
        };
        mistyped_header(line, text).or(match text {
            _ if text.starts_with("\"\"\"") => {
                Some(Problem::at(line, "this docstring follows no step"))
            }
            _ if tags(text).is_some() => Some(Problem::at(
                line,
                "these tags stand before no feature, rule, scenario or examples",
            )),
            _ if precedes_steps && text.starts_with('|') => {
                (!previous.is_some_and(|row| row.starts_with('|'))).then(|| unread_table(line))
            }
            _ => is_step.then(|| {
                Problem::at(line, "this reads like a step, but it would not be run").help(help)
            }),
        })
    };
    lines.iter().enumerate().filter_map(problem).collect()
}

/// Just above a scenario's steps, one slip loses a step and the rest still run, so be suspicious.
fn is_slipped_step(text: &str, previous: Option<&str>) -> bool {
    let starts_sentence = previous.is_none_or(ends_sentence);
    // A bullet, a number or a tag may have crept in before the keyword.
    let text = match first_word(text) {
        (word, rest) if !word.starts_with(char::is_alphabetic) => rest,
        _ => text,
    };
    let (word, rest) = first_word(text);
    steps::is_step(text)
        || steps::is_step(rest)
        || is_like_a_step(text)
        || starts_sentence && STEP_KEYWORDS.iter().any(|keyword| is_slip_for(word, keyword))
}

/// In other prose, steps are lost a scenario at a time, and sentences get the benefit of the doubt.
fn is_stranded_step(text: &str, next: Option<&str>) -> bool {
    let word = first_word(text).0;
    if ends_sentence(text) && !text.ends_with(':') {
        return ["Given", "When", "Then", "And"].contains(&word) && is_like_a_step(text);
    }
    // A step in unknown words still gives itself away by its company.
    let follows_a_given = |next: &str| {
        ["When", "Then", "And"].iter().any(|keyword| is_slip_for(first_word(next).0, keyword))
    };
    steps::is_step(text)
        || is_like_a_step(text)
        || is_slip_for(word, "Given") && next.is_some_and(follows_a_given)
}

fn is_like_a_step(text: &str) -> bool {
    let (word, rest) = first_word(text);
    nearest_keyword(word).is_some() && steps::nearest(rest).1 >= LIKE_A_STEP
}

fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', ':'])
}

fn unread_table(line: usize) -> Problem {
    Problem::at(line, "no step reads this table")
        .help("put `Examples:` above a table of values, or a board in a docstring")
}

/// Problems in the description of some examples.
pub(super) fn above_a_table<'a>(lines: &'a [(usize, &str)]) -> impl Iterator<Item = Problem> + 'a {
    lines.iter().filter(|(_, text)| is_unopened_row(text)).map(|&(line, _)| unopened_row(line))
}

/// A row without its first bar, even one such as `#.# | 2 |`, but not a row commented out.
fn is_unopened_row(text: &str) -> bool {
    text.ends_with('|') && !text.trim_start_matches(['#', ' ']).starts_with('|')
}

fn unopened_row(line: usize) -> Problem {
    Problem::at(line, "this looks like a row, but it does not begin with |")
}

/// Problems in a line of tags that would silently change a verdict's name.
pub(super) fn in_tags(line: usize, tags: &[String]) -> Option<Problem> {
    tags.iter().find_map(|tag| {
        match distance(&tag.chars().take(20).collect::<String>(), "corrected") {
            _ if tag.ends_with([',', ';']) => {
                Some(Problem::at(line, "only spaces go between tags"))
            }
            1 => Some(
                Problem::at(line, format!("`@{tag}` would mark no correction"))
                    .help("write `@corrected`"),
            ),
            _ => None,
        }
    })
}

/// Problems among the lines after a step or a table row, where only comments may stand.
pub(super) fn in_content(lines: &[(usize, &str)], after_step: bool) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let (mut in_table, mut in_docstring) = (false, false);
    for &(line, text) in lines {
        let (word, is_fence) = (first_word(text).0, text.starts_with("\"\"\""));
        let was_in_table = std::mem::replace(&mut in_table, text.starts_with('|'));
        let was_in_docstring = in_docstring;
        in_docstring ^= is_fence;
        let is_board_row =
            text.contains(['.', '0']) && text.chars().all(|symbol| "#.01".contains(symbol));
        problems.push(match nearest_keyword(word) {
            _ if was_in_docstring || in_table && was_in_table => continue,
            _ if after_step && is_board_row => {
                Problem::at(line, "a board goes in a docstring, between lines of \"\"\"")
            }
            _ if !after_step && is_unopened_row(text) => unopened_row(line),
            _ if text.is_empty() || is_comment(text) => continue,
            _ if is_fence => Problem::at(line, "no step reads this docstring"),
            _ if in_table => unread_table(line),
            _ if tags(text).is_some() => {
                Problem::at(line, "these tags stand before no rule, scenario or examples")
            }
            _ if let Some(problem) = mistyped_header(line, text) => problem,
            _ if !after_step => {
                Problem::at(line, "only rows that begin with | may follow in a table of examples")
            }
            Some(keyword) if keyword == text => Problem::at(line, "this step says nothing"),
            Some(keyword) => Problem::at(line, format!("`{word}` is not a keyword"))
                .help(format!("write `{keyword}`")),
            None => Problem::at(line, "this line is not a step")
                .help("begin a step with Given, When, Then, And or But, and a comment with #"),
        });
    }
    problems
}

fn mistyped_header(line: usize, text: &str) -> Option<Problem> {
    let (word, rest) = text.split_once(':')?;
    let is_near = |keyword: &&str| {
        word.len() < 24 && distance(&word.to_lowercase(), &keyword.to_lowercase()) <= 2
    };
    let mut keywords =
        ["Scenario", "Scenario Outline", "Scenario Template", "Background"].into_iter();
    let keyword = keywords
        .find(is_near)
        .or(Some("Examples").filter(|keyword| rest.is_empty() && is_near(keyword)))?;
    let problem =
        Problem::at(line, format!("`{word}:` is not a keyword, so what follows would not be run"));
    Some(problem.help(format!("write `{keyword}:`, or change the word `{word}` for prose")))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).unwrap_or((text, ""))
}

fn nearest_keyword(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches([':', ',']).to_lowercase();
    let slips =
        |keyword: &&str| if word.len() < 9 { distance(&word, &keyword.to_lowercase()) } else { 9 };
    STEP_KEYWORDS
        .into_iter()
        .min_by_key(slips)
        .filter(|keyword| slips(keyword) <= keyword.len() / 2)
}

/// Whether the word has just the keyword's letters, in any case and order.
fn is_slip_for(word: &str, keyword: &str) -> bool {
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.trim_end_matches(':').to_lowercase().chars().collect();
        letters.sort_unstable();
        letters
    };
    letters(word) == letters(keyword)
}
