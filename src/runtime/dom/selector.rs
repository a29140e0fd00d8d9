//! The selectors by which a test names elements.

use super::matching::{Matcher, Truth};
use super::selector_syntax::{Css, parse_selectors};
use super::tree::{DOCUMENT, LiveDom, NodeId};
use selectors::SelectorList;

pub struct Selector {
    pub text: String,
    list: SelectorList<Css>,
}

impl Selector {
    pub fn parse(text: &str) -> Option<Self> {
        let parsed = parse_selectors(text).filter(|parsed| !parsed.is_beyond_tests)?;
        Some(Self { text: text.into(), list: parsed.list })
    }

    /// The elements that match, in document order. None if that depends on what is not modelled.
    pub fn all(&self, dom: &LiveDom) -> Option<Vec<NodeId>> {
        let matcher = Matcher::new(dom);
        let mut matches = Vec::new();
        for id in dom.subtree(DOCUMENT) {
            match self.list.slice().iter().map(|selector| matcher.judge(selector, id)).max()? {
                Truth::Yes => matches.push(id),
                Truth::Maybe => return None,
                Truth::No => {}
            }
        }
        Some(matches)
    }

    /// The ids that it names outside brackets.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let outside = self.text.split('[').map(|part| part.rsplit(']').next().unwrap_or(part));
        let after_marks = outside.flat_map(|part| part.split('#').skip(1));
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '\\');
        // One with an escape is not written so in the page.
        after_marks
            .filter_map(move |rest| rest.split(|c| !is_part(c)).next())
            .filter(|id| !id.contains('\\'))
    }
}

impl LiveDom {
    /// A selector whose first match is this element.
    pub fn selector_of(&self, id: NodeId) -> String {
        let mut parts = Vec::new();
        for id in self.ancestors(id) {
            let node = &self[id];
            if let Some(name) =
                node.get("id").filter(|name| self.by_id(name) == Some(id) && !name.is_empty())
            {
                let mut part = String::from("#");
                cssparser::serialize_identifier(name, &mut part).expect("strings accept writes");
                parts.push(part);
                break;
            }
            let siblings = node.parent.into_iter().flat_map(|parent| self.children(parent));
            let alike: Vec<NodeId> =
                siblings.filter(|&other| self[other].name == node.name).collect();
            parts.push(
                match alike.iter().position(|&other| other == id).filter(|_| alike.len() > 1) {
                    Some(index) => format!("{}:nth-of-type({})", node.name, index + 1),
                    None => node.name.to_string(),
                },
            );
            if node.is("body") {
                break;
            }
        }
        parts.into_iter().rev().collect::<Vec<_>>().join(" > ")
    }
}
