//! The parts of a formula, each with the one spelling that the grammar knows.

use super::formula::{Formula, Function, Operator};
use crate::words::ungrouped;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵐⁿᵏ";
const LONGEST_NUMERAL: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Operand(Formula),
    Infix(Operator),
    /// A name, which brackets follow.
    Unary(Function),
    Binary(Operator),
    /// `(`, or else `⌊` or `⌈` with what they do.
    Open(Option<Function>),
    Close(Option<Function>),
    Factorial,
    Comma,
}

/// Longer spellings come first.
const SPELLINGS: [(&[&str], Token); 21] = [
    (&["floor"], Token::Unary(Function::Floor)),
    (&["ceil"], Token::Unary(Function::Ceiling)),
    (&["gcd"], Token::Binary(Operator::Gcd)),
    (&["min"], Token::Binary(Operator::Min)),
    (&["max"], Token::Binary(Operator::Max)),
    (&["mod"], Token::Infix(Operator::Modulo)),
    (&["m"], Token::Operand(Formula::Rows)),
    (&["n", "k"], Token::Operand(Formula::Columns)),
    (&["+"], Token::Infix(Operator::Add)),
    (&["-", "−", "–"], Token::Infix(Operator::Subtract)),
    (&["*", "×", "·", "x"], Token::Infix(Operator::Multiply)),
    (&["/"], Token::Infix(Operator::Divide)),
    (&["^"], Token::Infix(Operator::Power)),
    (&["!"], Token::Factorial),
    (&[","], Token::Comma),
    (&["("], Token::Open(None)),
    (&[")"], Token::Close(None)),
    (&["⌊"], Token::Open(Some(Function::Floor))),
    (&["⌋"], Token::Close(Some(Function::Floor))),
    (&["⌈"], Token::Open(Some(Function::Ceiling))),
    (&["⌉"], Token::Close(Some(Function::Ceiling))),
];

/// Each token with its text. Superscripts become a power in brackets.
pub fn tokens(text: &str) -> Result<Vec<(Token, &str)>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(symbol) = rest.chars().next() {
        let raised = rest.len() - rest.trim_start_matches(|c| SUPERSCRIPTS.contains(c)).len();
        let spelled = |(spellings, token): &(&[&str], Token)| {
            spellings
                .iter()
                .find(|spelling| rest.starts_with(**spelling))
                .map(|spelling| (token.clone(), spelling.len()))
        };
        let (found, len) = if raised > 0 {
            (power(&rest[..raised])?, raised)
        } else if symbol.is_ascii_digit() {
            numeral(rest).map(|(literal, len)| (vec![Token::Operand(literal)], len))?
        } else {
            let (token, len) =
                SPELLINGS.iter().find_map(spelled).ok_or_else(|| stranger(text, rest))?;
            (vec![token], len)
        };
        tokens.extend(found.into_iter().map(|token| (token, &rest[..len])));
        rest = rest[len..].trim_start();
    }
    Ok(tokens)
}

fn power(superscripts: &str) -> Result<Vec<Token>, String> {
    let lowered = |symbol: char| {
        SUPERSCRIPTS.chars().zip("0123456789mnk".chars()).find(|pair| pair.0 == symbol)
    };
    let plain: String = superscripts.chars().filter_map(lowered).map(|pair| pair.1).collect();
    let mut power = vec![Token::Infix(Operator::Power), Token::Open(None)];
    power.extend(tokens(&plain)?.into_iter().map(|token| token.0).chain([Token::Close(None)]));
    Ok(power)
}

/// The number that the text begins with, and its length. A comma belongs to it before a digit.
fn numeral(text: &str) -> Result<(Formula, usize), String> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !",.".contains(c)).unwrap_or(text.len());
    let mut numeral = text[..end].trim_end_matches(',');
    if ungrouped(numeral.split('.').next().unwrap_or_default()).is_none() {
        // As in `gcd(n-1,7)`.
        numeral = numeral.split(',').next().unwrap_or_default();
    }
    let (whole, decimals) = numeral.split_once('.').unwrap_or((numeral, ""));
    let digits = ungrouped(whole)
        .map(|whole| whole + decimals)
        .filter(|digits| digits.len() < LONGEST_NUMERAL);
    let digits = digits.and_then(|digits| digits.parse().ok());
    let digits = digits
        .ok_or_else(|| format!("`{numeral:.40}` is not a number: set off thousands with commas"))?;
    Ok((Formula::Literal { digits, decimals: decimals.len() as u32 }, numeral.len()))
}

/// Names the word or symbol that `rest` begins within.
fn stranger(text: &str, rest: &str) -> String {
    let at = text.trim_end().len() - rest.len();
    let end = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
    let name = match end {
        0 => &rest[..rest.ceil_char_boundary(1)],
        _ => &text[text[..at].trim_end_matches(char::is_alphabetic).len()..at + end],
    };
    format!(
        "`{name}` has no meaning in a formula, which is made of numbers, m, n, k, + - * / ^ ! mod, floor(), ceil(), gcd(), min() and max()"
    )
}
