//! The `BOARD` argument.

use std::fs::File;
use std::path::Path;

use super::Failure;
use super::file::Files;
use crate::grid::{Board, Size};

pub(super) const BOARD_HELP: &str =
    "A file, - for standard input, or rows in place such as 110/011/101";
pub(super) const SIZE_HELP: &str = "Such as 19 or 12x30, rows first";

pub(super) fn board(argument: &Path, files: &Files) -> Result<Board, Failure> {
    let is_piped = argument == Path::new("-");
    files.input(if is_piped { Path::new("/dev/stdin") } else { argument })?;
    if is_piped {
        let board = Board::read(std::io::stdin().lock());
        return board.map_err(|error| Failure::at(Path::new("standard input"), error));
    }
    let missing = match File::open(argument) {
        Ok(file) => return Board::read(file).map_err(|error| Failure::at(argument, error)),
        Err(error) => error,
    };
    // A file's name has letters. So may rows that are written as code, but those have brackets too.
    let has_a_name = |text: &&str| {
        !text.contains(['[', '{', '\n'])
            && text.contains(|symbol: char| symbol.is_alphabetic() && !"xX".contains(symbol))
    };
    match argument.to_str().filter(|text| !has_a_name(text) && !argument.exists()) {
        Some(size) if size.contains(['x', 'X', '×']) && size.parse::<Size>().is_ok() => {
            Err(Failure::input(format!(
                "{size} is a size, and this takes a board: a file, or rows such as 110/011/101"
            )))
        }
        Some(rows) => rows.parse().map_err(Failure::input),
        None => Err(Failure::at(argument, missing)),
    }
}
