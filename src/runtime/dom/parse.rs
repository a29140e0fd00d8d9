//! Builds the tree from markup.

use super::serialize::{NESTED_BRACE, ORIGIN};
use super::{DOCUMENT, Dom, Node, NodeId};
use crate::markup::html::tags::{ContentModel, content};
use crate::markup::html::{Document, Element, ElementId, Unescaped, decode_text, text_of};
use crate::text::{Edit, Span, apply_edits};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A browser makes deeper elements siblings.
const MAX_DEPTH: usize = 512;

/// Each template inside another is parsed once more, so those further in are taken as written.
const MAX_NESTING: usize = 8;

const TABLE_PARTS: &[&str] = &["table", "thead", "tbody", "tfoot", "tr"];

impl Dom {
    pub fn of_page(document: &Document) -> Self {
        let mut dom = Self::default();
        Builder { dom: &mut dom, document, is_page: true, is_template: false }.fill(DOCUMENT, None);
        let mut ids = FxHashMap::default();
        for node in dom.subtree(DOCUMENT) {
            if let Some(id) = dom[node].get("id") {
                ids.entry(id.into()).or_insert(node);
            }
        }
        Self { ids: Rc::new(ids), ..dom }
    }

    /// A `<div>` that holds `html`, and is in no tree yet.
    pub fn parse(&mut self, html: &str) -> NodeId {
        let root = self.create(None, "div", &[]);
        let document = &Document::parse(html);
        Builder { dom: self, document, is_page: false, is_template: false }.fill(root, None);
        root
    }
}

struct Builder<'a> {
    dom: &'a mut Dom,
    document: &'a Document<'a>,
    /// Otherwise the document is what a template rendered.
    is_page: bool,
    is_template: bool,
}

/// An element that is being filled.
struct Open {
    /// Where its content goes.
    node: NodeId,
    end: usize,
    element: Option<ElementId>,
}

impl Builder<'_> {
    /// Adds the content of `outer`, or else the whole document, to `root`.
    fn fill(&mut self, root: NodeId, outer: Option<Element>) {
        let document = self.document;
        let span = outer.map_or(Span::whole(document.source), Element::content);
        let elements: Vec<Element> = outer
            .map_or_else(|| document.elements().collect(), |outer| outer.descendants().collect());
        let mut open =
            vec![Open { node: root, end: span.end(), element: outer.map(|outer| outer.id) }];
        let mut read = span.start();
        for element in elements {
            if element.start_tag().start() < read {
                continue;
            }
            let parent = element.parent().map(|parent| parent.id);
            while open.len() > 1 && open[open.len() - 1].element != parent {
                let closed = open.pop().expect("there are several");
                self.text(closed.node, &mut read, closed.end);
            }
            let parent = open[open.len().min(MAX_DEPTH) - 1].node;
            self.text(parent, &mut read, element.start_tag().start());
            let node = self.element(element, parent);
            let is_read =
                element.is("template") || content(&element.name()) == ContentModel::RawText;
            read = if is_read && !element.is_svg() {
                element.content().end()
            } else {
                element.start_tag().end()
            };
            open.push(Open { node, end: element.content().end(), element: Some(element.id) });
        }
        open.into_iter().rev().for_each(|closed| self.text(closed.node, &mut read, closed.end));
    }

    fn text(&mut self, parent: NodeId, read: &mut usize, end: usize) {
        let text = text_of(&self.document.source[*read..end.max(*read)]);
        *read = end.max(*read);
        if text.is_empty() {
            return;
        }
        // A browser moves loose text out of a table, even a template's section tags.
        let is_loose = self.dom[parent].is_any(TABLE_PARTS) && !text.trim().is_empty();
        let table = self.dom.closest(parent, |node| node.is("table")).filter(|_| is_loose);
        let node = self.dom.add(Node { text: text.into(), ..Node::default() });
        match table.and_then(|table| self.dom[table].parent) {
            Some(outer) => {
                self.dom.append(outer, node);
                let children = &mut self.dom[outer].children;
                let last = children.len() - 1;
                children.swap(last - 1, last);
            }
            None => self.dom.append(parent, node),
        }
    }

    /// The node that takes the element's content.
    fn element(&mut self, element: Element, mut parent: NodeId) -> NodeId {
        // What follows `</body>` is still in the body.
        if self.is_page && (parent == DOCUMENT || self.dom[parent].is("html")) {
            let html = self.dom.children(DOCUMENT).next().unwrap_or(DOCUMENT);
            let body = self.dom.children(html).find(|&child| self.dom[child].is("body"));
            parent = body.unwrap_or(parent);
        }
        let is_table_part = element.is_any(&TABLE_PARTS[1..]) || element.is_any(&["td", "th"]);
        if is_table_part
            && !self.is_template
            && self.dom.closest(parent, |node| node.is("table")).is_none()
        {
            return parent;
        } else if element.is("tr") && self.dom[parent].is("table") {
            let last = self.dom.children(parent).next_back();
            let implied =
                last.filter(|&last| self.dom[last].is("tbody") && self.dom[last].origin.is_none());
            parent = implied.unwrap_or_else(|| self.dom.create(Some(parent), "tbody", &[]));
        }
        let attributes =
            element.attributes().filter(|attribute| !attribute.is(ORIGIN)).map(|attribute| {
                let written = attribute.written_value();
                let value = Unescaped::new(written)
                    .map_or_else(|| written.into(), |value| value.text.into());
                (attribute.name().into(), value)
            });
        let marked = || element.value(ORIGIN)?.parse::<u32>().ok().map(ElementId::from_raw);
        let written = element.content().of(self.document.source);
        let text = match &*element.name() {
            _ if element.is_svg() => String::new(),
            "textarea" => {
                let text = decode_text(written);
                text.strip_prefix('\n').unwrap_or(&text).into()
            }
            "title" => decode_text(written),
            name if content(name) == ContentModel::RawText => written.into(),
            _ => String::new(),
        };
        let node = Node {
            name: element.name().into(),
            text: text.into(),
            attributes: attributes.collect(),
            origin: if self.is_page { Some(element.id) } else { marked() },
            template: self.template(element).map(Into::into),
            ..Node::default()
        };
        let node = self.dom.add(node);
        self.dom.append(parent, node);
        node
    }

    /// AMP takes a `<template>` as the browser has parsed it, and a script as it is written.
    fn template(&self, element: Element) -> Option<String> {
        let content = element.content();
        let is_script = element.is("script") && element.has("template");
        if !element.is("template") && !is_script {
            return None;
        } else if !self.is_page {
            return Some(content.of(self.document.source).replace(NESTED_BRACE, "{"));
        } else if is_script
            || element.lineage().filter(|outer| outer.is("template")).count() > MAX_NESTING
        {
            let mark = |inner: Element| {
                let at = inner.name_span().end() - content.start();
                Edit::new(Span::sized(at, 0), format!(" {ORIGIN}={} ", inner.id.index()))
            };
            let marks: Vec<Edit> = element.descendants().map(mark).collect();
            return Some(apply_edits(content.of(self.document.source), &marks));
        }
        let mut dom = Dom::default();
        Builder { dom: &mut dom, is_template: true, ..*self }.fill(DOCUMENT, Some(element));
        Some(dom.inner_html(DOCUMENT))
    }
}
