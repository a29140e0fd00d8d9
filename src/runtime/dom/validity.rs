//! A browser's validation of form fields.

use super::fields::parse_number;
use super::pattern::fits_pattern;
use super::tree::{LiveDom, LiveNode, NodeId, Text};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use url::Url;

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

/// Remembers which groups of radio buttons lack a choice that they need, so that checking each button
/// does not search the form anew. It holds until a button is chosen.
#[derive(Default)]
pub struct RadioGroups(RefCell<FxHashMap<(Option<NodeId>, Text), bool>>);

impl RadioGroups {
    fn lacks_choice(&self, dom: &LiveDom, radio: NodeId) -> bool {
        let search = || {
            let group = dom.group(radio);
            group.iter().any(|&other| dom[other].has("required"))
                && !group.iter().any(|&other| dom[other].field.is_checked)
        };
        match dom[radio].get("name").filter(|name| !name.is_empty()) {
            Some(name) => {
                *self.0.borrow_mut().entry((dom.form_of(radio), name.into())).or_insert_with(search)
            }
            None => search(),
        }
    }
}

impl LiveDom {
    /// Whether it is a field that a browser validates.
    pub fn is_validated(&self, id: NodeId) -> bool {
        let node = &self[id];
        let is_exempt = node.is_button() || node.kind() == "hidden" || node.has("readonly");
        node.is_field() && !is_exempt && !self.is_disabled(id)
    }

    /// The ways in which a control is invalid, in the order of [`FLAGS`].
    pub fn invalidities(&self, id: NodeId, radios: &RadioGroups) -> Vec<Invalidity> {
        self.invalidities_of(
            id,
            &self.value(id).unwrap_or_default(),
            self[id].field.is_typed,
            radios,
        )
    }

    /// Whether a field would be valid if a visitor typed this.
    pub fn accepts(&self, id: NodeId, text: &str) -> bool {
        self.invalidities_of(id, text, true, &RadioGroups::default()).is_empty()
    }

    fn invalidities_of(
        &self,
        id: NodeId,
        value: &str,
        is_typed: bool,
        radios: &RadioGroups,
    ) -> Vec<Invalidity> {
        let node = &self[id];
        if !self.is_validated(id) {
            return Vec::new();
        }
        let is_missing = match node.kind() {
            "radio" => radios.lacks_choice(self, id),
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
            is_given && fits_pattern(node, value) == Some(false),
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
        self.is_valid_among(id, &RadioGroups::default())
    }

    /// As `is_valid`, for a caller that checks many elements.
    pub fn is_valid_among(&self, id: NodeId, radios: &RadioGroups) -> bool {
        let controls = if self[id].is("form") { self.controls(id) } else { vec![id] };
        controls.into_iter().all(|control| self.invalidities(control, radios).is_empty())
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
