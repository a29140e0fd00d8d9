//! Files that look like AMP, and are probably something else. The user's `--dialect` wins over these.

use super::file::SourceFile;
use crate::markup::template::LanguageHints;
use crate::page::detect;
use crate::text::search::has;
use memchr::memmem;

/// Syntax that gives away Angular, which writes its bindings as AMP does.
const ANGULAR_MARKS: &[&str] = &[
    "*ngIf",
    "*ngFor",
    "[ng",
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
    "; track ",
    "@angular/",
];
/// Syntax that is Angular's in a plain `.html` file, though template languages have it too.
const SHARED_MARKS: &[&str] = &[" | async", " | translate", "@if (", "@switch ("];
/// Each of AMP's own scripts begins by assigning one of these.
const RUNTIME_MARKS: &[&str] = &["self.AMP=", "self.AMP = ", "self.AMP_CONFIG", "global.AMP = "];

fn has_any(text: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| has(text, mark))
}

pub fn is_amp_runtime(text: &str) -> bool {
    has_any(text, RUNTIME_MARKS)
}

/// Whether it has nothing that is AMP's alone, and something that is Angular's. A component's template
/// may have only bindings, but then its name or the class beside it tells.
pub fn is_angular(text: &str, file: &SourceFile, language: LanguageHints) -> bool {
    let is_plain_html = || language.is_unknown() && !has_any(text, &["{%", "@end", "[text]"]);
    let has_class = || {
        let class = file.disk.start_of(&file.path.with_extension("ts"));
        language.is_unknown() && has_angular_syntax(&String::from_utf8_lossy(&class))
    };
    !detect::has_amp_only_markup(text)
        && ([".component.", ".stories."].iter().any(|mark| language.file_name.contains(mark))
            || has_angular_syntax(text)
            || (has_any(text, SHARED_MARKS) && is_plain_html())
            || has_class())
}

pub fn has_angular_syntax(text: &str) -> bool {
    // An attribute such as `(click)="…"` or `[(value)]="…"`.
    let has_event = |end: &str| {
        memmem::find_iter(text.as_bytes(), end).any(|at| {
            let before =
                text[..at].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
            let opening = before.strip_suffix('(').filter(|_| before.len() < at);
            opening.is_some_and(|it| it.trim_end_matches('[').ends_with(char::is_whitespace))
        })
    };
    has_any(text, ANGULAR_MARKS) || has_event(")=\"") || has_event(")]=\"")
}
