//! The `layout`, `width` and `height` without which a component does not start.

use crate::amp::Profile;
use crate::runtime::dom::LiveNode;
use crate::text::wording::quoted;

const UNITS: &[&str] =
    &["", "px", "em", "rem", "vh", "vw", "vmin", "vmax", "cm", "mm", "q", "in", "pc", "pt"];

/// The components that show nothing unless they are given a size.
pub const SIZED: &[&str] = &["amp-img", "amp-anim", "amp-carousel", "amp-fit-text", "amp-list"];

fn is_length(text: &str) -> bool {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    number.splitn(2, '.').all(is_digits) && UNITS.contains(&unit)
}

/// The layout that is given or implied. An error is what AMP logs.
pub fn layout(node: &LiveNode, profile: Profile) -> Result<&str, String> {
    let given = |name| node.get(name).filter(|value| !value.is_empty());
    let width = given("width").filter(|width| *width != "auto");
    let height = given("height");
    for (name, value) in [("width", width), ("height", height.filter(|value| *value != "fluid"))] {
        if let Some(value) = value.filter(|value| !is_length(value)) {
            return Err(format!("the `{name}` {} is not a length", quoted(value)));
        }
    }
    let layout = given("layout").unwrap_or(match (width, height) {
        (None, None) => "container",
        (_, Some("fluid")) => "fluid",
        (None, _) => "fixed-height",
        _ => "fixed",
    });
    let needs_both = matches!(layout, "fixed" | "responsive" | "intrinsic");
    let fault = match (width, height) {
        (_, None) if needs_both || layout == "fixed-height" => "needs a `height`",
        (None, _) if needs_both => "needs a `width`",
        (Some(_), _) if layout == "fixed-height" => "takes no `width`",
        _ if layout == "container" && !(node.is("amp-list") && profile == Profile::Email) => {
            "gives it no size"
        }
        _ => return Ok(layout),
    };
    Err(format!("`<{}>` does not start: the layout `{layout}` {fault}", node.name))
}
