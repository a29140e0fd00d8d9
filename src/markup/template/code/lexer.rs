//! Splits a program into tokens, with brackets nested. It accepts much that is no valid program.

use super::HostLanguage;
use super::jsx::Element;
use super::strings::Piece;
use crate::markup::template::tree::MAX_DEPTH;
use crate::text::Span;

/// The operators of several marks, longest first. Any other mark is a token by itself.
const OPERATORS: &[&str] = &[
    "===", "!==", "...", "?->", "??=", "==", "!=", "<=", ">=", "=>", "->", "::", "&&", "||", "??",
    "?.", ".=", "+=", "++", "--",
];
/// After these, `/` begins a regular expression and `<` an element.
const WORDS_BEFORE_VALUES: &[&str] =
    &["return", "typeof", "case", "default", "yield", "await", "else"];

pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    Operator,
    /// A pair of brackets, by its opener.
    Group(u8, Vec<Token>),
    String(Vec<Piece>),
    /// Markup outside PHP's tags.
    Inline,
    Element(Box<Element>),
}

pub struct Lexer<'s> {
    pub source: &'s str,
    pub host: HostLanguage,
    pub at: usize,
    pub depth: usize,
    pub is_too_deep: bool,
    /// How many `<` have turned out to begin no element. Each costs a pass over the rest of the file.
    pub failed_elements: usize,
    is_in_markup: bool,
    comments: Vec<Span>,
}

/// The tokens and the comments. None if the brackets nest too deeply.
pub fn tokenize(source: &str, at: usize, host: HostLanguage) -> Option<(Vec<Token>, Vec<Span>)> {
    let is_in_markup = host == HostLanguage::Php && at == 0;
    let mut lexer = Lexer {
        source,
        host,
        at,
        depth: 0,
        is_too_deep: false,
        failed_elements: 0,
        is_in_markup,
        comments: Vec::new(),
    };
    let mut tokens = Vec::new();
    while lexer.at < source.len() {
        tokens.extend(lexer.group());
    }
    (!lexer.is_too_deep).then_some((tokens, lexer.comments))
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(&byte) || !byte.is_ascii()
}

impl<'s> Lexer<'s> {
    pub fn rest(&self) -> &'s [u8] {
        &self.source.as_bytes()[self.at..]
    }

    pub fn skip_while(&mut self, accepts: impl Fn(u8) -> bool) -> Span {
        let start = self.at;
        self.at += self.rest().iter().take_while(|byte| accepts(**byte)).count();
        Span::new(start, self.at)
    }

    pub fn skip_past(&mut self, end: &str) {
        let found = memchr::memmem::find(self.rest(), end.as_bytes());
        self.at = found.map_or(self.source.len(), |length| self.at + length + end.len());
    }

    /// Says whether there is room for one more level, and gives up on the file if not.
    pub fn descend(&mut self) -> bool {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            (self.is_too_deep, self.at) = (true, self.source.len());
        }
        !self.is_too_deep
    }

    /// The tokens up to the next closing bracket, which is passed too.
    pub fn group(&mut self) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        self.descend();
        loop {
            let starts_line = !self.is_in_markup && self.skip_space();
            let start = self.at;
            let Some(kind) = self.token(tokens.last()) else { break };
            tokens.push(Token { kind, span: Span::new(start, self.at), starts_line });
        }
        self.depth -= 1;
        tokens
    }

    /// Passes over white space and comments, and says whether a line ended there.
    pub fn skip_space(&mut self) -> bool {
        let start = self.at;
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            let comment_start = self.at;
            match self.rest() {
                [b'/', b'*', ..] => self.skip_past("*/"),
                [b'/', b'/', ..] => self.skip_line_comment(),
                [b'#', next, ..] if self.host == HostLanguage::Php && *next != b'[' => {
                    self.skip_line_comment()
                }
                _ => return self.source[start..self.at].contains(['\n', '\r']),
            }
            self.comments.push(Span::new(comment_start, self.at));
        }
    }

    fn skip_line_comment(&mut self) {
        let start = self.at;
        let ends_php = |rest: &[u8]| self.host == HostLanguage::Php && rest.starts_with(b"?>");
        let rest = self.rest();
        let end = (0..rest.len()).find(|&at| b"\r\n".contains(&rest[at]) || ends_php(&rest[at..]));
        self.at = start + end.unwrap_or(rest.len());
    }

    fn token(&mut self, previous: Option<&Token>) -> Option<Kind> {
        let is_php = self.host == HostLanguage::Php;
        let first = *self.rest().first()?;
        if std::mem::take(&mut self.is_in_markup) {
            let rest = &self.source[self.at..];
            let mut openers = rest.match_indices("<?").map(|(at, _)| at);
            self.at += openers.find(|&at| !rest[at..].starts_with("<?xml")).unwrap_or(rest.len());
            return Some(Kind::Inline);
        }
        let follows_markup = previous.is_some_and(|token| matches!(token.kind, Kind::Inline));
        Some(match self.rest() {
            [b'<', b'?', rest @ ..] if follows_markup => {
                let is_long = rest.get(..3).is_some_and(|word| word.eq_ignore_ascii_case(b"php"));
                self.at += if is_long { 5 } else { 2 + usize::from(rest.starts_with(b"=")) };
                Kind::Operator
            }
            [b'?', b'>', ..] if is_php => {
                (self.at, self.is_in_markup) = (self.at + 2, true);
                // The tag takes the next line break along.
                self.at += [&b"\r\n"[..], b"\n"]
                    .iter()
                    .find(|it| self.rest().starts_with(it))
                    .map_or(0, |it| it.len());
                Kind::Operator
            }
            [b'<', b'<', b'<', ..] if is_php => self.heredoc(),
            [b'\'' | b'"' | b'`', ..] => self.string(first),
            [b'(' | b'[' | b'{', ..] => {
                self.at += 1;
                Kind::Group(first, self.group())
            }
            [b')' | b']' | b'}', ..] => {
                self.at += 1;
                return None;
            }
            _ if is_word_byte(first) => {
                self.skip_while(|byte| {
                    is_word_byte(byte) || (byte == b'.' && first.is_ascii_digit())
                });
                Kind::Word
            }
            [b'/', ..] if !is_php && self.expects_value(previous) => self.regular_expression(),
            [b'<', ..] if self.host == HostLanguage::Jsx && self.expects_value(previous) => {
                self.element_or_operator()
            }
            rest => {
                let operator = OPERATORS.iter().find(|known| rest.starts_with(known.as_bytes()));
                self.at += operator.map_or(1, |known| known.len());
                Kind::Operator
            }
        })
    }

    fn expects_value(&self, previous: Option<&Token>) -> bool {
        previous.is_none_or(|token| match token.kind {
            Kind::Operator => !["++", "--"].contains(&token.span.of(self.source)),
            Kind::Word => WORDS_BEFORE_VALUES.contains(&token.span.of(self.source)),
            _ => false,
        })
    }

    fn regular_expression(&mut self) -> Kind {
        let mut is_in_class = false;
        self.at += 1;
        while let [byte, rest @ ..] = self.rest() {
            self.at += 1;
            match byte {
                b'\\' if rest.first().is_some_and(u8::is_ascii) => self.at += 1,
                b'[' | b']' => is_in_class = *byte == b'[',
                b'/' if !is_in_class => break,
                b'\n' => break,
                _ => {}
            }
        }
        Kind::Word
    }
}
