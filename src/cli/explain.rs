use super::output::print;
use super::{Error, ExitStatus};
use crate::lint::{RULES, find_rule};

/// Describe a lint rule, or list them all
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen explain operand-limit")]
pub struct Args {
    /// A rule's name
    rule: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
        print(match self.rule {
            Some(name) => find_rule(&name).map_err(Error::UnknownName)?.documentation(),
            None => RULES
                .iter()
                .map(|rule| {
                    format!("{:width$}  {:7}  {}\n", rule.name, rule.severity, rule.summary)
                })
                .collect(),
        })?;
        Ok(ExitStatus::Clean)
    }
}
