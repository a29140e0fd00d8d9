//! Which results of a binding AMP refuses. It then keeps the old value.

use crate::expr::eval::Value;
use crate::spec::bindable::{
    FORBIDDEN_INPUT_TYPES, RESERVED_CLASS_PREFIX, RESERVED_PARAMETER, schemes,
};

#[derive(Debug, PartialEq)]
pub enum ResultFault<'t> {
    Scheme(&'t str),
    /// The address has the parameter that AMP adds to its own requests.
    ReservedParameter,
    Class(&'t str),
    InputType,
    /// A `srcset` has no candidate, or has both widths and densities.
    Srcset,
}

/// Whether `[class]` takes this value.
pub fn is_class_list(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Array(_) | Value::Null)
}

/// Whether there is any text that AMP would refuse for this property.
pub fn is_checked(tag: &str, property: &str) -> bool {
    property == "class" || (tag, property) == ("input", "type") || schemes(tag, property).is_some()
}

/// Checks that AMP takes `text` as a binding's result.
/// Unless `is_whole`, `text` is only how the result begins, and a fault holds however it goes on.
pub fn check<'t>(
    tag: &str,
    property: &str,
    text: &'t str,
    is_whole: bool,
) -> Result<(), ResultFault<'t>> {
    let fault = match (property, schemes(tag, property)) {
        _ if text.is_empty() => None,
        ("class", _) => text.split_whitespace().find(|it| is_reserved(it)).map(ResultFault::Class),
        ("type", _) if tag == "input" && is_whole => {
            // AMP's pattern also matches an empty word, as before a leading space.
            let is_refused = |word: &str| {
                word.is_empty()
                    || FORBIDDEN_INPUT_TYPES.iter().any(|it| it.eq_ignore_ascii_case(word))
            };
            text.split(char::is_whitespace).any(is_refused).then_some(ResultFault::InputType)
        }
        ("srcset", Some(allowed)) if is_whole => match srcset_urls(text) {
            Some(urls) => urls.into_iter().find_map(|url| url_fault(url, allowed)),
            None => Some(ResultFault::Srcset),
        },
        (_, Some(allowed)) => url_fault(text, allowed),
        (_, None) => None,
    };
    fault.map_or(Ok(()), Err)
}

fn is_reserved(class: &str) -> bool {
    let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let starts = class.match_indices(ends_word).map(|(at, mark)| at + mark.len());
    [0].into_iter().chain(starts).any(|start| {
        let prefix = class[start..].get(..RESERVED_CLASS_PREFIX.len());
        prefix.is_some_and(|prefix| prefix.eq_ignore_ascii_case(RESERVED_CLASS_PREFIX))
    })
}

/// Why AMP refuses this address, if it does. `allowed` has the schemes, parted by spaces.
fn url_fault<'t>(url: &'t str, allowed: &str) -> Option<ResultFault<'t>> {
    if url.contains(RESERVED_PARAMETER) {
        return Some(ResultFault::ReservedParameter);
    }
    let scheme = url.split_once(':')?.0;
    let is_scheme = !scheme.is_empty() && !scheme.contains(['/', '?', '#', '.']);
    let is_allowed =
        allowed.split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(scheme.trim()));
    (is_scheme && !is_allowed).then(|| ResultFault::Scheme(scheme.trim()))
}

/// The addresses in a `srcset`. None if AMP cannot use it.
fn srcset_urls(mut rest: &str) -> Option<Vec<&str>> {
    let mut urls = Vec::new();
    let (mut has_width, mut has_density) = (false, false);
    while let Some(url) = rest.split_whitespace().next() {
        rest = rest.trim_start()[url.len()..].trim_start();
        let unit = if url.ends_with(',') || rest.is_empty() || rest.starts_with(',') {
            "x"
        } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
            let descriptor;
            (descriptor, rest) = rest.split_once(',').unwrap_or((rest, ""));
            descriptor.trim_end().trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
        } else {
            continue;
        };
        match unit {
            "w" | "W" => has_width = true,
            "x" | "X" => has_density = true,
            _ => continue,
        }
        urls.push(url);
        rest = rest.trim_start_matches(',');
    }
    (has_width != has_density).then_some(urls)
}

#[cfg(test)]
mod tests {
    use super::ResultFault::*;
    use super::*;

    #[test]
    fn results_are_refused_as_the_runtime_refuses_them() {
        for (tag, property, text, fault) in [
            ("input", "type", "Button", Some(InputType)),
            ("input", "type", "text ", Some(InputType)),
            ("input", "type", "buttons", None),
            ("button", "type", "button", None),
            ("p", "class", "a x-I-AMPHTML-b", Some(Class("x-I-AMPHTML-b"))),
            ("p", "class", "xi-amphtml-b é", None),
            ("a", "href", " JavaScript:a", Some(Scheme("JavaScript"))),
            ("a", "href", "/a:b", None),
            ("a", "href", "/?__amp_source_origin=a", Some(ReservedParameter)),
            ("amp-img", "srcset", "/a 1x,ftp://b 2x", Some(Scheme("ftp"))),
            ("amp-img", "srcset", "/a, data:b,c 2x", None),
            ("amp-img", "srcset", "/a 100w, /b", Some(Srcset)),
            ("amp-iframe", "src", "ftp://a", None),
        ] {
            assert_eq!(check(tag, property, text, true).err(), fault, "{text}");
        }
    }
}
