//! The only ways in which a feature's text enters a page. Each keeps it text.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};

use crate::grid::Picture;
use crate::spec::steps::Figure;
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

/// Markdown without raw HTML, images or links that run anything. `[D12]` links to that claim.
pub(super) fn prose(markdown: &str, link_to: &dyn Fn(&str) -> Option<String>) -> Markup {
    let claim_link = |link: BrokenLink<'_>| {
        link_to(&link.reference).map(|url| (CowStr::from(url), CowStr::from("")))
    };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_SMART_PUNCTUATION;
    let mut link_is_kept = false;
    let events = Parser::new_with_broken_link_callback(markdown, options, Some(claim_link))
        .filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                link_is_kept = is_safe(dest_url);
                link_is_kept.then_some(event)
            }
            Event::End(TagEnd::Link) => std::mem::take(&mut link_is_kept).then_some(event),
            _ => Some(event),
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

/// A web or mail address, or one with no scheme at all.
fn is_safe(url: &str) -> bool {
    url.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].contains(&scheme.to_lowercase().as_str())
    })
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

/// A verdict as a sign and a word, so that it does not rest on colour.
pub(super) fn badge(status: &str) -> Markup {
    html! { span class={ "badge " (status) } { span aria-hidden="true" { (crate::spec::report::sign(status)) " " } (status) } }
}
