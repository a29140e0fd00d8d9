//! Builds a [`Document`] from tokens. It nests elements as a browser does in well-formed pages,
//! but never moves one, as a browser would to repair a table or misnested formatting.

use super::tags::{ContentModel, TABLE, TagTable};
use super::tokenizer::{Name, RawAttribute, Token, Tokenizer};
use super::{Comment, Document, ElementId, MAX_DEPTH, Namespace, Node};
use crate::text::Span;
use index_vec::IndexVec;
use rustc_hash::FxHashSet;

const HASH_BITS: u32 = 8;

impl<'s> Document<'s> {
    pub fn parse(source: &'s str) -> Self {
        Self::parse_masked(source, source.as_bytes())
    }

    /// Takes the structure from `view`, a copy of `source` in which some bytes are replaced.
    pub fn parse_masked(source: &'s str, view: &[u8]) -> Self {
        // Few pages are denser than this. Blocks of the same size are reused while they are cached.
        let tags = (source.len() / 32).max(1024);
        let document = Self {
            source,
            nodes: IndexVec::with_capacity(tags),
            attributes: Vec::with_capacity(2 * tags),
            comments: Vec::with_capacity(64),
        };
        let mut builder = Builder {
            document,
            view,
            tags: &TABLE,
            open: Vec::with_capacity(32),
            floor: 0,
            namespace: Namespace::Html,
            open_counts: [0; _],
        };
        builder.read(Span::whole(source));
        builder.document
    }
}

/// An element whose end tag is still to come.
#[derive(Clone, Copy)]
struct Open {
    id: ElementId,
    name: Name,
    /// The bit by which a start tag says that it ends this element.
    bit: u16,
    /// The namespace of what follows its end.
    outer_namespace: Namespace,
    /// Whether its children are in a template.
    is_template: bool,
}

struct Builder<'s, 'v> {
    document: Document<'s>,
    view: &'v [u8],
    tags: &'static TagTable,
    open: Vec<Open>,
    /// How many of the open elements are outside the part being read, and so cannot be closed.
    floor: usize,
    /// The namespace of a child of the innermost open element.
    namespace: Namespace,
    /// How many open elements have each hash of a name, so that a stray end tag needs no search.
    open_counts: [u32; 1 << HASH_BITS],
}

impl Builder<'_, '_> {
    fn read(&mut self, part: Span) {
        let mut tokenizer = Tokenizer::new(&self.view[..part.end()], part.start());
        loop {
            let first_attribute = self.document.attributes.len();
            match tokenizer.next_inlined(&mut self.document.attributes) {
                Some(Token::StartTag { name, tag, is_self_closing }) => {
                    if self.start(name, tag, first_attribute, is_self_closing)
                        == ContentModel::RawText
                    {
                        let end = tokenizer.skip_raw_text(&self.view[name.span.range()]);
                        self.read_script_template(Span::new(tag.end(), end));
                    }
                }
                Some(Token::EndTag { name, tag }) => self.end(name, tag.start()),
                Some(Token::Comment(text)) => {
                    self.document
                        .comments
                        .push(Comment { text, next_element: self.document.nodes.next_idx() });
                }
                None => return self.close_down_to(self.floor, part.end()),
            }
            tokenizer.allows_cdata = self.namespace != Namespace::Html;
        }
    }

    /// `<script template="…">` holds markup, for places where a `<template>` may not stand.
    fn read_script_template(&mut self, content: Span) {
        let element = self.document.element(self.document.nodes.last_idx());
        if self.floor == 0 && element.is("script") && element.has("template") {
            self.floor = self.open.len();
            self.read(content);
            self.floor = 0;
        }
    }

    fn start(
        &mut self,
        name: Name,
        tag: Span,
        first_attribute: usize,
        is_self_closing: bool,
    ) -> ContentModel {
        let first_bits = self.drop_repeated_attributes(first_attribute);
        let rules = self.tags.rules(self.view, name);
        while self.namespace != Namespace::Html && rules.leaves_foreign_content {
            self.close_innermost(tag.start());
        }
        let namespace = match self.namespace {
            Namespace::Html => rules.namespace,
            namespace => namespace,
        };
        let content = match namespace {
            Namespace::Html => rules.content,
            _ if is_self_closing => ContentModel::Void,
            _ => ContentModel::Markup,
        };
        while self.open.last().is_some_and(|open| rules.ends & open.bit != 0)
            && self.open.len() > self.floor
        {
            self.close_innermost(tag.start());
        }

        let parent = self.open.last();
        let is_in_template = parent.is_some_and(|parent| parent.is_template);
        let id = self.document.nodes.next_idx();
        let node = Node {
            tag,
            name_end: name.span.end() as u32,
            key: name.key,
            first_attribute: first_attribute as u32,
            first_bits,
            parent: parent.map_or(id, |parent| parent.id),
            content_end: tag.end() as u32,
            namespace,
            is_in_template,
        };
        self.document.nodes.push(node);
        if content != ContentModel::Void {
            self.open_counts[name.key.hash(HASH_BITS)] += 1;
            self.open.push(Open {
                id,
                name,
                bit: rules.bit,
                outer_namespace: self.namespace,
                is_template: is_in_template || rules.holds_template,
            });
            self.namespace = if rules.holds_html { Namespace::Html } else { namespace };
        }
        content
    }

    #[inline]
    fn end(&mut self, name: Name, at: usize) {
        match &self.open[self.floor..] {
            [.., innermost] if innermost.name.is_same(name, self.view) => self.close_innermost(at),
            _ => self.end_outer(name, at),
        }
    }

    #[inline(never)]
    fn end_outer(&mut self, name: Name, at: usize) {
        if self.open_counts[name.key.hash(HASH_BITS)] == 0 {
            return;
        }
        for depth in (self.floor..self.open.len()).rev().take(MAX_DEPTH) {
            let open = self.open[depth];
            if open.name.is_same(name, self.view) {
                return self.close_down_to(depth, at);
            } else if self.document.element(open.id).is("template") {
                return;
            }
        }
    }

    fn close_down_to(&mut self, depth: usize, at: usize) {
        (depth..self.open.len()).for_each(|_| self.close_innermost(at));
    }

    #[inline]
    fn close_innermost(&mut self, at: usize) {
        if let Some(Open { id, name, outer_namespace, .. }) = self.open.pop() {
            self.document.nodes[id].content_end = at as u32;
            self.namespace = outer_namespace;
            self.open_counts[name.key.hash(HASH_BITS)] -= 1;
        }
    }

    /// Drops each attribute whose name came earlier in the tag, as a browser does. Gives the node's `first_bits`.
    #[inline]
    fn drop_repeated_attributes(&mut self, first: usize) -> u32 {
        let (mut first_bits, mut hashes, mut repeated) = (0, 0u64, 0);
        for RawAttribute { name, .. } in &self.document.attributes[first..] {
            let bit = 1 << name.key.hash(6);
            repeated |= hashes & bit;
            hashes |= bit;
            first_bits |= name.key.first_bit();
        }
        if repeated != 0 {
            self.compare_attributes(first);
        }
        first_bits
    }

    #[inline(never)]
    fn compare_attributes(&mut self, first: usize) {
        const FEW: usize = 32;
        let all = &mut self.document.attributes;
        let mut seen = (all.len() - first > FEW).then(FxHashSet::default);
        let mut kept = first;
        for index in first..all.len() {
            let name = all[index].name;
            let is_new = match &mut seen {
                Some(seen) => seen.insert(self.view[name.span.range()].to_ascii_lowercase()),
                None => !all[first..kept].iter().any(|other| other.name.is_same(name, self.view)),
            };
            all[kept] = all[index];
            kept += usize::from(is_new);
        }
        all.truncate(kept);
    }
}
