//! Why an `on` attribute does not parse, worded as the mistake its author made.

use super::{Span, Token};
use crate::diagnostic::Message;
use crate::spec::actions::STATE_ACTIONS;
use crate::text::InValue;
use crate::text::wording::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Expected {
    Event,
    Colon,
    Target,
    Method,
    ObjectEnd,
    Argument,
    Equals,
    Value,
    NextArgument,
}

#[derive(Clone, Copy, Debug)]
pub struct ActionError {
    pub(super) expected: Expected,
    pub(super) token: Token,
    pub span: Span,
    pub(super) previous: Span,
    /// The start of the last action that began.
    pub(super) action_start: usize,
}

impl ActionError {
    /// How far into the attribute the parser had to read to find the error.
    pub fn reached(&self, source: &str) -> usize {
        if self.token == Token::Unclosed { source.len() } else { self.span.start() }
    }

    pub fn message(&self, source: &str) -> Message<InValue> {
        self.message_quoting(source, source)
    }

    /// `written` is the `source` as its author wrote it, with a template's tags not filled in.
    pub fn message_quoting(&self, source: &str, written: &str) -> Message<InValue> {
        let quote = |span: Span| quoted(span.snapped(written).of(written));
        let action = &source[self.action_start..];
        let [found, previous] = [self.span, self.previous].map(|span| span.of(source));
        let object_start = match (self.expected, found) {
            (Expected::ObjectEnd, _) => Some(self.previous.start()),
            (Expected::Argument, "{") => Some(self.span.start()),
            _ => None,
        };
        if let Some(at) = object_start.and_then(|start| brace_in_string(source, start)) {
            let brace = &source[at..=at];
            let code = source.as_bytes()[at];
            return Message::new(
                Span::new(at, at + 1),
                format!("AMP counts this `{brace}` as a brace, though it is inside a string"),
            )
            .help(format!("write it as `\\u{code:04x}`"));
        }
        let at = if self.token == Token::End { self.previous } else { self.span };
        let error = |message: &str, help: &str| Message::new(at, message).help(help);
        let sets_state = action
            .strip_prefix("AMP.")
            .is_some_and(|rest| STATE_ACTIONS.iter().any(|name| rest.starts_with(name)));
        match (self.expected, found) {
            (_, "{") => error("this `{` is never closed", "add the missing `}`"),
            _ if self.token == Token::Unclosed => error("this string is never closed", "an `on` attribute has no escapes outside `{…}`: use the other kind of quote"),
            (Expected::Colon, ".") => Message::new(self.previous, format!("the action on {} has no event", quote(self.previous)))
                .help("begin with one, as in `tap:menu.toggle`; join its actions with `,`, since `;` starts a new event"),
            (Expected::Event, ":") => error("a second event follows a `,`", "separate events with `;`"),
            (Expected::Event, "(") => error("arguments need a method", "write `target.method(name=value)`"),
            (Expected::ObjectEnd, "}") => error("there is one `}` too many", "remove it"),
            (Expected::ObjectEnd, ",") => error("an object must be the only argument", "merge the objects into one"),
            (Expected::Argument | Expected::Equals, _) if sets_state && self.token != Token::End => {
                error("the argument must be an object literal", "keep the logic inside the braces, as in `AMP.setState({n: a ? 1 : 2})`")
            }
            (Expected::Value, _) if previous == "." => error("AMP cannot read this value", "put it in quotes"),
            _ if self.token == Token::End => Message::new(at, format!("expected {}, but the attribute ends here", self.wanted())),
            _ => Message::new(at, format!("expected {}, found {}", self.wanted(), quote(self.span))),
        }
    }

    fn wanted(&self) -> &'static str {
        match self.expected {
            Expected::Event => "an event such as `tap`",
            Expected::Colon => "`:` after the event",
            Expected::Target => "an element's id or `AMP`",
            Expected::Method => "a method after the dot",
            Expected::ObjectEnd => "`)`",
            Expected::Argument => "`name=value` or `)`",
            Expected::Equals => "`=` after the argument's name",
            Expected::Value => "a value",
            Expected::NextArgument => "`,` or `)`",
        }
    }
}

/// The first brace in a string whose braces do not pair up, in the object that starts at `start`.
fn brace_in_string(source: &str, start: usize) -> Option<usize> {
    crate::expr::strings(&source[start..]).find_map(|span| {
        let text = span.of(&source[start..]);
        let unpaired = text.matches('{').count() != text.matches('}').count()
            || text.find('}') < text.find('{');
        text.find(['{', '}']).filter(|_| unpaired).map(|at| start + span.start() + at)
    })
}
