//! Edits of an email's markup that leave the text around them as it is.

use crate::markup::html::{Attribute, Element};
use crate::text::{Edit, Span};

pub fn set_value(attribute: Attribute, value: &str) -> Edit {
    if attribute.value_span.is_empty() {
        Edit::new(attribute.extent(), format!("{}=\"{value}\"", attribute.written_name()))
    } else {
        Edit::new(attribute.value_span, value)
    }
}

pub fn remove_value(attribute: Attribute) -> Edit {
    Edit::new(Span::new(attribute.name_span.end(), attribute.extent().end()), "")
}

pub fn remove_attribute(attribute: Attribute) -> Edit {
    let start = attribute.source[..attribute.name_span.start()].trim_ascii_end().len();
    Edit::new(Span::new(start, attribute.extent().end()), "")
}

/// Where a new first attribute goes.
pub fn after_name(element: Element) -> Span {
    Span::sized(element.name_span().end(), 0)
}

/// Removes an element, with its line if nothing else is on it. None if it is never closed.
pub fn remove_element(element: Element, source: &str) -> Option<Edit> {
    let rest = &source[element.content().end()..];
    let end_tag = format!("</{}>", element.name());
    let has_end = rest.get(..end_tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(&end_tag));
    (has_end || element.content().is_empty()).then_some(())?;
    let (start, end) = (
        element.start_tag().start(),
        element.content().end() + if has_end { end_tag.len() } else { 0 },
    );
    let (before, after) = (source[..start].trim_end_matches([' ', '\t']), &source[end..]);
    let next_line =
        after.strip_prefix("\r\n").or(after.strip_prefix('\n')).filter(|_| before.ends_with('\n'));
    let span = next_line
        .map_or(Span::new(start, end), |it| Span::new(before.len(), source.len() - it.len()));
    Some(Edit::new(span, ""))
}

/// Puts `markup` before an element, on a line of its own if the element has one.
pub fn insert_before(element: Element, markup: &str, source: &str) -> Edit {
    let start = element.start_tag().start();
    let before = source[..start].trim_end_matches([' ', '\t']);
    let line_break = before.strip_suffix("\r\n").or(before.strip_suffix('\n'));
    let gap = line_break.map_or("", |it| &source[it.len()..start]);
    Edit::new(Span::sized(start, 0), format!("{markup}{gap}"))
}
