//! Checks a document against the rules, each of which is a file in `rules/`, and applies their fixes.

mod calls;
mod context;
mod findings;
mod fix;
mod fixable;
mod indirect_fixes;
mod reading;
mod report;
mod rule;
mod rules;
pub mod settings;
mod template;

#[cfg(test)]
mod tester;
#[cfg(test)]
mod tests;

pub use fix::fix;
pub use report::{ExpressionInfo, Report};
pub use rule::Rule;
pub use rules::{OPT_IN_RULES, RULES, RULES_OF_REFUSAL, find_rule, find_warnings};

use crate::markup::Content;
use crate::markup::charset::Decoded;
use crate::markup::email::Email;
use crate::markup::template::Language;
use crate::page::{Page, Provenance, signs};
use crate::text::Source;
use crate::wiring::Site;
use context::Context;
use findings::{Findings, Wanted};
use fix::Target;
use reading::Reading;
use rule::Check;

pub struct Options {
    pub max_operands: usize,
    /// The rules that are switched on, in the order of [`RULES`].
    pub rules: Vec<&'static Rule>,
    /// Whether the report lists every expression, or only counts them.
    pub lists_expressions: bool,
    /// Whether each finding says what `--fix` would do. For a large expression that takes a search.
    pub describes_fixes: bool,
    /// What all the files define, if they are all there is.
    pub site: Option<Site>,
}

impl Options {
    pub fn new(max_operands: usize, allowed: &[&Rule]) -> Self {
        Self::with_warnings(max_operands, allowed, &[])
    }

    pub fn with_warnings(max_operands: usize, allowed: &[&Rule], warned: &[&Rule]) -> Self {
        let is_on = |rule: &&Rule| {
            !allowed.contains(rule) && (warned.contains(rule) || !OPT_IN_RULES.contains(rule))
        };
        let rules = RULES.iter().copied().filter(is_on).collect();
        Self { max_operands, rules, lists_expressions: true, describes_fixes: true, site: None }
    }
}

pub fn check(content: &Content, language: Language, options: &Options) -> Report {
    match content {
        Content::Html(html) => check_html(html, language, Target::File(html), options),
        Content::Email(email) => check_email(email, options),
    }
}

/// What one file defines for the others.
pub fn definitions(text: &str, language: Language, max_operands: usize) -> Site {
    let mut site = Site::default();
    site.add_text(text);
    match signs::may_have_amp(text).then(|| Reading::of(text, language, max_operands)) {
        Some(Reading::Page(page)) => site.add_page(&page),
        Some(Reading::Template(template)) => {
            reading::for_each_page(&template, language, max_operands, |page| site.add_page(page));
        }
        _ => {}
    }
    site
}

/// Checks a page that is already read, and looks for no fixes.
pub fn check_page(page: &Page, source: &Source, options: &Options) -> Report {
    Report::new(page, run_rules(page, options, Wanted::Messages), source, options)
}

/// Checks a page that `--fix` would refuse to write.
pub fn check_unwritable(
    html: &Decoded,
    language: Language,
    reason: &'static str,
    options: &Options,
) -> Report {
    check_html(html, language, Target::Refused(reason), options)
}

fn check_html(html: &Decoded, language: Language, target: Target, options: &Options) -> Report {
    match Reading::of(&html.text, language, options.max_operands) {
        Reading::Nothing => Report::default(),
        Reading::Template(parsed) => template::check(&parsed, language, target, options),
        Reading::NotAmp => Report::skipped(),
        Reading::Page(page) => {
            let mut findings = run_rules(
                &page,
                options,
                Wanted::MessagesAndFixes(target.for_page(&page, language)),
            );
            indirect_fixes::add(&mut findings.listed, &page, html, language, options);
            Report::new(&page, findings, &Source::new(&html.text), options)
        }
    }
}

/// Checks how a message holds its AMP parts, and not what is in them.
pub fn check_structure(email: &Email, options: &Options) -> Report {
    let mut findings = Findings::new(Wanted::Messages, None);
    for &rule in &options.rules {
        if let Check::Email(check) = rule.check {
            check(email, findings.for_rule(rule));
        }
    }
    let text = if findings.listed.is_empty() { String::new() } else { email.text() };
    Report::of_findings(findings, &Source::new(&text))
}

fn check_email(email: &Email, options: &Options) -> Report {
    if email.amp_parts.is_empty() {
        return Report::skipped();
    }
    let mut report = check_structure(email, options);
    let parts = email.map_parts(|source| {
        let page = Page::read(source.text, Provenance::EmailPart, options.max_operands);
        let findings = run_rules(
            &page,
            options,
            Wanted::MessagesAndFixes(Target::Refused(
                "ampgen rewrites no saved message, so lint the HTML that it was made from",
            )),
        );
        Report::new(&page, findings, source, options)
    });
    parts.for_each(|part| report.append(part));
    report.diagnostics.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
    report
}

fn run_rules<'a>(page: &'a Page, options: &Options, wanted: Wanted<'a>) -> Findings<'a> {
    let context = Context::new(page, options);
    let wanted = match wanted {
        Wanted::MessagesAndFixes(_) if !options.describes_fixes => Wanted::Messages,
        wanted => wanted,
    };
    let mut findings = Findings::new(wanted, Some(page));
    for &rule in &options.rules {
        if let Check::Page(check) = rule.check {
            check(&context, findings.for_rule(rule));
        }
    }
    findings
}
