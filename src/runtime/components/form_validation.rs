//! amp-form's validation: its classes, its messages, and the events `valid` and `invalid`.

use crate::runtime::dom::{
    DOCUMENT, FLAGS, Gap, Invalidity, LiveDom, LiveNode, NodeId, RadioGroups,
};
use crate::runtime::event::{Event, Trust};
use crate::runtime::log::RunFault;
use crate::runtime::simulator::{Simulator, Wait};

const VALID_CLASS: &str = "user-valid";
const INVALID_CLASS: &str = "user-invalid";

/// A form's `custom-validation-reporting`.
fn mode(form: &LiveNode) -> &str {
    form.get("custom-validation-reporting").unwrap_or_default()
}

fn form_around(dom: &LiveDom, control: NodeId) -> Option<NodeId> {
    dom.closest(control, |node| node.is("form")).filter(|&form| dom[form].component.is_built)
}

/// Checks the form as it is submitted, and reports what is wrong.
pub fn allows_submission(sim: &mut Simulator, form: NodeId) -> bool {
    let (dom, radios) = (&mut sim.world.dom, &RadioGroups::default());
    for id in
        dom.find(form, |node| node.is_field() || node.is("fieldset")).into_iter().chain([form])
    {
        mark(dom, id, radios);
    }
    if dom[form].has("amp-novalidate") {
        return true;
    }
    let fields = dom.find(form, LiveNode::is_field);
    let invalid: Vec<NodeId> =
        fields.iter().copied().filter(|&field| !dom.is_valid_among(field, radios)).collect();
    let shown = match mode(&dom[form]) {
        "show-first-on-submit" => 1,
        "show-all-on-submit" | "interact-and-submit" => invalid.len(),
        // This mode says nothing on submission, and fires no event.
        "as-you-go" => return dom.is_valid(form),
        _ => 0,
    };
    fields.into_iter().for_each(|field| hide_message(sim, field));
    invalid.iter().take(shown).for_each(|&field| show_message(sim, field));
    if let Some(&first) = invalid.first() {
        sim.focus(first);
    }
    announce_verdict(sim, form)
}

/// Checks a control that has had input, has lost the focus, or has been changed by a binding.
pub fn interact(sim: &mut Simulator, control: NodeId) {
    let (dom, radios) = (&mut sim.world.dom, &RadioGroups::default());
    let Some(form) = form_around(dom, control) else { return };
    if dom[control].is_control() && mark(dom, control, radios) {
        let outer: Vec<NodeId> =
            dom.ancestors(control).filter(|&id| dom[id].is_any(&["fieldset", "form"])).collect();
        outer.into_iter().for_each(|id| _ = mark(dom, id, radios));
    }
    let is_eager = matches!(mode(&dom[form]), "as-you-go" | "interact-and-submit");
    if is_eager || dom[control].field.message.is_some() {
        hide_message(sim, control);
        show_message(sim, control);
    }
    if is_eager {
        announce_verdict(sim, form);
    }
}

/// Notes that a field's `change` event would ask a `verify-xhr`, which is not modelled.
pub fn commit(sim: &mut Simulator, field: NodeId) {
    if let Some(form) =
        form_around(&sim.world.dom, field).filter(|&form| sim.world.dom[form].has("verify-xhr"))
    {
        sim.report(RunFault::Unmodelled, form, "`verify-xhr`");
    }
}

pub fn clear(dom: &mut LiveDom, form: NodeId) {
    for id in dom.subtree(form).collect::<Vec<_>>() {
        let message = dom[id].has("validation-for").then_some("visible");
        for class in [INVALID_CLASS, VALID_CLASS, "valid"].into_iter().chain(FLAGS).chain(message) {
            dom.toggle_class(id, class, false);
        }
    }
}

/// Gives an element the classes of its validity. True if those around it have to follow.
fn mark(dom: &mut LiveDom, id: NodeId, radios: &RadioGroups) -> bool {
    let is_valid = dom.is_valid_among(id, radios);
    let was_invalid = dom[id].has_class(INVALID_CLASS);
    let (old, new) =
        if is_valid { (INVALID_CLASS, VALID_CLASS) } else { (VALID_CLASS, INVALID_CLASS) };
    dom.toggle_class(id, old, false);
    dom.toggle_class(id, new, true);
    if !dom[id].is("form") {
        let found = dom.invalidities(id, radios);
        FLAGS.into_iter().for_each(|flag| dom.toggle_class(id, flag, found.contains(&flag)));
        dom.toggle_class(id, "valid", is_valid);
    }
    was_invalid == is_valid
}

fn announce_verdict(sim: &mut Simulator, form: NodeId) -> bool {
    let is_valid = sim.world.dom.is_valid(form);
    if sim.world.dom[form].component.form.verdict.replace(is_valid) != Some(is_valid) {
        sim.trigger(form, Event::new(if is_valid { "valid" } else { "invalid" }, Trust::High));
    }
    is_valid
}

fn message_for(dom: &LiveDom, field: NodeId, fault: Invalidity) -> Option<NodeId> {
    let id = dom[field].get("id")?;
    let is_its = |node: &LiveNode| {
        node.get("validation-for") == Some(id) && node.get("visible-when-invalid") == Some(fault)
    };
    dom.subtree(DOCUMENT).find(|&message| is_its(&dom[message]))
}

fn show_message(sim: &mut Simulator, field: NodeId) {
    let dom = &mut sim.world.dom;
    let Some(message) = dom
        .invalidities(field, &RadioGroups::default())
        .first()
        .and_then(|fault| message_for(dom, field, fault))
    else {
        return;
    };
    if dom.text_content(message).trim().is_empty() {
        dom[message].gap =
            Some(Gap { what: "the browser's own validation message".into(), is_whole: false });
    }
    dom[field].set("aria-invalid", "true");
    dom[field].field.message = Some(message);
    sim.later(Wait::Frame, move |sim| sim.world.dom.toggle_class(message, "visible", true));
}

fn hide_message(sim: &mut Simulator, field: NodeId) {
    let dom = &mut sim.world.dom;
    if let Some(message) = dom[field].field.message {
        dom[field].toggle("aria-invalid", false);
        dom[field].field.message = None;
        sim.later(Wait::Frame, move |sim| sim.world.dom.toggle_class(message, "visible", false));
    }
}
