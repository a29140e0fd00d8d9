//! The actions that every element has, and those of `AMP` that do not set state.

use super::bindings::as_text;
use super::dom::NodeId;
use super::event::{Invocation, Thrown};
use super::log::RunFault;
use super::simulator::{Simulator, Wait};
use crate::expr::eval::Value;
use crate::spec::bindable::RESERVED_CLASS_PREFIX;
use crate::spec::components::GLOBAL_ACTIONS;
use crate::text::wording::quoted;

/// An action that every element has. Its error is the message that AMP throws.
type Standard = fn(&mut Simulator, NodeId, &Invocation) -> Result<(), String>;

pub fn named(method: &str) -> Option<Standard> {
    Some(match method {
        "show" | "hide" | "toggleVisibility" => set_visibility,
        "toggleClass" => toggle_class,
        "toggleChecked" => toggle_checked,
        "focus" => |sim, node, _| {
            sim.focus(node);
            Ok(())
        },
        "scrollTo" => |_, _, _| Ok(()),
        _ => return None,
    })
}

/// Shows or hides an element. A toggle decides now, but nothing is written before the next frame.
fn set_visibility(sim: &mut Simulator, node: NodeId, call: &Invocation) -> Result<(), String> {
    let element = &sim.world.dom[node];
    let hides = if call.method == "toggleVisibility" {
        !element.has("hidden")
    } else {
        call.method == "hide"
    };
    if hides || !(element.is_amp() && element.get("layout") == Some("nodisplay")) {
        sim.later(Wait::Frame, move |sim| {
            sim.world.dom[node].toggle("hidden", hides);
            sim.remeasure(node);
            if !hides {
                sim.autofocus(node);
            }
        });
    }
    Ok(())
}

/// Runs `toggle` at the next frame, with the `force` argument.
fn with_force(
    sim: &mut Simulator,
    call: &Invocation,
    toggle: impl FnOnce(&mut Simulator, Option<bool>) + 'static,
) {
    let force = call.argument("force").cloned();
    let caller = call.caller;
    sim.later(Wait::Frame, move |sim| match force {
        None => toggle(sim, None),
        Some(Value::Bool(force)) => toggle(sim, Some(force)),
        Some(other) => sim.fail(
            RunFault::Action,
            caller,
            format!("`force` is {}, not a boolean", other.kind()),
            None,
        ),
    });
}

fn toggle_class(sim: &mut Simulator, node: NodeId, call: &Invocation) -> Result<(), String> {
    let Some(Value::String(class)) = call.argument("class") else {
        return Err("`toggleClass` needs a string as its `class`".into());
    };
    let class = class.to_string();
    if class.is_empty() || class.contains(char::is_whitespace) {
        sim.fail(
            RunFault::Action,
            call.caller,
            format!("{} is not one class", quoted(&class)),
            None,
        );
    } else if !class.starts_with(RESERVED_CLASS_PREFIX) {
        with_force(sim, call, move |sim, force| {
            let dom = &mut sim.world.dom;
            dom.toggle_class(node, &class, force.unwrap_or(!dom[node].has_class(&class)));
            sim.remeasure(node);
        });
    }
    Ok(())
}

fn toggle_checked(sim: &mut Simulator, node: NodeId, call: &Invocation) -> Result<(), String> {
    with_force(sim, call, move |sim, force| {
        let dom = &mut sim.world.dom;
        if dom[node].is("input") {
            dom.choose(node, force.unwrap_or(!dom[node].field.is_checked));
        }
    });
    Ok(())
}

pub fn run_global(sim: &mut Simulator, call: &Invocation) -> Result<(), Thrown> {
    let text = |name: &str| call.argument(name).map(as_text).unwrap_or_default();
    let complaint = match call.method {
        "navigateTo" | "closeOrNavigateTo" => {
            sim.navigate(&text("url"), Some(&text("target")));
            return Ok(());
        }
        "print" | "optoutOfCid" => return Ok(()),
        "scrollTo" if sim.world.dom.by_id(&text("id")).is_some() => return Ok(()),
        "scrollTo" => format!("no element has the id {}", quoted(&text("id"))),
        method if GLOBAL_ACTIONS.iter().any(|known| known.name == method) => {
            sim.report(RunFault::Unmodelled, call.caller, format!("the action `AMP.{method}`"));
            return Ok(());
        }
        method => format!("`AMP` has no action {}", quoted(method)),
    };
    sim.fail(RunFault::Action, call.caller, complaint, None);
    Err(Thrown)
}
