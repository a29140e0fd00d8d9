//! Builds a [`Document`] from tokens. It nests elements as a browser does in well-formed pages,
//! but never moves one, as a browser would to repair a table or misnested formatting.

use super::tags::{self, ContentModel};
use super::tokenizer::{RawAttribute, Token, Tokenizer};
use super::{Comment, Document, ElementId, MAX_DEPTH, Namespace, Node};
use crate::text::Span;
use index_vec::IndexVec;
use rustc_hash::FxHashSet;

impl<'s> Document<'s> {
    pub fn parse(source: &'s str) -> Self {
        Self::parse_masked(source, source)
    }

    /// Takes the structure from `view`, a copy of `source` in which some bytes are replaced.
    pub fn parse_masked(source: &'s str, view: &str) -> Self {
        let most_tags = memchr::memchr_iter(b'<', view.as_bytes()).count();
        let document = Self {
            source,
            nodes: IndexVec::with_capacity(most_tags),
            attributes: Vec::with_capacity(most_tags),
            comments: Vec::new(),
        };
        let mut builder = Builder {
            document,
            view: view.as_bytes(),
            open: Vec::new(),
            floor: 0,
            open_counts: [0; 256],
        };
        builder.read(Span::new(0, source.len()));
        builder.document
    }
}

struct Builder<'s, 'v> {
    document: Document<'s>,
    view: &'v [u8],
    open: Vec<ElementId>,
    /// How many of the open elements are outside the part being read, and so cannot be closed.
    floor: usize,
    /// How many open elements have each hash of a name, so that a stray end tag needs no search.
    open_counts: [u32; 256],
}

impl Builder<'_, '_> {
    fn read(&mut self, part: Span) {
        let mut tokenizer = Tokenizer::new(&self.view[..part.end()], part.start());
        loop {
            let first_attribute = self.document.attributes.len();
            match tokenizer.next(&mut self.document.attributes) {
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
            tokenizer.allows_cdata = self.content_namespace() != Namespace::Html;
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
        // Every name that the parser treats specially is shorter than this buffer.
        let mut buffer = [0; 16];
        let lowercase = &mut buffer[..name.len().min(16)];
        lowercase.copy_from_slice(&self.view[name.start()..][..name.len().min(16)]);
        lowercase.make_ascii_lowercase();

        if self.content_namespace() != Namespace::Html && tags::leaves_foreign_content(lowercase) {
            while self.content_namespace() != Namespace::Html {
                self.close_down_to(self.open.len() - 1, tag.start());
            }
        }
        let namespace = match (self.content_namespace(), &*lowercase) {
            (Namespace::Html, b"svg") => Namespace::Svg,
            (Namespace::Html, b"math") => Namespace::MathMl,
            (namespace, _) => namespace,
        };
        let content = match namespace {
            Namespace::Html => tags::content(lowercase),
            _ if is_self_closing => ContentModel::Void,
            _ => ContentModel::Markup,
        };
        let ended = tags::implied_end_tags(lowercase);
        while self.open[self.floor..]
            .last()
            .is_some_and(|&open| self.document.element(open).is_any(ended))
        {
            self.close_down_to(self.open.len() - 1, tag.start());
        }

        let parent = self.open.last().map(|&parent| self.document.element(parent));
        let id = self.document.nodes.next_idx();
        let node = Node {
            tag,
            name_end: name.end() as u32,
            first_attribute: first_attribute as u32,
            parent: parent.map_or(id, |parent| parent.id),
            content_end: tag.end() as u32,
            namespace,
            is_in_template: parent.is_some_and(|parent| {
                parent.is_in_template() || parent.is_any(&["template", "script"])
            }),
        };
        self.document.nodes.push(node);
        if content != ContentModel::Void {
            self.open_counts[self.hash(name)] += 1;
            self.open.push(id);
        }
        content
    }

    fn end(&mut self, name: Span, at: usize) {
        if self.open_counts[self.hash(name)] == 0 {
            return;
        }
        for depth in (self.floor..self.open.len()).rev().take(MAX_DEPTH) {
            let element = self.document.element(self.open[depth]);
            if self.view[element.name_span().range()].eq_ignore_ascii_case(&self.view[name.range()])
            {
                return self.close_down_to(depth, at);
            } else if element.is("template") {
                return;
            }
        }
    }

    fn close_down_to(&mut self, depth: usize, at: usize) {
        while self.open.len() > depth
            && let Some(id) = self.open.pop()
        {
            self.document.nodes[id].content_end = at as u32;
            self.open_counts[self.hash(self.document.element(id).name_span())] -= 1;
        }
    }

    /// The namespace of a child of the innermost open element.
    fn content_namespace(&self) -> Namespace {
        match self.open.last().map(|&id| (self.document.nodes[id].namespace, id)) {
            None | Some((Namespace::Html, _)) => Namespace::Html,
            Some((_, id)) if self.document.element(id).is_any(tags::INTEGRATION_POINTS) => {
                Namespace::Html
            }
            Some((foreign, _)) => foreign,
        }
    }

    fn hash(&self, name: Span) -> usize {
        let letter = |at: usize| usize::from(self.view[at].to_ascii_lowercase());
        (letter(name.start()) * 31 + letter(name.end() - 1) * 7 + name.len())
            % self.open_counts.len()
    }

    /// The first of two attributes with one name wins, as in a browser.
    fn drop_repeated_attributes(&mut self, first: usize) {
        const FEW: usize = 32;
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
