//! Media queries, by the grammar of level 3, which has no ranges and no `or`.

use super::styles::{Styles, without_vendor};
use super::tokens::{Item, extent, trimmed, without_spaces};
use crate::email::values::choices;
use crate::spec::email::css::{MEDIA_FEATURES, MEDIA_TYPES};
use crate::text::search::has_word;
use crate::text::wording::quoted;
use cssparser::Token;

pub fn check(keyword: &Item, queries: &[Item], styles: &mut Styles) {
    if extent(queries).is_none_or(|it| styles.has_value(it)) {
        return;
    }
    for query in queries.split(|it| it.token == Token::Comma).map(trimmed) {
        let Some((kind, features)) = parse(&without_spaces(query)) else {
            let help = "write it as `screen and (max-width: 600px)`, with no range and no `or`";
            styles.report(
                extent(query).unwrap_or(keyword.span),
                "AMP cannot read this media query",
                help,
            );
            continue;
        };
        for (item, what, allowed) in kind
            .iter()
            .map(|it| (it, "type", MEDIA_TYPES))
            .chain(features.iter().map(|it| (it, "feature", MEDIA_FEATURES)))
        {
            let name = item.name().unwrap_or_default().to_ascii_lowercase();
            let plain = without_vendor(&name);
            let unbounded = plain
                .strip_prefix("min-")
                .or(plain.strip_prefix("max-"))
                .filter(|_| what == "feature");
            if !has_word(allowed, unbounded.unwrap_or(plain)) {
                let text = format!("an email cannot ask for the media {what} {}", quoted(&name));
                styles.report(
                    item.span,
                    text,
                    format!("remove it: an email has only {}", choices(allowed, "`", "`")),
                );
            }
        }
    }
}

/// A query's media type and the names of its features. None if it does not parse.
fn parse<'a, 's>(query: &[&'a Item<'s>]) -> Option<(Option<&'a Item<'s>>, Vec<&'a Item<'s>>)> {
    let (kind, mut features, rest) = match query {
        [first, rest @ ..] if first.token == Token::ParenthesisBlock => {
            (None, vec![feature(first)?], rest)
        }
        [first, rest @ ..] if first.is_word("only") || first.is_word("not") => {
            let (kind, rest) = rest.split_first()?;
            (Some(*kind), Vec::new(), rest)
        }
        [kind, rest @ ..] => (Some(*kind), Vec::new(), rest),
        [] => return None,
    };
    for pair in rest.chunks(2) {
        let [and, expression] = pair else { return None };
        features.push(feature(expression).filter(|_| and.is_word("and"))?);
    }
    kind.is_none_or(|it| it.name().is_some()).then_some((kind, features))
}

/// The name in `(name)` or `(name: value)`.
fn feature<'a, 's>(expression: &'a Item<'s>) -> Option<&'a Item<'s>> {
    let inside = without_spaces(&expression.inside);
    let (name, rest) = inside.split_first()?;
    let has_bracket = |it: &&Item| matches!(it.token, Token::Function(_) | Token::ParenthesisBlock);
    let is_sound = expression.token == Token::ParenthesisBlock
        && name.name().is_some()
        && rest.first().is_none_or(|it| it.token == Token::Colon)
        && !rest.iter().any(has_bracket);
    is_sound.then_some(*name)
}
