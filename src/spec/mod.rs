//! Feature files: loading and linting them, running them on cucumber, and reporting the results.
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

mod case;
mod claim;
mod excerpt;
mod fill;
mod filter;
mod load;
mod outcome;
mod problem;
mod question;
pub mod report;
mod run;
mod source;
mod suite;

pub use case::{Case, Feature};
pub use claim::{Citation, Claim, Scope, Status};
pub use excerpt::Excerpt;
pub use fill::{Filling, Unfilled};
pub use filter::{Filter, Tags};
pub use outcome::{CaseOutcome, Run, StepOutcome, StepResult, Stop, Verdict};
pub use problem::{Problem, Problems};
pub use question::Question;
pub use run::Options;
pub use source::{Folder, Source, feature_files};
pub(crate) use source::{is_wanted, read_text, split_title};
pub use suite::Suite;
