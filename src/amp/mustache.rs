//! The grammar of amp-mustache, which has no partials and no other delimiters.

use crate::markup::html::Element;
use crate::text::wording::quoted;
use crate::text::{Span, search};
use std::fmt;

/// Rendering is recursive, so sections may nest no deeper than this.
const MAX_DEPTH: usize = 100;

pub enum Part<'s> {
    Text(&'s str),
    /// `{{name}}`.
    Escaped(&'s str),
    /// `{{{name}}}` or `{{&name}}`.
    Markup(&'s str),
    Section {
        name: &'s str,
        is_inverted: bool,
        content: Vec<Part<'s>>,
    },
}

/// Why a template does not parse.
pub struct MustacheFault<'s> {
    /// The tag at fault, in the template's text.
    pub span: Span,
    pub kind: MustacheFaultKind<'s>,
}

#[derive(PartialEq)]
pub enum MustacheFaultKind<'s> {
    UnclosedTag {
        opener: &'s str,
    },
    UnclosedSection {
        name: &'s str,
    },
    WrongCloser {
        name: &'s str,
        closer: &'s str,
    },
    StrayCloser {
        closer: &'s str,
    },
    /// Sections nest past ampgen's limit. AMP has none.
    TooDeep,
}

struct OpenSection<'s> {
    tag: Span,
    name: &'s str,
    is_inverted: bool,
    /// The parts that came before this section.
    outer: Vec<Part<'s>>,
}

pub fn parse(source: &str) -> Result<Vec<Part<'_>>, MustacheFault<'_>> {
    use MustacheFaultKind::*;
    let mut parts = Vec::new();
    let mut open: Vec<OpenSection> = Vec::new();
    let mut end = 0;
    while let Some(start) = search::find(&source[end..], "{{").map(|ahead| end + ahead) {
        parts.push(Part::Text(&source[end..start]));
        let rest = source[start + 2..].trim_start();
        let (opener, closer) = if rest.starts_with('{') { ("{{{", "}}}") } else { ("{{", "}}") };
        let Some(length) = search::find(rest, closer) else {
            return Err(MustacheFault {
                span: Span::sized(start, 2),
                kind: UnclosedTag { opener },
            });
        };
        end = source.len() - rest.len() + length + closer.len();
        let (tag, body) = (Span::new(start, end), &rest[..length]);
        let name = body.get(1..).unwrap_or_default().trim();
        let fault = |kind| Err(MustacheFault { span: tag, kind });
        match body.chars().next() {
            Some('#' | '^') if open.len() == MAX_DEPTH => return fault(TooDeep),
            Some(sign @ ('#' | '^')) => {
                let outer = std::mem::take(&mut parts);
                open.push(OpenSection { tag, name, is_inverted: sign == '^', outer });
            }
            Some('/') => match open.pop() {
                Some(OpenSection { name: opened, is_inverted, outer, .. }) if opened == name => {
                    let content = std::mem::replace(&mut parts, outer);
                    parts.push(Part::Section { name, is_inverted, content });
                }
                Some(section) => {
                    return fault(WrongCloser { name: section.name, closer: tag.of(source) });
                }
                None => return fault(StrayCloser { closer: tag.of(source) }),
            },
            Some('{' | '&') => parts.push(Part::Markup(name)),
            Some('!' | '>' | '=') => {}
            _ => parts.push(Part::Escaped(body.trim())),
        }
    }
    parts.push(Part::Text(&source[end..]));
    match open.pop() {
        Some(OpenSection { tag, name, .. }) => {
            Err(MustacheFault { span: tag, kind: UnclosedSection { name } })
        }
        None => Ok(parts),
    }
}

impl fmt::Display for MustacheFault<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use MustacheFaultKind::*;
        match self.kind {
            UnclosedTag { opener } => write!(formatter, "a `{opener}` is never closed"),
            UnclosedSection { name } => {
                write!(formatter, "the section {} is never closed", quoted(name))
            }
            WrongCloser { name, closer } => {
                write!(formatter, "the section {} is closed by {}", quoted(name), quoted(closer))
            }
            StrayCloser { closer } => write!(formatter, "{} closes no section", quoted(closer)),
            TooDeep => write!(formatter, "sections nest more than {MAX_DEPTH} deep"),
        }
    }
}

#[inline]
pub fn is_mustache(element: Element) -> bool {
    element.is_any(&["template", "script"])
        && element
            .value(if element.is("template") { "type" } else { "template" })
            .is_some_and(|kind| kind == "amp-mustache")
}
