//! Writes a part of the tree as markup, for amp-mustache to render.

use super::origin;
use super::tree::{LiveDom, NodeId};
use crate::markup::html::escape;
use crate::markup::html::tags::{ContentModel, content};

/// Stands for `{` in a nested template, which the outer one must not expand.
pub(super) const NESTED_BRACE: &str = "\u{fdd0}";

impl LiveDom {
    pub fn inner_html(&self, id: NodeId) -> String {
        let mut html = String::new();
        self.write_content(id, &mut html);
        html
    }

    fn write_content(&self, id: NodeId, html: &mut String) {
        let node = &self[id];
        let parent = node.parent.map(|parent| &self[parent]);
        match &node.template {
            Some(template) => return html.push_str(&template.replace('{', NESTED_BRACE)),
            None if parent.is_some_and(|parent| parent.is_any(&["script", "style"])) => {
                html.push_str(&node.text)
            }
            // Mustache would take a bare `&` or `>` for a part of a tag.
            None => html.push_str(
                &node.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            ),
        }
        for &id in &node.children {
            let child = &self[id];
            if child.is_element() {
                html.extend(["<", &child.name]);
                html.extend(child.origin.map(origin::mark));
                for (name, value) in &child.attributes {
                    let value =
                        if value.contains(['&', '"']) { escape(value) } else { value.to_string() };
                    html.extend([" ", name, "=\"", &value, "\""]);
                }
                html.push('>');
            }
            self.write_content(id, html);
            if child.is_element() && content(&child.name) != ContentModel::Void {
                html.extend(["</", &child.name, ">"]);
            }
        }
    }
}
