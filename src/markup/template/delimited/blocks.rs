//! Nests a sequence of tags into a tree.

use crate::markup::template::condition::Condition;
use crate::markup::template::dialect::Role;
use crate::markup::template::tree::{Arm, MAX_DEPTH, Node};
use crate::text::Span;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Blocks {
    /// What has been read of the innermost arm, or of the file.
    nodes: Vec<Node>,
    open: Vec<Block>,
    captures: Vec<Vec<Node>>,
    is_too_deep: bool,
    pub flags: FxHashSet<String>,
}

struct Block {
    role: Role,
    tag: Span,
    argument: String,
    /// What came before the block.
    outer: Vec<Node>,
    arms: Vec<Arm>,
    /// The condition of the arm being read.
    condition: Option<Condition>,
    /// It was opened by an `else`, and ends with the block around it.
    is_chained: bool,
}

impl Blocks {
    pub fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    pub fn apply(&mut self, role: Role, argument: &str, tag: Span, source: &str) {
        let condition = || Condition::new(argument);
        match (role, split_word(argument.trim())) {
            // Handlebars has `{{^}}` for `{{else}}`, and Blade `@empty($x)` for a condition.
            (Role::Unless, ("", "")) => self.next_arm(None, source),
            (Role::Else, ("if" | "If" | "with", rest)) => {
                self.next_arm(Some(Condition::new(rest)), source)
            }
            (Role::Else, ("", rest)) if rest.starts_with('(') => {
                self.open(Role::If, argument, tag, Some(condition().negated()))
            }
            (Role::Else | Role::Case, _) => self.next_arm(None, source),
            (Role::ElseIf, _) => self.next_arm(Some(condition()), source),
            (Role::Catch, _) => {
                if let Some(block) = self.open.last_mut().filter(|block| block.role == Role::Block)
                {
                    block.role = Role::Catch;
                }
                self.next_arm(None, source)
            }
            (Role::Finally, _) => {
                self.close(tag.end(), source);
                self.open(Role::Block, "", tag, None)
            }
            // Handlebars defines a partial with `{{#*inline}}`.
            (Role::If, _) if argument.starts_with('*') => self.open(Role::Capture, "", tag, None),
            // A partial block, or a helper that encodes its content, does not print that as it is.
            (Role::If, (name, _)) if argument.starts_with('>') || name.ends_with("json") => {
                self.push(Node::Doubt);
                self.open(role, argument, tag, Some(condition()))
            }
            (Role::If, _) => self.open(role, argument, tag, Some(condition())),
            (Role::Unless, _) => self.open(role, argument, tag, Some(condition().negated())),
            (Role::Separator, _) => self.open(role, "", tag, Some(Condition::new("!loop.last"))),
            (Role::Assign, (name, _)) if argument.contains('=') => {
                self.flags.extend((!self.open.is_empty()).then(|| name.into()))
            }
            (Role::Switch | Role::Loop | Role::Block | Role::Capture | Role::Assign, _) => {
                self.open(role, argument, tag, None)
            }
            (Role::End, _) => {
                if !tag.of(source).contains("#sep") {
                    self.close_separator(source);
                }
                while self.open.last().is_some_and(|block| block.is_chained) {
                    self.close(tag.end(), source);
                }
                self.close(tag.end(), source);
            }
            (Role::Break, _) if self.is_in_case() => {}
            (Role::Break | Role::Unfollowed, _) => self.push(Node::Doubt),
            (Role::Silent | Role::Comment | Role::Raw, _) => {}
        }
    }

    /// Begins the last arm of a block with another block.
    pub fn chain(&mut self, role: Role, argument: &str, tag: Span, source: &str) {
        self.next_arm(None, source);
        let depth = self.open.len();
        self.apply(role, argument, tag, source);
        self.open[depth..].iter_mut().for_each(|block| block.is_chained = true);
    }

    fn is_in_case(&self) -> bool {
        let mut around = self.open.iter().rev().filter(|block| block.role != Role::Block);
        around.next().is_some_and(|block| block.role == Role::Switch)
    }

    fn open(&mut self, role: Role, argument: &str, tag: Span, condition: Option<Condition>) {
        self.is_too_deep |= self.open.len() == MAX_DEPTH;
        if !self.is_too_deep {
            let outer = std::mem::take(&mut self.nodes);
            let argument = argument.into();
            let (arms, is_chained) = (Vec::new(), false);
            self.open.push(Block { role, tag, argument, outer, arms, condition, is_chained });
        }
    }

    fn next_arm(&mut self, condition: Option<Condition>, source: &str) {
        self.close_separator(source);
        let has_arms = |block: &&mut Block| {
            !matches!(block.role, Role::Block | Role::Capture | Role::Assign)
                && (block.role != Role::Loop || block.arms.is_empty())
        };
        // Otherwise it belongs to a tag of the project's own, which was taken for a value.
        let Some(block) = self.open.last_mut().filter(has_arms) else {
            return self.push(Node::Doubt);
        };
        let finished = std::mem::replace(&mut block.condition, condition);
        block.arms.push(Arm::new(finished, std::mem::take(&mut self.nodes)));
    }

    fn close_separator(&mut self, source: &str) {
        if let Some(block) = self.open.last().filter(|block| block.role == Role::Separator) {
            self.close(block.tag.end(), source);
        }
    }

    fn close(&mut self, end: usize, source: &str) {
        let Some(Block { role, tag, argument, outer, mut arms, condition, .. }) = self.open.pop()
        else {
            return;
        };
        let body = std::mem::replace(&mut self.nodes, outer);
        match role {
            Role::Block => self.nodes.extend(body),
            Role::Capture | Role::Assign => self.captures.push(body),
            Role::Loop => self.push(match arms.pop() {
                Some(first) => Node::repeat(&argument, first.body, body),
                None => Node::repeat(&argument, body, Vec::new()),
            }),
            _ => {
                arms.push(Arm::new(condition, body));
                // A switch prints nothing before its first case.
                if role == Role::Switch && arms.len() > 1 {
                    arms.remove(0);
                    // An empty case falls through to the next, except in Liquid and Ruby, which say `case` here.
                    let is_blank = |node: &Node| matches!(node, Node::Text(span) if span.of(source).trim().is_empty());
                    let falls_through = tag.of(source).contains("switch");
                    arms.retain(|arm| !falls_through || !arm.body.iter().all(is_blank));
                }
                self.push(Node::choice(Span::new(tag.start(), end), arms));
            }
        }
    }

    /// The file's parts. None if its blocks nest too deeply.
    pub fn finish(mut self) -> Option<Vec<Vec<Node>>> {
        // A block that never ends may be no block at all, so its text is printed, in doubt.
        while let Some(block) = self.open.pop() {
            let last = std::mem::replace(&mut self.nodes, block.outer);
            for body in block.arms.into_iter().map(|arm| arm.body).chain([last]) {
                self.nodes.push(Node::Doubt);
                self.nodes.extend(body);
            }
        }
        self.captures.push(self.nodes);
        (!self.is_too_deep).then_some(self.captures)
    }
}

/// A tag's first word, with a sigil such as `#` if it has one, and the rest.
pub fn split_word(body: &str) -> (&str, &str) {
    let sigil = usize::from(body.starts_with(['#', '/', '^', '$', '<']));
    let length = body[sigil..].find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let (word, rest) = body.split_at(length.map_or(body.len(), |length| sigil + length));
    // `end.date` and `range-name` are values.
    if rest.starts_with(['.', '-']) && sigil == 0 { ("", body) } else { (word, rest) }
}
