//! Whether the Content-Security-Policy in a page's `<meta>` would block what ampgen adds.

use crate::markup::html::Document;

/// The directive that keeps the page from loading ampgen's script, or its list of pages, if one surely does.
pub fn blocking_directive(document: &Document, has_list: bool) -> Option<&'static str> {
    let policies = document.elements().filter(|it| {
        let kind = it.value("http-equiv").unwrap_or_default();
        it.is("meta") && kind.eq_ignore_ascii_case("content-security-policy")
    });
    policies.filter_map(|meta| meta.value("content")).find_map(|policy| {
        let policy = policy.to_ascii_lowercase();
        let for_list = || blocking(&policy, &["connect-src", "default-src"]).filter(|_| has_list);
        blocking(&policy, &["script-src-elem", "script-src", "default-src"]).or_else(for_list)
    })
}

/// The first of the directives `names` that the policy has, if it allows no file from the site.
fn blocking(policy: &str, names: &[&'static str]) -> Option<&'static str> {
    let (name, sources) = names.iter().find_map(|name| {
        let mut directives = policy.split(';').map(str::split_whitespace);
        directives
            .find_map(|mut words| (words.next()? == *name).then(|| (*name, Vec::from_iter(words))))
    })?;
    // A host may be the site's own, and the owner may give ampgen's script a nonce.
    let ignores_hosts = sources.contains(&"'strict-dynamic'");
    let may_allow = |source: &&str| {
        source.starts_with("'nonce-")
            || (!ignores_hosts && (*source == "'self'" || !source.starts_with('\'')))
    };
    (!sources.iter().any(may_allow)).then_some(name)
}
