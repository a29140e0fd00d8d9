//! `<amp-layout>`, which wraps its content unless that is to give it its size.

use super::{Behaviour, ComponentResult, size, wrap_content};
use crate::runtime::dom::NodeId;
use crate::runtime::simulator::Simulator;

pub struct AmpLayout;

impl Behaviour for AmpLayout {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        if size::layout(&sim.world.dom[node], sim.profile()).is_ok() {
            wrap_content(&mut sim.world.dom, node, &[("class", "i-amphtml-fill-content")]);
        }
        Ok(())
    }
}
