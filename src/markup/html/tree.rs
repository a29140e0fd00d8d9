//! Builds a [`Document`] from tokens. It nests elements as a browser does in well-formed pages,
//! but never moves one, as a browser would to repair a table or misnested formatting.

use super::initials::Initials;
use super::tags::{self, ContentModel, TagName};
use super::tokenizer::{RawAttribute, Token, Tokenizer};
use super::{Comment, Document, ElementId, MAX_DEPTH, Namespace, Node};
use crate::text::Span;
use index_vec::IndexVec;
use rustc_hash::FxHashSet;

const TEMPLATE: TagName = TagName::of("template");

impl<'s> Document<'s> {
    pub fn parse(source: &'s str) -> Self {
        Self::parse_masked(source, source)
    }

    /// Takes the structure from `view`, a copy of `source` in which some bytes are replaced.
    pub fn parse_masked(source: &'s str, view: &str) -> Self {
        // Few pages are denser than this.
        let tags = source.len() / 32;
        let document = Self {
            source,
            nodes: IndexVec::with_capacity(tags),
            attributes: Vec::with_capacity(2 * tags),
            comments: Vec::new(),
        };
        let mut builder = Builder {
            document,
            view: view.as_bytes(),
            open: Vec::with_capacity(32),
            floor: 0,
            namespace: Namespace::Html,
            open_counts: [0; 256],
        };
        builder.read(Span::whole(source));
        builder.document
    }
}

/// An element whose end tag is still to come.
#[derive(Clone, Copy)]
struct Open {
    id: ElementId,
    name: TagName,
    /// That of what follows its end.
    outer_namespace: Namespace,
    /// Whether its children are in a template.
    is_template: bool,
}

struct Builder<'s, 'v> {
    document: Document<'s>,
    view: &'v [u8],
    open: Vec<Open>,
    /// How many of the open elements are outside the part being read, and so cannot be closed.
    floor: usize,
    /// That of a child of the innermost open element.
    namespace: Namespace,
    /// How many open elements have each hash of a name, so that a stray end tag needs no search.
    open_counts: [u32; 256],
}

impl Builder<'_, '_> {
    fn read(&mut self, part: Span) {
        let mut tokenizer = Tokenizer::new(&self.view[..part.end()], part.start());
        loop {
            let first_attribute = self.document.attributes.len();
            match tokenizer.next_inlined(&mut self.document.attributes) {
                Some(Token::StartTag { name, tag, is_self_closing }) => {
                    self.drop_repeated_attributes(first_attribute);
                    if self.start(name, tag, first_attribute, is_self_closing)
                        == ContentModel::RawText
                    {
                        let end = tokenizer.skip_raw_text(&self.view[name.range()]);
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
        name: Span,
        tag: Span,
        first_attribute: usize,
        is_self_closing: bool,
    ) -> ContentModel {
        let key = TagName::at(self.view, name);
        let rules = tags::rules(key);
        while self.namespace != Namespace::Html && rules.leaves_foreign_content {
            self.close_innermost(tag.start());
        }
        let namespace = match self.namespace {
            Namespace::Html if key == const { TagName::of("svg") } => Namespace::Svg,
            Namespace::Html if key == const { TagName::of("math") } => Namespace::MathMl,
            namespace => namespace,
        };
        let content = match namespace {
            Namespace::Html => rules.content,
            _ if is_self_closing => ContentModel::Void,
            _ => ContentModel::Markup,
        };
        while self.open.len() > self.floor
            && self.open.last().is_some_and(|open| rules.ends.contains(&open.name))
        {
            self.close_innermost(tag.start());
        }

        let parent = self.open.last();
        let is_in_template = parent.is_some_and(|parent| parent.is_template);
        let id = self.document.nodes.next_idx();
        let node = Node {
            tag,
            name_end: name.end() as u32,
            initials: Initials::at(self.view, name),
            first_attribute: first_attribute as u32,
            parent: parent.map_or(id, |parent| parent.id),
            content_end: tag.end() as u32,
            namespace,
            is_in_template,
        };
        self.document.nodes.push(node);
        if content != ContentModel::Void {
            self.open_counts[usize::from(key.digest())] += 1;
            self.open.push(Open {
                id,
                name: key,
                outer_namespace: self.namespace,
                is_template: is_in_template
                    || key == TEMPLATE
                    || key == const { TagName::of("script") },
            });
            self.namespace = if rules.holds_html { Namespace::Html } else { namespace };
        }
        content
    }

    fn end(&mut self, name: Span, at: usize) {
        let key = TagName::at(self.view, name);
        if let [.., innermost] = self.open[self.floor..]
            && innermost.name == key
            && name.len() < TagName::LENGTH
        {
            return self.close_innermost(at);
        }
        if self.open_counts[usize::from(key.digest())] == 0 {
            return;
        }
        for depth in (self.floor..self.open.len()).rev().take(MAX_DEPTH) {
            let open = self.open[depth];
            let is_spelt_alike = || {
                self.view[self.document.element(open.id).name_span().range()]
                    .eq_ignore_ascii_case(&self.view[name.range()])
            };
            if open.name == key && (name.len() < TagName::LENGTH || is_spelt_alike()) {
                return self.close_down_to(depth, at);
            } else if open.name == TEMPLATE {
                return;
            }
        }
    }

    fn close_down_to(&mut self, depth: usize, at: usize) {
        (depth..self.open.len()).for_each(|_| self.close_innermost(at));
    }

    #[inline(always)]
    fn close_innermost(&mut self, at: usize) {
        if let Some(Open { id, name, outer_namespace, .. }) = self.open.pop() {
            self.document.nodes[id].content_end = at as u32;
            self.namespace = outer_namespace;
            self.open_counts[usize::from(name.digest())] -= 1;
        }
    }

    /// The first of two attributes with one name wins, as in a browser.
    fn drop_repeated_attributes(&mut self, first: usize) {
        const FEW: usize = 32;
        let own = &self.document.attributes[first..];
        let mut bits = 0;
        let has_new_bit = |attribute: &RawAttribute| {
            let before = bits;
            bits |= attribute.initials.bit();
            bits != before
        };
        if own.iter().all(has_new_bit) {
            return;
        }
        let name = |attribute: &RawAttribute| &self.view[attribute.name.range()];
        let all = &mut self.document.attributes;
        let mut seen = (all.len() - first > FEW).then(FxHashSet::default);
        let mut kept = first;
        for index in first..all.len() {
            let is_new = match &mut seen {
                Some(seen) => seen.insert(name(&all[index]).to_ascii_lowercase()),
                None => !all[first..kept]
                    .iter()
                    .any(|earlier| name(earlier).eq_ignore_ascii_case(name(&all[index]))),
            };
            all[kept] = all[index];
            kept += usize::from(is_new);
        }
        all.truncate(kept);
    }
}
