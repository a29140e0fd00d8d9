//! A browser's validation of form fields.

use super::fields::parse_number;
use super::tree::{LiveDom, LiveNode, NodeId};
use regress::Regex;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use url::Url;

/// How many `pattern` attributes are kept compiled.
const MAX_PATTERNS: usize = 200;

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

impl LiveDom {
    /// The ways in which a control is invalid, in the order of [`FLAGS`].
    pub fn invalidities(&self, id: NodeId) -> Vec<Invalidity> {
        self.invalidities_with(id, &self.value(id).unwrap_or_default(), self[id].field.is_typed)
    }

    /// The ways in which a control would be invalid if it had this value.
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
                    && !group.iter().any(|&radio| self[radio].field.is_checked)
            }
            _ if !node.has("required") => false,
            "checkbox" => !node.field.is_checked,
            // Only an empty first option is a placeholder.
            "" if node.is("select") => match self.selected_options(id)[..] {
                [only] => value.is_empty() && self.options(id)[0] == only && !node.has("multiple"),
                ref several => several.is_empty(),
            },
            _ => value.is_empty(),
        };
        let is_given = !value.is_empty() && node.is_fillable();
        let length = value.encode_utf16().count() as f64;
        let is_under = compare(node, value, "min").is_some_and(|order| order.is_lt());
        let is_over = compare(node, value, "max").is_some_and(|order| order.is_gt());
        // A range of times may run through midnight.
        let wraps = node.kind() == "time"
            && node
                .get("max")
                .is_some_and(|most| compare(node, most, "min").is_some_and(|order| order.is_lt()));
        let is_out_of_range =
            is_given && if wraps { is_under && is_over } else { is_under || is_over };
        let flags = [
            is_missing,
            is_given && !has_type(node, value),
            is_given && node.is("input") && node.is_textual() && !has_pattern(node, value),
            is_given
                && is_typed
                && node.is_textual()
                && node.number("minlength").is_some_and(|least| length < least),
            is_out_of_range && is_under,
            is_out_of_range && is_over,
            is_off_step(node, value),
        ];
        FLAGS.into_iter().zip(flags).filter_map(|(flag, is_set)| is_set.then_some(flag)).collect()
    }

    /// The result of an element's `checkValidity()`, which never finds fault with a fieldset.
    pub fn is_valid(&self, id: NodeId) -> bool {
        let controls = if self[id].is("form") { self.controls(id) } else { vec![id] };
        controls.into_iter().all(|control| self.invalidities(control).is_empty())
    }
}

fn has_type(node: &LiveNode, value: &str) -> bool {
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
        "url" => Url::parse(value).is_ok(),
        _ => true,
    }
}

/// Whether `value` fits the field's `pattern`. One that does not compile is ignored.
fn has_pattern(node: &LiveNode, value: &str) -> bool {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Option<Regex>>> = RefCell::default();
    }
    let Some(pattern) = node.get("pattern") else { return true };
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() > MAX_PATTERNS {
            compiled.clear();
        }
        let whole = || Regex::with_flags(&format!("^(?:{pattern})$"), "v").ok();
        let regex = compiled.entry(pattern.into()).or_insert_with(whole);
        regex.as_ref().is_none_or(|regex| regex.find(value).is_some())
    })
}

/// Compares `value` with the field's `min` or `max`. Dates and times sort as text.
fn compare(node: &LiveNode, value: &str, bound: &str) -> Option<std::cmp::Ordering> {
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

fn seconds(time: &str) -> Option<f64> {
    time.split(':')
        .zip([3600.0, 60.0, 1.0])
        .map(|(part, unit)| Some(parse_number(part)? * unit))
        .sum()
}

fn is_off_step(node: &LiveNode, value: &str) -> bool {
    let (number, grid) = match node.kind() {
        "number" => (parse_number(value), node.step()),
        "time" if node.get("step") != Some("any") => {
            let step = node.number("step").filter(|step| *step > 0.0).unwrap_or(60.0);
            let base = ["min", "value"].into_iter().find_map(|name| seconds(node.get(name)?));
            (seconds(value), Some((step, base.unwrap_or(0.0))))
        }
        _ => return false,
    };
    number.zip(grid).is_some_and(|(number, (step, base))| {
        let steps = (number - base) / step;
        (steps - steps.round()).abs() > 1e-7
    })
}
