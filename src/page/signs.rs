//! Tells from raw text whether a file holds AMP, at little more than the cost of reading it.

use crate::markup::template::Opening;
use crate::spec::components::events;
use crate::spec::documents::BINDING_PREFIX;
use memchr::memmem;

const AMP_WORDS: &[&str] =
    &["AMP.setState", "AMP.pushState", "<amp-state", "<amp-bind-macro", "<amp-action-macro"];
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
    words.iter().any(|word| memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

/// Whether it has something that only AMP does.
pub fn has_amp(text: &str) -> bool {
    let mut handlers = memmem::find_iter(text.as_bytes(), "on=").map(|at| &text[at + 3..]);
    has_any(text, AMP_WORDS)
        || has_any(text, &[BINDING_PREFIX])
        || handlers
            .any(|rest| starts_with_event(rest.trim_start_matches(['\\', '"', '\'', '`', '{'])))
}

/// Whether it has anything that would be checked in an AMP page.
pub fn may_have_amp(text: &str) -> bool {
    let is_binding = |end: usize| {
        let name = text[..end].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        let before = name.strip_suffix('[').filter(|_| name.len() < end);
        before.is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == ']'))
    };
    let is_key =
        |end: usize| is_binding(end) && text[end + 2..].trim_start().starts_with(['=', ':']);
    let mut closers = memchr::memchr_iter(b']', text.as_bytes());
    let has_binding = closers.any(|end| match &text.as_bytes()[end + 1..] {
        [b'=', next, ..] => !b"=> ".contains(next) && is_binding(end),
        [b'\'' | b'"', ..] => is_key(end),
        _ => false,
    });
    // A template can stand between `on=` and its event.
    has_binding || has_amp(text) || (has_any(text, &["tap:"]) && has_any(text, &["on="]))
}

pub fn is_angular(text: &str, file_name: &str) -> bool {
    (file_name.contains(".component.")
        || file_name.contains(".stories.")
        || has_any(text, ANGULAR_WORDS))
        && !has_amp(text)
        && !has_any(text, &["<amp-", "ampproject.org"])
}

pub fn is_amp_runtime(text: &str) -> bool {
    has_any(text, RUNTIME_WORDS)
}

/// Whether it begins as `tap:` does.
pub fn starts_with_event(text: &str) -> bool {
    let text = text.trim_start();
    events().any(|event| {
        text.strip_prefix(event.name).is_some_and(|rest| rest.trim_start().starts_with(':'))
    })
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
