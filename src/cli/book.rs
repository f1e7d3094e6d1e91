//! `gridproof book`, and the preprocessor that lets mdBook itself serve the same pages.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::Session;
use super::failure::{Failure, Status, print, print_json};
use super::selection::Selection;
use crate::book::{self, Built, Destination, Edition, Server};
use crate::spec::{Options, Suite, report};
use crate::words::printable;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// A new or empty folder, or one that holds an earlier book
    #[arg(long, value_name = "DIR", default_value = "book")]
    out: PathBuf,
    /// Where that folder will be published, such as /my-project/, for its 404 page
    #[arg(long, value_name = "PATH", default_value = "/")]
    site_url: String,
    /// Serve the book on this machine instead: saved files show at once, and scenarios can be tried
    #[arg(long, conflicts_with_all = ["out", "site_url"])]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value = "3000", requires = "serve")]
    port: u16,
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

pub(super) fn run(arguments: Arguments, session: Session) -> Result<Status, Failure> {
    let edition = if arguments.selection.is_built_in() { Edition::Explainer } else { Edition::Own };
    if arguments.serve {
        serve(arguments, edition, session)
    } else {
        build(&arguments, edition, session)
    }
}

fn build(arguments: &Arguments, edition: Edition, session: Session) -> Result<Status, Failure> {
    let destination = Destination::claim(&arguments.out).map_err(Failure::input)?;
    let run = arguments.selection.load()?.run(&options(&session));
    let Built { index, dead_links, .. } =
        book::build(&run, edition, &destination.published_at(&arguments.site_url))
            .map_err(Failure::input)?;
    drop(session.bar);
    dead_links
        .iter()
        .for_each(|link| anstream::eprintln!("warning: {}", printable(&link.to_string())));
    print(anstream::stdout().lock(), |out| {
        write!(out, "{}", report::conclusion(&run))?;
        writeln!(out, "The book is at {}", printable(&index.to_string_lossy()))
    })?;
    if arguments.open {
        opener::open(&index)
            .map_err(|error| Failure::at(&index, format!("no browser would open it: {error}")))?;
    }
    Ok(Status::of(&run))
}

fn serve(
    Arguments { selection, port, open, .. }: Arguments,
    edition: Edition,
    session: Session,
) -> Result<Status, Failure> {
    let (paths, options) = (selection.paths(), options(&session));
    let server = Server { edition, paths, load: Box::new(move || selection.load()), options, port };
    let ready = |address: &str| {
        drop(session.bar);
        print(io::stdout().lock(), |out| writeln!(out, "{address}")).ok();
        anstream::eprintln!("The book is served there until you press Ctrl-C.");
        if open && let Err(error) = opener::open(address) {
            anstream::eprintln!("warning: no browser would open it: {error}");
        }
    };
    server.run(ready).map(|()| Status::Success).map_err(Failure::input)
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
