use super::arguments::parse_expression;
use super::output::print;
use super::{Error, ExitStatus};
use crate::expr::{Cost, Macros};
use crate::text::wording::abridged;

/// Print an expression's size, as AMP counts it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ampgen count --tree 'cart.items.length > 0 ? total : 0'")]
pub struct Args {
    /// An amp-bind expression
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Show which parts spend the size
    #[arg(long)]
    tree: bool,
}

/// Deeper parts are drawn no further to the right.
const MAX_LEVELS: usize = 24;

impl Args {
    pub fn run(self) -> Result<ExitStatus, Error> {
        let Some(expr) = parse_expression(&self.expression) else {
            return Ok(ExitStatus::Findings);
        };
        let cost = expr.cost(Macros::default().all());
        let mut text = String::new();
        if self.tree {
            self.draw(&cost, cost.size.to_string().len(), ["", ""], &mut text);
        } else {
            text = format!("{}\n", cost.size);
        }
        print(text)?;
        Ok(ExitStatus::Clean)
    }

    fn draw(&self, cost: &Cost, width: usize, [branch, trunk]: [&str; 2], text: &mut String) {
        *text += &format!(
            "{:width$}  {branch}{}\n",
            cost.size,
            abridged(cost.span.of(&self.expression), 64)
        );
        if cost.parts.iter().all(|part| part.size == 1) {
            return;
        }
        for (index, part) in cost.parts.iter().enumerate() {
            let (branch, rest) = if index + 1 == cost.parts.len() {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            let rest = if trunk.chars().count() < 3 * MAX_LEVELS { rest } else { "" };
            self.draw(part, width, [&format!("{trunk}{branch}"), &format!("{trunk}{rest}")], text);
        }
    }
}
