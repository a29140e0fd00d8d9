//! The validator's reading of an address, which is stricter than a browser's about hosts.

use super::draft::Draft;
use super::values::choices;
use crate::spec::email::UrlSpec;
use crate::text::search::has_word;
use crate::text::wording::quoted;
use percent_encoding::percent_decode_str;
use std::net::Ipv6Addr;

const NOT_IN_HOST: &str = " !\"#$%&'()*+,/:;<=>?@[\\]^`{|}~";

/// What is wrong with an address, and what to write. If it is not `is_whole`, a template's value follows.
pub fn fault(
    address: &str,
    is_whole: bool,
    spec: &UrlSpec,
    draft: &Draft,
) -> Option<(String, String)> {
    let address = address.trim_matches(|c: char| c.is_ascii_whitespace() || c == '\x0b');
    let whole_address = || "write a whole address, which begins with `https://`".to_owned();
    if address.is_empty() {
        return (is_whole && !spec.may_be_empty)
            .then(|| ("the address is empty".into(), whole_address()));
    }
    let (scheme, rest) = split_scheme(address);
    let scheme = scheme.map(str::to_ascii_lowercase);
    match scheme.as_deref() {
        Some(scheme) if !has_word(spec.schemes, scheme) => {
            let text = format!("an email cannot have {} address here", with_article(scheme));
            let help = match scheme {
                "cid" | "data" => "host the picture, and write its `https:` address".into(),
                _ => format!("use {}", choices(spec.schemes, "`", ":`")),
            };
            (!draft.excuses(address)).then_some((text, help))
        }
        None if !spec.may_be_relative => {
            let may_get_scheme = !is_whole && !address.contains(['/', '?', '#', '.']);
            let help = if address.starts_with('#') {
                "write a whole address, or use a `<button>` for an action".into()
            } else {
                whole_address()
            };
            // The validator takes an empty scheme for the default one.
            (!may_get_scheme && !address.starts_with(':') && !draft.excuses(address))
                .then(|| ("an email cannot have a relative address here".into(), help))
        }
        None | Some("http" | "https") => {
            let authority = rest.strip_prefix("//")?;
            let end =
                authority.find(['/', '?', '#', '\\']).or(is_whole.then_some(authority.len()))?;
            let host = authority[..end].rsplit('@').next()?;
            let cause = host_fault(host).filter(|_| !draft.excuses(host))?;
            Some((format!("the address is not valid: {cause}"), "correct its host".into()))
        }
        Some(_) => None,
    }
}

fn with_article(scheme: &str) -> String {
    let article =
        if scheme.starts_with(['a', 'e', 'i', 'o']) || scheme == "http" { "an" } else { "a" };
    format!("{article} {}", quoted(&format!("{scheme}:")))
}

fn split_scheme(address: &str) -> (Option<&str>, &str) {
    match address.split_once(':') {
        Some((scheme, rest)) if !scheme.is_empty() && !scheme.contains(['/', '?', '#', '.']) => {
            (Some(scheme), rest)
        }
        _ => (None, address),
    }
}

fn host_fault(host_and_port: &str) -> Option<String> {
    let port_start = host_and_port.rfind(':').filter(|&at| !host_and_port[at..].contains(']'));
    let (host, port) = host_and_port.split_at(port_start.unwrap_or(host_and_port.len()));
    let digits = port.trim_start_matches(':');
    if !digits.is_empty() && (digits.starts_with('+') || digits.parse::<u16>().is_err()) {
        return Some(format!("{} is no port", quoted(digits)));
    }
    let in_brackets = host.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    if in_brackets.is_some_and(|it| it.parse::<Ipv6Addr>().is_ok()) {
        return None;
    }
    let Ok(host) = percent_decode_str(host).decode_utf8() else {
        return Some("its host has a broken `%` escape".into());
    };
    match host.chars().find(|&c| c < ' ' || NOT_IN_HOST.contains(c)) {
        Some(c) if c.is_ascii_graphic() => Some(format!("its host has a `{c}`")),
        Some(_) => Some("its host has white space".into()),
        None if host.is_empty() => Some("it has no host".into()),
        None => (host.starts_with('.') || host.contains(".."))
            .then(|| "its host has a stray dot".into()),
    }
}
