//! Why an expression does not parse, worded as the mistake its author made.

use super::Message;
use super::lexer::{Token, is_name, token_at};
use crate::diagnostic::Help;
use crate::expr::Span;
use crate::text::wording::{grouped, quoted};

/// How deep brackets, prefixes and branches may nest. This and the next limit protect the stack.
pub const MAX_NESTING: usize = 256;
/// How tall the tree may grow through chains such as `a+a+…` and `a.b.b…`.
pub const MAX_HEIGHT: usize = 2000;
/// How many nodes a tree may have, which bounds its memory.
pub const MAX_NODES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SyntaxError {
    pub fault: Fault,
    /// The token that AMP stops at, and the one before it.
    pub span: Span,
    pub previous: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Unexpected(Expected),
    TooDeep,
    TooLong,
    TooMany,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    Value,
    Operator,
    Closer(u8),
    Else,
    Member,
    Key,
    KeyColon,
    Parameter,
    Arrow,
}

/// JavaScript's operators that amp-bind lacks, longest first, and what to write instead.
const MISSING_OPERATORS: &[(&[&str], &str)] = &[
    (&["==="], "write `==`, which converts types before it compares"),
    (&["!=="], "write `!=`, which converts types before it compares"),
    (&["..."], "join arrays with `a.concat(b)`; `AMP.setState` merges objects by itself"),
    (&["??"], "write `a == null ? b : a`, or `a || b` if 0 and '' may be replaced too"),
    (&["?."], "write a plain `.`: a member of null is already null"),
    (&["**"], "write `pow(a, b)`"),
    (&["++", "--", "+=", "-=", "*=", "/="], "change state with `AMP.setState({n: n + 1})`"),
    (&["<<", ">>", "^", "~"], "bits need arithmetic: `floor(n / 4) % 2` reads the third one"),
    (&["<>"], "write `!=`"),
    (&["=<"], "write `<=`"),
    (&["|"], "write `||` for \"or\"; there are no bitwise operators or filters"),
    (&["&"], "write `&&` for \"and\"; there are no bitwise operators"),
];

/// The operator that can simply stand in the place of one of those.
const REPLACEMENTS: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("?.", "."),
    ("<>", "!="),
    ("=<", "<="),
    ("|", "||"),
    ("&", "&&"),
];

impl SyntaxError {
    /// Whether the expression was refused for a length that no limit could allow.
    pub fn is_too_long(&self) -> bool {
        matches!(self.fault, Fault::TooLong | Fault::TooMany)
    }

    pub fn message(&self, source: &str) -> Message {
        match self.fault {
            Fault::TooDeep => Message::new(
                self.span,
                format!("expression is nested more than {MAX_NESTING} deep"),
            )
            .help("ampgen reads no deeper; flatten it"),
            Fault::TooLong => Message::new(
                self.span,
                format!("expression has more than {} operands in one chain", grouped(MAX_HEIGHT)),
            )
            .help("ampgen counts no further; split it up"),
            Fault::TooMany => Message::new(
                self.span,
                format!("expression has more than {} operands", grouped(MAX_NODES)),
            )
            .help("ampgen counts no further; split it up"),
            Fault::Unexpected(expected) => self
                .known_mistake(source, expected)
                .unwrap_or_else(|| self.plain_message(self.span.of(source))),
        }
    }

    fn known_mistake(&self, source: &str, expected: Expected) -> Option<Message> {
        if let Some(correction) = self.correction(source) {
            let written = quoted(correction.edit.span.of(source));
            return Some(
                Message::new(correction.edit.span, format!("{}: {written}", correction.complaint))
                    .help(format!("write {}", quoted(&correction.edit.text))),
            );
        }
        self.quoting_mistake(source)
            .or_else(|| self.missing_operator(source))
            .or_else(|| self.javascript_habit(source, expected))
    }

    fn quoting_mistake(&self, source: &str) -> Option<Message> {
        let (found, previous) = (self.span.of(source), self.previous.of(source));
        let rest = &source[self.span.start()..];
        let error = |message: &str, help: &str| Some(Message::new(self.span, message).help(help));
        let reference =
            ["&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&#39;", "&#x27;", "&#34;", "&nbsp;"]
                .into_iter()
                .find(|reference| rest.starts_with(reference));
        if let Some(reference) = reference {
            let span = Span::new(self.span.start(), self.span.start() + reference.len());
            let message =
                format!("`&amp;{}` is escaped twice, so AMP reads `{reference}`", &reference[1..]);
            return Some(
                Message::new(span, message).help(format!("escape it once: write `{reference}`")),
            );
        }
        let after_string = previous.len() > 1 && previous.ends_with(['\'', '"']);
        if after_string
            && self.previous.end() == self.span.start()
            && rest.starts_with(char::is_alphanumeric)
            && rest.contains(&previous[..1])
        {
            let quote = &previous[..1];
            let what = if quote == "'" { "apostrophe" } else { "quote" };
            let span = Span::new(self.previous.end() - 1, self.previous.end());
            let error = Message::new(span, format!("an unescaped {what} ends the string early"));
            return Some(error.help(format!(
                "write `\\{quote}`; a character reference is decoded before AMP reads it"
            )));
        }
        match found {
            "‘" | "’" | "“" | "”" | "„" | "´" => error(
                &format!("`{found}` is a curly quote, not a string delimiter"),
                "write a straight `'`",
            ),
            "`" => error(
                "amp-bind has no template strings",
                "join the parts with `+`, as in `'n=' + n`",
            ),
            "'" | "\"" => error(
                "this string is never closed",
                "close it, and write `\\'` for an apostrophe inside it",
            ),
            _ => None,
        }
    }

    fn missing_operator(&self, source: &str) -> Option<Message> {
        // The parser may have taken the operator's first characters as a token of their own.
        let earliest = if self.previous.end() == self.span.start() {
            self.span.start().saturating_sub(2)
        } else {
            self.span.start()
        };
        let earliest = if self.previous.of(source) == "+" || self.previous.of(source) == "-" {
            self.previous.start().saturating_sub(1)
        } else {
            earliest
        };
        MISSING_OPERATORS.iter().find_map(|(symbols, help)| {
            symbols.iter().find_map(|symbol| {
                let reaches = |start: usize| {
                    start + symbol.len() > self.span.start() || matches!(*symbol, "++" | "--")
                };
                let start = (earliest..=self.span.start()).find(|&start| {
                    reaches(start) && source.as_bytes()[start..].starts_with(symbol.as_bytes())
                })?;
                let whole_token = self.span.of(source);
                (whole_token != "||" && whole_token != "&&").then(|| {
                    Message::new(
                        Span::new(start, start + symbol.len()),
                        format!("amp-bind has no `{symbol}`"),
                    )
                    .help(
                        match REPLACEMENTS.iter().find(|(missing, _)| missing == symbol) {
                            Some((_, meant)) => Help::replacing(symbol, meant, (*help).into()),
                            None => (*help).into(),
                        },
                    )
                })
            })
        })
    }

    fn javascript_habit(&self, source: &str, expected: Expected) -> Option<Message> {
        let (found, previous) = (self.span.of(source), self.previous.of(source));
        let token = token_at(source, self.span.start()).0;
        let here =
            |message: String, help: String| Some(Message::new(self.span, message).help(help));
        let fixed = |message: &str, help: &str| here(message.into(), help.into());
        match (previous, found, expected) {
            ("return", _, Expected::KeyColon) => fixed(
                "an arrow function cannot have a block body",
                "write the result straight after `=>`",
            ),
            (
                "typeof" | "new" | "void" | "delete" | "await" | "let" | "var" | "const" | "return",
                _,
                _,
            ) if is_name(found) => {
                Some(Message::new(self.previous, format!("amp-bind has no `{previous}`")))
            }
            (_, "in" | "instanceof", _) if token == Token::Name => {
                Some(Message::new(self.span, format!("amp-bind has no `{found}`")))
            }
            (_, "and", _) => fixed("amp-bind has no `and`", "write `&&`"),
            (_, "or", _) => fixed("amp-bind has no `or`", "write `||`"),
            ("/", "/" | "*", _) => {
                fixed("amp-bind has no comments", "use an HTML comment before the element")
            }
            (_, "/", Expected::Value) => fixed(
                "amp-bind has no regular expressions",
                "to replace every match, write `s.split('a').join('b')`",
            ),
            (_, "=", Expected::KeyColon) => {
                fixed("a key is followed by `:`, not `=`", "write `{key: value}`")
            }
            (_, "=", _) => fixed(
                "amp-bind has no assignment",
                "write `==` to compare, or `AMP.setState({name: value})` to change state",
            ),
            (_, ";", _) => fixed("amp-bind has no statements", "remove the `;`"),
            (_, "$", _) => {
                fixed("a name cannot hold `$`", "rename it, or read it as `global['$name']`")
            }
            (_, "=>", _) => fixed(
                "an arrow function can only be the first argument of a method",
                "as in `items.map(x => x + 1)`",
            ),
            (_, "." | "[", Expected::KeyColon) => here(
                "a key cannot be a path".into(),
                format!(
                    "nest the objects, as in `{{{previous}: {{key: value}}}}`; `AMP.setState` merges them"
                ),
            ),
            (_, "-", Expected::KeyColon | Expected::Key) => {
                fixed("a key with `-` needs quotes", "as in `{'my-key': value}`")
            }
            (_, "null" | "true" | "false", Expected::Member) => {
                here(format!("`{found}` cannot follow a dot"), format!("write `['{found}']`"))
            }
            (_, _, Expected::Member) if token == Token::Number => {
                here("a number cannot follow a dot".into(), format!("write `[{found}]`"))
            }
            (",", ")", Expected::Value) => {
                fixed("arguments cannot end with a comma", "remove the last comma")
            }
            (_, "(", Expected::Operator | Expected::Closer(_)) if matches!(previous, ")" | "]") => {
                fixed("only a name can be called", "is an operator missing?")
            }
            _ if token == Token::Invalid && found.starts_with(|c: char| c.is_ascii_digit()) => {
                here(
                    format!("{} is not a number to amp-bind", quoted(found)),
                    "write plain decimal digits, or put text in quotes".into(),
                )
            }
            _ if token == Token::Invalid && !found.is_ascii() => {
                let code = found.chars().next().map_or(0, u32::from);
                here(
                    format!("{} (U+{code:04X}) can only stand in a string", quoted(found)),
                    "names use ASCII letters, digits and `_`".into(),
                )
            }
            _ => None,
        }
    }

    /// Whether the token before the error is an object's key, which messages then quote.
    pub fn is_after_key(&self) -> bool {
        self.fault == Fault::Unexpected(Expected::KeyColon)
    }

    /// The message that guesses at no mistake. `found` is what stands at the error.
    pub fn plain_message(&self, found: &str) -> Message {
        let Fault::Unexpected(expected) = self.fault else { return self.message("") };
        let wanted = match expected {
            Expected::Value => "a value".into(),
            Expected::Operator => "an operator".into(),
            Expected::Closer(mark) => format!("`{}`", char::from(mark)),
            Expected::Else => "the `:` of `? :`".into(),
            Expected::Member => "a name after the dot".into(),
            Expected::Key => "a key".into(),
            Expected::KeyColon => "`:` after the key".into(),
            Expected::Parameter => "a parameter name".into(),
            Expected::Arrow => "`=>`".into(),
        };
        match found {
            "" => Message::new(
                self.previous,
                format!("expected {wanted}, but the expression ends here"),
            ),
            found => Message::new(self.span, format!("expected {wanted}, found {}", quoted(found))),
        }
    }
}
