//! The registry of rules, with one file for each of `lint`'s.

mod action_syntax;
mod binding_limit;
mod dead_action;
mod dead_binding;
mod duplicate_event;
mod duplicate_id;
mod email_css;
mod email_markup;
mod email_restriction;
pub mod explored;
mod expression_syntax;
mod expression_throws;
mod fragile_email;
mod impossible_comparison;
mod initial_mismatch;
mod inline_display;
mod invalid_action;
mod invalid_class;
mod invalid_component;
mod invalid_email;
mod invalid_form;
mod invalid_result;
mod invalid_state;
mod invalid_template;
mod lost_class;
mod lost_markup;
mod low_trust;
mod missing_amp_bind;
mod missing_extension;
mod missing_raw;
mod multiple_state_actions;
mod not_bindable;
mod null_argument;
mod operand_limit;
mod set_delimiter;
mod svg_binding;
mod text_addition;
mod undefined_key;
mod undefined_variable;
mod unfilled_tag;
mod unknown_event;
mod unknown_event_field;
mod unknown_function;
mod unknown_rule;
mod unknown_target;
mod unmarked_binding;
mod unnamed_field;
mod unstyled_class;
mod unused_allow;
mod unused_state;

pub use fragile_email::long_lines;

use super::context::Context;
use super::findings::{Findings, Remedy};
use super::rule::{Basis, Check, ERROR, Rule, WARNING};
use crate::diagnostic::Message;
use crate::text::wording::{UnknownName, did_you_mean};

/// Every rule, errors first: when a document has too many findings to list, the last rules lose theirs.
/// A rule that leaves some faults to another comes after it.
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
    &missing_extension::RULE,
    &unknown_target::RULE,
    &invalid_action::RULE,
    &low_trust::RULE,
    &invalid_template::RULE,
    &invalid_component::RULE,
    &invalid_result::RULE,
    &invalid_class::RULE,
    &expression_throws::RULE,
    &email_markup::RULE,
    &email_css::RULE,
    &undefined_variable::RULE,
    &duplicate_event::RULE,
    &unknown_event::RULE,
    &svg_binding::RULE,
    &undefined_key::RULE,
    &unknown_event_field::RULE,
    &null_argument::RULE,
    &text_addition::RULE,
    &duplicate_id::RULE,
    &invalid_form::RULE,
    &dead_binding::RULE,
    &dead_action::RULE,
    &lost_class::RULE,
    &lost_markup::RULE,
    &inline_display::RULE,
    &fragile_email::RULE,
    &unfilled_tag::RULE,
    &missing_raw::RULE,
    &set_delimiter::RULE,
    &unknown_rule::RULE,
    &unused_state::RULE,
    &initial_mismatch::RULE,
    &unstyled_class::RULE,
    &impossible_comparison::RULE,
    &unnamed_field::RULE,
    &unused_allow::RULE,
    &explored::FAILED_ACTION,
    &explored::FAILED_COMPONENT,
    &explored::SUSPECT_TEXT,
    &explored::UNUSABLE_CONTROL,
];

/// The rules that give the verdict of AMP's validator on an email.
pub const VALIDATOR_RULES: [&str; 2] = ["email-markup", "email-css"];

pub fn find_rule(name: &str) -> Result<&'static Rule, UnknownName> {
    RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
        let help = did_you_mean(name, RULES.iter().map(|rule| rule.name));
        UnknownName::new("rule", name, help.unwrap_or_else(|| "`ampgen explain` lists them".into()))
    })
}

/// The rules that a value of `--warn` switches on.
pub fn find_warnings(name: &str) -> Result<Vec<&'static Rule>, UnknownName> {
    if name == "all" {
        Ok(RULES.iter().copied().filter(|rule| rule.is_opt_in).collect())
    } else {
        Ok(vec![find_rule(name)?])
    }
}
