//! Tells from raw text whether a file holds AMP, at little more than the cost of reading it.

use crate::markup::html::{Document, Element, Token, Tokenizer};
use crate::markup::template::Opening;
use crate::spec::actions::STATE_ACTIONS;
use crate::spec::bindable::is_bindable_anywhere;
use crate::spec::components::events;
use crate::spec::documents::{BINDING_PREFIX, EMAIL_BOILERPLATE, EMAIL_MARK_END, PAGE_BOILERPLATE};
use crate::text::search::has;
use memchr::memmem;

const QUOTES: [char; 3] = ['"', '\'', '`'];

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| has(text, word))
}

/// What is before and after each `part`.
fn around<'t>(text: &'t str, part: &'static str) -> impl Iterator<Item = (&'t str, &'t str)> {
    memmem::find_iter(text.as_bytes(), part).map(move |at| (&text[..at], &text[at + part.len()..]))
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// The offset of everything that is written as AMP's code is, in any language and in no order. A
/// sentence that only names such a thing has none.
pub fn code_sites(text: &str) -> impl Iterator<Item = usize> {
    let is_bindable = |&(_, property): &(usize, &str)| is_bindable_anywhere(property);
    bracketed_bindings(text).filter(is_bindable).map(|(at, _)| at).chain(sites_of_amp_alone(text))
}

/// The offsets of code that no framework but AMP would have.
fn sites_of_amp_alone(text: &str) -> impl Iterator<Item = usize> {
    let markup = around(text, "amp-").filter_map(|(before, after)| {
        let is_element = before.ends_with('<')
            && ["state", "bind-macro", "action-macro"].iter().any(|name| {
                let attributes =
                    after.strip_prefix(name).filter(|it| it.starts_with(char::is_whitespace));
                attributes.is_some_and(|it| !it.trim_start().starts_with('>'))
            });
        let property = after.strip_prefix("bind-").filter(|it| it.starts_with(char::is_alphabetic));
        let is_attribute = before.ends_with("data-")
            && property.is_some_and(|it| has_text_as_value(it.trim_start_matches(is_name_part)));
        (is_element || is_attribute).then_some(before.len())
    });
    let state_actions = around(text, "AMP.").filter_map(|(before, after)| {
        let arguments = STATE_ACTIONS.iter().find_map(|action| after.strip_prefix(action))?;
        let arguments = arguments.trim_start().strip_prefix('(')?.trim_start();
        (!arguments.starts_with([')', '.', '…'])).then_some(before.len())
    });
    let attributes = around(text, "on=").filter(|(before, value)| {
        !before.ends_with(is_name_part)
            && is_handler(value.trim_start_matches(['\\', '"', '\'', '`', '{']))
    });
    // Without an `on=` beside it, only the commonest event is told from other text.
    let strings = around(text, "tap:").filter(|(before, actions)| {
        let method = actions.trim_start_matches(is_name_part).strip_prefix('.');
        let attribute = before.trim_end_matches(['\\', '"', '\'', '`', '{']);
        before.ends_with(QUOTES)
            && !attribute.ends_with("on=")
            && (method.is_some_and(|it| it.starts_with(char::is_alphabetic))
                || is_entry_for_on(attribute))
    });
    markup.chain(state_actions).chain(attributes.chain(strings).map(|(before, _)| before.len()))
}

/// Whether what follows an attribute's name gives it a value, in markup or in a program's table.
fn has_text_as_value(rest: &str) -> bool {
    let entry =
        rest.strip_prefix(QUOTES).map(|it| it.trim_start_matches([' ', ']', '=', '>', ':', ',']));
    entry.map_or(rest.trim_start().starts_with('='), |value| value.starts_with(QUOTES))
}

/// Whether a text ends as `'on' =>`, `on:` or `on =` does.
fn is_entry_for_on(before: &str) -> bool {
    let key = before.trim_end_matches([' ', '=', '>', ':', ',', '"', '\'']);
    key.strip_suffix("on").is_some_and(|start| !start.ends_with(is_name_part))
}

/// Whether it begins as `tap:menu` does, or with a template's value in place of the target.
fn is_handler(text: &str) -> bool {
    let actions =
        text.split_once(':').filter(|_| starts_with_event(text)).map(|(_, rest)| rest.trim_start());
    actions.is_some_and(|actions| !actions.starts_with(['.', '…']))
}

/// The offset and property of each `[name]=`, and of each `'[name]' =>` in a program's table.
fn bracketed_bindings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    memchr::memchr_iter(b']', text.as_bytes()).filter_map(move |end| {
        let after = &text[end + 1..];
        if !after.starts_with(['=', ' ', '\'', '"']) {
            return None;
        }
        let start = text[..end].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        let (before, property) = (start.strip_suffix('[')?, &text[start.len()..end]);
        let is_binding = match (before.chars().next_back(), after.as_bytes()) {
            (Some(c), _) if c.is_alphanumeric() || c == ']' || c == '_' => false,
            (_, [b'=', b'=' | b'>', ..]) => false,
            // With a space, it may as well be JavaScript that takes an array apart.
            (_, [b' ', ..] | [b'=', b' ', ..]) => {
                let value = after.trim_start().strip_prefix('=').map(str::trim_start);
                value.is_some_and(|it| it.starts_with(['"', '\'', '\\']))
                    && is_bindable_anywhere(property)
            }
            // Minified code is full of `,[a]=`.
            (Some(',' | ')' | ';' | '(' | '{' | '}'), [b'=', ..]) => property.len() > 1,
            (_, [b'=', ..]) => true,
            _ => {
                let key = before.trim_end_matches(' ').strip_suffix(['\'', '"']);
                let value = after[1..].trim_start();
                // As in `setAttribute('[text]', …)` and `$attributes['[text]'] = …`.
                let is_set = |start: &str| match value.strip_prefix(']') {
                    Some(rest) => rest.trim_start().starts_with("= "),
                    None => {
                        value.starts_with(',')
                            && ["Attribute(", "attr("]
                                .iter()
                                .any(|it| start.trim_end().ends_with(it))
                    }
                };
                let is_entry = value.starts_with(['=', ':']) && !value.starts_with("==");
                key.is_some_and(|start| {
                    (is_entry && !start.trim_end().ends_with('?')) || is_set(start)
                })
            }
        };
        (is_binding && !property.is_empty()).then_some((before.len(), property))
    })
}

/// Whether anything in it is written as AMP's code is.
pub fn has_code(text: &str) -> bool {
    code_sites(text).next().is_some()
}

/// Whether it has code that only AMP does.
pub fn has_amp_only_code(text: &str) -> bool {
    sites_of_amp_alone(text).next().is_some()
}

/// Whether it has the `<html>` or the boilerplate of an email.
pub fn has_email(text: &str) -> bool {
    const LONGEST_TAG: usize = 400;
    around(text, EMAIL_MARK_END).any(|(before, _)| {
        let near = &before.as_bytes()[before.len().saturating_sub(LONGEST_TAG)..];
        let tag = memchr::memrchr(b'<', near).map_or(&[][..], |at| &near[at..]);
        tag.first_chunk::<5>().is_some_and(|it| {
            [b"<html", b"<styl"].iter().any(|name| it.eq_ignore_ascii_case(*name))
        }) && !tag.contains(&b'>')
    })
}

/// Whether it has the `html` of an email as Pug, Haml or Slim writes it.
pub fn has_email_without_tags(text: &str) -> bool {
    let is_root = |line: &str| line.trim_start_matches([' ', '\t', '%']).starts_with("html");
    has(text, EMAIL_MARK_END) && text.lines().any(|it| is_root(it) && it.contains(EMAIL_MARK_END))
}

/// Whether a damaged mark or the boilerplate shows that it is meant to be an email.
pub fn is_unmarked_email(document: &Document) -> bool {
    let head = || document.elements().take_while(|it| !it.is("body"));
    let has_style = |name| head().any(|it| it.is("style") && it.has(name));
    let has_damaged_mark =
        |html: Element| html.attributes().any(|it| it.name().contains(EMAIL_MARK_END));
    document.first("html").is_some_and(has_damaged_mark)
        || (has_style(EMAIL_BOILERPLATE) && !has_style(PAGE_BOILERPLATE))
}

/// Whether it has code, a component or a script that only AMP does.
pub fn has_amp_only_markup(text: &str) -> bool {
    has_any(text, &["<amp-", "ampproject.org"]) || has_amp_only_code(text)
}

/// Whether it has anything that would be checked in an AMP page.
pub fn has_anything_checkable(text: &str) -> bool {
    let is_markup = |(before, after): (&str, &str)| {
        (before.ends_with('<') && after.starts_with("state"))
            || (before.ends_with("data-") && after.starts_with("bind-"))
    };
    let is_attribute = |(before, value): (&str, &str)| {
        // Minified code has variables of this name.
        let is_code = value.starts_with(|c: char| c.is_alphanumeric() || "([!".contains(c));
        !before.ends_with(char::is_alphanumeric) && !is_code
    };
    bracketed_bindings(text).next().is_some()
        || has_amp_only_code(text)
        || has_email(text)
        || around(text, "amp-").any(is_markup)
        // A template can stand between `on=` and its event.
        || (has(text, "tap:") && around(text, "on=").any(is_attribute))
}

/// Whether it is plainly a whole page that is not AMP. If not, only reading it can tell.
pub fn is_other_page(text: &str) -> bool {
    let mut tokenizer = Tokenizer::new(text.as_bytes(), 0);
    let mut tokens = std::iter::from_fn(|| tokenizer.next(&mut Vec::new()));
    let Some(Token::StartTag { name, tag, .. }) =
        tokens.find(|token| !matches!(token, Token::Comment(_)))
    else {
        return false;
    };
    let is_mark = |bytes: &[u8; 3]| bytes.eq_ignore_ascii_case(b"amp") || bytes == "⚡".as_bytes();
    name.span.of(text).eq_ignore_ascii_case("html")
        && !text.as_bytes()[tag.range()].array_windows().any(is_mark)
        && !has_any(text, &["ampproject.org", "custom-element", "/v0.js"])
        && !has_anything_checkable(text)
}

/// Whether it begins as `tap:` does.
pub fn starts_with_event(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let name = &text[..text.len() - rest.len()];
    rest.trim_start().starts_with(':') && events().any(|event| event.name == name)
}

/// Where in a page a string or a partial is meant to go.
pub fn opening(text: &str) -> Opening {
    let before_tags = text.split('<').next().unwrap_or_default();
    let first_action = before_tags.split_once(':').map_or("", |(_, actions)| actions.trim_start());
    if starts_with_event(text) && first_action.starts_with("AMP.") {
        Opening::Handlers
    } else if text.trim_start().starts_with("AMP.setState(") {
        Opening::Actions
    } else if has_any(before_tags, &["]=", "on=", BINDING_PREFIX]) {
        Opening::Attributes
    } else {
        Opening::Content
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binding_is_told_from_a_programs_own_brackets() {
        for amp in [
            "<p [text]=a>",
            "'<circle [r]=\"a\">'",
            "@if(a)[hidden]=\"b\"",
            "['[text]' => $a]",
            "{'[x]': a}",
            "<p on={{#a}}tap:b.show{{/a}}>",
        ] {
            assert!(has_anything_checkable(amp), "{amp}");
        }
        for other in [
            "var a,[b]=c",
            "(a={})[b]=c",
            "a ? '[b]' : c",
            "'[object]' === a",
            "{tap:a,position=1}",
            "let a=1,on=e=>({tap:e})",
            "this.items_[key]=a",
        ] {
            assert!(!has_anything_checkable(other), "{other}");
        }
    }

    #[test]
    fn only_a_page_with_no_trace_of_amp_is_passed_over_unread() {
        assert!(is_other_page("<!doctype html><!-- a --><HTML lang=en><p>a &amp; b"));
        for page in [
            "<html AMP>",
            "<html ⚡4email>",
            "<p>",
            "<html><script src=/v0.js>",
            "<html {{a}}><p [text]=a>",
        ] {
            assert!(!is_other_page(page), "{page}");
        }
    }
}
