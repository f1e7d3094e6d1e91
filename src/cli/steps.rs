//! `gridproof steps`.

use std::io::Write;

use anstyle::Style;
use serde_json::{Value, json};

use super::Session;
use super::failure::{Failure, Status, print, print_json};
use super::format::Format;
use crate::spec::vocabulary::{Definition, Kind, definitions, example};

pub(super) fn run(session: Session) -> Result<Status, Failure> {
    if session.format == Format::Json {
        let entry = |step: &Definition| {
            let (text, scenario) =
                example(step).map(|example| (example.step, example.scenario)).unzip();
            json!({ "keyword": step.keyword(), "pattern": step.pattern, "example": text, "scenario": scenario })
        };
        print_json(&definitions().iter().map(entry).collect::<Value>())?;
        return Ok(Status::Success);
    }
    let (bold, heading) = (Style::new().bold(), Style::new().bold().underline());
    print(anstream::stdout().lock(), |out| {
        for steps in definitions().chunk_by(|a, b| a.heading() == b.heading()) {
            writeln!(out, "{heading}{}{heading:#}\n", steps[0].heading())?;
            for step in steps {
                writeln!(out, "  {bold}{} {}{bold:#}", step.keyword(), step.pattern)?;
                let usage = example(step)
                    .map_or_else(|| format!("at {}", step.location), |example| example.scenario);
                usage.lines().try_for_each(|line| writeln!(out, "      {line}"))?;
                writeln!(out)?;
            }
        }
        writeln!(out, "{heading}Arguments{heading:#}\n")?;
        Kind::ALL.iter().try_for_each(|kind| {
            writeln!(out, "  {bold}{:12}{bold:#} {}", format!("{{{}}}", kind.name()), kind.help())
        })
    })?;
    Ok(Status::Success)
}
