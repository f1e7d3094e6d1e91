//! What the puzzle commands share: their options, their limits on output, and the order of work.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::answer::Answer;
use super::failure::{Failure, Status, print, print_json};
use super::{Format, Session};
use crate::Budget;
use crate::grid::{Board, Picture, Size, Theme};
use crate::svg::sheet;
use crate::words::grouped;

const LONGEST_LISTING: usize = 50_000_000;
const LARGEST_SVG: usize = 1_000_000;

#[derive(Args)]
pub(super) struct Puzzle<Q: Subcommand> {
    #[command(subcommand)]
    question: Q,
    /// Numbers only: no boards or overlays
    #[arg(long, global = true)]
    brief: bool,
    /// Also draw the answer in this file
    #[arg(long, global = true, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// What the user wants of an answer, so that no more is computed.
pub(super) struct Request<'a> {
    pub budget: &'a Budget,
    pub brief: bool,
    draws: bool,
}

impl Request<'_> {
    /// The drawing, if one was asked for. `size` is that of each board in it.
    pub fn draw(
        &self,
        size: Size,
        draw: impl FnOnce() -> Result<String, Failure>,
    ) -> Result<Option<String>, Failure> {
        match size.cells() {
            _ if !self.draws => Ok(None),
            ..=LARGEST_SVG => draw().map(Some),
            _ => Err(Failure::input(format!(
                "--svg draws at most {} cells, and this board is {size}",
                grouped(LARGEST_SVG)
            ))),
        }
    }

    /// The first of some boards side by side, as many as suit one drawing.
    pub fn draw_all<I: Iterator<Item = Board>>(
        &self,
        size: Size,
        boards: impl FnOnce() -> I,
    ) -> Result<Option<String>, Failure> {
        self.draw(size, || {
            let mut boards = boards().take((LARGEST_SVG / size.cells()).min(64)).collect_vec();
            if boards.is_empty() {
                boards.push(Board::empty(size));
            }
            Ok(sheet(&boards.into_iter().map(|lit| Picture::new(Theme::Lamps, lit)).collect_vec()))
        })
    }
}

/// Refuses to list `items` of `each` cells or dots past the limit.
pub(super) fn admit_listing(what: &str, items: usize, each: usize) -> Result<(), Failure> {
    match items.saturating_mul(each) {
        ..=LONGEST_LISTING => Ok(()),
        _ => Err(Failure::input(format!(
            "listing {what} would pass the limit of {} cells or dots: use --brief",
            grouped(LONGEST_LISTING)
        ))),
    }
}

impl<Q: Subcommand> Puzzle<Q> {
    pub fn run(
        self,
        answer: fn(Q, &Request<'_>) -> Result<Answer, Failure>,
        session: Session,
    ) -> Result<Status, Failure> {
        if let Some(path) = &self.svg {
            admit_svg_path(path)?;
        }
        let request =
            Request { budget: &session.budget, brief: self.brief, draws: self.svg.is_some() };
        let mut answer = answer(self.question, &request)?;
        drop(session.bar);
        if let Some((path, svg)) = self.svg.zip(answer.svg.take()) {
            fs::write(&path, svg + "\n").map_err(|error| Failure::at(&path, error))?;
        }
        if self.brief {
            answer.details.clear();
        }
        match session.format {
            Format::Json => print_json(&answer)?,
            _ => print(io::stdout().lock(), |out| {
                writeln!(out, "{}", answer.text)?;
                answer.details.iter().try_for_each(|(_, detail)| detail.write(out))
            })?,
        }
        Ok(answer.status)
    }
}

/// Catches, before the work, a folder that is not there and a file that would be lost.
fn admit_svg_path(path: &Path) -> Result<(), Failure> {
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if !is_svg && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(Failure::at(
            path,
            "this file exists and is not named .svg, so it is left alone",
        ));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    folder.map_or(Ok(()), |folder| {
        folder.metadata().map(drop).map_err(|error| Failure::at(path, error))
    })
}
