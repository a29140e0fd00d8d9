//! The part of `ampgen.toml` that `lint` reads.

use super::{Rule, find_rule};
use crate::config::{self, ConfigResult, LINT_KEYS, SITE_TABLES, Section, Table, Value};
use crate::diagnostic::Diagnostic;
use crate::spec::limits::FIRST_MAX_OPERANDS;

pub const TOP: Section = ("", &["max_operands"]);
pub const LINT: Section = ("lint", &["allow", "deny_warnings"]);

pub struct Settings {
    pub max_operands: usize,
    pub allowed: Vec<&'static Rule>,
    pub denies_warnings: bool,
}

impl Settings {
    /// A mistake in the generator's tables, even one of syntax, is not an error here.
    pub fn parse(toml: &str) -> Result<Self, Box<Diagnostic>> {
        let parse = |toml: &str| config::read(toml, &[TOP, LINT], Self::read);
        parse(toml).or_else(|_| parse(&config::without_tables(toml, SITE_TABLES)))
    }

    pub fn read(root: Table) -> ConfigResult<Self> {
        let lint = root.allowing(&[LINT_KEYS, SITE_TABLES].concat())?.section(LINT)?;
        Ok(Self {
            max_operands: root
                .get("max_operands", |value| value.number(1..=u32::MAX))?
                .unwrap_or(FIRST_MAX_OPERANDS),
            allowed: lint.get("allow", |names| names.list(rule))?.unwrap_or_default(),
            denies_warnings: lint.get("deny_warnings", Value::boolean)?.unwrap_or(false),
        })
    }
}

fn rule(name: Value) -> ConfigResult<&'static Rule> {
    find_rule(name.string()?).map_err(|unknown| name.error(unknown.complaint()).help(unknown.help))
}
