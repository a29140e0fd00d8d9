//! Reads a sitemap, in the formats of sitemaps.org.

use super::hosts::local_url;
use flate2::read::MultiGzDecoder;
use std::io::Read;
use std::{fmt, io};
use url::Url;

/// The largest sitemap that the format allows, after unpacking too.
pub const MAX_BYTES: u64 = 50 << 20;

#[derive(Default)]
pub struct Sitemap {
    pub urls: Vec<Url>,
    /// Its addresses are those of further sitemaps.
    pub is_index: bool,
    /// The places in it that are no addresses.
    pub strays: Vec<String>,
}

#[derive(Debug)]
pub enum SitemapError {
    Gzip(io::Error),
    TooLarge,
    NotUtf8,
    Xml(roxmltree::Error),
    OtherFormat,
}

impl fmt::Display for SitemapError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gzip(error) => write!(formatter, "it is gzip, but cannot be unpacked: {error}"),
            Self::TooLarge => write!(formatter, "a sitemap may have at most {} MiB", MAX_BYTES >> 20),
            Self::NotUtf8 => formatter.write_str("it is not UTF-8"),
            Self::Xml(error) => write!(formatter, "it is not well-formed XML: {error}"),
            Self::OtherFormat => formatter
                .write_str("it is no sitemap, which has `<urlset>`, `<sitemapindex>` or an address on each line"),
        }
    }
}

pub fn parse(bytes: &[u8]) -> Result<Sitemap, SitemapError> {
    let mut unpacked = Vec::new();
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut gzip = MultiGzDecoder::new(bytes).take(MAX_BYTES + 1);
        gzip.read_to_end(&mut unpacked).map_err(SitemapError::Gzip)?;
        &unpacked
    } else {
        bytes
    };
    if bytes.len() as u64 > MAX_BYTES {
        return Err(SitemapError::TooLarge);
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (_, _, true) => Err(SitemapError::NotUtf8),
        (text, ..) if text.trim_start().starts_with('<') => parse_xml(text.trim()),
        (text, ..) => Some(Sitemap::of(text.lines()))
            .filter(|lines| lines.strays.is_empty())
            .ok_or(SitemapError::OtherFormat),
    }
}

fn parse_xml(text: &str) -> Result<Sitemap, SitemapError> {
    let document = roxmltree::Document::parse(text).map_err(SitemapError::Xml)?;
    let root = document.root_element();
    // The places of a page's images and videos are a level deeper.
    let places = root.children().flat_map(|entry| entry.children());
    let places = places.filter(|place| place.tag_name().name() == "loc");
    let texts = places.filter_map(|place| place.text());
    match root.tag_name().name() {
        "urlset" => Ok(Sitemap::of(texts)),
        "sitemapindex" => Ok(Sitemap { is_index: true, ..Sitemap::of(texts) }),
        _ => Err(SitemapError::OtherFormat),
    }
}

impl Sitemap {
    /// A sitemap of these places.
    /// Without a configured address, generators write paths from the root, and MkDocs writes `None`.
    pub fn of<'a>(places: impl Iterator<Item = &'a str>) -> Self {
        let root = local_url("/");
        let mut sitemap = Self::default();
        for place in places.map(str::trim).filter(|place| !["", "None"].contains(place)) {
            let url = if place.starts_with('/') { root.join(place) } else { Url::parse(place) };
            match url.ok().filter(Url::has_host) {
                Some(url) => sitemap.urls.push(url),
                None => sitemap.strays.push(place.into()),
            }
        }
        sitemap
    }
}
