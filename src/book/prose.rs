//! A user's Markdown as HTML: no raw HTML, no link that runs anything, no picture from elsewhere.

use std::cell::LazyCell;
use std::path::Path;

use maud::{Markup, PreEscaped};
use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};

use super::contents::Contents;
use super::html::{inert, slug};
use crate::spec::Feature;

impl Contents<'_> {
    /// A description from a feature.
    pub fn prose(&self, feature: &Feature, markdown: Option<&str>) -> Markup {
        self.markdown(feature.source.file.as_deref(), markdown.unwrap_or_default())
    }

    /// `[D12]` links to that claim. `from` is the file that addresses are relative to.
    pub fn markdown(&self, from: Option<&Path>, markdown: &str) -> Markup {
        let claim_link = |link: BrokenLink<'_>| {
            self.claim(&link.reference)
                .map(|claim| (CowStr::from(self.link(claim)), CowStr::from("")))
        };
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_SMART_PUNCTUATION;
        let (mut events, mut endings, mut heading) = (Vec::new(), Vec::new(), None);
        // Each text has footnotes of its own, though several texts may share a page.
        let notes = LazyCell::new(|| self.new_id("note"));
        let note = |label: CowStr<'_>| CowStr::from(format!("{}-{}", *notes, slug(&label)));
        for event in Parser::new_with_broken_link_callback(markdown, options, Some(claim_link)) {
            let safe = match event {
                Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. })) => {
                    let (start, end) = self.resolved(from, tag);
                    endings.push(end);
                    start
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    endings.pop().unwrap_or(Event::SoftBreak)
                }
                Event::FootnoteReference(label) => Event::FootnoteReference(note(label)),
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    Event::Start(Tag::FootnoteDefinition(note(label)))
                }
                // mdBook wraps only the tables that it parses itself.
                Event::Start(Tag::Table(_)) => {
                    events.push(Event::Html("<div class=\"table-wrapper\">".into()));
                    event
                }
                Event::End(TagEnd::Table) => {
                    events.push(event);
                    Event::Html("</div>".into())
                }
                Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
                Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
                Event::Start(Tag::Heading { .. }) => {
                    heading = Some(events.len());
                    event
                }
                Event::End(TagEnd::Heading(_)) => {
                    heading
                        .take()
                        .into_iter()
                        .for_each(|start| self.name_heading(&mut events[start..]));
                    event
                }
                Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
                _ => event,
            };
            events.push(safe);
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        PreEscaped(html)
    }

    /// The start and end of a link or picture. One that leads nowhere says so beside its text.
    fn resolved<'a>(&self, from: Option<&Path>, tag: Tag<'a>) -> (Event<'a>, Event<'a>) {
        let is_picture = matches!(tag, Tag::Image { .. });
        let (Tag::Link { link_type, dest_url, title, id }
        | Tag::Image { link_type, dest_url, title, id }) = tag
        else {
            return (Event::SoftBreak, Event::SoftBreak);
        };
        let scheme = dest_url.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
        let is_remote = link_type == pulldown_cmark::LinkType::Email
            || scheme.is_some_and(|scheme| ["http", "https", "mailto"].contains(&scheme.as_str()));
        let picture = || self.picture_at(from, &dest_url);
        if let Some(address) = picture().filter(|_| is_picture) {
            return (
                Event::Start(Tag::Image { link_type, dest_url: address.into(), title, id }),
                Event::End(TagEnd::Image),
            );
        }
        let address = if is_remote {
            Some(dest_url.to_string())
        } else {
            self.page_at(from, &dest_url).or_else(picture)
        };
        if !is_remote {
            self.links.note(&self.page.borrow(), &dest_url, address.as_deref());
        }
        match address {
            // A browser will not go to such an address, but it will save it.
            Some(address) if address.starts_with("data:") => (
                Event::InlineHtml(
                    format!("<a download=\"picture.svg\" href=\"{address}\">").into(),
                ),
                Event::End(TagEnd::Link),
            ),
            Some(address) => (
                Event::Start(Tag::Link { link_type, dest_url: address.into(), title, id }),
                Event::End(TagEnd::Link),
            ),
            None => (
                Event::Text("".into()),
                Event::Text(format!(" [not in this book: {dest_url}]").into()),
            ),
        }
    }

    /// Gives a heading the id that links to it expect.
    fn name_heading(&self, events: &mut [Event<'_>]) {
        let mut name = String::new();
        for event in &mut *events {
            if let Event::Text(text) | Event::Code(text) = event {
                name += text;
                *text = inert(text).into();
            }
        }
        if let Some(Event::Start(Tag::Heading { id, .. })) = events.first_mut() {
            *id = Some(self.new_id(&name)).filter(|id| !id.is_empty()).map(CowStr::from);
        }
    }
}
