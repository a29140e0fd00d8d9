//! What linting found in one file.

use super::findings::{Findings, MAX_LISTED};
use crate::diagnostic::{Diagnostic, Fix};
use crate::page::{Expression, ExpressionKind, Page};
use crate::text::wording::counted;
use crate::text::{Source, TextPosition};
use std::fmt;

/// What linting found in one document.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Every expression, in source order.
    pub expressions: Vec<ExpressionInfo>,
    /// The findings in source order: at most 1,000, errors before warnings if some must go.
    pub diagnostics: Vec<Diagnostic>,
    /// How many errors there are, listed or not.
    pub errors: usize,
    /// How many warnings there are, listed or not.
    pub warnings: usize,
    /// How many expressions and states hold template tags, and so were only partly checked.
    pub partly_checked: usize,
    /// How many pieces of code were not checked, because of template logic that could not be
    /// followed, of something that looks like a template comment, or of one of ampgen's limits.
    pub not_checked: usize,
    /// Whether the document is a whole page that is not AMP, and so was not checked.
    pub skipped: bool,
    /// How many expressions there are. This and `largest` are set even if `expressions` was not asked for.
    pub(crate) expression_count: usize,
    pub(crate) largest: Option<usize>,
    /// Whether it is a whole AMP page, or has states or handlers.
    pub(crate) has_amp_markup: bool,
    pub(crate) handler_count: usize,
    /// Each reason why some of it was not fully checked.
    pub(crate) shortfalls: Vec<ShortfallCount>,
}

/// Why some code was not fully checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    Values,
    Logic,
    Comment,
    /// It looks like code in the source, but no rendering has it as an element's attribute.
    NotPrinted,
    ReadAsHtml,
    /// With the sentence that says which limit, and what it left out.
    Limit(&'static str),
    /// An email is not yet as it will be sent. With the sentence that says how.
    Unsent(&'static str),
}

/// All the pieces of a file's code that fall short for one reason.
#[derive(Clone, Debug)]
pub struct ShortfallCount {
    pub reason: Shortfall,
    count: usize,
    first_line: Option<usize>,
}

impl fmt::Display for ShortfallCount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = counted(self.count, "place");
        match self.reason {
            Shortfall::Values => {
                write!(formatter, "a template puts values into the code in {places}")
            }
            Shortfall::Logic => {
                write!(formatter, "the template's logic leaves a fault in doubt in {places}")
            }
            Shortfall::Comment => write!(
                formatter,
                "what looks like a template's comment or tag hides code in {places}"
            ),
            Shortfall::NotPrinted => {
                write!(formatter, "code could not be followed into an attribute in {places}")
            }
            Shortfall::ReadAsHtml => {
                formatter.write_str("its language is unknown, so it was read as HTML")
            }
            Shortfall::Limit(sentence) | Shortfall::Unsent(sentence) => {
                formatter.write_str(sentence)
            }
        }?;
        let from = if self.count > 1 { "from" } else { "on" };
        self.first_line.map_or(Ok(()), |line| write!(formatter, ", {from} line {line}"))
    }
}

/// One expression and its size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpressionInfo {
    /// The line of its attribute's name, from 1.
    pub line: usize,
    /// The column of its attribute's name, in characters from 1.
    pub column: usize,
    /// Whether it is a binding, an action or a macro.
    pub kind: ExpressionKind,
    /// The attribute's name, in lower case.
    pub attribute: String,
    /// Its size, unless it does not parse.
    pub operands: Option<usize>,
    /// Whether it holds template tags, which makes `operands` a lower bound.
    pub templated: bool,
}

impl Report {
    /// The size of the largest expression.
    pub fn largest(&self) -> Option<usize> {
        self.largest
    }

    pub(super) fn new(
        page: &Page,
        findings: Findings,
        source: &Source,
        lists_expressions: bool,
    ) -> Self {
        let start = |expression: &Expression| expression.code.attribute.name_span.start();
        let listed = page.expressions.iter().filter(|_| lists_expressions);
        let mut report = Self {
            expressions: listed
                .map(|it| ExpressionInfo::new(it, source.locate(start(it))))
                .collect(),
            has_amp_markup: page.has_amp_markup(),
            handler_count: page.handlers.len(),
            expression_count: page.expressions.len(),
            largest: page.expressions.iter().filter_map(Expression::size).max(),
            ..Self::of_findings(findings, source)
        };
        let states = page.states.iter().filter(|state| state.is_templated);
        let states = states.map(|state| page.document.element(state.element).start_tag().start());
        let with_values =
            page.expressions.iter().filter(|it| it.is_templated()).map(start).chain(states);
        let line_of = |offset: usize| source.locate(offset).line;
        report.add_shortfall(
            Shortfall::Values,
            with_values.clone().count(),
            with_values.min().map(line_of),
        );
        for &(offset, count) in &page.commented_out {
            report.add_shortfall(Shortfall::Comment, count, Some(line_of(offset)));
        }
        report
    }

    pub(crate) fn add_shortfall(&mut self, reason: Shortfall, count: usize, line: Option<usize>) {
        match reason {
            _ if count == 0 => return,
            Shortfall::Values => self.partly_checked += count,
            Shortfall::ReadAsHtml | Shortfall::Unsent(_) => {}
            _ => self.not_checked += count,
        }
        match self.shortfalls.iter_mut().find(|known| known.reason == reason) {
            Some(known) => known.count += count,
            None => self.shortfalls.push(ShortfallCount { reason, count, first_line: line }),
        }
    }

    pub(crate) fn shortfalls(&self) -> &[ShortfallCount] {
        &self.shortfalls
    }

    /// Whether any of the file's AMP was seen by the rules.
    pub(crate) fn has_checked_any(&self) -> bool {
        self.has_amp_markup || self.expression_count + self.errors + self.warnings > 0
    }

    pub(crate) fn has_amp(&self) -> bool {
        self.has_checked_any() || !self.shortfalls.is_empty()
    }

    pub(super) fn of_findings(mut findings: Findings, source: &Source) -> Self {
        findings.listed.sort_by_key(|found| (found.message.span.start(), found.rule));
        let diagnostics = findings.listed.into_iter().map(|found| Diagnostic {
            fix: found.change.map(|change| Fix::new(change.title, change.edits, source)),
            comment_offset: found.comment_offset.map(|offset| source.locate(offset).offset),
            ..Diagnostic::new(found.rule, found.severity, found.message, source)
        });
        Self {
            diagnostics: diagnostics.collect(),
            errors: findings.errors,
            warnings: findings.warnings,
            ..Self::default()
        }
    }

    /// Adds the report on another part of the same file.
    pub(super) fn append(&mut self, other: Self) {
        self.expressions.extend(other.expressions);
        self.diagnostics.extend(other.diagnostics);
        self.diagnostics.truncate(MAX_LISTED);
        self.errors += other.errors;
        self.warnings += other.warnings;
        other
            .shortfalls
            .iter()
            .for_each(|it| self.add_shortfall(it.reason, it.count, it.first_line));
        self.handler_count += other.handler_count;
        self.has_amp_markup |= other.has_amp_markup;
        self.expression_count += other.expression_count;
        self.largest = self.largest.max(other.largest);
    }

    /// How many findings are counted but not in `diagnostics`.
    pub(crate) fn unlisted(&self) -> usize {
        self.errors + self.warnings - self.diagnostics.len()
    }
}

impl ExpressionInfo {
    pub(super) fn new(
        expression: &Expression,
        TextPosition { line, column, .. }: TextPosition,
    ) -> Self {
        let attribute = expression.code.attribute;
        Self {
            line,
            column,
            kind: expression.kind,
            attribute: attribute.name().into(),
            operands: expression.size(),
            templated: expression.is_templated(),
        }
    }
}
