//! Flags and kinds of argument that several commands take.

use super::Error;
use super::output::eprint;
use crate::config::FILE_NAME;
use crate::diagnostic::{Diagnostic, Severity};
use crate::expr::{self, Expr};
use crate::files::{self, system};
use crate::report::human;
use crate::site::config::{BasePath, Config};
use crate::text::Source;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ConfigFlag {
    /// Settings file [default: ampgen.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    /// The file's text, which is empty if there is none.
    pub fn read(&self) -> Result<String, Error> {
        if self.config.is_none() && !system::is_file(self.path()) {
            Ok(String::new())
        } else {
            Ok(files::read_text(self.path())?)
        }
    }

    pub fn load(&self) -> Result<Config, Error> {
        self.parse(&self.read()?)
    }

    /// Parses the config, and prints its warnings.
    pub fn parse(&self, toml: &str) -> Result<Config, Error> {
        let config = Config::parse(toml).map_err(|diagnostic| self.error(diagnostic))?;
        for warning in &config.warnings {
            eprint(&(human::styled(&files::display(self.path()), warning) + "\n"));
        }
        Ok(config)
    }

    pub fn error(&self, diagnostic: Box<Diagnostic>) -> Error {
        Error::Config { path: files::display(self.path()), diagnostic }
    }

    /// Resolves a path that is written in the config file.
    pub fn resolve(&self, path: &str) -> PathBuf {
        files::resolve(self.path(), path)
    }

    /// The real path of the folder that the file is in, or would be in.
    pub fn folder(&self) -> PathBuf {
        system::real_path(files::folder_of(self.path())).unwrap_or_default()
    }

    fn path(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new(FILE_NAME))
    }
}

pub fn base_path(path: &str) -> Result<BasePath, String> {
    BasePath::parse(path).map_err(|error| format!("{}; {}", error.text(), error.help()))
}

pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number of at least 1")
}

/// Takes one of these names, and lists them in the help.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).map(|given| {
        choices.iter().find(|(name, _)| *name == given).expect("clap checked the name").1
    })
}

/// Parses an expression from the command line, or prints why it does not parse.
pub fn parse_expression(source: &str) -> Option<Expr> {
    let explain = |error: &expr::SyntaxError| {
        let message = error.message(source).map_spans(|span| span.shifted(0));
        let diagnostic =
            Diagnostic::new("expression-syntax", Severity::Error, message, &Source::new(source));
        eprint(&human::styled("<expression>", &diagnostic));
    };
    expr::parse(source).inspect_err(explain).ok()
}
