//! `gridproof verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use cucumber::gherkin::tagexpr::TagOperation;
use regex::Regex;

use super::failure::{Failure, Status, print, print_json};
use super::{Format, Session};
use crate::spec::{Filter, Options, Suite, report};

#[derive(Args)]
pub(super) struct Arguments {
    /// Feature files, or folders of them
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only scenarios with these tags, such as '@D12 or @corrected'
    #[arg(long, value_name = "EXPR", value_parser = tag_expression)]
    tags: Option<TagOperation>,
    /// Only scenarios whose name, or whose rule's name, matches
    #[arg(long, value_name = "REGEX")]
    name: Option<Regex>,
}

fn tag_expression(text: &str) -> Result<TagOperation, &'static str> {
    text.trim().parse().map_err(|_| "write tags with @, joined by and, or, not and brackets")
}

pub(super) fn run(
    Arguments { paths, tags, name }: Arguments,
    session: Session,
) -> Result<Status, Failure> {
    let suite = Suite::load(&paths).and_then(|suite| suite.select(&Filter { tags, name }));
    let options =
        Options { timeout: session.timeout, budget: session.budget, ..Options::default() };
    let run = suite.map(|suite| suite.run(&options));
    drop(session.bar);
    match (session.format, &run) {
        (Format::Text, Ok(run)) => {
            print(anstream::stdout().lock(), |out| report::terminal(run, out))?
        }
        (Format::Text, Err(_)) => {}
        (Format::Json, run) => {
            print_json(&run.as_ref().map_or_else(report::json_of_problems, report::json))?
        }
        (Format::Junit, run) => {
            let xml = run.as_ref().map_or_else(report::junit_of_problems, report::junit);
            print(io::stdout().lock(), |out| out.write_all(xml.as_bytes()))?;
        }
    }
    Ok(run?.verdict().into())
}
