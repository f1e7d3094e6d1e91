//! Runs a scenario that a reader has typed, and answers with its card.
//!
//! The answer is a line of JSON for each bit of progress, and a last one with the card. When the reader
//! stops listening, the run is stopped. A try touches no file, and shares nothing with any other.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use futures::stream;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::Shared;
use crate::book::Edition;
use crate::book::contents::Contents;
use crate::book::scenario::Card;
use crate::spec::{Options, Problem, Run, Source, Suite};
use crate::{Budget, Progress};

const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// As in an [`Excerpt`](crate::spec::Excerpt).
#[derive(Deserialize)]
pub struct Try {
    head: String,
    text: String,
}

struct StopsWhenDropped(Arc<AtomicBool>);

impl Drop for StopsWhenDropped {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn run(State(shared): State<Shared>, Json(typed): Json<Try>) -> Body {
    let (stop, latest) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None::<Progress>)));
    let reported = Arc::clone(&latest);
    let budget = Budget::default().with_stop(Arc::clone(&stop)).with_progress(move |progress| {
        reported.try_lock().into_iter().for_each(|mut latest| *latest = Some(progress));
    });
    let options = Options { budget, memo: Arc::default(), ..shared.options };
    let answer = tokio::task::spawn_blocking(move || answer(&typed, &options).into_string());
    let lines = stream::unfold(Some((answer, StopsWhenDropped(stop))), move |running| {
        let latest = Arc::clone(&latest);
        async move {
            let (mut answer, stop) = running?;
            let (line, running) = match tokio::time::timeout(BETWEEN_REPORTS, &mut answer).await {
                Ok(card) => (
                    json!({ "card": card.unwrap_or_else(|_| "The run broke, which is a bug in gridproof.".into()) }),
                    None,
                ),
                Err(_) => {
                    let progress = latest.lock().ok().and_then(|latest| *latest);
                    let Progress { task, done, total } =
                        progress.unwrap_or(Progress { task: "Running", done: 0, total: 0 });
                    (json!({ "task": task, "done": done, "total": total }), Some((answer, stop)))
                }
            };
            Some((Ok::<_, Infallible>(format!("{line}\n")), running))
        }
    });
    Body::from_stream(lines)
}

fn answer(Try { head, text }: &Try, options: &Options) -> Markup {
    // A whole feature that was pasted in has its own head.
    let head =
        if text.lines().any(|line| line.trim_start().starts_with("Feature:")) { "" } else { head };
    match Suite::new(vec![Source::new("try.feature", &format!("{head}{text}"))]) {
        Ok(suite) => cards(&suite.run(options)),
        Err(problems) => {
            html! { @for problem in &problems.0 { (explained(problem, head.lines().count())) } }
        }
    }
}

fn cards(run: &Run) -> Markup {
    let Ok(contents) = Contents::new(run, Edition::Own, Default::default(), false) else {
        return html! {};
    };
    html! {
        @for (index, claim) in contents.claims.iter().enumerate() {
            @let card = Card { contents: &contents, feature: claim.feature, claim: index };
            @for background in claim.feature.backgrounds(claim.cases[0].0) { (card.background(background, &claim.cases)) }
            @for cases in claim.cases.chunk_by(|a, b| a.0.scenario == b.0.scenario) { (card.scenario(cases)) }
        }
    }
}

/// Its line is counted in what the reader typed.
fn explained(problem: &Problem, lines_in_head: usize) -> Markup {
    let line = problem.line.filter(|&line| line > lines_in_head);
    html! {
        section.scenario.failed.problem {
            header { span { @if let Some(line) = line { "Line " (line - lines_in_head) ": " } (problem.message) } }
            @if line.is_some() { pre { (problem.excerpt.trim()) } }
            @for help in problem.help.iter().flat_map(|help| help.lines()) { p { (help) } }
        }
    }
}
