//! A listed page, and how addresses and files lead to each other.

#[derive(Clone)]
pub struct Entry {
    /// The page's address from the host's root, percent-encoded and with its query.
    pub url: String,
    /// Its file in the published folder, if that file is this page alone.
    pub file: Option<String>,
    pub title: Option<String>,
}

/// The address of a published file, from the base path.
pub fn address_of(file: &str) -> &str {
    let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
    if matches!(name, "index.html" | "index.htm") { folder } else { file }
}

/// The files that a host may answer an address with, given from the base path.
pub fn files_at(address: &str) -> [String; 4] {
    let stem = address.trim_end_matches('/');
    let index = |name| format!("{stem}/{name}").trim_start_matches('/').into();
    [address.into(), index("index.html"), index("index.htm"), format!("{stem}.html")]
}

/// The addresses that a host may answer with a file: the reverse of [`files_at`].
pub fn addresses_of(file: &str) -> [String; 3] {
    let address = address_of(file);
    let stem = address.strip_suffix(".html").unwrap_or(address).trim_end_matches('/');
    [file.into(), stem.into(), format!("{stem}/").trim_start_matches('/').into()]
}
