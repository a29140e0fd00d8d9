//! The rules and at-rules of a style sheet.

use super::styles::{Styles, without_vendor};
use super::tokens::{Item, extent, trimmed};
use super::{declarations, media, selectors};
use crate::spec::email::attributes::INTERNAL_PREFIX;
use crate::text::Span;
use cssparser::Token;

pub fn check(styles: &mut Styles) {
    let text = styles.text;
    if let Some(at) = text.find("<!--") {
        styles.report(
            Span::sized(at, 4),
            "a style sheet cannot have `<!--` in it",
            "write comments as `/* … */`",
        );
    }
    let is_word_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let lowercase = text.to_ascii_lowercase();
    if let Some((at, _)) = lowercase
        .match_indices(INTERNAL_PREFIX)
        .find(|(at, _)| !text[..*at].ends_with(is_word_part))
    {
        let help = "remove it, even from a comment: such names are AMP's own";
        styles.report(
            Span::sized(at, INTERNAL_PREFIX.len()),
            format!("a style sheet cannot have `{INTERNAL_PREFIX}`"),
            help,
        );
    }
    let tokens = styles.tokens();
    check_rules(&tokens, true, styles);
}

fn check_rules(mut rest: &[Item], is_top: bool, styles: &mut Styles) {
    let mut follows_value = false;
    while let [first, after @ ..] = rest {
        let is_markup_comment = is_top && matches!(first.token, Token::CDO | Token::CDC);
        if first.is_space() || is_markup_comment || styles.is_value(first) {
            follows_value |= styles.is_value(first);
            rest = after;
            continue;
        }
        let is_at_rule = matches!(first.token, Token::AtKeyword(_));
        let ends = |it: &Item| {
            it.token == Token::CurlyBracketBlock || (is_at_rule && it.token == Token::Semicolon)
        };
        let (prelude, after) = rest.split_at(rest.iter().position(ends).unwrap_or(rest.len()));
        let block = after.first().filter(|it| it.token == Token::CurlyBracketBlock);
        match (&first.token, block) {
            (Token::AtKeyword(name), _) => check_at_rule(name, prelude, block, styles),
            // The value may be an at-rule.
            (_, Some(block))
                if follows_value
                    && block.inside.iter().any(|it| it.token == Token::CurlyBracketBlock) =>
            {
                check_rules(&block.inside, false, styles)
            }
            (_, Some(block)) => {
                if styles.is_strict && !follows_value {
                    selectors::check(trimmed(prelude), block, styles);
                }
                declarations::check(&block.inside, styles);
            }
            (_, None) if follows_value => {}
            (_, None) => {
                let span = extent(trimmed(prelude)).unwrap_or(first.span);
                let help = match first.token {
                    Token::CloseCurlyBracket | Token::Semicolon => "remove it",
                    _ => "a rule is a selector and then `{ … }`; a bracket may be missing",
                };
                if !styles.draft.excuses(span.of(styles.text)) {
                    styles.report(span, "this is no rule", help);
                }
            }
        }
        (rest, follows_value) = (after.get(1..).unwrap_or_default(), false);
    }
}

fn check_at_rule(name: &str, prelude: &[Item], block: Option<&Item>, styles: &mut Styles) {
    let inside = block.map_or(&[][..], |it| &it.inside);
    match without_vendor(name) {
        "media" => {
            media::check(&prelude[0], trimmed(&prelude[1..]), styles);
            check_rules(inside, false, styles);
        }
        "page" if !styles.is_strict => declarations::check(inside, styles),
        _ => declarations::refuse_at_rule(name, &prelude[0], styles),
    }
}
