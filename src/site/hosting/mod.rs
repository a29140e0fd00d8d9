//! How each host is told to serve the 404 page.

mod policy;

use super::pages::render;
use crate::site::config::Config;
use askama::Template;

#[derive(Clone, Copy)]
pub enum Host {
    Nginx,
    Apache,
    Caddy,
    GithubPages,
    GitlabPages,
    Netlify,
    CloudflarePages,
    CloudflareWorkers,
    Vercel,
    Firebase,
    S3,
    Azure,
}

impl Host {
    pub const NAMES: &[(&str, Self)] = &[
        ("nginx", Self::Nginx),
        ("apache", Self::Apache),
        ("caddy", Self::Caddy),
        ("github-pages", Self::GithubPages),
        ("gitlab-pages", Self::GitlabPages),
        ("netlify", Self::Netlify),
        ("cloudflare-pages", Self::CloudflarePages),
        ("cloudflare-workers", Self::CloudflareWorkers),
        ("vercel", Self::Vercel),
        ("firebase", Self::Firebase),
        ("s3", Self::S3),
        ("azure", Self::Azure),
    ];
}

#[derive(Template)]
#[template(path = "hosting.txt")]
struct Instructions<'a> {
    host: Host,
    base: &'a str,
    base_url: String,
    /// The languages' folders that have a 404 page of their own, the deepest first.
    languages: Vec<Folder>,
    /// The 404 page's content security policy. None for an owner's own page, which keeps the site's.
    policy: Option<String>,
}

struct Folder {
    path: String,
    url: String,
}

impl Folder {
    /// The folder's address as a regular expression. Only `.` and `+` in its name can need an escape.
    fn url_as_regex(&self) -> String {
        self.url.replace('.', r"\.").replace('+', r"\+")
    }
}

pub fn instructions(host: Host, config: &Config, is_embedded: bool) -> String {
    let base = &config.site.base_path;
    let tables = config.translations.iter().filter(|table| !table.folder.is_empty());
    let mut languages: Vec<Folder> = tables
        .map(|table| Folder {
            path: base.0.clone() + &table.folder,
            url: base.url_of(&table.folder),
        })
        .collect();
    languages.sort_by_key(|folder| std::cmp::Reverse(folder.path.matches('/').count()));
    render(&Instructions {
        host,
        base: &base.0,
        base_url: base.url(),
        languages,
        policy: (!is_embedded).then(|| policy::of(config)),
    })
}
