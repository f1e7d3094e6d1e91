//! What a user's prose links to: the pictures that come into the book, and the links to check.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::html::slug;
use super::{Error, at};

pub const PICTURE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif"];

/// A link that leads to no page, picture or heading of the book.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DeadLink {
    /// The book's page that has it.
    pub page: String,
    /// As it was written.
    pub address: String,
}

impl fmt::Display for DeadLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} links to {}, which is not in this book", self.page, self.address)
    }
}

#[derive(Default)]
pub struct Links {
    /// Each picture's file, with its path in the site if it is copied there.
    pictures: RefCell<BTreeMap<PathBuf, Option<String>>>,
    /// Each link within the book, with where it leads if that page exists.
    found: RefCell<Vec<(DeadLink, Option<String>)>>,
}

impl Links {
    /// Takes a picture into the book, and returns its address there.
    ///
    /// An SVG may hold scripts, which run if it is opened as a page of the site. So it gets no file of
    /// its own: its address holds its bytes, and as a picture it runs nothing.
    pub fn take_picture(&self, file: PathBuf) -> Option<String> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        PICTURE_EXTENSIONS.contains(&extension.as_str()).then_some(())?;
        let mut pictures = self.pictures.borrow_mut();
        if extension == "svg" {
            let bytes = fs::read(&file).ok()?;
            pictures.insert(file, None);
            return Some(format!(
                "data:image/svg+xml,{}",
                percent_encode(&bytes, NON_ALPHANUMERIC)
            ));
        }
        let stem = slug(&file.file_stem()?.to_string_lossy());
        let name = format!("pictures/{}-{stem}.{extension}", pictures.len() + 1);
        pictures.entry(file).or_insert(Some(name)).clone()
    }

    pub fn note(&self, page: &str, address: &str, leads_to: Option<&str>) {
        let link = DeadLink { page: format!("{page}.html"), address: address.into() };
        self.found.borrow_mut().push((link, leads_to.map(String::from)));
    }

    pub fn pictures(&self) -> Vec<PathBuf> {
        self.pictures.borrow().keys().cloned().collect()
    }

    pub fn copy_pictures(&self, site: &Path) -> Result<(), Error> {
        for (file, name) in &*self.pictures.borrow() {
            let Some(copy) = name.as_ref().map(|name| site.join(name)) else { continue };
            let folder = copy.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| fs::write(&copy, fs::read(file)?)).map_err(at(file))?;
        }
        Ok(())
    }

    /// A fragment is sought in the page as it was rendered.
    pub fn dead_in(&self, site: &Path) -> Vec<DeadLink> {
        let mut pages: HashMap<String, String> = HashMap::new();
        let is_dead = |(link, leads_to): &&(DeadLink, Option<String>)| {
            let Some(target) = leads_to else { return true };
            let Some((page, id)) = target.split_once('#').filter(|(_, id)| !id.is_empty()) else {
                return false;
            };
            let page = if page.is_empty() { &link.page } else { page };
            let html = pages
                .entry(page.into())
                .or_insert_with(|| fs::read_to_string(site.join(page)).unwrap_or_default());
            !html.contains(&format!(" id=\"{}\"", percent_decode_str(id).decode_utf8_lossy()))
        };
        self.found.borrow().iter().filter(is_dead).map(|found| found.0.clone()).unique().collect()
    }
}
