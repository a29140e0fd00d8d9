//! The part of `ampgen.toml` that `lint` reads.

use super::rule::Rule;
use super::rules::{find_rule, find_warnings};
use crate::config::{self, ConfigResult, LINT_KEYS, SITE_TABLES, Section, Table, Value};
use crate::diagnostic::Diagnostic;
use crate::markup::template::Dialect;
use crate::spec::limits::FIRST_MAX_OPERANDS;

pub const TOP: Section = ("", &["max_operands"]);
pub const LINT: Section =
    ("lint", &["allow", "warn", "deny_warnings", "include", "exclude", "files"]);
pub const FILES: Section = ("[lint.files]", &["glob", "dialect", "delimiters", "email"]);

#[derive(Clone)]
pub struct Settings {
    pub max_operands: usize,
    pub allowed: Vec<&'static Rule>,
    pub warned: Vec<&'static Rule>,
    pub denies_warnings: bool,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub files: Vec<FileSettings>,
}

/// One `[[lint.files]]`.
#[derive(Clone)]
pub struct FileSettings {
    pub glob: String,
    pub dialect: Option<&'static Dialect>,
    pub delimiters: Option<[String; 2]>,
    pub is_email: Option<bool>,
}

impl Settings {
    /// A mistake in the generator's tables, even one of syntax, is not an error here.
    pub fn parse(toml: &str) -> Result<Self, Box<Diagnostic>> {
        let parse = |toml: &str| config::read(toml, &[TOP, LINT, FILES], Self::read);
        parse(toml).or_else(|_| parse(&config::without_tables(toml, SITE_TABLES)))
    }

    pub fn read(root: Table) -> ConfigResult<Self> {
        let lint = root.allowing(&[LINT_KEYS, SITE_TABLES].concat())?.section(LINT)?;
        Ok(Self {
            max_operands: root
                .get("max_operands", |value| value.number(1..=u32::MAX))?
                .unwrap_or(FIRST_MAX_OPERANDS),
            allowed: lint
                .get("allow", |names| names.list(|name| name.look_up(find_rule)))?
                .unwrap_or_default(),
            warned: lint
                .get("warn", |names| names.list(|name| name.look_up(find_warnings)))?
                .unwrap_or_default()
                .concat(),
            denies_warnings: lint.get("deny_warnings", Value::boolean)?.unwrap_or(false),
            include: lint.get("include", |globs| globs.list(text))?.unwrap_or_default(),
            exclude: lint.get("exclude", |globs| globs.list(text))?.unwrap_or_default(),
            files: lint.get("files", |tables| tables.list(file_settings))?.unwrap_or_default(),
        })
    }
}

fn text(value: Value) -> ConfigResult<String> {
    let text = value.string()?;
    if text.trim().is_empty() { Err(value.error("this cannot be empty")) } else { Ok(text.into()) }
}

fn file_settings(value: Value) -> ConfigResult<FileSettings> {
    let table = value.table()?.allowing(FILES.1)?;
    let delimiters = |pair: Value| {
        let wrong_count =
            |_| pair.error("expected an opener and a closer").help(r#"write `["[[", "]]"]`"#);
        pair.list(text)?.try_into().map_err(wrong_count)
    };
    let no_glob = || value.error("this table has no `glob`").help(r#"add `glob = "emails/**"`"#);
    Ok(FileSettings {
        glob: table.get("glob", text)?.ok_or_else(no_glob)?,
        dialect: table.get("dialect", |name| name.look_up(Dialect::named))?,
        delimiters: table.get("delimiters", delimiters)?,
        is_email: table.get("email", Value::boolean)?,
    })
}
