//! Readers for the kinds of value that the generator's settings have.

use crate::config::{ConfigResult, Value};
use crate::text::url;
use crate::text::wording::quoted;

/// Text that a visitor will see or hear.
pub fn phrase(value: Value) -> ConfigResult<String> {
    let text = value.string()?;
    let is_unwritable =
        |c: &char| (c.is_control() && !c.is_ascii_whitespace()) || *c as u32 & 0xFFFE == 0xFFFE;
    match text.chars().find(is_unwritable) {
        Some(c) => Err(value
            .error(format!("the text holds U+{:04X}, which HTML cannot carry", c as u32))
            .help("remove it, or write a backslash as `\\\\`")),
        None if text.trim().is_empty() => Err(value
            .error("the text is empty")
            .help("write something, or remove the line to keep the default")),
        None => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

pub fn marks(value: Value) -> ConfigResult<[String; 2]> {
    const LONGEST: usize = 24;
    let example = "write `[\"X\", \"O\"]`, for example";
    match <[String; 2]>::try_from(value.list(phrase)?) {
        Ok([first, second]) if first.trim() == second.trim() => {
            Err(value.error("the two marks are the same").help(example))
        }
        Ok(marks) if marks.iter().any(|mark| mark.chars().count() > LONGEST) => Err(value
            .error("a mark has to fit a square")
            .help(format!("keep it to {LONGEST} characters"))),
        Ok(marks) => Ok(marks),
        Err(marks) => {
            Err(value.error(format!("there must be two marks, not {}", marks.len())).help(example))
        }
    }
}

/// A link that works from any depth.
pub fn address(value: Value) -> ConfigResult<String> {
    let url = value.string()?.trim();
    let lowercase = url.to_ascii_lowercase();
    let is_rooted = url.starts_with('/') && !url[1..].starts_with(['/', '\\']);
    let has_scheme = ["https://", "http://", "mailto:", "tel:"]
        .iter()
        .any(|scheme| lowercase.starts_with(scheme) && url.len() > scheme.len());
    let complaint = match lowercase.split_once(':') {
        _ if url.contains(char::is_control) => {
            return Err(value.error("a link cannot hold control characters").help("remove them"));
        }
        _ if is_rooted || has_scheme => return Ok(url.into()),
        Some((scheme, _)) if !scheme.contains('/') => {
            format!("a {} link is not allowed", quoted(&format!("{scheme}:")))
        }
        _ => format!("{} is relative, and a 404 page is shown at any depth", quoted(url)),
    };
    Err(value.error(complaint).help("begin with `/`, `https://`, `http://`, `mailto:` or `tel:`"))
}

/// A link that works from a mail client.
pub fn web_address(value: Value) -> ConfigResult<String> {
    let url = value.string()?.trim();
    if ["https://", "http://"].iter().any(|scheme| url.to_ascii_lowercase().starts_with(scheme)) {
        address(value)
    } else {
        Err(value
            .error(format!("{} is not a full address, which a link in an email needs", quoted(url)))
            .help("begin with `https://`"))
    }
}

/// The address of a file that a page loads.
pub fn asset(value: Value) -> ConfigResult<String> {
    let url = address(value).ok().filter(|url| url.starts_with(['/', 'h', 'H']));
    let written = value.string()?;
    url.ok_or_else(|| {
        value
            .error(format!("{} is not an address that works at any depth", quoted(written)))
            .help("publish the file, and give its address from `/` or `https://`")
    })
}

/// A glob of addresses below the base path.
pub fn address_glob(value: Value) -> ConfigResult<String> {
    match value.string()?.trim() {
        glob if glob.starts_with('/') || glob.starts_with("**") => Ok(glob.into()),
        glob => Err(value
            .error(format!("{} is not an address from the base path", quoted(glob)))
            .help("begin with `/`, as in \"/tags/**\"")),
    }
}

pub fn search_address(value: Value) -> ConfigResult<String> {
    match asset(value)? {
        url if url.contains("{query}") => Ok(url),
        _ => Err(value
            .error("the address has no `{query}`, where the visitor's words go")
            .help("write one such as \"/search/?q={query}\"")),
    }
}

/// The folder that the site is served from, with a slash at each end.
#[derive(Clone, PartialEq)]
pub struct BasePath(pub String);

impl Default for BasePath {
    fn default() -> Self {
        Self("/".into())
    }
}

impl BasePath {
    pub fn parse(path: &str) -> Result<Self, BasePathError> {
        // The path is also printed into server configuration, where other ASCII marks have meanings.
        let is_plain = |c: char| {
            c.is_ascii_alphanumeric()
                || "-._~+@".contains(c)
                || !(c.is_ascii() || c.is_whitespace() || c.is_control() || c == '\u{fffd}')
        };
        let decoded = url::decode(path);
        let parts = decoded.split('/').filter(|part| !part.is_empty());
        match parts.clone().find(|part| matches!(*part, "." | "..") || !part.chars().all(is_plain))
        {
            None => Ok(Self::of_folders(parts)),
            Some(_) if path.contains("://") => Err(BasePathError::FullAddress),
            Some(part) => Err(BasePathError::Part(part.into())),
        }
    }

    pub fn of_folders<'a>(folders: impl IntoIterator<Item = &'a str>) -> Self {
        Self(folders.into_iter().fold("/".into(), |base, folder| base + folder + "/"))
    }

    pub fn read(value: Value) -> ConfigResult<Self> {
        Self::parse(value.string()?).map_err(|error| value.error(error.text()).help(error.help()))
    }

    pub fn url(&self) -> String {
        self.url_of("")
    }

    /// The address of a file of the site.
    pub fn url_of(&self, path: &str) -> String {
        url::encode(&(self.0.clone() + path), url::IN_PATH)
    }
}

pub enum BasePathError {
    FullAddress,
    Part(String),
}

impl BasePathError {
    pub fn text(&self) -> String {
        match self {
            Self::FullAddress => "this takes a path, not a full address".into(),
            Self::Part(part) => format!("{} cannot be part of the path", quoted(part)),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::FullAddress => "write only what follows the host, such as \"/blog/\"",
            Self::Part(_) => "use letters, digits and `-._~+@`, as in \"/blog/\"",
        }
    }
}
