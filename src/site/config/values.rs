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

/// A BCP 47 tag.
pub struct Language(pub String);

impl Default for Language {
    fn default() -> Self {
        Self("en".into())
    }
}

impl Language {
    pub fn read(value: Value) -> ConfigResult<Self> {
        let tag = value.string()?;
        let mut parts = tag.split('-');
        let is_language = |part: &str| {
            matches!(part.len(), 2 | 3) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let is_subtag = |part: &str| {
            matches!(part.len(), 1..=8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if parts.next().is_some_and(is_language) && parts.all(is_subtag) {
            Ok(Self(tag.into()))
        } else {
            Err(value
                .error(format!("{} is not a language tag", quoted(tag)))
                .help("write one such as \"de\" or \"pt-BR\""))
        }
    }

    pub fn is_right_to_left(&self) -> bool {
        const LANGUAGES: &[&str] =
            &["ar", "arc", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"];
        let tag = self.0.to_ascii_lowercase();
        match tag.split('-').nth(1).filter(|script| script.len() == 4) {
            Some(script) => ["arab", "hebr", "thaa", "nkoo", "adlm", "syrc"].contains(&script),
            None => tag.split('-').next().is_some_and(|language| LANGUAGES.contains(&language)),
        }
    }
}

/// The folder that the site is served from, with a slash at each end.
pub struct BasePath(pub String);

impl Default for BasePath {
    fn default() -> Self {
        Self("/".into())
    }
}

impl BasePath {
    pub fn read(value: Value) -> ConfigResult<Self> {
        let path = value.string()?;
        // The path is also printed into server configuration, where other marks have meanings.
        let is_plain = |part: &&str| {
            !matches!(*part, "." | "..")
                && part.chars().all(|c| c.is_alphanumeric() || "-._~+@".contains(c))
        };
        let parts = path.split('/').filter(|part| !part.is_empty());
        match parts.clone().find(|part| !is_plain(part)) {
            None => Ok(Self(parts.fold("/".into(), |base, part| base + part + "/"))),
            Some(_) if path.contains("://") => Err(value
                .error("`base_path` is a path, not a full address")
                .help("write only what follows the host, such as \"/blog/\"")),
            Some(part) => Err(value
                .error(format!("{} cannot be part of `base_path`", quoted(part)))
                .help("use letters, digits and `-._~+@`, as in \"/blog/\"")),
        }
    }

    pub fn url(&self) -> String {
        url::encode(&self.0, url::IN_PATH)
    }
}
