//! String literals: their escapes, and the values that are put into them.

use super::HostLanguage;
use super::lexer::{Kind, Lexer, Token, is_word_byte};
use crate::markup::template::tree::Node;
use crate::text::Span;

pub enum Piece {
    Text(Span),
    Escape(Span, Option<char>),
    Value(Span),
    /// JavaScript's `${…}`.
    Code(Span, Vec<Token>),
}

/// How a literal is quoted.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Nowdoc,
    PhpSingle,
    Heredoc,
    PhpDouble,
    JavaScript,
    Backtick,
}

impl Piece {
    /// What this part of a string prints. None for code, which has to be read.
    pub fn node(&self) -> Option<Node> {
        Some(match *self {
            Self::Text(span) => Node::Text(span),
            Self::Escape(span, printed) => Node::Escape(span, String::from_iter(printed).into()),
            Self::Value(span) => Node::Value(span),
            Self::Code(..) => return None,
        })
    }
}

impl Lexer<'_> {
    pub fn string(&mut self, quote: u8) -> Kind {
        let quoting = match (self.host, quote) {
            (HostLanguage::Php, b'\'') => Quoting::PhpSingle,
            (HostLanguage::Php, _) => Quoting::PhpDouble,
            (_, b'`') => Quoting::Backtick,
            _ => Quoting::JavaScript,
        };
        self.at += 1;
        let is_cut = |byte: u8| quoting == Quoting::JavaScript && byte == b'\n';
        let pieces =
            self.pieces(quoting, |lexer| lexer.rest()[0] == quote || is_cut(lexer.rest()[0]));
        self.at = (self.at + 1).min(self.source.len());
        Kind::String(pieces)
    }

    pub fn heredoc(&mut self) -> Kind {
        let header = self.skip_while(|byte| b"< \t\"'".contains(&byte)).of(self.source);
        let label = self.skip_while(is_word_byte).of(self.source);
        self.skip_past("\n");
        let mut end = self.at;
        for line in self.source[self.at..].split_inclusive('\n') {
            let after = line.trim_start().strip_prefix(label);
            if after.is_some_and(|after| !after.bytes().next().is_some_and(is_word_byte)) {
                break;
            }
            end += line.len();
        }
        let quoting = if header.ends_with('\'') { Quoting::Nowdoc } else { Quoting::Heredoc };
        // The line break before the label is no part of the text.
        let text = self.source[..end]
            .strip_suffix('\n')
            .map_or(&self.source[..end], |it| it.trim_end_matches('\r'));
        let pieces = self.pieces(quoting, |lexer| lexer.at >= text.len());
        self.at = self.at.max(end);
        self.skip_while(|byte| byte == b' ' || byte == b'\t');
        self.skip_while(is_word_byte);
        Kind::String(pieces)
    }

    fn pieces(&mut self, quoting: Quoting, is_end: impl Fn(&Self) -> bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut text_start = self.at;
        while self.at < self.source.len() && !is_end(self) {
            let start = self.at;
            match self.special_piece(quoting) {
                Some(piece) => {
                    pieces.extend([Piece::Text(Span::new(text_start, start)), piece]);
                    text_start = self.at;
                }
                None => self.at = start + 1,
            }
        }
        pieces.push(Piece::Text(Span::new(text_start, self.at)));
        pieces.retain(|piece| !matches!(piece, Piece::Text(span) if span.is_empty()));
        pieces
    }

    fn special_piece(&mut self, quoting: Quoting) -> Option<Piece> {
        let start = self.at;
        let has_variables = matches!(quoting, Quoting::PhpDouble | Quoting::Heredoc);
        match self.rest() {
            [b'\\', _, ..] => {
                let (length, printed) = escape(&self.source[start + 1..], quoting)?;
                self.at += 1 + length;
                return Some(Piece::Escape(Span::new(start, self.at), printed));
            }
            [b'%', b'%', ..] if self.host == HostLanguage::Php => {
                self.at += 2;
                return Some(Piece::Escape(Span::new(start, self.at), Some('%')));
            }
            [b'$', b'{', ..] if quoting == Quoting::Backtick => {
                self.at += 2;
                let code = self.group();
                return Some(Piece::Code(Span::new(start, self.at), code));
            }
            [b'{', b'$', ..] | [b'$', b'{', ..] if has_variables => {
                self.skip_while(|byte| byte == b'$');
                self.at += 1;
                self.group();
            }
            [b'$', first, ..]
                if has_variables && (first.is_ascii_alphabetic() || *first == b'_') =>
            {
                self.variable()
            }
            // A regular expression's group, and an interpolation in a template tag's string.
            [b'$', b'1'..=b'9', ..] => self.at += 2,
            [b'#', b'{', ..] => {
                self.at += 2;
                self.group();
            }
            [b'%', rest @ ..] => self.at += 1 + format_length(rest)?,
            [b'{', rest @ ..]
                if !["State(", "{", "$"].iter().any(|end| self.source[..start].ends_with(end)) =>
            {
                let name =
                    rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
                let length = name.count();
                // `{name}` is no object in amp-bind, so some function must be meant to replace it.
                (length > 0 && rest.get(length) == Some(&b'}')).then(|| self.at += length + 2)?
            }
            _ => return None,
        }
        Some(Piece::Value(Span::new(start, self.at)))
    }

    /// PHP's `$name`, `$name->member` or `$name[key]`.
    fn variable(&mut self) {
        self.skip_while(is_word_byte);
        match self.rest() {
            [b'-', b'>', first, ..] if is_word_byte(*first) => {
                self.at += 2;
                self.skip_while(is_word_byte);
            }
            [b'[', ..] => {
                self.at += 1;
                self.group();
            }
            _ => {}
        }
    }
}

/// How much of `rest` a backslash takes along, and what they print. None if it is a plain backslash.
fn escape(rest: &str, quoting: Quoting) -> Option<(usize, Option<char>)> {
    let first = rest.chars().next()?;
    let code = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let is_javascript = matches!(quoting, Quoting::JavaScript | Quoting::Backtick);
    let printed = match (quoting, first) {
        (Quoting::Nowdoc, _) => return None,
        (Quoting::PhpSingle, '\'') | (_, '\\') => first,
        (Quoting::PhpSingle, _) => return None,
        (_, 'n') => '\n',
        (_, 'r') => '\r',
        (_, 't') => '\t',
        (_, 'f') => '\x0c',
        (_, 'v') => '\x0b',
        (_, '0'..='7') => return number(rest, 8, 3).map(|(length, code)| (length, Some(code))),
        (_, 'x') => {
            return number(&rest[1..], 16, 2).map(|(length, code)| (1 + length, Some(code)));
        }
        (_, 'u') if rest[1..].starts_with('{') => {
            let end = rest.bytes().take(10).position(|byte| byte == b'}')?;
            return Some((end + 1, code(&rest[2..end])));
        }
        (_, 'u') if is_javascript => {
            let digits =
                rest.get(1..5).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
            return Some((5, code(digits?)));
        }
        (_, '\r' | '\n') if is_javascript => {
            return Some((1 + usize::from(rest.starts_with("\r\n")), None));
        }
        (Quoting::PhpDouble, '"') | (_, '$') => first,
        _ if is_javascript => first,
        _ => return None,
    };
    Some((first.len_utf8(), Some(printed)))
}

/// How many digits `text` begins with, up to `most`, and the character of that code.
fn number(text: &str, radix: u32, most: usize) -> Option<(usize, char)> {
    let length = text.chars().take(most).take_while(|c| c.is_digit(radix)).count();
    Some((length, char::from_u32(u32::from_str_radix(&text[..length], radix).ok()?)?))
}

/// What follows the `%` of `%s`, `%1$.2f` or `%name%`. Any string may become a format later.
fn format_length(rest: &[u8]) -> Option<usize> {
    let name = rest.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'_').count();
    if name > 1 && rest.get(name) == Some(&b'%') {
        return Some(name + 1);
    }
    let flags = rest.iter().take_while(|byte| b"0123456789$\\.-+".contains(byte)).count();
    b"sdfFuv".contains(rest.get(flags)?).then_some(flags + 1)
}
