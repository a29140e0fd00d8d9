//! One expression in a page.

use super::code::Code;
use crate::diagnostic::Message;
use crate::expr::{self, Expr, JsString, Kind, SyntaxError, Visible};
use crate::markup::html::{ElementId, Escaper};
use crate::spec::limits::MAX_OPERANDS;
use crate::text::{Edit, InExpression, InValue, Span};
use std::rc::Rc;

index_vec::define_index_type! {
    /// A page's expressions are numbered in source order.
    pub struct ExpressionId = u32;
}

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

pub struct Expression<'s> {
    pub kind: ExpressionKind,
    pub code: Code<'s>,
    /// Its place in the attribute's value.
    pub range: Span<InValue>,
    syntax: Syntax,
    /// How many of the page's macros it can see.
    pub(super) visible_macros: u32,
}

enum Syntax {
    NotParsedYet,
    /// There is nothing to parse: the action is broken, or template tags hide everything.
    Unknown,
    Invalid(Box<SyntaxError>),
    /// It parses. A tree can take a hundred times the memory of its text, so a huge page does not keep them all.
    Valid {
        size: usize,
        tree: Option<Rc<Expr>>,
    },
}

/// Checks that `text` parses, or gives the offset that the parser reached.
pub(super) fn check_expression(text: &str) -> Result<(), usize> {
    expr::parse(text).map(drop).map_err(|error| error.span.start())
}

impl<'s> Expression<'s> {
    pub(super) fn new(kind: ExpressionKind, code: Code<'s>, range: Span<InValue>) -> Self {
        let syntax = if code.text().is_some() { Syntax::NotParsedYet } else { Syntax::Unknown };
        Self { kind, code, range, syntax, visible_macros: 0 }
    }

    pub(super) fn unknown(kind: ExpressionKind, code: Code<'s>) -> Self {
        Self { kind, range: code.whole(), code, syntax: Syntax::Unknown, visible_macros: 0 }
    }

    pub(super) fn parse(&mut self, macros: Visible, keeps_tree: bool) {
        if let Syntax::NotParsedYet = self.syntax {
            self.visible_macros = macros.count() as u32;
            self.syntax = match expr::parse(self.text()) {
                Ok(tree) => Syntax::Valid {
                    size: tree.size(macros),
                    tree: keeps_tree.then(|| Rc::new(tree)),
                },
                Err(error) => Syntax::Invalid(Box::new(error)),
            };
        }
    }

    #[inline]
    pub fn tree(&self) -> Option<Rc<Expr>> {
        let Syntax::Valid { tree, .. } = &self.syntax else { return None };
        tree.clone().or_else(|| self.parse_again())
    }

    #[cold]
    fn parse_again(&self) -> Option<Rc<Expr>> {
        expr::parse(self.text()).ok().map(Rc::new)
    }

    pub fn size(&self) -> Option<usize> {
        let Syntax::Valid { size, .. } = self.syntax else { return None };
        Some(size)
    }

    pub fn error(&self) -> Option<&SyntaxError> {
        let Syntax::Invalid(error) = &self.syntax else { return None };
        Some(error)
    }

    /// Whether there was nothing to parse.
    pub fn is_unknown(&self) -> bool {
        matches!(self.syntax, Syntax::Unknown)
    }

    /// The text that was parsed.
    pub fn text(&self) -> &str {
        self.code.text().map_or("", |text| self.range.of(text))
    }

    pub fn element(&self) -> ElementId {
        self.code.element
    }

    pub fn is_templated(&self) -> bool {
        self.code.is_templated(self.range)
    }

    /// Whether today's runtime compiles it, and we know what it says.
    pub fn can_run(&self) -> bool {
        !self.is_templated() && self.size().is_some_and(|size| size <= MAX_OPERANDS)
    }

    /// Whether it is an action's object, or stands for actions that may have one.
    pub fn may_set_state(&self) -> bool {
        let is_all_template = || self.code.has_placeholders() && !self.code.value().contains('.');
        self.kind == ExpressionKind::Action
            && (!self.is_unknown() || self.code.value().contains("State") || is_all_template())
    }

    /// The variables that an action sets. None if a key is computed, or a template may supply one.
    pub fn keys(&self) -> Option<Vec<JsString>> {
        let tree = self.tree()?;
        let Kind::Object(entries) = &tree.kind else { return None };
        let values = || entries.iter().map(|[_, value]| value.span);
        let starts = [tree.span.start()].into_iter().chain(values().map(Span::end));
        let ends = values().map(Span::start).chain([tree.span.end()]);
        let mut between_values = starts.zip(ends).map(|(start, end)| Span::new(start, end));
        if self.code.has_placeholders() && between_values.any(|span| self.is_templated_at(span)) {
            return None;
        }
        let name = |key: &Expr| {
            key.as_string().cloned().unwrap_or_else(|| key.to_string().as_str().into())
        };
        entries.iter().map(|[key, _]| key.is_literal().then(|| name(key))).collect()
    }

    /// Whether a template supplies any of this part.
    #[inline]
    pub fn is_templated_at(&self, span: Span<InExpression>) -> bool {
        self.code.has_placeholders() && self.code.is_templated(self.in_value(span))
    }

    pub fn written(&self, span: Span<InExpression>) -> &str {
        self.code.written(self.in_value(span))
    }

    pub fn in_document(&self, span: Span<InExpression>) -> Span {
        self.code.in_document(self.in_value(span))
    }

    /// Edits of the expression as edits of the document. None where a template tag might be damaged.
    pub fn edits_in_document(&self, edits: &[Edit<InExpression>]) -> Option<Vec<Edit>> {
        let escaper = Escaper::like(self.code.attribute);
        let placed =
            |edit: &Edit<_>| Edit::new(self.in_document(edit.span), escaper.escape(&edit.text));
        (!self.code.may_hold_tags).then(|| edits.iter().map(placed).collect())
    }

    /// Says why it does not parse, and quotes a template's tag as it is written, not as it was filled.
    pub fn describe(&self, error: &SyntaxError) -> Message {
        let message = error.message(self.text());
        let quotes_filling = self.is_templated_at(message.span)
            || (error.is_after_key() && self.is_templated_at(error.previous));
        self.place(if quotes_filling {
            error.plain_message(self.written(error.span))
        } else {
            message
        })
    }

    /// Moves a message about the expression to its place in the document.
    pub fn place(&self, message: Message<InExpression>) -> Message {
        self.code.place(message.map_spans(|span| self.in_value(span)))
    }

    fn in_value(&self, span: Span<InExpression>) -> Span<InValue> {
        span.shifted(self.range.start())
    }
}
