//! `gridproof steps`.

use std::io::Write;

use anstyle::Style;
use serde_json::{Value, json};

use super::failure::{Failure, Status, print, print_json};
use super::{Format, Session};
use crate::spec::steps::{ARGUMENTS, Definition, definitions, vocabulary};

pub(super) fn run(session: Session) -> Result<Status, Failure> {
    if session.format == Format::Json {
        let entry = |step: &Definition| json!({ "keyword": step.keyword(), "pattern": step.pattern, "example": step.example(), "scenario": step.scenario });
        print_json(&definitions().map(entry).collect::<Value>())?;
        return Ok(Status::Success);
    }
    let (bold, heading) = (Style::new().bold(), Style::new().bold().underline());
    print(anstream::stdout().lock(), |out| {
        for (title, steps) in vocabulary() {
            writeln!(out, "{heading}{title}{heading:#}\n")?;
            for step in steps {
                writeln!(out, "  {bold}{} {}{bold:#}", step.keyword(), step.pattern)?;
                step.scenario.lines().try_for_each(|line| writeln!(out, "      {line}"))?;
                writeln!(out)?;
            }
        }
        writeln!(out, "{heading}Arguments{heading:#}\n")?;
        ARGUMENTS
            .iter()
            .try_for_each(|(name, help)| writeln!(out, "  {bold}{name:12}{bold:#} {help}"))
    })?;
    Ok(Status::Success)
}
