//! Checks a page, a template or a saved email against the rules, each of which is a file in `rules/`.

mod allow;
mod calls;
mod context;
mod findings;
mod options;
mod report;
mod rule;
mod rules;
mod run;
pub mod settings;
mod template;
mod unseen;

pub use allow::{Allowed, comment as allow_comment};
pub use findings::FixTarget;
pub use options::Options;
pub use report::{ExpressionInfo, Report, Shortfall};
pub use rule::Rule;
#[cfg(test)]
pub use rules::VALIDATOR_RULES;
pub use rules::{RULES, explored, find_rule, find_warnings, long_lines};
pub use run::{check_email, check_page, check_page_for, check_structure, fixes_in};
pub use template::{check_template, for_each_page};
