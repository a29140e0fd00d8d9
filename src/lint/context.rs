//! What a rule can read.

use super::calls::{ActionCall, action_calls};
use super::{OPT_IN_RULES, Options};
use crate::markup::html::{Document, ElementId};
use crate::page::action::Handler;
use crate::page::{Handlers, Page};
use crate::spec::components::OPEN_COMPONENTS;
use crate::text::Span;
use crate::wiring::shape::{self, Detail, Note};
use crate::wiring::{Definition, Ids, Site, Sources, event_sources};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cell::OnceCell;

/// Each fact is worked out when the first rule asks for it.
pub struct Context<'a> {
    pub page: &'a Page<'a>,
    pub max_operands: usize,
    /// Set with `--whole-site`.
    pub site: Option<&'a Site>,
    detail: Detail,
    ids: OnceCell<Ids<'a>>,
    calls: OnceCell<Vec<ActionCall<'a>>>,
    shape_notes: OnceCell<Vec<Note>>,
    styled_classes: OnceCell<IndexSet<&'a str, FxBuildHasher>>,
    can_add_elements: OnceCell<bool>,
}

impl<'a> Context<'a> {
    pub fn new(page: &'a Page<'a>, options: &'a Options) -> Self {
        let has_opt_in = OPT_IN_RULES.iter().any(|rule| options.rules.contains(rule));
        Self {
            page,
            max_operands: options.max_operands,
            site: options.site.as_ref(),
            detail: if has_opt_in { Detail::All } else { Detail::Faults },
            ids: OnceCell::new(),
            calls: OnceCell::new(),
            shape_notes: OnceCell::new(),
            styled_classes: OnceCell::new(),
            can_add_elements: OnceCell::new(),
        }
    }

    pub fn ids(&self) -> &Ids<'a> {
        self.ids.get_or_init(|| Ids::of(self.page))
    }

    pub fn calls(&self) -> &[ActionCall<'a>] {
        self.calls.get_or_init(|| action_calls(self))
    }

    /// What can fire a handler's event. None if that is not known.
    pub fn sources(&self, handlers: &Handlers, handler: &Handler) -> Option<Sources> {
        let code = &handlers.code;
        let event = Some(handler.event)
            .filter(|event| code.attribute.is("on") && !code.is_templated(*event))?;
        event_sources(
            self.page,
            self.page.document.element(code.element),
            event.of(handlers.text()),
        )
    }

    pub fn shape_notes(&self) -> &[Note] {
        self.shape_notes.get_or_init(|| shape::notes(self.page, self.detail))
    }

    /// Every word that follows a dot in a `<style>`.
    pub fn styled_classes(&self) -> &IndexSet<&'a str, FxBuildHasher> {
        self.styled_classes.get_or_init(|| {
            let document = &self.page.document;
            let sheets = document.elements().filter(|element| element.is("style"));
            let ends_name = |c: char| !c.is_alphanumeric() && c != '-' && c != '_';
            let mut classes = IndexSet::with_capacity_and_hasher(256, FxBuildHasher);
            for sheet in sheets.map(|sheet| sheet.content().of(document.source)) {
                for dot in memchr::memchr_iter(b'.', sheet.as_bytes()) {
                    let rest = &sheet[dot + 1..];
                    classes.insert(&rest[..rest.find(ends_name).unwrap_or(rest.len())]);
                }
            }
            classes
        })
    }

    /// Whether something that is not in the page as it was read may define `name`.
    pub fn may_define(&self, kind: Definition, name: &str) -> bool {
        let page = self.page;
        let by_other_file = || self.site.is_none_or(|site| site.may_define(kind, name));
        page.omits(name)
            || (!page.is_self_contained() && by_other_file())
            || (kind == Definition::Id && self.can_add_elements())
    }

    /// Whether a script or a server can bring elements that have ids.
    fn can_add_elements(&self) -> bool {
        *self.can_add_elements.get_or_init(|| {
            self.page.amp_elements().any(|element| element.is_any(OPEN_COMPONENTS))
                || (self.site.is_none() && self.page.has_value_between_elements())
        })
    }
}

/// One rule's name in `<!-- ampgen-allow RULE… -- reason -->`.
pub struct Suppression {
    pub name: Span,
    /// The element that follows the comment.
    pub element: ElementId,
}

pub fn suppressions(document: &Document) -> Vec<Suppression> {
    let mut found = Vec::new();
    for comment in &document.comments {
        let text = comment.text.of(document.source).trim_start();
        let Some(rest) = text.strip_prefix("ampgen-allow") else { continue };
        let mut at = comment.text.end() - rest.len();
        let names = rest.split_once("--").map_or(rest, |(names, _reason)| names);
        for name in names.split(|c: char| c.is_ascii_whitespace() || c == ',' || c == ':') {
            if !name.is_empty() {
                found.push(Suppression {
                    name: Span::sized(at, name.len()),
                    element: comment.next_element,
                });
            }
            at += name.len() + 1;
        }
    }
    found
}
