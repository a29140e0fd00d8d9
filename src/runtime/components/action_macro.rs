//! `<amp-action-macro>`.

use super::{Component, Outcome};
use crate::runtime::Simulator;
use crate::runtime::actions::Call;
use crate::runtime::dom::NodeId;
use crate::text::wording::quoted;

pub struct ActionMacro;

impl Component for ActionMacro {
    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Call) -> Outcome {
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
