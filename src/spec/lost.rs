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
        if let Some(problem) = mistyped_header(line, text) {
            return Some(problem);
        }
        if text.starts_with("\"\"\"") {
            return Some(Problem::at(line, "this docstring follows no step"));
        }
        if tags(text).is_some() {
            return Some(Problem::at(
                line,
                "these tags stand before no feature, rule, scenario or examples",
            ));
        }
        let (word, rest) = first_word(text);
        let keyword = nearest_keyword(word);
        let is_followed_like_a_given = |next: &(usize, &str)| {
            let next_word = first_word(next.1).0;
            ["When", "Then", "And"].iter().any(|keyword| keyword.eq_ignore_ascii_case(next_word))
        };
        let is_step = match keyword {
            _ if steps::is_step(text) || steps::is_step(rest) => true,
            None => false,
            Some(_) if steps::nearest(rest).1 >= LIKE_A_STEP => true,
            // A step in unknown words still gives itself away by its company.
            Some(_) if text.ends_with(['.', ',']) => false,
            Some(keyword) if precedes_steps => index == 0 && is_slip_for(word, keyword),
            Some(_) => {
                is_slip_for(word, "Given")
                    && lines.get(index + 1).is_some_and(is_followed_like_a_given)
            }
        };
        let help = match keyword {
            Some(keyword) if keyword != word => {
                format!("write `{keyword}` for a step, or change the word `{word}` for prose")
            }
            Some(_) => {
                format!("put it under a `Scenario:` line, or change the word `{word}` for prose")
            }
            None => {
                "begin a step with Given, When, Then, And or But, or reword it for prose".into()
            }
        };
        is_step.then(|| {
            Problem::at(line, "this reads like a step, but it would not be run").help(help)
        })
    };
    lines.iter().enumerate().filter_map(problem).collect()
}

/// Problems in the description of some examples.
pub(super) fn above_a_table<'a>(lines: &'a [(usize, &str)]) -> impl Iterator<Item = Problem> + 'a {
    let rows = lines.iter().filter(|(_, text)| text.ends_with('|') && !is_comment(text));
    rows.map(|&(line, _)| Problem::at(line, "this looks like a row, but it does not begin with |"))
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
            _ if text.is_empty() || is_comment(text) => continue,
            _ if is_fence => Problem::at(line, "no step reads this docstring"),
            _ if in_table => Problem::at(line, "no step reads this table")
                .help("put `Examples:` above a table of values, or a board in a docstring"),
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
