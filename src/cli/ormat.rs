//! `gridproof ormat`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Failure;
use super::answer::{Answer, Detail};
use super::input::{self, BOARD_HELP};
use super::puzzle::{Request, admit_listing};
use crate::grid::Size;
use crate::ormat::{self, MAX_CENSUS_SIDE, Outcome, Template};
use crate::svg::{chart, histogram};
use crate::words::{counted, grouped};

#[derive(Subcommand)]
pub(super) enum Question {
    /// Find the fewest overlays and their addmat, and say why fewer fail
    #[command(after_help = "Example:\n  gridproof ormat solve 111/111/110")]
    Solve {
        #[arg(help = BOARD_HELP, allow_hyphen_values = true)]
        board: PathBuf,
    },
    /// Count the minimum covers
    #[command(after_help = "Example:\n  gridproof ormat count 1111/1111/1111/1100")]
    Count {
        #[arg(help = BOARD_HELP, allow_hyphen_values = true)]
        board: PathBuf,
    },
    /// Sort all K×K ormats by the overlays that they need
    #[command(after_help = "Example:\n  gridproof ormat census 4")]
    Census {
        /// The side, from 1 to 6
        #[arg(value_name = "K", value_parser = census_size)]
        size: Size,
    },
}

fn census_size(text: &str) -> Result<Size, String> {
    let size =
        text.parse().ok().filter(|size: &Size| size.is_square() && size.rows() <= MAX_CENSUS_SIDE);
    size.ok_or(format!("a census takes a side from 1 to {MAX_CENSUS_SIDE}"))
}

pub(super) fn answer(question: Question, request: &Request<'_>) -> Result<Answer, Failure> {
    match question {
        Question::Solve { board } => solve(template(&board, request)?, request),
        Question::Count { board } => {
            let template = template(&board, request)?;
            let size = template.board().size();
            let svg = request.draw(size, || {
                Ok(ormat::solve(&template, request.budget)?.picture(&template).svg())
            })?;
            let count = ormat::count(&template, request.budget)?;
            let text = match count.overlays {
                Some(overlays) => format!(
                    "This {size} template has {} of {}.",
                    counted(&count.covers, "minimum cover"),
                    counted(overlays, "overlay")
                ),
                None => format!("This {size} template cannot be covered."),
            };
            Ok(Answer::new(
                text,
                json!({ "minimum": count.overlays, "count": count.covers.to_string() }),
                svg,
            ))
        }
        Question::Census { size } => census(size, request),
    }
}

fn template(argument: &Path, request: &Request<'_>) -> Result<Template, Failure> {
    Template::new(input::board(argument, request.files)?).map_err(Failure::input)
}

fn solve(template: Template, request: &Request<'_>) -> Result<Answer, Failure> {
    let (size, outcome) = (template.board().size(), ormat::solve(&template, request.budget)?);
    let svg = request.draw(size, || Ok(outcome.picture(&template).svg()))?;
    let reason = outcome.reason(&template);
    let numbers = json!({ "coverable": outcome.minimum().is_some(), "minimum": outcome.minimum(), "reason": reason });
    let Outcome::Coverable(minimum) = outcome else {
        let answer =
            Answer::new(format!("This {size} template cannot be covered.\n{reason}"), numbers, svg);
        return Ok(answer
            .with_picture(size, || outcome.picture(&template))
            .with("overlays", Detail::Absent)
            .with("addmat", Detail::Absent));
    };
    let needed = counted(minimum.overlays, "overlay");
    let answer =
        Answer::new(format!("This {size} template needs {needed}.\n{reason}"), numbers, svg);
    if request.brief {
        return Ok(answer);
    }
    admit_listing(&format!("the {needed}"), minimum.overlays, template.side())?;
    let overlays = Detail::Overlays(template.clone(), minimum.split(request.budget)?);
    Ok(answer.with("overlays", overlays).with("addmat", Detail::Addmat(template, minimum.addmat)))
}

fn census(size: Size, request: &Request<'_>) -> Result<Answer, Failure> {
    let census = ormat::census(size.rows(), request.budget)?;
    let bars = census.by_minimum().into_iter().collect_vec();
    let most = bars.iter().map(|bar| bar.1).fold(1, u64::max);
    let line = |&(overlays, ormats): &(usize, u64)| {
        let bar = if request.brief { 0 } else { (40 * ormats).div_ceil(most) as usize };
        format!("{overlays:>8}  {:>13}  {}", grouped(ormats), "█".repeat(bar)).trim_end().to_owned()
    };
    let text = format!(
        "{size} has {}.\n\noverlays         ormats\n{}",
        counted(census.ormats(), "ormat"),
        bars.iter().map(line).join("\n")
    );
    let by_minimum: Map<String, Value> =
        bars.iter().map(|bar| (bar.0.to_string(), bar.1.to_string().into())).collect();
    let numbers = json!({ "total": census.ormats().to_string(), "by_minimum": by_minimum });
    Ok(Answer::new(
        text,
        numbers,
        request.draw(size, || Ok(chart(&histogram(&census.by_minimum()))))?,
    ))
}
