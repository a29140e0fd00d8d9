//! `<amp-state>`.

use super::{Behaviour, ComponentResult};
use crate::amp::components::holds_state;
use crate::expr::eval::{EvalError, Value};
use crate::runtime::bindings::BindingScope;
use crate::runtime::dom::NodeId;
use crate::runtime::event::{Event, Invocation, Trust};
use crate::runtime::log::RunFault;
use crate::runtime::simulator::Simulator;

pub struct AmpState;

impl Behaviour for AmpState {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let dom = &mut sim.world.dom;
        dom[node].toggle("hidden", true);
        let json = match dom.children(node).collect::<Vec<_>>()[..] {
            [] => Ok(Value::Null),
            [only] if holds_state(&dom[only].name, dom[only].get("type")) => {
                Value::from_json(&dom.text_content(only))
            }
            _ => Err(EvalError::Thrown(
                "it must hold one `<script type=\"application/json\">`".into(),
            )),
        };
        match json {
            Ok(json) => store(sim, node, json),
            Err(EvalError::Thrown(why)) => sim.report(RunFault::Syntax, node, why),
            Err(refusal) => sim.refuse(node, refusal),
        }
        if sim.world.dom[node].has("src") {
            fetch(sim, node, true);
        }
        Ok(())
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, _: &Invocation) -> ComponentResult {
        if !sim.world.dom[node].has("src") {
            return Err("an `<amp-state>` without `src` cannot be refreshed".into());
        }
        fetch(sim, node, false);
        Ok(())
    }

    fn attribute_changed(
        &self,
        sim: &mut Simulator,
        node: NodeId,
        name: &str,
        _: &Value,
    ) -> ComponentResult {
        if name == "src" && sim.world.dom[node].has("src") {
            fetch(sim, node, false);
        }
        Ok(())
    }
}

fn store(sim: &mut Simulator, node: NodeId, json: Value) {
    let id = sim.world.dom[node].get("id").unwrap_or_default();
    match sim.world.store.set(id, json) {
        Ok(merge) => sim.world.added_bytes += merge.bytes,
        Err(refusal) => sim.refuse(node, refusal),
    }
}

/// Fetches a state's `src`. The first response is merged without a look at the bindings.
fn fetch(sim: &mut Simulator, node: NodeId, is_first: bool) {
    let address = sim.world.dom[node].get("src").unwrap_or_default().to_owned();
    sim.fetch_json(node, address, move |sim, data| match data {
        Ok(json) => {
            store(sim, node, json);
            if !is_first {
                sim.update_bindings(BindingScope::AllButStates);
            }
        }
        Err(why) => {
            sim.report(RunFault::Request, node, why);
            sim.trigger(node, Event::new("fetch-error", Trust::Low));
        }
    });
}
