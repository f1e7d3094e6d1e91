//! A feature as a chapter.

use maud::html;

use super::html::{badge, block, literal};
use super::pages::Contents;
use super::{Error, games, scenario};
use crate::spec::{Claim, Feature};

pub(super) fn title(feature: &Feature) -> &str {
    if feature.block().name.is_empty() { &feature.source.path } else { &feature.block().name }
}

/// The Markdown of the feature that these claims stand in.
pub(super) fn chapter(contents: &Contents<'_>, claims: &[Claim<'_>]) -> Result<String, Error> {
    let feature = claims[0].feature;
    let top = &feature.rules[0];
    let mut page = format!("# {}\n\n", literal(title(feature)));
    page += &block(html! { div.lead { (contents.prose(&top.block.prose)) } });
    for name in top.block.tags.iter().filter_map(|tag| tag.strip_prefix("game:")) {
        page += &block(
            games::game(name)?
                .ok_or_else(|| Error::NoGame(feature.source.path.clone(), name.into()))?,
        );
    }
    page.extend(
        top.background.iter().map(|background| {
            block(scenario::background(contents, background, claims[0].cases[0].0))
        }),
    );
    for claim in claims {
        let (rule, anchor) = (claim.rule, Contents::anchor(claim));
        let is_rule = !std::ptr::eq(rule, top);
        if is_rule {
            page += &format!("## {} {{#{anchor}}}\n\n", literal(claim.name));
        }
        page += &block(html! {
            div id=[(!is_rule).then_some(&anchor)] {
                @if is_rule || rule.id().is_some() {
                    p.verdict { @if let Some(id) = rule.id() { span.claim-id { (id) } " " } (badge(claim.status())) }
                }
                @if is_rule {
                    (contents.prose(&rule.block.prose))
                    @if let Some(background) = &rule.background { (scenario::background(contents, background, claim.cases[0].0)) }
                }
                @for cases in claim.cases.chunk_by(|a, b| a.0.scenario == b.0.scenario) {
                    (scenario::scenario(contents, &rule.scenarios[cases[0].0.scenario], cases))
                }
            }
        });
    }
    Ok(page
        + &block(
            html! { p.origin { "This chapter is " code { (feature.source.path) } ", as it ran." } },
        ))
}
