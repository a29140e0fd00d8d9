use super::arguments::parse_expression;
use super::output::{eprint, print, warn};
use super::page_file::with_page;
use super::{Error, ExitStatus};
use crate::diagnostic::Severity;
use crate::expr::eval::{EvalResult, Evaluator, Object};
use crate::expr::{Expr, Macros};
use crate::files::{self, system};
use crate::page::Provenance;
use crate::report::human;
use crate::runtime::{CannedNetwork, DEFAULT_WIDTH, OwnedPage, RunFault, Session};
use std::path::PathBuf;
use std::rc::Rc;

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
    /// Take the state and macros of this page or email; --state is merged over them
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let json = self.state.strip_prefix('@').map_or_else(
            || Ok(self.state.clone()),
            |path| files::read_text(&system::path(path.as_ref())),
        )?;
        let state = Object::state_from_json(&json).map_err(Error::StateFlag)?;
        let Some(expr) = parse_expression(&self.expression) else {
            return Ok(ExitStatus::Findings);
        };
        let result = match &self.page {
            Some(path) => {
                with_page(path, Provenance::File, |page, _| evaluate_in(page, &expr, &state))?
            }
            None => Evaluator::run(&expr, &state, Macros::default().all()),
        };
        match result {
            Ok(value) => print(value.to_json() + "\n").map(|()| ExitStatus::Clean),
            Err(error) => {
                eprint(&human::unplaced(Severity::Error, &error.to_string()));
                Ok(ExitStatus::Findings)
            }
        }
    }
}

fn evaluate_in(page: &OwnedPage, expr: &Expr, change: &Rc<Object>) -> EvalResult {
    let mut session = Session::open(page.clone(), CannedNetwork::default(), DEFAULT_WIDTH);
    let page = page.get();
    let is_state = |origin| page.document.element(origin).is("amp-state");
    for entry in session.take_log().into_iter().filter(|entry| entry.origin.is_some_and(is_state)) {
        let cause = match entry.fault {
            RunFault::Unanswered(request) => {
                format!("nothing is fetched from {}", request.short_url())
            }
            _ => entry.message,
        };
        warn(&format!("the state lacks some data: {cause}"));
    }
    let mut store = session.store().clone();
    store.merge(change)?;
    Evaluator::run(expr, &store.state, page.macros.all())
}
