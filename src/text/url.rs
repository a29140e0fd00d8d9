//! Percent-encoding.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// A set of ASCII characters to escape. Every other character always is.
pub use percent_encoding::AsciiSet as Escaped;

const ALL_BUT_UNRESERVED: &Escaped =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub const IN_PATH: &Escaped = &keeping(ALL_BUT_UNRESERVED, b"/+@");
/// As by JavaScript's `encodeURIComponent`.
pub const IN_COMPONENT: &Escaped = &keeping(ALL_BUT_UNRESERVED, b"!'()*");
/// As by JavaScript's `encodeURI`.
pub const IN_URI: &Escaped = &keeping(IN_COMPONENT, b"#$&+,/:;=?@");

const fn keeping(escaped: &Escaped, kept: &[u8]) -> Escaped {
    match kept {
        [] => escaped.union(Escaped::EMPTY),
        [first, rest @ ..] => keeping(&escaped.remove(*first), rest),
    }
}

pub fn encode(text: &str, escaped: &'static Escaped) -> String {
    utf8_percent_encode(text, escaped).to_string()
}
