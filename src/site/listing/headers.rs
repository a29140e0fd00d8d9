//! Reads `_headers`, in which Netlify and Cloudflare take the headers to send for each address, and
//! the logins in Netlify's `_redirects`.

use super::Omission;
use super::hosts::Hosts;
use super::page::says_noindex;
use crate::text::url;
use regress::Regex;

#[derive(Default)]
pub struct Headers {
    /// Each rule's paths and effect, in the order of the file.
    rules: Vec<(Regex, Effect)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Noindex,
    /// `! X-Robots-Tag` takes back what an earlier rule set.
    NoRobotsTag,
    Login,
}

impl Headers {
    pub fn parse(text: &str, hosts: &Hosts) -> Self {
        let mut rules = Vec::new();
        let mut path = None;
        for line in text.split(['\n', '\r']).map(str::trim) {
            let (origin, rest) = url::split_origin(line);
            if line.starts_with(['/', '*']) || !origin.is_empty() {
                // Sites keep their preview hosts out of search engines with such rules.
                let is_own = origin.is_empty()
                    || hosts.has_name(origin.rsplit('/').next().unwrap_or_default())
                    || (hosts.is_empty() && rest != "/*");
                path = is_own.then_some(rest);
                continue;
            }
            let (name, value) = line.split_once(':').unwrap_or((line, ""));
            let effect = match &*name.replace(' ', "").to_lowercase() {
                "x-robots-tag" if says_noindex(value) => Effect::Noindex,
                "!x-robots-tag" => Effect::NoRobotsTag,
                "basic-auth" => Effect::Login,
                _ => continue,
            };
            rules.extend(path.map(|path| (regex_for(path), effect)));
        }
        Self { rules }
    }

    /// Adds each rule of `_redirects` that lets only some roles through.
    pub fn with_roles(mut self, redirects: &str) -> Self {
        let rules = redirects.lines().map(str::trim).filter(|line| line.starts_with('/'));
        let guarded = rules
            .filter(|line| line.contains("Role="))
            .filter_map(|it| it.split_whitespace().next());
        self.rules.extend(guarded.map(|path| (regex_for(path), Effect::Login)));
        self
    }

    /// Why the rules keep the page at this decoded path out of the list, if they do.
    pub fn omission(&self, path: &str) -> Option<Omission> {
        let effects = || {
            let matching = self.rules.iter().filter(|(regex, _)| regex.find(path).is_some());
            matching.map(|(_, effect)| *effect)
        };
        if effects().any(|effect| effect == Effect::Login) {
            Some(Omission::Login)
        } else {
            (effects().next_back() == Some(Effect::Noindex)).then_some(Omission::NoindexHeader)
        }
    }
}

/// A regular expression for a rule's path, in which `*` is any text and `:name` is any one part.
fn regex_for(path: &str) -> Regex {
    let part = |part: &str| match part.strip_prefix(':') {
        Some(name) => {
            let rest = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            format!("[^/]+{}", with_wildcards(rest))
        }
        None => with_wildcards(part),
    };
    let parts: Vec<String> = url::decode(path).split('/').map(part).collect();
    Regex::with_flags(&format!("^{}$", parts.join("/")), "i").expect("its text is escaped")
}

/// A regular expression for a text in which `*` stands for anything.
pub(super) fn with_wildcards(text: &str) -> String {
    text.split('*').map(regress::escape).collect::<Vec<_>>().join(".*")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_holds_for_its_paths_on_the_sites_own_host() {
        let text = "# a\n/a/*\r\n  x-robots-tag: googlebot: NoIndex\n/a/open\n  ! X-Robots-Tag\n\
                    /:lang/draft\n  X-Robots-Tag: none\n/pictures/*\n  X-Robots-Tag: max-image-preview:none\n\
                    https://:project.pages.dev/*\n  X-Robots-Tag: noindex\n\
                    https://www.a.example/b(1)\n  X-Robots-Tag: noindex\n/team/*\n  Basic-Auth: a:b";
        let headers = Headers::parse(text, &Hosts::of(["a.example"]))
            .with_roles("/old /new 301\n/admin/* 200! Role=admin");
        for path in ["/a/", "/A/b/c", "/de/draft", "/b(1)"] {
            assert_eq!(headers.omission(path), Some(Omission::NoindexHeader), "{path}");
        }
        for path in ["/", "/a/open", "/de/x/draft", "/pictures/", "/b1"] {
            assert_eq!(headers.omission(path), None, "{path}");
        }
        assert_eq!(
            ["/team/ann", "/admin/"].map(|it| headers.omission(it)),
            [Some(Omission::Login); 2]
        );
    }
}
