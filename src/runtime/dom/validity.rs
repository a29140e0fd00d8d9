//! A browser's validation of form fields.

use super::fields::parse_number;
use super::{Dom, Node, NodeId};
use regress::Regex;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// How many are kept compiled.
const MOST_PATTERNS: usize = 200;

/// The name of a flag in a field's `validity`.
pub type Invalidity = &'static str;

pub const FLAGS: [Invalidity; 7] = [
    "valueMissing",
    "typeMismatch",
    "patternMismatch",
    "tooShort",
    "rangeUnderflow",
    "rangeOverflow",
    "stepMismatch",
];

impl Dom {
    /// The ways in which a control is invalid, in the order of [`FLAGS`].
    pub fn invalidities(&self, id: NodeId) -> Vec<Invalidity> {
        self.invalidities_with(id, &self.value(id).unwrap_or_default(), self[id].live.is_typed)
    }

    /// The same, if it had this value.
    pub fn invalidities_with(&self, id: NodeId, value: &str, is_typed: bool) -> Vec<Invalidity> {
        let node = &self[id];
        let is_exempt = node.is_button() || node.kind() == "hidden" || node.has("readonly");
        if !node.is_field() || is_exempt || self.is_disabled(id) {
            return Vec::new();
        }
        let is_missing = match node.kind() {
            "radio" => {
                let group = self.group(id);
                group.iter().any(|&radio| self[radio].has("required"))
                    && !group.iter().any(|&radio| self[radio].live.is_on)
            }
            _ if !node.has("required") => false,
            "checkbox" => !node.live.is_on,
            // Only an empty first option is a placeholder.
            "" if node.is("select") => match self.selected_options(id)[..] {
                [only] => value.is_empty() && self.options(id)[0] == only && !node.has("multiple"),
                ref several => several.is_empty(),
            },
            _ => value.is_empty(),
        };
        let is_given = !value.is_empty() && node.is_fillable();
        let length = value.encode_utf16().count() as f64;
        let flags = [
            is_missing,
            is_given && !has_type(node, value),
            is_given && node.is("input") && node.is_textual() && !has_pattern(node, value),
            is_given
                && is_typed
                && node.is_textual()
                && node.number("minlength").is_some_and(|least| length < least),
            is_given && compare(node, value, "min").is_some_and(|order| order.is_lt()),
            is_given && compare(node, value, "max").is_some_and(|order| order.is_gt()),
            node.kind() == "number" && is_off_step(node, value),
        ];
        FLAGS.into_iter().zip(flags).filter_map(|(flag, is_set)| is_set.then_some(flag)).collect()
    }

    /// As `checkValidity()`, which never finds fault with a fieldset.
    pub fn is_valid(&self, id: NodeId) -> bool {
        let controls = if self[id].is("form") { self.controls(id) } else { vec![id] };
        controls.into_iter().all(|control| self.invalidities(control).is_empty())
    }
}

fn has_type(node: &Node, value: &str) -> bool {
    let is_label = |label: &str| {
        matches!(label.len(), 1..=63)
            && label.trim_matches('-') == label
            && label.chars().all(|c| c.is_alphanumeric() || c == '-')
    };
    let is_address = |address: &str| {
        address.trim().split_once('@').is_some_and(|(user, domain)| {
            let is_allowed =
                |c: char| c.is_ascii_alphanumeric() || ".!#$%&'*+/=?^_`{|}~-".contains(c);
            !user.is_empty() && user.chars().all(is_allowed) && domain.split('.').all(is_label)
        })
    };
    match node.kind() {
        "email" if node.has("multiple") => value.split(',').all(is_address),
        "email" => is_address(value),
        "url" => value.split_once(':').is_some_and(|(scheme, rest)| {
            scheme.starts_with(|c: char| c.is_ascii_alphabetic())
                && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
                && !(scheme.starts_with("http") && rest.trim_start_matches('/').is_empty())
        }),
        _ => true,
    }
}

/// A pattern that does not compile is ignored.
fn has_pattern(node: &Node, value: &str) -> bool {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Option<Regex>>> = RefCell::default();
    }
    let Some(pattern) = node.get("pattern") else { return true };
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() > MOST_PATTERNS {
            compiled.clear();
        }
        let whole = || Regex::with_flags(&format!("^(?:{pattern})$"), "v").ok();
        let regex = compiled.entry(pattern.into()).or_insert_with(whole);
        regex.as_ref().is_none_or(|regex| regex.find(value).is_some())
    })
}

/// Dates and times are written so that they sort as text.
fn compare(node: &Node, value: &str, bound: &str) -> Option<std::cmp::Ordering> {
    match node.kind() {
        "number" => parse_number(value)?.partial_cmp(&node.number(bound)?),
        "date" | "month" | "week" | "time" | "datetime-local" => {
            Some(node.sanitized(node.get(bound)?))
                .filter(|bound| !bound.is_empty())
                .map(|bound| value.cmp(&bound))
        }
        _ => None,
    }
}

fn is_off_step(node: &Node, value: &str) -> bool {
    parse_number(value).zip(node.step()).is_some_and(|(number, (step, base))| {
        let steps = (number - base) / step;
        (steps - steps.round()).abs() > 1e-7
    })
}
