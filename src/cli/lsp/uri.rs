//! From a `file:` address to a path, and back.

use crate::files::{self, system};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// None for a buffer that was never saved. The `url` crate cannot do this in WebAssembly.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let address = url::Url::parse(&uri.0).ok().filter(|it| it.scheme() == "file")?;
    let path = percent_decode_str(address.path()).decode_utf8_lossy();
    let written = match address.host_str() {
        Some(host) => format!("//{host}{path}"),
        None if system::is_windows() => path.trim_start_matches('/').into(),
        None => path.into(),
    };
    Some(system::path(written.as_ref()))
}

pub fn from_path(path: &Path) -> Uri {
    let shown = files::display(path);
    let start = match shown.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    Uri(format!("{start}{}", utf8_percent_encode(&shown, ESCAPED)))
}
