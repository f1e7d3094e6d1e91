//! A feature as a chapter.

use maud::{Markup, html};

use super::contents::{Contents, title};
use super::html::{block, literal, scope, source_label, status};
use super::scenario::Card;
use super::{Error, games, walks};
use crate::spec::{Citation, Claim, Feature};

/// The Markdown of the feature that these claims stand in. `first` is the index of the first.
pub(super) fn chapter(
    contents: &Contents<'_>,
    first: usize,
    claims: &[Claim<'_>],
) -> Result<String, Error> {
    let (feature, top) = (claims[0].feature, &claims[0].feature.gherkin);
    let mut page = format!("# {}\n\n", literal(title(feature)));
    page += &block(html! { div.lead { (contents.prose(feature, top.description.as_deref())) } });
    page += &block(tagged_inserts(feature, &top.tags)?);
    for (index, claim) in (first..).zip(claims) {
        let (anchor, card) = (Contents::anchor(claim), Card { contents, feature, claim: index });
        if let Some(background) = top.background.as_ref().filter(|_| index == first) {
            page += &block(card.background(
                background,
                &claims.iter().flat_map(|claim| claim.cases.iter().copied()).collect::<Vec<_>>(),
            ));
        }
        if claim.rule.is_some() {
            page += &format!("## {} {{#{anchor}}}\n\n", literal(claim.name));
        }
        let inserts = tagged_inserts(feature, claim.rule.map_or(&[], |rule| &rule.tags))?;
        let scenarios = claim.cases.chunk_by(|a, b| a.0.scenario == b.0.scenario);
        let scenarios = scenarios
            .map(|cases| Ok((tagged_inserts(feature, &feature.scenario(cases[0].0).tags)?, cases)))
            .collect::<Result<Vec<_>, Error>>()?;
        page += &block(html! {
            div id=[claim.rule.is_none().then_some(&anchor)] {
                @if claim.rule.is_some() || claim.id.is_some() {
                    p.verdict { @if let Some(id) = claim.id { span.claim-id { (id) } " " } (status(claim.status())) " " (scope(claim)) }
                }
                @if let Some(citation) = claim.citation() { (cited(contents, feature, &citation)) }
                (contents.prose(feature, Some(&claim.prose())))
                (inserts)
                @if let Some(background) = claim.rule.and_then(|rule| rule.background.as_ref()) { (card.background(background, &claim.cases)) }
                @for (inserts, cases) in scenarios { (inserts) (card.scenario(cases)) }
            }
        });
    }
    Ok(page
        + &block(
            html! { p.origin { "This chapter is " code { (feature.source.path) } ", as it ran." } },
        ))
}

fn cited(contents: &Contents<'_>, feature: &Feature, citation: &Citation) -> Markup {
    html! {
        aside.source {
            b { (source_label(&citation.section)) }
            (contents.prose(feature, Some(&citation.says)))
        }
    }
}

/// The games and figures that tags ask for.
fn tagged_inserts(feature: &Feature, tags: &[String]) -> Result<Markup, Error> {
    let mut inserts = String::new();
    for tag in tags {
        let insert = match tag.split_once(':') {
            Some(("game", name)) => games::game(name)?,
            Some(("figure", name)) => walks::walk(name)?,
            _ => continue,
        };
        inserts +=
            &insert.ok_or_else(|| Error::NoInsert(feature.source.path.clone(), tag.clone()))?.0;
    }
    Ok(maud::PreEscaped(inserts))
}
