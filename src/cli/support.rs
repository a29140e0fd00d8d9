//! What commands share: exit statuses, the two streams, and the config.

use crate::expr::{self, Expr};
use crate::files;
use crate::lint::Severity;
use crate::report::human::{self, Message};
use crate::site::config::{self, Config};
use crate::text::{Excerpt, Locator};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const OUT_FOLDER: &str = "out";

/// The exit status.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Clean = 0,
    Findings = 1,
    Trouble = 2,
}

impl Verdict {
    pub fn findings_if(found: bool) -> Self {
        if found { Self::Findings } else { Self::Clean }
    }
}

/// Wrong usage, config or I/O, ready to print.
pub struct Failure(pub String);

pub type Outcome<T = Verdict> = Result<T, Failure>;

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self(human::error(&message))
    }
}

impl Failure {
    pub fn print(&self) {
        remark(&self.0);
    }
}

/// Writes a result that has no colour, byte for byte.
pub fn print(bytes: impl AsRef<[u8]>) -> Outcome<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// Writes a result, with its colour only on a terminal.
pub fn print_styled(text: &str) -> Outcome<()> {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Writes to stderr. If that fails there is nowhere left to say so.
pub fn remark(text: &str) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

fn write(mut stream: impl Write, bytes: &[u8]) -> Outcome<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        // The reader has seen enough, and the exit status still has to be right.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

#[derive(clap::Args)]
pub struct ConfigFlag {
    /// Settings file [default: ampgen.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    /// The file's text, which is empty if there is none.
    pub fn read(&self) -> Outcome<String> {
        if self.config.is_none() && !self.path().exists() {
            Ok(String::new())
        } else {
            Ok(files::read_text(self.path())?)
        }
    }

    pub fn parse(&self, toml: &str) -> Outcome<Config> {
        Config::parse(toml)
            .map_err(|error| Failure(human::config_error(&files::display(self.path()), &error)))
    }

    pub fn load(&self) -> Outcome<Config> {
        self.parse(&self.read()?)
    }

    fn path(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new(config::FILE_NAME))
    }
}

pub fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number of at least 1")
}

/// Parses an expression from the command line, or prints why it does not parse.
pub fn parse_argument(source: &str) -> Option<Expr> {
    let explain = |error: expr::SyntaxError| {
        let advice = error.advice(source);
        let (position, excerpt) = (
            Locator::new(source.as_bytes()).locate(advice.span.start),
            &Excerpt::around(source, advice.span),
        );
        let (text, help) = (&*advice.message, &*advice.help);
        remark(
            &Message {
                severity: Severity::Error,
                rule: None,
                text,
                help,
                path: "<expression>",
                position,
                excerpt,
            }
            .render(),
        );
    };
    expr::parse(source).map_err(explain).ok()
}
