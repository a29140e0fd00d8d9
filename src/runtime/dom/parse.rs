//! Makes live nodes from markup, as a browser's parser would.

use super::origin::{marked_source, unmarked};
use super::serialize::NESTED_BRACE;
use super::tree::{DOCUMENT, Gap, LiveDom, LiveNode, NodeId, Text};
use crate::markup::html::lowercase;
use crate::markup::html::parsed::{ORIGIN_ATTRIBUTE, ParsedId, ParsedNode, ParsedTree, ROOT};
use crate::page::Page;
use html5ever::{QualName, ns};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// html5ever compares each attribute of a tag with all before it.
const MAX_ATTRIBUTES: usize = 500;

/// Templates can render new markup without end, so their cache starts again after this much.
const MAX_CACHED_BYTES: usize = 4 << 20;

/// Parses what templates render, each text once: a search renders the same rows in many states.
#[derive(Default)]
pub struct RenderingParser {
    trees: FxHashMap<Box<str>, ParsedTree>,
    bytes: usize,
}

impl RenderingParser {
    /// Adds to `dom` a `<div>` that holds `html` and has no parent. AMP parses the markup between
    /// the tags of that `<div>`, so a stray `</div>` cuts it short.
    pub fn parse(&mut self, html: &str, dom: &mut LiveDom) -> NodeId {
        if self.bytes > MAX_CACHED_BYTES {
            *self = Self::default();
        }
        let tree = self.trees.entry(html.into()).or_insert_with(|| {
            let html = format!("<body><div>{}</div>", html.replace(NESTED_BRACE, "{"));
            let tree = ParsedTree::of(&html, false);
            self.bytes += 2 * html.len() + tree.nodes.len() * size_of::<ParsedNode>();
            tree
        });
        dom.import(tree, tree.nodes[body(tree)].children[0], None)
    }
}

impl LiveDom {
    pub fn of_page(page: &Page) -> Self {
        let mut dom = Self::default();
        let is_crowded =
            page.document.elements().any(|it| it.attributes().nth(MAX_ATTRIBUTES).is_some());
        let tree =
            ParsedTree::of(&if is_crowded { String::new() } else { marked_source(page) }, true);
        let root = dom.import(&tree, tree.nodes[ROOT].children[0], Some(DOCUMENT));
        if is_crowded {
            let what = format!("a tag with more than {MAX_ATTRIBUTES} attributes").into();
            dom[root].gap = Some(Gap { what, is_whole: true });
        }
        let mut ids = FxHashMap::default();
        for node in dom.subtree(DOCUMENT) {
            if let Some(id) = dom[node].get("id") {
                ids.entry(id.into()).or_insert(node);
            }
        }
        dom.ids = Rc::new(ids);
        dom
    }

    /// A `<body>` that holds `html`, and is in no tree.
    pub fn parse_body(&mut self, html: &str) -> NodeId {
        let tree = ParsedTree::of(&format!("<body>{}", html.replace(NESTED_BRACE, "{")), false);
        self.import(&tree, body(&tree), None)
    }

    /// Copies `root` and all that is in it, in document order.
    fn import(&mut self, tree: &ParsedTree, root: ParsedId, parent: Option<NodeId>) -> NodeId {
        let copy_of_root = NodeId::new(self.len());
        let mut forms = FxHashMap::default();
        let mut pending = vec![(root, parent)];
        while let Some((id, parent)) = pending.pop() {
            let parsed = &tree.nodes[id];
            let node = self.add(live_node(tree, parsed));
            if let Some(parent) = parent {
                self.append(parent, node);
            }
            // A `<form>` between a table's rows is left empty, but keeps the controls that follow.
            if self[node].is("form") {
                forms.insert(id, node);
            } else if let Some(&form) = parsed.form.and_then(|form| forms.get(&form))
                && self.is_attached(form)
                && !self.contains(form, node)
            {
                Rc::make_mut(&mut self.distant_forms).insert(node, form);
            }
            if !is_template_element(parsed) {
                pending.extend(parsed.children.iter().rev().map(|&child| (child, Some(node))));
            }
        }
        if tree.is_cut_short {
            let what = "markup that a browser repairs into too many elements".into();
            self[copy_of_root].gap = Some(Gap { what, is_whole: true });
        }
        copy_of_root
    }
}

/// The `<body>`, which is the last child of `<html>`.
fn body(tree: &ParsedTree) -> ParsedId {
    let html = &tree.nodes[tree.nodes[ROOT].children[0]];
    *html.children.last().expect("the parser implies a body")
}

fn is_template_element(node: &ParsedNode) -> bool {
    node.name.as_ref().is_some_and(|name| name.ns == ns!(html) && &*name.local == "template")
}

/// A name in lower case, with its prefix, such as `xlink:href`.
fn full_name(name: &QualName) -> Text {
    match name.prefix.as_deref() {
        None | Some("") => lowercase(&name.local).into(),
        Some(prefix) => format!("{prefix}:{}", &*name.local).into(),
    }
}

/// A copy of one node, without its children.
fn live_node(tree: &ParsedTree, parsed: &ParsedNode) -> LiveNode {
    let Some(name) = &parsed.name else {
        let text = &*parsed.text;
        let text =
            if text.contains(ORIGIN_ATTRIBUTE) { unmarked(text).into() } else { text.into() };
        return LiveNode { text, ..LiveNode::default() };
    };
    let attributes =
        parsed.attributes.iter().map(|found| (full_name(&found.name), (*found.value).into()));
    let mut node = LiveNode {
        name: full_name(name),
        attributes: attributes.collect(),
        origin: parsed.origin,
        ..LiveNode::default()
    };
    // AMP takes a `<template>` as the browser has parsed it, and a script as it is written.
    if is_template_element(parsed) {
        let mut content = LiveDom::default();
        for &child in &parsed.children {
            content.import(tree, child, Some(DOCUMENT));
        }
        node.template = Some(content.inner_html(DOCUMENT).into());
    } else if node.is("script") && node.has("template") {
        let written = parsed.children.first().map_or("", |&text| &tree.nodes[text].text);
        node.template = Some(written.into());
    }
    node
}
