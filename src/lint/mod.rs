//! Checks one document. Each rule is a file in `rules/`.

mod context;
pub mod fix;
mod rule;
mod rules;

#[cfg(test)]
mod tests;

pub use rule::{Rule, Severity};
pub use rules::{RULES, find_rule};

use crate::page::{ExpressionKind, Extent, Page, STRUCTURE};
use crate::text::{Excerpt, Locator, Position};
use context::{Context, Findings};
use rustc_hash::FxHashMap;
use std::sync::Mutex;

/// The limit of AMP's first runtime, and the one that the games keep to.
pub const DEFAULT_MAX_OPERANDS: usize = 50;

/// How many diagnostics one document lists. The rest are only counted.
const MAX_DIAGNOSTICS: usize = 1000;

pub struct Options {
    pub max_operands: usize,
    pub allowed: Vec<&'static Rule>,
    /// How small each expression can be made. The pages of one site repeat their expressions, and
    /// the search costs more than every other check together.
    reachable_sizes: Mutex<FxHashMap<String, usize>>,
}

impl Options {
    pub fn new(max_operands: usize, allowed: Vec<&'static Rule>) -> Self {
        Self { max_operands, allowed, reachable_sizes: Mutex::default() }
    }
}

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
    /// Whether the document is a whole page that is not AMP, and so was not checked.
    pub skipped: bool,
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

/// One fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule's name, such as `operand-limit`.
    pub rule: &'static str,
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// The line it starts on, from 1.
    pub line: usize,
    /// The column it starts at, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// Further facts and the ways out.
    pub help: Vec<String>,
    pub(crate) end: Position,
    pub(crate) excerpt: Excerpt,
}

impl Report {
    /// The size of the largest expression.
    pub fn largest(&self) -> Option<usize> {
        self.expressions.iter().filter_map(|expression| expression.operands).max()
    }

    pub(crate) fn skipped() -> Self {
        Self { skipped: true, ..Self::default() }
    }
}

/// Gives the position in the saved file of an offset in the document.
pub type Locate<'a> = dyn FnMut(usize) -> Position + 'a;

pub fn check(source: &str, options: &Options) -> Result<Report, String> {
    let mut locator = Locator::new(source.as_bytes());
    check_located(source, options, &mut |offset| locator.locate(offset))
}

/// For a document that is saved in another form. `locate` is given rising offsets.
pub fn check_located(
    source: &str,
    options: &Options,
    locate: &mut Locate,
) -> Result<Report, String> {
    let page = Page::read(source, STRUCTURE, options.max_operands)?;
    if page.extent == Extent::NotAmp {
        return Ok(Report::skipped());
    }
    let context = Context::new(&page, options);
    let mut findings = Findings::new(&context);
    RULES.iter().for_each(|rule| findings.run(rule));
    let Findings { mut listed, errors, warnings, .. } = findings;
    for (_, advice) in &mut listed {
        advice.span = advice.span.snapped(source);
    }
    listed.sort_by_key(|(rule, advice)| (advice.span.start, rule.name));

    let attribute_starts =
        page.expressions.iter().map(|expression| expression.code.attribute.name_span.start);
    let mut offsets: Vec<usize> = attribute_starts
        .chain(listed.iter().flat_map(|(_, advice)| [advice.span.start, advice.span.end]))
        .collect();
    offsets.sort_unstable();
    let positions: Vec<Position> = offsets.iter().map(|&offset| locate(offset)).collect();
    let position = |offset: usize| positions[offsets.partition_point(|&other| other < offset)];

    let expressions = page.expressions.iter().map(|expression| {
        let attribute = expression.code.attribute;
        let Position { line, column } = position(attribute.name_span.start);
        let (kind, operands, templated) =
            (expression.kind, expression.size, expression.is_templated());
        ExpressionInfo {
            line,
            column,
            kind,
            attribute: attribute.name().to_ascii_lowercase(),
            operands,
            templated,
        }
    });
    let expressions: Vec<_> = expressions.collect();
    let diagnostics = listed.into_iter().map(|(rule, advice)| {
        let (Position { line, column }, end) =
            (position(advice.span.start), position(advice.span.end));
        let excerpt = Excerpt::around(source, advice.span);
        Diagnostic {
            rule: rule.name,
            severity: rule.severity,
            line,
            column,
            message: advice.message,
            help: advice.help,
            end,
            excerpt,
        }
    });
    let templated_states = page.states.iter().filter(|state| state.is_templated).count();
    let partly_checked =
        templated_states + expressions.iter().filter(|expression| expression.templated).count();
    Ok(Report {
        diagnostics: diagnostics.collect(),
        expressions,
        errors,
        warnings,
        partly_checked,
        skipped: false,
    })
}
