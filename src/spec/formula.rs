//! Numbers in steps: `2,032`, `3.4 × 10⁷`, `⌊(n+2)²/5⌋ − 4`. Arithmetic is exact.

use std::iter::Peekable;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::grid::Size;
use crate::lattice::PERIOD;
use crate::words::ungrouped;

/// Matches all that a formula can be made of, and no word of a step.
pub(super) const PATTERN: &str = "(?:[-0-9,.+*/^!() mnkx×·−–⌊⌋⌈⌉⁰¹²³⁴-⁹ⁿᵐᵏ]|gcd|floor|ceil)+";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵐⁿᵏ";
const MOST_TOKENS: usize = 200;
pub(super) const MOST_BITS: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    /// Its digits, and how many of them follow the point.
    Literal(BigInt, u32),
    /// `m`.
    Rows,
    /// `n`, or `k`.
    Columns,
    /// `-`, `!`, `⌊` or `⌈`.
    Unary(char, Box<Formula>),
    /// `+`, `-`, `*`, `/`, `^`, or `g` for gcd.
    Binary(char, Box<Formula>, Box<Formula>),
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, String> {
        let unreadable = || format!("`{}` is neither a number nor a formula", text.trim());
        let tokens = tokens(text).ok_or_else(unreadable)?;
        if tokens.len() > MOST_TOKENS {
            return Err(format!("a formula may have at most {MOST_TOKENS} parts"));
        }
        let mut parser = Parser(tokens.into_iter().peekable());
        parser.sum().filter(|_| parser.0.peek().is_none()).ok_or_else(unreadable)
    }

    /// Its value for a board of m rows and n columns.
    pub fn value(&self, size: Size) -> Result<BigRational, String> {
        let whole = |value: BigRational| {
            value
                .is_integer()
                .then(|| value.to_integer())
                .ok_or("powers, ! and gcd take whole numbers")
        };
        let too_large = || format!("a number may have at most {MOST_BITS} bits");
        let bits = |value: &BigRational| value.numer().bits().max(value.denom().bits());
        let value = match self {
            Self::Literal(digits, 0) => digits.clone().into(),
            Self::Literal(digits, decimals) => {
                BigRational::new(digits.clone(), BigInt::from(10).pow(*decimals))
            }
            Self::Rows => BigInt::from(size.rows()).into(),
            Self::Columns => BigInt::from(size.columns()).into(),
            Self::Unary(operator, operand) => match (operator, operand.value(size)?) {
                ('⌊', value) => value.floor(),
                ('⌈', value) => value.ceil(),
                ('-', value) => -value,
                (_, value) => {
                    // 6000! is past the limit already.
                    let last = whole(value)?
                        .to_u16()
                        .ok_or("! takes a small number that is not negative")?;
                    (1..=last.min(6000)).product::<BigInt>().into()
                }
            },
            Self::Binary(operator, left, right) => {
                match (operator, left.value(size)?, right.value(size)?) {
                    ('+', a, b) => a + b,
                    ('-', a, b) => a - b,
                    ('*', a, b) => a * b,
                    ('/', _, b) if b.is_zero() => return Err("the formula divides by zero".into()),
                    ('/', a, b) => a / b,
                    ('g', a, b) => gcd(whole(a)?.abs(), whole(b)?.abs()).into(),
                    (_, a, b) => {
                        let power =
                            whole(b)?.to_u32().ok_or("a power must be small and not negative")?;
                        if bits(&a).saturating_sub(1) * u64::from(power) > MOST_BITS {
                            return Err(too_large());
                        }
                        BigRational::new_raw(a.numer().pow(power), a.denom().pow(power))
                    }
                }
            }
        };
        if bits(&value) > MOST_BITS + 1 { Err(too_large()) } else { Ok(value) }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Literal(..) => true,
            Self::Rows | Self::Columns => false,
            Self::Unary(_, operand) => operand.is_constant(),
            Self::Binary(_, left, right) => left.is_constant() && right.is_constant(),
        }
    }

    /// Its degree, if it is a polynomial in m and n once their remainders modulo 5 are fixed.
    pub fn degree_by_fives(&self) -> Option<usize> {
        self.degree(true)
    }

    fn degree(&self, may_round: bool) -> Option<usize> {
        match self {
            Self::Literal(_, 0) => Some(0),
            Self::Rows | Self::Columns => Some(1),
            Self::Unary('-', operand) => operand.degree(may_round),
            Self::Unary('⌊' | '⌈', fraction) if may_round => match &**fraction {
                Self::Binary('/', top, five) if **five == Self::Literal(PERIOD.into(), 0) => {
                    top.degree(false)
                }
                _ => None,
            },
            Self::Binary('+' | '-', a, b) => Some(a.degree(may_round)?.max(b.degree(may_round)?)),
            Self::Binary('*', a, b) => a.degree(may_round)?.checked_add(b.degree(may_round)?),
            Self::Binary('^', base, power) => match &**power {
                Self::Literal(power, 0) => base.degree(may_round)?.checked_mul(power.to_usize()?),
                _ => None,
            },
            _ => None,
        }
    }
}

fn gcd(mut a: BigInt, mut b: BigInt) -> BigInt {
    while !b.is_zero() {
        (a, b) = (b.clone(), a % b);
    }
    a
}

#[derive(PartialEq)]
enum Token {
    Operand(Formula),
    Symbol(char),
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut plain = String::new();
    let mut symbols = text.chars().peekable();
    let lowered = |symbol: char| {
        SUPERSCRIPTS.chars().zip("0123456789mnk".chars()).find(|pair| pair.0 == symbol)
    };
    while let Some(symbol) = symbols.next() {
        match lowered(symbol) {
            None => plain.push(symbol),
            Some((_, first)) => {
                let rest = std::iter::from_fn(|| {
                    symbols.next_if(|&c| lowered(c).is_some()).and_then(lowered)
                });
                plain.extend(
                    ['^', '(', first].into_iter().chain(rest.map(|pair| pair.1)).chain([')']),
                );
            }
        }
    }
    let plain = plain.replace("floor", "f").replace("ceil", "c").replace("gcd", "g");
    let (mut tokens, mut rest) = (Vec::new(), plain.trim());
    while let Some(symbol) = rest.chars().next() {
        let mut len = symbol.len_utf8();
        tokens.push(match symbol {
            '0'..='9' => {
                let numeral =
                    rest.split(|c: char| !c.is_ascii_digit() && !",.".contains(c)).next()?;
                let numeral = numeral.trim_end_matches(',');
                let (whole, decimals) = numeral.split_once('.').unwrap_or((numeral, ""));
                len = numeral.len();
                let digits =
                    Some(ungrouped(whole)? + decimals).filter(|digits| digits.len() < 20_000)?;
                Token::Operand(Formula::Literal(digits.parse().ok()?, decimals.len() as u32))
            }
            'm' => Token::Operand(Formula::Rows),
            'n' | 'k' => Token::Operand(Formula::Columns),
            '×' | '·' | 'x' => Token::Symbol('*'),
            '−' | '–' => Token::Symbol('-'),
            _ => Token::Symbol(symbol),
        });
        rest = rest[len..].trim_start();
    }
    Some(tokens)
}

struct Parser(Peekable<std::vec::IntoIter<Token>>);

impl Parser {
    fn take(&mut self, symbols: &str) -> Option<char> {
        let symbol =
            symbols.chars().find(|&symbol| self.0.peek() == Some(&Token::Symbol(symbol)))?;
        self.0.next();
        Some(symbol)
    }

    fn sum(&mut self) -> Option<Formula> {
        let mut sum = match self.take("-") {
            Some(minus) => Formula::Unary(minus, self.product()?.into()),
            None => self.product()?,
        };
        while let Some(operator) = self.take("+-") {
            sum = Formula::Binary(operator, sum.into(), self.product()?.into());
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.power()?;
        loop {
            // `2k` and `(m+2)(n+2)` multiply, but `2 032` is a slip and not 64.
            let is_implied = matches!(
                self.0.peek(),
                Some(
                    Token::Operand(Formula::Rows | Formula::Columns)
                        | Token::Symbol('(' | '⌊' | '⌈' | 'f' | 'c' | 'g')
                )
            );
            let Some(operator) = self.take("*/").or(is_implied.then_some('*')) else {
                return Some(product);
            };
            product = Formula::Binary(operator, product.into(), self.power()?.into());
        }
    }

    fn power(&mut self) -> Option<Formula> {
        let base = self.atom()?;
        Some(match self.take("^!") {
            Some('!') => Formula::Unary('!', base.into()),
            Some(operator) => Formula::Binary(operator, base.into(), self.power()?.into()),
            None => base,
        })
    }

    fn atom(&mut self) -> Option<Formula> {
        match self.0.next()? {
            Token::Operand(operand) => Some(operand),
            Token::Symbol('(') => self.sum_up_to(")"),
            Token::Symbol('⌊') => Some(Formula::Unary('⌊', self.sum_up_to("⌋")?.into())),
            Token::Symbol('⌈') => Some(Formula::Unary('⌈', self.sum_up_to("⌉")?.into())),
            Token::Symbol(function @ ('f' | 'c' | 'g')) => {
                self.take("(")?;
                Some(match function {
                    'f' => Formula::Unary('⌊', self.sum_up_to(")")?.into()),
                    'c' => Formula::Unary('⌈', self.sum_up_to(")")?.into()),
                    _ => Formula::Binary(
                        'g',
                        self.sum_up_to(",")?.into(),
                        self.sum_up_to(")")?.into(),
                    ),
                })
            }
            Token::Symbol(_) => None,
        }
    }

    fn sum_up_to(&mut self, closing: &str) -> Option<Formula> {
        let sum = self.sum()?;
        self.take(closing).map(|_| sum)
    }
}
