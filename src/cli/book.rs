//! `gridproof book`, and the preprocessor that lets mdBook itself serve the same pages.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::Session;
use super::failure::{Failure, Status, print, print_json};
use crate::book::{self, Destination, Edition};
use crate::spec::{Options, Run, Suite, report};

#[derive(Args)]
pub(super) struct Arguments {
    /// Feature files, or folders of them, for a book of your own
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A new or empty folder, or one that holds an earlier book
    #[arg(long, value_name = "DIR", default_value = "book")]
    out: PathBuf,
    /// Open the book in a browser
    #[arg(long)]
    open: bool,
}

#[derive(Args)]
pub(super) struct Preprocess {
    features: PathBuf,
    /// `supports RENDERER`, when mdBook only asks.
    question: Vec<String>,
}

fn run_features(paths: &[PathBuf], session: &Session) -> Result<Run, Failure> {
    let options = Options {
        timeout: session.timeout,
        budget: session.budget.clone(),
        draw: true,
        ..Options::default()
    };
    Ok(Suite::load(paths)?.run(&options))
}

pub(super) fn run(
    Arguments { paths, out, open }: Arguments,
    session: Session,
) -> Result<Status, Failure> {
    let destination = Destination::claim(&out).map_err(Failure::input)?;
    let run = run_features(&paths, &session)?;
    let edition = if paths.is_empty() { Edition::Explainer } else { Edition::Own };
    let index = book::build(&run, edition, &destination).map_err(Failure::input)?;
    drop(session.bar);
    print(anstream::stdout().lock(), |out| {
        write!(out, "{}", report::conclusion(&run))?;
        writeln!(out, "The book is at {}", crate::words::printable(&index.to_string_lossy()))
    })?;
    if open {
        opener::open(&index)
            .map_err(|error| Failure::at(&index, format!("no browser would open it: {error}")))?;
    }
    Ok(Status::of(&run))
}

/// A failed scenario is shown on its page, so that live editing goes on.
pub(super) fn preprocess(
    Preprocess { features, question }: Preprocess,
    session: Session,
) -> Result<Status, Failure> {
    if question.is_empty() {
        let (_, mut pages) =
            mdbook_preprocessor::parse_input(io::stdin()).map_err(Failure::input)?;
        book::fill(&mut pages, &run_features(&[features], &session)?, Edition::Explainer)
            .map_err(Failure::input)?;
        print_json(&pages)?;
    }
    Ok(Status::Success)
}
