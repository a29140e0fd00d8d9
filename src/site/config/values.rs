//! Values that check themselves as they are read. In a message, what follows `; ` is the help.

use crate::lint::{Rule, find_rule};
use crate::text::wording::{percent_encoded, quoted};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use std::fmt;
use std::ops::Deref;

#[derive(Clone, Copy)]
pub struct Bounded<const MIN: usize, const MAX: usize>(usize);

impl<const MIN: usize, const MAX: usize> From<Bounded<MIN, MAX>> for usize {
    fn from(value: Bounded<MIN, MAX>) -> Self {
        value.0
    }
}

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Self(MIN))
    }
}

impl<const MIN: usize, const MAX: usize> Visitor<'_> for Bounded<MIN, MAX> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if MAX < u32::MAX as usize {
            write!(formatter, "a whole number from {MIN} to {MAX}")
        } else {
            write!(formatter, "a whole number of at least {MIN}")
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        let value = usize::try_from(number).ok().filter(|value| (MIN..=MAX).contains(value));
        value.map(Self).ok_or_else(|| {
            E::custom(format!("{number} is out of range; write {}", &self as &dyn de::Expected))
        })
    }
}

/// Text that a visitor will see or hear.
#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Phrase(String);

impl TryFrom<String> for Phrase {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_unwritable =
            |c: &char| (c.is_control() && !c.is_ascii_whitespace()) || *c as u32 & 0xFFFE == 0xFFFE;
        match text.chars().find(is_unwritable) {
            Some(c) => Err(format!(
                "the text holds U+{:04X}, which HTML cannot carry; remove it, or write a backslash as `\\\\`",
                c as u32
            )),
            None if text.trim().is_empty() => {
                Err("the text is empty; write something, or remove the line to keep the default"
                    .into())
            }
            None => Ok(Self(text.replace("\r\n", "\n").replace('\r', "\n"))),
        }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[derive(serde::Deserialize)]
#[serde(try_from = "Vec<Phrase>")]
pub struct Marks(pub [Phrase; 2]);

impl Default for Marks {
    fn default() -> Self {
        Self(["⚡".into(), "O".into()])
    }
}

impl TryFrom<Vec<Phrase>> for Marks {
    type Error = String;

    fn try_from(marks: Vec<Phrase>) -> Result<Self, String> {
        const LONGEST: usize = 24;
        let example = "write `[\"X\", \"O\"]`, for example";
        match <[Phrase; 2]>::try_from(marks) {
            Ok([first, second]) if first.trim() == second.trim() => {
                Err(format!("the two marks are the same; {example}"))
            }
            Ok(marks) if marks.iter().any(|mark| mark.chars().count() > LONGEST) => {
                Err(format!("a mark has to fit a square; keep it to {LONGEST} characters"))
            }
            Ok(marks) => Ok(Self(marks)),
            Err(marks) => Err(format!("there must be two marks, not {}; {example}", marks.len())),
        }
    }
}

#[derive(serde::Deserialize)]
#[serde(try_from = "String")]
pub struct RuleName(pub &'static Rule);

impl TryFrom<String> for RuleName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        find_rule(&name).map(Self)
    }
}

#[derive(serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Language(pub String);

impl Default for Language {
    fn default() -> Self {
        Self("en".into())
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(tag: String) -> Result<Self, String> {
        let mut parts = tag.split('-');
        let is_language = |part: &str| {
            matches!(part.len(), 2 | 3) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let is_subtag = |part: &str| {
            matches!(part.len(), 1..=8) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if parts.next().is_some_and(is_language) && parts.all(is_subtag) {
            Ok(Self(tag))
        } else {
            Err(format!(
                "{} is not a language tag; write one such as \"de\" or \"pt-BR\"",
                quoted(&tag)
            ))
        }
    }
}

impl Language {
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
#[derive(serde::Deserialize)]
#[serde(try_from = "String")]
pub struct BasePath(pub String);

impl Default for BasePath {
    fn default() -> Self {
        Self("/".into())
    }
}

impl TryFrom<String> for BasePath {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        // The path is also printed into server configuration, where other marks have meanings.
        let is_plain = |part: &&str| {
            !matches!(*part, "." | "..")
                && part.chars().all(|c| c.is_alphanumeric() || "-._~+@".contains(c))
        };
        let parts = path.split('/').filter(|part| !part.is_empty());
        match parts.clone().find(|part| !is_plain(part)) {
            None => Ok(Self(parts.fold("/".into(), |base, part| format!("{base}{part}/")))),
            Some(_) if path.contains("://") => Err("`base_path` is a path, not a full address; write only what follows the host, such as \"/blog/\"".into()),
            Some(part) => Err(format!("{} cannot be part of `base_path`; use letters, digits and `-._~+@`, as in \"/blog/\"", quoted(part))),
        }
    }
}

impl BasePath {
    pub fn url(&self) -> String {
        percent_encoded(&self.0, "/+@")
    }
}

/// A link that works from any depth.
#[derive(serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(url: String) -> Result<Self, String> {
        let (url, lowercase) = (url.trim(), url.trim().to_ascii_lowercase());
        let is_rooted = url.starts_with('/') && !url[1..].starts_with(['/', '\\']);
        let has_scheme = ["https://", "http://", "mailto:", "tel:"]
            .iter()
            .any(|scheme| lowercase.starts_with(scheme) && url.len() > scheme.len());
        let allowed = "begin with `/`, `https://`, `http://`, `mailto:` or `tel:`";
        match lowercase.split_once(':') {
            _ if url.contains(char::is_control) => {
                Err("a link cannot hold control characters; remove them".into())
            }
            _ if is_rooted || has_scheme => Ok(Self(url.into())),
            Some((scheme, _)) if !scheme.contains('/') => {
                Err(format!("a {} link is not allowed; {allowed}", quoted(&format!("{scheme}:"))))
            }
            _ => Err(format!(
                "{} is relative, and a 404 page is shown at any depth; {allowed}",
                quoted(url)
            )),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
