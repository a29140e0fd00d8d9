//! The way by which each state was first reached.

use super::moves::Move;
use crate::markup::html::Element;
use crate::page::Page;
use crate::runtime::dom::Dom;
use crate::runtime::gestures::Gesture;
use crate::text::wording::abridged;
use crate::text::{LineColumn, Source};
use index_vec::IndexVec;
use serde_json::{Value, json};

index_vec::define_index_type! { pub struct StateId = u32; }

#[derive(Clone)]
pub struct Step {
    /// The key of the step in a scenario, such as `tap`.
    pub kind: &'static str,
    /// A selector, or the name of a key.
    pub target: String,
    pub value: Option<String>,
    /// Such as `<button> "Go"`.
    pub label: String,
    pub place: Option<LineColumn>,
}

impl Step {
    /// As a scenario has it.
    pub fn to_json(&self) -> Value {
        let mut step = json!({self.kind: self.target});
        self.value.iter().for_each(|value| step["value"] = json!(value));
        step
    }
}

pub struct Trail<'p> {
    page: &'p Page<'p>,
    source: &'p Source<'p>,
    steps: IndexVec<StateId, Option<(StateId, Step)>>,
}

impl<'p> Trail<'p> {
    pub fn new(page: &'p Page<'p>, source: &'p Source<'p>) -> Self {
        Self { page, source, steps: IndexVec::new() }
    }

    pub fn push(&mut self, last: Option<(StateId, Step)>) -> StateId {
        self.steps.push(last)
    }

    pub fn path(&self, last: Option<(StateId, Step)>) -> Vec<Step> {
        let backward = std::iter::successors(last, |(state, _)| self.steps[*state].clone());
        let mut path: Vec<Step> = backward.map(|(_, step)| step).collect();
        path.reverse();
        path
    }

    /// `dom` is the page before the move.
    pub fn step(&self, dom: &Dom, Move { node, gesture }: &Move) -> Step {
        let (kind, value) = match gesture {
            Gesture::Tap => ("tap", None),
            Gesture::Fill(text) => ("fill", Some(text.clone())),
            Gesture::Select(option) => ("select", dom.value(*option)),
            Gesture::Escape => {
                return Step {
                    kind: "press",
                    target: "Escape".into(),
                    value: None,
                    label: "Escape".into(),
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
            .lineage(*node)
            .find_map(|id| dom[id].origin)
            .map(|origin| self.page.document.element(origin));
        Step {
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
