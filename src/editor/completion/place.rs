//! Works out what kind of word belongs at the cursor.
//!
//! A marker is written there, and looked for in the pages that the file then gives. So it works in
//! every template language, and needs no way from the source into a rendering.

use super::handler::{self, Slot};
use crate::amp::Profile;
use crate::amp::bindings::bound_property;
use crate::editor::open_file::OpenFile;
use crate::editor::pointer::is_in_name;
use crate::expr::{Expr, Kind, parse_unfinished};
use crate::markup::html::{Attribute, Element};
use crate::page::Page;
use crate::spec::actions::ID_ARGUMENTS;
use crate::spec::components::{self, EventSpec};
use crate::spec::documents::{BINDING_PREFIX, EVENT_VARIABLE, STATE_SCHEME};
use crate::wiring::own_source;
use crate::wiring::shape::NameInCode;

pub const MARKER: &str = "ampgen_cursor_f3a9";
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
    /// An action's target: an id, or `AMP`.
    Target,
    /// The id of an element with one of these tags, or without any, of any element.
    Id(&'static [&'static str]),
    /// An argument's value, which may be a field of this event.
    Value(Vec<&'static EventSpec>),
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
        code: NameInCode,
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

/// The marker, as one reading of the file has it.
struct Marked {
    place: Place,
    /// Its value has no closing quote yet, and so takes in the tags after it.
    swallows_tag: bool,
}

/// The place at an offset, and the file's text in a form in which the rest of it can be read.
pub fn find(file: &OpenFile, offset: usize) -> Option<(Place, String)> {
    let (before, after) = file.text.split_at(offset);
    let with = |closers: &str| {
        let text = [before, MARKER, closers, after].concat();
        let (mut marked, mut is_amp) = (None, false);
        OpenFile { text: &text, ..*file }.for_each_page(|in_file| {
            marked = marked.take().or_else(|| in_page(in_file.page));
            is_amp |= has_other_signs_of_amp(in_file.page);
        });
        Some((marked.filter(|_| is_amp)?, text))
    };
    let (marked, text) = match with("") {
        Some(open) if open.0.swallows_tag => with(CLOSERS).unwrap_or(open),
        found => found.or_else(|| with(CLOSERS))?,
    };
    Some((marked.place, text))
}

/// A bracket at the cursor is no such sign.
fn has_other_signs_of_amp(page: &Page) -> bool {
    page.has_amp_markup()
        || page.profile == Profile::Email
        || page.expressions.iter().any(|it| !it.code.attribute.written_name().contains(MARKER))
        || page.document.elements().any(Element::is_amp)
}

fn in_page(page: &Page) -> Option<Marked> {
    let at = page.document.source.find(MARKER)?;
    let element = page.document.last_before(at).filter(|it| at < it.start_tag().end())?;
    let attribute = element.attributes().find(|it| it.extent().range().contains(&at))?;
    let (wanted, typed) = match attribute.name().split_once(MARKER) {
        Some(("", _)) if !page.document.source[..at].ends_with(char::is_whitespace) => return None,
        Some((typed, _)) => (binding(element, typed)?, typed.len()),
        None => in_value(page, element, attribute)?,
    };
    let rest = page.document.source.get(at..attribute.value_span.end()).unwrap_or_default();
    let opens_tag = |after: &str| after.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
    let swallows_tag = rest.split('<').skip(1).any(opens_tag);
    Some(Marked { place: Place { wanted, typed, profile: page.profile }, swallows_tag })
}

/// An attribute that is no code may still name a template or a state.
fn reference(attribute: Attribute) -> Option<(Wanted, usize)> {
    let (before, _) = attribute.written_value().split_once(MARKER)?;
    match before.strip_prefix(STATE_SCHEME) {
        Some(id) => (!id.contains('.')).then_some((Wanted::Id(&["amp-state"]), id.len())),
        None => {
            attribute.is("template").then_some((Wanted::Id(&["template", "script"]), before.len()))
        }
    }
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
    let mut codes =
        page.expressions.iter().map(|it| &it.code).chain(page.handlers.iter().map(|it| &it.code));
    let Some(code) = codes.find(|it| it.attribute.name_span == attribute.name_span) else {
        return reference(attribute);
    };
    let (before, _) = code.text().unwrap_or(code.value()).split_once(MARKER)?;
    if !page.handlers.iter().any(|it| it.code.attribute.name_span == attribute.name_span) {
        return in_expression(before, None, page.parameters_of(element.id).into());
    }
    let (event, slot, typed) = handler::slot_after(before, attribute.is("on"));
    let mut events = events_at(element, page.profile);
    if !matches!(slot, Slot::Event) {
        events.retain(|it| it.name == event);
    }
    let wanted = match slot {
        Slot::Event => Wanted::Event(events),
        Slot::Target => Wanted::Target,
        Slot::Method { target } => Wanted::Method {
            target: target.into(),
            has_low_trust: events.iter().any(|it| it.has_low_trust),
        },
        Slot::Argument { target, method } => {
            Wanted::Argument { target: target.into(), method: method.into() }
        }
        Slot::Value { argument } if ID_ARGUMENTS.contains(&argument) => Wanted::Id(&[]),
        Slot::Value { .. } => Wanted::Value(events),
        Slot::ArgumentEnd | Slot::ActionEnd => return None,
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
    let typed = before.len() - before.trim_end_matches(is_in_name).len();
    let is_field = |node: &Expr| match &node.kind {
        Kind::Member(owner, name) => {
            owner.is_variable(EVENT_VARIABLE) && name.text.ends_with(MARKER)
        }
        _ => false,
    };
    let has_event = events.is_some();
    let wanted = match events.filter(|_| tree.nodes().any(is_field)) {
        Some(events) => Wanted::Field(events),
        None => {
            // After a mistake, the tree may be only an end of the object.
            let sets_state = has_event && tree.span.start() == 0;
            Wanted::Name {
                code: NameInCode { tree: tree.into(), at: before.len(), sets_state, parameters },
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
