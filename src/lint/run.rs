//! Runs the rules on a page or a saved email.

use super::context::Context;
use super::findings::{Findings, FixTarget, Wanted};
use super::options::Options;
use super::report::{Report, Shortfall};
use super::rule::Check;
use crate::markup::email::Email;
use crate::markup::html::ElementId;
use crate::page::{Page, Provenance};
use crate::text::{Edit, Source};
use crate::wiring::shape::Detail;

/// Checks a page that is already read, and looks for no fixes.
pub fn check_page(page: &Page, source: &Source, options: &Options) -> Report {
    report(page, source, options, Wanted::Messages)
}

/// Checks a page whose fixes would be written to `target`.
pub fn check_page_for(
    target: &dyn FixTarget,
    page: &Page,
    source: &Source,
    options: &Options,
) -> Report {
    report(page, source, options, Wanted::MessagesAndFixes(target))
}

/// The element and the edits of each finding that has a fix.
pub fn fixes_in(
    page: &Page,
    target: &dyn FixTarget,
    options: &Options,
) -> Vec<(ElementId, Vec<Edit>)> {
    run_rules(page, options, Wanted::Fixes(target)).0.fixes
}

fn report(page: &Page, source: &Source, options: &Options, wanted: Wanted) -> Report {
    let (findings, shortfalls) = run_rules(page, options, wanted);
    let mut report = Report::new(page, findings, source, options.lists_expressions);
    shortfalls.into_iter().for_each(|it| report.add_shortfall(it, 1, None));
    report
}

/// Checks how a message holds its AMP parts, and not what is in them.
pub fn check_structure(email: &Email, options: &Options) -> Report {
    let mut findings = Findings::new(Wanted::Messages, None);
    for rule in &options.rules {
        if let Check::Email(check) = rule.check {
            check(email, findings.for_rule(rule.name, rule.severity));
        }
    }
    let text = if findings.listed.is_empty() { String::new() } else { email.text() };
    Report::of_findings(findings, &email.source(&text))
}

struct SavedMessage;

impl FixTarget for SavedMessage {
    fn refuses_page(&self, _: &Page) -> Option<&'static str> {
        Some("ampgen rewrites no saved message, so lint the HTML that it was made from")
    }
}

pub fn check_email(email: &Email, options: &Options) -> Report {
    let mut report = check_structure(email, options);
    let parts = email.map_parts(|source| {
        let page = Page::read(source.text, Provenance::EmailPart, options.max_operands);
        check_page_for(&SavedMessage, &page, source, options)
    });
    parts.for_each(|part| report.append(part));
    report.diagnostics.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
    report
}

/// Runs the rules on a page. Gives the findings, and what kept any rule from seeing the whole page.
pub(super) fn run_rules<'a>(
    page: &'a Page,
    options: &Options,
    wanted: Wanted<'a>,
) -> (Findings<'a>, Vec<Shortfall>) {
    let has_opt_in = options.rules.iter().any(|rule| rule.is_opt_in);
    let detail = if has_opt_in { Detail::All } else { Detail::Faults };
    let context = Context::new(page, options.max_operands, options.site.as_ref(), detail);
    let wanted = match wanted {
        Wanted::MessagesAndFixes(_) if !options.describes_fixes => Wanted::Messages,
        wanted => wanted,
    };
    let mut findings = Findings::new(wanted, Some(page));
    for rule in &options.rules {
        if let Check::Page(check) = rule.check {
            check(&context, findings.for_rule(rule.name, rule.severity));
        }
    }
    (findings, context.shortfalls())
}
