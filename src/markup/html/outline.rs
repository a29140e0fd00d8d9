//! A document's elements as a browser nests them, after it has repaired what is misplaced.

use super::parsed::{ParsedId, ParsedTree, ROOT, TreeFeed};
use super::{Document, ElementId, Token, Tokenizer, decode_text, lowercase};
use crate::text::Span;
use html5ever::LocalName;

pub struct Outline {
    /// In document order, from `<html>`.
    pub nodes: Vec<OutlineNode>,
    /// What begins with `<!` or `<?` and is no comment, such as a doctype.
    pub declarations: Vec<Span>,
    /// The tag or the text that began the body. None if only the end of the document did.
    pub body_opener: Option<Span>,
    pub is_cut_short: bool,
}

pub struct OutlineNode {
    pub name: LocalName,
    /// None for an element that the parser has implied or copied.
    pub origin: Option<ElementId>,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
}

/// All that the validator's parser, like browsers' until 2025, keeps inside a `<select>`.
const IN_SELECT: &[&str] = &["option", "optgroup", "script", "template"];
const ENDS_SELECT: &[&str] = &[
    "select", "input", "textarea", "table", "caption", "tbody", "tfoot", "thead", "tr", "td", "th",
];

impl Outline {
    /// Takes the tags from `view`, which differs from the document's source only where a template
    /// has tags. A fragment is read inside a `<template>`, where any element may come first.
    pub fn of(document: &Document, view: &str, is_fragment: bool) -> Self {
        let mut reader = Reader {
            view,
            feed: TreeFeed::new(true),
            declarations: Vec::new(),
            body_opener: None,
            select_depth: None,
        };
        if is_fragment {
            reader.feed.start_tag("template", None);
        }
        reader.read(document);
        let Reader { feed, declarations, body_opener, .. } = reader;
        let tree = feed.finish();
        let nodes = flatten(&tree, document.elements().len());
        Self { nodes, declarations, body_opener, is_cut_short: tree.is_cut_short }
    }
}

struct Reader<'v> {
    view: &'v str,
    feed: TreeFeed,
    declarations: Vec<Span>,
    body_opener: Option<Span>,
    /// Inside a `<select>`, how many templates are open in it.
    select_depth: Option<usize>,
}

impl Reader<'_> {
    fn read(&mut self, document: &Document) {
        let view = self.view;
        let mut tokenizer = Tokenizer::new(view.as_bytes(), 0);
        let mut elements = document.elements().peekable();
        let (mut attributes, mut end) = (Vec::new(), 0);
        while let Some(token) = tokenizer.next(&mut attributes) {
            attributes.clear();
            let (name, tag) = match token {
                Token::StartTag { name, tag, .. } | Token::EndTag { name, tag } => (name, tag),
                Token::Comment(text) => {
                    self.between_tags(Span::new(end, text.start() - "<!--".len()));
                    end = text.end() + view[text.end()..].find('>').map_or(0, |at| at + 1);
                    continue;
                }
            };
            self.between_tags(Span::new(end, tag.start()));
            end = tag.end();
            let name = lowercase(name.span.of(view));
            let is_start = matches!(token, Token::StartTag { .. });
            if self.is_dropped(&name, is_start) {
                continue;
            } else if is_start {
                while elements.next_if(|it| it.start_tag().start() < tag.start()).is_some() {}
                let element = elements.next_if(|it| it.start_tag().start() == tag.start());
                if self.feed.start_tag(&name, element) {
                    end = tokenizer.skip_raw_text(name.as_bytes());
                }
            } else {
                self.feed.end_tag(&name);
            }
            self.note_body(tag);
        }
        self.between_tags(Span::new(end, view.len()));
    }

    fn is_dropped(&mut self, name: &str, is_start: bool) -> bool {
        match (&mut self.select_depth, name) {
            (None, "select") if is_start => self.select_depth = Some(0),
            (None, _) => {}
            (Some(depth), "template") if is_start => *depth += 1,
            (Some(depth @ 1..), "template") => *depth -= 1,
            (Some(0), _) if name == "template" || ENDS_SELECT.contains(&name) => {
                self.select_depth = None
            }
            (Some(0), _) => return !IN_SELECT.contains(&name),
            (Some(_), _) => {}
        }
        false
    }

    /// Reads text, and the declarations that the tokenizer has passed over in it.
    fn between_tags(&mut self, span: Span) {
        let mut start = span.start();
        for at in
            memchr::memchr_iter(b'<', span.of(self.view).as_bytes()).map(|at| span.start() + at)
        {
            let rest = &self.view[at..span.end()];
            if at >= start && rest[1..].starts_with(['!', '?', '/']) {
                self.text(Span::new(start, at));
                let declaration = Span::sized(at, rest.find('>').map_or(rest.len(), |end| end + 1));
                if is_doctype(rest) {
                    self.feed.doctype();
                }
                self.declarations.extend((!rest.starts_with("</")).then_some(declaration));
                start = declaration.end();
            }
        }
        self.text(Span::new(start, span.end()));
    }

    fn text(&mut self, span: Span) {
        let text = span.of(self.view);
        let words = text.trim_ascii();
        if !text.is_empty() {
            let is_blank = words.is_empty()
                || (self.body_opener.is_none() && decode_text(words).trim_ascii().is_empty());
            self.feed.text(if is_blank { " " } else { "x" });
            self.note_body(Span::sized(span.end() - text.trim_ascii_start().len(), words.len()));
        }
    }

    fn note_body(&mut self, token: Span) {
        if self.body_opener.is_none() && self.feed.has_body() {
            self.body_opener = Some(token);
        }
    }
}

pub fn is_doctype(declaration: &str) -> bool {
    declaration
        .as_bytes()
        .first_chunk::<9>()
        .is_some_and(|it| it.eq_ignore_ascii_case(b"<!doctype"))
}

fn flatten(tree: &ParsedTree, element_count: usize) -> Vec<OutlineNode> {
    let mut nodes: Vec<OutlineNode> = Vec::with_capacity(element_count + 3);
    let mut is_seen = vec![false; element_count];
    let mut pending: Vec<(ParsedId, Option<usize>)> = vec![(tree.nodes[ROOT].children[0], None)];
    while let Some((id, parent)) = pending.pop() {
        let parsed = &tree.nodes[id];
        let Some(name) = &parsed.name else { continue };
        let origin = parsed.origin.filter(|id| !std::mem::replace(&mut is_seen[id.index()], true));
        pending.extend(parsed.children.iter().rev().map(|&child| (child, Some(nodes.len()))));
        nodes.push(OutlineNode { name: name.local.clone(), origin, parent, end: nodes.len() + 1 });
    }
    for index in (1..nodes.len()).rev() {
        let OutlineNode { parent, end, .. } = nodes[index];
        let parent = &mut nodes[parent.expect("only the root has none")];
        parent.end = parent.end.max(end);
    }
    nodes
}
