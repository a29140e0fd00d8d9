//! Tells an editor what a name in some code stands for, and what else could stand there.

use super::Inference;
use crate::expr::{Expr, JsString, Kind, is_name};
use crate::page::Page;
use crate::spec::builtins::Receiver;
use crate::spec::documents::{GEO_COMPONENT, GEO_VARIABLE};
use crate::text::{InExpression, Span};
use crate::wiring::shape::Detail;
use crate::wiring::shape::graph::{Places, Scalar, only};
use indexmap::IndexSet;
use std::rc::Rc;

/// A description leaves out an object's keys past this many.
const MOST_KEYS_SHOWN: usize = 12;

/// A name in an expression, which need not be the page's own.
pub struct NameInCode {
    pub tree: Rc<Expr>,
    /// An offset in the name, or at its end.
    pub at: usize,
    /// The expression is the object of `AMP.setState`, so its keys are the state's.
    pub sets_state: bool,
    /// The parameters of the macro that it is the body of.
    pub parameters: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Variable,
    /// It follows a dot.
    Member,
    /// It is a key that an action sets.
    Key,
}

/// What one page's state says of a name.
pub struct Lookup<'p> {
    pub role: Role,
    pub name: String,
    /// The value whose keys can stand there.
    owner: Places,
    inference: Inference<'p>,
}

impl<'p> Lookup<'p> {
    /// None if there is no name of the state's at that offset.
    pub fn new(page: &'p Page<'p>, code: &NameInCode) -> Option<Self> {
        let mut inference = Inference::for_editor(page);
        let unknown = inference.graph.scalar(Scalar::Unknown);
        let parameters = code.parameters.iter().map(|it| (it.as_str().into(), unknown.clone()));
        inference.scope = parameters.collect();
        let (role, owner, name) = inference.descend(code)?;
        if role != Role::Variable {
            inference.scope.clear();
        }
        Some(Self { role, name: name.to_string(), owner, inference })
    }

    /// Every name that is known to have a value there.
    pub fn choices(&mut self) -> IndexSet<String> {
        let Inference { page, scope, graph, .. } = &mut self.inference;
        let mut keys = graph.keys(&self.owner, usize::MAX).unwrap_or_default();
        keys.retain(|key| key != GEO_VARIABLE || page.document.first(GEO_COMPONENT).is_some());
        scope.iter().rev().map(|(name, _)| name.to_string()).chain(keys).collect()
    }

    /// Whether the page's state leaves it open which keys there are.
    pub fn is_open(&mut self) -> bool {
        let graph = &mut self.inference.graph;
        self.role != Role::Member || graph.scalars(&self.owner).contains(&Scalar::Unknown)
    }

    /// The kinds of value whose methods can stand there.
    pub fn receivers(&mut self) -> Vec<Receiver> {
        let graph = &mut self.inference.graph;
        let of_scalars = graph.scalars(&self.owner).into_iter().filter_map(|scalar| match scalar {
            Scalar::Number => Some(Receiver::Number),
            Scalar::Literal(_) | Scalar::Text | Scalar::Input { .. } => Some(Receiver::String),
            _ => None,
        });
        of_scalars.chain(graph.containers(&self.owner).0.then_some(Receiver::Array)).collect()
    }

    fn value(&mut self, name: &str) -> Places {
        let Inference { scope, graph, .. } = &mut self.inference;
        match scope.iter().rfind(|(parameter, _)| parameter.is(name)) {
            Some((_, value)) => value.clone(),
            None => graph.member(&self.owner, Some(&name.into())),
        }
    }

    /// What one of the choices holds, in TypeScript's notation, with objects opened to `depth`.
    /// None if nothing is known of it.
    pub fn describe(&mut self, name: &str, depth: usize) -> Option<String> {
        let value = self.value(name);
        self.inference.describe(&value, depth)
    }

    /// Where the page first sets the name.
    pub fn definition(&mut self) -> Option<Span> {
        let value = self.value(&self.name.clone());
        let definitions = self.inference.graph.definitions.as_ref()?;
        value.iter().find_map(|place| definitions.get(place).copied())
    }
}

impl<'p> Inference<'p> {
    fn for_editor(page: &'p Page<'p>) -> Self {
        let mut inference = Self::new(page, Detail::Faults);
        inference.graph.definitions = Some(Default::default());
        inference.graph.make_object(inference.root);
        inference.store_states();
        for state in &page.states {
            let id = page.document.element(state.element).attribute("id");
            let Some(id) = id.filter(|_| !state.has_unknown_id) else { continue };
            let place = inference.graph.child(inference.root, Some(&JsString::from(&*id.value())));
            inference.graph.define(place, || id.value_span);
            if let Some((span, json)) = &state.filled_json {
                inference.graph.store(place, json, page.document.source, span.start());
            }
        }
        inference.follow_actions_until_settled();
        inference.current = page.expressions.next_idx();
        inference
    }

    /// Goes down to a name, and brings the parameters on the way into scope. Gives its role, its owner and its text.
    fn descend(&mut self, code: &NameInCode) -> Option<(Role, Places, JsString)> {
        let has_it = |span: Span<InExpression>| span.touches(code.at);
        let mut node = &*code.tree;
        // The part of the state that this node is merged into.
        let mut merged_into = code.sets_state.then(|| only(self.root));
        loop {
            let member = match &node.kind {
                Kind::Variable(name) => {
                    return Some((Role::Variable, only(self.root), name.key.clone()));
                }
                Kind::Member(owner, name) => Some((&**owner, &name.key, name.span)),
                Kind::Index(pair) => pair[1].as_string().map(|key| (&pair[0], key, pair[1].span)),
                Kind::Call(call) => {
                    call.receiver.as_ref().map(|it| (it, &call.name.key, call.name.span))
                }
                _ => None,
            };
            if let Some((owner, key, _)) = member.filter(|it| has_it(it.2)) {
                return Some((Role::Member, self.evaluate(owner, false), key.clone()));
            }
            let child = node.children().find(|child| has_it(child.span))?;
            match (&node.kind, &child.kind) {
                (Kind::Object(entries), _) => {
                    let [key, _] =
                        entries.iter().find(|[key, value]| has_it(key.span.to(value.span)))?;
                    let name = self.key(key);
                    if let Some(name) = name.clone().filter(|_| has_it(key.span)) {
                        return Some((Role::Key, merged_into?, name));
                    }
                    merged_into = merged_into.map(|it| self.graph.member(&it, name.as_ref()));
                }
                (Kind::Conditional(_), _) => {}
                (Kind::Call(call), Kind::Arrow(parameters, _)) => {
                    let receiver = call.receiver.as_ref().map(|it| self.evaluate(it, false));
                    let values =
                        self.callback_arguments(&call.name.text, &receiver.unwrap_or_default());
                    let values = values.into_iter().chain(std::iter::repeat(Places::new()));
                    self.scope.extend(parameters.iter().map(|it| it.key.clone()).zip(values));
                    merged_into = None;
                }
                _ => merged_into = None,
            }
            node = child;
        }
    }

    fn describe(&mut self, value: &Places, depth: usize) -> Option<String> {
        let (is_array, is_object) = self.graph.containers(value);
        let mut kinds = IndexSet::new();
        if is_object {
            kinds.insert(self.describe_object(value, depth));
        }
        if is_array {
            let items = self.graph.member(value, Some(&"0".into()));
            // An array in itself must not be followed for ever, so one in another counts as a level.
            let inner = depth.checked_sub(self.graph.containers(&items).0.into());
            kinds.insert(match inner.and_then(|depth| self.describe(&items, depth)) {
                Some(items) if items.contains('|') && !items.ends_with('}') => {
                    format!("({items})[]")
                }
                items => items.unwrap_or("unknown".into()) + "[]",
            });
        }
        for scalar in self.graph.scalars(value) {
            kinds.extend(match scalar {
                Scalar::Unknown => None,
                Scalar::Null => Some("null".into()),
                Scalar::Boolean => Some("boolean".into()),
                Scalar::Number => Some("number".into()),
                Scalar::Literal(_) | Scalar::Text | Scalar::Input { .. } => Some("string".into()),
            });
        }
        (!kinds.is_empty()).then(|| Vec::from_iter(kinds).join(" | "))
    }

    fn describe_object(&mut self, value: &Places, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "{…}".into() };
        let keys = self.graph.keys(value, MOST_KEYS_SHOWN + 1).unwrap_or_default();
        let mut lines = String::new();
        for key in keys.iter().take(MOST_KEYS_SHOWN) {
            let member = self.graph.member(value, Some(&key.as_str().into()));
            let shape = self.describe(&member, depth).unwrap_or("unknown".into());
            let key = if is_name(key) { key.clone() } else { format!("{key:?}") };
            lines += &format!("\n{key}: {shape}");
        }
        if keys.len() > MOST_KEYS_SHOWN {
            lines += "\n…";
        }
        if keys.is_empty() { "{}".into() } else { format!("{{{}\n}}", lines.replace('\n', "\n  ")) }
    }
}
