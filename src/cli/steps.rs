//! `gridproof steps`.

use std::io::{self, Write};

use anstyle::Style;
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Session;
use super::failure::{Failure, Status, print, print_json};
use super::format::Format;
use crate::steps::parameters::Kind;
use crate::steps::vocabulary::{Definition, definitions, example};

#[derive(Args)]
pub(super) struct Arguments {
    /// Only the steps that have all of these in their sentence or their meaning
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

pub(super) fn run(Arguments { words }: Arguments, session: Session) -> Result<Status, Failure> {
    let wanted = words
        .iter()
        .flat_map(|words| words.split_whitespace())
        .map(str::to_lowercase)
        .collect_vec();
    let steps = definitions().iter().filter(|step| has_all(step, &wanted)).collect_vec();
    if session.format == Format::Json {
        print_json(&steps.into_iter().map(entry).collect::<Value>())?;
    } else if steps.is_empty() {
        let words = wanted.iter().map(|word| format!("`{word}`")).join(" and ");
        writeln!(anstream::stderr(), "No step has {}.", crate::words::printable(&words)).ok();
    } else {
        print(anstream::stdout().lock(), |out| list(&steps, out))?;
    }
    Ok(Status::Success)
}

/// `stone(s)` has both "stone" and "stones", but "whole" has no "hole".
fn has_all(step: &Definition, words: &[String]) -> bool {
    let text = format!(
        "{} {}",
        step.pattern.replace(['(', ')'], ""),
        step.meaning.as_deref().unwrap_or_default()
    );
    let text = text.to_lowercase();
    let begins_a_word = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphabetic);
    words.iter().all(|word| text.match_indices(word).any(begins_a_word))
}

fn entry(step: &Definition) -> Value {
    let (text, scenario) = example(step).map(|example| (example.step, example.scenario)).unzip();
    json!({ "keyword": step.keyword(), "pattern": step.pattern, "meaning": step.meaning, "example": text, "scenario": scenario })
}

fn list(steps: &[&Definition], out: &mut dyn Write) -> io::Result<()> {
    let (bold, dim, heading) =
        (Style::new().bold(), Style::new().dimmed(), Style::new().bold().underline());
    for steps in steps.chunk_by(|a, b| a.heading() == b.heading()) {
        writeln!(out, "{heading}{}{heading:#}\n", steps[0].heading())?;
        for step in steps {
            writeln!(out, "  {bold}{} {}{bold:#}", step.keyword(), step.pattern)?;
            step.meaning.iter().try_for_each(|meaning| writeln!(out, "    {meaning}"))?;
            let usage = example(step)
                .map_or_else(|| format!("at {}", step.location), |example| example.scenario);
            usage.lines().try_for_each(|line| writeln!(out, "      {dim}{line}{dim:#}"))?;
            writeln!(out)?;
        }
    }
    let used = Kind::ALL
        .into_iter()
        .filter(|kind| steps.iter().any(|step| step.kinds().contains(kind)))
        .collect_vec();
    if !used.is_empty() {
        writeln!(out, "{heading}Arguments{heading:#}\n")?;
    }
    used.iter().try_for_each(|kind| {
        writeln!(out, "  {bold}{:12}{bold:#} {}", format!("{{{}}}", kind.name()), kind.help())
    })
}
