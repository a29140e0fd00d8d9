//! Which elements can fire the event that a handler waits for. Events climb, so those are the
//! handler's own element and any inside it.

use crate::markup::html::{Element, ElementId};
use crate::page::{Page, PageKind};
use crate::spec::components::{COMMON_EVENTS, ComponentSpec, EventSpec, OPEN_COMPONENTS};
use smallvec::{SmallVec, smallvec};

/// An element that holds more elements than this is taken to fire anything.
const MAX_SEARCHED: usize = 1000;

#[derive(Clone, Copy)]
pub struct EventSource {
    pub element: ElementId,
    pub event: &'static EventSpec,
}

pub type EventSources = SmallVec<[EventSource; 2]>;

/// What can fire `event` at an element, in source order. None if something that is not known may fire it too.
pub fn event_sources(page: &Page, element: Element, event: &str) -> Option<EventSources> {
    if page.is_stand_in(element) {
        return None;
    }
    if let Some(source) = common_source(element, event) {
        return Some(smallvec![source]);
    }
    let mut candidates = std::iter::once(element).chain(element.descendants());
    let sources: EventSources =
        candidates.by_ref().take(MAX_SEARCHED).filter_map(|inner| source(inner, event)).collect();
    let is_known = || {
        element.is_any(&["input", "select", "textarea"])
            || sources.first().is_some_and(|source| source.element == element.id)
            || !has_unknown_content(page, element)
    };
    (candidates.next().is_none() && is_known()).then_some(sources)
}

/// The handler's own element, if that fires the event. Most do, and this takes no search.
pub fn own_source(element: Element, event: &str) -> Option<EventSource> {
    common_source(element, event).or_else(|| source(element, event))
}

fn common_source(element: Element, event: &str) -> Option<EventSource> {
    let event = COMMON_EVENTS.iter().find(|common| common.name == event)?;
    Some(EventSource { element: element.id, event })
}

fn source(element: Element, event: &str) -> Option<EventSource> {
    // An accordion's events begin at its sections.
    let accordion = element.parent().filter(|parent| parent.is("amp-accordion"));
    let component = ComponentSpec::of(&accordion.unwrap_or(element).name())?;
    let event = component.events.iter().find(|known| known.name == event)?;
    Some(EventSource { element: element.id, event })
}

fn has_unknown_content(page: &Page, element: Element) -> bool {
    let is_open = |inner: Element| {
        ComponentSpec::of(&inner.name()).is_none()
            || (inner.has("template") && !inner.is("script"))
            || inner.is_any(OPEN_COMPONENTS)
            || page.is_stand_in(inner)
    };
    let is_cut_off =
        page.kind != PageKind::Whole && element.content().end() == page.document.source.len();
    std::iter::once(element).chain(element.descendants()).any(is_open)
        || is_cut_off
        || page.may_print_markup_in(element.content())
}
