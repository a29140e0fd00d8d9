//! How each host is told to serve the 404 page.

use super::pages::{PageId, render};
use crate::site::config::Config;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// Without `connect-src` and `worker-src`, amp-bind cannot start its worker.
const AMP_POLICY: &str = "default-src 'none'; \
    script-src https://cdn.ampproject.org/v0.js https://cdn.ampproject.org/v0/ https://cdn.ampproject.org/rtv/; \
    style-src 'unsafe-inline'; connect-src https://cdn.ampproject.org/rtv/; worker-src blob:";
/// The page's empty icon, which saves a request for the site's, is an image to a policy.
const ICON_POLICY: &str = "; img-src data:";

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
    policy: String,
    is_amp: bool,
}

pub fn instructions(host: Host, config: &Config) -> String {
    let html = PageId::NotFound.render(config);
    let hash = |tag: &str| {
        let (content, _) =
            html.split_once(&format!("<{tag}>"))?.1.split_once(&format!("</{tag}>"))?;
        Some(format!("{tag}-src 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(content))))
    };
    let hashed = hash("script")
        .zip(hash("style"))
        .map(|(script, style)| format!("default-src 'none'; {script}; {style}"));
    let base = &config.site.base_path;
    render(&Instructions {
        host,
        base: &base.0,
        base_url: base.url(),
        is_amp: hashed.is_none(),
        policy: hashed.unwrap_or(AMP_POLICY.into()) + ICON_POLICY,
    })
}
