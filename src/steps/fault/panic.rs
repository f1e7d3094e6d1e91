//! What a step's panic means.
//!
//! cucumber's macros turn a step's `Err` into `panic!("{error}")`, with no hook in between. So a
//! fault keeps a copy of itself when it is displayed, and a panic with that very text is that fault.
//!
//! Any other panic is a false check, as in any Cucumber: `assert!(x, "why")` leaves no other trace.
//! The exceptions are the panics that no author wrote, which are bugs.

use std::any::Any;
use std::cell::Cell;

use super::Fault;

/// Parts of the messages that Rust, its standard library and cucumber panic with.
const BUGS: [&str; 14] = [
    "called `Option::",
    "called `Result::",
    "index out of bounds",
    "out of range for slice",
    "byte index ",
    "attempt to ",
    "capacity overflow",
    "already borrowed",
    "not implemented",
    "not yet implemented",
    "entered unreachable code",
    "explicit panic",
    "a scoped thread panicked",
    " can not be parsed to ",
];

thread_local! {
    static DISPLAYED: Cell<Option<Fault>> = const { Cell::new(None) };
}

pub fn keep(fault: &Fault) {
    DISPLAYED.set(Some(fault.clone()));
}

impl Fault {
    /// Fails a step where nothing is listening for faults: under stock cucumber, or on a thread that
    /// the step started. From such a thread the copy does not come back, so the text says "bug".
    pub(in crate::steps) fn raise(&self) -> ! {
        match self {
            Self::False(_) | Self::Asked(_) => panic!("{self}"),
            _ => panic!("{self} (in an attempt to check the step)"),
        }
    }

    pub(in crate::steps) fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let Some(text) = text.or(payload.downcast_ref::<&str>().copied()) else {
            return Self::Broken("the step panicked".into());
        };
        let displayed = DISPLAYED.take();
        match displayed.filter(|fault| text == format!("{}: {}", fault.label(), fault.text())) {
            Some(fault) => fault,
            None if BUGS.iter().any(|words| text.contains(words)) => Self::Broken(text.into()),
            None => Self::False(text.into()),
        }
    }
}
