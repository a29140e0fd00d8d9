//! `<amp-action-macro>`.

use super::{Behaviour, ComponentResult};
use crate::runtime::dom::NodeId;
use crate::runtime::event::Invocation;
use crate::runtime::simulator::Simulator;
use crate::text::wording::quoted;

pub struct AmpActionMacro;

impl Behaviour for AmpActionMacro {
    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let dom = &sim.world.dom;
        if let Some(parameters) = dom[node].get("arguments").filter(|names| !names.is_empty()) {
            let is_unknown = |name: &str| !parameters.split(',').any(|known| known.trim() == name);
            if let Some((name, _)) = call.arguments.iter().find(|(name, _)| is_unknown(name)) {
                return Err(format!("the macro has no argument {}", quoted(name)));
            }
        }
        if dom[call.caller].is("amp-action-macro") && call.caller <= node {
            return Err("a macro can run only those that stand before it".into());
        }
        // What the macro throws does not reach its caller.
        sim.trigger_with(node, call.event.clone(), &call.arguments).ok();
        Ok(())
    }
}
