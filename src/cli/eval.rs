use super::arguments::parse_expression;
use super::output::{eprint, print};
use super::{Error, ExitStatus};
use crate::diagnostic::Severity;
use crate::expr::Macros;
use crate::expr::eval::{Evaluator, Object};
use crate::files;
use crate::report::human;
use std::path::Path;

/// Evaluate an expression as AMP would, and print the value as JSON
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ampgen eval 'items.map(x => x * 2)' --state '{\"items\": [1, 2]}'"
)]
pub struct Args {
    /// An amp-bind expression
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// The state: a JSON object, or @ and the name of a file that holds one
    #[arg(long, value_name = "JSON|@FILE", default_value = "{}", hide_default_value = true)]
    state: String,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let json = self
            .state
            .strip_prefix('@')
            .map_or_else(|| Ok(self.state.clone()), |path| files::read_text(Path::new(path)))?;
        let state = Object::state_from_json(&json).map_err(Error::StateFlag)?;
        let Some(expr) = parse_expression(&self.expression) else {
            return Ok(ExitStatus::Findings);
        };
        match Evaluator::run(&expr, &state, Macros::default().all()) {
            Ok(value) => print(value.to_json() + "\n").map(|()| ExitStatus::Clean),
            Err(error) => {
                eprint(&human::unplaced(Severity::Error, &error.to_string()));
                Ok(ExitStatus::Findings)
            }
        }
    }
}
