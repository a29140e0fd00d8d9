//! The few values worth typing into a field.

use crate::expr::{Expr, JsString, Kind};
use crate::page::Page;
use crate::runtime::{CompiledAction, LiveDom, NodeId};
use indexmap::IndexSet;
use std::rc::Rc;

/// How many values are taken from the page's own comparisons.
const MAX_LITERALS: usize = 6;
const LONGEST: f64 = 2000.0;

/// Something that the field accepts, if any of the usual kinds of answer will do.
pub fn valid_value(dom: &LiveDom, field: NodeId) -> Option<String> {
    const ANSWERS: &[&str] = &[
        "Ann",
        "ann@example.com",
        "https://example.com/",
        "2",
        "Ann Lee",
        "ann",
        "ABC",
        "AB12",
        "123",
        "1234",
        "12345",
        "123456",
        "0123456789",
        "555-123-4567",
        "+15551234567",
        "4111111111111111",
        "Passw0rd!",
        "2030-06-15",
        "2030-06",
        "2030-W24",
        "12:30",
        "2030-06-15T12:30",
        "#336699",
    ];
    let element = &dom[field];
    let bounds = ["min", "max"].into_iter().filter_map(|name| element.get(name));
    let long_enough =
        element.number("minlength").map(|least| "a".repeat(least.min(LONGEST) as usize));
    let candidates = ANSWERS.iter().copied().chain(bounds).map(String::from).chain(long_enough);
    let fits =
        |text: &String| element.number("maxlength").is_none_or(|most| text.len() as f64 <= most);
    candidates
        .filter(|text| fits(text) && element.sanitized(text) == *text)
        .find(|text| dom.accepts(field, text))
}

/// The values to type in a field: none, an ordinary one, its limits, and those it is compared with.
pub fn telling_values(
    page: &Page,
    dom: &LiveDom,
    field: NodeId,
    handlers: &[Rc<[CompiledAction]>],
) -> Vec<String> {
    let element = &dom[field];
    let actions = handlers.iter().flat_map(|actions| actions.iter());
    let changes = actions.filter_map(|action| action.object.as_ref());
    let set: Vec<&JsString> = changes.clone().flat_map(|change| change.keys()).collect();
    let objects = changes.flat_map(|change| &change.tree);
    let readers = page
        .expressions
        .iter()
        .filter(|expression| page.reads(expression).iter().any(|name| set.contains(&name)));
    let trees: Vec<Rc<Expr>> = readers.filter_map(|expression| expression.tree()).collect();
    let bodies = objects.chain(trees.iter().flat_map(|tree| page.macros.all().reachable(tree)));
    let compared: IndexSet<String> =
        bodies.flat_map(Expr::nodes).flat_map(compared_values).collect();

    let is_slider = element.kind() == "range";
    let ends = if is_slider {
        ["-1e9", "1e9"].map(|end| element.sanitized(end)).into()
    } else {
        vec![String::new()]
    };
    let bounds = ["min", "max"].into_iter().filter_map(|name| element.get(name)).map(String::from);
    let is_taken = |text: &String| element.sanitized(text) == *text;
    let values = ends.into_iter().chain(valid_value(dom, field)).chain(bounds).filter(is_taken);
    values
        .chain(compared.into_iter().filter(is_taken).take(MAX_LITERALS))
        .collect::<IndexSet<_>>()
        .into_iter()
        .collect()
}

/// The values on both sides of the line that a comparison with a literal draws.
fn compared_values(node: &Expr) -> Vec<String> {
    let Kind::Binary(operator, pair) = &node.kind else { return Vec::new() };
    let is_length = pair
        .iter()
        .any(|side| matches!(&side.kind, Kind::Member(_, name) if &*name.text == "length"));
    let of_literal = |side: &Expr| match side.kind {
        Kind::Number(length) if is_length => {
            [length, length + 1.0].map(|length| "a".repeat(length.min(LONGEST) as usize)).into()
        }
        Kind::Number(number) => [number, number + 1.0].map(|number| number.to_string()).into(),
        _ => Vec::from_iter(side.as_string().map(JsString::to_string)),
    };
    pair.iter().filter(|_| operator.is_comparison()).flat_map(of_literal).collect()
}
