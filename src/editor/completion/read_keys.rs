//! The keys that a page reads. An author often writes the binding before anything sets its state,
//! and of fetched state nothing else is known.

use crate::expr::{Expr, Kind};
use crate::page::Page;
use crate::spec::documents::EVENT_VARIABLE;
use crate::wiring::shape::NameInCode;

/// The names in a chain such as `a.b.c`.
fn chain(node: &Expr) -> Option<Vec<&str>> {
    match &node.kind {
        Kind::Variable(name) => Some(vec![&name.text]),
        Kind::Member(owner, name) => chain(owner).map(|names| [&names[..], &[&name.text]].concat()),
        _ => None,
    }
}

/// The keys that lead from the top of the state to the owner of the name at an offset.
fn path_to(node: &Expr, at: usize) -> Option<Vec<String>> {
    let has_it = |part: &Expr| part.span.touches(at);
    let mut path = Vec::new();
    let mut node = node;
    loop {
        match &node.kind {
            Kind::Variable(_) => return Some(Vec::new()),
            Kind::Member(owner, _) if !has_it(owner) => {
                return Some(chain(owner)?.into_iter().map(Into::into).collect());
            }
            Kind::Object(entries) if entries.iter().any(|[key, _]| has_it(key)) => {
                return Some(path);
            }
            Kind::Object(entries) => {
                let [key, value] = entries.iter().find(|[_, value]| has_it(value))?;
                path.push(key.as_string()?.to_string());
                node = value;
            }
            _ => node = node.children().find(|child| has_it(child))?,
        }
    }
}

/// The keys that a page's expressions read of the same owner as `name`'s.
pub fn read_keys(page: &Page, name: &NameInCode) -> Vec<String> {
    let Some(path) = path_to(&name.tree, name.at) else { return Vec::new() };
    let mut keys = Vec::new();
    for (expression, tree) in page.expressions.iter().filter_map(|it| Some((it, it.tree()?))) {
        let parameters = page.parameters_of(expression.element());
        let is_state = |first: &str| {
            !parameters.iter().any(|it| it == first)
                && !tree.parameters().any(|it| &*it.text == first)
        };
        let known = tree.nodes().filter(|node| !expression.is_templated_at(node.span));
        for names in
            known.filter_map(chain).filter(|names| is_state(names[0]) && *names != [EVENT_VARIABLE])
        {
            keys.extend(
                names
                    .split_last()
                    .filter(|(_, owner)| **owner == path)
                    .map(|(key, _)| key.to_string()),
            );
        }
    }
    keys
}
