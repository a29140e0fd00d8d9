//! The hosts that a site is served from, which tell its own full addresses from another site's.

use indexmap::IndexMap;
use url::Url;

/// The host of an address that was written without one.
const NO_HOST: &str = "site.invalid";

/// An address on the site, from its percent-encoded path.
pub fn local_url(path: &str) -> Url {
    let mut url = Url::parse(&format!("https://{NO_HOST}")).expect("it is an address");
    url.set_path(path);
    url
}

#[derive(Default)]
pub struct Hosts(Vec<String>);

/// The host less any `www.`, since a site answers with and without it.
fn bare(host: &str) -> &str {
    host.strip_prefix("www.").unwrap_or(host)
}

impl Hosts {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = names.into_iter().map(|name| bare(name).to_lowercase());
        Self(names.filter(|name| !name.is_empty() && name != NO_HOST).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_name(&self, host: &str) -> bool {
        self.0.iter().any(|own| own == bare(host))
    }

    pub fn has(&self, url: &Url) -> bool {
        url.host_str().is_some_and(|host| host == NO_HOST || self.has_name(host))
    }

    /// Adds the host that these pages of the site are on, unless one of their hosts is known. It is
    /// the one that has the front page, or else the most.
    pub fn add_host_of(&mut self, pages: &[Url], front_path: &str) {
        if pages.iter().filter_map(Url::host_str).any(|host| self.has_name(host)) {
            return;
        }
        let mut votes: IndexMap<&str, (bool, usize)> = IndexMap::new();
        for page in pages {
            let (has_front, count) = votes.entry(page.host_str().map_or("", bare)).or_default();
            *has_front |= page.path() == front_path;
            *count += 1;
        }
        // Of two with as many votes, the first wins.
        let winner = votes.into_iter().rev().max_by_key(|(_, votes)| *votes);
        self.0.extend(Self::of(winner.map(|(host, _)| host)).0);
    }
}
