//! The declarations of a rule or of a `style` attribute.

use super::styles::{Styles, without_vendor};
use super::tokens::{Item, extent, trimmed, without_spaces};
use crate::diagnostic::Help;
use crate::email::{address, values};
use crate::spec::email::css::{FIRST_TOKENS, PROPERTIES, STRICT_MARK, URL};
use crate::text::search::has_word;
use crate::text::wording::quoted;
use crate::text::{Edit, InValue, Span};
use cssparser::Token;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

static KNOWN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| PROPERTIES.split(' ').collect());

pub fn check(items: &[Item], styles: &mut Styles) {
    for declaration in items.split(|it| it.token == Token::Semicolon).map(trimmed) {
        let Some(whole) = extent(declaration).filter(|_| !styles.faults.is_full()) else {
            continue;
        };
        let (first, rest) = (&declaration[0], trimmed(&declaration[1..]));
        match (&first.token, rest) {
            (Token::AtKeyword(name), _) => refuse_at_rule(name, first, styles),
            (Token::Ident(name), [colon, value @ ..]) if colon.token == Token::Colon => {
                let value = check_important(trimmed(value), styles);
                check_addresses(value, styles);
                if styles.is_strict && !styles.has_value(first.span) {
                    check_property(&name.to_ascii_lowercase(), first.span, value, styles);
                }
            }
            _ if styles.draft.excuses(whole.of(styles.text)) => {}
            _ => {
                let help = match &first.token {
                    Token::Delim('*') => {
                        "remove it: the `*` is only for old versions of Internet Explorer"
                    }
                    _ if whole.of(styles.text).starts_with("{{") => {
                        "a mustache tag can be only a value, as in `color: {{name}}`"
                    }
                    _ if declaration.iter().any(|it| it.token == Token::CurlyBracketBlock) => {
                        "rules cannot be nested; the rule before this may lack its `}`"
                    }
                    _ => "write a property, a colon and a value",
                };
                styles.report(whole, "this is no declaration", help);
            }
        }
    }
}

pub fn refuse_at_rule(name: &str, keyword: &Item, styles: &mut Styles) {
    let help = match without_vendor(name) {
        "font-face" | "import" => "remove it: an email cannot load fonts or other style sheets",
        "keyframes" => "remove it, and use a `transition`",
        "media" => "move it to the top level of `<style amp-custom>`",
        other if other.eq_ignore_ascii_case("media") => "write `@media` in lower case",
        _ => "remove it: an email can have only `@media`",
    };
    styles.report(
        keyword.span,
        format!("an email cannot have {} here", quoted(&format!("@{name}"))),
        help,
    );
}

/// Gives the value without its `!important`.
fn check_important<'a, 's>(value: &'a [Item<'s>], styles: &mut Styles) -> &'a [Item<'s>] {
    let Some((word, before)) = value.split_last().filter(|(it, _)| it.is_word("important")) else {
        return value;
    };
    let Some((mark, rest)) =
        trimmed(before).split_last().filter(|(it, _)| it.token == Token::Delim('!'))
    else {
        return value;
    };
    let (rest, span) = (trimmed(rest), mark.span.to(word.span));
    let removed = Span::new(rest.last().map_or(span.start(), |it| it.span.end()), span.end());
    let help = "remove it, and make the selector more specific if it must win";
    let fault = styles.fault(span, "an email cannot have `!important`", help);
    styles
        .faults
        .add(fault.fix("Remove `!important`", [Edit::new(styles.in_document(removed), "")]));
    rest
}

fn check_addresses(items: &[Item], styles: &mut Styles) {
    for item in items {
        let address = match &item.token {
            Token::UnquotedUrl(address) => address,
            Token::Function(name) if name.eq_ignore_ascii_case("url") => {
                match &without_spaces(&item.inside)[..] {
                    [Item { token: Token::QuotedString(address), .. }] => address,
                    _ => {
                        styles.report(
                            item.span,
                            "this `url()` is not valid",
                            "give it one address, in quotes",
                        );
                        continue;
                    }
                }
            }
            _ => {
                check_addresses(&item.inside, styles);
                continue;
            }
        };
        if let Some((text, help)) = address::fault(address, true, &URL, styles.draft) {
            styles.report(item.span, text, help);
        }
    }
}

fn check_property(name: &str, span: Span<InValue>, value: &[Item], styles: &mut Styles) {
    if !KNOWN.contains(name) {
        let plain = without_vendor(name);
        let help = if name.starts_with("mso-") {
            "remove it: only Outlook reads it, and Outlook shows the HTML part".into()
        } else if name.starts_with("--") {
            "write its value wherever it is used".into()
        } else if KNOWN.contains(plain) {
            Help::replacing(name, plain, format!("write just `{plain}`"))
        } else {
            Help::did_you_mean(name, PROPERTIES.split(' ')).unwrap_or_else(|| "remove it".into())
        };
        return styles.report(
            span,
            format!("with `{STRICT_MARK}`, an email cannot set {}", quoted(name)),
            help,
        );
    }
    let Some((_, allowed)) = FIRST_TOKENS.iter().find(|(names, _)| has_word(names, name)) else {
        return;
    };
    let first = value.first();
    let word = first.map_or("", |it| match &it.token {
        Token::Ident(word) => word,
        Token::Number { .. } => it.span.of(styles.text),
        _ => "",
    });
    let span = first.map_or(span, |it| it.span);
    if !values::allows(*allowed, word) && !styles.draft.excuses(span.of(styles.text)) {
        let written = first.map_or("be empty".into(), |it| {
            format!("begin with {}", quoted(it.span.of(styles.text)))
        });
        styles.report(
            span,
            format!("with `{STRICT_MARK}`, `{name}` cannot {written}"),
            values::help(*allowed, word),
        );
    }
}
