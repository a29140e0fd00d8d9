//! One file a rule.

mod action_syntax;
mod binding_limit;
mod duplicate_event;
mod email_restriction;
pub mod expression_syntax;
mod invalid_state;
mod missing_amp_bind;
mod multiple_state_actions;
mod not_bindable;
pub mod operand_limit;
mod svg_binding;
mod undefined_variable;
mod unknown_event;
pub mod unknown_function;
mod unknown_rule;
mod unmarked_binding;

use super::context::{Context, Findings};
use super::{Rule, Severity};
use crate::text::wording::{did_you_mean, quoted};

/// Errors first: when a document has too many findings to list, the last rules lose theirs.
pub static RULES: &[&Rule] = &[
    &missing_amp_bind::RULE,
    &binding_limit::RULE,
    &operand_limit::RULE,
    &expression_syntax::RULE,
    &action_syntax::RULE,
    &multiple_state_actions::RULE,
    &unknown_function::RULE,
    &not_bindable::RULE,
    &invalid_state::RULE,
    &unmarked_binding::RULE,
    &email_restriction::RULE,
    &undefined_variable::RULE,
    &duplicate_event::RULE,
    &unknown_event::RULE,
    &svg_binding::RULE,
    &unknown_rule::RULE,
];

pub fn find_rule(name: &str) -> Result<&'static Rule, String> {
    RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
        let hint = did_you_mean(name, RULES.iter().map(|rule| rule.name));
        format!(
            "there is no rule {}; {}",
            quoted(name),
            hint.as_deref().unwrap_or("`ampgen explain` lists them")
        )
    })
}
