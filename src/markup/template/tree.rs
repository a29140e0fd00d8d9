//! What a template can print, in any language.

use super::condition::Condition;
use super::dialect::{Body, Delimiter, Dialect, Syntax};
use super::includes::has_includes;
use super::openers::Openers;
use crate::text::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

/// How deeply a template may nest, since every pass over the tree is recursive.
pub const MAX_DEPTH: usize = 100;

pub const TOO_DEEP: &str = "it nests deeper than the limit of 100 levels";

pub struct Template<'s> {
    pub source: &'s str,
    pub dialect: &'static Dialect,
    pub(super) delimiters: Option<[&'s str; 2]>,
    /// The file's output, and each macro or string. Each is printed as a document of its own.
    pub(super) parts: Vec<Vec<Node>>,
    /// Stretches that are past one of ampgen's limits, each with a sentence that says which.
    pub unread: Vec<(Span, &'static str)>,
    /// Stretches that surely print nothing: comments, and strings that a program searches for.
    pub unprinted: Vec<Span>,
    /// Its language was told from its content alone.
    pub is_guessed: bool,
    /// Where each word of the source stands.
    pub(super) words: OnceCell<FxHashMap<String, Vec<usize>>>,
    /// Variables that a branch assigns, and that may therefore follow from any condition.
    pub(super) flags: FxHashSet<String>,
    pub(super) is_only_mustache: OnceCell<bool>,
    pub(super) has_includes: OnceCell<bool>,
}

pub enum Node {
    /// It is printed as it is written.
    Text(Span),
    /// It prints other text, as `\'` and `{ldelim}` do.
    Escape(Span, Cow<'static, str>),
    /// It prints something that we cannot know.
    Value(Span),
    /// An attribute's value, which no quote within it can end.
    Quoted(Vec<Node>),
    Choice(Choice),
    Loop(Box<Loop>),
    /// What follows has nothing to do with what came before, as when a variable is assigned anew.
    Restart,
    /// What is printed around here may not be what the tree says, as after a `break`.
    Doubt,
    /// The program replaces some of the text that follows, so any of it may be its own placeholder.
    Rewritten,
}

pub struct Choice {
    pub span: Span,
    /// The arms in order. The first whose condition holds is printed.
    pub arms: Vec<Arm>,
    /// The index of the first arm that is still to be printed, or that has such an arm within it.
    pub first_unfinished: Cell<usize>,
}

pub struct Arm {
    /// When this arm is printed. None for `else`, and for the cases of a switch.
    pub condition: Option<Condition>,
    pub body: Vec<Node>,
    pub was_printed: Cell<bool>,
    /// Whether this arm and every arm within it have been printed.
    pub is_finished: Cell<bool>,
}

pub struct Loop {
    pub collection: Condition,
    pub body: Arm,
    /// What is printed when there is no pass.
    pub otherwise: Arm,
    /// Which numbers of passes have been printed, from none to two.
    pub printed_passes: [Cell<bool>; 3],
}

impl Arm {
    pub fn new(condition: Option<Condition>, body: Vec<Node>) -> Self {
        Self { condition, body, was_printed: false.into(), is_finished: false.into() }
    }
}

impl Node {
    /// A choice among `arms`, with the empty `else` that a chain of conditions implies.
    /// A chain that compares one value with several others is a switch, whose author has listed every case.
    pub fn choice(span: Span, mut arms: Vec<Arm>) -> Self {
        // `if false` is a common way to switch markup off.
        arms.retain(|arm| !arm.condition.as_ref().is_some_and(Condition::is_never_true));
        let is_case = |arm: &Arm| arm.condition.as_ref().is_some_and(Condition::is_comparison);
        let is_switch = arms.len() > 1 && arms.iter().all(is_case);
        if !is_switch && arms.last().is_none_or(|last| last.condition.is_some()) {
            arms.push(Arm::new(None, Vec::new()));
        }
        Self::Choice(Choice { span, arms, first_unfinished: 0.into() })
    }

    pub fn repeat(header: &str, body: Vec<Node>, otherwise: Vec<Node>) -> Self {
        Self::Loop(Box::new(Loop {
            collection: Condition::of_loop(header),
            body: Arm::new(None, body),
            otherwise: Arm::new(None, otherwise),
            printed_passes: Default::default(),
        }))
    }
}

impl<'s> Template<'s> {
    pub(super) fn all_delimiters(&self) -> Vec<Delimiter<'s>> {
        let Syntax::Delimited { delimiters, .. } = self.dialect.syntax else { return Vec::new() };
        let mut all: Vec<Delimiter> = delimiters.into();
        match (self.delimiters, all.first_mut()) {
            (None, _) => {}
            (Some([open, close]), Some(first)) => *first = Delimiter(open, close, first.2),
            (Some([open, close]), None) => all.push(Delimiter(open, close, Body::Value)),
        }
        all.sort_by_key(|delimiter| std::cmp::Reverse(delimiter.0.len()));
        all
    }

    /// Whether this text, put in the source, needs no escapes there.
    pub(super) fn prints_as_written(&self, text: &str) -> bool {
        let needs_escape =
            self.dialect.is_code() && text.contains(['\'', '"', '`', '\\', '$', '%', '\n', '\r']);
        !needs_escape && !self.all_delimiters().iter().any(|delimiter| text.contains(delimiter.0))
    }

    /// Whether its tags can all be amp-mustache's own.
    pub fn is_only_mustache(&self) -> bool {
        *self.is_only_mustache.get_or_init(|| self.dialect.has_only_mustache_tags(self.source))
    }

    /// Whether it may well be served as it is, with amp-mustache's tags and no others.
    pub fn may_be_no_template(&self) -> bool {
        self.is_guessed && self.is_only_mustache()
    }

    /// Whether the text at this offset is outside every branch and loop.
    pub fn prints_always(&self, offset: usize) -> bool {
        let holds =
            |node: &Node| matches!(node, Node::Text(span) if span.range().contains(&offset));
        self.parts.iter().flatten().any(holds)
    }

    /// Whether other files may supply parts of the page.
    pub fn has_includes(&self) -> bool {
        let is_plain = |delimiter: &Delimiter| {
            ["{{", "{%", "*|", "%%", "<%"].contains(&delimiter.0) && delimiter.2 != Body::Value
        };
        self.dialect.has_components
            || !self.all_delimiters().iter().any(is_plain)
            || *self
                .has_includes
                .get_or_init(|| has_includes(self.source, &Openers::of(self.source)))
    }
}
