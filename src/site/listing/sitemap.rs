//! Reads a sitemap, in the formats of sitemaps.org.

use crate::text::url;
use std::fmt;

/// Each holds paths from the host's root, percent-encoded.
pub enum Sitemap {
    Pages(Vec<String>),
    /// A list of further sitemaps.
    Index(Vec<String>),
}

#[derive(Debug)]
pub enum SitemapError {
    Xml(roxmltree::Error),
    OtherFormat,
}

impl fmt::Display for SitemapError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Xml(error) => write!(formatter, "it is not well-formed XML: {error}"),
            Self::OtherFormat => formatter
                .write_str("it is no sitemap, which has `<urlset>`, `<sitemapindex>` or an address on each line"),
        }
    }
}

pub fn parse(text: &str) -> Result<Sitemap, SitemapError> {
    let text = text.trim();
    if !text.starts_with('<') {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let paths = lines.map(path_of).collect::<Option<Vec<_>>>();
        return paths.map(Sitemap::Pages).ok_or(SitemapError::OtherFormat);
    }
    let document = roxmltree::Document::parse(text).map_err(SitemapError::Xml)?;
    let root = document.root_element();
    // The places of a page's images and videos are a level deeper.
    let places = root.children().flat_map(|entry| entry.children());
    let places = places.filter(|place| place.tag_name().name() == "loc");
    let paths = places.filter_map(|place| path_of(place.text()?)).collect();
    match root.tag_name().name() {
        "urlset" => Ok(Sitemap::Pages(paths)),
        "sitemapindex" => Ok(Sitemap::Index(paths)),
        _ => Err(SitemapError::OtherFormat),
    }
}

fn path_of(address: &str) -> Option<String> {
    let address = address.trim();
    let is_address = address.starts_with('/') || !url::split_origin(address).0.is_empty();
    let path = url::encode(url::decode(url::path(address)).trim_start_matches('/'), url::IN_PATH);
    is_address.then(|| format!("/{path}"))
}
