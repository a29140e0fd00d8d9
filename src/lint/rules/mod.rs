//! One file a rule.

mod action_syntax;
mod binding_limit;
mod duplicate_event;
mod email_restriction;
mod expression_syntax;
mod invalid_email;
mod invalid_state;
mod missing_amp_bind;
mod multiple_state_actions;
mod not_bindable;
mod operand_limit;
mod svg_binding;
mod undefined_variable;
mod unknown_event;
mod unknown_function;
mod unknown_rule;
mod unmarked_binding;

use super::Rule;
use super::context::Context;
use super::findings::{Findings, Remedy};
use super::rule::Check;
use crate::diagnostic::{Message, Severity};
use crate::text::wording::{UnknownName, did_you_mean};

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
    &invalid_email::RULE,
    &undefined_variable::RULE,
    &duplicate_event::RULE,
    &unknown_event::RULE,
    &svg_binding::RULE,
    &unknown_rule::RULE,
];

/// The rules that find code which AMP refuses to run at all. `explore` reports these too.
pub static RULES_OF_REFUSAL: &[&Rule] = &[
    &missing_amp_bind::RULE,
    &operand_limit::RULE,
    &expression_syntax::RULE,
    &action_syntax::RULE,
    &invalid_state::RULE,
];

pub fn find_rule(name: &str) -> Result<&'static Rule, UnknownName> {
    RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
        let help = did_you_mean(name, RULES.iter().map(|rule| rule.name));
        UnknownName::new("rule", name, help.unwrap_or_else(|| "`ampgen explain` lists them".into()))
    })
}
