//! Works out what kind of word belongs at the cursor.
//!
//! A marker is written there, and looked for in the pages that the file then gives. So it works in
//! every template language, and needs no way from the source into a rendering.

use super::handler::{self, Slot};
use crate::amp::Profile;
use crate::amp::bindings::bound_property;
use crate::editor::open_file::OpenFile;
use crate::expr::{Expr, Kind, parse_unfinished};
use crate::markup::html::{Attribute, Element};
use crate::page::Page;
use crate::spec::actions::ID_ARGUMENTS;
use crate::spec::components::{self, EventSpec};
use crate::spec::documents::{BINDING_PREFIX, EVENT_VARIABLE};
use crate::wiring::own_source;
use crate::wiring::shape::Written;

pub const MARKER: &str = "ampgen_cursor";
/// Ends a value in either kind of quotes, and its tag.
const CLOSERS: &str = "\"'>";
/// Events are looked for on this many of the elements inside a handler's.
const MOST_INNER_ELEMENTS: usize = 1000;

pub enum Wanted {
    /// With the properties that are bound already, and the text on each side of a property's name.
    Binding {
        tag: String,
        is_in_svg: bool,
        bound: Vec<String>,
        around: [&'static str; 2],
    },
    Event(Vec<&'static EventSpec>),
    /// An id, or with `is_target` also `AMP`.
    Id {
        is_target: bool,
    },
    Method {
        target: String,
        has_low_trust: bool,
    },
    Argument {
        target: String,
        method: String,
    },
    /// A name in an expression. An action has `event`.
    Name {
        written: Written,
        has_event: bool,
    },
    Field(Vec<&'static EventSpec>),
}

pub struct Place {
    pub wanted: Wanted,
    /// How many bytes of the word are typed already.
    pub typed: usize,
    pub profile: Profile,
}

/// The place at an offset, and the file's text in a form in which the rest of it can be read.
pub fn find(file: &OpenFile, offset: usize) -> Option<(Place, String)> {
    let (before, after) = file.text.split_at(offset);
    let read = |text: String| {
        let found = OpenFile { text: &text, ..*file }.find_in_pages(|read| in_page(read.page))?;
        Some((found, text))
    };
    let closed = || read([before, MARKER, CLOSERS, after].concat());
    let ((place, _), text) = match read([before, MARKER, after].concat()) {
        Some(open @ ((_, true), _)) => closed().unwrap_or(open),
        found => found.or_else(closed)?,
    };
    Some((place, text))
}

/// The place of the marker, and whether its value has no closing quote yet, and so swallows other tags.
fn in_page(page: &Page) -> Option<(Place, bool)> {
    let at = page.document.source.find(MARKER)?;
    let element = page.document.last_before(at).filter(|it| at < it.start_tag().end())?;
    let attribute = element.attributes().find(|it| it.extent().range().contains(&at))?;
    let is_amp = page.has_amp_markup()
        || page.profile == Profile::Email
        || page.expressions.iter().any(|it| !it.code.attribute.written_name().contains(MARKER))
        || page.document.elements().any(Element::is_amp);
    let (wanted, typed) = match attribute.name().split_once(MARKER) {
        _ if !is_amp => None,
        Some((typed, _)) => Some((binding(element, typed)?, typed.len())),
        None => in_value(page, element, attribute),
    }?;
    let rest = page.document.source.get(at..attribute.value_span.end()).unwrap_or_default();
    let swallows_tag = rest
        .split('<')
        .skip(1)
        .any(|it| it.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()));
    Some((Place { wanted, typed, profile: page.profile }, swallows_tag))
}

fn binding(element: Element, typed: &str) -> Option<Wanted> {
    let around = match typed {
        _ if typed.starts_with(BINDING_PREFIX) => [BINDING_PREFIX, ""],
        _ if typed.is_empty() || typed.starts_with('[') => ["[", "]"],
        _ => return None,
    };
    let bound = element.attributes().filter_map(|it| bound_property(&it.name()).map(Into::into));
    Some(Wanted::Binding {
        tag: element.name().into(),
        is_in_svg: element.is_svg(),
        bound: bound.collect(),
        around,
    })
}

fn in_value(page: &Page, element: Element, attribute: Attribute) -> Option<(Wanted, usize)> {
    let codes =
        page.expressions.iter().map(|it| &it.code).chain(page.handlers.iter().map(|it| &it.code));
    let Some(code) = codes.into_iter().find(|it| it.attribute.name_span == attribute.name_span)
    else {
        let typed = attribute.written_value().find(MARKER).filter(|_| attribute.is("template"))?;
        return Some((Wanted::Id { is_target: false }, typed));
    };
    let (before, _) = code.text().unwrap_or(code.value()).split_once(MARKER)?;
    if !page.handlers.iter().any(|it| it.code.attribute.name_span == attribute.name_span) {
        let own = page
            .definitions
            .iter()
            .find(|it| page.expressions[it.expression].element() == element.id);
        return in_expression(
            before,
            None,
            own.map(|it| it.parameters.clone()).unwrap_or_default(),
        );
    }
    let (event, slot, typed) = handler::slot_after(before, attribute.is("on"))?;
    let mut events = events_at(element, page.profile);
    if !matches!(slot, Slot::Event) {
        events.retain(|it| it.name == event);
    }
    let wanted = match slot {
        Slot::Event => Wanted::Event(events),
        Slot::Target => Wanted::Id { is_target: true },
        Slot::Method { target } => Wanted::Method {
            target: target.into(),
            has_low_trust: events.iter().any(|it| it.has_low_trust),
        },
        Slot::Argument { target, method } => {
            Wanted::Argument { target: target.into(), method: method.into() }
        }
        Slot::Value { argument } if ID_ARGUMENTS.contains(&argument) => {
            Wanted::Id { is_target: false }
        }
        Slot::Value { .. } => return None,
        Slot::Field => Wanted::Field(events),
        Slot::Object { text } => return in_expression(text, Some(events), Vec::new()),
    };
    Some((wanted, typed.len()))
}

/// `events` is given for an action's object: those that its handler waits for.
fn in_expression(
    before: &str,
    events: Option<Vec<&'static EventSpec>>,
    parameters: Vec<String>,
) -> Option<(Wanted, usize)> {
    let tree = parse_unfinished(&[before, MARKER].concat())?;
    let typed = before.len()
        - before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
    let is_field = |node: &Expr| matches!(&node.kind, Kind::Member(owner, name) if owner.is_variable(EVENT_VARIABLE) && name.text.ends_with(MARKER));
    let has_event = events.is_some();
    let wanted = match events.filter(|_| tree.nodes().any(is_field)) {
        Some(events) => Wanted::Field(events),
        None => {
            // After a mistake, the tree may be only an end of the object.
            let sets_state = has_event && tree.span.start() == 0;
            Wanted::Name {
                written: Written { tree: tree.into(), at: before.len(), sets_state, parameters },
                has_event,
            }
        }
    };
    Some((wanted, typed))
}

/// The events that can reach a handler on an element: its own, and then those from inside it.
fn events_at(element: Element, profile: Profile) -> Vec<&'static EventSpec> {
    let sources = std::iter::once(element).chain(element.descendants().take(MOST_INNER_ELEMENTS));
    let fired = sources
        .flat_map(|source| components::events().filter_map(move |it| own_source(source, it.name)));
    let mut events: Vec<&EventSpec> = Vec::new();
    for event in fired.map(|source| source.event) {
        // These follow the action `copy`, which no email can run.
        let is_allowed = profile == Profile::Page || !event.name.starts_with("copy-");
        if is_allowed && !events.iter().any(|known| std::ptr::eq(*known, event)) {
            events.push(event);
        }
    }
    events
}
