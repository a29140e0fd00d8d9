//! Collects the words that fit a place, from a file's pages and from AMP's tables.

use super::place::{MARKER, Wanted};
use super::read_keys::read_keys;
use crate::amp::{Profile, actions, bindings};
use crate::expr::is_name;
use crate::page::{MacroDefinition, Page};
use crate::spec::bindable::{ARIA_NAMES, properties};
use crate::spec::builtins::{self, Builtin, Receiver};
use crate::spec::components::{ActionSpec, COMMON_ACTIONS, ComponentSpec, GLOBAL_ACTIONS};
use crate::spec::documents::EVENT_VARIABLE;
use crate::wiring::Ids;
use crate::wiring::shape::{Lookup, Role};
use indexmap::IndexMap;

#[derive(Clone, Copy)]
pub enum ChoiceKind {
    Variable,
    Key,
    Function,
    Method,
    Id,
    Event,
    Property,
}

pub struct Choice {
    pub text: String,
    pub kind: ChoiceKind,
    /// Its shape, its arguments or its tag.
    pub detail: String,
}

pub struct Choices {
    by_text: IndexMap<String, Choice>,
    profile: Profile,
    /// The tag of an action's target, once a page has it.
    target_tag: Option<String>,
    role: Option<Role>,
    receivers: Vec<Receiver>,
    /// These come after the keys that any page sets.
    read_keys: Vec<(String, ChoiceKind)>,
}

impl Choices {
    pub fn new(profile: Profile) -> Self {
        Self {
            by_text: IndexMap::new(),
            profile,
            target_tag: None,
            role: None,
            receivers: Vec::new(),
            read_keys: Vec::new(),
        }
    }

    fn add(&mut self, text: &str, kind: ChoiceKind, detail: impl Into<String>) {
        if !text.contains(MARKER) {
            self.by_text.entry(text.into()).or_insert(Choice {
                text: text.into(),
                kind,
                detail: detail.into(),
            });
        }
    }

    /// Adds what one page defines.
    pub fn add_from(&mut self, page: &Page, wanted: &Wanted) {
        let ids = Ids::of(page);
        let tag_of = |id: &str| Some(ids.element(page, id)?.name());
        match wanted {
            Wanted::Target | Wanted::Id(_) => {
                let fits = |tag: &str| match wanted {
                    Wanted::Id(tags @ [_, ..]) => tags.contains(&tag),
                    _ => tag != "amp-bind-macro",
                };
                let tagged = ids.names().filter_map(|id| Some((id, tag_of(id)?)));
                for (id, tag) in tagged.filter(|(_, tag)| fits(tag)) {
                    self.add(id, ChoiceKind::Id, format!("<{tag}>"));
                }
            }
            Wanted::Method { target, .. } | Wanted::Argument { target, .. } => {
                self.target_tag = self.target_tag.take().or(tag_of(target).map(Into::into));
            }
            Wanted::Name { code, .. } => {
                let Some(mut lookup) = Lookup::new(page, code) else { return };
                self.role = Some(lookup.role);
                self.receivers.extend(lookup.receivers());
                let kind = if lookup.role == Role::Variable {
                    ChoiceKind::Variable
                } else {
                    ChoiceKind::Key
                };
                for name in lookup.choices().iter().filter(|name| is_name(name)) {
                    self.add(name, kind, lookup.describe(name, 0).unwrap_or_default());
                }
                if lookup.is_open() {
                    self.read_keys.extend(read_keys(page, code).into_iter().map(|key| (key, kind)));
                }
                // A macro can call only those before it.
                let is_earlier = |it: &&MacroDefinition| {
                    !page.expressions[it.expression].code.value().contains(MARKER)
                };
                for it in page
                    .definitions
                    .iter()
                    .take_while(is_earlier)
                    .filter(|_| lookup.role == Role::Variable)
                {
                    self.add(
                        &it.name,
                        ChoiceKind::Function,
                        format!("{}({})", it.name, it.parameters.join(", ")),
                    );
                }
            }
            Wanted::Binding { .. } | Wanted::Event(_) | Wanted::Field(_) | Wanted::Value(_) => {}
        }
    }

    /// Adds what AMP itself defines, and gives all the choices.
    pub fn finish(mut self, wanted: &Wanted) -> Vec<Choice> {
        let profile = self.profile;
        match wanted {
            Wanted::Binding { tag, is_in_svg, bound, around: [before, after] } => {
                let aria = ARIA_NAMES.split_whitespace().map(|name| format!("aria-{name}"));
                for property in properties(tag).map(String::from).chain(aria) {
                    if bindings::check(tag, &property, *is_in_svg, profile).is_ok()
                        && !bindings::validator_refuses(tag, &property, profile)
                        && !bound.contains(&property)
                    {
                        self.add(&format!("{before}{property}{after}"), ChoiceKind::Property, "");
                    }
                }
            }
            Wanted::Event(events) => {
                events.iter().for_each(|it| {
                    self.add(it.name, ChoiceKind::Event, it.fields.replace(' ', ", "))
                });
            }
            Wanted::Field(events) => {
                let fields = events.iter().flat_map(|it| it.fields.split_whitespace());
                fields.for_each(|field| self.add(field, ChoiceKind::Key, ""));
            }
            Wanted::Value(events) => {
                let fields = events.iter().flat_map(|it| it.fields.split_whitespace());
                fields.for_each(|it| {
                    self.add(&format!("{EVENT_VARIABLE}.{it}"), ChoiceKind::Key, "")
                });
            }
            Wanted::Id(_) => {}
            Wanted::Target => {
                self.add("AMP", ChoiceKind::Variable, "");
                self.by_text.move_index(self.by_text.len() - 1, 0);
            }
            Wanted::Method { target, has_low_trust } => {
                for spec in self.actions_of(target) {
                    if actions::check(Some(spec), profile, *has_low_trust).is_ok() {
                        self.add(spec.name, ChoiceKind::Method, spec.signature());
                    }
                }
            }
            Wanted::Argument { target, method } => {
                let specs = self.actions_of(target).into_iter().filter(|spec| spec.name == method);
                for name in specs.flat_map(ActionSpec::arguments).filter(|name| *name != "*") {
                    self.add(name, ChoiceKind::Property, "");
                }
            }
            Wanted::Name { has_event, .. } => self.add_builtins(*has_event),
        }
        self.by_text.into_values().collect()
    }

    /// A target's actions, with its own before those of every element.
    fn actions_of(&self, target: &str) -> Vec<&'static ActionSpec> {
        let component = self.target_tag.as_deref().and_then(ComponentSpec::of);
        match target {
            "AMP" => GLOBAL_ACTIONS.iter().collect(),
            _ => component.iter().flat_map(|it| it.actions).chain(COMMON_ACTIONS).collect(),
        }
    }

    fn add_builtins(&mut self, has_event: bool) {
        // A value of which nothing is known may have any method.
        let is_unknown = self.receivers.is_empty() && self.by_text.is_empty();
        std::mem::take(&mut self.read_keys)
            .into_iter()
            .for_each(|(key, kind)| self.add(&key, kind, ""));
        match self.role {
            Some(Role::Variable) => {
                if has_event {
                    self.add(EVENT_VARIABLE, ChoiceKind::Variable, "");
                }
                builtins::functions().for_each(|it| self.add(it.name, ChoiceKind::Function, ""));
            }
            Some(Role::Member) => {
                let receivers = std::mem::take(&mut self.receivers);
                let fits = |it: &&Builtin| is_unknown || receivers.contains(&it.receiver);
                if is_unknown || receivers.contains(&Receiver::String) {
                    self.add("length", ChoiceKind::Key, "number");
                }
                builtins::methods()
                    .filter(fits)
                    .for_each(|it| self.add(it.name, ChoiceKind::Method, ""));
            }
            Some(Role::Key) | None => {}
        }
    }
}
