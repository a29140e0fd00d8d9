//! Percent-encoding, and the parts of an address.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::borrow::Cow;

/// A set of ASCII characters to escape. Every other character always is.
pub use percent_encoding::AsciiSet as Escaped;

const ALL_BUT_UNRESERVED: &Escaped =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub const IN_PATH: &Escaped = &keeping(ALL_BUT_UNRESERVED, b"/+@");
/// The characters that JavaScript's `encodeURIComponent` escapes.
pub const IN_COMPONENT: &Escaped = &keeping(ALL_BUT_UNRESERVED, b"!'()*");
/// The characters that JavaScript's `encodeURI` escapes.
pub const IN_URI: &Escaped = &keeping(IN_COMPONENT, b"#$&+,/:;=?@");

/// `address` with fields added to its query, encoded as by `encodeURIComponent`.
pub fn with_fields<'f>(
    address: &str,
    fields: impl IntoIterator<Item = (&'f str, &'f str)>,
) -> String {
    let (start, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let (mut whole, mut separator) =
        (start.to_owned(), if start.contains('?') { "&" } else { "?" });
    for (name, value) in fields {
        whole.extend([separator, &encode(name, IN_COMPONENT), "=", &encode(value, IN_COMPONENT)]);
        separator = "&";
    }
    whole + fragment
}

const fn keeping(escaped: &Escaped, kept: &[u8]) -> Escaped {
    match kept {
        [] => escaped.union(Escaped::EMPTY),
        [first, rest @ ..] => keeping(&escaped.remove(*first), rest),
    }
}

pub fn encode(text: &str, escaped: &'static Escaped) -> String {
    utf8_percent_encode(text, escaped).to_string()
}

pub fn decode(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// An address split where its host ends. One without a host has nothing before that.
pub fn split_origin(url: &str) -> (&str, &str) {
    let is_scheme = |before: &str| {
        before.strip_suffix(':').map_or(before.is_empty(), |scheme| {
            scheme.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
    };
    let host =
        url.split_once('/').and_then(|(before, rest)| Some((before, rest.strip_prefix('/')?)));
    let host = host.filter(|(before, _)| is_scheme(before));
    url.split_at(host.map_or(0, |(before, after)| {
        before.len() + 2 + after.find(['/', '?', '#']).unwrap_or(after.len())
    }))
}

/// An address without its origin, query and fragment.
pub fn path(url: &str) -> &str {
    without_query(split_origin(url).1)
}

/// An address without its query and fragment.
pub fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or_default()
}
