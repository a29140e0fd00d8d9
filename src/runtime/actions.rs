//! Events: which handler takes one, and how its actions run in turn.

use super::Simulator;
use super::bindings::Scope;
use super::code::{Action, Argument, Compiled};
use super::components;
use super::dom::{NodeId, Text};
use super::log::{Entry, Fault};
use super::simulator::Wait;
use super::standard_actions;
use crate::expr::eval::{EvalError, Members, Object, Origin, Value};
use crate::spec::actions::{DEFAULT_ACTION, STATE_ACTIONS};
use crate::spec::components::{ActionSpec, Component, GLOBAL_ACTIONS};
use crate::spec::documents::EVENT_VARIABLE;
use crate::text::wording::quoted;
use std::rc::Rc;

const MAX_DEPTH: usize = 64;

/// How directly a gesture is behind an event.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Trust {
    Low,
    Default,
    High,
}

#[derive(Clone)]
pub struct Event {
    pub name: &'static str,
    /// What `event` is in an expression. Undefined for none.
    pub detail: Value,
    pub trust: Trust,
}

impl Event {
    pub fn new(name: &'static str, trust: Trust) -> Self {
        Self { name, detail: Value::Undefined, trust }
    }

    pub fn with(self, fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        Self { detail: object(fields), ..self }
    }
}

/// A click's `detail` is how many clicks there were.
pub fn tap() -> Event {
    Event { detail: 1.0.into(), ..Event::new("tap", Trust::High) }
}

pub fn object<K: AsRef<str>>(fields: impl IntoIterator<Item = (K, Value)>) -> Value {
    let members: Members =
        fields.into_iter().map(|(key, value)| (key.as_ref().into(), value)).collect();
    Value::object(members, Origin::Stored).unwrap_or(Value::Null)
}

/// One action, as the element that it is aimed at gets it.
pub struct Call<'a> {
    pub method: &'a str,
    pub arguments: Vec<(Text, Value)>,
    pub event: &'a Event,
    /// The element whose handler it is.
    pub caller: NodeId,
}

impl Call<'_> {
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().rfind(|(own, _)| **own == *name).map(|(_, value)| value)
    }
}

/// An exception, which is logged already. It ends the handler, and the code that fired the event.
pub struct Thrown;

/// An element, and its actions for one event.
pub type Handler = (NodeId, Rc<[Action]>);

/// A handler that is running.
struct Run {
    caller: NodeId,
    actions: Rc<[Action]>,
    next: usize,
    event: Event,
    /// An action macro's arguments, and the event.
    scope: Value,
    has_set_state: bool,
}

impl Simulator<'_> {
    /// The nearest enabled element from `source` upward that handles the event, with its actions.
    pub fn handler(&mut self, source: NodeId, event: &str) -> Result<Option<Handler>, Thrown> {
        let mut next = Some(source);
        while let Some(node) = next {
            let dom = &self.world.dom;
            next = dom[node].parent;
            let Some(text) = dom[node].get("on").or(dom[node].get("execute")) else { continue };
            match &*self.code.handlers(text, !dom[node].has("on")) {
                Ok(handlers) => {
                    let found =
                        handlers.iter().find(|(name, _)| name.is_empty() || **name == *event);
                    if let Some((_, actions)) = found.filter(|_| !dom.is_disabled(node)) {
                        return Ok(Some((node, actions.clone())));
                    }
                }
                Err(why) => {
                    let message = format!("{} does not parse: {why}", quoted(text));
                    self.fail(Fault::Syntax, node, message, None);
                    return Err(Thrown);
                }
            }
        }
        Ok(None)
    }

    pub(super) fn trigger(&mut self, source: NodeId, event: Event) {
        self.trigger_with(source, event, &[]).ok();
    }

    pub(super) fn trigger_with(
        &mut self,
        source: NodeId,
        event: Event,
        arguments: &[(Text, Value)],
    ) -> Result<(), Thrown> {
        let Some((caller, actions)) = self.handler(source, event.name)? else { return Ok(()) };
        let element = &self.world.dom[caller];
        let name = if element.has("on") { event.name } else { "" };
        self.reached.extend(element.origin.map(|origin| (origin, name.into())));
        let detail =
            event.detail.is_truthy().then(|| (EVENT_VARIABLE.into(), event.detail.clone()));
        let scope = object(arguments.iter().cloned().chain(detail));
        // A component can fire an event from inside an action, and so set off the same handler.
        if self.depth == MAX_DEPTH {
            self.give_up();
            return Err(Thrown);
        }
        self.depth += 1;
        let outcome =
            self.run(Run { caller, actions, next: 0, event, scope, has_set_state: false });
        self.depth -= 1;
        outcome
    }

    fn run(&mut self, mut run: Run) -> Result<(), Thrown> {
        let actions = run.actions.clone();
        while let Some(action) = actions.get(run.next) {
            if !self.spend_task() {
                return Err(Thrown);
            }
            run.next += 1;
            let arguments = action
                .arguments
                .iter()
                .map(|(name, value)| (name.clone(), resolve(value, &run.scope)));
            let call = Call {
                method: &action.method,
                arguments: arguments.collect(),
                event: &run.event,
                caller: run.caller,
            };
            if &*action.target != "AMP" {
                self.invoke(&action.target, call)?;
            } else if !self.may_run(
                "AMP",
                GLOBAL_ACTIONS.iter().find(|known| known.name == call.method),
                &call,
            ) {
            } else if !STATE_ACTIONS.contains(&call.method) {
                standard_actions::run_global(self, &call)?;
            } else if std::mem::replace(&mut run.has_set_state, true) {
                self.fail(
                    Fault::Action,
                    run.caller,
                    "only the first state action of an event runs",
                    None,
                );
            } else if let Some(object) = &action.object {
                return self.set_state(object, run);
            } else {
                self.fail(
                    Fault::Action,
                    run.caller,
                    "a state action takes an object, as in `AMP.setState({a: 1})`",
                    None,
                );
            }
        }
        Ok(())
    }

    /// The rest of the handler waits until the bindings are applied.
    fn set_state(&mut self, object: &Rc<Compiled>, run: Run) -> Result<(), Thrown> {
        let change = self.evaluate_change(object, run.caller, &run.event.detail)?;
        self.world.bindings.state_actions = (self.world.bindings.state_actions + 1).min(2);
        self.later(Wait::Worker, move |sim| {
            sim.merge_state(run.caller, &change);
            sim.later(Wait::Worker, |sim| {
                sim.update_bindings(Scope::All);
                sim.later(Wait::Frame, |sim| drop(sim.run(run)));
            });
        });
        Ok(())
    }

    /// Runs a tap's state action, and leaves the bindings to [`Self::refresh`].
    pub fn set_state_alone(&mut self, object: &Rc<Compiled>, caller: NodeId) {
        if let Ok(change) = self.evaluate_change(object, caller, &tap().detail) {
            self.merge_state(caller, &change);
        }
        self.settle();
    }

    /// The object that a state action gives.
    fn evaluate_change(
        &mut self,
        object: &Rc<Compiled>,
        caller: NodeId,
        event: &Value,
    ) -> Result<Rc<Object>, Thrown> {
        let about = |complaint: String| format!("{} {complaint}", quoted(&object.text));
        if !self.has_script("amp-bind") {
            self.fail(Fault::Syntax, caller, "the page does not load amp-bind", None);
        } else if let Err(why) = &object.tree {
            self.fail(
                Fault::Syntax,
                caller,
                about(format!("does not compile: {why}")),
                Some(object),
            );
        } else {
            if let Some(setter) = self.unknown_input(object) {
                self.fail(
                    Fault::Unmodelled,
                    caller,
                    format!("state that {setter} sets"),
                    Some(object),
                );
            }
            match self.evaluate(object, event) {
                Ok(Value::Object(change)) => return Ok(change),
                Ok(other) => self.fail(
                    Fault::Throws,
                    caller,
                    about(format!("gives {}", other.kind())),
                    Some(object),
                ),
                Err(error @ EvalError::Thrown(_)) => self.fail(
                    Fault::Throws,
                    caller,
                    about(format!("throws: {error}")),
                    Some(object),
                ),
                Err(refusal) => self.refuse(caller, refusal),
            }
        }
        Err(Thrown)
    }

    fn invoke(&mut self, target: &str, mut call: Call) -> Result<(), Thrown> {
        let Some(node) = self.world.dom.by_id(target) else {
            self.fail(
                Fault::MissingTarget,
                call.caller,
                format!("no element has the id {}", quoted(target)),
                None,
            );
            return Ok(());
        };
        let tag = self.world.dom[node].name.clone();
        // A service such as amp-access takes its actions by way of the script that configures it.
        if &*tag == "script" && target.starts_with("amp-") {
            self.report(Fault::Unmodelled, call.caller, quoted(target));
            return Ok(());
        }
        let component = Component::of(&tag);
        if call.method == DEFAULT_ACTION {
            call.method =
                component.and_then(|component| component.default_action).unwrap_or(DEFAULT_ACTION);
        }
        let standard = standard_actions::named(call.method);
        let known = component
            .or(Component::of("div"))
            .and_then(|row| row.all_actions().find(|known| known.name == call.method));
        // An element that is not a component throws at an action that it cannot run.
        let refusal = if self.world.dom[node].is_amp()
            || (&*tag == "form" && standard.is_none() && known.is_some())
        {
            Ok(())
        } else {
            Err(Thrown)
        };
        if !self.may_run(&tag, known, &call) {
            return if self.is_forbidden(known) { Ok(()) } else { refusal };
        }
        let outcome = match standard {
            Some(run) => run(self, node, &call),
            None if known.is_some() || component.is_none() => components::act(self, node, &call),
            None => Err(format!("`<{tag}>` has no action {}", quoted(call.method))),
        };
        outcome.or_else(|why| {
            self.fail(Fault::Action, call.caller, why, None);
            if standard.is_some() { Err(Thrown) } else { refusal }
        })
    }

    fn is_forbidden(&self, action: Option<&ActionSpec>) -> bool {
        self.page.is_email && !action.is_some_and(|action| action.runs_in_email)
    }

    /// Logs why not.
    fn may_run(&mut self, tag: &str, action: Option<&ActionSpec>, call: &Call) -> bool {
        let name = || quoted(&format!("{tag}.{}", call.method));
        let complaint = if self.is_forbidden(action) {
            format!("an email may not run {}", name())
        } else if call.event.trust == Trust::Low
            && !action.is_some_and(|action| action.runs_at_low_trust)
        {
            format!(
                "no gesture is behind this `{}` event, so it may not run {}",
                call.event.name,
                name()
            )
        } else {
            return true;
        };
        self.fail(Fault::Action, call.caller, complaint, None);
        false
    }

    pub(super) fn fail(
        &mut self,
        fault: Fault,
        caller: NodeId,
        message: impl Into<String>,
        object: Option<&Rc<Compiled>>,
    ) {
        let attribute = if self.world.dom[caller].has("on") { "on" } else { "execute" };
        let entry = self.entry(fault, caller, message.into());
        self.record(Entry {
            attribute: Some(attribute.into()),
            expression: object.cloned(),
            ..entry
        });
    }
}

/// A word that is the name of a macro's argument stands for it, unless that is falsy.
fn resolve(argument: &Argument, scope: &Value) -> Value {
    let value = match argument {
        Argument::Literal(value) => value.clone(),
        Argument::Path(path) => scope.at_path(path).unwrap_or(Value::Null),
    };
    match &value {
        Value::String(name) => {
            scope.own(&name.to_string()).filter(Value::is_truthy).unwrap_or(value)
        }
        _ => value,
    }
}
