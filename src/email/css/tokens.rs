//! CSS as tokens with their places, each bracket holding those inside it.

use crate::text::{InValue, Span};
use cssparser::{ParseError, Parser, ParserInput, Token};

/// The validator refuses brackets that nest deeper.
const MAX_DEPTH: usize = 100;

pub struct Item<'s> {
    pub token: Token<'s>,
    /// With all that is inside it.
    pub span: Span<InValue>,
    pub inside: Vec<Item<'s>>,
}

/// What no rule or declaration can be read past: its place, what it is, and the help.
pub type Damage = (Span<InValue>, &'static str, &'static str);

/// The tokens of `text` without its comments, unless it is damaged.
pub fn read(text: &str) -> Result<Vec<Item<'_>>, Damage> {
    read_inside(&mut Parser::new(&mut ParserInput::new(text)), 0)
}

fn read_inside<'s>(css: &mut Parser<'s, '_>, depth: usize) -> Result<Vec<Item<'s>>, Damage> {
    let mut items = Vec::new();
    loop {
        let start = css.position();
        let Ok(token) = css.next_including_whitespace_and_comments().cloned() else {
            return Ok(items);
        };
        let written = css.slice_from(start);
        let span = Span::sized(start.byte_index(), written.trim_end().len().max(1));
        let mut inside = Vec::new();
        match token {
            Token::Comment(_) if written.len() >= 4 && written.ends_with("*/") => continue,
            Token::Comment(_) => {
                return Err((
                    Span::sized(span.start(), 2),
                    "this comment is never closed",
                    "end it with `*/`",
                ));
            }
            Token::BadString(_) => {
                return Err((
                    span,
                    "this string is not closed on its line",
                    "add the closing quote",
                ));
            }
            Token::BadUrl(_) => {
                return Err((span, "this `url()` is not valid", "put the address in quotes"));
            }
            Token::Delim('\\') => {
                return Err((span, "this backslash escapes nothing", "remove it"));
            }
            Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock => {
                if depth == MAX_DEPTH {
                    return Err((
                        span,
                        "the brackets nest too deeply",
                        "close those that are left open",
                    ));
                }
                let nested = css.parse_nested_block(|it| {
                    read_inside(it, depth + 1).map(Ok).or_else(|damage| {
                        while it.next().is_ok() {}
                        Ok::<_, ParseError<()>>(Err(damage))
                    })
                });
                inside = nested.expect("all of it is read")?;
            }
            _ => {}
        }
        items.push(Item {
            token,
            span: Span::new(start.byte_index(), css.position().byte_index()),
            inside,
        });
    }
}

impl<'s> Item<'s> {
    pub fn is_space(&self) -> bool {
        matches!(self.token, Token::WhiteSpace(_))
    }

    pub fn name(&self) -> Option<&str> {
        match &self.token {
            Token::Ident(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.name().is_some_and(|it| it.eq_ignore_ascii_case(word))
    }
}

pub fn trimmed<'a, 's>(mut items: &'a [Item<'s>]) -> &'a [Item<'s>] {
    loop {
        items = match items {
            [first, rest @ ..] if first.is_space() => rest,
            [rest @ .., last] if last.is_space() => rest,
            _ => return items,
        };
    }
}

pub fn without_spaces<'a, 's>(items: &'a [Item<'s>]) -> Vec<&'a Item<'s>> {
    items.iter().filter(|it| !it.is_space()).collect()
}

/// From the first item to the last. None if there are none.
pub fn extent(items: &[Item]) -> Option<Span<InValue>> {
    Some(items.first()?.span.to(items.last()?.span))
}
