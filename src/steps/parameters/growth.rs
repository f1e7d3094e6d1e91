//! How a formula behaves as a board grows without end.

use num_integer::lcm;
use num_traits::{Signed, ToPrimitive};

use super::formula::{Formula, Function, Operator};
use crate::grid::{MAX_SIDE, Size};

const HIGHEST_DEGREE: usize = 8;

/// Which sides grow. The others stay as they are in `from`.
#[derive(Clone, Copy)]
pub struct Moving {
    pub from: Size,
    pub rows: bool,
    pub columns: bool,
}

/// Once the remainders of the sides modulo `period` are fixed, the formula is a polynomial of at
/// most this `degree`, and `denominator` times it has whole coefficients.
#[derive(Clone, Copy)]
pub struct Growth {
    pub degree: usize,
    pub period: usize,
    pub denominator: usize,
}

impl Growth {
    /// The growth of a sum of two.
    pub fn with(self, other: Self) -> Option<Self> {
        Self {
            degree: self.degree.max(other.degree),
            period: lcm(self.period, other.period),
            denominator: lcm(self.denominator, other.denominator),
        }
        .within_limits()
    }

    fn times(self, other: Self) -> Option<Self> {
        let (degree, denominator) =
            (self.degree + other.degree, self.denominator * other.denominator);
        Self { degree, period: lcm(self.period, other.period), denominator }.within_limits()
    }

    fn within_limits(self) -> Option<Self> {
        (self.degree <= HIGHEST_DEGREE
            && self.period <= MAX_SIDE
            && self.denominator <= u32::MAX as usize)
            .then_some(self)
    }
}

impl Formula {
    /// Its growth, if it has one. That holds only while each `min` and `max` keeps to one side, so
    /// the differences of their arguments are added to `pivots`.
    pub fn growth(&self, moving: Moving, pivots: &mut Vec<Formula>) -> Option<Growth> {
        let moves = |formula: &Self| {
            formula.has(&|part| {
                *part == Self::Rows && moving.rows || *part == Self::Columns && moving.columns
            })
        };
        let constant = |formula: &Self| formula.value(moving.from).ok().filter(|_| !moves(formula));
        let numerator = |formula: &Self| {
            constant(formula)?.numer().abs().to_u32().filter(|&n| n > 0).map(|n| n as usize)
        };
        let plain = Growth { degree: 0, period: 1, denominator: 1 };
        let mut growth = |formula: &Self| formula.growth(moving, pivots);
        match self {
            _ if !moves(self) => {
                Some(Growth { denominator: constant(self)?.denom().to_u32()? as usize, ..plain })
            }
            Self::Unary(Function::Negate, operand) => growth(operand),
            // A polynomial with whole coefficients has the same remainder modulo d every d steps.
            Self::Unary(Function::Floor | Function::Ceiling, operand) => {
                let inner = growth(operand)?;
                inner.with(Growth { period: inner.denominator, ..plain })
            }
            Self::Binary(Operator::Gcd, a, b) if !moves(a) => {
                growth(&Self::Binary(Operator::Gcd, b.clone(), a.clone()))
            }
            Self::Binary(Operator::Modulo | Operator::Gcd, a, b) => {
                let inner = growth(a)?;
                let period = Growth { period: inner.denominator * numerator(b)?, ..plain }
                    .within_limits()?;
                Some(Growth { degree: 0, denominator: 1, ..inner.with(period)? })
            }
            Self::Binary(Operator::Add | Operator::Subtract, a, b) => growth(a)?.with(growth(b)?),
            Self::Binary(Operator::Multiply, a, b) => growth(a)?.times(growth(b)?),
            Self::Binary(Operator::Divide, a, b) => {
                growth(a)?.times(Growth { denominator: numerator(b)?, ..plain })
            }
            Self::Binary(Operator::Power, a, b) => {
                let (base, power) =
                    (growth(a)?, constant(b)?.to_usize().filter(|&power| power <= HIGHEST_DEGREE)?);
                (0..power).try_fold(plain, |product, _| product.times(base))
            }
            Self::Binary(Operator::Min | Operator::Max, a, b) => {
                let either = growth(a)?.with(growth(b)?);
                pivots.push(Self::Binary(Operator::Subtract, a.clone(), b.clone()));
                either
            }
            Self::Rows | Self::Columns => Some(Growth { degree: 1, ..plain }),
            Self::Literal { .. } | Self::Unary(Function::Factorial, _) => None,
        }
    }
}
