//! The public API: plain functions over the same code that the commands use.

use crate::expr::eval::{Evaluator, Object};
use crate::expr::{self, Expr, Macros};
use crate::lint::{self, Report};
use crate::report;
use crate::site::config::Config;
use crate::site::pages::PageId;
use std::fmt;

/// Why a call failed. Its `Display` is worded for the person who wrote the input.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What went wrong, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The expression does not parse.
    Syntax,
    /// The expression throws, or would grow beyond ampgen's limits.
    Evaluation,
    /// The state, config, HTML or a rule's name cannot be used.
    Input,
    /// A rendered page failed its lint or its proof.
    Rejected,
}

impl Error {
    fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

fn parse(expression: &str) -> Result<Expr, Error> {
    expr::parse(expression).map_err(|error| Error::new(ErrorKind::Syntax, error.advice(expression)))
}

/// The size of an expression, as AMP counts it.
///
/// ```
/// assert_eq!(ampgen::count("cart.items.length > 0")?, 7);
/// assert_eq!(ampgen::count("a === b").unwrap_err().kind(), ampgen::ErrorKind::Syntax);
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn count(expression: &str) -> Result<usize, Error> {
    Ok(parse(expression)?.size(Macros::default().all()))
}

/// The value of an expression as JSON, given the state as a JSON object.
///
/// Values that JSON lacks are written `{"$":"NaN"}`, and likewise `Infinity`, `-Infinity` and
/// `undefined`. `random()` is drawn from a fixed seed.
///
/// ```
/// assert_eq!(ampgen::evaluate("items.map(x => x * 2)", r#"{"items": [1, 2]}"#)?, "[2,4]");
/// assert_eq!(ampgen::evaluate("0 / 0", "{}")?, r#"{"$":"NaN"}"#);
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn evaluate(expression: &str, state: &str) -> Result<String, Error> {
    let state =
        Object::state_from_json(state).map_err(|error| Error::new(ErrorKind::Input, error))?;
    let value = Evaluator::run(&parse(expression)?, &state, Macros::default().all());
    value.map(|value| value.to_json()).map_err(|error| Error::new(ErrorKind::Evaluation, error))
}

/// How to [`lint`](fn@lint). The default is a limit of 50 with every rule on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LintOptions {
    /// The largest expression allowed. Today's AMP runtime takes 250.
    pub max_operands: usize,
    /// The names of rules to switch off.
    pub allow: Vec<String>,
}

impl Default for LintOptions {
    fn default() -> Self {
        Self { max_operands: lint::DEFAULT_MAX_OPERANDS, allow: Vec::new() }
    }
}

/// Checks the amp-bind in a page, an email's AMP part or a fragment.
///
/// ```
/// let mut options = ampgen::LintOptions::default();
/// options.max_operands = 250;
/// let report = ampgen::lint(r#"<p [text]="n === 1"></p>"#, &options)?;
/// let found = &report.diagnostics[0];
/// assert_eq!((found.rule, found.line, found.column), ("expression-syntax", 1, 14));
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn lint(html: &str, options: &LintOptions) -> Result<Report, Error> {
    let invalid = |reason: String| Error::new(ErrorKind::Input, reason);
    let allowed = options
        .allow
        .iter()
        .map(|name| lint::find_rule(name))
        .collect::<Result<_, _>>()
        .map_err(invalid)?;
    lint::check(
        html.trim_start_matches('\u{feff}'),
        &lint::Options::new(options.max_operands, allowed),
    )
    .map_err(invalid)
}

/// One file of the site.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// Its path within the site, with forward slashes.
    pub path: String,
    /// Its content, which is ASCII.
    pub html: String,
}

/// Renders, lints and proves every page, given the text of an `ampgen.toml`.
///
/// ```
/// let site = ampgen::render_site("[not_found]\nmessage = 'Nothing here.'")?;
/// let page = site.iter().find(|page| page.path == "404.html").unwrap();
/// assert!(page.html.contains("Nothing here."));
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn render_site(config: &str) -> Result<Vec<Page>, Error> {
    let config = Config::parse(config).map_err(|error| {
        Error::new(ErrorKind::Input, format!("line {}: {}", error.position.line, error.advice))
    })?;
    let site = crate::site::build(&config, &PageId::ALL, config.max_operands(None)).map_err(
        |rejection| {
            Error::new(
                ErrorKind::Rejected,
                anstream::adapter::strip_str(&report::site::rejection(&rejection)),
            )
        },
    )?;
    Ok(site.into_iter().map(|built| Page { path: built.page.path(), html: built.html }).collect())
}
