//! Splits an expression into tokens.

use super::BinaryOp;
use crate::expr::Span;
use crate::text::runs::{skip_space, word_length};
use crate::text::search;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Null,
    Bool(bool),
    Number,
    String,
    Name,
    Operator(BinaryOp),
    Arrow,
    /// One of `! ? : , . ( ) [ ] { }`.
    Mark(u8),
    /// Text that begins no token.
    Invalid,
    End,
}

/// JavaScript's `\s`.
pub fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

/// Whether `text` can be written as a variable, a member or a bare key.
pub fn is_name(text: &str) -> bool {
    token_at(text, 0) == (Token::Name, Span::whole(text))
}

/// The first token at or after `offset`.
pub fn token_at(source: &str, offset: usize) -> (Token, Span) {
    token_at_inlined(source, offset)
}

/// An inlined [`token_at`], for the one place that reads nearly every token.
#[inline(always)]
pub fn token_at_inlined(source: &str, offset: usize) -> (Token, Span) {
    let bytes = source.as_bytes();
    let mut rest = &bytes[skip_space(bytes, offset, u8::is_ascii_whitespace)..];
    if rest.first().is_some_and(|byte| !byte.is_ascii_graphic()) {
        rest = source[offset..].trim_start_matches(is_space).as_bytes();
    }
    let start = source.len() - rest.len();
    let operator = |op: BinaryOp| (Token::Operator(op), op.symbol().len());
    let (token, length) = match rest {
        [] => (Token::End, 0),
        [b'0'..=b'9', ..] => number(rest),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => word(rest),
        [quote @ (b'\'' | b'"'), ..] => string(&source[start..], *quote),
        [b'=', b'>', ..] => (Token::Arrow, 2),
        [b'|', b'|', ..] => operator(BinaryOp::Or),
        [b'&', b'&', ..] => operator(BinaryOp::And),
        [b'=', b'=', ..] => operator(BinaryOp::Equal),
        [b'!', b'=', ..] => operator(BinaryOp::NotEqual),
        [b'<', b'=', ..] => operator(BinaryOp::LessOrEqual),
        [b'>', b'=', ..] => operator(BinaryOp::GreaterOrEqual),
        [b'<', ..] => operator(BinaryOp::Less),
        [b'>', ..] => operator(BinaryOp::Greater),
        [b'+', ..] => operator(BinaryOp::Add),
        [b'-', ..] => operator(BinaryOp::Subtract),
        [b'*', ..] => operator(BinaryOp::Multiply),
        [b'/', ..] => operator(BinaryOp::Divide),
        [b'%', ..] => operator(BinaryOp::Remainder),
        [
            mark @ (b'!' | b'?' | b':' | b',' | b'.' | b'(' | b')' | b'[' | b']' | b'{' | b'}'),
            ..,
        ] => (Token::Mark(*mark), 1),
        _ => (Token::Invalid, source[start..].ceil_char_boundary(1)),
    };
    (token, Span::new(start, start + length))
}

fn word(rest: &[u8]) -> (Token, usize) {
    let length = word_length(rest);
    let token = match &rest[..length] {
        b"null" => Token::Null,
        b"true" => Token::Bool(true),
        b"false" => Token::Bool(false),
        _ => Token::Name,
    };
    (token, length)
}

fn number(bytes: &[u8]) -> (Token, usize) {
    let digits =
        |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = digits(0);
    if bytes.get(length) == Some(&b'.') && digits(length + 1) > 0 {
        length += 1 + digits(length + 1);
    }
    match word_length(&bytes[length..]) {
        0 => (Token::Number, length),
        letters => (Token::Invalid, length + letters),
    }
}

fn string(rest: &str, quote: u8) -> (Token, usize) {
    let mut at = 1;
    while let Some(skipped) = search::first_of(&[quote, b'\\'], &rest.as_bytes()[at..]) {
        at += skipped + 1;
        if rest.as_bytes()[at - 1] == quote {
            return (Token::String, at);
        }
        match rest[at..].chars().next() {
            None | Some('\n' | '\r' | '\u{2028}' | '\u{2029}') => break,
            Some(escaped) => at += escaped.len_utf8(),
        }
    }
    (Token::Invalid, 1)
}

/// The string literals in `source`, as far as it can be split into tokens.
pub fn strings(source: &str) -> impl Iterator<Item = Span> {
    let tokens = std::iter::successors(Some(token_at(source, 0)), |(_, span)| {
        Some(token_at(source, span.end()))
    });
    let readable = tokens.take_while(|(token, _)| !matches!(token, Token::End | Token::Invalid));
    readable.filter(|(token, _)| *token == Token::String).map(|(_, span)| span)
}
