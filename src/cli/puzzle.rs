//! What the puzzle commands share: their options, their limits on output, and the order of work.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::Session;
use super::answer::{Answer, Look};
use super::failure::{Failure, Status, print, print_json};
use super::file::Files;
use super::format::Format;
use crate::Budget;
use crate::grid::{Board, LONGEST_LISTING, Size};
use crate::svg::sheet;
use crate::words::grouped;

const LARGEST_SVG: usize = 1_000_000;

#[derive(Args)]
pub(super) struct PuzzleCommand<Q: Subcommand> {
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
    pub files: &'a Files,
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
        look: impl Into<Look>,
        boards: impl FnOnce() -> I,
    ) -> Result<Option<String>, Failure> {
        self.draw(size, || {
            let mut boards = boards().take((LARGEST_SVG / size.cells()).min(64)).collect_vec();
            if boards.is_empty() {
                boards.push(Board::empty(size));
            }
            let look = look.into();
            Ok(sheet(&boards.iter().map(|board| look.of(board)).collect_vec()))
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

impl<Q: Subcommand> PuzzleCommand<Q> {
    pub fn run(
        self,
        answer: fn(Q, &Request<'_>) -> Result<Answer, Failure>,
        session: Session,
    ) -> Result<Status, Failure> {
        let svg_file =
            self.svg.as_deref().map(|path| session.files.output(path, &["svg"])).transpose()?;
        let request = Request {
            budget: &session.budget,
            files: &session.files,
            brief: self.brief,
            draws: self.svg.is_some(),
        };
        let mut answer = answer(self.question, &request)?;
        drop(session.bar);
        if let Some((file, svg)) = svg_file.zip(answer.svg.take()) {
            file.write(&(svg + "\n"))?;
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
