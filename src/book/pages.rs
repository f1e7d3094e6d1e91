//! Puts the run into the book: a chapter for each feature, and inserts in the written pages.

use itertools::Itertools;
use maud::{Markup, html};
use mdbook_driver::book::{Book, BookItem, Chapter};

use super::contents::{Contents, title};
use super::links::Links;
use super::{Edition, Error, chapter, games, html, ledger, walks};
use crate::spec::Run;
use crate::steps::parameters::Kind;
use crate::steps::vocabulary::{definitions, example};

/// Adds the features' chapters after the book's first page, and fills the inserts of the others.
pub fn fill(book: &mut Book, run: &Run, edition: Edition) -> Result<(), Error> {
    fill_for(book, run, edition, false).map(drop)
}

pub(super) fn fill_for(
    book: &mut Book,
    run: &Run,
    edition: Edition,
    is_served: bool,
) -> Result<Links, Error> {
    if edition == Edition::Own {
        book.items = vec![
            page(
                "Ledger",
                "# Ledger\n\n<!-- gridproof: tally -->\n<!-- gridproof: trying -->\n<!-- gridproof: ledger -->".into(),
                "index",
            ),
            BookItem::PartTitle("Reference".into()),
            page("Steps", "# Steps\n\n<!-- gridproof: steps -->".into(), "steps"),
        ];
    }
    let written = book
        .chapters()
        .filter_map(|page| Some(page.path.as_ref()?.with_extension("").to_str()?.to_owned()));
    let contents = Contents::new(run, edition, written.collect(), is_served)?;
    for item in &mut book.items {
        let BookItem::Chapter(written) = item else { continue };
        let stem = written
            .path
            .as_ref()
            .map(|path| path.with_extension("").to_string_lossy().into_owned());
        contents.turn_to(&stem.unwrap_or_default(), &written.name, &[]);
        let filled = |line: &str| match line
            .strip_prefix("<!-- gridproof: ")
            .and_then(|rest| rest.strip_suffix(" -->"))
        {
            Some(request) => insert(&contents, request),
            None => Ok(format!("{line}\n")),
        };
        written.content = written.content.lines().map(filled).try_collect()?;
    }
    book.items.splice(1..1, chapters(&contents)?);
    Ok(contents.links)
}

fn page(name: &str, content: String, stem: &str) -> BookItem {
    Chapter::new(&html::inert(name), content, format!("{stem}.md"), Vec::new()).into()
}

/// The features, under the titles of their folders, and then the user's own pages.
fn chapters(contents: &Contents<'_>) -> Result<Vec<BookItem>, Error> {
    let (mut chapters, mut part, mut first) = (Vec::new(), "", 0);
    for claims in contents.claims.chunk_by(|a, b| std::ptr::eq(a.feature, b.feature)) {
        let feature = claims[0].feature;
        if feature.source.folder.title != part {
            part = &feature.source.folder.title;
            chapters.push(if part.is_empty() {
                BookItem::Separator
            } else {
                BookItem::PartTitle(part.into())
            });
        }
        let stem = &contents.stems[claims[0].cases[0].0.feature];
        contents.turn_to(stem, title(feature), claims);
        chapters.push(page(title(feature), chapter::chapter(contents, first, claims)?, stem));
        first += claims.len();
    }
    chapters.extend((!contents.pages.is_empty()).then(|| BookItem::PartTitle("Pages".into())));
    for own in &contents.pages {
        contents.turn_to(&own.stem, &own.title, &[]);
        let text = html::block(contents.markdown(Some(&own.file), &own.markdown));
        chapters.push(page(
            &own.title,
            format!("# {}\n\n{text}", html::literal(&own.title)),
            &own.stem,
        ));
    }
    Ok(chapters)
}

/// What `<!-- gridproof: … -->` stands for.
fn insert(contents: &Contents<'_>, request: &str) -> Result<String, Error> {
    let unknown = || Error::Unknown(request.into());
    Ok(match request.split_once(' ').unwrap_or((request, "")) {
        ("ledger", "") => ledger::ledger(contents),
        ("tally", "") => html::block(ledger::tally(contents)),
        ("trying", "") => html::block(how_to_try(contents)),
        ("steps", "") => html::block(empty_card(contents)) + &step_reference(),
        ("game", name) => html::block(games::game(name)?.ok_or_else(unknown)?),
        ("figure", name) => html::block(walks::walk(name)?.ok_or_else(unknown)?),
        // A filter may have left the claim out.
        ("claim", id) => contents
            .claim(id)
            .map(|claim| html::block(ledger::card(contents, claim)))
            .unwrap_or_default(),
        ("evidence", id) => {
            let cases = contents.claim(id).into_iter().flat_map(|claim| &claim.cases);
            let mut figures = cases.flat_map(|case| &case.1.evidence.figures);
            html::block(
                html! { div.showcase { @if let Some(first) = figures.next() { (html::figure(first)) } } },
            )
        }
        _ => return Err(unknown()),
    })
}

fn how_to_try(contents: &Contents<'_>) -> Markup {
    html! {
        p.trying {
            @if contents.is_served {
                "Press " b { "Try it" } " on any scenario to change it and run it. Write " code { "?" } " for a number to ask for its value."
            } @else {
                "To change a scenario and run it in the page, open this book with " code { "gridproof book --serve" } "."
            }
        }
    }
}

fn empty_card(contents: &Contents<'_>) -> Markup {
    html! {
        @if contents.is_served {
            section.scenario.empty data-head="Feature:\n" data-text="Scenario: My own\n  Given " {
                header { span { "A scenario of your own" } }
            }
        }
    }
}

fn step_reference() -> String {
    let arguments = html! {
        dl.arguments { @for kind in Kind::ALL { dt { code { "{" (kind.name()) "}" } } dd { (kind.help()) } } }
    };
    let mut page = format!("## Arguments\n\n{}", html::block(arguments));
    for steps in definitions().chunk_by(|a, b| a.heading() == b.heading()) {
        page += &format!("## {}\n\n", steps[0].heading());
        page += &html::block(html! {
            @for step in steps {
                @let line = html! {
                    code { b.keyword { (step.keyword()) } " " (step.pattern) }
                    @if let Some(meaning) = &step.meaning { span.meaning { (meaning) } }
                };
                @match example(step) {
                    Some(example) => details.reference { summary { (line) } pre { (example.scenario) } },
                    None => p.reference { (line) },
                }
            }
        });
    }
    page
}
