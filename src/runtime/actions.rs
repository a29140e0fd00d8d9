//! Events: which handler takes one, and how its actions run in turn.

use super::bindings::BindingScope;
use super::code::{CompiledAction, CompiledArgument, CompiledExpression};
use super::components;
use super::dom::{NodeId, Text};
use super::event::{Event, Invocation, Thrown, Trust, object, tap};
use super::log::{LogEntry, RunFault};
use super::simulator::{Simulator, Wait};
use super::standard_actions;
use crate::amp::actions::{self, ActionFault, Lookup};
use crate::expr::eval::{EvalError, Object, Value};
use crate::spec::actions::STATE_ACTIONS;
use crate::spec::components::ActionSpec;
use crate::spec::documents::EVENT_VARIABLE;
use crate::text::wording::quoted;
use std::rc::Rc;

/// How many handlers may run, one inside another.
const MAX_DEPTH: usize = 64;

/// The actions that one element has for one event.
pub struct LiveHandler {
    pub owner: NodeId,
    pub actions: Rc<[CompiledAction]>,
}

/// An `on` or `execute` attribute that does not parse.
pub struct BrokenHandler {
    owner: NodeId,
    message: String,
}

/// A handler that is running.
struct HandlerRun {
    caller: NodeId,
    actions: Rc<[CompiledAction]>,
    next: usize,
    event: Event,
    /// An action macro's arguments, and the event.
    scope: Value,
    has_set_state: bool,
}

impl Simulator {
    /// The nearest enabled element from `source` upward that handles the event, with its actions.
    pub fn find_handler(
        &self,
        source: NodeId,
        event: &str,
    ) -> Result<Option<LiveHandler>, BrokenHandler> {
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
                        return Ok(Some(LiveHandler { owner: node, actions: actions.clone() }));
                    }
                }
                Err(why) => {
                    let message = format!("{} does not parse: {why}", quoted(text));
                    return Err(BrokenHandler { owner: node, message });
                }
            }
        }
        Ok(None)
    }

    /// Finds the handler of an event, and logs one that does not parse, as AMP does.
    pub(super) fn handler(
        &mut self,
        source: NodeId,
        event: &str,
    ) -> Result<Option<LiveHandler>, Thrown> {
        self.find_handler(source, event).map_err(|BrokenHandler { owner, message }| {
            self.fail(RunFault::Syntax, owner, message, None);
            Thrown
        })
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
        let Some(LiveHandler { owner: caller, actions }) = self.handler(source, event.name)? else {
            return Ok(());
        };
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
            self.run(HandlerRun { caller, actions, next: 0, event, scope, has_set_state: false });
        self.depth -= 1;
        outcome
    }

    fn run(&mut self, mut run: HandlerRun) -> Result<(), Thrown> {
        let all = run.actions.clone();
        while let Some(action) = all.get(run.next) {
            if !self.spend_task() {
                return Err(Thrown);
            }
            run.next += 1;
            let arguments = action
                .arguments
                .iter()
                .map(|(name, value)| (name.clone(), resolve(value, &run.scope)));
            let call = Invocation {
                method: &action.method,
                arguments: arguments.collect(),
                event: &run.event,
                caller: run.caller,
            };
            if &*action.target != "AMP" {
                self.invoke(&action.target, call)?;
            } else if self.permit("AMP", actions::on_amp(call.method), &call).is_err() {
                continue;
            } else if !STATE_ACTIONS.contains(&call.method) {
                standard_actions::run_global(self, &call)?;
            } else if std::mem::replace(&mut run.has_set_state, true) {
                self.fail(
                    RunFault::Action,
                    run.caller,
                    "only the first state action of an event runs",
                    None,
                );
            } else if let Some(object) = &action.object {
                return self.set_state(object, run);
            } else {
                self.fail(
                    RunFault::Action,
                    run.caller,
                    "a state action takes an object, as in `AMP.setState({a: 1})`",
                    None,
                );
            }
        }
        Ok(())
    }

    /// Runs a state action. The rest of the handler waits until the bindings are applied.
    fn set_state(
        &mut self,
        object: &Rc<CompiledExpression>,
        run: HandlerRun,
    ) -> Result<(), Thrown> {
        let change = self.evaluate_change(object, run.caller, &run.event.detail)?;
        self.world.bindings.state_actions = (self.world.bindings.state_actions + 1).min(2);
        self.later(Wait::Worker, move |sim| {
            sim.merge_state(run.caller, &change);
            sim.later(Wait::Worker, |sim| {
                sim.update_bindings(BindingScope::All);
                sim.later(Wait::Frame, |sim| drop(sim.run(run)));
            });
        });
        Ok(())
    }

    /// Runs a tap's state action, and leaves the bindings to [`Self::refresh`].
    pub fn set_state_alone(&mut self, object: &Rc<CompiledExpression>, caller: NodeId) {
        if let Ok(change) = self.evaluate_change(object, caller, &tap().detail) {
            self.merge_state(caller, &change);
        }
        self.settle();
    }

    /// The object that a state action gives.
    fn evaluate_change(
        &mut self,
        object: &Rc<CompiledExpression>,
        caller: NodeId,
        event: &Value,
    ) -> Result<Rc<Object>, Thrown> {
        let about = |complaint: String| format!("{} {complaint}", quoted(&object.text));
        if !self.has_script("amp-bind") {
            self.fail(RunFault::Syntax, caller, "the page does not load amp-bind", None);
        } else if let Err(why) = &object.tree {
            self.fail(
                RunFault::Syntax,
                caller,
                about(format!("does not compile: {why}")),
                Some(object),
            );
        } else {
            if let Some(setter) = self.unknown_input(object) {
                self.fail(
                    RunFault::Unmodelled,
                    caller,
                    format!("state that {setter} sets"),
                    Some(object),
                );
            }
            match self.evaluate(object, event) {
                Ok(Value::Object(change)) => return Ok(change),
                Ok(other) => self.fail(
                    RunFault::Throws,
                    caller,
                    about(format!("gives {}", other.kind())),
                    Some(object),
                ),
                Err(error @ EvalError::Thrown(_)) => self.fail(
                    RunFault::Throws,
                    caller,
                    about(format!("throws: {error}")),
                    Some(object),
                ),
                Err(refusal) => self.refuse(caller, refusal),
            }
        }
        Err(Thrown)
    }

    fn invoke(&mut self, target: &str, mut call: Invocation) -> Result<(), Thrown> {
        let Some(node) = self.world.dom.by_id(target) else {
            self.fail(
                RunFault::MissingTarget,
                call.caller,
                format!("no element has the id {}", quoted(target)),
                None,
            );
            return Ok(());
        };
        let tag = self.world.dom[node].name.clone();
        // A service such as amp-access takes its actions by way of the script that configures it.
        if &*tag == "script" && target.starts_with("amp-") {
            self.report(RunFault::Unmodelled, call.caller, quoted(target));
            return Ok(());
        }
        let Lookup { component, method, spec: known } = actions::on_element(&tag, call.method);
        call.method = method;
        let standard = standard_actions::named(method);
        // An element that is not a component throws at an action that it cannot run.
        let refusal = if self.world.dom[node].is_amp()
            || (&*tag == "form" && standard.is_none() && known.is_some())
        {
            Ok(())
        } else {
            Err(Thrown)
        };
        match self.permit(&tag, known, &call) {
            Err(ActionFault::NotInEmail) => return Ok(()),
            Err(ActionFault::LowTrust) => return refusal,
            Ok(()) => {}
        }
        let outcome = match standard {
            Some(run) => run(self, node, &call),
            None if known.is_some() || component.is_none() => components::act(self, node, &call),
            None => Err(format!("`<{tag}>` has no action {}", quoted(call.method))),
        };
        outcome.or_else(|why| {
            self.fail(RunFault::Action, call.caller, why, None);
            if standard.is_some() { Err(Thrown) } else { refusal }
        })
    }

    /// Checks that the event and the kind of page allow an action, and logs the reason if not.
    fn permit(
        &mut self,
        tag: &str,
        action: Option<&ActionSpec>,
        call: &Invocation,
    ) -> Result<(), ActionFault> {
        let Err(fault) = actions::check(action, self.profile(), call.event.trust == Trust::Low)
        else {
            return Ok(());
        };
        let (name, event) = (quoted(&format!("{tag}.{}", call.method)), call.event.name);
        let complaint = match fault {
            ActionFault::NotInEmail => format!("an email may not run {name}"),
            ActionFault::LowTrust => {
                format!("no gesture is behind this `{event}` event, so it may not run {name}")
            }
        };
        self.fail(RunFault::Action, call.caller, complaint, None);
        Err(fault)
    }

    pub(super) fn fail(
        &mut self,
        fault: RunFault,
        caller: NodeId,
        message: impl Into<String>,
        object: Option<&Rc<CompiledExpression>>,
    ) {
        let attribute = if self.world.dom[caller].has("on") { "on" } else { "execute" };
        let entry = self.entry(fault, caller, message.into());
        self.record(LogEntry {
            attribute: Some(attribute.into()),
            expression: object.cloned(),
            ..entry
        });
    }
}

/// An argument's value. A word that names a macro's argument stands for it, unless that is falsy.
fn resolve(argument: &CompiledArgument, scope: &Value) -> Value {
    let value = match argument {
        CompiledArgument::Literal(value) => value.clone(),
        CompiledArgument::Path(path) => scope.at_path(path).unwrap_or(Value::Null),
    };
    match &value {
        Value::String(name) => {
            scope.own(&name.to_string()).filter(Value::is_truthy).unwrap_or(value)
        }
        _ => value,
    }
}
