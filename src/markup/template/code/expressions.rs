//! What an expression's value can be, as far as it is made of strings.

use super::lexer::{Kind, Token};
use super::strings::Piece;
use super::{HostLanguage, Reader};
use crate::markup::template::condition::Condition;
use crate::markup::template::tree::{Arm, MAX_DEPTH, Node};
use crate::text::Span;

/// Tokens that part things which are not joined, and that bind less tightly than `?:`.
const SEPARATORS: &[&str] = &[",", ";", "=", "=>", ".=", "+=", "return", "echo", "case"];
const ALTERNATIVES: &[&str] = &["&&", "||", "??"];
const COMPARISONS: &[&str] = &["==", "===", "!=", "!=="];
/// Functions whose value is their first argument, with values put in.
const FORMATTERS: &[&str] = &["sprintf", "vsprintf", "printf", "vprintf"];
/// Functions whose strings are searched for, and not printed.
const SEARCHERS: &[&str] = &[
    "preg_match",
    "preg_match_all",
    "preg_split",
    "RegExp",
    "strpos",
    "stripos",
    "str_contains",
    "includes",
    "indexOf",
    "querySelector",
    "querySelectorAll",
    "query",
];
/// Functions whose first argument is searched for.
const REPLACERS: &[&str] =
    &["preg_replace", "preg_replace_callback", "str_replace", "replace", "replaceAll"];

pub(super) fn extent(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.span.to(tokens.last()?.span))
}

impl<'s> Reader<'s> {
    /// The text of a word or an operator. Empty for any other token.
    pub(super) fn text(&self, token: &Token) -> &'s str {
        if matches!(token.kind, Kind::Word | Kind::Operator) {
            token.span.of(self.source).trim_ascii_end()
        } else {
            ""
        }
    }

    pub(super) fn condition(&self, tokens: &[Token]) -> Condition {
        Condition::new(extent(tokens).map_or("", |span| span.of(self.source)))
    }

    fn split<'t>(&self, tokens: &'t [Token], marks: &[&str]) -> Vec<&'t [Token]> {
        tokens.split(|token| marks.contains(&self.text(token))).collect()
    }

    /// Reads an expression whose value is not printed here. Its strings become parts of their own.
    pub(super) fn aside(&mut self, tokens: &[Token]) {
        let nodes = self.expression(tokens);
        if !matches!(nodes[..], [] | [Node::Value(_)]) {
            self.parts.push(nodes);
        }
    }

    pub(super) fn expression(&mut self, tokens: &[Token]) -> Vec<Node> {
        let Some(span) = extent(tokens) else { return Vec::new() };
        self.depth += 1;
        let nodes = if self.depth > 2 * MAX_DEPTH {
            self.unread.push(span);
            None
        } else {
            self.strings_of(tokens, span)
        };
        self.depth -= 1;
        let has_text = |nodes: &Vec<Node>| {
            nodes.is_empty() || nodes.iter().any(|node| !matches!(node, Node::Value(_)))
        };
        nodes.filter(has_text).unwrap_or_else(|| vec![Node::Value(span)])
    }

    /// What an expression's strings print. None if its value is unknown.
    fn strings_of(&mut self, tokens: &[Token], span: Span) -> Option<Vec<Node>> {
        if let items @ [_, _, ..] = &self.split(tokens, &[",", ";"])[..] {
            items.iter().for_each(|item| self.aside(item));
            return None;
        }
        if self.attribute_entry(tokens).is_some() {
            return None;
        }
        let question = tokens.iter().position(|token| self.text(token) == "?");
        let head = &tokens[..question.unwrap_or(tokens.len())];
        let is_separator =
            |token: &Token| SEPARATORS.contains(&self.text(token)) || self.text(token) == ":";
        if let Some(at) = head.iter().rposition(is_separator) {
            head[..at]
                .split(is_separator)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|item| self.aside(item));
            self.aside(&tokens[at + 1..]);
            return None;
        }
        if let Some(question) = question {
            return self.ternary(head, &tokens[question + 1..], span);
        }
        if let operands @ [_, _, ..] = &self.split(tokens, ALTERNATIVES)[..] {
            let arms = operands.iter().map(|operand| Arm::new(None, self.expression(operand)));
            return choice_of_strings(span, arms.collect());
        }
        if self.split(tokens, COMPARISONS).len() > 1 {
            return None;
        }
        let operands =
            self.split(tokens, if self.host == HostLanguage::Php { &["."] } else { &["+"] });
        Some(operands.into_iter().flat_map(|operand| self.operand(operand)).collect())
    }

    fn ternary(&mut self, condition: &[Token], rest: &[Token], span: Span) -> Option<Vec<Node>> {
        let mut depth = 1;
        let colon = rest.iter().position(|token| {
            depth += i32::from(self.text(token) == "?") - i32::from(self.text(token) == ":");
            depth == 0
        });
        let Some(colon) = colon else {
            self.aside(rest);
            return None;
        };
        let first = if colon == 0 { condition } else { &rest[..colon] };
        let arms = vec![
            Arm::new(Some(self.condition(condition)), self.expression(first)),
            Arm::new(None, self.expression(&rest[colon + 1..])),
        ];
        choice_of_strings(span, arms)
    }

    fn operand(&mut self, tokens: &[Token]) -> Vec<Node> {
        let kinds: Vec<&Kind> = tokens.iter().take(5).map(|token| &token.kind).collect();
        match kinds[..] {
            // A template literal can have a tag, such as `html` or `String.raw`.
            [Kind::String(pieces)]
            | [Kind::Word, Kind::String(pieces)]
            | [Kind::Word, Kind::Operator, Kind::Word, Kind::String(pieces)] => {
                return pieces.iter().flat_map(|piece| self.piece(piece)).collect();
            }
            [Kind::Group(b'(', inside)] => return self.expression(inside),
            [Kind::Word, Kind::Group(b'(', arguments)]
                if FORMATTERS.contains(&self.text(&tokens[0])) =>
            {
                let arguments = self.split(arguments, &[","]);
                arguments[1..].iter().for_each(|argument| self.aside(argument));
                return self.expression(arguments[0]);
            }
            _ => {}
        }
        let (mut callee, mut first_part) = ("", self.parts.len());
        for token in tokens {
            // A method rewrites the string that it is called on.
            if REPLACERS.contains(&callee) {
                self.mark_rewritten(first_part);
                first_part = self.parts.len();
            }
            match &token.kind {
                Kind::Group(b'{', inside) => self.scope(inside),
                Kind::Group(_, arguments) => self.call(callee, arguments),
                Kind::String(_) => self.aside(std::slice::from_ref(token)),
                Kind::Element(element) => self.element(element),
                _ => {}
            }
            callee = self.text(token);
        }
        Vec::from_iter(extent(tokens).map(Node::Value))
    }

    fn call(&mut self, callee: &str, arguments: &[Token]) {
        let items = self.split(arguments, &[","]);
        if let ("setAttribute", [[name], value]) = (callee, &items[..])
            && self.attribute(name, value).is_some()
        {
            return;
        }
        let searched = if SEARCHERS.contains(&callee) {
            items.len()
        } else {
            usize::from(REPLACERS.contains(&callee))
        };
        self.unprinted.extend(items[..searched].iter().filter_map(|item| extent(item)));
        let first_part = self.parts.len();
        items[searched..].iter().for_each(|item| self.aside(item));
        if REPLACERS.contains(&callee) || callee == "strtr" {
            self.mark_rewritten(first_part);
        }
    }

    fn mark_rewritten(&mut self, first_part: usize) {
        self.parts[first_part..].iter_mut().for_each(|part| part.insert(0, Node::Rewritten));
    }

    fn piece(&mut self, piece: &Piece) -> Vec<Node> {
        let Piece::Code(span, code) = piece else { return Vec::from_iter(piece.node()) };
        let nodes = self.expression(code);
        if matches!(nodes[..], [Node::Value(_)]) { vec![Node::Value(*span)] } else { nodes }
    }

    /// `'[text]' => …` or `'[text]': …`, in a table of attributes.
    fn attribute_entry(&mut self, tokens: &[Token]) -> Option<()> {
        let [name, arrow, value @ ..] = tokens else { return None };
        ["=>", ":"].contains(&self.text(arrow)).then_some(())?;
        self.attribute(name, value)
    }

    /// Makes a part of an attribute that is given by name and value, if it is one with code.
    pub(super) fn attribute(&mut self, name: &Token, value: &[Token]) -> Option<()> {
        let Kind::String(pieces) = &name.kind else { return None };
        let [Piece::Text(name)] = pieces[..] else { return None };
        let written = name.of(self.source);
        let is_binding = written.starts_with("data-amp-bind-")
            || (written.starts_with('[') && self.mentions_amp);
        let has_text =
            |token: &Token| matches!(&token.kind, Kind::String(pieces) if !pieces.is_empty());
        ((is_binding || written == "on") && value.iter().any(has_text)).then_some(())?;
        let equals = Node::Escape(Span::sized(name.end(), 0), "=".into());
        let nodes = vec![Node::Text(name), equals, Node::Quoted(self.expression(value))];
        self.parts.push(nodes);
        Some(())
    }
}

fn choice_of_strings(span: Span, arms: Vec<Arm>) -> Option<Vec<Node>> {
    let has_text = arms.iter().any(|arm| !matches!(arm.body[..], [Node::Value(_)]));
    has_text.then(|| vec![Node::choice(span, arms)])
}
