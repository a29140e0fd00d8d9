//! How one run checks its files.

use super::rule::Rule;
use super::rules::RULES;
use crate::wiring::Definitions;

pub struct Options {
    pub max_operands: usize,
    /// The rules that are switched on, in the order of [`RULES`].
    pub rules: Vec<&'static Rule>,
    /// Whether the report lists every expression, or only counts them.
    pub lists_expressions: bool,
    /// Whether each finding says what `--fix` would do. For a large expression that takes a search.
    pub describes_fixes: bool,
    /// What all the files define, if they are all there is.
    pub site: Option<Definitions>,
}

impl Options {
    /// The default rules less those `allowed`, and with those that are `warned` of.
    pub fn new(max_operands: usize, allowed: &[&Rule], warned: &[&Rule]) -> Self {
        Self::of_rules(max_operands, |rule| {
            !allowed.contains(&rule) && (!rule.is_opt_in || warned.contains(&rule))
        })
    }

    pub fn of_rules(max_operands: usize, is_on: impl Fn(&Rule) -> bool) -> Self {
        let rules = RULES.iter().copied().filter(|rule| is_on(rule)).collect();
        Self { max_operands, rules, lists_expressions: true, describes_fixes: true, site: None }
    }
}
