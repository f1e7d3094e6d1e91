//! Feature files: loading and linting them, running their steps, and reporting the results.
//!
//! Every step is bound and every argument read before anything runs, so text that would not be
//! checked is a [`Problem`], never a pass.
//!
//! ```
//! use gridproof::spec::{Options, Source, Suite, Verdict};
//!
//! let text = "Feature: Mine\n Scenario: Small\n  Given a 5×5 lattice\n  Then it needs 7 stones";
//! let suite = Suite::new(vec![Source::new("mine.feature", text)]).unwrap();
//! assert_eq!(suite.run(&Options::default()).verdict(), Verdict::Passed);
//! ```

mod amount;
mod document;
mod examples;
mod formula;
mod lost;
mod outcome;
mod panics;
mod parse;
mod plan;
mod problem;
pub mod report;
mod run;
mod source;
pub mod steps;
mod suite;

pub use document::{Block, Feature, Row, Rule, Scenario, Step};
pub use outcome::{Claim, Outcome, Run, Stop, Verdict};
pub use plan::Case;
pub use problem::{Problem, Problems};
pub use run::Options;
pub use source::{Folder, Source, feature_files};
pub use suite::{Filter, Suite};
