//! GitHub Actions' workflow commands, which mark each failure in the file that has it.

use super::explanation;
use crate::spec::{Problems, Run};

/// An `::error` line for each case that did not pass.
pub fn annotations(run: &Run) -> String {
    let stops = run.cases().filter_map(|(case, outcome)| {
        let (stop, path) = (outcome.stop()?, &run.features()[case.feature].source.path);
        let line = if case.example.is_some() { case.line } else { case.calls[stop.call].line() };
        Some(error(Some(path), Some(line), &case.full_name(), &explanation(path, case, outcome)))
    });
    stops.collect()
}

/// The same for each reason why a suite could not run.
pub fn annotations_of_problems(Problems(problems): &Problems) -> String {
    problems
        .iter()
        .map(|problem| {
            error(problem.path.as_deref(), problem.line, &problem.message, &problem.to_string())
        })
        .collect()
}

fn error(path: Option<&str>, line: Option<usize>, title: &str, message: &str) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| escaped(text).replace(':', "%3A").replace(',', "%2C");
    let file = path
        .map(|path| format!("file={},", property(&path.replace("##[", "##\u{2060}["))))
        .unwrap_or_default();
    let line = line.map(|line| format!("line={line},")).unwrap_or_default();
    format!("::error {file}{line}title={}::{}\n", property(&inert(title)), escaped(&inert(message)))
}

/// GitHub obeys a line that begins with `::` or holds `##[`, and a user's text could make one.
pub fn inert(text: &str) -> String {
    text.replace("::", ":\u{2060}:").replace("##[", "##\u{2060}[")
}
