//! The public API: plain functions over the same code that the commands use.

mod error;
mod open;

pub use error::{Error, ErrorKind};
pub use open::{OpenOptions, OpenPage, Response, SentRequest, open};

use crate::expr::eval::{Evaluator, Object};
use crate::expr::{self, Expr, Macros};
use crate::lint::{self, Options, Report};
use crate::markup::charset::edited;
use crate::markup::template::Dialect;
use crate::project::{ByteFormat, Project, SourceFile};
use crate::report::human;
use crate::site::config::Config;
use crate::site::pages::PageId;
use crate::site::{self, assemble, build_page};
use crate::spec::limits::FIRST_MAX_OPERANDS;
use error::check_length;
use std::path::Path;

fn parse(expression: &str) -> Result<Expr, Error> {
    check_length(expression.as_bytes())?;
    expr::parse(expression).map_err(|error| {
        let message = error.message(expression);
        Error::new(ErrorKind::Syntax, [vec![message.text], message.help].concat().join("; "))
    })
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

/// How to [`lint`](fn@lint). The default is a limit of 50 with the default rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LintOptions {
    /// The largest expression allowed. Today's AMP runtime takes 250.
    pub max_operands: usize,
    /// The names of rules to switch off.
    pub allow: Vec<String>,
    /// The names of rules to switch on that are off by default, or `all`.
    pub warn: Vec<String>,
    /// The template language, such as `liquid` or `php`. By default, the content decides.
    pub dialect: Option<String>,
}

impl Default for LintOptions {
    fn default() -> Self {
        Self {
            max_operands: FIRST_MAX_OPERANDS,
            allow: Vec::new(),
            warn: Vec::new(),
            dialect: None,
        }
    }
}

impl LintOptions {
    pub(crate) fn project(&self) -> Result<Project, Error> {
        let unknown = |name| Error::new(ErrorKind::Input, name);
        let allowed: Result<Vec<_>, _> =
            self.allow.iter().map(|name| lint::find_rule(name)).collect();
        let warned: Result<Vec<_>, _> =
            self.warn.iter().map(|name| lint::find_warnings(name)).collect();
        let dialect = self.dialect.as_deref().map(Dialect::named).transpose().map_err(unknown)?;
        let options = Options::new(
            self.max_operands,
            &allowed.map_err(unknown)?,
            &warned.map_err(unknown)?.concat(),
        );
        Ok(Project::new(options, dialect))
    }
}

fn in_memory(bytes: &[u8], form: ByteFormat) -> Result<SourceFile<'_>, Error> {
    check_length(bytes)?;
    Ok(SourceFile::in_memory(Path::new(""), bytes, form))
}

fn report(file: &SourceFile, options: &LintOptions) -> Result<Report, Error> {
    Ok(options.project()?.check(file).map_err(|error| Error::new(ErrorKind::Input, error))?.into())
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
    report(&in_memory(html.as_bytes(), ByteFormat::Text)?, options)
}

/// Checks a saved email, such as an `.eml` file. Positions are those in the file.
///
/// ```
/// let message = b"Content-Type: text/html\n\n<html amp4email><style amp4email-boilerplate>";
/// let report = ampgen::lint_email(message, &ampgen::LintOptions::default())?;
/// let found: Vec<_> = report.diagnostics.iter().map(|found| (found.rule, found.line)).collect();
/// assert_eq!(found, [("invalid-email", 1)]);
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn lint_email(message: &[u8], options: &LintOptions) -> Result<Report, Error> {
    report(&in_memory(message, ByteFormat::Message)?, options)
}

/// The HTML with every fix made, as by `ampgen lint --fix`.
///
/// ```
/// let fixed = ampgen::fix("<p [text]='Math.round(n * .5)'>", &ampgen::LintOptions::default())?;
/// assert_eq!(fixed, "<p [text]='round(n * 0.5)'>");
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn fix(html: &str, options: &LintOptions) -> Result<String, Error> {
    let file = in_memory(html.as_bytes(), ByteFormat::Text)?;
    let edits =
        options.project()?.fix(&file).map_err(|error| Error::new(ErrorKind::Input, error))?;
    Ok(String::from_utf8_lossy(&edited(file.bytes, 0..html.len(), &edits)).into())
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
    check_length(config.as_bytes())?;
    let config = Config::parse(config).map_err(|found| {
        Error::new(ErrorKind::Input, format!("line {}: {}", found.line, found.full_message()))
    })?;
    let plan = site::plan(&PageId::SITE, &config);
    let site = assemble(plan.iter().map(|(page, config)| build_page(*page, config)).collect())
        .map_err(|rejection| {
            let diagnostics =
                rejection.diagnostics().map(|(path, found)| human::plain(&path, found) + "\n");
            Error::new(
                ErrorKind::Rejected,
                format!("{}{rejection}", diagnostics.collect::<String>()),
            )
        })?;
    Ok(site.into_iter().map(|built| Page { path: built.path, html: built.content }).collect())
}
