//! A rule: its check, and the text that `explain` and the manual both show.

use super::context::{Context, Findings};
use std::fmt;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// AMP refuses or ignores something that the page asks for.
    Error,
    /// The page runs, but probably not as its author meant.
    Warning,
}

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub(super) explanation: &'static str,
    /// HTML that breaks the rule, and the same mended. Tests lint both.
    pub(super) faulty: &'static str,
    pub(super) mended: &'static str,
    pub(super) check: fn(&Context, &mut Findings),
}

impl Rule {
    /// Its page, in Markdown.
    pub fn page(&self) -> String {
        let Self { name, severity, summary, explanation, faulty, mended, .. } = self;
        format!(
            "## {name}\n\n{summary} ({severity}).\n\n{explanation}\n\nFaulty:\n\n```html\n{faulty}\n```\n\nMended:\n\n```html\n{mended}\n```\n"
        )
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}
