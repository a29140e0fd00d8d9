//! Fills the graph of places from a page's states and actions, and then follows its bindings.

mod expressions;
mod lookup;

pub use lookup::{Lookup, NameInCode, Role};

use super::graph::{Graph, MAX_WORK, PlaceId, Places, Scalar, only};
use super::{Detail, Note, ShapeFault};
use crate::amp::bindings::bound_property;
use crate::expr::JsString;
use crate::markup::html::Element;
use crate::page::{Expression, ExpressionId, ExpressionKind, Page};
use crate::spec::documents::{EVENT_VARIABLE, GEO_VARIABLE, STATE_SCHEME};
use crate::text::search::has_word;
use crate::text::{InExpression, Span};
use crate::wiring::{EventSource, event_sources};
use indexmap::IndexMap;
use memchr::memmem;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;

/// One action can copy what a later one sets, so those that read state are followed this many times.
const ROUNDS: usize = 3;
/// How deep evaluation is followed. The parser limits an expression's nesting, but macros add their own.
const MAX_DEPTH: usize = 200;

pub struct Inference<'p> {
    page: &'p Page<'p>,
    detail: Detail,
    graph: Graph,
    root: PlaceId,
    macros: FxHashMap<&'p str, ExpressionId>,
    /// The expression being followed, and the parameters in scope there. Code from elsewhere has an id past the page's.
    current: ExpressionId,
    scope: Vec<(JsString, Places)>,
    depth: usize,
    /// Another round will follow if this one's notes are stale.
    can_repeat: bool,
    /// The fault of each part. None where a part was fine at least once, as in a macro with several callers.
    notes: IndexMap<(ExpressionId, Span<InExpression>), Option<ShapeFault>, FxBuildHasher>,
    /// The keys that actions write out: their places, their owners' places, and the notes to make.
    written: IndexMap<PlaceId, (PlaceId, Note), FxBuildHasher>,
}

impl<'p> Inference<'p> {
    pub fn new(page: &'p Page<'p>, detail: Detail) -> Self {
        let mut graph = Graph::new(detail);
        Self {
            page,
            detail,
            root: graph.add(),
            graph,
            macros: page.definitions.iter().map(|found| (&*found.name, found.expression)).collect(),
            current: ExpressionId::new(0),
            scope: Vec::new(),
            depth: 0,
            can_repeat: false,
            notes: IndexMap::default(),
            written: IndexMap::default(),
        }
    }

    /// Works out the shape of the state, and gives the notes. None if it takes too much work.
    pub fn run(mut self) -> Option<Vec<Note>> {
        self.store_states();
        self.follow_actions_until_settled();
        self.follow_bindings();
        if self.graph.work > MAX_WORK {
            return None;
        }
        let places = &self.graph.places;
        let is_outermost_unread = |(place, (owner, _)): &(PlaceId, (PlaceId, Note))| {
            !places[*place].is_read && (*owner == self.root || places[*owner].is_read)
        };
        let unread =
            self.written.into_iter().filter(is_outermost_unread).map(|(_, (_, note))| note);
        let faults = self.notes.into_iter().filter_map(|((expression, span), fault)| {
            Some(Note { expression, span, fault: fault? })
        });
        Some(faults.chain(unread).collect())
    }

    fn expression(&self) -> Option<&'p Expression<'p>> {
        self.page.expressions.get(self.current)
    }

    fn is_templated_at(&self, span: Span<InExpression>) -> bool {
        self.expression().is_some_and(|expression| expression.is_templated_at(span))
    }

    fn follow_actions_until_settled(&mut self) {
        for round in 1..=ROUNDS {
            self.can_repeat = round < ROUNDS;
            self.notes.clear();
            self.graph.start_round();
            self.follow_actions();
            if !self.graph.is_stale {
                break;
            }
        }
        self.can_repeat = false;
    }

    fn store_states(&mut self) {
        let source = self.page.document.source;
        let unknown = self.graph.scalar(Scalar::Unknown);
        let geo = self.graph.child(self.root, Some(&JsString::from(GEO_VARIABLE)));
        self.graph.copy(geo, unknown.clone());
        for state in &self.page.states {
            let id = state.id.as_deref().filter(|_| !state.has_unknown_id).map(JsString::from);
            self.graph.make_object(self.root);
            let place = self.graph.child(self.root, id.as_ref());
            if let Some(json) = state.json {
                self.graph.store(place, json.of(source), source, json.start());
            }
            let varies = state.is_templated
                || state.json.is_some_and(|json| self.page.templating().varies(json));
            if state.is_fetched || varies || state.json.is_none() {
                self.graph.copy(place, unknown.clone());
            }
        }
    }

    fn follow_actions(&mut self) {
        for handlers in &self.page.handlers {
            let element = self.page.document.element(handlers.code.element);
            for handler in handlers.in_force() {
                for id in handler.actions.iter().filter_map(|action| action.expression) {
                    let Some(tree) = self.page.expressions[id].tree() else { continue };
                    self.current = id;
                    self.scope.clear();
                    // A macro can read `event` too.
                    if self.page.expressions[id].text().contains(EVENT_VARIABLE)
                        || !self.macros.is_empty()
                    {
                        let event = self.event(element, handler.event.of(handlers.text()));
                        self.scope.push((JsString::from(EVENT_VARIABLE), event));
                    }
                    self.write(self.root, &tree);
                }
            }
        }
    }

    fn follow_bindings(&mut self) {
        self.scope.clear();
        for (id, expression) in self.page.expressions.iter_enumerated() {
            if expression.kind == ExpressionKind::Binding
                && let Some(tree) = expression.tree()
            {
                self.current = id;
                self.consume(&tree);
                if self.page.element_of(expression).is("amp-list")
                    && bound_property(expression.code.attribute.written_name()) == Some("src")
                {
                    self.note_rows(&tree);
                }
            }
        }
        let source = self.page.document.source;
        let references =
            [STATE_SCHEME, "AMP_STATE("].into_iter().filter(|_| self.detail == Detail::All);
        let paths = references.flat_map(|start| {
            memmem::find_iter(source.as_bytes(), start).map(|at| &source[at + start.len()..])
        });
        for path in paths {
            let id = path.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').next();
            let read = self.graph.member(&only(self.root), id.map(JsString::from).as_ref());
            self.graph.read_whole(&read);
        }
    }

    /// What `event` holds. Its other fields are left unknown, since a rule of their own checks them.
    fn event(&mut self, element: Element, name: &str) -> Places {
        let sources = event_sources(self.page, element, name).unwrap_or_default();
        let event = self.graph.add();
        self.graph.make_object(event);
        let control = |source: &EventSource| self.page.document.element(source.element);
        let is_numeric =
            !sources.is_empty() && sources.iter().map(control).all(offers_only_numbers);
        let has_field =
            |field: &str| sources.iter().any(|source| has_word(source.event.fields, field));
        let is_text = |field: &&str| has_field(field) && !element.is("amp-autocomplete");
        for field in ["value", "targetOption"].into_iter().filter(is_text) {
            let (place, value) = (
                self.graph.child(event, Some(&JsString::from(field))),
                Scalar::Input { is_numeric },
            );
            let value = self.graph.scalar(value);
            self.graph.copy(place, value);
        }
        only(event)
    }
}

fn offers_only_numbers(control: Element) -> bool {
    let is_number = |value: Cow<str>| value.parse::<f64>().is_ok();
    if control.is("input") {
        let kind = control.value("type").unwrap_or_default();
        return matches!(&*kind, "number" | "range");
    }
    let value = |option: Element<'_, '_>| match option.is("option") {
        true => Some(option.value("value").is_some_and(is_number)),
        false => option.value("option").map(is_number),
    };
    let mut options = control.descendants().take(1000).filter_map(value).peekable();
    options.peek().is_some() && options.all(|is_number| is_number)
}
