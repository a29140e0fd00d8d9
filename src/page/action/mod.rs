//! The grammar of the `on` attribute.

mod error;
mod token;

pub use error::ActionError;

use super::ExpressionId;
use crate::spec::actions::{DEFAULT_ACTION, STATE_ACTIONS};
use crate::text::runs;
use error::Expected;
use token::{Span, Token};

/// `event: action, action`. Spans of quoted words leave the quotes out.
pub struct Handler {
    pub event: Span,
    pub actions: Box<[Action]>,
    /// The event of the next handler for the same event, which AMP runs in place of this one.
    pub replaced_by: Option<Span>,
}

pub struct Action {
    pub target: Span,
    pub method: Option<Span>,
    /// The `{…}` that is its only argument.
    pub object: Option<Span>,
    /// That object as an expression of the page, if the action sets state and is in force.
    pub expression: Option<ExpressionId>,
    pub arguments: Box<[Argument]>,
    pub span: Span,
}

/// `name=value`.
pub struct Argument {
    pub name: Span,
    pub value: Span,
    /// The value is words joined by dots, such as `event.value`.
    pub is_path: bool,
}

impl Action {
    pub fn method<'s>(&self, source: &'s str) -> &'s str {
        self.method
            .map(|span| span.of(source))
            .filter(|name| !name.is_empty())
            .unwrap_or(DEFAULT_ACTION)
    }

    pub fn is_global(&self, source: &str) -> bool {
        self.target.of(source) == "AMP"
    }

    pub fn sets_state(&self, source: &str) -> bool {
        self.is_global(source) && STATE_ACTIONS.contains(&self.method(source))
    }
}

type Parsed<T> = Result<T, ActionError>;

pub fn parse(source: &str) -> Parsed<Box<[Handler]>> {
    handlers(Parser::new(source))
}

fn handlers(mut parser: Parser) -> Parsed<Box<[Handler]>> {
    let mut handlers = Vec::with_capacity(1);
    while parser.token != Token::End {
        if !parser.take(b';') {
            let event = parser.word(Expected::Event)?;
            parser.expect(b':', Expected::Colon)?;
            handlers.push(Handler { event, actions: parser.actions()?, replaced_by: None });
        }
    }
    Ok(handlers.into())
}

/// The `execute` attribute of `amp-action-macro`: actions without an event.
pub fn parse_without_event(source: &str) -> Parsed<Box<[Handler]>> {
    let mut parser = Parser::new(source);
    let actions = parser.actions()?;
    // AMP reads on, as if this were an `on` attribute.
    handlers(parser)?;
    Ok([Handler { event: Span::default(), actions, replaced_by: None }].into())
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{a0}' | '\u{2028}' | '\u{2029}')
}

fn is_mark(c: char) -> bool {
    matches!(c, ';' | ':' | '.' | '(' | ')' | '=' | ',' | '|' | '!')
}

fn token_at(source: &str, offset: usize, as_value: bool) -> (Token, Span) {
    let mut rest = &source[offset..];
    if !rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        rest = rest.trim_start_matches(is_space);
    }
    let (token, length) = match rest.as_bytes() {
        [] => (Token::End, 0),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] if as_value => (
            Token::Literal,
            rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()),
        ),
        [mark, ..] if is_mark(char::from(*mark)) => (Token::Mark(*mark), 1),
        [quote @ (b'\'' | b'"'), inside @ ..] => memchr::memchr(*quote, inside)
            .map_or((Token::Unclosed, 1), |end| (Token::Literal, end + 2)),
        [b'{', ..] => {
            object_length(rest).map_or((Token::Unclosed, 1), |length| (Token::Object, length))
        }
        [first, ..] => {
            let length = word_length(rest);
            let is_literal =
                first.is_ascii_digit() || (as_value && matches!(&rest[..length], "true" | "false"));
            (if is_literal { Token::Literal } else { Token::Word }, length)
        }
    };
    (token, Span::sized(source.len() - rest.len(), length))
}

/// The length of the word that `text` begins with, whose first character can be any.
fn word_length(text: &str) -> usize {
    let mut length = text.ceil_char_boundary(1);
    loop {
        length += runs::word_length(&text.as_bytes()[length..]);
        match text[length..].chars().next() {
            Some(c) if !is_mark(c) && !is_space(c) && !matches!(c, '\'' | '"' | '{' | '}') => {
                length += c.len_utf8()
            }
            _ => return length,
        }
    }
}

/// The length of the object that `text` begins with. AMP counts braces to find it, even those inside strings.
pub fn object_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |at: &usize| {
        depth += if text.as_bytes()[*at] == b'{' { 1 } else { -1 };
        depth == 0
    };
    memchr::memchr2_iter(b'{', b'}', text.as_bytes()).find(closes).map(|at| at + 1)
}

struct Parser<'s> {
    source: &'s str,
    token: Token,
    span: Span,
    previous: Span,
    action_start: usize,
}

impl<'s> Parser<'s> {
    fn new(source: &'s str) -> Self {
        let (token, span) = token_at(source, 0, false);
        Self { source, token, span, previous: Span::default(), action_start: 0 }
    }

    fn advance(&mut self) -> Span {
        self.previous = self.span;
        (self.token, self.span) =
            token_at(self.source, self.span.end(), self.token == Token::Mark(b'='));
        self.previous
    }

    #[inline]
    fn take(&mut self, mark: u8) -> bool {
        (self.token == Token::Mark(mark)).then(|| self.advance()).is_some()
    }

    fn fail<T>(&self, expected: Expected) -> Parsed<T> {
        Err(ActionError {
            expected,
            token: self.token,
            span: self.span,
            previous: self.previous,
            action_start: self.action_start,
        })
    }

    fn expect(&mut self, mark: u8, expected: Expected) -> Parsed<()> {
        if self.take(mark) { Ok(()) } else { self.fail(expected) }
    }

    fn word(&mut self, expected: Expected) -> Parsed<Span> {
        if !matches!(self.token, Token::Word | Token::Literal) {
            return self.fail(expected);
        }
        let span = self.advance();
        let quote = usize::from(span.of(self.source).starts_with(['\'', '"']));
        Ok(Span::new(span.start() + quote, span.end() - quote))
    }

    fn actions(&mut self) -> Parsed<Box<[Action]>> {
        let mut actions = vec![self.action()?];
        while self.take(b',') {
            actions.push(self.action()?);
        }
        Ok(actions.into())
    }

    fn action(&mut self) -> Parsed<Action> {
        self.action_start = self.span.start();
        let target = self.word(Expected::Target)?;
        let method = if self.take(b'.') { Some(self.word(Expected::Method)?) } else { None };
        let mut object = None;
        let mut arguments = Vec::new();
        if method.is_some() && self.take(b'(') {
            if self.token == Token::Object {
                object = Some(self.advance());
                self.expect(b')', Expected::ObjectEnd)?;
            } else {
                arguments = self.named_arguments()?;
            }
        }
        Ok(Action {
            target,
            method,
            object,
            expression: None,
            arguments: arguments.into(),
            span: Span::new(self.action_start, self.previous.end()),
        })
    }

    fn named_arguments(&mut self) -> Parsed<Vec<Argument>> {
        let mut arguments = Vec::new();
        while !self.take(b')') {
            if self.take(b',') {
                continue;
            }
            let name = self.word(Expected::Argument)?;
            self.expect(b'=', Expected::Equals)?;
            let can_have_path = self.token == Token::Word;
            let first = self.word(Expected::Value)?;
            let mut value = first;
            while can_have_path && self.take(b'.') {
                if self.token != Token::Word {
                    return self.fail(Expected::Value);
                }
                value = first.to(self.advance());
            }
            arguments.push(Argument { name, value, is_path: value != first });
            if !matches!(self.token, Token::Mark(b',' | b')')) {
                return self.fail(Expected::NextArgument);
            }
        }
        Ok(arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use serde_json::{Value, json};

    fn as_recorded(on: &str) -> Value {
        let Ok(handlers) = parse(on) else { return json!({"on": on, "error": "syntax"}) };
        let by_event: indexmap::IndexMap<_, _> =
            handlers.iter().map(|handler| (handler.event.of(on), handler)).collect();
        let actions = by_event.iter().flat_map(|(event, handler)| {
            handler.actions.iter().map(move |action| {
                let mut row = json!({"event": event, "target": action.target.of(on), "method": action.method(on)});
                if let Some(object) = action.object {
                    row["object"] = object.of(on).into();
                }
                row
            })
        });
        json!({"on": on, "actions": actions.collect::<Vec<_>>()})
    }

    #[test]
    fn agrees_with_the_runtime() {
        let further = std::env::var("AMPGEN_ACTION_CASES").ok();
        let lines = std::fs::read_to_string(
            further.as_deref().unwrap_or("tests/cases/amp-bind/actions.jsonl"),
        )
        .unwrap();
        assert!(lines.lines().count() > 40);
        for line in lines.lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            assert_eq!(as_recorded(case["on"].as_str().unwrap()), case);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(4000))]

        #[test]
        fn any_text_parses_or_is_explained(on in r#"(tap:|AMP\.setState\(|[a1é ;:.()=,{}'"\\]){0,14}"#) {
            match parse(&on) {
                Ok(handlers) => prop_assert!(handlers.iter().all(|handler| !handler.actions.is_empty())),
                Err(error) => prop_assert!(on.get(error.message(&on).span.range()).is_some()),
            }
        }
    }
}
