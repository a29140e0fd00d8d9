//! A page's style sheets, as far as their rules, selectors and declarations go.

use super::html::{Document, ElementId};
use cssparser::{Delimiter, ParseError, Parser, ParserInput, ToCss, Token};

/// Rules inside rules are read no deeper than this.
const MAX_DEPTH: usize = 8;

pub struct StyleRule<'s> {
    /// Empty for the declarations of an at-rule that is inside another rule.
    pub selectors: &'s str,
    /// What stands between its braces.
    pub block: &'s str,
    /// How each rule around it begins, outermost first: `@media print`, or a selector.
    pub outer: Vec<&'s str>,
    /// The `<style>` that it is in.
    pub sheet: ElementId,
}

pub struct Declaration {
    /// In lower case.
    pub property: String,
    /// Its tokens in lower case, with a space between them, and without `!important` or a function's arguments.
    pub value: String,
    pub is_important: bool,
}

/// The rules of every `<style>`, with those inside other rules.
pub fn rules<'s>(document: &Document<'s>) -> Vec<StyleRule<'s>> {
    let mut rules = Vec::new();
    for sheet in document.elements().filter(|element| element.is("style")) {
        let top = StyleRule { selectors: "", block: "", outer: Vec::new(), sheet: sheet.id };
        read_rules(sheet.inner_html(), &top, &mut rules);
    }
    rules
}

/// Reads the rules in `text`, which take their place from `around`.
fn read_rules<'s>(text: &'s str, around: &StyleRule<'s>, rules: &mut Vec<StyleRule<'s>>) {
    let mut input = ParserInput::new(text);
    let css = &mut Parser::new(&mut input);
    let is_nested = around.outer.iter().any(|outer| !outer.starts_with('@'));
    while !css.is_exhausted() {
        let start = css.state();
        let ends = match css.next() {
            Ok(Token::CDO | Token::CDC) => continue,
            Ok(Token::AtKeyword(_)) => Delimiter::Semicolon,
            _ if is_nested => Delimiter::Semicolon,
            // A stray semicolon spoils the rule after it, as it does in a browser.
            _ => Delimiter::None,
        };
        css.reset(&start);
        let prelude = text_before(css, Delimiter::CurlyBracketBlock | ends);
        if css.next() != Ok(&Token::CurlyBracketBlock) {
            continue;
        }
        let read = |block: &mut Parser<'s, '_>| {
            Ok::<_, ParseError<()>>(text_before(block, Delimiter::None))
        };
        let block = css.parse_nested_block(read).unwrap_or_default();
        let inner = StyleRule { outer: [&around.outer[..], &[prelude]].concat(), block, ..*around };
        if !prelude.starts_with('@') {
            rules.push(StyleRule { selectors: prelude, outer: around.outer.clone(), ..inner });
        } else if is_nested {
            rules.push(StyleRule { selectors: &text[..0], outer: inner.outer.clone(), ..inner });
        }
        if block.contains('{') && around.outer.len() < MAX_DEPTH {
            read_rules(block, &inner, rules);
        }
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

/// The declarations of a rule's block, or of a `style` attribute.
pub fn declarations(block: &str) -> Vec<Declaration> {
    let mut input = ParserInput::new(block);
    let mut css = Parser::new(&mut input);
    let mut declarations = Vec::new();
    while !css.is_exhausted() {
        let mut words: Vec<String> = Vec::new();
        while let Ok(token) = css.next() {
            match token {
                Token::Semicolon => break,
                // The words so far were the selector of a rule inside this one.
                Token::CurlyBracketBlock => words.clear(),
                Token::Ident(name) => words.push(name.to_ascii_lowercase()),
                Token::Function(name) => words.push(format!("{}(…)", name.to_ascii_lowercase())),
                other => words.push(other.to_css_string().to_ascii_lowercase()),
            }
        }
        let is_important =
            matches!(&words[..], [.., mark, word] if mark == "!" && word == "important");
        if let [property, colon, value @ ..] = &words[..words.len() - 2 * usize::from(is_important)]
            && colon == ":"
        {
            declarations.push(Declaration {
                property: property.clone(),
                value: value.join(" "),
                is_important,
            });
        }
    }
    declarations
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_selector_names_a_class() {
        let html = r"<style>@import 'a.b';/* .c */.d\:e>:not(.f),[g='.h']{top:1em;.i{}TOP : /**/ A ! important}
            @media print{.j{}}@keyframes k{1.5%{}}</style>";
        let rules = rules(&Document::parse(html));
        assert_eq!(
            Vec::from_iter(rules.iter().flat_map(StyleRule::classes)),
            ["d:e", "f", "i", "j"]
        );
        assert_eq!(rules[2].outer, ["@media print"]);
        let found = declarations(rules[0].block);
        let found = found.iter().map(|it| (&*it.property, &*it.value, it.is_important));
        assert_eq!(Vec::from_iter(found), [("top", "1em", false), ("top", "a", true)]);
    }
}
