//! What a page does that taps alone do not show.

use crate::expr::JsString;
use crate::page::{Expression, Page};
use crate::runtime::graph::{Wiring, visibility};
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
    pub shown_elsewhere: FxHashSet<usize>,
}

impl BlindSpots {
    pub fn new(page: &Page, wiring: &Wiring) -> Self {
        let mut spots = Self::default();
        spots.add_handlers(page, wiring);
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
        spots.has_script = has("amp-script");
        spots.unknown.extend(has("amp-geo").then(|| "ampGeo".into()));

        let is_template = |expression: &Expression| {
            expression.is_templated() || page.element_of(expression).is_in_template()
        };
        let has_templates = has("template")
            || page.expressions.iter().any(is_template)
            || page.states.iter().any(|state| state.is_templated);
        let binds_class = page.bindings.iter().any(|binding| binding.property == "class");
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

    fn add_handlers(&mut self, page: &Page, wiring: &Wiring) {
        let (mut events, mut methods) = (Vec::new(), Vec::new());
        for handlers in &page.handlers {
            let (text, in_template) =
                (handlers.text(), page.document.element(handlers.code.element).is_in_template());
            for handler in handlers.in_force() {
                let event = handlers.code.written(handler.event);
                events.extend(Some(event).filter(|event| !matches!(*event, "tap" | "")));
                for action in &handler.actions {
                    let is_run =
                        event == "tap" && !in_template && !handlers.code.is_templated(action.span);
                    let expression =
                        handlers.expression_of(action).map(|index| &page.expressions[index]);
                    match (expression, visibility(action.method(text))) {
                        (None, None) if is_run => {
                            methods.push(action.method(text));
                            self.shown_elsewhere.extend(wiring.ids.get(action.target.of(text)));
                        }
                        _ if is_run => {}
                        (Some(expression), _) => match expression.keys() {
                            Some(keys) => self.set_elsewhere.extend(keys),
                            None => self.anything_is_set_elsewhere = true,
                        },
                        (None, _) => {
                            self.shown_elsewhere.extend(wiring.ids.get(action.target.of(text)))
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
        reads.iter().any(|name| {
            self.unknown.contains(name) || (name.is("global") && !self.unknown.is_empty())
        })
    }

    /// Whether something other than a tap can change a result that reads these variables.
    pub fn can_change(&self, reads: &[JsString]) -> bool {
        let is_set = |name: &JsString| {
            self.set_elsewhere.contains(name)
                || (name.is("global") && !self.set_elsewhere.is_empty())
        };
        self.has_script
            || self.anything_is_set_elsewhere
            || self.lacks(reads)
            || reads.iter().any(is_set)
    }
}
