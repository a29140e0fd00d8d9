//! amp-bind: finds the bindings, evaluates them when the state changes, and applies the results.

use super::components::{self, form_validation};
use super::dom::{DOCUMENT, Gap, NodeId};
use super::log::{LogEntry, RunFault};
use super::network::resolved;
use super::simulator::{Simulator, Wait};
use super::world::{LiveBinding, World};
use crate::amp::bindings::{self, property_in_force};
use crate::amp::results;
use crate::expr::JsString;
use crate::expr::eval::{EvalError, Object, Value};
use crate::page::ExpressionKind;
use crate::spec::documents::{OPTIMIZER_MARK, RENDERING_COMPONENTS};
use crate::spec::limits::MAX_BINDINGS;
use crate::text::wording::quoted;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Which bindings take their results.
#[derive(Clone, Copy)]
pub enum BindingScope {
    All,
    /// All bindings but those of an `<amp-state>`, so that a fetched state cannot set off its own fetch.
    AllButStates,
    /// The bindings from this index on, which have just been added.
    From(usize),
    /// The bindings from this index on, whose results are recorded but not applied.
    NotedFrom(usize),
}

impl Simulator {
    pub(super) fn start_bindings(&mut self) {
        if !self.has_script("amp-bind") {
            return;
        }
        let page = self.page.clone();
        let macros =
            page.get().expressions.iter().filter(|found| found.kind == ExpressionKind::Macro);
        for broken in macros.filter(|found| !found.can_run()) {
            let message = format!("the macro {} does not compile", quoted(broken.text()));
            let entry = self.entry(RunFault::Syntax, DOCUMENT, message);
            self.record(LogEntry { origin: Some(broken.element()), ..entry });
        }
        let dom = &self.world.dom;
        let is_optimized = dom.children(DOCUMENT).any(|html| dom[html].has(OPTIMIZER_MARK));
        self.scan(DOCUMENT, is_optimized);
    }

    /// Takes up the bindings of `root` and of what is in it, and returns the index of the first.
    pub(super) fn scan(&mut self, root: NodeId, only_marked: bool) -> usize {
        let first = self.world.bindings.all.len();
        let limit = MAX_BINDINGS + self.world.bindings.state_actions * MAX_BINDINGS / 2;
        let mut pending = Vec::from_iter(self.has_script("amp-bind").then_some(root));
        while let Some(node) = pending.pop() {
            let dom = &self.world.dom;
            let element = dom[node].clone();
            if !element.is_any(RENDERING_COMPONENTS) {
                pending.extend(dom.children(node).rev());
            }
            for (name, text) in &element.attributes {
                let Some(property) = property_in_force(name, |other| element.has(other)) else {
                    continue;
                };
                if only_marked && !element.has(OPTIMIZER_MARK) {
                    continue;
                }
                let binding = LiveBinding {
                    node,
                    property: property.into(),
                    expression: self.code.expression(text),
                };
                let foreign =
                    self.world.dom.closest(node, |it| it.is_any(&["svg", "foreignobject"]));
                let is_in_svg = foreign.is_some_and(|it| self.world.dom[it].is("svg"));
                if bindings::check(&element.name, property, is_in_svg, self.profile()).is_err() {
                    let complaint =
                        format!("cannot be bound to `[{property}]` on `<{}>`", element.name);
                    self.complain(RunFault::Syntax, &binding, &complaint);
                } else if let Err(why) = &binding.expression.tree {
                    self.complain(RunFault::Syntax, &binding, &format!("does not compile: {why}"));
                } else if self.world.bindings.all.len() < limit {
                    Rc::make_mut(&mut self.world.bindings.all).push(binding);
                    self.world.bindings.results.push(Value::Undefined);
                }
            }
        }
        first
    }

    /// Drops the bindings of the elements that are no longer in the page.
    pub(super) fn forget_removed(&mut self) {
        let World { dom, bindings, .. } = &mut self.world;
        self.work += bindings.all.len();
        if bindings.all.iter().all(|binding| dom.is_attached(binding.node)) {
            return;
        }
        let old = std::mem::take(&mut bindings.all);
        let results = std::mem::take(&mut bindings.results);
        for (index, binding) in
            old.iter().enumerate().filter(|(_, binding)| dom.is_attached(binding.node))
        {
            Rc::make_mut(&mut bindings.all).push(binding.clone());
            bindings.results.push(results[index].clone());
        }
    }

    fn complain(&mut self, fault: RunFault, binding: &LiveBinding, complaint: &str) {
        let message = format!("{} {complaint}", quoted(&binding.expression.text));
        let entry = self.entry(fault, binding.node, message);
        let attribute = Some(binding.property.clone());
        self.record(LogEntry { attribute, expression: Some(binding.expression.clone()), ..entry });
    }

    /// Merges a change into the state, without a look at the bindings.
    pub(super) fn merge_state(&mut self, by: NodeId, change: &Rc<Object>) {
        match self.world.store.merge(change) {
            Ok(merge) => {
                self.world.added_bytes += merge.bytes;
                self.work += merge.bytes / 32;
                if !merge.is_whole {
                    let message =
                        "AMP cannot merge one object into two others, and gives up part of the way";
                    self.report(RunFault::Action, by, message);
                }
            }
            Err(error) => self.refuse(by, error),
        }
    }

    /// Brings the page up to date with its state, as after `AMP.setState({})`.
    pub fn refresh(&mut self) {
        self.update_bindings(BindingScope::All);
        self.settle();
    }

    /// The variables that have changed since all bindings were evaluated, if they have been.
    fn changed_variables(&self) -> Option<Vec<&JsString>> {
        let before = &self.world.bindings.evaluated.as_ref()?.members;
        // Members are only ever replaced or appended, so their positions match.
        let members = self.world.store.state.members.iter().enumerate();
        let changed = members.filter(|(index, (_, value))| {
            !before.get_index(*index).is_some_and(|(_, old)| old.is(value))
        });
        Some(changed.map(|(_, (name, _))| name).collect())
    }

    /// Evaluates now, and applies the results that differ at the next frame.
    pub(super) fn update_bindings(&mut self, scope: BindingScope) {
        let all = self.world.bindings.all.clone();
        let changed = self.changed_variables();
        let is_stale = |&index: &usize| {
            let LiveBinding { node, expression, .. } = &all[index];
            expression.is_random
                || expression.reads_global
                || changed.as_ref().is_none_or(|changed| {
                    changed.iter().any(|name| expression.reads.contains(name))
                })
                || matches!(self.world.bindings.results[index], Value::Undefined)
                || self.world.dom[*node].is("amp-state")
        };
        let stale: Vec<usize> = (0..all.len()).filter(is_stale).collect();
        self.work += all.len() / 4;
        // AMP evaluates each text once, and withholds a result that any of its bindings refuses.
        let mut results: FxHashMap<&str, Value> =
            FxHashMap::with_capacity_and_hasher(stale.len(), Default::default());
        for &index in &stale {
            let binding = &all[index];
            let result =
                results.entry(&binding.expression.text).or_insert_with(|| self.result_of(binding));
            if !result.is(&self.world.bindings.results[index]) && self.is_refused(binding, result) {
                *result = Value::Undefined;
            }
        }
        let mut updates: Vec<(usize, Value)> = Vec::new();
        for index in stale {
            let result = &results[&*all[index].expression.text];
            let is_in_scope = match scope {
                BindingScope::All => true,
                BindingScope::AllButStates => !self.world.dom[all[index].node].is("amp-state"),
                BindingScope::From(first) | BindingScope::NotedFrom(first) => index >= first,
            };
            if is_in_scope
                && !matches!(result, Value::Undefined)
                && !result.equals(&self.world.bindings.results[index])
            {
                self.world.bindings.results[index] = result.clone();
                updates.push((index, result.clone()));
            }
        }
        if matches!(scope, BindingScope::All | BindingScope::AllButStates) {
            self.world.bindings.evaluated = Some(self.world.store.state.clone());
        }
        if !matches!(scope, BindingScope::NotedFrom(_)) && !updates.is_empty() {
            self.later(Wait::Frame, move |sim| {
                updates.into_iter().for_each(|(index, value)| sim.apply(&all[index], &value));
            });
        }
    }

    /// A binding's result. Undefined if it throws or reads unknown state.
    fn result_of(&mut self, binding: &LiveBinding) -> Value {
        if let Some(setter) = self.unknown_input(&binding.expression) {
            let readers = self.world.bindings.all.clone();
            for reader in
                readers.iter().filter(|other| other.expression.text == binding.expression.text)
            {
                let what = format!("state that {setter} sets").into();
                self.world.dom[reader.node].gap = Some(Gap { what, is_whole: true });
            }
            return Value::Undefined;
        }
        self.evaluate(&binding.expression, &Value::Undefined).unwrap_or_else(|error| {
            match error {
                EvalError::Thrown(_) => {
                    self.complain(RunFault::Throws, binding, &format!("throws: {error}"))
                }
                refusal => self.refuse(binding.node, refusal),
            }
            Value::Undefined
        })
    }

    fn is_refused(&mut self, binding: &LiveBinding, result: &Value) -> bool {
        let tag = &self.world.dom[binding.node].name;
        let text = match result {
            Value::String(text) if results::is_checked(tag, &binding.property) => text.to_string(),
            _ => return false,
        };
        let is_refused = results::check(tag, &binding.property, &text, true).is_err();
        if is_refused {
            let complaint =
                format!("gives {}, which `[{}]` refuses", quoted(&text), binding.property);
            self.complain(RunFault::InvalidResult, binding, &complaint);
        }
        is_refused
    }

    fn apply(&mut self, binding: &LiveBinding, value: &Value) {
        let LiveBinding { node, property, .. } = binding;
        self.remeasure(*node);
        let dom = &mut self.world.dom;
        match &**property {
            "text" if dom[*node].is("textarea") => dom.set_value(*node, &as_text(value), false),
            "text" | "defaulttext" => dom.set_text(*node, as_text(value).into()),
            "class" => self.apply_class(binding, value),
            _ => {
                if self.apply_attribute(*node, property, value) {
                    components::attribute_changed(self, *node, property, value);
                }
            }
        }
        let element = &self.world.dom[*node];
        match (&*element.name, &**property) {
            ("input", "checked" | "value") | ("textarea", "text" | "disabled") => {
                form_validation::interact(self, *node)
            }
            ("option", "selected") => {
                if let Some(select) = self.world.dom.closest(*node, |node| node.is("select")) {
                    form_validation::interact(self, select);
                }
            }
            _ => {}
        }
    }

    fn apply_class(&mut self, binding: &LiveBinding, value: &Value) {
        if !results::is_class_list(value) {
            let complaint = format!(
                "gives {}, and `[class]` takes only a string, an array or null",
                value.kind()
            );
            return self.complain(RunFault::InvalidClass, binding, &complaint);
        }
        let text =
            |item: &Value| if matches!(item, Value::Null) { String::new() } else { as_text(item) };
        let added = match value {
            Value::Array(array) => array.items.iter().map(text).collect(),
            Value::Null => Vec::new(),
            _ => vec![text(value)],
        };
        let element = &mut self.world.dom[binding.node];
        let is_amps = |class: &&str| {
            let name = class.strip_prefix("i-").or(class.strip_prefix('-')).unwrap_or(class);
            name.starts_with("amp-") || name.starts_with("amphtml-")
        };
        let classes: Vec<&str> =
            element.classes().filter(is_amps).chain(added.iter().map(String::as_str)).collect();
        let classes = classes.join(" ");
        element.set("class", &classes);
    }

    /// Writes a result to an attribute, and says whether that changed anything.
    fn apply_attribute(&mut self, node: NodeId, name: &str, value: &Value) -> bool {
        let dom = &mut self.world.dom;
        let old = dom[node].get(name);
        let is_input = dom[node].is("input");
        let is_changed = match value {
            Value::Bool(true) => old != Some(""),
            Value::Bool(false) | Value::Null => old.is_some(),
            Value::String(text) => !old.is_some_and(|old| text.is(old)),
            // A component takes an array or an object as it is.
            Value::Array(_) | Value::Object(_) => return true,
            _ => true,
        };
        let sets_property = is_input && (is_changed || matches!(value, Value::Bool(_)));
        match value {
            _ if !is_changed => {}
            Value::Bool(is_present) => dom[node].toggle(name, *is_present),
            _ if matches!(name, "href" | "src") => dom[node].set(name, &resolved(&as_text(value))),
            _ => dom[node].set(name, &as_text(value)),
        }
        match name {
            "value" if sets_property => dom.set_value(node, &as_text(value), false),
            // Anything but a boolean becomes text first, so even 0 ticks the box.
            "checked" if sets_property => {
                dom.choose(node, !matches!(value, Value::Bool(false)) && !as_text(value).is_empty())
            }
            "selected" => dom.follow_default(node),
            _ => {}
        }
        is_changed
    }
}

/// The text that JavaScript's `String` gives for a value that has come from AMP's worker.
pub fn as_text(value: &Value) -> String {
    value.to_text().map_or_else(|_| "[object Object]".into(), |text| text.to_string())
}
