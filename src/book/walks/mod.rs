//! Figures that a reader steps through. Every frame is drawn here, and the script only turns them.
//! Printed, or without scripts, the frames stand side by side.

mod lattice;
mod lights;
mod ormat;

use maud::{Markup, html};
use serde_json::json;

use super::html::pictures;
use crate::grid::Picture;
use crate::{Budget, Undecided};

struct Frame {
    pictures: Vec<Picture>,
    caption: String,
}

struct Walk {
    title: &'static str,
    /// What the reader may switch on and off, if anything.
    switches: Option<Switches>,
    /// The frames for each setting of the switches, the first switch in bit 0.
    reels: Vec<Vec<Frame>>,
}

struct Switches {
    label: &'static str,
    /// What each one shows.
    faces: Vec<Picture>,
    start: usize,
}

impl Frame {
    fn new(pictures: impl IntoIterator<Item = Picture>, caption: impl Into<String>) -> Self {
        Self { pictures: pictures.into_iter().collect(), caption: caption.into() }
    }
}

impl Walk {
    fn plain(title: &'static str, frames: Vec<Frame>) -> Self {
        Self { title, switches: None, reels: vec![frames] }
    }
}

/// The figure of this name, if there is one.
pub(super) fn walk(name: &str) -> Result<Option<Markup>, Undecided> {
    let budget = &Budget::default();
    let Walk { title, switches, reels } = match name {
        "chase" => lights::chase(),
        "cancel" => lights::cancel(),
        "sum" => lights::sum(),
        "sweep" => lattice::sweep(),
        "ring" => lattice::ring(budget)?,
        "period" => lattice::period(budget)?,
        "squeeze" => ormat::squeeze(budget)?,
        _ => return Ok(None),
    };
    let reel = |frames: &Vec<Frame>| html! { @for frame in frames { li { (pictures(&frame.pictures)) p { (frame.caption) } } } };
    let start = switches.as_ref().map_or(0, |switches| switches.start);
    let choices = switches.map(|Switches { label, faces, start }| {
        let faces: Vec<String> = faces.iter().map(Picture::svg).collect();
        json!({ "label": label, "faces": faces, "start": start, "reels": reels.iter().map(|frames| reel(frames).0).collect::<Vec<_>>() }).to_string()
    });
    Ok(Some(html! {
        figure.walk data-walk=(name) data-choices=[choices] {
            figcaption.title { (title) }
            ol.frames { (reel(&reels[start])) }
        }
    }))
}
