//! The way by which each state was first reached.

use crate::markup::html::Element;
use crate::page::Page;
use crate::runtime::{Gesture, LiveDom};
use crate::text::wording::abridged;
use crate::text::{Source, TextPosition};
use index_vec::IndexVec;
use serde_json::{Value, json};

index_vec::define_index_type! { pub struct StateId = u32; }

#[derive(Clone)]
pub struct TrailStep {
    /// The key of the step in a scenario, such as `tap`.
    pub kind: &'static str,
    /// A selector, or the name of a key.
    pub target: String,
    pub value: Option<String>,
    /// The element as a reader would know it, such as `<button> "Go"`.
    pub label: String,
    pub place: Option<TextPosition>,
}

impl TrailStep {
    /// The step as a scenario has it.
    pub fn to_json(&self) -> Value {
        let mut step = json!({self.kind: self.target});
        if let Some(value) = &self.value {
            step["value"] = json!(value);
        }
        step
    }
}

pub struct Trail<'p> {
    page: &'p Page<'p>,
    source: &'p Source<'p>,
    steps: IndexVec<StateId, Option<(StateId, TrailStep)>>,
}

impl<'p> Trail<'p> {
    pub fn new(page: &'p Page<'p>, source: &'p Source<'p>) -> Self {
        Self { page, source, steps: IndexVec::new() }
    }

    pub fn push(&mut self, last: Option<(StateId, TrailStep)>) -> StateId {
        self.steps.push(last)
    }

    pub fn path(&self, last: Option<(StateId, TrailStep)>) -> Vec<TrailStep> {
        let backward = std::iter::successors(last, |(state, _)| self.steps[*state].clone());
        let mut path: Vec<TrailStep> = backward.map(|(_, step)| step).collect();
        path.reverse();
        path
    }

    /// Describes a gesture. `dom` is the page before it.
    pub fn step(&self, dom: &LiveDom, gesture: &Gesture) -> TrailStep {
        let (kind, node, value) = match gesture {
            Gesture::Tap(node) => ("tap", node, None),
            Gesture::Fill { field, text } => ("fill", field, Some(text.clone())),
            Gesture::Select { select, option } => ("select", select, dom.value(*option)),
            Gesture::Press { key, .. } => {
                return TrailStep {
                    kind: "press",
                    target: key.name().into(),
                    value: None,
                    label: key.name().into(),
                    place: None,
                };
            }
        };
        let element = &dom[*node];
        let text = match element.get("aria-label") {
            Some(label) => label.into(),
            None if element.is_field() => {
                element.get("name").or(element.get("id")).unwrap_or_default().into()
            }
            None => dom.text_content(*node),
        };
        let tag = format!("<{}>", element.name);
        let origin = dom
            .ancestors(*node)
            .find_map(|id| dom[id].origin)
            .map(|origin| self.page.document.element(origin));
        TrailStep {
            kind,
            target: dom.selector_of(*node),
            value,
            label: if text.trim().is_empty() {
                tag
            } else {
                format!("{tag} \"{}\"", abridged(&text, 32))
            },
            place: origin.map(Element::start_tag).map(|tag| self.source.locate(tag.start())),
        }
    }
}
