//! How much of a page a search has seen: the handlers that ran, and what it could not follow.

use super::moves::{FIELD_EVENTS, Moves};
use crate::expr::JsString;
use crate::markup::html::{Element, ElementId};
use crate::page::{Handlers, Page, action::Handler};
use crate::runtime::{DOCUMENT, LiveDom, LogEntry, NodeId, RunFault, Session};
use crate::spec::documents::GLOBAL_VARIABLE;
use crate::text::Source;
use crate::text::wording::quoted;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeSet;

const MAX_NAMED: usize = 12;

/// Blocks that show only after a response that the search may not have had.
const OUTCOME_BLOCKS: &[&str] = &[
    "submitting",
    "submit-success",
    "submit-error",
    "fallback",
    "fetch-error",
    "visible-when-invalid",
];

#[derive(Serialize)]
pub struct HandlerPlace {
    pub line: usize,
    pub column: usize,
    pub element: String,
    /// The event's name, or `execute` for an action macro.
    pub event: String,
}

/// A page's handlers, by whether a move made them run.
#[derive(Default)]
pub struct HandlerCoverage {
    pub reached: Vec<HandlerPlace>,
    pub unreached: Vec<HandlerPlace>,
}

pub struct Coverage<'p> {
    page: &'p Page<'p>,
    source: &'p Source<'p>,
    /// The variables whose values come from somewhere that the search cannot follow.
    unknown: FxHashSet<JsString>,
    unanswered: BTreeSet<String>,
    unmodelled: BTreeSet<String>,
    /// Whether a move has needed a missing response, or something that is not modelled.
    pub has_met_gap: bool,
    elements_with_gaps: FxHashSet<ElementId>,
    /// The page as loaded, whose tree differs from the source's where the markup is misnested.
    loaded: LiveDom,
    /// The node in `loaded` of each element that a browser keeps.
    nodes: FxHashMap<ElementId, NodeId>,
}

impl<'p> Coverage<'p> {
    pub fn new(page: &'p Page<'p>, source: &'p Source<'p>, session: &Session) -> Self {
        let dom = session.dom();
        let with_gaps = dom.find(DOCUMENT, |node| node.gap.is_some());
        let gaps =
            with_gaps.iter().filter_map(|&id| dom[id].gap.as_ref()).map(|gap| gap.what.to_string());
        let setters = session
            .unknown_variables()
            .iter()
            .map(|(_, setter)| format!("state that {setter} sets"));
        Self {
            page,
            source,
            unknown: session.unknown_variables().iter().map(|(name, _)| name.clone()).collect(),
            unanswered: BTreeSet::new(),
            unmodelled: gaps.chain(setters).collect(),
            has_met_gap: !session.unknown_variables().is_empty(),
            elements_with_gaps: with_gaps.iter().filter_map(|&id| dom[id].origin).collect(),
            loaded: dom.clone(),
            nodes: dom.subtree(DOCUMENT).filter_map(|id| Some((dom[id].origin?, id))).collect(),
        }
    }

    pub fn note(&mut self, entry: &LogEntry) {
        let element = entry.origin.map(|origin| self.page.document.element(origin));
        let state =
            element.filter(|element| element.is("amp-state")).and_then(|state| state.value("id"));
        match &entry.fault {
            RunFault::Unanswered(request) => {
                self.unknown.extend(state.as_deref().map(JsString::from));
                self.unanswered.insert(request.endpoint());
            }
            RunFault::Unmodelled => {
                self.unknown
                    .extend(entry.expression.iter().flat_map(|change| change.keys()).cloned());
                self.unmodelled.insert(entry.message.clone());
            }
            RunFault::EventLoop => {
                _ = self.unmodelled.insert(format!("a move after which {}", entry.message))
            }
            _ => return,
        }
        self.has_met_gap = true;
    }

    /// Whether a result that reads these variables may be wrong for want of data.
    pub fn lacks(&self, reads: &[JsString]) -> bool {
        may_read(reads, &self.unknown)
    }

    fn all_handlers(&self) -> impl Iterator<Item = (&'p Handlers<'p>, &'p Handler)> + use<'p> {
        self.page
            .handlers
            .iter()
            .flat_map(|handlers| handlers.in_force().map(move |handler| (handlers, handler)))
    }

    pub fn handlers(&self, session: &Session) -> HandlerCoverage {
        let mut places = HandlerCoverage::default();
        for (handlers, handler) in self.all_handlers() {
            let element = self.page.document.element(handlers.code.element);
            let place = self.source.locate(element.start_tag().start());
            let event =
                Some(handlers.code.written(handler.event)).filter(|event| !event.is_empty());
            let list = if has_run(session, handlers, handler) {
                &mut places.reached
            } else {
                &mut places.unreached
            };
            list.push(HandlerPlace {
                line: place.line,
                column: place.column,
                element: element.name().into(),
                event: event.unwrap_or("execute").into(),
            });
        }
        places
    }

    /// The forms that would ask a server, and that no move has got past their validation.
    fn unsent_forms(&self, session: &Session) -> impl Iterator<Item = Element<'p, 'p>> {
        let asks_server = |form: &Element| form.is("form") && form.has("action-xhr");
        self.page
            .document
            .elements()
            .filter(asks_server)
            // A browser drops a form that is inside another.
            .filter(|form| form.is_in_template() || self.nodes.contains_key(&form.id))
            .filter(|form| !session.has_submitted(form.id))
    }

    /// Whether the page may do more than the search has seen.
    pub fn is_incomplete(&self, session: &Session, moves: &Moves, unusable: &[ElementId]) -> bool {
        let is_excused = |handlers: &Handlers| {
            !handlers.code.attribute.is("on") || unusable.contains(&handlers.code.element)
        };
        self.has_met_gap
            || !moves.unjudged.is_empty()
            || self.unsent_forms(session).next().is_some()
            || self.all_handlers().any(|(handlers, handler)| {
                !has_run(session, handlers, handler) && !is_excused(handlers)
            })
    }

    /// The controls that no state lets a visitor tap, unless something that was not tried might.
    pub fn unusable_controls(&self, session: &Session, moves: &Moves) -> Vec<ElementId> {
        let page = self.page;
        let mut open = self.unknown.clone();
        let mut targets = FxHashSet::default();
        let mut sets_anything = false;
        for (handlers, handler) in self.all_handlers() {
            let event = handler.event.of(handlers.text());
            let element = page.document.element(handlers.code.element);
            let is_typed = FIELD_EVENTS.contains(&event) && !moves.typed.is_empty();
            let is_untried = !has_run(session, handlers, handler)
                && (event != "tap" || element.is_in_template());
            for action in
                handler.actions.iter().filter(|_| is_typed || is_untried || self.has_met_gap)
            {
                match action.expression.map(|id| page.expressions[id].keys()) {
                    Some(Some(keys)) => open.extend(keys),
                    Some(None) => sets_anything = true,
                    None => _ = targets.insert(action.target.of(handlers.text())),
                }
            }
        }
        let reads_open = |expression| sets_anything || may_read(&page.reads(expression), &open);
        // What an input sets can also reach a binding by way of a tap that copies it.
        let taps_can_differ =
            page.expressions.iter().any(|found| found.may_set_state() && reads_open(found));
        let bound = page.bindings.iter().map(|binding| &page.expressions[binding.expression]);
        let changeable: FxHashSet<ElementId> = bound
            .filter(|found| taps_can_differ || found.is_templated() || reads_open(found))
            .map(|found| found.element())
            .collect();
        let may_be_freed = |element: Element| {
            changeable.contains(&element.id)
                || self.elements_with_gaps.contains(&element.id)
                || element.is_in_template()
                || OUTCOME_BLOCKS.iter().any(|name| element.has(name))
                || element.value("id").is_some_and(|id| targets.contains(&*id))
        };
        let taps = self.all_handlers().filter(|(handlers, handler)| {
            handler.event.of(handlers.text()) == "tap" && !has_run(session, handlers, handler)
        });
        let untapped =
            taps.map(|(handlers, _)| handlers.code.element).filter(|id| !moves.tapped.contains(id));
        // A control that was not tried may free any other.
        let is_certain =
            moves.unjudged.is_empty() && self.conditional_controls(session, moves).next().is_none();
        untapped.filter(|&id| is_certain && !self.ancestors(id).any(may_be_freed)).collect()
    }

    /// The elements whose handlers have not run, and that another window or the mouse might bring within reach.
    fn conditional_controls(
        &self,
        session: &Session,
        moves: &Moves,
    ) -> impl Iterator<Item = ElementId> {
        let unreached =
            self.all_handlers().filter(|(handlers, handler)| !has_run(session, handlers, handler));
        let elements = unreached.map(|(handlers, _)| handlers.code.element);
        elements.filter(|&id| self.ancestors(id).any(|outer| moves.conditional.contains(&outer.id)))
    }

    /// An element, and each one that is around it in the source or in the page as loaded.
    fn ancestors(&self, id: ElementId) -> impl Iterator<Item = Element<'p, 'p>> {
        let document = &self.page.document;
        let live = self.nodes.get(&id).into_iter().flat_map(|&node| self.loaded.ancestors(node));
        let origins = live.filter_map(|node| self.loaded[node].origin);
        document.element(id).ancestors().chain(origins.map(|origin| document.element(origin)))
    }

    pub fn notes(&self, session: &Session, moves: &Moves) -> Vec<String> {
        let page = self.page;
        let fetched = page
            .states
            .iter()
            .filter(|state| state.is_fetched)
            .filter_map(|state| state.id.as_deref());
        let fetched = fetched.filter(|id| self.unknown.contains(&JsString::from(*id)));
        let lists: [(&str, Vec<String>); 2] = [
            ("fetched state", fetched.map(quoted).collect()),
            (
                "requests without a response (see `--scenario`)",
                self.unanswered.iter().cloned().collect(),
            ),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let mut notes: Vec<String> = lists
            .map(|(what, names)| {
                format!("{what}: {}", names[..names.len().min(MAX_NAMED)].join(", "))
            })
            .collect();
        notes.extend(self.unmodelled.iter().cloned());
        notes.extend(
            moves.unjudged.iter().take(MAX_NAMED).map(|rule| format!("whether {rule} applies")),
        );
        notes.extend(self.unsent_forms(session).take(MAX_NAMED).map(|form| {
            let line = self.source.locate(form.start_tag().start()).line;
            format!("the form on line {line}, which no move submitted")
        }));
        let has_tags = page
            .expressions
            .iter()
            .any(|found| found.is_templated() && !page.element_of(found).is_in_template());
        let general = [
            (has_tags, "a server's template tags"),
            (!moves.typed.is_empty(), "input events for any but a few typed values"),
            (
                self.conditional_controls(session, moves).next().is_some(),
                "controls that show only under the mouse, with the focus, or at another `--width`",
            ),
        ];
        notes.extend(
            general.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()),
        );
        notes
    }
}

fn has_run(session: &Session, handlers: &Handlers, handler: &Handler) -> bool {
    session.has_run(handlers.code.element, handler.event.of(handlers.text()))
}

fn may_read(reads: &[JsString], variables: &FxHashSet<JsString>) -> bool {
    reads
        .iter()
        .any(|name| variables.contains(name) || (name.is(GLOBAL_VARIABLE) && !variables.is_empty()))
}
