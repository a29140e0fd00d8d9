//! Checks each rendering of a template, and makes one report of them all.

use super::findings::{Finding, Findings, MAX_LISTED, Wanted};
use super::fix::Target;
use super::reading::for_each_page;
use super::{ExpressionInfo, Options, Report, run_rules};
use crate::diagnostic::Severity;
use crate::markup::template::{Language, Rendering, Template};
use crate::page::{Expression, ExpressionKind, Page, PageKind, signs};
use crate::text::{Source, Span};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// Their findings depend on the whole of a value, so they are false if that is never printed.
const RULES_OF_STRUCTURE: &[&str] = &[
    "expression-syntax",
    "action-syntax",
    "invalid-state",
    "multiple-state-actions",
    "duplicate-event",
    "operand-limit",
    "unknown-target",
    "invalid-action",
    "null-argument",
];
/// These are wrong whatever stands around them.
const FOREIGN_OPERATORS: &[&str] = &["===", "!==", "??", "?.", "**"];

/// Everything is keyed by its offset in the source, since many renderings print the same thing.
#[derive(Default)]
struct Merged {
    /// Each with the size of its expression, where the largest is to be reported.
    findings: BTreeMap<(usize, &'static str), (Option<usize>, Finding)>,
    expressions: BTreeMap<(usize, usize), ExpressionInfo>,
    partly_checked: FxHashSet<(usize, usize)>,
    not_checked: FxHashSet<usize>,
    /// The most errors and warnings that any one rendering has, listed or not.
    most: [usize; 2],
    has_other_page: bool,
    has_amp_markup: bool,
}

pub fn check(template: &Template, language: Language, target: Target, options: &Options) -> Report {
    let source = Source::new(template.source);
    let mut merged = Merged::default();
    let unreached = for_each_page(template, language, options.max_operands, |page| {
        let rendering = page.rendering.expect("it was read from one");
        merged.has_other_page |= page.kind == PageKind::NotAmp;
        if page.kind != PageKind::NotAmp {
            merged.has_amp_markup |= page.has_amp_markup();
            merged.add_code(page, rendering, &source);
            merged.add_findings(
                run_rules(page, options, Wanted::MessagesAndFixes(target.for_page(page, language))),
                page,
                rendering,
            );
        }
    });
    let unread = template.unread.iter().filter(|span| signs::may_have_amp(span.of(source.text)));
    merged.into_report(unreached + unread.count(), &source, options)
}

impl Merged {
    fn add_code(&mut self, page: &Page, rendering: &Rendering, source: &Source) {
        for expression in &page.expressions {
            let key = key(expression, rendering);
            let mut info = ExpressionInfo::new(expression, source.locate(key.0));
            info.templated |= rendering.varies(expression.code.attribute.value_span);
            if let Some(earlier) = self.expressions.get(&key) {
                info.operands = info.operands.max(earlier.operands);
                info.templated |= earlier.templated;
            }
            self.expressions.insert(key, info);
            self.partly_checked.extend(expression.is_templated().then_some(key));
        }
        for state in page.states.iter().filter(|state| state.is_templated) {
            let tag = page.document.element(state.element).start_tag();
            self.partly_checked.insert((rendering.in_source(tag).start(), 0));
        }
    }

    fn add_findings(&mut self, findings: Findings, page: &Page, rendering: &Rendering) {
        if findings.listed.len() == MAX_LISTED {
            self.most = [self.most[0].max(findings.errors), self.most[1].max(findings.warnings)];
        }
        for mut found in findings.listed {
            let (rule, span) = (found.rule.name, found.message.span);
            let code = code_around(&found, page);
            let code_start = rendering.in_source(code).start();
            if is_doubtful(rule, span, code, rendering) {
                self.not_checked.insert(code_start);
                continue;
            }
            let measured = (rule == "operand-limit").then(|| expression_at(span, page)).flatten();
            found.message = rendering.place(found.message);
            let offset = match measured {
                Some(expression) => key(expression, rendering).1,
                None if rule == "invalid-state" => code_start,
                None => found.message.span.start(),
            };
            let size = measured.and_then(Expression::size);
            match self.findings.entry((offset, rule)) {
                Entry::Occupied(earlier) if earlier.get().0 >= size => {}
                entry => _ = entry.insert_entry((size, found)),
            }
        }
    }

    fn into_report(self, not_reached: usize, source: &Source, options: &Options) -> Report {
        let has_code = !self.expressions.is_empty() || !self.findings.is_empty();
        if self.has_other_page && !self.has_amp_markup && !has_code {
            return Report::skipped();
        }
        let mut findings = Findings::new(Wanted::Messages, None);
        findings.listed = self.findings.into_values().map(|(_, found)| found).collect();
        findings.listed.sort_by_key(|found| found.rule.severity != Severity::Error);
        let errors =
            findings.listed.partition_point(|found| found.rule.severity == Severity::Error);
        findings.errors = errors.max(self.most[0]);
        findings.warnings = (findings.listed.len() - errors).max(self.most[1]);
        findings.listed.truncate(MAX_LISTED);
        Report {
            partly_checked: self.partly_checked.len(),
            not_checked: self.not_checked.len() + not_reached,
            has_amp_markup: self.has_amp_markup,
            expression_count: self.expressions.len(),
            largest: self.expressions.values().filter_map(|info| info.operands).max(),
            expressions: self
                .expressions
                .into_values()
                .filter(|_| options.lists_expressions)
                .collect(),
            ..Report::of_findings(findings, source)
        }
    }
}

/// Where its attribute begins in the source, and where it does itself if an attribute can have several.
fn key(expression: &Expression, rendering: &Rendering) -> (usize, usize) {
    let name = expression.code.attribute.name_span;
    let is_object = expression.kind == ExpressionKind::Action && !expression.is_unknown();
    let own = if is_object { expression.code.in_document(expression.range) } else { name };
    (rendering.in_source(name).start(), rendering.in_source(own).start())
}

fn expression_at<'p>(span: Span, page: &'p Page) -> Option<&'p Expression<'p>> {
    let start = |expression: &Expression| expression.code.in_document(expression.range).start();
    page.expressions.raw
        [..page.expressions.raw.partition_point(|found| start(found) <= span.start())]
        .last()
}

/// The attribute's value that a finding is in, or else its whole element.
fn code_around(found: &Finding, page: &Page) -> Span {
    let span = found.message.span;
    let Some(element) = found.element.filter(|id| id.index() < page.document.elements().len())
    else {
        return span;
    };
    let element = page.document.element(element);
    let mut values = element.attributes().map(|attribute| attribute.value_span);
    values.find(|value| value.contains(span)).unwrap_or(element.start_tag().to(element.content()))
}

fn is_doubtful(rule: &str, span: Span, code: Span, rendering: &Rendering) -> bool {
    let is_syntax = rule.ends_with("-syntax") || rule == "invalid-state";
    let blames_value =
        is_syntax && !rendering.placeholders_in(Span::sized(span.start(), 1)).is_empty();
    let is_foreign = FOREIGN_OPERATORS.contains(&span.snapped(&rendering.text).of(&rendering.text));
    // A program's help text may show `on="tap:..."`.
    let is_example =
        rendering.template.dialect.is_code() && code.of(&rendering.text).ends_with(['.', '…']);
    blames_value
        || is_example
        || (RULES_OF_STRUCTURE.contains(&rule) && !is_foreign && rendering.is_doubtful(code))
}
