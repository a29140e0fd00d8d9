//! `<amp-layout>`, which wraps its content unless that is to give it its size.

use super::{Behaviour, ComponentResult, is_content, size};
use crate::runtime::dom::NodeId;
use crate::runtime::simulator::Simulator;

pub struct AmpLayout;

impl Behaviour for AmpLayout {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        if size::layout(&sim.world.dom[node], sim.profile()).is_ok() {
            let dom = &mut sim.world.dom;
            let content = dom.take_children(node, |child| !child.is_element() || is_content(child));
            let wrapper = dom.create(Some(node), "div", &[("class", "i-amphtml-fill-content")]);
            content.into_iter().for_each(|child| dom.append(wrapper, child));
        }
        Ok(())
    }
}
