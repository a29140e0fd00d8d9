//! Parses the start of an expression, which its author is still typing.

use super::lexer::{Token, token_at};
use super::{Expr, parse};

/// How many later starts are tried, when the text before has a mistake.
const MOST_STARTS: usize = 32;

/// The text that ends whatever `start` has left open.
fn ending(start: &str) -> String {
    // What each open bracket, key and `?` still needs, from the outermost.
    const VALUE: &str = ":0";
    let (mut needs, mut at) = (Vec::new(), 0);
    loop {
        let (token, span) = token_at(start, at);
        match token {
            Token::End => return needs.into_iter().rev().collect(),
            Token::Mark(b'(') => needs.push(")"),
            Token::Mark(b'[') => needs.push("]"),
            Token::Mark(b'{') => needs.extend(["}", VALUE]),
            Token::Mark(b'?') => needs.push(VALUE),
            Token::Mark(b',') if needs.last() == Some(&"}") => needs.push(VALUE),
            Token::Mark(b':') => _ = needs.pop_if(|last| *last == VALUE),
            Token::Mark(b')' | b']' | b'}') => while needs.pop() == Some(VALUE) {},
            _ => {}
        }
        at = span.end();
    }
}

/// The tree of a text that ends in a name, as if it went on in the shortest way. After a mistake,
/// only the longest end of it that parses is kept. None if it ends inside a string.
pub fn parse_unfinished(text: &str) -> Option<Expr> {
    let tokens = std::iter::successors(Some(token_at(text, 0)), |(token, span)| {
        (*token != Token::End).then(|| token_at(text, span.end()))
    });
    let tokens = Vec::from_iter(tokens);
    let opens_string = |(token, span): &(Token, super::Span)| {
        *token == Token::Invalid && span.of(text).starts_with(['"', '\''])
    };
    if tokens.iter().any(opens_string) {
        return None;
    }
    let begins_operand =
        |pair: &&[(Token, _)]| pair[0].0 != Token::Mark(b'.') && pair[1].0 == Token::Name;
    let later =
        Vec::from_iter(tokens.windows(2).filter(begins_operand).map(|pair| pair[1].1.start()));
    let later = &later[later.len().saturating_sub(MOST_STARTS)..];
    // Spaces keep each span where it is in `text`.
    let from = |&start: &usize| {
        parse(&(" ".repeat(start) + &text[start..] + &ending(&text[start..]))).ok()
    };
    [0].iter().chain(later).find_map(from)
}

#[cfg(test)]
#[test]
fn closes_what_is_open() {
    for (start, whole) in [
        ("a ? f([b, c.d", "a ? f([b, c.d]) : 0"),
        ("{a: {}, b: c ? 1 : 2, d: {e", "{a: {}, b: c ? 1 : 2, d: {e: 0}}"),
        ("a.map(x => x.y", "a.map(x => x.y)"),
        ("a === b.c", "b.c"),
    ] {
        assert_eq!(parse_unfinished(start), parse(whole).ok(), "{start}");
    }
}
