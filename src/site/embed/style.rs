//! Finds ampgen's rules among the owner's in `<style amp-custom>`. They are known by their
//! selectors, since a minifier drops comments, and merges rules that have something in common.

use crate::site::pages::embedded::{KEYFRAMES_PREFIX, SCOPE};
use crate::text::Span;
use cssparser::{ParseError, Parser, ParserInput, Token};

#[derive(Default)]
pub struct OwnRules {
    /// Whole rules, and selectors that share a rule with the owner's, in order.
    pub spans: Vec<Span>,
    /// Where the first whole rule at the top level begins.
    pub start: Option<usize>,
    has_others: bool,
}

/// Finds ampgen's rules in `sheet`, which is a part of `source`.
pub fn own_rules(source: &str, sheet: Span) -> OwnRules {
    read_rules(
        &mut Parser::new(&mut ParserInput::new(sheet.of(source))),
        source,
        sheet.start(),
        true,
    )
}

fn read_rules(css: &mut Parser, source: &str, offset: usize, is_top_level: bool) -> OwnRules {
    let here = |css: &Parser| offset + css.position().byte_index();
    let mut found = OwnRules::default();
    loop {
        css.skip_whitespace();
        // Each selector, with the comma or brace that ends it.
        let mut selectors = Vec::new();
        let mut start = here(css);
        loop {
            let (has_block, is_statement) = match css.next() {
                Ok(Token::Comma) => (false, false),
                Ok(Token::CurlyBracketBlock) => (true, false),
                Ok(Token::Semicolon) => (false, true),
                Ok(_) => continue,
                Err(_) => return found,
            };
            selectors.push(Span::new(start, here(css)));
            start = here(css);
            if is_statement {
                selectors.clear();
                found.has_others = true;
                css.skip_whitespace();
                start = here(css);
            } else if has_block {
                break;
            }
        }
        let prelude = selectors[0].to(selectors[selectors.len() - 1]);
        let is_group = is_top_level && prelude.of(source).starts_with("@media");
        let inner = css.parse_nested_block(|block| {
            let inner = is_group.then(|| read_rules(block, source, offset, false));
            while block.next().is_ok() {}
            Ok::<_, ParseError<()>>(inner)
        });
        let (is_own, parts) = match inner.ok().flatten() {
            Some(inner) => (!inner.has_others && !inner.spans.is_empty(), inner.spans),
            None => own_selectors(&selectors, source),
        };
        if is_own {
            found.spans.push(Span::new(prelude.start(), here(css)));
            found.start.get_or_insert(prelude.start());
        } else {
            found.spans.extend(parts);
            found.has_others = true;
        }
    }
}

/// Whether a rule's selectors are all ampgen's, and what to cut out so that only the owner's are left.
fn own_selectors(selectors: &[Span], source: &str) -> (bool, Vec<Span>) {
    let is_own = |selector: &Span| {
        let text = selector.of(source).trim_start();
        let animation = text.strip_prefix("@keyframes").map(str::trim_start);
        text.starts_with(SCOPE) || animation.is_some_and(|name| name.starts_with(KEYFRAMES_PREFIX))
    };
    let Some(last_kept) = selectors.iter().rposition(|selector| !is_own(selector)) else {
        return (true, Vec::new());
    };
    let mut parts: Vec<Span> = selectors[..last_kept].iter().copied().filter(is_own).collect();
    // What follows the last selector that stays goes with the comma before it, and not the brace.
    let tail = Span::new(selectors[last_kept].end() - 1, selectors[selectors.len() - 1].end() - 1);
    parts.extend(Some(tail).filter(|tail| !tail.is_empty()));
    (false, parts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Edit, apply_edits};

    #[test]
    fn only_the_owners_rules_and_selectors_are_left() {
        for (sheet, left) in [
            ("a{b:'}'}& .x{c:d}/* & */@keyframes ampgen-a{to{e:f}}g{}", "a{b:'}'}/* & */g{}"),
            ("@import 'a';&{}@media (a),(b){& :is(a,b){}}", "@import 'a';"),
            ("@media (a){&{}p{}}@media (b){}", "@media (a){p{}}@media (b){}"),
            ("& a,b,& c,d,& e,& f{g:h}", "b,d{g:h}"),
        ] {
            let sheet = sheet.replace('&', SCOPE);
            let found = own_rules(&sheet, Span::whole(&sheet));
            let cuts: Vec<Edit> = found.spans.into_iter().map(|span| Edit::new(span, "")).collect();
            assert_eq!(apply_edits(&sheet, &cuts).replace(SCOPE, "&"), left);
        }
    }
}
