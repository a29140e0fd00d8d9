//! The live tree and its nodes. A copy of the tree is cheap, and shares what it does not change.

pub use super::state::NodeId;

use super::state::{ComponentState, FieldState};
use crate::markup::html::ElementId;
use crate::runtime::shared_vec::SharedVec;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub type Text = Rc<str>;

/// The parent of `<html>`.
pub const DOCUMENT: NodeId = NodeId::from_raw_unchecked(0);

#[derive(Clone, Default)]
pub struct LiveNode {
    /// The tag's name in lower case. Empty for a text node.
    pub name: Text,
    /// The text of a text node, or what `[text]` has put in the place of an element's children.
    pub text: Text,
    pub attributes: Vec<(Text, Text)>,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// The element of the page's source that this node was made from, perhaps through a template.
    pub origin: Option<ElementId>,
    /// The markup of a template.
    pub template: Option<Text>,
    /// A hash of the markup that a template rendered, on the root of the result.
    pub rendering: Option<u64>,
    pub gap: Option<Gap>,
    pub field: FieldState,
    pub component: ComponentState,
}

/// Something about an element that the simulator does not model.
#[derive(Clone)]
pub struct Gap {
    pub what: Text,
    /// Whether the element's attributes and visibility are unknown too, and not only its content.
    pub is_whole: bool,
}

/// The elements of a running page, which bindings, templates and components change.
#[derive(Clone)]
pub struct LiveDom {
    nodes: SharedVec<Rc<LiveNode>>,
    pub focus: Option<NodeId>,
    /// The element that the fragment of the page's address names.
    pub target: Option<NodeId>,
    /// How often a node of this tree or of a copy has been read. A search counts that as its work.
    visits: Rc<Cell<usize>>,
    /// The first element with each id, in the page as loaded.
    pub(super) ids: Rc<FxHashMap<Text, NodeId>>,
    /// The controls that the parser gave to a form that is not around them, each with that form.
    pub(super) distant_forms: Rc<FxHashMap<NodeId, NodeId>>,
}

impl LiveNode {
    pub fn is(&self, name: &str) -> bool {
        *self.name == *name
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        names.contains(&&*self.name)
    }

    pub fn is_element(&self) -> bool {
        !self.name.is_empty()
    }

    pub fn is_amp(&self) -> bool {
        self.name.starts_with("amp-")
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| **own == *name).map(|(_, value)| &**value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn set(&mut self, name: &str, value: &str) {
        match self.attributes.iter_mut().find(|(own, _)| **own == *name) {
            Some((_, old)) => *old = value.into(),
            None => self.attributes.push((name.into(), value.into())),
        }
    }

    pub fn set_default(&mut self, name: &str, value: &str) {
        if !self.has(name) {
            self.set(name, value);
        }
    }

    /// Adds or removes an attribute that has no value.
    pub fn toggle(&mut self, name: &str, is_present: bool) {
        if is_present {
            self.set(name, "");
        } else {
            self.attributes.retain(|(own, _)| **own != *name);
        }
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.get("class").unwrap_or_default().split_ascii_whitespace()
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.classes().any(|own| own == class)
    }

    fn bytes(&self) -> usize {
        let values = self.attributes.iter().map(|(_, value)| value).chain([&self.text]);
        let own = values.filter(|text| Rc::strong_count(text) == 1).map(|text| text.len() + 16);
        size_of::<Self>()
            + size_of_val(&*self.attributes)
            + size_of_val(&*self.children)
            + own.sum::<usize>()
    }
}

impl Index<NodeId> for LiveDom {
    type Output = LiveNode;

    fn index(&self, id: NodeId) -> &LiveNode {
        self.visits.set(self.visits.get().saturating_add(1));
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for LiveDom {
    fn index_mut(&mut self, id: NodeId) -> &mut LiveNode {
        Rc::make_mut(&mut self.nodes[id.index()])
    }
}

impl Default for LiveDom {
    fn default() -> Self {
        let mut dom = Self {
            nodes: SharedVec::default(),
            focus: None,
            target: None,
            visits: Rc::default(),
            ids: Rc::default(),
            distant_forms: Rc::default(),
        };
        dom.add(LiveNode::default());
        dom
    }
}

impl LiveDom {
    /// The number of nodes, those that were removed included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn visits(&self) -> usize {
        self.visits.get()
    }

    /// The nodes of an earlier copy that may have been changed since.
    pub fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = NodeId> {
        let unshared = self.nodes.unshared_with(&earlier.nodes);
        unshared.filter(|&at| !Rc::ptr_eq(&self.nodes[at], &earlier.nodes[at])).map(NodeId::new)
    }

    /// Roughly the memory that no other copy shares.
    pub fn own_bytes(&self) -> usize {
        self.nodes.own_bytes(|node| if Rc::strong_count(node) == 1 { node.bytes() } else { 0 })
    }

    pub(super) fn add(&mut self, node: LiveNode) -> NodeId {
        self.nodes.push(Rc::new(node));
        NodeId::new(self.len() - 1)
    }

    /// A new last child of `parent`, or without one, an element that is in no tree yet.
    pub fn create(
        &mut self,
        parent: Option<NodeId>,
        name: &str,
        attributes: &[(&str, &str)],
    ) -> NodeId {
        let attributes =
            attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let id = self.add(LiveNode { name: name.into(), attributes, ..LiveNode::default() });
        if let Some(parent) = parent {
            self.append(parent, id);
        }
        id
    }

    /// Makes `child`, which must have no parent, the last child of `parent`.
    pub fn append(&mut self, parent: NodeId, child: NodeId) {
        self[child].parent = Some(parent);
        self[parent].children.push(child);
    }

    pub fn detach(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent.take() {
            self[parent].children.retain(|&child| child != id);
        }
    }

    /// Detaches those of an element's children that are `wanted`.
    pub fn take_children(&mut self, id: NodeId, wanted: impl Fn(&LiveNode) -> bool) -> Vec<NodeId> {
        let (taken, kept): (Vec<_>, _) =
            self[id].children.iter().partition(|&&child| wanted(&self[child]));
        self[id].children = kept;
        taken.iter().for_each(|&child| self[child].parent = None);
        taken
    }

    pub fn set_text(&mut self, id: NodeId, text: Text) {
        self.take_children(id, |_| true);
        self[id].text = text;
    }

    pub fn toggle_class(&mut self, id: NodeId, class: &str, is_present: bool) {
        if self[id].has_class(class) != is_present {
            let others = self[id].classes().filter(|own| *own != class);
            let classes = others.chain(is_present.then_some(class)).collect::<Vec<_>>().join(" ");
            self[id].set("class", &classes);
        }
    }

    /// This element, then each one around it.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent).filter(|&id| id != DOCUMENT)
    }

    pub fn closest(&self, id: NodeId, is_wanted: impl Fn(&LiveNode) -> bool) -> Option<NodeId> {
        self.ancestors(id).find(|&id| is_wanted(&self[id]))
    }

    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        self.ancestors(inner).any(|id| id == outer)
    }

    pub fn is_attached(&self, id: NodeId) -> bool {
        self.ancestors(id).last().is_some_and(|top| self[top].parent == Some(DOCUMENT))
    }

    /// The elements among a node's children.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self[id].children.iter().copied().filter(|&child| self[child].is_element())
    }

    /// This node and all below it, in document order.
    pub fn nodes(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![id];
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            pending.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// This element and all below it, in document order.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes(id).filter(|&id| self[id].is_element())
    }

    /// The elements below `id` that are `wanted`.
    pub fn find(&self, id: NodeId, wanted: impl Fn(&LiveNode) -> bool) -> Vec<NodeId> {
        self.subtree(id).filter(|&inner| inner != id && wanted(&self[inner])).collect()
    }

    pub fn by_id(&self, id: &str) -> Option<NodeId> {
        let known = self.ids.get(id).copied().filter(|&node| self.is_attached(node));
        known.or_else(|| self.subtree(DOCUMENT).find(|&node| self[node].get("id") == Some(id)))
    }

    pub fn text_content(&self, id: NodeId) -> String {
        self.nodes(id).map(|id| &*self[id].text).collect()
    }
}
