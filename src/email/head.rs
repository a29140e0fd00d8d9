//! What every email's head must have.

use super::edits;
use super::fault::{Fault, Faults};
use super::tree::{Node, Tree};
use crate::markup::html::Element;
use crate::spec::email::TagSpec;
use crate::spec::email::tags::TAGS;
use crate::text::{Edit, Span};

pub fn check(tree: &Tree, faults: &mut Faults) {
    let document = &tree.draft.page.document;
    let head = document.first("head").or(document.elements().next());
    for (spec, markup) in TAGS.iter().filter_map(|spec| Some((spec, spec.required?))) {
        if !tree.written().any(|(node, element)| is_attempt(node, element, spec, tree)) {
            let text = format!("the email lacks `{markup}`");
            let fault = match head {
                Some(head) => Fault::on_tag(head, text),
                None => Fault::in_document(Span::default(), text),
            };
            faults.add(fault.help("add it to the head").fix("Add it", addition(tree, markup)));
        }
    }
}

/// Whether the element is the required one, or is already reported as a wrong way to write it.
fn is_attempt(node: Node, element: Element, spec: &TagSpec, tree: &Tree) -> bool {
    let is_old_charset = || {
        element.has("http-equiv")
            && element.value("content").is_some_and(|it| it.contains("charset"))
    };
    node.name() == spec.names
        && (node.spec().is_some_and(|it| std::ptr::eq(it, spec))
            || tree.draft.has_unknown_attributes(element)
            || is_old_charset())
}

/// The edit that adds `markup` to the head: first if it is a `<meta>`, or else before the styles.
pub fn addition(tree: &Tree, markup: &str) -> Option<Edit> {
    let head = tree.nodes().find(|it| it.name() == "head")?;
    let children = || head.children().filter_map(Node::element);
    let style = children().find(|it| it.is("style")).filter(|_| !markup.starts_with("<meta"));
    let next = style.or(children().next()).filter(|it| tree.draft.prints_always(it.start_tag()))?;
    Some(edits::insert_before(next, markup, tree.draft.page.document.source))
}
