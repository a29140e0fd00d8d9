//! Reads robots.txt, as RFC 9309 has it for a crawler that no group names.

use crate::text::url;

#[derive(Default)]
pub struct Robots {
    /// The rules, the longest first. Of two that are as long, the one that allows goes first.
    rules: Vec<PathRule>,
}

struct PathRule {
    /// The decoded text between its `*`s.
    parts: Vec<String>,
    /// It ends in `$`.
    is_anchored: bool,
    allows: bool,
}

impl Robots {
    pub fn parse(text: &str) -> Self {
        let mut rules = Vec::new();
        let (mut applies, mut is_among_agents) = (false, false);
        for line in text.split(['\n', '\r']) {
            let line = line.split('#').next().unwrap_or_default();
            let Some((key, value)) = line.split_once(':') else { continue };
            match (&*key.trim().to_lowercase(), value.trim()) {
                ("user-agent", agent) => {
                    applies = (applies && is_among_agents) || agent == "*";
                    is_among_agents = true;
                }
                (key @ ("allow" | "disallow"), pattern) => {
                    is_among_agents = false;
                    if applies && !pattern.is_empty() {
                        rules.push((
                            url::decode(pattern).len(),
                            PathRule::new(pattern, key == "allow"),
                        ));
                    }
                }
                _ => {}
            }
        }
        rules.sort_by_key(|(length, rule)| std::cmp::Reverse((*length, rule.allows)));
        Self { rules: rules.into_iter().map(|(_, rule)| rule).collect() }
    }

    /// Whether robots.txt bars `address`, which is a decoded path with its query.
    pub fn disallows(&self, address: &str) -> bool {
        self.rules.iter().find(|rule| rule.matches(address)).is_some_and(|rule| !rule.allows)
    }
}

/// The addresses on its `Sitemap:` lines.
pub fn sitemaps_in(robots: &str) -> impl Iterator<Item = &str> {
    let fields = robots.split(['\n', '\r']).filter_map(|line| line.split_once(':'));
    fields
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case("sitemap"))
        .map(|(_, value)| value.trim())
}

impl PathRule {
    fn new(pattern: &str, allows: bool) -> Self {
        // An owner who forgets the slash still means a path.
        let slash = if pattern.starts_with(['/', '*']) { "" } else { "/" };
        let path = [slash, pattern.strip_suffix('$').unwrap_or(pattern)].concat();
        let parts = path.split('*').map(|part| url::decode(part).into()).collect();
        Self { parts, is_anchored: pattern.ends_with('$'), allows }
    }

    fn matches(&self, address: &str) -> bool {
        let Some(mut rest) = address.strip_prefix(&self.parts[0]) else { return false };
        let Some((last, middle)) = self.parts[1..].split_last() else {
            return rest.is_empty() || !self.is_anchored;
        };
        for part in middle {
            let Some((_, after)) = rest.split_once(part) else { return false };
            rest = after;
        }
        if self.is_anchored { rest.ends_with(last) } else { rest.contains(last) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_rule_of_the_groups_for_everyone_decides() {
        let robots = Robots::parse(
            "Disallow: /early\nUser-agent: a\nDisallow: /\n\nUSER-AGENT : * # all\r\
             Sitemap: /s.xml\nUser-agent: b\nDisallow: /p/\nAllow: /p/open\nDisallow:\n\
             Disallow: /*.bak$\nDisallow: /tie\nAllow: /tie\nUser-agent: c\nDisallow: /c\n\
             User-agent: *\nDisallow: /caf%c3%a9\nDisallow: /%7Eann\nDisallow: /*?*sort=\n\
             Disallow: /exact$\nDisallow: /star%2A\nDisallow: bare/",
        );
        let disallowed = "/p/ /p/x /a.bak/b.bak /café/ /~ann /a?b&sort=c /exact /star* /bare/a";
        let allowed = "/ /early /p /P/ /p/open.html /a.bak/ /tie /c /sort= /exact/ /stars";
        for address in disallowed.split(' ') {
            assert!(robots.disallows(address), "{address}");
        }
        for address in allowed.split(' ') {
            assert!(!robots.disallows(address), "{address}");
        }
    }
}
