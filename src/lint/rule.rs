//! A rule: its check, its properties, and the text that `explain` and the manual both show.

use super::context::Context;
use super::findings::Findings;
use crate::diagnostic::Severity;
use crate::markup::email::Email;

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// An example that breaks the rule, and the same one fixed. The tests check both.
    pub invalid: &'static str,
    pub valid: &'static str,
    pub(super) check: Check,
    /// A working page may do this on purpose, so the rule runs only with `--warn`.
    pub is_opt_in: bool,
    /// It finds code that AMP never runs. No search can meet that, so `explore` runs this rule too.
    pub finds_refused_code: bool,
    pub(super) basis: Basis,
    /// A template has one finding for each expression or element, however many ways it prints that.
    pub(super) reports_code_once: bool,
}

pub(super) enum Check {
    Page(fn(&Context, &mut Findings)),
    /// It looks at the message around an AMP part.
    Email(fn(&Email, &mut Findings)),
    /// Only `explore` finds it.
    Exploration,
}

/// What a finding rests on, and so when a template leaves it in doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    /// The underlined part alone.
    Part,
    /// All of the code around that part, which the template may never print so.
    WholeCode,
    /// The grammar of all of the code, which a template's value may also put right.
    Syntax,
}

/// The properties that a rule has unless it says otherwise.
pub(super) const ERROR: Rule = Rule {
    name: "",
    severity: Severity::Error,
    summary: "",
    explanation: "",
    invalid: "",
    valid: "",
    check: Check::Exploration,
    is_opt_in: false,
    finds_refused_code: false,
    basis: Basis::Part,
    reports_code_once: false,
};
pub(super) const WARNING: Rule = Rule { severity: Severity::Warning, ..ERROR };

impl Rule {
    pub fn is_only_explored(&self) -> bool {
        matches!(self.check, Check::Exploration)
    }

    /// Its section of the manual, in Markdown.
    pub fn documentation(&self) -> String {
        let Self { name, severity, summary, explanation, invalid, valid, .. } = self;
        let language = if matches!(self.check, Check::Email(_)) { "text" } else { "html" };
        let switch = match self.check {
            Check::Exploration => ", only in `explore`",
            _ if self.is_opt_in => ", only with `--warn`",
            _ => "",
        };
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
