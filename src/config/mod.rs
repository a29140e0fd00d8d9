//! Reads TOML settings, with errors worded for the person who typed them. What each key means is
//! up to the module that owns it.

mod syntax;
mod value;

pub use value::{ConfigResult, Section, Table, Value};

use crate::diagnostic::{Diagnostic, Severity};
use crate::text::Source;
use toml::de::DeTable;

pub const FILE_NAME: &str = "ampgen.toml";
/// Where `build` writes, unless it is told otherwise.
pub const OUT_FOLDER: &str = "out";

/// The top-level keys of `ampgen.toml` that the generator owns.
pub const SITE_TABLES: &[&str] =
    &["site", "not_found", "tictactoe", "memory", "email", "text", "languages"];
/// The top-level keys of `ampgen.toml` that `lint` reads.
pub const LINT_KEYS: &[&str] = &["max_operands", "lint"];

/// Parses `toml`, and gives its top level to `read`. A key that `read` does not know is looked
/// up in `sections`, to say where it belongs.
pub fn read<T>(
    toml: &str,
    sections: &[Section],
    read: impl FnOnce(Table) -> ConfigResult<T>,
) -> Result<T, Box<Diagnostic>> {
    let toml = toml.strip_prefix('\u{feff}').unwrap_or(toml);
    let result = match DeTable::parse(toml) {
        Ok(root) => read(Table::new(root.get_ref(), toml, sections)),
        Err(error) => Err(syntax::explain(&error, toml)),
    };
    result.map_err(|message| {
        Diagnostic::new("invalid-config", Severity::Error, message, &Source::new(toml)).into()
    })
}

/// `toml` with empty lines in place of these tables, for a reader that has no use for them.
pub fn without_tables(toml: &str, tables: &[&str]) -> String {
    let mut is_dropped = false;
    let lines = toml.split_inclusive('\n').map(|line| {
        if let Some(header) = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('[')
            && let name = header.trim_start_matches(['[', ' '])
            && name.starts_with(char::is_alphabetic)
        {
            is_dropped = name
                .split(['.', ']', ' ', '\r', '\n'])
                .next()
                .is_some_and(|name| tables.contains(&name));
        }
        if is_dropped { "\n" } else { line }
    });
    lines.collect()
}
