//! The small pieces of a page. Each keeps a user's text text.

use maud::{Markup, PreEscaped, html};

use crate::grid::Picture;
use crate::spec::{Claim, Status, Verdict};
use crate::steps::Figure;
use crate::svg::chart;

/// HTML as a block of Markdown. An empty line would end the block, and braces could be a directive.
pub(super) fn block(markup: Markup) -> String {
    let html = markup.into_string().replace('\n', "&#10;").replace("{{", "&#123;&#123;");
    format!("<div>{html}</div>\n\n")
}

/// A chapter's or a section's name. mdBook's search results insert these as HTML, so an invisible
/// word joiner keeps each `<` from opening a tag.
pub(super) fn inert(name: &str) -> String {
    name.replace('<', "<\u{2060}")
}

/// A name within a Markdown heading.
pub(super) fn literal(text: &str) -> String {
    let entity = |symbol: char| {
        if symbol.is_ascii_punctuation() {
            format!("&#{};", u32::from(symbol))
        } else {
            symbol.into()
        }
    };
    inert(text).chars().map(entity).collect()
}

/// A name as part of an address: its first words, in any script.
pub(super) fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace('×', "x");
    // Scripts such as Devanagari join their letters with marks that are no letters themselves.
    let is_joiner = |symbol: char| ('\u{300}'..'\u{2000}').contains(&symbol);
    let words = name.split(|symbol: char| !symbol.is_alphanumeric() && !is_joiner(symbol));
    let slug = words.filter(|word| !word.is_empty()).take(8).collect::<Vec<_>>().join("-");
    slug[..slug.floor_char_boundary(80)].into()
}

pub(super) fn pictures<'a>(pictures: impl IntoIterator<Item = &'a Picture>) -> Markup {
    html! { div.boards { @for picture in pictures { (PreEscaped(picture.svg())) } } }
}

pub(super) fn figure(figure: &Figure) -> Markup {
    html! {
        @match figure {
            Figure::Boards(_, boards) if boards.is_empty() => {}
            Figure::Boards(caption, boards) => figure { (pictures(boards)) figcaption { (caption) } },
            Figure::Chart(caption, bars) => figure.chart { (PreEscaped(chart(bars))) figcaption { (caption) } },
        }
    }
}

/// A sign and a word, so that it does not rest on colour.
fn badge(class: &str, sign: char, word: &str) -> Markup {
    html! { span class={ "badge " (class) } { span aria-hidden="true" { (sign) " " } (word) } }
}

pub(super) fn status(status: Status) -> Markup {
    badge(status.word(), status.sign(), status.word())
}

/// A scenario that states something false passes by being refuted.
pub(super) fn verdict(verdict: Verdict, is_refuted: bool) -> Markup {
    match verdict {
        Verdict::Passed if is_refuted => status(Status::Refuted),
        _ => badge(verdict.word(), Status::from(verdict).sign(), verdict.word()),
    }
}

/// What the author's tag says of a claim, and what really ran.
pub(super) fn scope(claim: &Claim<'_>) -> Markup {
    html! {
        span.scope {
            @if let Some(scope) = claim.scope() { b { (scope.word()) } ": " }
            (claim.tested())
            @if claim.is_partial { "; in part, since some scenarios were not selected" }
        }
    }
}

/// What stands before a source's words, so that they are not taken for ours.
pub(super) fn source_label(section: &str) -> String {
    format!("What the source says, in “{section}”")
}
