//! Renders an amp-mustache template: text is put in, the result is parsed, and then sanitised.

use super::dom::{LiveDom, LiveNode, NodeId};
use super::log::RunFault;
use super::mustache::render;
use super::network::resolved;
use super::simulator::Simulator;
use crate::amp::bindings::bound_property;
use crate::amp::mustache;
use crate::amp::sanitizer::{self, AttributeVerdict, Sanitizer, TagVerdict};
use crate::expr::eval::{EvalError, Value};
use crate::spec::documents::{BINDING_PREFIX, OPTIMIZER_MARK};
use crate::text::wording::quoted;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// How many nodes a page may ever have had.
const MAX_NODES: usize = 500_000;

impl Simulator {
    /// The template that `owner` names or holds.
    pub(super) fn template_of(&self, owner: NodeId) -> Option<NodeId> {
        let dom = &self.world.dom;
        let found = match dom[owner].get("template") {
            Some(id) => dom.by_id(id),
            None => dom.subtree(owner).find(|&inner| dom[inner].template.is_some()),
        };
        found.filter(|&template| dom[template].template.is_some())
    }

    /// One element for each of `items`, in no tree yet. None if that fails, which is logged.
    pub(super) fn render(&mut self, owner: NodeId, items: &[Value]) -> Option<Vec<NodeId>> {
        let Some(node) = self.template_of(owner) else {
            self.report(RunFault::Component, owner, "it has no template");
            return None;
        };
        if !self.has_script("amp-mustache") {
            self.report(
                RunFault::Component,
                node,
                "the page does not load amp-mustache, so nothing is rendered",
            );
            return None;
        }
        let source = self.world.dom[node].template.clone()?;
        let template = match mustache::parse(&source) {
            Ok(template) => template,
            Err(why) => {
                self.report(RunFault::Component, node, why.to_string());
                return None;
            }
        };
        let sanitizer = Sanitizer::new(self.profile(), &self.page.get().scripts);
        let mut roots = Vec::new();
        for item in items {
            let html = render(&template, item, sanitize_triple_braces).and_then(|html| {
                if self.world.dom.len() < MAX_NODES { Ok(html) } else { Err(EvalError::TooLarge) }
            });
            let html = match html {
                Ok(html) => html,
                Err(error) => {
                    self.refuse(owner, error);
                    return None;
                }
            };
            self.work += html.len();
            let nodes = self.world.dom.len();
            let wrapper = self.renderings.parse(&html, &mut self.world.dom);
            self.world.added_bytes +=
                (self.world.dom.len() - nodes) * size_of::<LiveNode>() + html.len();
            for (element, why) in sanitize(&mut self.world.dom, wrapper, sanitizer, false) {
                self.report(RunFault::Component, element, why);
            }
            let root = unwrapped(&mut self.world.dom, wrapper);
            self.world.dom[root].rendering =
                Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(&html));
            roots.push(root);
        }
        Some(roots)
    }
}

/// The root of a rendering: its only element, or else the `<div>` around it.
fn unwrapped(dom: &mut LiveDom, wrapper: NodeId) -> NodeId {
    let is_blank = |node: &LiveNode| !node.is_element() && node.text.trim().is_empty();
    let content: Vec<NodeId> =
        dom[wrapper].children.iter().copied().filter(|&id| !is_blank(&dom[id])).collect();
    match content[..] {
        [only] if dom[only].is_element() => {
            dom.detach(only);
            only
        }
        _ => wrapper,
    }
}

fn sanitize_triple_braces(html: &str) -> String {
    let mut dom = LiveDom::default();
    let root = dom.parse_body(html);
    for id in dom.subtree(root).collect::<Vec<_>>() {
        // Data cannot claim a place in the page's source.
        dom[id].origin = None;
        dom[id].attributes.retain(|(name, _)| sanitizer::keeps_attribute_in_data(name));
    }
    sanitize(&mut dom, root, Sanitizer::default(), true);
    dom.inner_html(root)
}

/// Cleans what is in `parent`, and returns the errors that AMP logs as it does.
fn sanitize(
    dom: &mut LiveDom,
    parent: NodeId,
    sanitizer: Sanitizer,
    is_data: bool,
) -> Vec<(NodeId, String)> {
    let mut errors = Vec::new();
    let is_in_svg = dom.closest(parent, |node| node.is("svg")).is_some();
    let mut kept = Vec::new();
    for id in dom[parent].children.clone() {
        if !dom[id].is_element() {
            kept.push(id);
            continue;
        }
        errors.extend(sanitize(dom, id, sanitizer, is_data));
        let verdict = match is_data {
            true => sanitizer::tag_in_data(&dom[id].name),
            false => sanitizer.tag(&dom[id].name, dom[id].get("type"), is_in_svg),
        };
        match verdict {
            TagVerdict::Kept => {
                let refusals = sanitize_attributes(&mut dom[id], sanitizer, is_in_svg);
                errors.extend(refusals.into_iter().map(|why| (id, why)));
                kept.push(id);
            }
            TagVerdict::Unwrapped => kept.extend(dom[id].children.clone()),
            TagVerdict::RemovedWithContent => {}
        }
    }
    kept.iter().for_each(|&id| dom[id].parent = Some(parent));
    dom[parent].children = kept;
    errors
}

fn sanitize_attributes(node: &mut LiveNode, sanitizer: Sanitizer, is_in_svg: bool) -> Vec<String> {
    let mut errors = Vec::new();
    for (name, value) in std::mem::take(&mut node.attributes) {
        let value = value.trim();
        if let Some(property) = bound_property(&name) {
            node.set(&[BINDING_PREFIX, property].concat(), value);
            node.set(OPTIMIZER_MARK, "");
            continue;
        }
        match sanitizer.attribute(&node.name, &name, value, is_in_svg) {
            AttributeVerdict::Kept if matches!(&*name, "href" | "src") && !value.is_empty() => {
                node.set(&name, &resolved(value));
            }
            AttributeVerdict::Kept => {
                node.set(&name, value);
            }
            AttributeVerdict::Refused => errors.push(format!(
                "a template may not render {} on `<{}>`",
                quoted(&format!("{name}={value}")),
                node.name
            )),
            AttributeVerdict::Shadows | AttributeVerdict::Dropped => {}
        }
    }
    if node.is("a") && node.has("href") && node.get("target") != Some("_blank") {
        node.set("target", "_top");
    }
    errors
}
