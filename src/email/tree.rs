//! An email's elements as the validator nests them, each with the spec that it is judged by.

use super::draft::Draft;
use super::stage::Stage;
use super::values;
use crate::amp::scripts::Script;
use crate::markup::html::{Element, Outline};
use crate::spec::email::tags::{BOILERPLATE, TAGS};
use crate::spec::email::{Presence, TagSpec, Text, extensions};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::LazyLock;

pub struct Tree<'d> {
    pub draft: &'d Draft<'d>,
    pub outline: Outline,
    specs: Vec<Option<&'static TagSpec>>,
}

/// An element in the tree, written or implied.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

static SPECS: LazyLock<FxHashMap<&str, SmallVec<[&TagSpec; 2]>>> = LazyLock::new(|| {
    let mut specs = FxHashMap::<_, SmallVec<_>>::default();
    for spec in TAGS {
        spec.names.split(' ').for_each(|name| specs.entry(name).or_default().push(spec));
    }
    specs
});

/// Each use of a tag, the plainest first.
pub fn specs_of(tag: &str) -> &'static [&'static TagSpec] {
    SPECS.get(tag).map_or(&[], |specs| specs)
}

impl<'d> Tree<'d> {
    pub fn of(draft: &'d Draft) -> Self {
        let outline =
            Outline::of(&draft.page.document, &draft.view(), draft.stage == Stage::Partial);
        let mut tree = Self { draft, outline, specs: Vec::new() };
        tree.specs = tree.nodes().map(choose_spec).collect();
        tree
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.outline.nodes.len()).map(|index| Node { tree: self, index })
    }

    /// The nodes that have a start tag.
    pub fn written(&self) -> impl Iterator<Item = (Node<'_>, Element<'d, 'd>)> {
        let document = &self.draft.page.document;
        let origins = self.outline.nodes.iter().map(|it| it.origin);
        self.nodes()
            .zip(origins)
            .filter_map(|(node, origin)| Some((node, document.element(origin?))))
    }
}

impl<'t> Node<'t> {
    pub fn draft(self) -> &'t Draft<'t> {
        self.tree.draft
    }

    pub fn name(self) -> &'t str {
        &self.tree.outline.nodes[self.index].name
    }

    pub fn element(self) -> Option<Element<'t, 't>> {
        Some(self.tree.draft.page.document.element(self.tree.outline.nodes[self.index].origin?))
    }

    /// None if the validator has no use of the tag that fits.
    pub fn spec(self) -> Option<&'static TagSpec> {
        self.tree.specs[self.index]
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { index: self.tree.outline.nodes[self.index].parent?, ..self })
    }

    /// The elements around it, from its parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let nodes = &self.tree.outline.nodes;
        let indices = std::iter::successors(Some(self.index + 1), |&at| Some(nodes.get(at)?.end));
        indices
            .take_while(move |&at| at < nodes[self.index].end)
            .map(move |index| Self { index, ..self })
    }
}

fn choose_spec(node: Node) -> Option<&'static TagSpec> {
    let specs = specs_of(node.name());
    let (Some(element), [_, _, ..]) = (node.element(), specs) else {
        return specs.first().copied();
    };
    if let Some(spec) = script_spec(element, node.draft()).or_else(|| boilerplate_spec(element)) {
        return Some(spec);
    }
    let selector = |spec: &TagSpec| {
        let mut attributes = spec.attributes.iter();
        attributes.find(|it| matches!(it.presence, Presence::Selects | Presence::SelectsByValue))
    };
    let selects = |spec: &&&TagSpec| match selector(spec) {
        Some(wanted) => element.attribute(wanted.names).is_some_and(|it| {
            wanted.presence == Presence::Selects || values::allows(wanted.value, &it.value())
        }),
        None => spec.parent.is_some_and(|it| {
            it != "head" && node.parent().is_some_and(|parent| parent.name() == it)
        }),
    };
    specs.iter().rfind(selects).or_else(|| specs.iter().find(|it| selector(it).is_none())).copied()
}

/// A script that is meant to load AMP or an extension is judged as that, even with a wrong address.
fn script_spec(element: Element, draft: &Draft) -> Option<&'static TagSpec> {
    if !element.is("script") {
        return None;
    }
    let src = element.attribute("src");
    let address = src.map(|it| it.value()).unwrap_or_default();
    let is_runtime = || {
        matches!(Script::at(&address), Script::Runtime | Script::Missing)
            || address.rsplit('/').next().is_some_and(|file| file.starts_with("v0."))
            || (src.is_some_and(|it| draft.has_value(it.value_span)) && element.has("async"))
    };
    if element.has("custom-element")
        || element.has("custom-template")
        || matches!(Script::at(&address), Script::Extension { .. })
    {
        Some(&extensions::SCRIPT)
    } else {
        is_runtime().then(|| specs_of("script")[0])
    }
}

/// A `<style>` that is meant to be the boilerplate, such as a page's, is judged as that.
fn boilerplate_spec(element: Element) -> Option<&'static TagSpec> {
    let is_meant = element.is("style")
        && !element.has("amp-custom")
        && (element.inner_html().trim() == BOILERPLATE
            || element.attributes().any(|it| it.name().contains("boiler")));
    specs_of("style").iter().copied().find(|it| is_meant && it.text == Text::Boilerplate)
}
