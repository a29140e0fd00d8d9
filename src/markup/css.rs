//! A page's style sheets, as far as their rules, selectors and declarations go.

use super::html::Document;
use cssparser::{Delimiter, ParseError, Parser, ParserInput, Token};

/// Conditions such as `@media` are entered no deeper than this.
const MAX_DEPTH: usize = 8;

pub struct StyleRule<'s> {
    pub selectors: &'s str,
    /// What stands between its braces.
    pub block: &'s str,
}

pub struct Declaration<'s> {
    /// In lower case.
    pub property: String,
    /// Without `!important`.
    pub value: &'s str,
    pub is_important: bool,
}

/// The rules of every `<style>`, with those under conditions such as `@media`.
pub fn rules<'s>(document: &Document<'s>) -> Vec<StyleRule<'s>> {
    let mut rules = Vec::new();
    for sheet in document.elements().filter(|element| element.is("style")) {
        read_rules(&mut Parser::new(&mut ParserInput::new(sheet.inner_html())), 0, &mut rules);
    }
    rules
}

fn read_rules<'s>(css: &mut Parser<'s, '_>, depth: usize, rules: &mut Vec<StyleRule<'s>>) {
    while !css.is_exhausted() {
        let prelude = text_before(css, Delimiter::CurlyBracketBlock | Delimiter::Semicolon);
        if css.next() != Ok(&Token::CurlyBracketBlock) {
            continue;
        }
        let read_block = |block: &mut Parser<'s, '_>| {
            if !prelude.starts_with('@') {
                rules.push(StyleRule {
                    selectors: prelude,
                    block: text_before(block, Delimiter::None),
                });
            } else if depth < MAX_DEPTH && !prelude.contains("keyframes") {
                read_rules(block, depth + 1, rules);
            }
            Ok::<_, ParseError<()>>(())
        };
        css.parse_nested_block(read_block).ok();
    }
}

fn text_before<'s>(css: &mut Parser<'s, '_>, end: cssparser::Delimiters) -> &'s str {
    css.skip_whitespace();
    let start = css.position();
    // It passes over whatever is left unread.
    css.parse_until_before(end, |_| Ok::<_, ParseError<()>>(())).ok();
    css.slice_from(start).trim_end()
}

impl StyleRule<'_> {
    /// The classes that its selectors name, with their escapes read.
    pub fn classes(&self) -> Vec<String> {
        self.names(false)
    }

    pub fn ids(&self) -> Vec<String> {
        self.names(true)
    }

    fn names(&self, wants_ids: bool) -> Vec<String> {
        let mut names = Vec::new();
        add_names(
            &mut Parser::new(&mut ParserInput::new(self.selectors)),
            wants_ids,
            0,
            &mut names,
        );
        names
    }
}

fn add_names(css: &mut Parser, wants_ids: bool, depth: usize, names: &mut Vec<String>) {
    let mut follows_dot = false;
    while let Ok(token) = css.next_including_whitespace().cloned() {
        match &token {
            Token::Ident(name) if follows_dot && !wants_ids => names.push(name.to_string()),
            Token::IDHash(name) if wants_ids => names.push(name.to_string()),
            Token::Function(_) if depth < MAX_DEPTH => {
                let read = |inner: &mut Parser| {
                    add_names(inner, wants_ids, depth + 1, names);
                    Ok::<_, ParseError<()>>(())
                };
                css.parse_nested_block(read).ok();
            }
            _ => {}
        }
        follows_dot = token == Token::Delim('.');
    }
}

/// Those of a rule's block, or of a `style` attribute.
pub fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut input = ParserInput::new(block);
    let mut css = Parser::new(&mut input);
    let mut declarations = Vec::new();
    while !css.is_exhausted() {
        if let Some((property, value)) = text_before(&mut css, Delimiter::Semicolon).split_once(':')
        {
            let important =
                value.rsplit_once('!').filter(|it| it.1.trim().eq_ignore_ascii_case("important"));
            declarations.push(Declaration {
                property: property.trim().to_ascii_lowercase(),
                value: important.map_or(value, |(value, _)| value).trim(),
                is_important: important.is_some(),
            });
        }
        css.next().ok();
    }
    declarations
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_selector_names_a_class() {
        let html = r"<style>@import 'a.b';/* .c */.d\:e>:not(.f),[g='.h']{top:.5em;TOP : url(i.png) ! important}
            @media print{.j{}}@keyframes k{.l{}}</style>";
        let rules = rules(&Document::parse(html));
        assert_eq!(Vec::from_iter(rules.iter().flat_map(StyleRule::classes)), ["d:e", "f", "j"]);
        let found = declarations(rules[0].block);
        let found = found.iter().map(|it| (&*it.property, it.value, it.is_important));
        assert_eq!(Vec::from_iter(found), [("top", ".5em", false), ("top", "url(i.png)", true)]);
    }
}
