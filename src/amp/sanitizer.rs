//! What amp-mustache lets stay of the markup that it renders. All names are in lower case.

use super::Profile;
use super::scripts::Scripts;
use crate::spec::bindable::{FORBIDDEN_INPUT_TYPES, RESERVED_CLASS_PREFIX};
use crate::spec::sanitizer::*;
use crate::text::search::has_word;

#[derive(Clone, Copy, Default)]
pub struct Sanitizer {
    profile: Profile,
    /// Version 0.1 of amp-mustache lets any `id` or `name` stay.
    keeps_names: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagVerdict {
    Kept,
    /// Its content takes its place.
    Unwrapped,
    RemovedWithContent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AttributeVerdict {
    Kept,
    /// It is removed, and AMP logs an error.
    Refused,
    /// It is removed in silence, as an `id` or a `name` that would hide a member of a form or of `document`.
    Shadows,
    /// It is removed in silence for another reason.
    Dropped,
}

impl Sanitizer {
    pub fn new(profile: Profile, scripts: &Scripts) -> Self {
        Self { profile, keeps_names: scripts.version("amp-mustache") == Some("0.1") }
    }

    /// What the sanitizer does with an element in a template. `kind` is the element's `type`.
    pub fn tag(self, tag: &str, kind: Option<&str>, is_in_svg: bool) -> TagVerdict {
        let is_kept = match tag {
            _ if is_in_svg => true,
            "script" => matches!(kind, Some("application/json" | "application/ld+json")),
            _ if tag.starts_with("amp-") => {
                self.profile == Profile::Page || has_word(EMAIL_COMPONENTS, tag)
            }
            _ => has_word(TAGS, tag),
        };
        verdict(tag, is_kept)
    }

    /// What the sanitizer does with an attribute other than a binding, which always stays.
    pub fn attribute(
        self,
        tag: &str,
        name: &str,
        value: &str,
        is_in_svg: bool,
    ) -> AttributeVerdict {
        let lowercase = value.trim().to_ascii_lowercase();
        let in_email = self.profile == Profile::Email;
        let is_refused = match (tag, name) {
            (_, "class") => lowercase.contains(RESERVED_CLASS_PREFIX),
            (_, "style") => {
                let style = lowercase.replace("! ", "!_").replace(char::is_whitespace, "");
                REFUSED_STYLES.iter().any(|part| style.contains(part))
            }
            ("input", "type") => {
                FORBIDDEN_INPUT_TYPES.contains(&&*lowercase)
                    || (in_email && matches!(&*lowercase, "file" | "password"))
            }
            ("input" | "select" | "textarea", _) => has_word(REFUSED_ON_FIELDS, name),
            ("form", "name") | ("amp-anim", "controls") => in_email,
            _ => false,
        };
        let is_known = || {
            is_in_svg
                || tag == "svg"
                || tag.starts_with("amp-")
                || name.starts_with("data-")
                || name.starts_with("aria-")
                || has_word(ATTRIBUTES, name)
                || has_word(AMP_ATTRIBUTES, name)
        };
        match name {
            _ if is_refused => AttributeVerdict::Refused,
            "id" | "name" if self.shadows(value) => AttributeVerdict::Shadows,
            "href" if lowercase.starts_with("javascript:") || lowercase.starts_with("data:") => {
                AttributeVerdict::Dropped
            }
            _ if is_known() => AttributeVerdict::Kept,
            _ => AttributeVerdict::Dropped,
        }
    }

    /// Whether an `id` or a `name` with this value is removed.
    pub fn shadows(self, value: &str) -> bool {
        !self.keeps_names && !value.trim().contains(' ') && has_word(SHADOWING_NAMES, value.trim())
    }
}

/// What the sanitizer does with a tag in the data that triple braces put in.
pub fn tag_in_data(tag: &str) -> TagVerdict {
    verdict(tag, has_word(TRIPLE_BRACE_TAGS, tag))
}

/// Whether an attribute in the data of triple braces gets as far as [`Sanitizer::attribute`].
pub fn keeps_attribute_in_data(name: &str) -> bool {
    has_word(ATTRIBUTES, name) || name.contains('-')
}

fn verdict(tag: &str, is_kept: bool) -> TagVerdict {
    match is_kept {
        true => TagVerdict::Kept,
        false if has_word(REMOVED_WITH_CONTENT, tag) => TagVerdict::RemovedWithContent,
        false => TagVerdict::Unwrapped,
    }
}
