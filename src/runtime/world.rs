//! A simulated page at one moment.

use super::code::CompiledExpression;
use super::dom::{LiveDom, NodeId, Text};
use super::network::{Request, Turns};
use super::shared_vec::SharedVec;
use super::style::StyleSheet;
use crate::expr::eval::store::Store;
use crate::expr::eval::{Object, Value};
use std::rc::Rc;

/// Everything about a page that can change. A copy is cheap.
#[derive(Clone, Default)]
pub struct World {
    pub store: Store,
    pub dom: LiveDom,
    pub sheet: Rc<StyleSheet>,
    pub bindings: LiveBindings,
    /// The components that start their work only once they show.
    pub awaiting_layout: Vec<NodeId>,
    /// The open lightboxes and sidebars, with the one on top last.
    pub overlays: Vec<NodeId>,
    /// The requests that the page has sent since it began to load.
    pub requests: SharedVec<Rc<Request>>,
    pub turns: Turns,
    /// Where the visitor has gone, if they have left the page.
    pub destination: Option<Text>,
    /// Roughly the memory that values, markup and requests have taken since the last restore.
    pub added_bytes: usize,
}

/// A binding that AMP has taken up, in the page as loaded or in what a template rendered.
#[derive(Clone)]
pub struct LiveBinding {
    pub node: NodeId,
    pub property: Text,
    pub expression: Rc<CompiledExpression>,
}

#[derive(Clone, Default)]
pub struct LiveBindings {
    pub all: Rc<Vec<LiveBinding>>,
    /// The last result of each binding, which is undefined at first.
    pub results: SharedVec<Value>,
    /// The state with which all bindings were last evaluated.
    pub evaluated: Option<Rc<Object>>,
    /// How many state actions have run, up to two. Each raises the limit on bindings by half.
    pub state_actions: usize,
}

impl World {
    /// Roughly the memory that no other world shares, `added_bytes` aside.
    pub fn own_bytes(&self) -> usize {
        let LiveBindings { all, results, .. } = &self.bindings;
        // A list that no other copy shares may hold trees that were parsed for it alone.
        let of_bindings = if Rc::strong_count(all) == 1 { all.len() * 256 } else { 0 };
        size_of::<Self>()
            + self.dom.own_bytes()
            + of_bindings
            + results.own_bytes(|_| 0)
            + self.requests.own_bytes(|_| 0)
    }
}
