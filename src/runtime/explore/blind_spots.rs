//! What a page does that taps alone do not show.

use crate::expr::JsString;
use crate::markup::html::ElementId;
use crate::page::{Expression, Page};
use crate::runtime::graph::{Graph, Visibility, reads_global};
use crate::spec::documents::{GEO_COMPONENT, GEO_VARIABLE, SCRIPT_COMPONENT};
use crate::text::wording::quoted;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct BlindSpots {
    pub notes: Vec<String>,
    /// Variables whose first value comes from a server or a template.
    unknown: FxHashSet<JsString>,
    /// Variables that other events set.
    set_elsewhere: FxHashSet<JsString>,
    anything_is_set_elsewhere: bool,
    has_script: bool,
    /// Elements that other events or actions may show.
    pub shown_elsewhere: FxHashSet<ElementId>,
}

impl BlindSpots {
    pub fn new(page: &Page, graph: &Graph) -> Self {
        let mut spots = Self::default();
        spots.add_handlers(page, graph);
        let ids = |chosen: fn(&crate::page::State) -> bool| {
            page.states
                .iter()
                .filter(move |state| chosen(state))
                .filter_map(|state| state.id.as_deref())
        };
        spots.note("fetched state", ids(|state| state.is_fetched));
        spots
            .unknown
            .extend(ids(|state| state.is_fetched || state.json.is_none()).map(JsString::from));
        let has = |name: &str| page.document.elements().any(|element| element.is(name));
        spots.has_script = has(SCRIPT_COMPONENT);
        spots.unknown.extend(has(GEO_COMPONENT).then(|| GEO_VARIABLE.into()));

        let is_template = |expression: &Expression| {
            expression.is_templated() || page.element_of(expression).is_in_template()
        };
        let has_templates = has("template")
            || page.expressions.iter().any(is_template)
            || page.states.iter().any(|state| state.is_templated);
        let binds_class = page.bindings.iter().any(|binding| page.property(binding) == "class");
        let general = [
            (has_templates, "templates and template tags"),
            (spots.has_script, "state set by `amp-script`"),
            (binds_class, "style sheets, so a class hides nothing"),
        ];
        spots.notes.extend(
            general.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()),
        );
        spots
    }

    fn add_handlers(&mut self, page: &Page, graph: &Graph) {
        let mut events = Vec::new();
        let mut methods = Vec::new();
        for handlers in &page.handlers {
            let text = handlers.text();
            let in_template = page.document.element(handlers.code.element).is_in_template();
            for handler in handlers.in_force() {
                let event = handlers.code.written(handler.event);
                events.extend(Some(event).filter(|event| !matches!(*event, "tap" | "")));
                for action in &handler.actions {
                    let is_run =
                        event == "tap" && !in_template && !handlers.code.is_templated(action.span);
                    let expression = action.expression.map(|index| &page.expressions[index]);
                    match (expression, Visibility::of_action(action.method(text))) {
                        (None, None) if is_run => {
                            methods.push(action.method(text));
                            self.shown_elsewhere.extend(graph.ids.get(action.target.of(text)));
                        }
                        _ if is_run => {}
                        (Some(expression), _) => match expression.keys() {
                            Some(keys) => self.set_elsewhere.extend(keys),
                            None => self.anything_is_set_elsewhere = true,
                        },
                        (None, _) => {
                            self.shown_elsewhere.extend(graph.ids.get(action.target.of(text)))
                        }
                    }
                }
            }
        }
        self.note("input events and others that are not taps", events);
        self.note("actions other than setting state, showing and hiding", methods);
    }

    fn note<'a>(&mut self, what: &str, names: impl IntoIterator<Item = &'a str>) {
        let names: Vec<String> =
            names.into_iter().collect::<BTreeSet<_>>().into_iter().take(12).map(quoted).collect();
        if !names.is_empty() {
            self.notes.push(format!("{what}: {}", names.join(", ")));
        }
    }

    /// Whether a result that reads these variables may be wrong for want of data.
    pub fn lacks(&self, reads: &[JsString]) -> bool {
        may_read(reads, &self.unknown)
    }

    /// Whether something other than a tap can change a result that reads these variables.
    pub fn can_change(&self, reads: &[JsString]) -> bool {
        self.has_script
            || self.anything_is_set_elsewhere
            || self.lacks(reads)
            || may_read(reads, &self.set_elsewhere)
    }
}

fn may_read(reads: &[JsString], variables: &FxHashSet<JsString>) -> bool {
    reads.iter().any(|name| variables.contains(name))
        || (reads_global(reads) && !variables.is_empty())
}
