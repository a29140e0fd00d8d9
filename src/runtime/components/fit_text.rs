//! `<amp-fit-text>`, which wraps its content and keeps a hidden copy to measure.

use super::{Behaviour, ComponentResult, wrap_content};
use crate::amp::bindings::bound_property;
use crate::runtime::dom::NodeId;
use crate::runtime::simulator::Simulator;

pub struct AmpFitText;

impl Behaviour for AmpFitText {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &mut sim.world.dom;
        let outer = wrap_content(dom, node, &[]);
        let inner = wrap_content(dom, outer, &[]);
        let copy = sim.renderings.parse(&dom.inner_html(inner), dom);
        for id in dom.subtree(copy).collect::<Vec<_>>() {
            dom[id].origin = None;
            dom[id].attributes.retain(|(name, _)| bound_property(name).is_none());
        }
        dom[copy].set("class", "i-amphtml-fit-text-measurer");
        dom.append(node, copy);
        sim.world.awaiting_layout.push(node);
        Ok(())
    }
}
