//! What a puzzle command found, as text and as JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::Status;
use crate::grid::{Board, Mark, Picture, Size, Theme, side_by_side};
use crate::ormat::{Addmat, Overlay, Template};

/// Wider boards are printed as digits, which is also the form that is quickest to read back.
const WIDEST_PICTURE: usize = 60;

pub(super) struct Answer {
    /// In words. Where it is one line and a board follows, the output can be read back as a board.
    pub text: String,
    /// A JSON object.
    pub numbers: Value,
    /// By JSON key. `--brief` leaves these out.
    pub details: Vec<(&'static str, Detail)>,
    pub svg: Option<String>,
    pub status: Status,
}

pub(super) enum Detail {
    Absent,
    Board(Look, Board),
    Boards(&'static str, Look, Vec<Board>),
    Overlays(Template, Vec<Overlay>),
    Addmat(Template, Addmat),
    /// Shown to people only.
    Marked(Picture),
}

/// How boards are shown to people.
pub(super) struct Look {
    pub theme: Theme,
    pub holes: Option<Board>,
}

impl From<Theme> for Look {
    fn from(theme: Theme) -> Self {
        Self { theme, holes: None }
    }
}

impl Look {
    pub fn of(&self, board: &Board) -> Picture {
        let holes = self.holes.iter().flat_map(Board::cells);
        Picture::new(self.theme, board.clone()).marked(Mark::Hole, holes)
    }
}

impl Answer {
    pub fn new(text: String, numbers: Value, svg: Option<String>) -> Self {
        Self { text, numbers, details: Vec::new(), svg, status: Status::Success }
    }

    pub fn with(mut self, key: &'static str, detail: Detail) -> Self {
        self.details.push((key, detail));
        self
    }

    /// Adds a picture for people, if the board is narrow enough to have one.
    pub fn with_picture(self, size: Size, picture: impl FnOnce() -> Picture) -> Self {
        if size.columns() <= WIDEST_PICTURE {
            self.with("", Detail::Marked(picture()))
        } else {
            self
        }
    }
}

impl Detail {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Absent => Ok(()),
            Self::Marked(picture) => writeln!(out, "\n{picture}"),
            Self::Board(look, board) if board.size().columns() <= WIDEST_PICTURE => {
                writeln!(out, "\n{}", look.of(board))
            }
            Self::Board(_, board) => {
                writeln!(out)?;
                board.lines().try_for_each(|line| writeln!(out, "{line}"))
            }
            Self::Boards(_, _, boards) if boards.is_empty() => Ok(()),
            Self::Boards(heading, look, boards) => {
                writeln!(out, "\n{heading}")?;
                if boards[0].size().columns() > WIDEST_PICTURE {
                    return boards.iter().try_for_each(|board| writeln!(out, "\n{board}"));
                }
                write_abreast(out, boards.iter().map(|board| look.of(board)))
            }
            Self::Overlays(template, overlays) if template.side() <= 12 => {
                writeln!(out, "\nThe overlays:")?;
                write_abreast(out, overlays.iter().map(|overlay| overlay.picture(template)))
            }
            Self::Overlays(template, overlays) => {
                writeln!(
                    out,
                    "\nThe overlays, each as the column of its dot in every row, from 1:\n"
                )?;
                let labels = (1..=template.side()).map(|column| column.to_string()).collect_vec();
                let line = |overlay: &Overlay| {
                    overlay
                        .cells()
                        .map(|(_, column)| labels[column].as_str())
                        .collect_vec()
                        .join(" ")
                };
                overlays.iter().try_for_each(|overlay| writeln!(out, "{}", line(overlay)))
            }
            Self::Addmat(template, addmat) => {
                writeln!(out, "\nTheir addmat, the number of dots on each square:\n")?;
                match template.side() {
                    ..=WIDEST_PICTURE => writeln!(out, "{}", addmat.picture(template)),
                    _ => {
                        addmat.rows().try_for_each(|row| writeln!(out, "{}", row.iter().join(" ")))
                    }
                }
            }
        }
    }
}

fn write_abreast(out: &mut dyn Write, pictures: impl Iterator<Item = Picture>) -> io::Result<()> {
    // Every number of boards that fits abreast, up to ten, divides this.
    const BATCH: usize = 2520;
    pictures
        .chunks(BATCH)
        .into_iter()
        .try_for_each(|batch| writeln!(out, "\n{}", side_by_side(&batch.collect_vec())))
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (key, number) in self.numbers.as_object().into_iter().flatten() {
            object.serialize_entry(key, number)?;
        }
        for (key, detail) in &self.details {
            match detail {
                Detail::Absent => object.serialize_entry(key, &Value::Null)?,
                Detail::Board(_, board) => object.serialize_entry(key, &Rows(board))?,
                Detail::Boards(_, _, boards) => {
                    object.serialize_entry(key, &boards.iter().map(Rows).collect_vec())?
                }
                Detail::Overlays(_, overlays) => object
                    .serialize_entry(key, &overlays.iter().map(Overlay::columns).collect_vec())?,
                Detail::Addmat(_, addmat) => {
                    object.serialize_entry(key, &addmat.rows().collect_vec())?
                }
                Detail::Marked(_) => {}
            }
        }
        object.end()
    }
}

/// A board as a list of strings, spelled out a row at a time.
struct Rows<'a>(&'a Board);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.lines())
    }
}
