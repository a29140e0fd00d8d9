//! A rule: its check, and the text that `explain` and the manual both show.

use super::context::Context;
use super::findings::Findings;
use crate::diagnostic::Severity;
use crate::markup::email::Email;

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// An example that breaks the rule, and the same one fixed. The tests lint both.
    pub(super) invalid: &'static str,
    pub(super) valid: &'static str,
    pub(super) check: Check,
}

pub(super) enum Check {
    Page(fn(&Context, &mut Findings)),
    /// It looks at the message around an AMP part.
    Email(fn(&Email, &mut Findings)),
}

impl Rule {
    /// Its section of the manual, in Markdown.
    pub fn documentation(&self) -> String {
        let Self { name, severity, summary, explanation, invalid, valid, .. } = self;
        let language = if matches!(self.check, Check::Email(_)) { "text" } else { "html" };
        let switch = if super::OPT_IN_RULES.contains(&self) { ", only with `--warn`" } else { "" };
        format!(
            "## {name}\n\n{summary} ({severity}{switch}).\n\n{explanation}\n\n\
             Invalid:\n\n```{language}\n{invalid}\n```\n\nValid:\n\n```{language}\n{valid}\n```\n"
        )
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
