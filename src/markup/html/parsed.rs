//! The tree that html5ever builds, as a browser would. Its repairs move nodes about, so it is read
//! only once it is finished.

use super::tags::{ContentModel, content};
use super::{Element, ElementId};
use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{
    BufferQueue, Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, TokenizerResult, local_name, ns};
use index_vec::{IndexVec, index_vec};
use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;

/// html5ever gives no offsets, so markup may carry each element's id in this attribute.
pub const ORIGIN_ATTRIBUTE: &str = "data-ampgen-origin";

/// How deep elements nest. Chromium makes deeper ones siblings.
const MAX_DEPTH: usize = 512;

/// How many copies of formatting elements one parse may make. Their number can be quadratic.
const MAX_COPIES: usize = 50_000;

/// The elements that a browser copies into the next block if they are left open.
const FORMATTING: &[&str] = &[
    "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u",
];

index_vec::define_index_type! { pub struct ParsedId = u32; }

pub const ROOT: ParsedId = ParsedId::from_raw_unchecked(0);
/// The handle of every comment. The tree keeps none.
const COMMENT: ParsedId = ParsedId::from_raw_unchecked(1);

#[derive(Default)]
pub struct ParsedNode {
    /// The element's name. None for text and for the root.
    pub name: Option<QualName>,
    pub attributes: Vec<Attribute>,
    pub text: StrTendril,
    /// The node's children, which for a `<template>` are its content.
    pub children: Vec<ParsedId>,
    pub origin: Option<ElementId>,
    /// The form that was open when this control was read.
    pub form: Option<ParsedId>,
    parent: Option<ParsedId>,
    /// Whether this is a MathML annotation that holds HTML.
    holds_html: bool,
}

pub struct ParsedTree {
    pub nodes: IndexVec<ParsedId, ParsedNode>,
    /// Whether the rest of the markup was left out, because its repairs made too many elements.
    pub is_cut_short: bool,
}

impl ParsedTree {
    /// Parses a document. If it `runs_scripts`, the content of a `<noscript>` is text.
    pub fn of(html: &str, runs_scripts: bool) -> Self {
        let tokenizer = Tokenizer::new(TreeFeed::new(runs_scripts), Default::default());
        let input = BufferQueue::default();
        input.push_back(html.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        tokenizer.end();
        tokenizer.sink.into_tree()
    }
}

/// Passes tokens to html5ever's tree builder. It takes out the origins, since the builder compares
/// attributes, and it limits the depth, since the builder searches all open elements at each tag.
pub(super) struct TreeFeed {
    builder: TreeBuilder<ParsedId, TreeWriter>,
    /// The name of an open element that is too deep to have elements in it.
    too_deep: Cell<Option<LocalName>>,
}

impl TreeFeed {
    pub fn new(runs_scripts: bool) -> Self {
        let sink = TreeWriter {
            nodes: RefCell::new(index_vec![ParsedNode::default(), ParsedNode::default()]),
            newest: Cell::new(None),
            copies: Cell::new(0),
            formatting_origins: RefCell::default(),
        };
        let options = TreeBuilderOpts { scripting_enabled: runs_scripts, ..Default::default() };
        Self { builder: TreeBuilder::new(sink, options), too_deep: Cell::new(None) }
    }

    /// Takes a start tag that is already read, without its attributes. Says whether its content is text.
    pub fn start_tag(&self, name: &str, element: Option<Element>) -> bool {
        let mut tag = bare_tag(TagKind::StartTag, name);
        // A hidden field may stand anywhere in a table.
        if let Some(kind) = element.filter(|it| it.is("input")).and_then(|it| it.value("type")) {
            let name = QualName::new(None, ns!(), local_name!("type"));
            tag.attrs.push(Attribute { name, value: (*kind).into() });
        }
        !self.is_full()
            && matches!(
                self.add_element(tag, element.map(|it| it.id), 0),
                TokenSinkResult::RawData(_)
            )
    }

    pub fn end_tag(&self, name: &str) {
        _ = self.process_token(Token::TagToken(bare_tag(TagKind::EndTag, name)), 0);
    }

    pub fn text(&self, text: &str) {
        _ = self.process_token(Token::CharacterTokens(text.into()), 0);
    }

    pub fn doctype(&self) {
        let doctype = Doctype { name: Some("html".into()), ..Doctype::default() };
        _ = self.process_token(Token::DoctypeToken(doctype), 0);
    }

    pub fn has_body(&self) -> bool {
        let nodes = self.builder.sink.nodes.borrow();
        let last = nodes[ROOT].children.first().and_then(|&html| nodes[html].children.last());
        last.and_then(|&it| nodes[it].name.as_ref())
            .is_some_and(|it| it.local == local_name!("body"))
    }

    pub fn finish(self) -> ParsedTree {
        _ = self.builder.process_token(Token::EOFToken, 0);
        self.builder.end();
        self.into_tree()
    }

    fn into_tree(self) -> ParsedTree {
        ParsedTree { is_cut_short: self.is_full(), nodes: self.builder.sink.finish() }
    }

    fn is_full(&self) -> bool {
        self.builder.sink.copies.get() > MAX_COPIES
    }

    fn add_element(
        &self,
        tag: Tag,
        origin: Option<ElementId>,
        line: u64,
    ) -> TokenSinkResult<ParsedId> {
        if let Some(name) = self.too_deep.take() {
            let end = Tag { kind: TagKind::EndTag, name, attrs: Vec::new(), ..tag.clone() };
            _ = self.builder.process_token(Token::TagToken(end), line);
        }
        let (name, writer) = (tag.name.clone(), &self.builder.sink);
        writer.newest.set(None);
        let result = self.builder.process_token(Token::TagToken(tag), line);
        if let Some(element) = writer.element_for(&name) {
            writer.claim(element, origin);
            if writer.depth(element) > MAX_DEPTH && content(&name) != ContentModel::Void {
                self.too_deep.set(Some(name));
            }
        }
        result
    }
}

impl TokenSink for TreeFeed {
    type Handle = ParsedId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<ParsedId> {
        if self.is_full() {
            return TokenSinkResult::Continue;
        }
        match token {
            Token::TagToken(mut tag) if tag.kind == TagKind::StartTag => {
                let mark =
                    tag.attrs.extract_if(.., |found| &*found.name.local == ORIGIN_ATTRIBUTE).next();
                let origin = mark.and_then(|mark| mark.value.parse().ok()).map(ElementId::from_raw);
                self.add_element(tag, origin, line)
            }
            Token::TagToken(end) => {
                self.too_deep.set(self.too_deep.take().filter(|name| *name != end.name));
                self.builder.process_token(Token::TagToken(end), line)
            }
            other => self.builder.process_token(other, line),
        }
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

fn bare_tag(kind: TagKind, name: &str) -> Tag {
    Tag {
        kind,
        name: name.into(),
        self_closing: false,
        attrs: Vec::new(),
        had_duplicate_attributes: false,
    }
}

fn is_formatting(name: &QualName) -> bool {
    name.ns == ns!(html) && FORMATTING.contains(&&*name.local)
}

/// Makes the changes to the tree that html5ever asks for.
struct TreeWriter {
    nodes: RefCell<IndexVec<ParsedId, ParsedNode>>,
    /// The element that was last made, or given attributes.
    newest: Cell<Option<ParsedId>>,
    /// How many formatting elements have been made without a start tag of their own.
    copies: Cell<usize>,
    /// The latest origin of each formatting tag, which the copies of its element share.
    formatting_origins: RefCell<BTreeMap<(LocalName, Vec<Attribute>), ElementId>>,
}

impl TreeWriter {
    /// The element that the start tag just read has made, unless the tag was ignored.
    fn element_for(&self, tag: &str) -> Option<ParsedId> {
        self.newest.get().filter(|element| {
            let name = &self.elem_name(element).local;
            tag.eq_ignore_ascii_case(name) || (tag == "image" && *name == local_name!("img"))
        })
    }

    /// Records that `element` has a start tag of its own, which is at `origin`.
    fn claim(&self, element: ParsedId, origin: Option<ElementId>) {
        let name = self.elem_name(&element).clone();
        let node = &mut self.nodes.borrow_mut()[element];
        node.origin = origin;
        if is_formatting(&name) {
            self.copies.set(self.copies.get() - 1);
            let entry = origin.map(|origin| ((name.local, node.attributes.clone()), origin));
            self.formatting_origins.borrow_mut().extend(entry);
        }
    }

    fn depth(&self, element: ParsedId) -> usize {
        let nodes = self.nodes.borrow();
        std::iter::successors(nodes[element].parent, |&outer| nodes[outer].parent).count()
    }

    /// Puts `child` in `parent`, before `sibling` or else last. Text joins the text before it.
    fn insert(&self, parent: ParsedId, sibling: Option<ParsedId>, child: NodeOrText<ParsedId>) {
        if let NodeOrText::AppendNode(node) = &child {
            self.remove_from_parent(node);
        }
        let mut nodes = self.nodes.borrow_mut();
        let children = &nodes[parent].children;
        let index = sibling
            .and_then(|sibling| children.iter().rposition(|&other| other == sibling))
            .unwrap_or(children.len());
        let text_before = children[..index].last().copied().filter(|&id| nodes[id].name.is_none());
        let child = match (child, text_before) {
            (NodeOrText::AppendNode(COMMENT), _) => return,
            (NodeOrText::AppendNode(element), _) => element,
            (NodeOrText::AppendText(text), Some(id)) => return nodes[id].text.push_tendril(&text),
            (NodeOrText::AppendText(text), None) => {
                nodes.push(ParsedNode { text, ..Default::default() })
            }
        };
        nodes[child].parent = Some(parent);
        nodes[parent].children.insert(index, child);
    }
}

impl TreeSink for TreeWriter {
    type Handle = ParsedId;
    type Output = IndexVec<ParsedId, ParsedNode>;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Self::Output {
        self.nodes.into_inner()
    }

    fn get_document(&self) -> ParsedId {
        ROOT
    }

    fn elem_name<'a>(&'a self, element: &'a ParsedId) -> Ref<'a, QualName> {
        Ref::map(self.nodes.borrow(), |nodes| {
            nodes[*element].name.as_ref().expect("html5ever asks only about elements")
        })
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        flags: ElementFlags,
    ) -> ParsedId {
        let origin = if is_formatting(&name) {
            // It counts as a copy until a start tag claims it.
            self.copies.set(self.copies.get() + 1);
            self.formatting_origins.borrow().get(&(name.local.clone(), attributes.clone())).copied()
        } else {
            None
        };
        let holds_html = flags.mathml_annotation_xml_integration_point;
        let node =
            ParsedNode { name: Some(name), attributes, origin, holds_html, ..Default::default() };
        let element = self.nodes.borrow_mut().push(node);
        self.newest.set(Some(element));
        element
    }

    fn add_attrs_if_missing(&self, element: &ParsedId, mut attributes: Vec<Attribute>) {
        let node = &mut self.nodes.borrow_mut()[*element];
        attributes.retain(|new| node.attributes.iter().all(|old| old.name != new.name));
        node.attributes.extend(attributes);
        // A `<body>` that was implied takes the origin of the tag that comes late.
        self.newest.set(node.origin.is_none().then_some(*element));
    }

    fn append(&self, parent: &ParsedId, child: NodeOrText<ParsedId>) {
        self.insert(*parent, None, child);
    }

    fn append_before_sibling(&self, sibling: &ParsedId, child: NodeOrText<ParsedId>) {
        self.append_based_on_parent_node(sibling, &ROOT, child);
    }

    fn append_based_on_parent_node(
        &self,
        table: &ParsedId,
        outer: &ParsedId,
        child: NodeOrText<ParsedId>,
    ) {
        let parent = self.nodes.borrow()[*table].parent;
        self.insert(parent.unwrap_or(*outer), parent.and(Some(*table)), child);
    }

    fn remove_from_parent(&self, child: &ParsedId) {
        let mut nodes = self.nodes.borrow_mut();
        if let Some(parent) = nodes[*child].parent.take()
            && let Some(index) = nodes[parent].children.iter().rposition(|other| other == child)
        {
            nodes[parent].children.remove(index);
        }
    }

    fn reparent_children(&self, from: &ParsedId, to: &ParsedId) {
        let mut nodes = self.nodes.borrow_mut();
        for child in std::mem::take(&mut nodes[*from].children) {
            nodes[child].parent = Some(*to);
            nodes[*to].children.push(child);
        }
    }

    fn associate_with_form(
        &self,
        control: &ParsedId,
        form: &ParsedId,
        _: (&ParsedId, Option<&ParsedId>),
    ) {
        self.nodes.borrow_mut()[*control].form = Some(*form);
    }

    fn is_mathml_annotation_xml_integration_point(&self, element: &ParsedId) -> bool {
        self.nodes.borrow()[*element].holds_html
    }

    fn get_template_contents(&self, template: &ParsedId) -> ParsedId {
        *template
    }

    fn same_node(&self, one: &ParsedId, other: &ParsedId) -> bool {
        one == other
    }

    // Nothing here has a use for shadow trees, comments, the doctype or parse errors.

    fn allow_declarative_shadow_roots(&self, _: &ParsedId) -> bool {
        false
    }

    fn create_comment(&self, _: StrTendril) -> ParsedId {
        COMMENT
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> ParsedId {
        COMMENT
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn parse_error(&self, _: Cow<'static, str>) {}
}
