//! Fills a [`Document`] from lol_html's tokens.

use super::{Comment, Document, Nesting, Node, RawAttribute};
use crate::text::Span;
use lol_html::html_content::{Element, EndTag};
use lol_html::{DocumentContentHandlers, ElementContentHandlers, HtmlRewriter, Selector, Settings};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

/// As deep as Chromium nests elements; deeper ones become siblings there too.
const MAX_DEPTH: usize = 512;

static EVERY_ELEMENT: LazyLock<Selector> = LazyLock::new(|| "*".parse().expect("a valid selector"));

impl<'s> Document<'s> {
    /// Tokenizes `view`, which is `source` or a copy of it with some bytes masked.
    pub fn parse(source: &'s str, view: &str, nesting: Nesting) -> Result<Self, String> {
        let expected = source.len() / 64;
        let document = Self {
            source,
            nodes: Vec::with_capacity(expected),
            attributes: Vec::with_capacity(expected),
            comments: Vec::new(),
        };
        let mut builder =
            Builder { document, view, nesting, open: Vec::new(), closed: Rc::default() };
        builder.read(Span::new(0, source.len()))?;
        Ok(builder.document)
    }
}

struct Builder<'s, 'v> {
    document: Document<'s>,
    view: &'v str,
    nesting: Nesting,
    open: Vec<usize>,
    /// Elements whose end tag has been seen, and where. Those handlers cannot borrow the builder.
    closed: Rc<RefCell<Vec<(usize, usize)>>>,
}

impl Builder<'_, '_> {
    fn read(&mut self, part: Span) -> Result<(), String> {
        let (view, builder) = (self.view, RefCell::new(&mut *self));
        let elements = ElementContentHandlers::default()
            .element(|element: &mut Element| Ok(builder.borrow_mut().start(element, part)?));
        let comments = DocumentContentHandlers::default().comments(
            |comment: &mut lol_html::html_content::Comment| {
                builder
                    .borrow_mut()
                    .comment(Span::from(comment.source_location().bytes()).shifted(part.start));
                Ok(())
            },
        );
        let settings = Settings::new()
            .with_strict(false)
            .append_element_content_handler((Cow::Borrowed(&*EVERY_ELEMENT), elements))
            .append_document_content_handler(comments);
        let mut rewriter = HtmlRewriter::new(settings, |_: &[u8]| {});
        let read = rewriter.write(part.of(view).as_bytes()).and_then(|()| rewriter.end());
        self.settle();
        read.map_err(|error| error.to_string())
    }

    fn comment(&mut self, span: Span) {
        if let Some(text) =
            span.of(self.view).strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"))
        {
            let text = Span::new(0, text.len()).shifted(span.start + "<!--".len());
            self.document.comments.push(Comment { text, next_element: self.document.nodes.len() });
        }
    }

    fn start(&mut self, token: &mut Element, part: Span) -> Result<(), String> {
        self.settle();
        let tag = Span::from(token.source_location().bytes()).shifted(part.start);
        let name_bytes = self.view.as_bytes()[tag.start + 1..].iter();
        let name_length = name_bytes
            .take_while(|byte| !byte.is_ascii_whitespace() && !matches!(byte, b'/' | b'>'))
            .count();
        let name = Span::new(1, 1 + name_length).shifted(tag.start);
        if matches!(self.nesting, Nesting::All) {
            self.imply_end_tags(name, tag.start);
        }
        let (index, attributes) =
            (self.document.nodes.len(), self.add_attributes(token, part.start));
        let is_svg = token.namespace_uri().ends_with("svg");
        self.document.nodes.push(Node {
            is_svg,
            tag,
            name,
            attributes,
            parent: self.open.last().copied(),
            content_end: tag.end,
        });

        let element = self.document.element(index);
        let followed = match self.nesting {
            Nesting::All => true,
            Nesting::Only(names) => element.is_any(names),
        };
        let holds_markup =
            followed && part.start == 0 && element.is("script") && element.has("template");
        if followed
            && self.open.len() < MAX_DEPTH
            && let Some(handlers) = token.end_tag_handlers()
        {
            let closed = self.closed.clone();
            handlers.push(Box::new(move |end: &mut EndTag| {
                closed.borrow_mut().push((index, part.start + end.source_location().bytes().start));
                Ok(())
            }));
            self.document.nodes[index].content_end = part.end;
            self.open.push(index);
        }
        if holds_markup && !is_svg {
            let rest = &self.view.as_bytes()[tag.end..];
            let length = rest
                .windows(8)
                .position(|window| window.eq_ignore_ascii_case(b"</script"))
                .unwrap_or(rest.len());
            self.read(Span::new(0, length).shifted(tag.end))?;
        }
        Ok(())
    }

    fn add_attributes(&mut self, token: &Element, offset: usize) -> std::ops::Range<usize> {
        const FEW: usize = 32;
        let (view, all) = (self.view.as_bytes(), &mut self.document.attributes);
        let first = all.len();
        let mut seen = (token.attributes().len() > FEW).then(FxHashSet::default);
        for attribute in token.attributes() {
            let Some(name) = attribute.name_source_location() else { continue };
            let name = Span::from(name.bytes()).shifted(offset);
            let value =
                attribute.value_source_location().map_or(Span::new(name.end, name.end), |value| {
                    Span::from(value.bytes()).shifted(offset)
                });
            let text = &view[name.range()];
            let is_new = match &mut seen {
                Some(seen) => seen.insert(text.to_ascii_lowercase()),
                None => !all[first..]
                    .iter()
                    .any(|earlier| view[earlier.name.range()].eq_ignore_ascii_case(text)),
            };
            if is_new {
                all.push(RawAttribute { name, value });
            }
        }
        first..all.len()
    }

    fn settle(&mut self) {
        for (index, at) in self.closed.borrow_mut().drain(..) {
            if let Ok(depth) = self.open.binary_search(&index) {
                self.open
                    .drain(depth..)
                    .for_each(|ended| self.document.nodes[ended].content_end = at);
            }
        }
    }

    /// lol_html builds no tree, so it leaves `<li>` and its like open.
    fn imply_end_tags(&mut self, name: Span, at: usize) {
        let ends: &[&str] = match name.of(self.view).to_ascii_lowercase().as_str() {
            "body" => &["head"],
            "li" => &["li", "p"],
            "dt" | "dd" => &["dt", "dd", "p"],
            "option" => &["option"],
            "optgroup" => &["option", "optgroup"],
            "td" | "th" => &["td", "th", "p"],
            "tr" => &["tr", "td", "th", "p"],
            "tbody" | "tfoot" => &["thead", "tbody", "tr", "td", "th", "p"],
            "address" | "article" | "aside" | "blockquote" | "details" | "div" | "dl"
            | "fieldset" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5"
            | "h6" | "header" | "hr" | "main" | "menu" | "nav" | "ol" | "p" | "pre" | "section"
            | "table" | "ul" => &["p"],
            _ => return,
        };
        while let Some(ended) = self.open.pop_if(|open| self.document.element(*open).is_any(ends)) {
            self.document.nodes[ended].content_end = at;
        }
    }
}
