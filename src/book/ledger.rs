//! The claims at a glance.

use maud::{Markup, html};

use super::html::{badge, block, literal};
use super::pages::Contents;
use crate::spec::{Claim, report};

/// Each document's introduction, then its claims with their verdicts.
pub(super) fn ledger(contents: &Contents<'_>) -> String {
    let mut page = String::new();
    for claims in contents.claims.chunk_by(|a, b| a.document() == b.document()) {
        page += &format!("## {}\n\n", literal(claims[0].document()));
        page += &block(html! {
            (contents.prose(&claims[0].feature.source.folder.introduction))
            table.ledger {
                thead { tr { th { "Id" } th { "Claim" } th { "Verdict" } } }
                tbody {
                    @for claim in claims {
                        tr {
                            td { (claim.rule.id().unwrap_or_default()) }
                            td { a href=(contents.link(claim)) { (claim.name) } }
                            td { (badge(claim.status())) }
                        }
                    }
                }
            }
        });
    }
    page
}

pub(super) fn tally(contents: &Contents<'_>) -> Markup {
    html! {
        p class={ "tally " (contents.run.verdict().word()) } {
            b { "When this book was built" }
            @for line in report::summary(contents.run).lines() { br; (line) }
        }
    }
}

/// One claim as a link.
pub(super) fn card(contents: &Contents<'_>, claim: &Claim<'_>) -> Markup {
    html! { a.card href=(contents.link(claim)) { span { (claim.name) } (badge(claim.status())) } }
}
