//! `gridproof book`, and the preprocessor that lets mdBook itself serve the same pages.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::Session;
use super::failure::{Failure, Status, print, print_json};
use super::selection::Selection;
use crate::book::{self, Destination, Edition};
use crate::spec::{Options, Suite, report};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    selection: Selection,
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

fn options(session: &Session) -> Options {
    Options {
        timeout: session.timeout,
        budget: session.budget.clone(),
        draw: true,
        ..Options::default()
    }
}

pub(super) fn run(
    Arguments { selection, out, open }: Arguments,
    session: Session,
) -> Result<Status, Failure> {
    let destination = Destination::claim(&out).map_err(Failure::input)?;
    let run = selection.load()?.run(&options(&session));
    let edition = if selection.is_built_in() { Edition::Explainer } else { Edition::Own };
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
        book::fill(
            &mut pages,
            &Suite::load(&[features])?.run(&options(&session)),
            Edition::Explainer,
        )
        .map_err(Failure::input)?;
        print_json(&pages)?;
    }
    Ok(Status::Success)
}
