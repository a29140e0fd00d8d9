//! amp-form: submitting, and the blocks that show the outcome.

use super::{Behaviour, ComponentResult, form_validation, unknown_requests};
use crate::amp::components::FormFault;
use crate::expr::eval::Value;
use crate::runtime::dom::{DOCUMENT, LiveDom, NodeId, Phase};
use crate::runtime::event::{Event, Invocation, Trust, object};
use crate::runtime::log::RunFault;
use crate::runtime::network::{Request, is_secure};
use crate::runtime::simulator::{Simulator, Wait};
use crate::text::url;
use indexmap::IndexMap;

pub struct AmpForm;

impl Behaviour for AmpForm {
    fn build(&self, sim: &mut Simulator, node: NodeId) -> ComponentResult {
        let form = &mut sim.world.dom[node];
        if let Some(address) = form.get("action-xhr").filter(|address| !is_secure(address)) {
            return Err(format!("{address} is not an https address"));
        }
        // AMP does the validating itself.
        form.toggle("amp-novalidate", form.has("novalidate"));
        form.toggle("novalidate", true);
        Ok(())
    }

    fn act(&self, sim: &mut Simulator, node: NodeId, call: &Invocation) -> ComponentResult {
        let trust = call.event.trust;
        if call.method == "submit" {
            sim.later(Wait::Worker, move |sim| submit(sim, node, trust));
        } else {
            sim.world.dom.reset(node);
            enter(sim, node, Phase::Initial);
            form_validation::clear(&mut sim.world.dom, node);
        }
        Ok(())
    }
}

pub fn is_post(dom: &LiveDom, form: NodeId) -> bool {
    dom[form].get("method").is_some_and(|method| method.eq_ignore_ascii_case("post"))
}

pub fn submit_by_button(sim: &mut Simulator, form: NodeId) {
    let dom = &sim.world.dom;
    let node = &dom[form];
    if !node.component.is_built {
        if dom.is_valid(form) {
            let action = node.get("action").map(String::from);
            sim.navigate(&action.unwrap_or_default(), None);
        }
        return;
    }
    let fault = FormFault::of(|name| node.get(name));
    if let Some(fault) = fault {
        sim.report(RunFault::Component, form, fault.complaint());
    }
    if !fault.is_some_and(FormFault::stops_submission) {
        sim.later(Wait::Worker, move |sim| submit(sim, form, Trust::High));
    }
}

fn submit(sim: &mut Simulator, form: NodeId, trust: Trust) {
    if sim.world.dom[form].component.form.phase == Phase::Submitting
        || !form_validation::allows_submission(sim, form)
    {
        return;
    }
    let dom = &sim.world.dom;
    let node = dom[form].clone();
    sim.submitted.extend(node.origin);
    let is_get = !is_post(dom, form);
    let needs_help = |id: &NodeId| {
        dom[*id].is("amp-recaptcha-input") || (is_get && dom[*id].has("data-amp-replace"))
    };
    let part = dom.subtree(form).find(needs_help);
    if let Some(part) = part {
        let what =
            if dom[part].is_amp() { "`<amp-recaptcha-input>`" } else { "`data-amp-replace`" };
        sim.report(RunFault::Unmodelled, part, what);
    }
    let fields = fields(sim, form);
    let with_query = |address: &str| {
        let in_query = pairs(&fields).filter(|_| is_get);
        url::with_fields(address, in_query)
    };
    let Some(address) = node.get("action-xhr").map(with_query) else {
        sim.trigger(form, Event::new("submit", trust));
        return sim
            .navigate(&with_query(node.get("action").unwrap_or_default()), node.get("target"));
    };
    let mut request =
        if is_get { Request::get(&address) } else { Request::post(&address, pairs(&fields)) };
    request.gap = unknown_requests::mark_fields(&mut sim.world.dom, form);
    enter(sim, form, Phase::Submitting);
    let as_array = |values: Vec<String>| {
        Value::array(values.iter().map(|value| (**value).into()).collect()).unwrap_or(Value::Null)
    };
    show_block(
        sim,
        form,
        object(fields.into_iter().map(|(name, values)| (name, as_array(values)))),
    );
    sim.trigger(form, Event::new("submit", trust));
    sim.later(Wait::Network, move |sim| receive(sim, form, request, &address, trust));
}

/// Sends a form, and shows the outcome. `address` is as the form writes it.
fn receive(sim: &mut Simulator, form: NodeId, request: Request, address: &str, trust: Trust) {
    let Some(reply) = sim.send(form, request) else { return };
    let phase = if reply.is_ok() { Phase::Success } else { Phase::Error };
    if !reply.is_ok() {
        sim.report(
            RunFault::Request,
            form,
            format!("{address} answers with status {}", reply.status),
        );
    } else if reply.json.is_none() {
        return sim.report(
            RunFault::Request,
            form,
            format!("{address} does not answer with JSON, so the form stays busy"),
        );
    }
    let response = reply.json.unwrap_or(Value::Null);
    enter(sim, form, phase);
    show_block(sim, form, response.clone());
    let trust = if trust == Trust::High { Trust::Default } else { Trust::Low };
    sim.trigger(form, Event::new(phase.name(), trust).with([("response", response)]));
}

/// What a form sends: the values of each name, in order.
fn fields(sim: &Simulator, form: NodeId) -> IndexMap<String, Vec<String>> {
    let dom = &sim.world.dom;
    let controls = dom.controls(form);
    let mut buttons =
        controls.iter().copied().filter(|&id| dom[id].is("button") || dom[id].kind() == "submit");
    let button = buttons.clone().find(|&id| dom.focus == Some(id)).or_else(|| buttons.next());
    let is_sent = |&id: &NodeId| {
        let node = &dom[id];
        !node.is_button()
            && node.kind() != "file"
            && !dom.is_disabled(id)
            && (!node.is_checkable() || node.field.is_checked)
    };
    let mut fields: IndexMap<String, Vec<String>> = IndexMap::new();
    for id in controls.iter().copied().filter(is_sent).chain(button) {
        let sources = if dom[id].is("select") && dom[id].has("multiple") {
            dom.selected_options(id)
        } else {
            vec![id]
        };
        if let Some(name) =
            dom[id].get("name").filter(|name| !name.is_empty() && !sources.is_empty())
        {
            fields
                .entry(name.into())
                .or_default()
                .extend(sources.into_iter().filter_map(|id| dom.value(id)));
        }
    }
    fields
}

fn pairs(fields: &IndexMap<String, Vec<String>>) -> impl Iterator<Item = (&str, &str)> {
    fields.iter().flat_map(|(name, values)| values.iter().map(move |value| (&**name, &**value)))
}

fn block(dom: &LiveDom, form: NodeId) -> Option<NodeId> {
    dom.subtree(form).find(|&id| dom[id].has(dom[form].component.form.phase.name()))
}

fn enter(sim: &mut Simulator, form: NodeId, phase: Phase) {
    let dom = &mut sim.world.dom;
    if let Some(block) = block(dom, form) {
        dom.take_children(block, |child| child.rendering.is_some());
    }
    dom.toggle_class(form, &format!("amp-form-{}", dom[form].component.form.phase.name()), false);
    dom.toggle_class(form, &format!("amp-form-{}", phase.name()), true);
    dom[form].component.form.phase = phase;
    sim.forget_removed();
}

/// Renders the block of the form's phase. Its bindings wait for the next change of state.
fn show_block(sim: &mut Simulator, form: NodeId, data: Value) {
    let Some(block) = block(&sim.world.dom, form) else { return };
    sim.world.dom[block].set("role", "alert");
    let data = if matches!(data, Value::Array(_)) { Value::Null } else { data };
    let Some(&[root]) = sim.template_of(block).and_then(|_| sim.render(block, &[data])).as_deref()
    else {
        return;
    };
    let dom = &mut sim.world.dom;
    let number = dom.find(DOCUMENT, |node| node.is("form")).iter().position(|&other| other == form);
    dom[root].set("id", &format!("rendered-message-amp-form-{}", number.unwrap_or_default()));
    dom.append(block, root);
    sim.upgrade(root);
    sim.scan(root, false);
    sim.announce_rendering(block);
}
