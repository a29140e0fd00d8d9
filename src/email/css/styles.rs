//! One style sheet or `style` attribute while it is checked.

use super::tokens::{self, Item};
use crate::diagnostic::Help;
use crate::email::draft::Draft;
use crate::email::fault::{Fault, Faults};
use crate::markup::html::Element;
use crate::spec::email::css::VENDOR_PREFIXES;
use crate::text::{InValue, OffsetMap, Span};

pub struct Styles<'a, 'd> {
    pub element: Element<'a, 'a>,
    pub text: &'a str,
    pub is_strict: bool,
    pub draft: &'d Draft<'d>,
    pub faults: &'a mut Faults<'d>,
    place: Span,
    /// The way back from an attribute's decoded value.
    to_written: Option<&'a OffsetMap>,
}

impl<'a, 'd> Styles<'a, 'd> {
    pub fn new(
        element: Element<'a, 'a>,
        place: Span,
        text: &'a str,
        to_written: Option<&'a OffsetMap>,
        is_strict: bool,
        draft: &'d Draft<'d>,
        faults: &'a mut Faults<'d>,
    ) -> Self {
        Self { element, text, is_strict, draft, faults, place, to_written }
    }

    /// Its tokens. If it is damaged, that is reported and there are none.
    pub fn tokens(&mut self) -> Vec<Item<'a>> {
        tokens::read(self.text).unwrap_or_else(|(span, text, help)| {
            self.report(span, text, help);
            Vec::new()
        })
    }

    pub fn in_document(&self, span: Span<InValue>) -> Span {
        let written = |at| self.place.start() + self.to_written.map_or(at, |map| map.original(at));
        Span::new(written(span.start()), written(span.end()))
    }

    pub fn has_value(&self, span: Span<InValue>) -> bool {
        self.draft.has_value(self.in_document(span))
    }

    /// Whether the item is one of the sender's values, which may print whole rules or declarations.
    pub fn is_value(&self, item: &Item) -> bool {
        let span = self.in_document(item.span);
        let values = self.draft.values_in(span);
        item.name().is_some() && values.iter().map(|it| it.len()).sum::<usize>() >= span.len()
    }

    pub fn fault(
        &self,
        span: Span<InValue>,
        text: impl Into<String>,
        help: impl Into<Help>,
    ) -> Fault {
        Fault::new(self.element, self.in_document(span), text).help(help)
    }

    /// Reports a fault, unless a value in what it underlines may put it right.
    pub fn report(&mut self, span: Span<InValue>, text: impl Into<String>, help: impl Into<Help>) {
        if !self.has_value(span) {
            self.faults.add(self.fault(span, text, help));
        }
    }
}

pub fn without_vendor(name: &str) -> &str {
    VENDOR_PREFIXES.iter().find_map(|it| name.strip_prefix(it)).unwrap_or(name)
}
