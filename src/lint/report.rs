//! What linting found in one file.

use super::Options;
use super::findings::{Findings, MAX_LISTED};
use crate::diagnostic::{Diagnostic, Fix};
use crate::page::{Expression, ExpressionKind, Page};
use crate::text::{LineColumn, Source};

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
    /// followed or of something that looks like a template comment.
    pub not_checked: usize,
    /// Whether the document is a whole page that is not AMP, and so was not checked.
    pub skipped: bool,
    /// These two are set even if `expressions` was not asked for.
    pub(crate) expression_count: usize,
    pub(crate) largest: Option<usize>,
    /// Whether it is a whole AMP page, or has states or handlers.
    pub(crate) has_amp_markup: bool,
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

    pub(super) fn skipped() -> Self {
        Self { skipped: true, ..Self::default() }
    }

    pub(super) fn new(page: &Page, findings: Findings, source: &Source, options: &Options) -> Self {
        let listed = page.expressions.iter().filter(|_| options.lists_expressions);
        let templated_states = page.states.iter().filter(|state| state.is_templated).count();
        Self {
            expressions: listed
                .map(|expression| {
                    ExpressionInfo::new(
                        expression,
                        source.locate(expression.code.attribute.name_span.start()),
                    )
                })
                .collect(),
            partly_checked: templated_states
                + page.expressions.iter().filter(|found| found.is_templated()).count(),
            not_checked: page.commented_out,
            has_amp_markup: page.has_amp_markup(),
            expression_count: page.expressions.len(),
            largest: page.expressions.iter().filter_map(Expression::size).max(),
            ..Self::of_findings(findings, source)
        }
    }

    pub(super) fn of_findings(mut findings: Findings, source: &Source) -> Self {
        findings.listed.sort_by_key(|found| (found.message.span.start(), found.rule.name));
        let diagnostics = findings.listed.into_iter().map(|found| Diagnostic {
            fix: (!found.edits.is_empty()).then(|| Fix::new(found.edits, source)),
            ..Diagnostic::new(found.rule.name, found.rule.severity, found.message, source)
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
        self.partly_checked += other.partly_checked;
        self.not_checked += other.not_checked;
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
    pub(super) fn new(expression: &Expression, LineColumn { line, column }: LineColumn) -> Self {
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
