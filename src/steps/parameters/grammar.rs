//! Reads `2,032`, `3.4 × 10⁷` and `⌊(n+2)²/5⌋ − 4`. What has two readings is refused with both.

use std::iter::Peekable;

use super::formula::{Formula, Function, Operator};
use super::tokens::{Token, tokens};

const MOST_TOKENS: usize = 200;
const NUMBER_WORDS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

type Parsed<T = Formula> = Result<T, String>;

/// One formula, or several with a comma and a space between. `is_rounded` allows `1.667`.
pub fn parse(text: &str, is_rounded: bool) -> Parsed<Vec<Formula>> {
    let text = text.trim();
    if let Some(value) = NUMBER_WORDS.iter().position(|&word| word == text) {
        return Ok(vec![Formula::whole(value)]);
    }
    let tokens = tokens(text)?;
    if let Some(readings) = slip(text, &tokens, is_rounded) {
        return Err(readings);
    }
    let mut parser = Parser { text, tokens: tokens.into_iter().peekable(), taken: 0 };
    let mut list = vec![parser.sum()?];
    while parser.take(&Token::Comma) {
        parser.taken = 0;
        list.push(parser.sum()?);
    }
    match parser.tokens.peek() {
        Some(_) => Err(parser.unexpected()),
        // In `7,0` the comma could be a decimal one.
        None if list.len() > text.matches(", ").count() + 1 => Err(format!(
            "`{text}` is neither a number nor a list: put commas between thousands, and a space after each comma of a list"
        )),
        None => Ok(list),
    }
}

/// Short forms that mean something else to most writers.
fn slip(text: &str, tokens: &[(Token, &str)], is_rounded: bool) -> Option<String> {
    use Formula::{Columns, Literal, Rows};
    use Token::{Infix, Operand};
    let is_spaced = text.contains(' ');
    match tokens {
        [(Operand(Literal { digits: low, .. }), a), (Infix(Operator::Subtract), dash), (Operand(Literal { digits: high, .. }), b)]
            if !is_spaced && (low <= high || *dash == "–") =>
        {
            Some(format!(
                "`{text}` could be a range or a subtraction: write `at least {a}` and `at most {b}` in two steps, or `{a} - {b}`"
            ))
        }
        [(Operand(Literal { .. }), number), (Operand(Rows | Columns), letter @ ("k" | "m"))] => {
            let (word, power) = if *letter == "k" { ("thousands", 3) } else { ("millions", 6) };
            Some(format!(
                "`{text}` could be a number of {word} or a multiple of {letter}: write `{number} × 10^{power}`, or `{number}*{letter}`"
            ))
        }
        _ => tokens.iter().enumerate().find_map(|(at, (token, number))| {
            let is_scaled = tokens.get(at + 2).is_some_and(|next| next.1 == "10");
            let is_grouped = matches!(token, Operand(Literal { decimals: 3, .. })) && !number.starts_with('0');
            (is_grouped && !is_scaled && !is_rounded).then(|| {
                let (thousands, whole) = (number.replace('.', ","), number.replace('.', ""));
                format!("`{number}` could be thousands or a fraction: write `{thousands}`, or `{whole}/1000`")
            })
        }),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Peekable<std::vec::IntoIter<(Token, &'a str)>>,
    /// Operands in the current formula.
    taken: usize,
}

impl Parser<'_> {
    fn take(&mut self, token: &Token) -> bool {
        self.tokens.next_if(|next| next.0 == *token).is_some()
    }

    fn take_operator<const N: usize>(&mut self, operators: [Operator; N]) -> Option<Operator> {
        operators.into_iter().find(|&operator| self.take(&Token::Infix(operator)))
    }

    fn expect(&mut self, token: Token) -> Parsed<()> {
        if self.take(&token) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&mut self) -> String {
        match self.tokens.peek() {
            Some((_, symbol)) => {
                format!("`{symbol:.40}` cannot stand where it does in `{:.100}`", self.text)
            }
            None => format!(
                "`{:.100}` stops short: a number or a closing bracket is missing",
                self.text
            ),
        }
    }

    /// `2k` and `(m+2)(n+2)` multiply, but `2 032` is a slip and not 64.
    fn is_product_implied(&mut self) -> bool {
        use Token::{Binary, Open, Operand, Unary};
        matches!(
            self.tokens.peek(),
            Some((Operand(Formula::Rows | Formula::Columns) | Open(_) | Unary(_) | Binary(_), _))
        )
    }

    fn two_readings(&self, one: &str, other: &str) -> String {
        format!("`{:.100}` has two readings: add brackets, as in `{one}` or `{other}`", self.text)
    }

    fn sum(&mut self) -> Parsed {
        let mut sum = match self.take_operator([Operator::Subtract]) {
            Some(_) => Formula::Unary(Function::Negate, self.product(false)?.into()),
            None => self.product(true)?,
        };
        while let Some(operator) = self.take_operator([Operator::Add, Operator::Subtract]) {
            sum = Formula::binary(operator, sum, self.product(false)?);
        }
        Ok(sum)
    }

    fn product(&mut self, is_first_term: bool) -> Parsed {
        let (mut product, mut previous) = (self.power()?, Operator::Multiply);
        loop {
            let written =
                self.take_operator([Operator::Multiply, Operator::Divide, Operator::Modulo]);
            previous = match (written, previous) {
                (Some(Operator::Modulo), _) if !is_first_term => {
                    return Err(self.two_readings("(a + b) mod c", "a + (b mod c)"));
                }
                (Some(operator), _) => operator,
                (None, _) if !self.is_product_implied() => return Ok(product),
                (None, Operator::Divide) => return Err(self.two_readings("a/(2n)", "(a/2)n")),
                (None, Operator::Modulo) => {
                    return Err(self.two_readings("a mod (2n)", "(a mod 2)n"));
                }
                (None, _) => Operator::Multiply,
            };
            product = Formula::binary(previous, product, self.power()?);
        }
    }

    fn power(&mut self) -> Parsed {
        let base = self.atom()?;
        if self.take(&Token::Factorial) {
            return Ok(Formula::Unary(Function::Factorial, base.into()));
        }
        let Some(operator) = self.take_operator([Operator::Power]) else { return Ok(base) };
        let is_bare = matches!(self.tokens.peek(), Some((Token::Operand(_), _)));
        let exponent = self.power()?;
        if is_bare
            && matches!(
                self.tokens.peek(),
                Some((Token::Operand(Formula::Rows | Formula::Columns), _))
            )
        {
            return Err(self.two_readings("a^(2n)", "(a^2)n"));
        }
        Ok(Formula::binary(operator, base, exponent))
    }

    fn atom(&mut self) -> Parsed {
        self.taken += 1;
        if self.taken > MOST_TOKENS {
            return Err(format!("a formula may have at most {MOST_TOKENS} parts"));
        }
        let starts_atom = |(token, _): &(Token, &str)| {
            matches!(token, Token::Operand(_) | Token::Open(_) | Token::Unary(_) | Token::Binary(_))
        };
        match self.tokens.next_if(starts_atom).map(|token| token.0) {
            Some(Token::Operand(operand)) => Ok(operand),
            Some(Token::Open(None)) => self.sum_up_to(Token::Close(None)),
            Some(Token::Open(Some(function))) => {
                Ok(Formula::Unary(function, self.sum_up_to(Token::Close(Some(function)))?.into()))
            }
            Some(Token::Unary(function)) => {
                self.expect(Token::Open(None))?;
                Ok(Formula::Unary(function, self.sum_up_to(Token::Close(None))?.into()))
            }
            Some(Token::Binary(operator)) => {
                self.expect(Token::Open(None))?;
                Ok(Formula::binary(
                    operator,
                    self.sum_up_to(Token::Comma)?,
                    self.sum_up_to(Token::Close(None))?,
                ))
            }
            _ => Err(self.unexpected()),
        }
    }

    fn sum_up_to(&mut self, closing: Token) -> Parsed {
        let sum = self.sum()?;
        self.expect(closing).map(|()| sum)
    }
}
