//! `gridproof verify --fill`.

use std::io::{self, Write};

use itertools::Itertools;

use super::failure::Status;
use super::file::rewrite;
use crate::spec::{Filling, Run, Source};
use crate::steps::Fault;
use crate::words::{counted, printable};

/// Writes the answers into their files, and says on standard error what was filled and what stays.
/// The status is what the run's would be without the questions that were filled.
pub(super) fn fill(run: &Run) -> Status {
    let (mut notes, mut are_all_filled) = (Vec::new(), true);
    for filling in run.fillings() {
        let path = &filling.source.path;
        let written = if filling.filled > 0 { write(&filling) } else { Ok(()) };
        match &written {
            Ok(()) if filling.filled == 0 => {}
            Ok(()) => {
                notes.push(format!("Filled {} in {path}.", counted(filling.filled, "answer")))
            }
            Err(error) => notes.push(format!("{path} is left as it was: {error}.")),
        }
        notes.extend(
            filling
                .unfilled
                .iter()
                .map(|own| format!("The ? at {path}:{} stays: {}.", own.line, own.reason))
                .dedup(),
        );
        are_all_filled &= written.is_ok() && filling.unfilled.is_empty();
    }
    notes.iter().for_each(|note| drop(writeln!(anstream::stderr(), "{}", printable(note))));
    let faults = run.cases().filter_map(|(_, outcome)| Some(outcome.stop()?.fault));
    Status::of_faults(faults.filter(|fault| !are_all_filled || !matches!(fault, Fault::Asked(_))))
}

fn write(filling: &Filling<'_>) -> io::Result<()> {
    let Source { file, saved, .. } = filling.source;
    rewrite(file.as_deref().ok_or(io::ErrorKind::NotFound)?, saved, &filling.bytes)
}
