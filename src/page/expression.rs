//! One expression in a page, and the attribute it stands in.

use crate::expr::{self, Expr, JsString, Kind, RUNTIME_LIMIT, SyntaxError};
use crate::markup::html::{Attribute, Decoded};
use crate::markup::template::placeholders::{self as holes, Hole};
use crate::text::Span;
use crate::text::wording::Advice;
use std::rc::Rc;

/// Where an expression stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExpressionKind {
    /// `[name]` or `data-amp-bind-name`.
    Binding,
    /// The object of `AMP.setState` or `AMP.pushState`.
    Action,
    /// The body of an `<amp-bind-macro>`.
    Macro,
}

/// The element that an attribute is on.
#[derive(Clone, Copy)]
pub struct Place {
    pub element: usize,
    /// In a template, an email or a fragment. Elsewhere, `'{{x}}'` is an ordinary string.
    pub expects_tags: bool,
}

/// An attribute that holds code.
pub struct Code<'s> {
    pub element: usize,
    pub attribute: Attribute<'s>,
    pub decoded: Decoded<'s>,
    pub holes: Vec<Hole>,
    /// Also true where something that looks like a tag was taken as plain text.
    pub may_hold_tags: bool,
    /// The value with stand-ins for its template tags, where it has any and some were found.
    filled: Option<String>,
}

impl<'s> Code<'s> {
    pub fn new(
        place: Place,
        attribute: Attribute<'s>,
        check: impl Fn(&str) -> Result<(), usize>,
    ) -> Rc<Self> {
        let decoded = attribute.decode();
        let mut holes = holes::find(&decoded.text);
        let may_hold_tags = !holes.is_empty();
        if may_hold_tags && !place.expects_tags && check(&decoded.text).is_ok() {
            holes.clear();
        }
        let filled =
            if holes.is_empty() { None } else { holes::fill(&decoded.text, &holes, check) };
        Rc::new(Self { element: place.element, attribute, decoded, holes, may_hold_tags, filled })
    }

    /// The text to parse. None if it has too many tags to tell.
    pub fn text(&self) -> Option<&str> {
        if self.holes.is_empty() { Some(&self.decoded.text) } else { self.filled.as_deref() }
    }

    pub fn is_templated(&self, span: Span) -> bool {
        self.holes
            .get(self.holes.partition_point(|hole| hole.span.end <= span.start))
            .is_some_and(|hole| hole.span.overlaps(span))
    }

    /// A part as its author wrote it, tags and all.
    pub fn written(&self, span: Span) -> &str {
        span.snapped(&self.decoded.text).of(&self.decoded.text)
    }

    /// Moves advice about the value to its place in the file.
    pub fn place(&self, advice: Advice) -> Advice {
        Advice { span: self.decoded.in_source(advice.span), ..advice }
    }
}

pub fn check_expression(text: &str) -> Result<(), usize> {
    expr::parse(text).map(drop).map_err(|error| error.span.start)
}

pub struct Expression<'s> {
    pub kind: ExpressionKind,
    pub code: Rc<Code<'s>>,
    /// Its place in the attribute's value. The tree's spans count from its start.
    pub range: Span,
    /// None where there is nothing to parse: a broken action, or tags that hide everything.
    pub parsed: Option<Result<Rc<Expr>, SyntaxError>>,
    pub size: Option<usize>,
    /// How many of the page's macros it can see.
    pub visible_macros: usize,
}

impl<'s> Expression<'s> {
    pub fn new(kind: ExpressionKind, code: &Rc<Code<'s>>, range: Span) -> Self {
        let parsed = code.text().map(|text| expr::parse(range.of(text)).map(Rc::new));
        Self { parsed, range, ..Self::unread(kind, code) }
    }

    pub fn whole(kind: ExpressionKind, place: Place, attribute: Attribute<'s>) -> Self {
        let code = Code::new(place, attribute, check_expression);
        Self::new(kind, &code, Span::new(0, code.decoded.text.len()))
    }

    pub fn unread(kind: ExpressionKind, code: &Rc<Code<'s>>) -> Self {
        let range = Span::new(0, code.decoded.text.len());
        Self { kind, code: code.clone(), range, parsed: None, size: None, visible_macros: 0 }
    }

    pub fn tree(&self) -> Option<&Rc<Expr>> {
        self.parsed.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&SyntaxError> {
        self.parsed.as_ref()?.as_ref().err()
    }

    /// The text that was parsed.
    pub fn text(&self) -> &str {
        self.code.text().map_or("", |text| self.range.of(text))
    }

    pub fn element(&self) -> usize {
        self.code.element
    }

    pub fn is_templated(&self) -> bool {
        self.code.is_templated(self.range)
    }

    /// Whether today's runtime compiles it, and we know what it says.
    pub fn can_run(&self) -> bool {
        !self.is_templated() && self.size.is_some_and(|size| size <= RUNTIME_LIMIT)
    }

    /// The variables that an action sets. None if a key is computed, or a tag may supply one.
    pub fn keys(&self) -> Option<Vec<JsString>> {
        let tree = self.tree()?;
        let Kind::Object(entries) = &tree.kind else { return None };
        let values = || entries.iter().map(|[_, value]| value.span);
        let starts = [tree.span.start].into_iter().chain(values().map(|value| value.end));
        let ends = values().map(|value| value.start).chain([tree.span.end]);
        let is_known = entries.iter().all(|[key, _]| key.is_literal())
            && !starts.zip(ends).any(|(start, end)| self.is_unknown(Span::new(start, end)));
        is_known.then(|| {
            entries
                .iter()
                .map(|[key, _]| {
                    key.as_string().cloned().unwrap_or_else(|| key.to_string().as_str().into())
                })
                .collect()
        })
    }

    /// Whether a part of the tree is, or touches, a template tag.
    pub fn is_unknown(&self, span: Span) -> bool {
        self.code.is_templated(span.shifted(self.range.start))
    }

    pub fn written(&self, span: Span) -> &str {
        self.code.written(span.shifted(self.range.start))
    }

    /// Moves advice about the expression to its place in the file.
    pub fn place(&self, advice: Advice) -> Advice {
        self.code.place(Advice { span: advice.span.shifted(self.range.start), ..advice })
    }
}
