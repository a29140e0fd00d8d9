//! Which elements can fire the event that a handler waits for. Events climb, so those are the
//! handler's own element and any inside it.

use crate::markup::html::{Element, ElementId};
use crate::page::{Page, PageKind};
use crate::spec::components::{COMMON_EVENTS, Component, EventSpec, OPEN_COMPONENTS};
use crate::text::Span;
use rustc_hash::FxHashMap;

/// More sources than this add nothing that a rule could use.
const MOST_SOURCES: usize = 64;

#[derive(Clone, Copy)]
pub struct Source {
    offset: usize,
    pub element: ElementId,
    pub event: &'static EventSpec,
}

pub struct EventSources {
    /// In source order.
    by_event: FxHashMap<&'static str, Vec<Source>>,
    /// The offsets of the elements that may fire or hold anything.
    unknown: Vec<usize>,
}

impl EventSources {
    pub fn of(page: &Page) -> Self {
        let mut sources = Self { by_event: FxHashMap::default(), unknown: Vec::new() };
        for element in page.document.elements() {
            let offset = element.start_tag().start();
            let component = Component::of(&element.name());
            let has_outer_template = element.has("template") && !element.is("script");
            if component.is_none()
                || has_outer_template
                || element.is_any(OPEN_COMPONENTS)
                || page.templating().is_component(element)
            {
                sources.unknown.push(offset);
            }
            // An accordion's events begin at its sections.
            let accordion = element.parent().filter(|parent| parent.is("amp-accordion"));
            let component = accordion.map_or(component, |parent| Component::of(&parent.name()));
            for event in component.into_iter().flat_map(|component| component.events) {
                let source = Source { offset, element: element.id, event };
                sources.by_event.entry(event.name).or_default().push(source);
            }
        }
        sources
    }

    /// None if something that is not known may fire it too.
    pub fn within(&self, page: &Page, element: Element, event: &str) -> Option<Vec<Source>> {
        let span = element.start_tag().to(element.content());
        let is_control = element.is_any(&["input", "select", "textarea"]);
        if page.templating().is_component(element) {
            return None;
        }
        if let Some(event) = COMMON_EVENTS.iter().find(|common| common.name == event) {
            return Some(vec![Source { offset: span.start(), element: element.id, event }]);
        }
        let all = self.by_event.get(event).map_or(&[][..], |sources| sources);
        let first = all.partition_point(|source| source.offset < span.start());
        let inside = all[first..].iter().take_while(|source| source.offset < span.end());
        let sources: Vec<Source> = inside.take(MOST_SOURCES).copied().collect();
        let fires_itself = sources.first().is_some_and(|source| source.element == element.id);
        let is_known = is_control || fires_itself || !self.has_unknown_content(page, element, span);
        (is_known && sources.len() < MOST_SOURCES).then_some(sources)
    }

    fn has_unknown_content(&self, page: &Page, element: Element, span: Span) -> bool {
        let next = self.unknown.get(self.unknown.partition_point(|&offset| offset < span.start()));
        let is_cut_off = page.kind != PageKind::Whole && span.end() == page.document.source.len();
        next.is_some_and(|&offset| offset < span.end())
            || is_cut_off
            || page.may_print_markup_in(element.content())
    }
}
