//! Whether a component's `layout`, `width` and `height` fit together.

use super::attributes::has_mustache;
use super::draft::Draft;
use super::fault::Fault;
use super::values::{self, choices};
use crate::markup::html::Element;
use crate::spec::email::Value;
use crate::spec::email::attributes::{LAYOUTS, LENGTH_UNITS};
use crate::text::Edit;
use crate::text::search::has_word;
use crate::text::wording::{nearest, quoted};

/// The attributes that decide a layout.
const DECIDING: [&str; 5] = ["layout", "width", "height", "sizes", "heights"];

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Missing,
    Auto,
    In(&'static str),
}

/// The first thing that is wrong with the element's layout, if it may have one of `layouts`.
pub fn fault(element: Element, layouts: &'static str, draft: &Draft) -> Option<Fault> {
    let is_unknown =
        |name: &str| element.attribute(name).is_some_and(|it| draft.has_value(it.value_span));
    let is_misspelt = |name: &str| {
        !element.has(name)
            && element.attributes().any(|it| {
                let written = it.name();
                !DECIDING.contains(&&*written)
                    && !written.starts_with('[')
                    && nearest(&written, [name]).is_some()
            })
    };
    let is_for_amp = |name| {
        element.is_in_template()
            && element.attribute(name).is_some_and(|it| has_mustache(&draft.value(it)))
    };
    if DECIDING.into_iter().any(is_for_amp) {
        return None;
    }
    let wrong = ["width", "height"]
        .into_iter()
        .find(|name| !is_unknown(name) && length(element, name).is_none());
    if let Some(name) = wrong {
        return wrong_length(element, name, draft);
    }
    if DECIDING.into_iter().any(is_unknown)
        || DECIDING[..3].iter().copied().any(is_misspelt)
        || draft.has_unknown_attributes(element)
    {
        return None;
    }
    let (width, height) = (length(element, "width")?, length(element, "height")?);
    let tag = element.name();
    let written = element.attribute("layout");
    let layout = written.map_or_else(|| implied(element, width, height).into(), |it| it.value());
    if !has_word(layouts, &layout) {
        return Some(match written {
            Some(attribute) => {
                let text = if has_word(LAYOUTS, &layout) {
                    format!("`<{tag}>` cannot have the layout `{layout}` in an email")
                } else {
                    format!(
                        "AMP has no layout {}",
                        if layout.is_empty() { "without a name".into() } else { quoted(&layout) }
                    )
                };
                let only =
                    (!layouts.contains(' ')).then(|| super::edits::set_value(attribute, layouts));
                Fault::on_value(element, attribute, text)
                    .help(values::help(Value::OneOf(layouts), &layout))
                    .fix(format!("Write `{layouts}`"), only)
            }
            None => without_layout(element, layouts, &layout),
        });
    }
    let sized = |name: &str, length: Length| match (length, element.attribute(name)) {
        (Length::In(_), _) => None,
        (_, Some(attribute)) => Some(
            Fault::on_value(
                element,
                attribute,
                format!("the layout `{layout}` needs a number for `{name}`"),
            )
            .help("give the size in pixels; with `layout=\"responsive\"` it then scales"),
        ),
        (_, None) => Some(
            Fault::on_tag(element, format!("`<{tag}>` needs a `{name}`"))
                .help(format!("add `{name}`, in pixels: AMP makes room for it before it loads")),
        ),
    };
    let misfit = match &*layout {
        "fixed" | "responsive" | "intrinsic" => {
            sized("height", height).or_else(|| sized("width", width))
        }
        "fixed-height" => sized("height", height).or_else(|| {
            let attribute = element.attribute("width").filter(|_| width != Length::Auto)?;
            let text = "the layout `fixed-height` takes its width from the parent";
            Some(
                Fault::on_value(element, attribute, text)
                    .help("remove `width`, or use the layout `fixed`"),
            )
        }),
        "flex-item" => None,
        _ => sized("height", height).filter(|_| height == Length::Auto),
    };
    misfit.or_else(|| {
        if matches!(&*layout, "responsive" | "intrinsic") && width != height {
            let text = format!("the layout `{layout}` needs `width` and `height` in one unit");
            return Some(
                Fault::on_value(element, element.attribute("height")?, text)
                    .help("write both in pixels"),
            );
        }
        let heights = element.attribute("heights").filter(|it| !it.value_span.is_empty())?;
        (layout != "responsive").then(|| {
            Fault::new(element, heights.name_span, "only the layout `responsive` takes `heights`")
                .help("remove it, or write `layout=\"responsive\"`")
        })
    })
}

/// None if the attribute is no length.
fn length(element: Element, name: &str) -> Option<Length> {
    let Some(value) = element.value(name) else { return Some(Length::Missing) };
    let number = value.trim_end_matches(|c: char| c.is_ascii_lowercase());
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let unit = LENGTH_UNITS
        .split(' ')
        .find(|it| number.len() == value.len() || **it == value[number.len()..]);
    match unit {
        Some(unit) if number.splitn(2, '.').all(is_digits) => Some(Length::In(unit)),
        _ if value == "auto" => Some(Length::Auto),
        _ => None,
    }
}

fn wrong_length(element: Element, name: &str, draft: &Draft) -> Option<Fault> {
    let attribute = element.attribute(name).filter(|it| !draft.excuses(&it.value()))?;
    let value = attribute.value();
    let help = if value.ends_with('%') {
        "give both sizes in pixels, and `layout=\"responsive\"` to fill the width"
    } else {
        "write a number of pixels"
    };
    let text = format!("`<{}>` cannot have {} as its `{name}`", element.name(), quoted(&value));
    Some(Fault::on_value(element, attribute, text).help(help))
}

fn implied(element: Element, width: Length, height: Length) -> &'static str {
    let has = |name| element.attribute(name).is_some_and(|it| !it.value_span.is_empty());
    match (width, height) {
        (Length::Missing, Length::Missing) => "container",
        (Length::Missing | Length::Auto, Length::Auto | Length::In(_)) => "fixed-height",
        (_, Length::Auto | Length::In(_)) if has("sizes") || has("heights") => "responsive",
        _ => "fixed",
    }
}

fn without_layout(element: Element, layouts: &str, implied: &str) -> Fault {
    let tag = element.name();
    if !layouts.contains(' ') {
        let attribute = format!("layout=\"{layouts}\"");
        let edit = Edit::new(super::edits::after_name(element), format!(" {attribute}"));
        let is_unsized = !element.has("width") && !element.has("height");
        Fault::on_tag(element, format!("`<{tag}>` can have only the layout `{layouts}`"))
            .help(if is_unsized {
                format!("add `{attribute}`")
            } else {
                "remove its `width` and `height`".into()
            })
            .fix(format!("Add `{attribute}`"), is_unsized.then_some(edit))
    } else if implied == "container" {
        Fault::on_tag(element, format!("`<{tag}>` has no size"))
            .help("add `width` and `height`, in pixels: AMP makes room for it before it loads")
    } else {
        Fault::on_tag(
            element,
            format!("these sizes give `<{tag}>` the layout `{implied}`, which it cannot have"),
        )
        .help(format!("set `layout` to {}", choices(layouts, "`", "`")))
    }
}
