//! Finds the requests that something which is not modelled sends, or adds to.

use super::{PICTURES, named};
use crate::runtime::dom::{DOCUMENT, Gap, LiveDom, NodeId};
use crate::runtime::network::Request;

/// Marks the fields that AMP fills in as a form is sent, and names what makes its data unknown.
pub fn mark_fields(dom: &mut LiveDom, form: NodeId) -> Option<&'static str> {
    const REPLACED: &str = "`data-amp-replace`";
    let replaced = dom.find(form, |node| node.is("input") && node.has("data-amp-replace"));
    for &field in &replaced {
        dom[field].gap = Some(Gap { what: REPLACED.into(), is_whole: true });
    }
    let adds_fields =
        |id| dom[id].is("amp-analytics") && dom.text_content(id).contains("\"linkers\"");
    let linker =
        || dom.subtree(DOCUMENT).any(adds_fields).then_some("the linkers of `<amp-analytics>`");
    replaced.first().map(|_| REPLACED).or_else(linker)
}

/// The name of a component or a service that is not modelled, and whose settings have this address.
pub fn unknown_sender<'d>(dom: &'d LiveDom, address: &str) -> Option<&'d str> {
    let endpoint = |address: &str| Request::get(address).endpoint();
    let wanted = endpoint(address);
    let is_it = |text: &str| text.contains(['/', '.']) && endpoint(text) == wanted;
    dom.subtree(DOCUMENT).find_map(|id| {
        let node = &dom[id];
        let name = if node.is("script") { node.get("id")? } else { &node.name };
        let is_unknown = name.starts_with("amp-")
            && (named(name).is_none() || node.gap.is_some())
            && !node.is_any(PICTURES);
        let has_address = || {
            let mut scripts = dom.subtree(id).filter(|&inner| dom[inner].is("script"));
            node.attributes.iter().any(|(_, value)| is_it(value))
                || scripts.any(|script| dom.text_content(script).split('"').any(is_it))
        };
        (is_unknown && has_address()).then_some(name)
    })
}
