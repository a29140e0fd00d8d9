//! `<amp-state>`.

use super::{Component, Outcome};
use crate::expr::eval::{EvalError, Value};
use crate::runtime::Simulator;
use crate::runtime::actions::{Call, Event, Trust};
use crate::runtime::bindings::Scope;
use crate::runtime::dom::NodeId;
use crate::runtime::log::Fault;
use crate::runtime::simulator::Wait;

pub struct State;

impl Component for State {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> Outcome {
        let dom = &mut sim.world.dom;
        dom[node].toggle("hidden", true);
        let json = match dom.children(node).collect::<Vec<_>>()[..] {
            [] => Ok(Value::Null),
            [only]
                if dom[only].is("script")
                    && dom[only]
                        .get("type")
                        .is_some_and(|kind| kind.eq_ignore_ascii_case("application/json")) =>
            {
                Value::from_json(&dom[only].text)
            }
            _ => Err(EvalError::Thrown(
                "it must hold one `<script type=\"application/json\">`".into(),
            )),
        };
        match json {
            Ok(json) => store(sim, node, json),
            Err(EvalError::Thrown(why)) => sim.report(Fault::Syntax, node, why),
            Err(refusal) => sim.refuse(node, refusal),
        }
        if sim.world.dom[node].has("src") {
            fetch(sim, node, true);
        }
        Ok(())
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, _: &Call) -> Outcome {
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
    ) -> Outcome {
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

/// The first response is merged without a look at the bindings.
fn fetch(sim: &mut Simulator, node: NodeId, is_first: bool) {
    let address = sim.world.dom[node].get("src").unwrap_or_default().to_owned();
    sim.later(Wait::Network, move |sim| match sim.fetch_json(node, &address) {
        Some(Ok(json)) => {
            store(sim, node, json);
            if !is_first {
                sim.update_bindings(Scope::AllButStates);
            }
        }
        Some(Err(why)) => {
            sim.report(Fault::Request, node, why);
            sim.trigger(node, Event::new("fetch-error", Trust::Low));
        }
        None => {}
    });
}
