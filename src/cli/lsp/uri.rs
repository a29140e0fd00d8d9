//! From a `file:` address to a path, and back.

use crate::files::{self, system};
use crate::text::url::{Escaped, decode, encode};
use lsp_types::Uri;
use percent_encoding::NON_ALPHANUMERIC;
use std::path::{Path, PathBuf};

const ESCAPED: &Escaped =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// None for a buffer that was never saved. The `url` crate cannot do this in WebAssembly.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let address = url::Url::parse(&uri.0).ok().filter(|it| it.scheme() == "file")?;
    let path = decode(address.path());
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
    Uri(format!("{start}{}", encode(&shown, ESCAPED)))
}
