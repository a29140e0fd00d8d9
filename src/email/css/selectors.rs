//! Selectors under the strict rules. Nothing inside a function such as `:not()` is read.

use super::styles::Styles;
use super::tokens::{Item, extent, trimmed, without_spaces};
use crate::diagnostic::Help;
use crate::spec::email::css::{ATTRIBUTE_SELECTORS, PSEUDO_CLASSES, STRICT_MARK};
use crate::text::search::has_word;
use crate::text::wording::quoted;
use crate::text::{InValue, Span};
use cssparser::Token::{self, Colon, Delim, Function, Hash, IDHash, Ident};

/// A part that parses, but is refused: its place, what it is, and the help.
type Refusal = (Span<InValue>, String, Help);

pub fn check(list: &[Item], block: &Item, styles: &mut Styles) {
    if extent(list).is_some_and(|it| styles.has_value(it)) {
        return;
    }
    for selector in list.split(|it| it.token == Token::Comma).map(trimmed) {
        let mut refusals = Vec::new();
        if read_selector(selector, &mut refusals).is_none() {
            let span =
                extent(selector).or(extent(list)).unwrap_or(Span::sized(block.span.start(), 1));
            return styles.report(
                span,
                "AMP cannot read this selector",
                "look for a stray comma, semicolon or bracket in it or before it",
            );
        }
        for (span, what, help) in refusals {
            styles.report(
                span,
                format!("with `{STRICT_MARK}`, an email cannot select {what}"),
                help,
            );
        }
    }
}

/// None if it does not parse.
fn read_selector(mut rest: &[Item], refusals: &mut Vec<Refusal>) -> Option<()> {
    loop {
        let after = read_compound(rest, refusals)?;
        rest = match trimmed(after) {
            [] => return Some(()),
            [combinator, rest @ ..] if matches!(combinator.token, Delim('>' | '+' | '~')) => {
                trimmed(rest)
            }
            rest if after[0].is_space() => rest,
            _ => return None,
        };
    }
}

/// Reads a part such as `a.b:hover`, and gives what follows it.
fn read_compound<'a, 's>(
    items: &'a [Item<'s>],
    refusals: &mut Vec<Refusal>,
) -> Option<&'a [Item<'s>]> {
    let token = |rest: &'a [Item<'s>], at: usize| rest.get(at).map(|it| &it.token);
    let mut rest = &items[name_length(&Vec::from_iter(items.iter().take(3)))..];
    loop {
        let length = match (token(rest, 0), token(rest, 1), token(rest, 2)) {
            (Some(Hash(_) | IDHash(_)), ..) => 1,
            (Some(Delim('.')), Some(Ident(_)), _) => 2,
            (Some(Token::SquareBracketBlock), ..) => {
                let name = attribute_name(&without_spaces(&rest[0].inside))?;
                if !has_word(ATTRIBUTE_SELECTORS, name) {
                    refusals.push((
                        rest[0].span,
                        format!("by the attribute {}", quoted(name)),
                        "select by a class".into(),
                    ));
                }
                1
            }
            (Some(Colon), Some(Colon), Some(Ident(name) | Function(name))) => {
                refusals.push((
                    rest[0].span.to(rest[2].span),
                    quoted(&format!("::{name}")),
                    USE_ELEMENT.into(),
                ));
                3
            }
            (Some(Colon), Some(Ident(name) | Function(name)), _) => {
                if !has_word(PSEUDO_CLASSES, name) {
                    refusals.push((
                        rest[0].span.to(rest[1].span),
                        quoted(&format!(":{name}")),
                        pseudo_class_help(name),
                    ));
                }
                2
            }
            _ => return (rest.len() < items.len()).then_some(rest),
        };
        rest = &rest[length..];
    }
}

const USE_ELEMENT: &str = "remove the rule, or style an element of your own";

fn pseudo_class_help(name: &str) -> Help {
    match name {
        "before" | "after" => USE_ELEMENT.into(),
        "root" => "select `body`".into(),
        "link" | "visited" => "select just `a`".into(),
        _ => Help::did_you_mean(name, PSEUDO_CLASSES.split(' '))
            .unwrap_or_else(|| "remove it, or use a class".into()),
    }
}

/// How many of the first items are a name or `*`, with any namespace before it.
fn name_length(items: &[&Item]) -> usize {
    let is_name =
        |at: usize| items.get(at).is_some_and(|it| matches!(it.token, Ident(_) | Delim('*')));
    let is_bar = |at: usize| items.get(at).is_some_and(|it| it.token == Delim('|'));
    match () {
        _ if is_name(0) && is_bar(1) && is_name(2) => 3,
        _ if is_bar(0) && is_name(1) => 2,
        _ => usize::from(is_name(0)),
    }
}

/// The name in `[name]` or `[name="value"]`. None if it does not parse.
fn attribute_name<'a>(inside: &[&'a Item]) -> Option<&'a str> {
    use Token::{DashMatch, IncludeMatch, PrefixMatch, QuotedString, SubstringMatch, SuffixMatch};
    let (name, rest) = inside.split_at(name_length(inside));
    let is_sound = match rest {
        [] => true,
        [operator, value] => {
            matches!(
                operator.token,
                Delim('=') | IncludeMatch | DashMatch | PrefixMatch | SuffixMatch | SubstringMatch
            ) && matches!(value.token, Ident(_) | QuotedString(_))
        }
        _ => false,
    };
    name.last()?.name().filter(|_| is_sound)
}
