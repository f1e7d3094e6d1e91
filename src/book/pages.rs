//! Puts the run into the book: a chapter for each feature, and inserts in the written pages.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use maud::{Markup, html};
use mdbook_driver::book::{Book, BookItem, Chapter};

use super::{Edition, Error, chapter, games, html, ledger};
use crate::spec::steps::{ARGUMENTS, vocabulary};
use crate::spec::{Claim, Run};

/// The run, and where in the book each part of it is.
pub(super) struct Contents<'a> {
    pub run: &'a Run,
    pub claims: Vec<Claim<'a>>,
    /// The file stem of each feature's page.
    stems: Vec<String>,
    by_id: HashMap<&'a str, usize>,
}

impl<'a> Contents<'a> {
    fn new(run: &'a Run, book: &Book) -> Self {
        let written = book
            .chapters()
            .filter_map(|page| Some(page.path.as_ref()?.file_stem()?.to_str()?.to_owned()));
        let mut taken: HashSet<String> =
            written.chain(["index", "print", "toc", "404"].map(String::from)).collect();
        let stem = |feature: &crate::spec::Feature| {
            let name = feature.block().name.to_lowercase().replace('×', "x");
            let words = name
                .split(|symbol: char| !symbol.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty());
            let slug: String = words.take(8).join("-").chars().take(80).collect();
            let numbered = (2..).map(|number| format!("{slug}-{number}"));
            let mut stems =
                Some(slug.clone()).filter(|slug| !slug.is_empty()).into_iter().chain(numbered);
            stems.find(|stem| taken.insert(stem.clone())).unwrap_or_default()
        };
        let (stems, claims) = (run.features().iter().map(stem).collect(), run.claims());
        let ids = claims
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, claim)| Some((claim.rule.id()?, index)));
        Self { run, by_id: ids.collect(), claims, stems }
    }

    /// The fragment that marks a claim on its page.
    pub fn anchor(claim: &Claim<'_>) -> String {
        claim.rule.id().map_or_else(|| format!("line-{}", claim.line), str::to_lowercase)
    }

    pub fn link(&self, claim: &Claim<'_>) -> String {
        format!("{}.html#{}", self.stems[claim.cases[0].0.feature], Self::anchor(claim))
    }

    pub fn prose(&self, markdown: &str) -> Markup {
        html::prose(markdown, &|id| self.claim(id).map(|claim| self.link(claim)))
    }

    fn claim(&self, id: &str) -> Option<&Claim<'a>> {
        self.by_id.get(id).map(|&index| &self.claims[index])
    }

    /// What `<!-- gridproof: … -->` stands for.
    fn insert(&self, request: &str) -> Result<String, Error> {
        let unknown = || Error::Unknown(request.into());
        Ok(match request.split_once(' ').unwrap_or((request, "")) {
            ("ledger", "") => ledger::ledger(self),
            ("tally", "") => html::block(ledger::tally(self)),
            ("steps", "") => step_reference(),
            ("game", name) => html::block(games::game(name)?.ok_or_else(unknown)?),
            ("claim", id) => html::block(ledger::card(self, self.claim(id).ok_or_else(unknown)?)),
            ("evidence", id) => {
                let mut figures = self
                    .claim(id)
                    .ok_or_else(unknown)?
                    .cases
                    .iter()
                    .flat_map(|case| &case.1.figures);
                html::block(
                    html! { div.showcase { @if let Some(first) = figures.next() { (html::figure(first)) } } },
                )
            }
            _ => return Err(unknown()),
        })
    }
}

/// Adds the features' chapters after the book's first page, and fills the inserts of the others.
pub fn fill(book: &mut Book, run: &Run, edition: Edition) -> Result<(), Error> {
    let contents = Contents::new(run, book);
    let page = |name: &str, content: String, stem: &str| {
        BookItem::from(Chapter::new(&html::inert(name), content, format!("{stem}.md"), Vec::new()))
    };
    if edition == Edition::Own {
        book.items = vec![
            page(
                "Ledger",
                "# Ledger\n\n<!-- gridproof: tally -->\n<!-- gridproof: ledger -->".into(),
                "index",
            ),
            BookItem::PartTitle("Reference".into()),
            page("Steps", "# Steps\n\n<!-- gridproof: steps -->".into(), "steps"),
        ];
    }
    for item in &mut book.items {
        let BookItem::Chapter(written) = item else { continue };
        let filled = |line: &str| match line
            .strip_prefix("<!-- gridproof: ")
            .and_then(|rest| rest.strip_suffix(" -->"))
        {
            Some(request) => contents.insert(request),
            None => Ok(format!("{line}\n")),
        };
        written.content = written.content.lines().map(filled).try_collect()?;
    }
    let (mut chapters, mut part) = (Vec::new(), "");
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
        chapters.push(page(
            chapter::title(feature),
            chapter::chapter(&contents, claims)?,
            &contents.stems[claims[0].cases[0].0.feature],
        ));
    }
    book.items.splice(1..1, chapters);
    Ok(())
}

fn step_reference() -> String {
    let arguments = html! {
        table { tbody { @for (name, help) in ARGUMENTS { tr { td { code { (name) } } td { (help) } } } } }
    };
    let mut page = format!("## Arguments\n\n{}", html::block(arguments));
    for (title, steps) in vocabulary() {
        page += &format!("## {title}\n\n");
        page += &html::block(html! {
            @for step in steps {
                details.reference {
                    summary { b.keyword { (step.keyword()) } " " (step.pattern) }
                    pre { (step.scenario) }
                }
            }
        });
    }
    page
}
