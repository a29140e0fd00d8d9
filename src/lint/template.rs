//! Checks each rendering of a template, and makes one report of them all.

use super::findings::{Finding, Findings, FixTarget, MAX_LISTED, Wanted};
use super::options::Options;
use super::report::{ExpressionInfo, Report, Shortfall};
use super::rule::{Basis, Rule};
use super::rules::{VALIDATOR_RULES, find_rule};
use super::run::run_rules;
use super::unseen::Unseen;
use crate::amp::Profile;
use crate::diagnostic::Severity;
use crate::markup::template::{Rendering, Template};
use crate::page::{Expression, ExpressionKind, Page, PageKind, Provenance, detect};
use crate::text::{Source, Span};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

/// Operators that amp-bind lacks, and that are wrong whatever stands around them.
const FOREIGN_OPERATORS: &[&str] = &["===", "!==", "??", "?.", "**"];

/// What all of a template's renderings have shown, keyed by offset in the source, since many print the same thing.
#[derive(Default)]
struct Merged {
    /// The findings by offset and rule, each with the size of its expression where the largest is to be reported.
    findings: BTreeMap<(usize, &'static str), (Option<usize>, Finding)>,
    expressions: BTreeMap<(usize, usize), ExpressionInfo>,
    handlers: BTreeSet<usize>,
    with_values: BTreeSet<(usize, usize)>,
    in_doubt: BTreeSet<usize>,
    /// What looks like another language's comment, and has code in it.
    commented_out: BTreeSet<usize>,
    shortfalls: BTreeSet<Shortfall>,
    /// The most errors and warnings that any one rendering has, listed or not.
    most_errors: usize,
    most_warnings: usize,
    has_amp_markup: bool,
    /// A rendering is a whole page that is not AMP.
    has_other_page: bool,
}

/// Reads each rendering. Most of a program's strings are not markup, so `is_wanted` picks among those. Gives the branches that were not reached.
pub fn for_each_page(
    template: &Template,
    provenance: Provenance,
    max_operands: usize,
    is_wanted: fn(&str) -> bool,
    mut use_page: impl FnMut(&Page),
) -> Vec<Span> {
    template.render(|mut rendering| {
        if !template.dialect.is_code() || is_wanted(&rendering.text) {
            rendering.close(detect::opening(&rendering.view));
            use_page(&Page::read_rendering(&rendering, provenance, max_operands));
        }
    })
}

/// Checks each rendering and merges the results. The report is `skipped` if none is AMP and one is a whole page.
pub fn check_template(
    template: &Template,
    provenance: Provenance,
    target: &dyn FixTarget,
    source: &Source,
    options: &Options,
) -> Report {
    let mut merged = Merged::default();
    let mut unseen = Unseen::in_template(template);
    let mut is_email = false;
    let unreached = for_each_page(
        template,
        provenance,
        options.max_operands,
        detect::has_anything_checkable,
        |page| {
            let rendering = page.rendering.expect("it was read from one");
            merged.has_other_page |= page.kind == PageKind::NotAmp;
            unseen.remove_seen(page, rendering);
            if page.kind != PageKind::NotAmp {
                merged.has_amp_markup |= page.has_amp_markup();
                merged.add_code(page, rendering, source);
                let (findings, shortfalls) =
                    run_rules(page, options, Wanted::MessagesAndFixes(target));
                merged.add_findings(findings, page, rendering);
                merged.shortfalls.extend(shortfalls);
                is_email |= page.profile == Profile::Email;
            }
        },
    );
    // The validator would get such an email as it is written, with amp-mustache's sections in it.
    if is_email && template.may_be_no_template() {
        let page = Page::read(template.source, provenance, options.max_operands);
        let (findings, shortfalls) = run_rules(&page, options, Wanted::MessagesAndFixes(target));
        let of_validator =
            findings.listed.into_iter().filter(|it| VALIDATOR_RULES.contains(&it.rule));
        merged
            .findings
            .extend(of_validator.map(|it| ((it.message.span.start(), it.rule), (None, it))));
        merged.shortfalls.extend(shortfalls);
    }
    let mut report = merged.into_report(source, options);
    let line_of = |offset: usize| Some(source.locate(offset).line);
    let too_many = Shortfall::Limit(
        "it has too many branches to print each in its page, so some were checked on their own",
    );
    report.add_shortfall(
        too_many,
        unreached.len(),
        unreached.first().and_then(|it| line_of(it.start())),
    );
    unreached.into_iter().for_each(|span| _ = unseen.remove(span));
    for &(span, limit) in &template.unread {
        let count =
            unseen.remove(span).max(detect::has_anything_checkable(span.of(source.text)).into());
        report.add_shortfall(Shortfall::Limit(limit), count, line_of(span.start()));
    }
    report.add_shortfall(Shortfall::NotPrinted, unseen.count(), unseen.first().and_then(line_of));
    report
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
            self.with_values.extend(expression.is_templated().then_some(key));
        }
        for state in page.states.iter().filter(|state| state.is_templated) {
            let tag = page.document.element(state.element).start_tag();
            self.with_values.insert((rendering.in_source(tag).start(), 0));
        }
        let hidden = page.commented_out.iter().map(|(offset, _)| Span::sized(*offset, 1));
        self.commented_out.extend(hidden.map(|span| rendering.in_source(span).start()));
        let handlers = page.handlers.iter().map(|handlers| handlers.code.attribute.value_span);
        self.handlers.extend(
            handlers.map(|span| rendering.in_source(Span::sized(span.start() - 1, 0)).start()),
        );
    }

    fn add_findings(&mut self, findings: Findings, page: &Page, rendering: &Rendering) {
        if findings.listed.len() == MAX_LISTED {
            self.most_errors = self.most_errors.max(findings.errors);
            self.most_warnings = self.most_warnings.max(findings.warnings);
        }
        for mut found in findings.listed {
            let (rule, span) = (find_rule(found.rule).expect("it has run"), found.message.span);
            let code = code_around(&found, page);
            let code_start = rendering.in_source(code).start();
            if is_doubtful(rule, span, code, rendering) {
                self.in_doubt.insert(code_start);
                continue;
            }
            let expression = expression_at(span, page)
                .filter(|it| rule.reports_code_once && it.code.attribute.value_span.contains(span));
            found.message = rendering.place(found.message);
            let offset = match expression {
                Some(expression) => key(expression, rendering).1,
                None if rule.reports_code_once => code_start,
                None => found.message.span.start(),
            };
            let size = expression.and_then(Expression::size);
            match self.findings.entry((offset, rule.name)) {
                Entry::Occupied(earlier) if earlier.get().0 >= size => {}
                entry => _ = entry.insert_entry((size, found)),
            }
        }
    }

    fn into_report(self, source: &Source, options: &Options) -> Report {
        let has_code = !self.expressions.is_empty() || !self.findings.is_empty();
        let mut findings = Findings::new(Wanted::Messages, None);
        findings.listed = self.findings.into_values().map(|(_, found)| found).collect();
        findings.listed.sort_by_key(|found| found.severity != Severity::Error);
        let errors = findings.listed.partition_point(|found| found.severity == Severity::Error);
        findings.errors = errors.max(self.most_errors);
        findings.warnings = (findings.listed.len() - errors).max(self.most_warnings);
        findings.listed.truncate(MAX_LISTED);
        let mut report = Report {
            skipped: self.has_other_page && !self.has_amp_markup && !has_code,
            has_amp_markup: self.has_amp_markup,
            handler_count: self.handlers.len(),
            expression_count: self.expressions.len(),
            largest: self.expressions.values().filter_map(|info| info.operands).max(),
            expressions: self
                .expressions
                .into_values()
                .filter(|_| options.lists_expressions)
                .collect(),
            ..Report::of_findings(findings, source)
        };
        let line_of = |offset: &usize| source.locate(*offset).line;
        let first_value = self.with_values.first().map(|(offset, _)| line_of(offset));
        report.add_shortfall(Shortfall::Values, self.with_values.len(), first_value);
        for (reason, places) in
            [(Shortfall::Logic, self.in_doubt), (Shortfall::Comment, self.commented_out)]
        {
            report.add_shortfall(reason, places.len(), places.first().map(line_of));
        }
        self.shortfalls.into_iter().for_each(|it| report.add_shortfall(it, 1, None));
        report
    }
}

/// The source offsets of an expression's attribute, and of the expression itself if an attribute can have several.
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

fn is_doubtful(rule: &Rule, span: Span, code: Span, rendering: &Rendering) -> bool {
    let blames_value = rule.basis == Basis::Syntax
        && !rendering.placeholders_in(Span::sized(span.start(), 1)).is_empty();
    let is_foreign = FOREIGN_OPERATORS.contains(&span.snapped(&rendering.text).of(&rendering.text));
    // A program's help text may show `on="tap:..."`.
    let is_example =
        rendering.template.dialect.is_code() && code.of(&rendering.text).ends_with(['.', '…']);
    blames_value
        || is_example
        || (rule.basis != Basis::Part && !is_foreign && rendering.is_doubtful(code))
}
