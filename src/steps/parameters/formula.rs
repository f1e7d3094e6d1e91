//! A formula in the size of a board. Arithmetic is exact.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::grid::Size;
use crate::steps::{Checked, Fault};

const MOST_BITS: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Literal {
        digits: BigInt,
        decimals: u32,
    },
    /// `m`.
    Rows,
    /// `n`, or `k`.
    Columns,
    Unary(Function, Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Negate,
    Factorial,
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Gcd,
    Min,
    Max,
}

impl Formula {
    pub fn whole(value: impl Into<BigInt>) -> Self {
        Self::Literal { digits: value.into(), decimals: 0 }
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// Its value for a board of m rows and n columns.
    pub fn value(&self, size: Size) -> Checked<BigRational> {
        let value = match self {
            Self::Literal { digits, decimals: 0 } => digits.clone().into(),
            Self::Literal { digits, decimals } => {
                BigRational::new(digits.clone(), BigInt::from(10).pow(*decimals))
            }
            Self::Rows => BigInt::from(size.rows()).into(),
            Self::Columns => BigInt::from(size.columns()).into(),
            Self::Unary(function, operand) => function.of(operand.value(size)?)?,
            Self::Binary(operator, left, right) => {
                operator.of(left.value(size)?, right.value(size)?)?
            }
        };
        if bits(&value) > MOST_BITS + 1 { Err(too_large()) } else { Ok(value) }
    }

    pub fn is_constant(&self) -> bool {
        !self.has(&|part| matches!(part, Self::Rows | Self::Columns))
    }

    /// Whether it, or any part of it, is as `test` asks.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Unary(_, operand) => operand.has(test),
                Self::Binary(_, left, right) => left.has(test) || right.has(test),
                _ => false,
            }
    }
}

impl Function {
    fn of(self, value: BigRational) -> Checked<BigRational> {
        Ok(match self {
            Self::Negate => -value,
            Self::Floor => value.floor(),
            Self::Ceiling => value.ceil(),
            Self::Factorial => {
                let last = whole(value)?
                    .to_u16()
                    .ok_or(Fault::refused("! takes a small number that is not negative"))?;
                // 6000! is past the limit already.
                (1..=last.min(6000)).product::<BigInt>().into()
            }
        })
    }
}

impl Operator {
    fn of(self, a: BigRational, b: BigRational) -> Checked<BigRational> {
        // Whole numbers skip the gcd that every operation on fractions ends with.
        let are_whole = a.is_integer() && b.is_integer();
        Ok(match self {
            Self::Add if are_whole => (a.numer() + b.numer()).into(),
            Self::Subtract if are_whole => (a.numer() - b.numer()).into(),
            Self::Multiply if are_whole => (a.numer() * b.numer()).into(),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide | Self::Modulo if b.is_zero() => {
                return Err(Fault::refused("the formula divides by zero"));
            }
            Self::Divide => a / b,
            Self::Modulo => {
                let (a, b) = (whole(a)?, whole(b)?.abs());
                ((a % &b + &b) % b).into()
            }
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => num_integer::gcd(whole(a)?, whole(b)?).into(),
            Self::Power => {
                let power = whole(b)?
                    .to_u32()
                    .ok_or(Fault::refused("a power must be small and not negative"))?;
                if bits(&a).saturating_sub(1) * u64::from(power) > MOST_BITS {
                    return Err(too_large());
                }
                BigRational::new_raw(a.numer().pow(power), a.denom().pow(power))
            }
        })
    }
}

/// Two to a power, if a step's numbers can be that large.
pub fn power_of_two(exponent: usize) -> Checked<BigInt> {
    let too_many = || Fault::Undecided(format!("boards are counted up to 2^{MOST_BITS}"));
    (exponent as u64 <= MOST_BITS).then(|| BigInt::from(1) << exponent).ok_or_else(too_many)
}

/// How a value compares with zero.
pub fn sign(value: &BigRational) -> Ordering {
    value.numer().cmp(&BigInt::ZERO)
}

fn whole(value: BigRational) -> Checked<BigInt> {
    let refusal = || Fault::refused("powers, !, mod and gcd take whole numbers");
    value.is_integer().then(|| value.into_raw().0).ok_or_else(refusal)
}

fn bits(value: &BigRational) -> u64 {
    value.numer().bits().max(value.denom().bits())
}

fn too_large() -> Fault {
    Fault::Refused(format!("a number may have at most {MOST_BITS} bits"))
}
