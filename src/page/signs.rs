//! Tells from raw text whether a file holds AMP, at little more than the cost of reading it.

use crate::markup::html::{Token, Tokenizer};
use crate::markup::template::Opening;
use crate::spec::actions::STATE_ACTIONS;
use crate::spec::components::events;
use crate::spec::documents::BINDING_PREFIX;
use crate::text::search::has;
use memchr::memmem;
use std::sync::LazyLock;

/// Angular writes its bindings as AMP does, but has these too.
const ANGULAR_WORDS: &[&str] = &[
    "*ngIf",
    "*ngFor",
    "[ng",
    "[(",
    ")=\"",
    "[class.",
    "[style.",
    "[attr.",
    "[routerLink",
    "<ng-",
    "<app-",
    "<mat-",
    "<ion-",
    "<router-outlet",
    "[formControl",
    "[formGroup",
    "[innerHTML]",
    "| async",
    "| translate",
    "; track ",
    "@angular/",
];
/// Each of AMP's own scripts begins by assigning one of these.
const RUNTIME_WORDS: &[&str] = &["self.AMP=", "self.AMP = ", "self.AMP_CONFIG", "global.AMP = "];

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| has(text, word))
}

fn names_amp_host(text: &str) -> bool {
    // Every page is searched for it, so the search is prepared once.
    static HOST: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("ampproject.org"));
    HOST.find(text.as_bytes()).is_some()
}

/// What is before and after each `part`.
fn around<'t>(text: &'t str, part: &'static str) -> impl Iterator<Item = (&'t str, &'t str)> {
    memmem::find_iter(text.as_bytes(), part).map(move |at| (&text[..at], &text[at + part.len()..]))
}

fn starts_with_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.starts_with(word))
}

/// Whether it has something that only AMP does.
pub fn has_amp(text: &str) -> bool {
    has_amp_word(text) || around(text, "on=").any(|(_, value)| is_handler(value))
}

fn has_amp_word(text: &str) -> bool {
    let is_markup = |(before, after): (&str, &str)| {
        (before.ends_with('<') && starts_with_any(after, &["state", "bind-macro", "action-macro"]))
            || (before.ends_with("data-") && after.starts_with("bind-"))
    };
    around(text, "amp-").any(is_markup)
        || around(text, "AMP.").any(|(_, action)| starts_with_any(action, STATE_ACTIONS))
}

fn is_handler(value: &str) -> bool {
    starts_with_event(value.trim_start_matches(['\\', '"', '\'', '`', '{']))
}

/// Whether it has anything that would be checked in an AMP page.
pub fn may_have_amp(text: &str) -> bool {
    let mut has_on = false;
    let is_on = |(before, value): (&str, &str)| {
        // Minified code has variables of this name.
        let is_code = value.starts_with(|c: char| c.is_alphanumeric() || "([!".contains(c));
        has_on |= !before.ends_with(char::is_alphanumeric) && !is_code;
        is_handler(value)
    };
    // A template can stand between `on=` and its event.
    has_binding(text)
        || has_amp_word(text)
        || around(text, "on=").any(is_on)
        || (has_on && has(text, "tap:"))
}

/// As an attribute, or as a key in a program's table of attributes.
fn has_binding(text: &str) -> bool {
    // What is before the name that ends here, and the name's length.
    let opening = |end: usize| {
        let before = text[..end].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        Some((before.strip_suffix('[')?, end - before.len())).filter(|_| before.len() < end)
    };
    let is_attribute = |(before, length): (&str, usize)| match before.chars().next_back() {
        Some(c) if c.is_alphanumeric() || c == ']' || c == '_' => false,
        // Minified code is full of `,[a]=`.
        Some(',' | ')' | ';' | '(' | '{' | '}') => length > 2,
        _ => true,
    };
    let is_key = |before: &str, after: &str| {
        let is_branch = |start: &str| start.trim_end().ends_with('?');
        let after = after.trim_start();
        before
            .trim_end_matches(' ')
            .strip_suffix(['\'', '"'])
            .is_some_and(|start| !is_branch(start))
            && after.starts_with(['=', ':'])
            && !after.starts_with("==")
    };
    memchr::memchr_iter(b']', text.as_bytes()).any(|end| match &text.as_bytes()[end + 1..] {
        [b'=', next, ..] => !b"=> ".contains(next) && opening(end).is_some_and(is_attribute),
        [b'\'' | b'"', ..] => {
            opening(end).is_some_and(|(before, _)| is_key(before, &text[end + 2..]))
        }
        _ => false,
    })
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
        && !names_amp_host(text)
        && !has_any(text, &["custom-element", "/v0.js"])
        && !may_have_amp(text)
}

/// Whether nothing in it is AMP's alone, so that its bindings may be another framework's.
pub fn may_be_angular(text: &str) -> bool {
    !names_amp_host(text) && !has(text, "<amp-") && !has_amp(text)
}

pub fn is_angular(text: &str, file_name: &str) -> bool {
    may_be_angular(text)
        && (file_name.contains(".component.")
            || file_name.contains(".stories.")
            || has_angular_syntax(text))
}

pub fn has_angular_syntax(text: &str) -> bool {
    has_any(text, ANGULAR_WORDS)
}

pub fn is_amp_runtime(text: &str) -> bool {
    has_any(text, RUNTIME_WORDS)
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
            assert!(may_have_amp(amp), "{amp}");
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
            assert!(!may_have_amp(other), "{other}");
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
