//! How a command ends.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::AnsiColor;
use itertools::Itertools;

use crate::Undecided;
use crate::spec::{Problem, Problems, Run, report};
use crate::steps::Fault;
use crate::words::printable;

#[derive(Clone, Copy)]
pub(super) enum Status {
    Success = 0,
    Failed = 1,
    BadInput = 2,
    Undecided = 3,
    Bug = 4,
}

impl Status {
    pub fn of(run: &Run) -> Self {
        Self::of_faults(run.cases().filter_map(|(_, outcome)| Some(outcome.stop()?.fault)))
    }

    /// A step that makes no sense is bad input, unless another is false.
    pub fn of_faults(faults: impl Iterator<Item = Fault>) -> Self {
        let statuses = faults.map(|fault| match fault {
            Fault::False(_) | Fault::Asked(_) | Fault::Broken(_) => Self::Failed,
            Fault::Refused(_) => Self::BadInput,
            Fault::Undecided(_) => Self::Undecided,
        });
        statuses.min_by_key(|&status| status as u8).unwrap_or(Self::Success)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{0}")]
    Usage(clap::Error),
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Features(#[from] Problems),
    #[error(transparent)]
    Undecided(#[from] Undecided),
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn at(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// GitHub reads standard error for commands too.
    pub fn report(self, is_for_github: bool) -> Status {
        let red = AnsiColor::BrightRed.on_default().bold();
        let message = match &self {
            Self::Usage(usage) => printable(usage.to_string().trim_end()),
            Self::Input(message) => format!("{red}error{red:#}: {}", printable(message)),
            Self::Features(problems) => problems.0.iter().map(Problem::styled).join("\n\n"),
            Self::Undecided(why @ Undecided::Time(_)) => {
                format!("{red}undecided{red:#}: {why}; --timeout allows more")
            }
            Self::Undecided(why @ Undecided::Rejected(_)) => {
                format!("{red}internal error{red:#}: {why}")
            }
            Self::Undecided(why) => format!("{red}undecided{red:#}: {why}"),
        };
        let message = if is_for_github { report::inert(&message) } else { message };
        writeln!(anstream::stderr(), "{message}").ok();
        match self {
            Self::Undecided(Undecided::Rejected(_)) => Status::Bug,
            Self::Undecided(_) => Status::Undecided,
            _ => Status::BadInput,
        }
    }
}

/// A reader that has seen enough and closed the pipe is no failure.
pub(super) fn unless_closed(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::input(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes results through a buffer.
pub(super) fn print<W: Write>(
    to: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 18, to);
    unless_closed(write(&mut out).and_then(|()| out.flush()))
}

pub(super) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(io::stdout().lock(), |out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}
