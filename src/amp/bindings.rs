//! Which attributes are bindings, and which of those AMP runs.

use super::Profile;
use crate::spec::bindable::{ARIA_NAMES, URL_PROPERTIES, can_bind};
use crate::spec::documents::BINDING_PREFIX;

/// Why AMP refuses a binding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BindingFault {
    /// The tag cannot bind this property.
    NotBindable,
    /// The tag can bind this address in a page, but not in an email.
    InEmail,
    /// The tag is inside SVG, where AMP allows only what every tag can bind.
    InSvg,
}

/// The property that an attribute binds: `text` for `[text]` or `data-amp-bind-text`.
#[inline]
pub fn bound_property(attribute: &str) -> Option<&str> {
    let property = match attribute.strip_prefix('[') {
        Some(rest) => rest.strip_suffix(']')?,
        None => {
            let (start, rest) = attribute.split_at_checked(BINDING_PREFIX.len())?;
            start.eq_ignore_ascii_case(BINDING_PREFIX).then_some(rest)?
        }
    };
    // `[[x]]` is a template tag with custom delimiters.
    Some(property).filter(|property| !property.is_empty() && !property.starts_with('['))
}

/// The property that an attribute binds, unless the element also has it in brackets, which wins.
pub fn property_in_force(
    attribute: &str,
    has_attribute: impl FnOnce(&str) -> bool,
) -> Option<&str> {
    bound_property(attribute).filter(|property| {
        attribute.starts_with('[')
            || !has_attribute(&format!("[{}]", property.to_ascii_lowercase()))
    })
}

/// Checks that AMP lets this tag bind this property. Both names are in lower case.
pub fn check(
    tag: &str,
    property: &str,
    is_in_svg: bool,
    profile: Profile,
) -> Result<(), BindingFault> {
    if !can_bind(tag, property) {
        Err(BindingFault::NotBindable)
    } else if profile == Profile::Email && URL_PROPERTIES.contains(&property) {
        Err(BindingFault::InEmail)
    } else if is_in_svg && !can_bind("", property) {
        Err(BindingFault::InSvg)
    } else {
        Ok(())
    }
}

/// Whether AMP's validator refuses a binding that its runtime takes. Source: what the validator in
/// next 15.5.4 says of each one.
pub fn validator_refuses(tag: &str, property: &str, profile: Profile) -> bool {
    let refused = match (tag, profile) {
        ("amp-list", _) => "state",
        ("button", Profile::Email) => "type",
        ("input", Profile::Email) => "accept accesskey inputmode selectiondirection type",
        ("select", Profile::Email) => "autofocus",
        ("textarea", Profile::Email) => "autofocus selectiondirection selectionend selectionstart",
        _ => "",
    };
    match property.strip_prefix("aria-") {
        Some(name) => !ARIA_NAMES.split_ascii_whitespace().any(|known| known == name),
        None => refused.split(' ').any(|known| known == property),
    }
}
