//! The `--format` option.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Junit,
    Pretty,
    CucumberJson,
    Github,
}

/// `FORMAT`, or `FORMAT:FILE`.
#[derive(Clone)]
pub(super) struct Output {
    pub format: Format,
    pub file: Option<PathBuf>,
}

impl Format {
    /// Those of the files that a report in this format may replace.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Junit => &["xml", "txt", "log", "out"],
            Self::Json | Self::CucumberJson => &["json", "txt", "log", "out"],
            Self::Text | Self::Pretty | Self::Github => &["txt", "log", "out"],
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

impl FromStr for Output {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, file) =
            text.split_once(':').map_or((text, None), |(name, file)| (name, Some(file)));
        let formats = || {
            format!(
                "the formats are {}",
                Format::value_variants().iter().map(|format| format.name()).join(", ")
            )
        };
        if file == Some("") {
            return Err("a file's name goes after the colon".into());
        }
        Ok(Self {
            format: Format::from_str(name, false).map_err(|_| formats())?,
            file: file.map(PathBuf::from),
        })
    }
}
