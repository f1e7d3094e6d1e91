//! The claims at a glance, document by document.

use maud::{Markup, html};

use super::contents::Contents;
use super::html::{block, literal, scope, source_label, status};
use crate::spec::{Citation, Claim, Feature, Status, report};

/// Marks the reason in a statement that no computation can settle.
const NOT_COMPUTED: &str = "Not computed:";

/// The ledger itself has the rest.
const MOST_IN_THE_TALLY: usize = 10;

enum Entry<'a> {
    Claim(&'a Claim<'a>),
    Uncomputed(Citation),
}

/// Each document's introduction, then its statements.
pub(super) fn ledger(contents: &Contents<'_>) -> String {
    let mut page = String::new();
    for claims in contents.claims.chunk_by(|a, b| a.document() == b.document()) {
        let feature = claims[0].feature;
        let (introduction, entries) = in_order(&feature.source.folder.introduction, claims);
        page += &format!("## {}\n\n", literal(claims[0].document()));
        page += &block(html! {
            (contents.prose(feature, Some(&introduction)))
            ol.ledger { @for entry in entries { (line(contents, feature, entry)) } }
        });
    }
    page
}

/// A folder's README may list its document's statements in their order: an item `- [D1]` for a
/// claim, and `- Source (Section): … Not computed: …` for any other. Returns the rest of the README,
/// and the statements. Claims that it does not list come last, in order of their ids.
fn in_order<'a>(readme: &str, claims: &'a [Claim<'a>]) -> (String, Vec<Entry<'a>>) {
    let (mut prose, mut entries, mut unlisted) =
        (String::new(), Vec::new(), claims.iter().collect::<Vec<_>>());
    for (index, item) in readme.split("\n- ").enumerate() {
        let (head, rest) = item.split_at(item.find("\n\n").unwrap_or(item.len()));
        let id = head.trim().strip_prefix('[').and_then(|id| id.strip_suffix(']'));
        let listed = unlisted.iter().position(|claim| id.is_some() && claim.id == id);
        let entry = listed
            .map(|at| Entry::Claim(unlisted.remove(at)))
            .or(Citation::parse(head).map(Entry::Uncomputed));
        prose += &match (&entry, index) {
            (Some(_), _) => rest.into(),
            (None, 0) => item.into(),
            (None, _) => format!("\n- {item}"),
        };
        entries.extend(entry);
    }
    unlisted.sort_by_key(|claim| {
        let letters =
            claim.id.map(|id| id.trim_end_matches(|symbol: char| symbol.is_ascii_digit()));
        (claim.id.is_none(), letters, claim.id.map(str::len), claim.id)
    });
    entries.extend(unlisted.into_iter().map(Entry::Claim));
    (prose, entries)
}

fn line(contents: &Contents<'_>, feature: &Feature, entry: Entry<'_>) -> Markup {
    let says = |feature: &Feature, section: &str, says: &str| {
        html! {
            div.says { span.section { (source_label(section)) } (contents.prose(feature, Some(says))) }
        }
    };
    html! {
        @match entry {
            Entry::Claim(claim) => li {
                span.claim-id { (claim.id.unwrap_or_default()) }
                div {
                    a href=(contents.link(claim)) { (claim.name) }
                    @if let Some(citation) = claim.citation() { (says(claim.feature, &citation.section, &citation.says)) }
                    p { (status(claim.status())) " " (scope(claim)) }
                }
            },
            Entry::Uncomputed(citation) => li.uncomputed {
                @let (statement, reason) = citation.says.split_once(NOT_COMPUTED).unwrap_or((&citation.says, ""));
                span.claim-id { "–" }
                div {
                    (says(feature, &citation.section, statement))
                    div.reason { span.badge { (NOT_COMPUTED) } " " (contents.prose(feature, Some(reason))) }
                }
            },
        }
    }
}

/// The counts, and links to the claims that a reader would look for first.
pub(super) fn tally(contents: &Contents<'_>) -> Markup {
    let exceptions = contents.claims.iter().filter(|claim| claim.status() != Status::Confirmed);
    html! {
        div class={ "tally " (contents.run.verdict().word()) } {
            p {
                b { "When this book was built" }
                @for line in report::summary(contents.run).lines() { br; (line) }
            }
            @for claim in exceptions.take(MOST_IN_THE_TALLY) {
                p { (status(claim.status())) " " a href=(contents.link(claim)) { (claim.name) } }
            }
        }
    }
}

/// One claim as a link.
pub(super) fn card(contents: &Contents<'_>, claim: &Claim<'_>) -> Markup {
    html! { a.card href=(contents.link(claim)) { span { (claim.name) } (status(claim.status())) } }
}
