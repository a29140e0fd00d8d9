//! The rules by which a static host closes an address, or keeps it from search engines: `_headers` of Netlify
//! and Cloudflare, Netlify's `_redirects` and `netlify.toml`, and Azure's `staticwebapp.config.json`.

use super::Omission;
use super::hosts::Hosts;
use super::page::says_noindex;
use crate::text::url;
use regress::Regex;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

/// The statuses with which a rule withholds a page that has a file.
const REFUSALS: [u64; 4] = [401, 403, 404, 410];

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

impl Effect {
    fn of_header(name: &str, value: &str) -> Option<Self> {
        match &*name.replace(' ', "").to_lowercase() {
            "x-robots-tag" if says_noindex(value) => Some(Self::Noindex),
            "!x-robots-tag" => Some(Self::NoRobotsTag),
            "basic-auth" => Some(Self::Login),
            _ => None,
        }
    }
}

impl Headers {
    fn add(&mut self, address: &str, effect: Option<Effect>, hosts: &Hosts) {
        let (origin, path) = url::split_origin(address);
        // Sites keep their preview hosts out of search engines with rules for all of a host.
        let is_own = origin.is_empty()
            || hosts.has_name(origin.rsplit('/').next().unwrap_or_default())
            || (hosts.is_empty() && path != "/*");
        self.rules.extend(effect.filter(|_| is_own).map(|effect| (regex_for(path), effect)));
    }

    pub fn read_headers(&mut self, text: &str, hosts: &Hosts) {
        let mut address = "";
        for line in text.split(['\n', '\r']).map(str::trim) {
            if line.starts_with(['/', '*']) || !url::split_origin(line).0.is_empty() {
                address = line;
            } else {
                let (name, value) = line.split_once(':').unwrap_or((line, ""));
                self.add(address, Effect::of_header(name, value), hosts);
            }
        }
    }

    pub fn read_redirects(&mut self, text: &str, hosts: &Hosts) {
        for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
            let mut words = line.split_whitespace();
            let address = words.next().unwrap_or_default();
            // Without its `!`, a status holds only where there is no file.
            let closes = |word: &str| {
                let forced = word.strip_suffix('!').and_then(|status| status.parse().ok());
                word.starts_with("Role=") || forced.is_some_and(|it| REFUSALS.contains(&it))
            };
            self.add(address, words.any(closes).then_some(Effect::Login), hosts);
        }
    }

    /// The host would refuse a file that does not parse, so such a file has no rules.
    pub fn read_netlify_toml(&mut self, text: &str, hosts: &Hosts) {
        fn get<'v, 's>(table: &'v DeValue<'s>, key: &str) -> Option<&'v DeValue<'s>> {
            table.get(key).map(|value| value.get_ref())
        }
        let Ok(file) = DeTable::parse(text).map(|it| DeValue::Table(it.into_inner())) else {
            return;
        };
        let rules = |kind| {
            let all = get(&file, kind).and_then(DeValue::as_array).into_iter().flatten();
            all.map(|rule| rule.get_ref())
        };
        for rule in rules("redirects") {
            let status = get(rule, "status").and_then(|it| it.as_integer()?.as_str().parse().ok());
            let is_refused = status.is_some_and(|it| REFUSALS.contains(&it))
                && get(rule, "force").and_then(DeValue::as_bool) == Some(true);
            let has_role = get(rule, "conditions").and_then(|it| get(it, "Role")).is_some();
            let address = get(rule, "from").and_then(DeValue::as_str).unwrap_or_default();
            self.add(address, (is_refused || has_role).then_some(Effect::Login), hosts);
        }
        for rule in rules("headers") {
            let address = get(rule, "for").and_then(DeValue::as_str).unwrap_or_default();
            for (name, value) in
                get(rule, "values").and_then(DeValue::as_table).into_iter().flatten()
            {
                let value = value.get_ref().as_str().unwrap_or_default();
                self.add(address, Effect::of_header(name.get_ref(), value), hosts);
            }
        }
    }

    pub fn read_azure_config(&mut self, text: &str, hosts: &Hosts) {
        let file: Value = serde_json::from_str(text).unwrap_or_default();
        for route in file["routes"].as_array().into_iter().flatten() {
            let address = route["route"].as_str().unwrap_or_default();
            let roles = route["allowedRoles"].as_array();
            let is_closed = roles.is_some_and(|roles| !roles.contains(&"anonymous".into()))
                || route["statusCode"].as_u64().is_some_and(|it| REFUSALS.contains(&it));
            self.add(address, is_closed.then_some(Effect::Login), hosts);
            for (name, value) in route["headers"].as_object().into_iter().flatten() {
                self.add(
                    address,
                    Effect::of_header(name, value.as_str().unwrap_or_default()),
                    hosts,
                );
            }
        }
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
        let (mut headers, hosts) = (Headers::default(), Hosts::of(["a.example"]));
        headers.read_headers(text, &hosts);
        headers.read_redirects("/old /new 301\n/admin/* 200! Role=admin\n/* /404.html 404", &hosts);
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
