//! What a walk found, size by size, and the answers and charts that come of it.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::ledger::{Observed, Series};
use super::{Answer, MOST_VALUES, Value};
use crate::grid::Size;
use crate::steps::parameters::Place;
use crate::steps::{Fault, Figure};
use crate::svg::{Bar, Label, histogram};
use crate::words::plural;

/// A longer chart would not fit on a page.
const MOST_BARS: usize = 30;

pub struct Tally {
    pub sizes: Vec<SizeTally>,
    pub failed: u64,
    /// The numbers of the first boards that hold, one more than a figure shows.
    pub first_holding: Vec<u64>,
    /// What ended the walk early.
    pub halt: Option<Halt>,
    /// What the check showed of a board that is alone.
    pub figures: Vec<Figure>,
    /// How many boards gave each value, by the index of their size.
    values: BTreeMap<(Series, usize, BigRational), u64>,
    values_left_out: u64,
}

pub struct SizeTally {
    pub size: Size,
    pub holding: u64,
    pub failed: u64,
    /// The most boards that the check says it went through by itself.
    pub went_through: u64,
    pub first_failure: Option<FirstFailure>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FirstFailure {
    pub number: u64,
    pub found: String,
}

pub struct Halt {
    pub number: u64,
    pub fault: Fault,
}

impl Tally {
    pub fn new(sizes: &[Size]) -> Self {
        let blank =
            |&size| SizeTally { size, holding: 0, failed: 0, went_through: 0, first_failure: None };
        Self {
            sizes: sizes.iter().map(blank).collect(),
            failed: 0,
            first_holding: Vec::new(),
            halt: None,
            figures: Vec::new(),
            values: BTreeMap::new(),
            values_left_out: 0,
        }
    }

    pub fn holding(&self) -> u64 {
        self.sizes.iter().map(|size| size.holding).sum()
    }

    pub fn hold(&mut self, place: Place, number: u64, went_through: u64) {
        let size = &mut self.sizes[place.index];
        size.holding += 1;
        size.went_through = size.went_through.max(went_through);
        if self.first_holding.len() <= Figure::MOST_BOARDS {
            self.first_holding.push(number);
        }
    }

    pub fn fail(&mut self, place: Place, number: u64, found: String, went_through: u64) {
        let size = &mut self.sizes[place.index];
        size.failed += 1;
        size.went_through = size.went_through.max(went_through);
        size.first_failure.get_or_insert(FirstFailure { number, found });
        self.failed += 1;
    }

    pub fn observe(&mut self, place: Place, Observed { series, value }: Observed) {
        self.count_value((series, place.index, value), 1);
    }

    fn count_value(&mut self, key: (Series, usize, BigRational), boards: u64) {
        if self.values.len() < MOST_VALUES || self.values.contains_key(&key) {
            *self.values.entry(key).or_default() += boards;
        } else {
            self.values_left_out += 1;
        }
    }

    /// Two threads' tallies together.
    pub fn with(mut self, other: Self) -> Self {
        for (own, other) in self.sizes.iter_mut().zip(other.sizes) {
            own.holding += other.holding;
            own.failed += other.failed;
            own.went_through = own.went_through.max(other.went_through);
            own.first_failure =
                own.first_failure.take().into_iter().chain(other.first_failure).min();
        }
        self.failed += other.failed;
        self.first_holding.extend(other.first_holding);
        self.first_holding.sort_unstable();
        self.first_holding.truncate(Figure::MOST_BOARDS + 1);
        self.halt = self.halt.take().into_iter().chain(other.halt).min_by_key(|halt| halt.number);
        self.values_left_out += other.values_left_out;
        other.values.into_iter().for_each(|(key, boards)| self.count_value(key, boards));
        self
    }

    /// One for each `?` that was checked.
    pub fn answers(&self, is_of_a_set: bool) -> Vec<Answer> {
        let by_series = self.values.iter().chunk_by(|((series, ..), _)| *series);
        let answers = by_series.into_iter().filter_map(|(series, values)| {
            let value = |((_, index, number), &boards): (&(Series, usize, BigRational), &u64)| {
                Value { size: Some(self.sizes[*index].size), number: number.clone(), boards }
            };
            Some(Answer {
                question: series.question?,
                values: values.map(value).collect(),
                left_out: self.values_left_out,
                sizes: self.sizes.len(),
                is_complete: self.halt.is_none() && self.failed == 0,
                is_of_a_set,
                noun: series.noun,
            })
        });
        answers.collect()
    }

    /// If the check compared one count with one amount: how that count is spread over the largest
    /// size of a set, or how it changes along a range.
    pub fn chart(&self, is_of_a_set: bool) -> Option<Figure> {
        let series = self.values.keys().map(|key| key.0).all_equal_value().ok()?;
        let (last, is_whole) =
            (self.sizes.len() - 1, self.halt.is_none() && self.values_left_out == 0);
        let counted = if series.noun.is_empty() { "the value".into() } else { plural(series.noun) };
        let whole = |value: &BigRational| value.to_u64().filter(|_| value.is_integer() && is_whole);
        if is_of_a_set {
            let largest = self.values.iter().filter(|((_, index, _), _)| *index == last);
            let counts =
                largest.map(|((.., value), &boards)| Some((whole(value)?.to_usize()?, boards)));
            let counts: BTreeMap<usize, u64> = counts.collect::<Option<_>>()?;
            let spread = counts.last_key_value()?.0 - counts.first_key_value()?.0;
            let caption = format!("The {} boards by {counted}", self.sizes[last].size);
            return (1..MOST_BARS)
                .contains(&spread)
                .then(|| Figure::Chart(caption, histogram(&counts)));
        }
        let bar = |(_, index, value): &(Series, usize, BigRational)| {
            Some(Bar { label: Label::Size(self.sizes[*index].size), length: whole(value)? })
        };
        let bars: Vec<Bar> =
            self.values.keys().take(MOST_BARS + 1).map(bar).collect::<Option<_>>()?;
        let varies = !bars.iter().map(|bar| bar.length).all_equal();
        (varies && bars.len() == self.sizes.len() && bars.len() <= MOST_BARS)
            .then(|| Figure::Chart(format!("Size by size: {counted}"), bars))
    }
}
